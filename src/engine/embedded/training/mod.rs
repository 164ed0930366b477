//! Makes the shipped heads from the tagged answers of `training/`, and measures them on answers held out.

mod corpus;
mod lessons;
mod validation;
mod variants;

use fastrand::Rng;

use super::Trained;
use super::heads::{Heads, embed};
use super::splitter::Splitter;
use crate::learn::classifier::Training;
use crate::learn::encoder::{Embedding, Encoder};
use crate::learn::features::{Vocabulary, n_grams};
pub use crate::learn::stored::{Error as StoreError, Stored};
pub use corpus::{Corpus, Error};
use lessons::{Lesson, Origin};
pub use validation::{Agreement, Folds, Scores};

const SEED: u64 = 1;
/// An n-gram gets weights if this many clauses hold it.
const MIN_CLAUSES: u32 = 4;
const BACKGROUND: usize = 1500;

impl Corpus {
    /// Trains on every answer. On one kind of CPU the result is always the same.
    pub fn train(&self, encoder: &Encoder) -> Trained {
        self.train_on(&self.lessons(encoder), |_| true)
    }

    fn lessons(&self, encoder: &Encoder) -> Vec<(Lesson, Embedding)> {
        let lessons = lessons::lessons(self, &mut Rng::with_seed(SEED));
        let embeddings = embed(encoder, lessons.iter().map(|lesson| lesson.example.text.as_str()));
        lessons.into_iter().zip(embeddings).collect()
    }

    fn train_on(&self, lessons: &[(Lesson, Embedding)], includes: impl Fn(usize) -> bool) -> Trained {
        let mut rng = Rng::with_seed(SEED);
        let answers: Vec<_> =
            (0..self.answers.len()).filter(|&index| includes(index)).map(|index| &self.answers[index]).collect();
        let lessons: Vec<_> =
            lessons.iter().filter(|(lesson, _)| lesson.answers.iter().copied().all(&includes)).collect();
        let of = |origin| {
            lessons.iter().filter(move |(lesson, _)| lesson.origin == origin).map(|(lesson, _)| &lesson.example)
        };

        let well_spelt = of(Origin::Clause).chain(of(Origin::ToneWord));
        let vocabulary = Vocabulary::fit(well_spelt.map(|example| n_grams(&example.text).concat()), MIN_CLAUSES);
        let examples: Vec<_> = lessons.iter().map(|(lesson, embedding)| (&lesson.example, embedding)).collect();
        Trained {
            corpus_hash: self.hash.clone(),
            splitter: Splitter::fit(&variants::to_split(&answers, &mut rng)),
            heads: Heads::fit(&examples, vocabulary, Training { hidden: 256, epochs: 6, ..Training::default() }),
            background: rng.choose_multiple(of(Origin::Clause).cloned(), BACKGROUND),
        }
    }
}
