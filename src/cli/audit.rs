//! `slca audit`

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::Ending;
use super::study::{GoldFlags, MethodFlags, OutputFlags, audit_text};
use crate::analysis::audit::{self, Scoring, Subjects};
use crate::analysis::evaluate::Source;
use crate::report::study::{write_checks, write_rates};
use crate::taxonomy::Language;

/// Measure hallucination: by machine at once, or in a blinded study with raters
#[derive(Args)]
#[command(args_conflicts_with_subcommands = true, subcommand_negates_reqs = true, disable_help_subcommand = true)]
#[command(after_help = "Examples:
  slca audit run
  slca audit draw run --out audit --raters a,b
  slca audit score audit --gold gold.csv")]
pub struct Audit {
    #[command(subcommand)]
    step: Option<Step>,
    /// The runs in which to count invented quotes, unapproved implications and disagreement between runs
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<Source>,
    #[command(flatten)]
    methods: MethodFlags,
    #[command(flatten)]
    gold: GoldFlags,
    #[command(flatten)]
    output: OutputFlags,
}

#[derive(Subcommand)]
enum Step {
    Draw(Draw),
    Score(Score),
}

/// Write a blinded sample of labels into a workbook for each rater
#[derive(Args)]
#[command(after_help = "Example:\n  slca audit draw run --out audit --raters a,b")]
struct Draw {
    /// A run's folder. NAME= before it names it, and runs with one name are pooled
    #[arg(value_name = "RUN", required = true)]
    runs: Vec<Source>,
    /// The audit's folder
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// How many labels to draw from each system
    #[arg(long, value_name = "N", default_value = "200")]
    sample: NonZeroUsize,
    /// Take every label, as the paper does
    #[arg(long, conflicts_with = "sample")]
    all: bool,
    /// The same seed gives the same sample
    #[arg(long, value_name = "SEED", default_value_t = 1)]
    seed: u64,
    /// Who will rate it
    #[arg(long, value_name = "NAMES", value_delimiter = ',', default_value = "rater-1,rater-2")]
    raters: Vec<String>,
    /// The workbooks' language [default: that of the comments]
    #[arg(long, value_name = "LANGUAGE", value_enum)]
    lang: Option<Language>,
    #[command(flatten)]
    methods: MethodFlags,
}

/// Read the raters' verdicts, list their disagreements, and give the hallucination rates
#[derive(Args)]
#[command(after_help = "Example:\n  slca audit score audit --gold gold.csv")]
struct Score {
    /// The audit's folder
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// One for each rater [default: those in DIR/raters]
    #[arg(value_name = "WORKBOOK")]
    workbooks: Vec<PathBuf>,
    #[command(flatten)]
    gold: GoldFlags,
    #[command(flatten)]
    output: OutputFlags,
}

impl Audit {
    pub fn run(self) -> anyhow::Result<Ending> {
        match self.step {
            Some(Step::Draw(draw)) => draw.run(),
            Some(Step::Score(score)) => score.run(),
            None => {
                let subjects = Subjects { runs: self.runs, methods: self.methods.only };
                let checks = audit::check(&subjects, self.gold.into_gold().as_ref())?;
                self.output.page(|language, path| write_checks(&checks, language.unwrap_or_default(), path))?;
                self.output.print(&checks, audit_text::of_checks(&checks), &checks.notices)
            }
        }
    }
}

impl Draw {
    fn run(self) -> anyhow::Result<Ending> {
        let draw = audit::Draw {
            subjects: Subjects { runs: self.runs, methods: self.methods.only },
            sample: (!self.all).then_some(self.sample.get()),
            seed: self.seed,
            raters: self.raters,
            language: self.lang,
            out: self.out,
        };
        writeln!(io::stdout(), "{}", audit_text::of_draw(&draw.run()?))?;
        Ok(Ending::Done)
    }
}

impl Score {
    fn run(self) -> anyhow::Result<Ending> {
        let rates = Scoring { folder: self.folder, workbooks: self.workbooks, gold: self.gold.into_gold() }.run()?;
        for rater in rates.raters.iter().filter(|rater| rater.blank > 0) {
            tell!("note: {} left {} item(s) blank. A blank is no verdict, and never a no.", rater.name, rater.blank);
        }
        self.output.page(|language, path| write_rates(&rates, language.unwrap_or_default(), path))?;
        self.output.print(&rates, audit_text::of_rates(&rates), &rates.notices)
    }
}
