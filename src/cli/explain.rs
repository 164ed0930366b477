//! `slca explain`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::Ending;
use crate::Run;
use crate::feedback::CommentId;
use crate::taxonomy::Language;

/// Show a comment, each run's reasoning and chains, and why each label stayed or went
#[derive(Args)]
#[command(after_help = "Example:\n  slca explain run c07")]
pub struct Explain {
    /// The run's folder
    run: PathBuf,
    /// The row's id
    id: String,
    /// The wording of implications [default: the comments' language]
    #[arg(long, value_name = "LANG", value_enum)]
    lang: Option<Language>,
    /// Print the record and the raw answers, as one JSON line for each row with that id
    #[arg(long)]
    json: bool,
}

impl Explain {
    pub fn run(self) -> anyhow::Result<Ending> {
        let run = Run::open(&self.run)?;
        let taxonomy = run.taxonomy()?;
        for explanation in run.explain(&CommentId(self.id), &taxonomy, self.lang.unwrap_or(run.manifest.language))? {
            let text = if self.json { serde_json::to_string(&explanation)? } else { explanation.to_string() };
            writeln!(io::stdout(), "{text}")?;
        }
        Ok(Ending::Done)
    }
}
