//! From a comment to the terms that a model reads.

use std::collections::BTreeSet;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Cardinality;
use super::meanings;
use super::words::{self, Word};
use crate::feedback::{Field, Texts, fold};
use crate::learn::classifier::Token;
use crate::learn::encoder::{self, Embedding, Encoder};
use crate::learn::features::{Term, Vocabulary, character_grams, standardised, word_grams};
use crate::learn::learners::{Input, Spot};
use crate::lexicon;

/// Stands before and after a text, so that "Nothing." differs from "nothing was explained".
const EDGE: &str = "";
/// A word pairs with this many that follow it, short ones apart.
const REACH: usize = 5;
/// A word's first letters stand for its stem, in any language. A shorter word is mostly grammar.
const STEM: usize = 4;
/// The words of a usual comment.
const PIVOT: f32 = 12.0;
/// Characters make up for having few words, so they count for less and less in a text with more than these.
const ENOUGH_WORDS: f32 = 25.0;

/// A kind of feature.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
pub enum Grams {
    /// Single words
    Words,
    /// Pairs of words
    Bigrams,
    /// Runs of three words
    Trigrams,
    /// Runs of 3 to 5 characters within a word, and single Chinese characters
    Characters,
    /// Punctuation and emoji as words, the two ends of the text, and its length
    Shape,
    /// Pairs of stems that stand near each other, in either order
    Neighbours,
    /// What the words mean, from a built-in table
    Meanings,
}

/// How texts are cut into terms.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reader {
    grams: Vec<Grams>,
    stop_words: BTreeSet<String>,
    several_labels: bool,
}

/// One comment's terms, which depend on no other comment.
pub(in crate::learn) struct Reading {
    pub words: Vec<Term>,
    /// Of words and bigrams, of characters, of neighbours, and of trigrams.
    pub blocks: [Vec<Term>; 4],
    /// The length that each block is scaled to.
    weights: [f32; 4],
    /// The words' meaning, then the encoder's embedding. Each is of unit length, or absent.
    pub dense: Vec<f32>,
    /// What the embedding is the mean of.
    pub tokens: Vec<Token>,
    /// Empty unless the reader [scans](Reader::scans).
    pub spots: Vec<Spot>,
}

impl Default for Reader {
    /// Every kind of feature.
    fn default() -> Self {
        Self::new(<Grams as clap::ValueEnum>::value_variants().to_vec())
    }
}

impl Reader {
    /// Keeps every word.
    pub fn new(grams: Vec<Grams>) -> Self {
        Self { grams, stop_words: BTreeSet::new(), several_labels: false }
    }

    /// Leaves out the usual French, English and Chinese stop words, but no negation, and also these.
    #[must_use]
    pub fn without_stop_words(mut self, own: &[String]) -> Self {
        let list = |list| BTreeSet::from_iter(lexicon::words(list).map(fold::plain));
        let usual = &list(include_str!("../../../lexicon/quotes/function-words.txt"))
            - &list(include_str!("../../../lexicon/quotes/negations.txt"));
        let own = own.iter().flat_map(|entry| fold::runs(entry)).map(|(_, word)| fold::plain(word));
        self.stop_words.extend(usual.into_iter().chain(own));
        self
    }

    pub(in crate::learn) fn for_labels(&self, cardinality: Cardinality) -> Self {
        Self { several_labels: cardinality != Cardinality::One, ..self.clone() }
    }

    /// How many of a reading's dense values are the words' meaning.
    pub(super) fn meanings(&self) -> usize {
        if self.grams.contains(&Grams::Meanings) { meanings::DIMENSIONS } else { 0 }
    }

    /// Whether each word is also scored on its own. That gains nothing where one label stands for the whole text.
    pub(in crate::learn) fn scans(&self) -> bool {
        self.several_labels && self.meanings() > 0
    }

    pub(in crate::learn) fn words<'a>(&self, texts: &'a Texts) -> Vec<Word<'a>> {
        let mut words = words::of(texts, self.grams.contains(&Grams::Shape));
        words.retain(|word| !self.stop_words.contains(&word.plain));
        words
    }

    pub(in crate::learn) fn read(&self, texts: &[&Texts], encoder: Option<&Encoder>) -> Vec<Reading> {
        let mut readings: Vec<_> = texts.par_iter().map(|texts| self.terms(&self.words(texts))).collect();
        if let Some(encoder) = encoder {
            let wholes = Vec::from_iter(texts.iter().map(|texts| whole(texts)));
            let pool = |states: &[Embedding]| (encoder::mean(states), Vec::from_iter(states.iter().map(Token::of)));
            let encoded = encoder.map_tokens(&Vec::from_iter(wholes.iter().map(String::as_str)), pool);
            for (reading, (embedding, tokens)) in readings.iter_mut().zip(encoded) {
                reading.tokens = tokens;
                let length = (embedding.len() as f32).sqrt();
                reading.dense.extend(standardised(&embedding).into_iter().map(|value| value / length));
            }
        }
        readings
    }

    pub(in crate::learn) fn terms(&self, words: &[Word]) -> Reading {
        let [of_words, of_characters] = self.own_terms(words);
        let mut blocks = [of_words, of_characters, Vec::new(), Vec::new()];
        let length = 1 + words.iter().filter(|word| !word.is_mark()).count();
        let mut plain = Vec::from_iter(words.iter().map(|word| word.plain.as_str()));
        let in_order = word_grams(&plain, 1).collect();
        if self.grams.contains(&Grams::Shape) {
            blocks[0].push(Term::new(3, &[&length.ilog2().to_string()]));
            plain = [&[EDGE], &plain[..], &[EDGE]].concat();
        }
        if self.grams.contains(&Grams::Bigrams) {
            blocks[0].extend(word_grams(&plain, 2));
        }
        if self.grams.contains(&Grams::Neighbours) {
            blocks[2] = neighbours(words);
        }
        if self.grams.contains(&Grams::Trigrams) {
            blocks[3].extend(word_grams(&plain, 3));
        }
        // Each fold looks them up again, which is quicker in order.
        blocks.iter_mut().for_each(|block| block.sort_unstable());
        Reading {
            words: in_order,
            blocks,
            weights: self.weights(length as f32),
            dense: if self.meanings() > 0 { meanings::direction(words).0.to_vec() } else { Vec::new() },
            tokens: Vec::new(),
            spots: if self.scans() { self.spots(words) } else { Vec::new() },
        }
    }

    /// For a text of this many words. The constants were chosen by cross-validation on training files.
    ///
    /// Where a row has several labels, a long text has more of them, and should not dilute each so much. This is pivoted
    /// normalisation (Singhal et al. 1996): a vector's length is divided out only to the power 3/4.
    fn weights(&self, length: f32) -> [f32; 4] {
        let by_length = self.grams.contains(&Grams::Shape);
        let characters = if by_length { (ENOUGH_WORDS / length).powf(0.3).min(1.0) } else { 1.0 };
        let all = if by_length && self.several_labels { (length / PIVOT).powf(0.125) } else { 1.0 };
        [1.0, characters, 0.55, 0.5].map(|weight| all * weight)
    }

    /// The terms that each come from one word alone.
    pub(in crate::learn) fn own_terms(&self, words: &[Word]) -> [Vec<Term>; 2] {
        let (mut of_words, mut of_characters) = (Vec::new(), Vec::new());
        for word in words.iter().filter(|word| word.is_mark() || self.grams.contains(&Grams::Words)) {
            of_words.extend(word_grams(&[&word.plain], 1));
            // "Meals" means one thing under "what went well?" and another under "what went badly?".
            of_words.extend((word.field != Field::Text).then(|| Term::new(2, &[word.field.as_str(), &word.plain])));
        }
        if self.grams.contains(&Grams::Characters) {
            let plain = Vec::from_iter(words.iter().filter(|word| !word.is_mark()).map(|word| word.plain.as_str()));
            of_characters = character_grams(&plain);
            of_characters
                .extend(plain.iter().flat_map(|word| word.matches(fold::is_han)).map(|han| Term::new(1, &[han])));
        }
        [of_words, of_characters]
    }
}

impl Reading {
    pub fn input(&self, vocabulary: &Vocabulary) -> Input {
        let mut values = Vec::new();
        for (block, weight) in self.blocks.chunks(1).zip(self.weights) {
            let unit = vocabulary.tf_idf(block).into_iter();
            values.extend(unit.map(|(place, value)| (place, value * weight)));
        }
        values.extend((vocabulary.size() as u32..).zip(self.dense.iter().copied().chain([1.0])));
        Input { values, words: self.words.clone() }
    }
}

fn neighbours(words: &[Word]) -> Vec<Term> {
    let long = words.iter().filter(|word| !word.is_mark() && word.plain.len() >= STEM).map(|word| word.plain.as_str());
    let stems = Vec::from_iter(long.map(stem));
    let pairs = stems.iter().enumerate().flat_map(|(at, &one)| {
        stems[at + 1..].iter().take(REACH).map(move |&other| Term::new(4, &[one.min(other), one.max(other)]))
    });
    pairs.collect()
}

pub(super) fn stem(word: &str) -> &str {
    word.char_indices().nth(STEM).map_or(word, |(end, _)| &word[..end])
}

/// The boxes, end to end.
pub(in crate::learn) fn whole(texts: &Texts) -> String {
    Vec::from_iter(texts.boxes().map(|(_, text)| text.as_str())).join("\n")
}
