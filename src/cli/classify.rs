//! `slca classify`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::barometer::GroupingFlags;
use super::job_flags::JobFlags;
use super::progress::Progress;
use super::{Ending, summary};
use crate::run::{self, Workbooks};
use crate::{Job, Run, engine};

/// Label the comments in some files, and write a run
///
/// With no endpoint the embedded engine reads them, and nothing leaves this machine. With one, running the same
/// command again resumes it, and asks only for what is missing.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  slca classify export.xlsx --out run\n  slca classify export.xlsx --out run --endpoint https://api.openai.com/v1 --model gpt-4.1"
)]
pub struct Classify {
    /// The run's folder
    #[arg(long, value_name = "RUN", required_unless_present = "dry_run")]
    out: Option<PathBuf>,
    /// Replace a different run in that folder
    #[arg(long)]
    overwrite: bool,
    /// Where answers are kept
    #[arg(long, value_name = "DIR", default_value = Job::CACHE)]
    cache: PathBuf,
    /// Count the requests, tokens and cost, and send nothing
    #[arg(long)]
    dry_run: bool,
    /// Print the manifest, or the dry run's figures, as JSON
    #[arg(long)]
    json: bool,
    /// Write no workbook and no report
    #[arg(long)]
    no_report: bool,
    /// Also write the SLCA authors' 0/1 tables, one workbook for each tone
    #[arg(long)]
    indicators: bool,

    #[command(flatten)]
    job: JobFlags,
    #[command(flatten, next_help_heading = "Barometer")]
    grouping: GroupingFlags,
}

impl Classify {
    pub fn run(self) -> anyhow::Result<Ending> {
        let Self { out, overwrite, cache, dry_run, json, no_report, indicators, job, grouping } = self;
        let options = grouping.into_options(None)?;
        let workbooks = Workbooks { results: !no_report, indicators };
        let job = Job { cache, out: out.unwrap_or_default(), workbooks, overwrite, ..job.into_job()? };
        if dry_run {
            let estimate = job.estimate(&Progress::start()?)?;
            let text = if json { serde_json::to_string_pretty(&estimate)? } else { summary::of_forecast(&estimate) };
            writeln!(io::stdout(), "{text}")?;
            return Ok(Ending::Done);
        }
        let Some(run) = run_job(&job)? else { return Ok(Ending::Waiting) };
        if json {
            writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&run.manifest)?)?;
        }
        if !no_report {
            super::barometer::write_own(&run, options)?;
        }
        Ok(ending(&run))
    }
}

/// Does a job and sums it up. `None` while it waits for offline answers.
pub fn run_job(job: &Job) -> anyhow::Result<Option<Run>> {
    let outcome = job.run(&Progress::start()?);
    if let Err(run::Error::Engine(engine::Error::Waiting { requests, files })) = &outcome {
        tell!(
            "{requests} requests wait for their answers. Have each file answered into the other, then run this command again:"
        );
        files.iter().try_for_each(|(requests, answers)| {
            writeln!(io::stdout(), "{}\t{}", requests.display(), answers.display())
        })?;
        return Ok(None);
    }
    let run = outcome?;
    tell!("\n{}", summary::of_run(&run));
    Ok(Some(run))
}

pub fn ending(run: &Run) -> Ending {
    if run.manifest.tally.counts.failed > 0 { Ending::RowsFailed } else { Ending::Done }
}
