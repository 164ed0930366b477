//! `slca train`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::Args;

use super::input_flags::InputFlags;
use super::progress::Progress;
use super::study::grid::{figure, grid};
use super::{Ending, Usage};
use crate::feedback::pseudonymise::{self, main_language};
use crate::feedback::{Input, Privacy, listed};
use crate::learn::encoder::Encoder;
use crate::learn::model::{Grams, Learner, Model, Reader};
use crate::learn::training::{Balance, Examples, Holdout, LabelColumns, Search, Summary, Training, top_words};
use crate::report;
use crate::run::{self, Observer, OwnFile, Run};
use crate::taxonomy::Language;

/// Train your own classifier on labelled comments, or on a run
///
/// With no flags it chooses a model and its thresholds by cross-validation, fits it on all rows, and scores the same
/// method on a fifth of them that it held out. Nothing leaves this machine.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  slca train complaints.xlsx --text Complaint --label Type --out complaints.model\n  slca train run --out distilled.model"
)]
pub struct Train {
    #[command(flatten)]
    input: InputFlags,
    /// The column of labels, with | between a row's labels. A run needs none
    #[arg(long, value_name = "COL", help_heading = "Input")]
    label: Option<String>,
    /// A blank label means that none applies [default: the row is not labelled yet, and is left out]
    #[arg(long, help_heading = "Input")]
    blank_is_none: bool,
    /// The model's file. Its report is MODEL.html
    #[arg(long, value_name = "MODEL", help_heading = "Output")]
    out: PathBuf,
    /// Write no report
    #[arg(long, help_heading = "Output")]
    no_report: bool,
    /// The report's language [default: that of the comments]
    #[arg(long, value_name = "LANG", value_enum, ignore_case = true, help_heading = "Output")]
    lang: Option<Language>,
    /// Print the figures as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// What the model reads [default: all of them]
    #[arg(long, value_name = "LIST", value_enum, value_delimiter = ',', help_heading = "Features")]
    features: Option<Vec<Grams>>,
    /// Leave out the usual French, English and Chinese stop words
    #[arg(long, help_heading = "Features")]
    drop_stop_words: bool,
    /// Leave out the usual stop words, and those in this file
    #[arg(long, value_name = "FILE", help_heading = "Features")]
    stop_words: Option<PathBuf>,
    /// Also read the sentence encoder's embeddings, which is downloaded once
    #[arg(long, help_heading = "Features")]
    embeddings: bool,
    /// A folder with the encoder, for a machine without a network
    #[arg(long, value_name = "DIR", help_heading = "Features")]
    model_dir: Option<PathBuf>,

    /// The families to choose among
    #[arg(
        long,
        value_name = "LIST",
        value_enum,
        value_delimiter = ',',
        default_value = "svm,logistic,bayes",
        help_heading = "Model"
    )]
    learner: Vec<Learner>,
    /// What to do about rare labels, besides lowering their thresholds
    #[arg(long, value_name = "HOW", value_enum, default_value_t, help_heading = "Model")]
    balance: Balance,
    /// How hyperparameters are chosen
    #[arg(long, value_name = "HOW", value_enum, default_value_t, help_heading = "Model")]
    search: Search,
    /// Fix one learner's C; or 1/alpha for bayes, the topics of nmf-bayes, the epochs of lstm
    #[arg(long, value_name = "X", value_parser = between(0.001, 1000.0), help_heading = "Model")]
    strength: Option<f32>,
    /// Fix how far the SVM favours terms that set a label apart, from 0 (a plain SVM) to 1
    #[arg(long, value_name = "X", value_parser = between(0.0, 1.0), help_heading = "Model")]
    contrast: Option<f32>,
    /// The same seed gives the same model
    #[arg(long, value_name = "N", default_value_t = 0, help_heading = "Model")]
    seed: u64,

    /// Score every row, in K folds that each repeat the whole search
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u8).range(2..), group = "holdout", help_heading = "Evaluation")]
    folds: Option<u8>,
    /// Score on this file, which has the same columns, or on this run
    #[arg(long, value_name = "FILE", group = "holdout", help_heading = "Evaluation")]
    test: Option<PathBuf>,
    /// Score nothing
    #[arg(long, group = "holdout", help_heading = "Evaluation")]
    no_evaluation: bool,
    /// Keep the rows that share this column's value on one side of every split
    #[arg(long, value_name = "COL", requires = "label", help_heading = "Evaluation")]
    group: Option<String>,
}

impl Train {
    pub fn run(self) -> anyhow::Result<Ending> {
        if self.strength.is_some() && self.learner.len() > 1 {
            return Err(Usage("--strength means something else to each learner: name one with --learner".into()).into());
        }
        let mut reader = self.features.map(Reader::new).unwrap_or_default();
        if self.drop_stop_words || self.stop_words.is_some() {
            reader =
                reader.without_stop_words(&self.stop_words.as_deref().map(listed).transpose()?.unwrap_or_default());
        }
        let Self { learner: learners, balance, search, strength, contrast, seed, blank_is_none, .. } = self;
        let training = Training { reader, learners, balance, search, strength, contrast, seed };
        let columns = self.label.map(|label| LabelColumns { label, group: self.group, blank_is_none });
        let (input, privacy) = self.input.into_parts();
        let (examples, runs) = read(input.clone(), &privacy, columns.as_ref())?;
        let tests =
            self.test.map(|file| read(Input { files: vec![file], ..input }, &privacy, columns.as_ref())).transpose()?;
        let holdout = match (&tests, self.folds) {
            (Some((tests, _)), _) => Holdout::Test(&tests.rows),
            (_, Some(folds)) => Holdout::Folds(folds.into()),
            _ if self.no_evaluation => Holdout::None,
            _ => Holdout::Split,
        };
        OwnFile::claim(&self.out, Model::SIGNATURE, "--out")?;
        let page = Some(self.out.with_added_extension("html")).filter(|_| !self.no_report);
        page.as_deref().map(|page| OwnFile::claim(page, report::model::SIGNATURE, "--out")).transpose()?;

        let progress = Progress::start()?;
        let load = || Encoder::load(self.model_dir.as_deref(), &|done, total| progress.downloading(done, total));
        let encoder = self.embeddings.then(load).transpose()?;
        drop(progress);
        let (model, summary) = training.run(&examples.rows, holdout, encoder)?;

        let mut files = vec![(self.out.clone(), model.to_bytes())];
        if let Some(path) = &page {
            let words = top_words(&examples.rows, model.classes(), &training.reader);
            let language = self.lang.unwrap_or_else(|| language_of(&examples));
            files.push((path.clone(), report::model::page(&summary, &words, language)?.into_bytes()));
        }
        run::write_derived(&runs, &files)?;
        let text = if self.json { serde_json::to_string_pretty(&summary)? } else { describe(&summary) };
        tell!("Model    {}", self.out.display());
        page.inspect(|page| tell!("Report   {}", page.display()));
        writeln!(io::stdout(), "{text}")?;
        Ok(Ending::Done)
    }
}

fn read(input: Input, privacy: &Privacy, columns: Option<&LabelColumns>) -> anyhow::Result<(Examples, Vec<Run>)> {
    let name = Vec::from_iter(input.files.iter().map(|file| file.display().to_string())).join(", ");
    let (examples, runs) = if input.files.iter().all(|path| path.is_dir()) {
        let runs: Vec<_> = input.files.iter().map(|path| Run::open(path)).collect::<Result<_, _>>()?;
        (run::examples_of(&runs)?, runs)
    } else {
        let columns = columns.with_context(|| Usage(format!("{name}: name its column of labels with --label")))?;
        (Examples::read(input, privacy, columns)?, Vec::new())
    };
    let Examples { rows, empty, unlabelled, excluded } = &examples;
    tell!(
        "Rows     {name}: {} labelled; left out: {unlabelled} unlabelled, {empty} empty, {excluded} excluded",
        rows.len()
    );
    Ok((examples, runs))
}

fn language_of(examples: &Examples) -> Language {
    let texts = examples.rows.iter().take(200).flat_map(|row| row.texts.boxes());
    let sample = Vec::from_iter(texts.map(|(_, text)| text.as_str().to_owned()));
    let is_french = main_language(&sample) == Language::Fr;
    if is_french && pseudonymise::unmaskable_language(&sample).is_none() { Language::Fr } else { Language::En }
}

fn describe(Summary { rows, classes, chosen, terms, evaluation, .. }: &Summary) -> String {
    let (learner, labels) = (chosen.learner, classes.len());
    let mut text = format!(
        "Chosen   {learner} (strength {:.3}), fitted on {rows} rows: {labels} labels, {terms} terms",
        chosen.strength
    );
    if let Some(evaluation) = evaluation {
        let each = evaluation.learners.iter().map(|(learner, scores)| (learner.to_string(), scores));
        let lines = [("whole search".to_owned(), &evaluation.chosen)].into_iter().chain(each).map(|(name, scores)| {
            let figures = [scores.micro_f1, scores.macro_f1, scores.accuracy, scores.macro_auc];
            [name].into_iter().chain(figures.map(figure)).collect()
        });
        let table = grid(&["model", "micro F1", "macro F1", "accuracy", "AUC"], lines);
        text += &format!("\n\nOn {} held-out rows:\n{table}", evaluation.chosen.rows);
        if evaluation.seen_in_training > 0 {
            text += &format!(
                "\n{} test row(s) were not scored: the training data has the same text.",
                evaluation.seen_in_training
            );
        }
    }
    text
}

fn between(least: f32, most: f32) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("expected a number from {least} to {most}"))
    }
}
