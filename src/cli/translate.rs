//! `slca translate`

use std::path::PathBuf;

use clap::Args;

use super::endpoint_flags::EndpointFlags;
use super::input_flags::InputFlags;
use super::progress::stop_gently_on_ctrl_c;
use super::{Ending, Usage};
use crate::Job;
use crate::feedback::Privacy;
use crate::run::{Counts, Translation};

/// Translate comments with a language model, after masking names
///
/// Running the same command again asks only for what is missing.
#[derive(Args)]
#[command(
    after_help = "Example:\n  slca translate complaints.xlsx --keep Type --out english.csv --endpoint http://127.0.0.1:11434/v1 --model qwen3"
)]
pub struct Translate {
    /// The table to write, as CSV
    #[arg(long, value_name = "TABLE")]
    out: PathBuf,
    /// The language wanted
    #[arg(long, value_name = "LANGUAGE", default_value = "English")]
    to: String,
    /// Where answers are kept
    #[arg(long, value_name = "DIR", default_value = Job::CACHE)]
    cache: PathBuf,
    #[command(flatten)]
    input: InputFlags,
    /// Send comments off this machine even in a language whose names can't be reliably masked
    #[arg(long, help_heading = "Privacy")]
    allow_unmasked_language: bool,
    #[command(flatten)]
    endpoint: EndpointFlags,
}

impl Translate {
    pub fn run(self) -> anyhow::Result<Ending> {
        let settings =
            self.endpoint.into_settings()?.ok_or_else(|| Usage("name a model with --endpoint and --model".into()))?;
        let (input, privacy) = self.input.into_parts();
        let privacy = Privacy { allow_unmasked_language: self.allow_unmasked_language, ..privacy };
        let translation = Translation { input, privacy, settings, language: self.to, cache: self.cache };
        let (counts, usage) = translation.save(&self.out, stop_gently_on_ctrl_c())?;
        let Counts { ok, empty, excluded, failed, .. } = counts;
        tell!("Rows     {ok} translated, {empty} empty, {excluded} excluded, {failed} failed");
        tell!("Spent    {} requests, {} tokens", usage.requests, usage.tokens.total());
        Ok(if failed > 0 { Ending::RowsFailed } else { Ending::Done })
    }
}
