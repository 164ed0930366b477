//! Trains a [`Model`] on labelled comments, and measures it honestly.
//!
//! `corpus` splits the rows and turns a part of them into lessons; `tuning` makes every choice by cross-validation
//! within the part that it is given. So the rows that are scored have shaped nothing: not the vocabulary, the
//! oversampling, the hyperparameters or the thresholds. The same seed gives the same model on any number of threads.

mod corpus;
mod examples;
mod scores;
mod search;
mod smote;
mod top_words;
mod tuning;

use std::collections::{BTreeSet, HashSet};

use serde::Serialize;

use super::encoder::Encoder;
use super::model::{Candidate, Cardinality, Learner, Model, Reader};
use corpus::{Corpus, Split};
pub use examples::{Example, Examples, LabelColumns};
pub use scores::{ClassScores, Evaluation, Scores};
pub(crate) use top_words::{TopWord, top_words};

const FEWEST_ROWS: usize = 10;
const MOST_CLASSES: usize = 500;
/// A split holds out one part in this many.
const PARTS: usize = 5;

/// Data that no model can be trained on.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A table can't be read.
    #[error(transparent)]
    Feedback(#[from] crate::feedback::Error),
    /// Too little to learn from.
    #[error(
        "{0} row(s) have both a text and a label, and training needs at least {FEWEST_ROWS}. Check --text and --label."
    )]
    TooFewRows(usize),
    /// Nothing to tell apart.
    #[error("the rows hold {0} different label(s), and training needs at least 2. Check --label.")]
    TooFewClasses(usize),
    /// Probably a column of ids or of free text, whose cells a model would then hold.
    #[error(
        "the rows hold {0} different labels, too many to learn from them. Check --label; \"|\" separates a row's labels."
    )]
    TooManyClasses(usize),
    /// Every part would hold the same group or text.
    #[error("the rows have too few different texts or groups to be split. Add rows, or choose another --group.")]
    CannotSplit,
    /// Nothing to score.
    #[error("the test file has no labelled row whose text is not also in the training data. Choose another --test.")]
    NothingToTest,
}

/// What is done about rare classes, besides lowering their thresholds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Balance {
    /// Each label's own name is taught as an example of it
    #[default]
    Names,
    /// Nothing more
    None,
    /// Their rows count for more
    Weights,
    /// New rows are made between theirs
    Smote,
}

/// How hyperparameters are chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Search {
    /// A few settings of each learner
    #[default]
    Grid,
    /// Four generations of eight settings
    Genetic,
    /// One fit of the first learner; its probabilities are not calibrated
    None,
}

/// Which rows are scored.
#[derive(Clone, Copy, Debug)]
pub enum Holdout<'a> {
    /// A stratified fifth.
    Split,
    /// Each row once, in this many stratified folds.
    Folds(usize),
    /// Another hospital's, or a later year's.
    Test(&'a [Example]),
    /// None.
    None,
}

/// How to train.
#[derive(Clone, Debug)]
pub struct Training {
    /// The terms.
    pub reader: Reader,
    /// Those to choose among; at least one.
    pub learners: Vec<Learner>,
    /// Of rare classes.
    pub balance: Balance,
    /// Of hyperparameters.
    pub search: Search,
    /// Fixes [`Candidate::strength`].
    pub strength: Option<f32>,
    /// Fixes [`Candidate::contrast`].
    pub contrast: Option<f32>,
    /// Of every random choice.
    pub seed: u64,
}

/// What a training chose and measured.
#[derive(Clone, Debug, Serialize)]
pub struct Summary {
    /// How many rows the model learned from.
    pub rows: usize,
    /// Each label and its rows.
    pub classes: Vec<(String, usize)>,
    /// How many labels a row has.
    pub cardinality: Cardinality,
    /// The model that was fitted.
    pub chosen: Candidate,
    /// The size of its vocabulary.
    pub terms: usize,
    /// Whether it also reads embeddings.
    pub embeddings: bool,
    /// Absent under [`Holdout::None`].
    pub evaluation: Option<Evaluation>,
}

impl Training {
    /// Chooses a model, fits it on every example, and scores the same method on held-out rows.
    pub fn run(
        &self,
        examples: &[Example],
        holdout: Holdout,
        encoder: Option<Encoder>,
    ) -> Result<(Model, Summary), Error> {
        let corpus = Corpus::new(self, examples, encoder.as_ref())?;
        let rows = corpus.rows(examples, &corpus.classes);
        let rows = Vec::from_iter(&rows);
        let trials = corpus.tune(&rows)?;

        // A label that only the test file has is one that the model always misses.
        let tests = if let Holdout::Test(tests) = holdout { tests } else { &[] };
        let unknown = labels(tests).into_iter().filter(|label| !corpus.classes.contains(label));
        let classes = Vec::from_iter(corpus.classes.iter().cloned().chain(unknown));
        let tests = corpus.rows(tests, &classes);
        let wordings: HashSet<_> = rows.iter().map(|row| &row.wording).collect();
        let (seen, held_out): (Vec<_>, _) = tests.iter().partition(|row| wordings.contains(&row.wording));
        let splits = match holdout {
            Holdout::Split => Vec::from_iter(corpus.splits(&rows, PARTS).pop()),
            Holdout::Folds(count) => corpus.splits(&rows, count),
            Holdout::Test(_) if held_out.is_empty() => return Err(Error::NothingToTest),
            Holdout::Test(_) => vec![Split { taught: rows.clone(), held_out }],
            Holdout::None => Vec::new(),
        };

        let (mut chosen, mut each) = (Vec::new(), Vec::<(Learner, Vec<_>)>::new());
        for Split { taught, held_out } in &splits {
            let own = (taught.len() < rows.len()).then(|| corpus.tune(taught)).transpose()?;
            let trials = own.as_ref().unwrap_or(&trials);
            for (rank, (trial, fitted)) in trials.iter().zip(corpus.fit(taught, trials)).enumerate() {
                let outcomes =
                    Vec::from_iter(held_out.iter().map(|row| (fitted.predict(&row.reading), &row.truth[..])));
                if rank == 0 {
                    chosen.extend(outcomes.iter().cloned());
                }
                match each.iter_mut().find(|(learner, _)| *learner == trial.candidate.learner) {
                    Some((_, earlier)) => earlier.extend(outcomes),
                    None => each.push((trial.candidate.learner, outcomes)),
                }
            }
        }
        let evaluation = (!splits.is_empty()).then(|| Evaluation {
            chosen: Scores::of(&classes, &chosen),
            learners: each.iter().map(|(learner, outcomes)| (*learner, Scores::of(&classes, outcomes))).collect(),
            seen_in_training: seen.len(),
        });

        let fitted = corpus.fit(&rows, &trials[..1]).remove(0);
        let summary = Summary {
            rows: rows.len(),
            classes: corpus.classes.iter().cloned().zip(corpus.counts(&rows)).collect(),
            cardinality: corpus.cardinality,
            chosen: trials[0].candidate,
            terms: fitted.vocabulary.size(),
            embeddings: fitted.spotter.is_some(),
            evaluation,
        };
        Ok((Model { fitted, encoder }, summary))
    }
}

fn labels(examples: &[Example]) -> BTreeSet<String> {
    examples.iter().flat_map(|example| &example.labels).cloned().collect()
}
