//! `slca pseudonymise`

use std::io::{self, BufWriter};
use std::path::PathBuf;

use clap::Args;

use super::Ending;
use super::input_flags::InputFlags;
use super::progress::tell_survey;
use crate::Job;
use crate::feedback::Masked;
use crate::run::{Preview, PreviewFormat};

/// Show the comments as an engine would get them, with names masked. Nothing is sent
#[derive(Args)]
#[command(after_help = "Example:\n  slca pseudonymise export.xlsx --names staff.txt --out masked.csv")]
pub struct Pseudonymise {
    #[command(flatten)]
    input: InputFlags,
    /// A new file: JSON Lines if it ends in .jsonl, or else CSV [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Write JSON Lines
    #[arg(long)]
    json: bool,
    /// The cache's folder, through which `slca erase` reaches the file
    #[arg(long, value_name = "DIR", default_value = Job::CACHE)]
    cache: PathBuf,
}

impl Pseudonymise {
    pub fn run(self) -> anyhow::Result<Ending> {
        let (input, privacy) = self.input.into_parts();
        let input = Masked::open(&input, &privacy)?;
        tell_survey(input.feedback.survey());
        if let Some(language) = input.unmaskable_language() {
            tracing::warn!("most comments are in {language}, in which names are not reliably masked");
        }
        let preview = Preview { input: &input, cache: &self.cache };
        let Some(out) = self.out else {
            let format = if self.json { PreviewFormat::JsonLines } else { PreviewFormat::Csv };
            preview.write(format, BufWriter::new(io::stdout().lock()))??;
            return Ok(Ending::Done);
        };
        let json = self.json || out.extension().is_some_and(|extension| extension == "jsonl");
        let format = if json { PreviewFormat::JsonLines } else { PreviewFormat::CsvForExcel };
        preview.save(format, &out)?;
        Ok(Ending::Done)
    }
}
