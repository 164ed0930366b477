//! The families of models, behind one interface: [`Candidate::fit`] and [`Learned::scores`].

mod bayes;
mod linear;
mod logistic;
mod lstm;
mod nmf;
mod scanner;
mod svm;

use std::fmt;

use serde::{Deserialize, Serialize};

use super::features::Term;
pub(super) use linear::Linear;
pub(super) use scanner::{Scanner, Spot};

/// A family of models.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub enum Learner {
    /// A linear support vector machine
    Svm,
    /// Logistic regression, multinomial if each row has one label
    Logistic,
    /// Multinomial naive Bayes
    Bayes,
    /// Naive Bayes on the topics of a non-negative matrix factorisation
    NmfBayes,
    /// A long short-term memory network over the words
    Lstm,
}

impl Learner {
    /// What a logit of the spotter or of the scanner adds to this family's scores. Only those that read embeddings take it.
    pub(super) fn spotter_share(self) -> f32 {
        match self {
            Self::Svm => 0.25,
            Self::Logistic => 1.0,
            Self::Bayes | Self::NmfBayes | Self::Lstm => 0.0,
        }
    }
}

impl fmt::Display for Learner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A learner with its hyperparameters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    /// The family.
    pub learner: Learner,
    /// How closely it fits: C, or 1/α for naive Bayes, the topics of NMF, the epochs of the LSTM.
    pub strength: f32,
    /// From 0 to 1: how far the SVM favours the terms that set a class apart.
    pub contrast: f32,
}

/// One text, as the learners read it.
#[derive(Clone, Default)]
pub(super) struct Input {
    /// Places with their values: the terms, then the meaning and the embedding, then a constant 1.
    pub values: Vec<(u32, f32)>,
    pub words: Vec<Term>,
}

/// What a learner is taught.
#[derive(Default)]
pub(super) struct Lessons {
    pub inputs: Vec<Input>,
    /// Each input's true classes.
    pub truths: Vec<Vec<usize>>,
    /// What a row of each class counts for.
    pub weights: Vec<f32>,
    pub one_label: bool,
    /// The places that are terms, whose values are never negative.
    pub terms: usize,
    pub places: usize,
    pub seed: u64,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Learned {
    Linear(Linear),
    NmfBayes(nmf::Topics, Linear),
    Lstm(Box<lstm::Lstm>),
}

impl Candidate {
    pub(super) fn fit(self, lessons: &Lessons) -> Learned {
        match self.learner {
            Learner::Svm => Learned::Linear(svm::fit(lessons, self.strength, self.contrast)),
            Learner::Logistic => Learned::Linear(logistic::fit(lessons, self.strength)),
            Learner::Bayes => Learned::Linear(bayes::fit(lessons, self.strength.recip())),
            Learner::NmfBayes => {
                let (topics, lessons) = nmf::Topics::fit(lessons, self.strength.ceil() as usize);
                Learned::NmfBayes(topics, bayes::fit(&lessons, nmf::SMOOTHING))
            }
            Learner::Lstm => Learned::Lstm(Box::new(lstm::Lstm::fit(lessons, self.strength.ceil() as usize))),
        }
    }
}

impl Learned {
    /// Whether it takes inputs of this many terms and places, and scores this many classes.
    pub fn has_shape(&self, terms: usize, places: usize, classes: usize) -> bool {
        match self {
            Self::Linear(linear) => linear.has_shape(places, classes),
            Self::NmfBayes(topics, bayes) => {
                topics.count(terms).is_some_and(|count| bayes.has_shape(count + 1, classes))
            }
            Self::Lstm(lstm) => lstm.has_shape(classes),
        }
    }

    /// A score for each class; higher is likelier.
    pub fn scores(&self, input: &Input) -> Vec<f32> {
        match self {
            Self::Linear(linear) => linear.scores(&input.values),
            Self::NmfBayes(topics, bayes) => bayes.scores(&topics.mixture(input).values),
            Self::Lstm(lstm) => lstm.scores(&input.words),
        }
    }
}

impl Lessons {
    pub fn classes(&self) -> usize {
        self.weights.len()
    }

    /// What a row counts for in one class's loss.
    fn weight(&self, row: usize, class: usize) -> f32 {
        match &self.truths[row][..] {
            [only] if self.one_label => self.weights[*only],
            truth if truth.contains(&class) => self.weights[class],
            _ => 1.0,
        }
    }
}

/// Turns scores into probabilities: a softmax, or a sigmoid for each.
pub(super) fn squash(scores: &mut [f32], one_label: bool) {
    if one_label {
        let best = scores.iter().copied().fold(f32::MIN, f32::max);
        scores.iter_mut().for_each(|score| *score = (*score - best).max(-30.0).exp());
        let sum: f32 = scores.iter().sum();
        scores.iter_mut().for_each(|score| *score /= sum);
    } else {
        scores.iter_mut().for_each(|score| *score = sigmoid(*score));
    }
}

fn is_table<T>(rows: &[Vec<T>], height: usize, width: usize) -> bool {
    rows.len() == height && rows.iter().all(|row| row.len() == width)
}

fn sigmoid(score: f32) -> f32 {
    1.0 / (1.0 + (-score).min(30.0).exp())
}
