//! `slca code` and `slca codebook`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, value_parser};

use super::classify::{ending, run_job};
use super::endpoint_flags::EndpointFlags;
use super::fake_flags::FakeFlags;
use super::input_flags::{InputFlags, MaskingFlags};
use super::progress::Progress;
use super::worker::require_endpoints;
use super::{Ending, Usage, summary};
use crate::consistency::{Method, Plan};
use crate::llm::{Coding, Settings};
use crate::run::{Draft, Drafting};
use crate::taxonomy::Codebook;
use crate::{Engine, Job};

/// Score each review against a codebook, from 0 (not an issue) to 4 (extremely serious)
///
/// The result is a run, with a checked quote for each score and a table of scores in codes.csv.
#[derive(Args)]
#[command(
    after_help = "Example:\n  slca code reviews.csv --rating stars --out coded --endpoint https://api.openai.com/v1 --model gpt-4o-mini"
)]
pub struct Code {
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    fakes: FakeFlags,
    /// The run's folder
    #[arg(long, value_name = "RUN", required_unless_present = "dry_run", help_heading = "Options")]
    out: Option<PathBuf>,
    /// Replace a different run in that folder
    #[arg(long, help_heading = "Options")]
    overwrite: bool,
    /// Count the requests, tokens and cost, and send nothing
    #[arg(long, help_heading = "Options")]
    dry_run: bool,
    /// Your own codes [default: the built-in 41, which `slca codebook --built-in` prints]
    #[arg(long, value_name = "FILE", help_heading = "Coding")]
    codebook: Option<PathBuf>,
    /// The least score that counts as "yes", and so as a label
    #[arg(long, value_name = "SCORE", default_value_t = 1, value_parser = value_parser!(u8).range(1..=4), help_heading = "Coding")]
    threshold: u8,
    /// Ask about each code in a request of its own, as the paper does
    #[arg(long, help_heading = "Coding")]
    per_code: bool,
    #[command(flatten)]
    asking: AskingFlags,
}

/// Have a model draft a codebook from a sample of reviews, for a person to edit
#[derive(Args)]
#[command(mut_arg("files", |files| files.required(false).required_unless_present("built_in")))]
#[command(after_help = "Examples:
  slca codebook reviews.csv --out codebook.yaml --endpoint https://api.openai.com/v1 --model gpt-4.1
  slca codebook --built-in > codebook.yaml")]
pub struct Propose {
    #[command(flatten)]
    input: InputFlags,
    /// The new YAML file
    #[arg(long, value_name = "FILE", required_unless_present = "built_in", help_heading = "Options")]
    out: Option<PathBuf>,
    /// How many reviews the model reads
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u16).range(1..), help_heading = "Options")]
    sample: u16,
    /// The most codes wanted
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = value_parser!(u8).range(1..=60), help_heading = "Options")]
    max_codes: u8,
    /// Print the built-in codebook instead, to edit
    #[arg(long, conflicts_with_all = ["files", "out"], help_heading = "Options")]
    built_in: bool,
    #[command(flatten)]
    asking: AskingFlags,
}

#[derive(Args)]
struct AskingFlags {
    /// Where answers are kept
    #[arg(long, value_name = "DIR", default_value = Job::CACHE, help_heading = "Options")]
    cache: PathBuf,
    #[command(flatten)]
    masking: MaskingFlags,
    #[command(flatten)]
    endpoint: EndpointFlags,
}

impl AskingFlags {
    fn into_job(self, input: InputFlags, out: Option<PathBuf>, coding: Option<Coding>) -> anyhow::Result<Job> {
        let needed = || Usage("this command asks a language model: give --endpoint and --model".into());
        let engine = Engine::Endpoint(Settings { coding, ..self.endpoint.into_settings()?.ok_or_else(needed)? });
        require_endpoints(&engine)?;
        let (input, privacy) = input.into_parts();
        Ok(Job {
            input,
            privacy: self.masking.apply(privacy),
            cache: self.cache,
            ..Job::new("", out.unwrap_or_default(), engine)
        })
    }
}

impl Code {
    pub fn run(self) -> anyhow::Result<Ending> {
        let coding = Coding { threshold: self.threshold, per_code: self.per_code };
        let job = Job {
            taxonomy: Codebook::taxonomy(self.codebook.as_deref())?,
            plan: Plan::new(Method::Lca, None, None, Default::default())?,
            fake_filter: self.fakes.load()?,
            overwrite: self.overwrite,
            ..self.asking.into_job(self.input, self.out, Some(coding))?
        };
        if self.dry_run {
            writeln!(io::stdout(), "{}", summary::of_forecast(&job.estimate(&Progress::start()?)?))?;
            return Ok(Ending::Done);
        }
        let Some(run) = run_job(&job)? else { return Ok(Ending::Waiting) };
        tell!("Scores   {}", run.write_scores()?.display());
        Ok(ending(&run))
    }
}

impl Propose {
    pub fn run(self) -> anyhow::Result<Ending> {
        if self.built_in {
            write!(io::stdout(), "{}", Codebook::BUILT_IN)?;
            return Ok(Ending::Done);
        }
        let job = self.asking.into_job(self.input, self.out, None)?;
        let drafting = Drafting { sample: self.sample.into(), most_codes: self.max_codes.into() };
        let Draft { read, failed, issues, codes } = job.draft_codebook(drafting, &Progress::start()?)?;
        tell!("{read} review(s) read, {failed} failed; {issues} issue(s) merged into {codes} code(s).");
        tell!("Read and edit {0}, then: slca code FILE --codebook {0}", job.out.display());
        Ok(if failed > 0 { Ending::RowsFailed } else { Ending::Done })
    }
}
