//! A hospital's own classifier, as `slca train` writes it.
//!
//! ```no_run
//! use slca::feedback::Texts;
//! use slca::feedback::pseudonymise::Pseudonymiser;
//! use slca::learn::model::Model;
//!
//! let model = Model::load("topics.model".as_ref(), None, &|_, _| {})?;
//! let texts = Texts { text: Some(Pseudonymiser::default().mask("Cold meals")), ..Texts::default() };
//! for prediction in model.predict(&[&texts]) {
//!     for &class in &prediction.labels {
//!         println!("{} {:.2}", model.classes()[class], prediction.probabilities[class]);
//!     }
//! }
//! # Ok::<(), slca::learn::model::Error>(())
//! ```

pub(super) mod calibration;
pub(super) mod meanings;
pub(super) mod reading;
mod spots;
pub(super) mod thresholds;
mod weighty;
mod words;

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::classifier::{Spotter, add_scaled};
use super::encoder::{self, Encoder};
use super::features::Vocabulary;
pub use super::learners::{Candidate, Learner};
use super::learners::{Learned, Scanner};
use super::stored::Stored;
use crate::feedback::Texts;
use calibration::Calibration;
use reading::Reading;
pub use reading::{Grams, Reader};
pub use thresholds::Cardinality;
use thresholds::Thresholds;

/// A model that can't be loaded.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The file is missing, damaged, or no model.
    #[error("{}: {problem}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong, and what to do.
        problem: String,
    },
    /// The model reads embeddings, and the encoder can't be had.
    #[error(transparent)]
    Encoder(#[from] encoder::Error),
}

/// A trained classifier. Threads can share it.
pub struct Model {
    pub(super) fitted: Fitted,
    pub(super) encoder: Option<Encoder>,
}

/// What a model makes of one comment.
#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    /// The labels given, as places in [`Model::classes`], the likeliest first.
    pub labels: Vec<usize>,
    /// One for each of [`Model::classes`].
    pub probabilities: Vec<f32>,
}

/// A model's file. It holds hashes of terms, and no text.
#[derive(Serialize, Deserialize)]
pub(super) struct Fitted {
    pub classes: Vec<String>,
    pub reader: Reader,
    /// With its share in the scores, if the model reads embeddings.
    pub spotter: Option<(Spotter, f32)>,
    /// With its share in the scores, if the reader scans.
    pub scanner: Option<(Scanner, f32)>,
    pub vocabulary: Vocabulary,
    pub learned: Learned,
    pub calibration: Calibration,
    pub thresholds: Thresholds,
}

impl Stored for Fitted {
    const KIND: &'static str = Model::SIGNATURE;
    const VERSION: u32 = 3;

    fn is_sound(&self) -> bool {
        let (terms, classes) = (self.vocabulary.size(), self.classes.len());
        let places = terms + self.reader.meanings() + if self.spotter.is_some() { encoder::DIMENSIONS } else { 0 } + 1;
        self.vocabulary.is_sound()
            && self.learned.has_shape(terms, places, classes)
            && self.spotter.iter().all(|(spotter, _)| spotter.has_shape(classes))
            && self.scanner.iter().all(|(scanner, _)| scanner.has_shape(classes))
            && self.calibration.has_shape(classes)
            && self.thresholds.levels.len() == classes
    }
}

impl Model {
    /// The first bytes of a model's file.
    pub const SIGNATURE: &str = "slca trained model";

    /// Reads a model. The other arguments are [`Encoder::load`]'s, and matter only if it was trained with embeddings.
    pub fn load(path: &Path, model_dir: Option<&Path>, progress: &(dyn Fn(u64, u64) + Sync)) -> Result<Self, Error> {
        let fault = |problem: String| Error::File { path: path.to_owned(), problem };
        let bytes = std::fs::read(path).map_err(|error| fault(error.to_string()))?;
        let fitted = Fitted::from_bytes(&bytes).map_err(|error| fault(error.to_string()))?;
        Ok(Self { encoder: fitted.spotter.is_some().then(|| Encoder::load(model_dir, progress)).transpose()?, fitted })
    }

    #[cfg(any(test, fuzzing))]
    pub(crate) fn without_encoder(bytes: &[u8]) -> Option<Self> {
        Fitted::from_bytes(bytes)
            .ok()
            .filter(|fitted| fitted.spotter.is_none())
            .map(|fitted| Self { fitted, encoder: None })
    }

    /// The content of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.fitted.to_bytes()
    }

    /// The labels that it knows, in alphabetical order.
    pub fn classes(&self) -> &[String] {
        &self.fitted.classes
    }

    /// How many labels it gives a comment.
    pub fn cardinality(&self) -> Cardinality {
        self.fitted.thresholds.cardinality
    }

    /// One prediction for each comment, in order, on every core.
    pub fn predict(&self, comments: &[&Texts]) -> Vec<Prediction> {
        let readings = self.fitted.reader.read(comments, self.encoder.as_ref());
        readings.par_iter().map(|reading| self.fitted.predict(reading)).collect()
    }

    /// For each label of a comment's prediction, the words that weighed most for it.
    pub fn weighty_words(&self, comment: &Texts, prediction: &Prediction) -> Vec<Vec<String>> {
        self.fitted.weighty_words(comment, &prediction.labels)
    }
}

impl std::fmt::Debug for Model {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Model({} classes)", self.classes().len())
    }
}

impl Fitted {
    pub fn predict(&self, reading: &Reading) -> Prediction {
        let probabilities = self.probabilities(reading);
        let mut labels = self.thresholds.decide(&probabilities);
        labels.sort_by(|&a, &b| probabilities[b].total_cmp(&probabilities[a]));
        Prediction { labels, probabilities }
    }

    fn probabilities(&self, reading: &Reading) -> Vec<f32> {
        let mut scores = self.learned.scores(&reading.input(&self.vocabulary));
        if let Some((spotter, share)) = self.spotter.as_ref().filter(|_| !reading.tokens.is_empty()) {
            add_scaled(&mut scores, *share, &spotter.logits(&reading.tokens));
        }
        if let Some((scanner, share)) = &self.scanner {
            add_scaled(&mut scores, *share, &scanner.scores(&reading.spots));
        }
        self.calibration.probabilities(&scores)
    }
}
