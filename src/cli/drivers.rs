//! `slca drivers` and `slca triage`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::study::drivers_text;
use super::{Ending, Usage};
use crate::analysis::drivers::{Coded, Columns, Drivers, End, Model, Options, Range, Ranked, Scale};
use crate::report;
use crate::stats::Rotation;
use crate::taxonomy::Language;

/// Find what goes with satisfaction: factors, odds ratios and predictive models
#[derive(Args)]
#[command(
    after_help = "Examples:\n  slca drivers run --rating note --out drivers\n  slca drivers fft.csv --rating fft_answer --best low --ignore-rating 6,7"
)]
pub struct Command {
    #[command(flatten)]
    source: SourceFlags,
    /// The column of ratings
    #[arg(long, value_name = "COL")]
    rating: String,
    /// A folder for the report and the model
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// The report's language [default: that of a run's comments, or else English]
    #[arg(long, value_name = "LANG", value_enum, ignore_case = true)]
    lang: Option<Language>,
    /// Print every figure as JSON
    #[arg(long)]
    json: bool,
    /// How many factors [default: by parallel analysis]
    #[arg(long, value_name = "N", help_heading = "Method")]
    factors: Option<usize>,
    /// How the factors are turned
    #[arg(long, value_name = "HOW", value_enum, default_value_t, ignore_case = true, help_heading = "Method")]
    rotation: Rotation,
    /// Leave out the neural network, which takes most of the time
    #[arg(long, help_heading = "Method")]
    no_network: bool,
    /// For the shuffles, the split and the network
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Method")]
    seed: u64,
    #[command(flatten)]
    scale: ScaleFlags,
}

/// Rank new comments by their probability of coming from a dissatisfied patient
#[derive(Args)]
#[command(after_help = "Example:\n  slca triage drivers new-run --out queue.csv")]
pub struct Triage {
    /// The folder that `slca drivers --out` wrote, or its model.json
    #[arg(value_name = "MODEL")]
    model: PathBuf,
    #[command(flatten)]
    source: SourceFlags,
    /// A table's column of ids [default: id, or else the row's number]
    #[arg(long, value_name = "ID_COL")]
    id: Option<String>,
    /// Write the CSV table here, not to standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Print the ranking as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Args)]
struct SourceFlags {
    /// A run of `slca classify` or `slca code`, or a table of codes
    #[arg(value_name = "RUN|TABLE")]
    path: PathBuf,
    /// A table's columns of codes, such as a,b,c or 'issue_*' [default: its labels, or else its 0/1 columns]
    #[arg(long, value_name = "COLS", value_delimiter = ',', conflicts_with = "label")]
    codes: Vec<String>,
    /// A table's column of labels separated by | [default: labels]
    #[arg(long, value_name = "COL")]
    label: Option<String>,
    /// The sheet, in a workbook that has several
    #[arg(long, value_name = "CODES_SHEET")]
    sheet: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Ratings")]
pub struct ScaleFlags {
    /// The lowest and highest ratings; any other is an error
    #[arg(long, value_name = "LOW-HIGH", default_value = "1-5", allow_hyphen_values = true)]
    scale: Range,
    /// Which end is good [default: high]
    #[arg(long, value_name = "END", value_enum, ignore_case = true)]
    best: Option<End>,
    /// The ratings that are neither satisfied nor dissatisfied, such as 7-8 [default: the midpoint]
    #[arg(long, value_name = "LOW-HIGH", allow_hyphen_values = true)]
    neutral: Option<Range>,
    /// Values that are no rating, such as 6 for "don't know"
    #[arg(long, value_name = "VALUES", value_delimiter = ',', allow_negative_numbers = true)]
    ignore_rating: Vec<f64>,
}

impl ScaleFlags {
    pub fn into_scale(self) -> Result<Scale, Usage> {
        let Self { scale: range, best, neutral, ignore_rating: ignored } = self;
        if range.0 == range.1 || neutral.is_some_and(|Range(low, high)| low <= range.0 || high >= range.1) {
            return Err(Usage(
                "--scale needs two different ends, such as 0-10, and --neutral must lie between them".into(),
            ));
        }
        Ok(Scale { range, best, neutral, ignored })
    }
}

impl SourceFlags {
    fn into_parts(self) -> (PathBuf, Columns) {
        (self.path, Columns { codes: self.codes, labels: self.label, sheet: self.sheet, ..Columns::default() })
    }
}

impl Command {
    pub fn run(self) -> anyhow::Result<Ending> {
        let Self { factors, rotation, no_network, seed, .. } = self;
        let options = Options { scale: self.scale.into_scale()?, factors, rotation, no_network, seed };
        let (path, columns) = self.source.into_parts();
        let coded = Coded::read(&path, &Columns { rating: Some(self.rating), ..columns })?;
        let drivers = Drivers::of(&coded, &options)?;
        tell!("{}\n", report::drivers::preamble(&drivers)?.join("\n"));
        if let Some(out) = &self.out {
            let language = self.lang.or(coded.run.as_ref().map(|run| run.manifest.language)).unwrap_or_default();
            tell!("Report   {}", report::drivers::write(&drivers, &coded, language, out)?.display());
            tell!("Model    {}, for `slca triage`\n", out.join(Model::FILE).display());
        }
        let text = if self.json { serde_json::to_string_pretty(&drivers)? } else { drivers_text::of(&drivers) };
        writeln!(io::stdout(), "{text}")?;
        Ok(Ending::Done)
    }
}

impl Triage {
    pub fn run(self) -> anyhow::Result<Ending> {
        let (model, (path, columns)) = (Model::read(&self.model)?, self.source.into_parts());
        let coded = model.comments(&path, Columns { id: self.id, ..columns })?;
        let queue = model.rank(&coded)?;
        if let Some(out) = &self.out {
            Ranked::write(&queue, &coded, out)?;
        }
        if self.json {
            writeln!(io::stdout(), "{}", serde_json::to_string_pretty(&queue)?)?;
        } else if self.out.is_none() {
            io::stdout().write_all(&Ranked::table(&queue))?;
        }
        let count = |fits: fn(&&Ranked) -> bool| queue.iter().filter(fits).count();
        tell!("{} comment(s) ranked.", count(|one| one.probability.is_some()));
        let remarks = [
            (count(|one| one.alert), "report harm: a person must read them, whatever their rank."),
            (count(|one| one.probability.is_none()), "are empty, excluded or failed, and come last with no rank."),
            (
                count(|one| !one.unweighed.is_empty()),
                "have a code that the model has no weight for: see \"unweighed\".",
            ),
            (coded.repeated, "repeat an earlier row, and are ranked with it."),
        ];
        remarks.iter().filter(|(count, _)| *count > 0).for_each(|(count, remark)| tell!("{count} row(s) {remark}"));
        Ok(Ending::Done)
    }
}
