//! `slca erase`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{ArgGroup, Args};
use jiff::civil::Date;
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp};

use super::{Ending, Usage};
use crate::Job;
use crate::feedback::CommentId;
use crate::run::{Erasure, Outcome, Selection};

const BY_AGE: [&str; 2] = ["before", "older_than"];
const NARROWING: &str = "When an id matches different comments";
const ALWAYS_OUT_OF_REACH: [&str; 4] = [
    "what predict wrote, and models trained on a table",
    "runs and caches not named here, copies and backups",
    "whatever an endpoint's provider keeps",
    "freed disk blocks, which only disk encryption protects",
];

/// Remove a patient's comment, or all old ones, from runs and from the cache
///
/// A later run of any export, with the same cache or into the same folder, leaves the row out.
#[derive(Args)]
#[command(group = ArgGroup::new("which").required(true))]
#[command(after_help = "Examples:\n  slca erase --id 00417 runs/*\n  slca erase --older-than '2 years' runs/*")]
pub struct Erase {
    /// The runs, or a folder of runs; none on a worker, which has only a cache
    #[arg(required_unless_present = "cache", value_name = "RUN")]
    runs: Vec<PathBuf>,
    /// The cache that those runs used
    #[arg(long, value_name = "DIR", default_value = Job::CACHE)]
    cache: PathBuf,
    /// The row's id
    #[arg(long, group = "which")]
    id: Option<String>,
    /// Every row dated before this day; an undated row is as old as its run
    #[arg(long, value_name = "YYYY-MM-DD", group = "which")]
    before: Option<Date>,
    /// Every row older than this, such as '18 months' or 2y
    #[arg(long, value_name = "AGE", group = "which")]
    older_than: Option<Span>,

    /// Only the row with this date
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with_all = BY_AGE, help_heading = NARROWING)]
    date: Option<Date>,
    /// Only the row with this ward
    #[arg(long, conflicts_with_all = BY_AGE, help_heading = NARROWING)]
    ward: Option<String>,
    /// Only the row with this number in its file
    #[arg(long, value_name = "N", conflicts_with_all = BY_AGE, help_heading = NARROWING)]
    row: Option<u64>,
    /// Every one of them
    #[arg(long, conflicts_with_all = BY_AGE, help_heading = NARROWING)]
    all: bool,
}

impl Erase {
    pub fn run(self) -> anyhow::Result<Ending> {
        let Self { runs, cache, id, before, older_than, date, ward, row, all } = self;
        let selection = match (id, before, older_than) {
            (Some(id), ..) => Selection::Id { id: CommentId(id), date, ward, row, all },
            (_, Some(day), _) => Selection::Before(day),
            (_, _, age) => {
                // To jiff, "18m" is minutes, which would erase everything.
                let age = age.filter(|age| {
                    age.get_years() != 0 || age.get_months() != 0 || age.get_weeks() != 0 || age.get_days() != 0
                });
                let age = age.ok_or_else(|| {
                    Usage("--older-than takes days, weeks, months or years, such as '18 months'".into())
                })?;
                Selection::Before(TimeZone::system().to_datetime(Timestamp::now()).date().checked_sub(age.abs())?)
            }
        };
        let mut erasure = Erasure { selection, runs, cache };
        let outcome = erase(&mut erasure)?;

        let (mut out, cache) = (io::stdout().lock(), erasure.cache.display());
        for (run, rows) in outcome.rows.iter().chain(&outcome.masked_rows) {
            writeln!(out, "{}: {rows} row(s) erased", run.display())?;
        }
        match outcome.answers {
            Some(answers) => writeln!(out, "{cache}: {answers} answer(s) erased")?,
            None => writeln!(
                out,
                "{cache}: no cached answers here. If a run used another cache, erase again with --cache."
            )?,
        }
        for path in &outcome.derived.removed {
            writeln!(out, "{}: removed. Run its command again for one without those rows.", path.display())?;
        }
        for run in &outcome.derived.reports {
            let written = crate::report::barometer::write_own_again(&crate::Run::open(run)?)?;
            writeln!(out, "{}: made again without those rows", written.internal.display())?;
        }
        writeln!(out, "\nOut of reach:")?;
        for place in outcome.out_of_reach.iter().map(ToString::to_string).chain(ALWAYS_OUT_OF_REACH.map(String::from)) {
            writeln!(out, "- {place}")?;
        }
        Ok(Ending::Done)
    }
}

fn erase(erasure: &mut Erasure) -> anyhow::Result<Outcome> {
    #[cfg(feature = "web")]
    if let Some(data) = erasure.runs.iter().find_map(|run| crate::service::Store::around(run)) {
        return erase_from_server(&data, erasure);
    }
    erasure.runs = crate::Run::folders_in(&erasure.runs)?;
    Ok(erasure.run()?)
}

/// A server's folder, or any run in it, stands for all that the server holds, since its database has the same words.
#[cfg(feature = "web")]
fn erase_from_server(data: &std::path::Path, erasure: &mut Erasure) -> anyhow::Result<Outcome> {
    use crate::service::Store;

    if erasure.runs.iter().any(|run| Store::around(run).as_deref() != Some(data)) {
        return Err(Usage(format!("{} is a server's folder. Erase it by a command of its own", data.display())).into());
    }
    let other_cache = std::mem::replace(&mut erasure.cache, data.join(Job::CACHE));
    Ok(Store::open(data)?.erase(erasure.selection.clone(), &other_cache)?)
}
