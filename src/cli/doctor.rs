//! `slca doctor`

use std::io::{self, Write};

use clap::Args;

use super::endpoint_flags::EndpointFlags;
use super::{Ending, Usage};
use crate::engine::endpoint::{Diagnosis, Score, diagnose};

/// Try an endpoint on a few invented comments, and say what works and what to change
#[derive(Args)]
#[command(after_help = "Example:\n  slca doctor --endpoint http://127.0.0.1:11434/v1 --model llama3.3")]
pub struct Doctor {
    /// Print the findings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    endpoint: EndpointFlags,
}

impl Doctor {
    pub fn run(self) -> anyhow::Result<Ending> {
        let settings =
            self.endpoint.into_settings()?.ok_or_else(|| Usage("name a model with --endpoint and --model".into()))?;
        tell!("Trying the endpoint on invented comments.");
        let diagnosis = diagnose(&settings)?;
        let text = if self.json { serde_json::to_string_pretty(&diagnosis)? } else { describe(&diagnosis) };
        writeln!(io::stdout(), "{text}")?;
        Ok(if diagnosis.failures.is_empty() { Ending::Done } else { Ending::RowsFailed })
    }
}

fn describe(diagnosis: &Diagnosis) -> String {
    let Diagnosis { comments, failures, usage, seconds, .. } = diagnosis;
    let mut lines = Vec::new();
    for model in &diagnosis.models {
        let served = model.served.as_ref().unwrap_or(&model.name).escape_debug();
        lines.push(format!("Endpoint  {} answers as {served}", model.endpoints.join(", ")));
    }
    let (answered, requests, tokens) = (comments - failures.len(), usage.requests, usage.tokens.total());
    lines.push(format!("Answers   {answered} of {comments} comments got a result ({requests} requests, {tokens} tokens, {seconds:.1} s)"));
    lines.extend(failures.first().map(|failure| format!("          One that did not: {failure}")));
    lines.push(format!(
        "Context   {}",
        diagnosis
            .long_comment
            .as_ref()
            .map_or("a very long comment is read whole".into(), |why| format!("a very long comment fails: {why}"))
    ));
    let score = |Score { right, wrong, missed }: Score| format!("{right} right, {wrong} wrong, {missed} missed");
    lines.push(format!(
        "Labels    one run: {}; after the checks: {}",
        score(diagnosis.standalone),
        score(diagnosis.slca)
    ));
    lines.extend(diagnosis.notes.iter().map(|note| format!("Note      {note}")));
    lines.push(match diagnosis.too_weak {
        true => "Verdict   This model is too weak for the method: its counts would be too low or wrong. Use a larger one, or the embedded engine.".into(),
        false => "Verdict   Ready. These comments are easy: measure the model on your own with `slca evaluate`.".into(),
    });
    lines.join("\n")
}
