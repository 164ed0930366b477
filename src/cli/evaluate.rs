//! `slca evaluate`

use clap::{Args, value_parser};

use super::study::evaluation_text::{self, By};
use super::study::{GoldFlags, MethodFlags, OutputFlags};
use super::taxonomy::TaxonomyFlags;
use super::{Ending, Usage};
use crate::analysis::evaluate::{Labels, Source, Study};
use crate::report::study::write_evaluation;
use crate::stats::{Bootstrap, Power};

const PLANNING: &str = "Planning a study";

/// Score runs and tables of labels against a gold standard, and against each other
///
/// All are compared on the same comments. What is left out is reported, and never scored as "no label".
#[derive(Args)]
#[command(after_help = "Examples:
  slca evaluate run --gold gold.csv --html evaluation.html
  slca evaluate run positive.xlsx,negative.xlsx --gold gold.csv --by category
  slca evaluate experts=a.csv experts=b.csv experts=c.csv
  slca evaluate --sample-size")]
pub struct Evaluate {
    /// A run, a table with columns id and labels, or 0/1 tables joined by a comma. NAME= before it names it, and
    /// systems with one name are pooled
    #[arg(value_name = "SYSTEM", required_unless_present = "sample_size")]
    systems: Vec<Source>,
    #[command(flatten)]
    methods: MethodFlags,
    /// Also give intervals from resampling the comments this many times
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "2000")]
    #[arg(value_parser = value_parser!(u32).range(..=1_000_000))]
    bootstrap: Option<u32>,
    /// Of the resampling
    #[arg(long, value_name = "SEED", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    gold: GoldFlags,
    /// Score a row that has an unknown label on its other labels, and do not leave it out
    #[arg(long, help_heading = "Tables")]
    ignore_unknown: bool,
    /// Take the labels as they are written
    #[arg(long, conflicts_with_all = ["taxonomy", "categories"], help_heading = "Tables")]
    no_taxonomy: bool,
    /// Also print the scores of each of these
    #[arg(long, value_name = "PART", value_enum, value_delimiter = ',', help_heading = "Output")]
    by: Vec<By>,
    #[command(flatten)]
    output: OutputFlags,
    #[command(flatten)]
    planning: Planning,
    #[command(flatten)]
    taxonomy: TaxonomyFlags,
}

#[derive(Args)]
#[command(next_help_heading = PLANNING)]
struct Planning {
    /// Say how many comments a study needs; the defaults are the paper's
    #[arg(long, conflicts_with_all = ["systems", "gold", "html"])]
    sample_size: bool,
    /// The smallest difference to detect
    #[arg(long, value_name = "SHARE", default_value_t = Power::PAPER.difference, requires = "sample_size")]
    difference: f64,
    /// The lower of the two proportions
    #[arg(long, value_name = "SHARE", default_value_t = Power::PAPER.baseline, requires = "sample_size")]
    baseline: f64,
    /// The risk of a false finding, for all the tests together
    #[arg(long, value_name = "SHARE", default_value_t = Power::PAPER.significance, requires = "sample_size")]
    significance: f64,
    /// How many tests share that risk
    #[arg(long, value_name = "N", default_value_t = Power::PAPER.tests, requires = "sample_size")]
    tests: u32,
    /// The chance of detecting the difference
    #[arg(long, value_name = "SHARE", default_value_t = Power::PAPER.power, requires = "sample_size")]
    power: f64,
    /// The decisions that a comment gives [default: the taxonomy's labels]
    #[arg(long, value_name = "N", requires = "sample_size")]
    labels_per_comment: Option<f64>,
}

impl Evaluate {
    pub fn run(self) -> anyhow::Result<Ending> {
        let Planning { sample_size, difference, baseline, significance, tests, power, labels_per_comment } =
            self.planning;
        let is_chosen = self.taxonomy.names_categories();
        let taxonomy = self.taxonomy.load()?;
        if sample_size {
            let power = Power { baseline, difference, significance, tests, power };
            let labels = labels_per_comment.unwrap_or(taxonomy.labels().count() as f64);
            let size = power.sample_size(labels).ok_or_else(|| {
                Usage(
                    "each share, and --baseline plus --difference, must be between 0 and 1, and each N above 0".into(),
                )
            })?;
            return self.output.print(&size, evaluation_text::of_sample_size(power, labels, size), &[]);
        }

        let (gold, columns) = self.gold.into_parts();
        let resamples = self.bootstrap.filter(|resamples| *resamples > 0);
        let study = Study {
            systems: self.systems,
            gold,
            methods: self.methods.only,
            labels: match (self.no_taxonomy, is_chosen) {
                (true, _) => Labels::AsWritten,
                (_, true) => Labels::Of(Box::new(taxonomy)),
                _ => Labels::Inferred,
            },
            ignore_unknown: self.ignore_unknown,
            columns,
            bootstrap: resamples.map(|resamples| Bootstrap { resamples: resamples as usize, seed: self.seed }),
        };
        let evaluation = study.run()?;
        self.output.page(|language, path| write_evaluation(&evaluation, language, path))?;
        self.output.print(&evaluation, evaluation_text::of(&evaluation, &self.by), &evaluation.notices)
    }
}
