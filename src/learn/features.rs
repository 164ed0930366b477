//! What a classifier reads: TF-IDF weights of word and character n-grams, and an embedding.

use std::hash::Hasher;
use std::sync::OnceLock;

use fnv::{FnvHashMap, FnvHasher};
use serde::{Deserialize, Serialize};

use crate::feedback::fold;

/// The lengths of character n-grams, the spaces around a word included.
const CHARACTER_GRAMS: [usize; 3] = [3, 4, 5];

/// One text, ready for a classifier. Either part may be empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Features {
    /// Places in a [`Vocabulary`], each with its value.
    pub sparse: Vec<(u32, f32)>,
    /// Values of about unit size: see [`standardised`].
    pub dense: Vec<f32>,
}

/// The hash of an n-gram or of any other cue. It is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Term(u32);

impl Term {
    /// Equal parts give different terms under different kinds.
    pub fn new(kind: u8, parts: &[&str]) -> Self {
        let mut hasher = FnvHasher::default();
        hasher.write(&[kind]);
        for part in parts {
            hasher.write(part.as_bytes());
            hasher.write(&[0xff]);
        }
        let hash = hasher.finish();
        Self((hash ^ (hash >> 32)) as u32)
    }
}

/// A text's words and word pairs, then its character n-grams. Case and accents are ignored.
pub fn n_grams(text: &str) -> [Vec<Term>; 2] {
    let plain = fold::plain(text);
    let words: Vec<_> = fold::runs(&plain).map(|(_, word)| word).collect();
    [word_grams(&words, 1).chain(word_grams(&words, 2)).collect(), character_grams(&words)]
}

/// Each run of `length` words.
pub(super) fn word_grams(words: &[&str], length: usize) -> impl Iterator<Item = Term> {
    words.windows(length).map(|gram| Term::new(0, gram))
}

/// The character n-grams within each word.
pub(super) fn character_grams(words: &[&str]) -> Vec<Term> {
    let (mut terms, mut padded, mut bounds) = (Vec::new(), String::new(), Vec::new());
    for word in words {
        padded.clear();
        padded.extend([" ", word, " "]);
        bounds.clear();
        bounds.extend(padded.char_indices().map(|(at, _)| at).chain([padded.len()]));
        for length in CHARACTER_GRAMS {
            terms.extend(bounds.windows(length + 1).map(|gram| Term::new(1, &[&padded[gram[0]..gram[length]]])));
        }
    }
    terms
}

/// The vector scaled to a mean square of 1.
pub fn standardised(values: &[f32]) -> Vec<f32> {
    let size = (values.iter().map(|value| value * value).sum::<f32>() / values.len() as f32).sqrt();
    values.iter().map(|value| value / size.max(f32::MIN_POSITIVE)).collect()
}

/// The terms that a classifier has weights for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Vocabulary {
    /// Sorted.
    terms: Vec<Term>,
    /// How many documents hold each term.
    counts: Vec<u32>,
    documents: u32,
    #[serde(skip)]
    index: OnceLock<Index>,
}

/// What would otherwise take a search and a logarithm for every term of every text.
#[derive(Clone, Debug)]
struct Index {
    places: foldhash::HashMap<Term, u32>,
    idfs: Vec<f32>,
}

impl Vocabulary {
    /// Keeps the terms that at least `min_documents` of the documents hold.
    pub fn fit(documents: impl IntoIterator<Item = Vec<Term>>, min_documents: u32) -> Self {
        let (mut counts, mut total) = (FnvHashMap::<Term, u32>::default(), 0);
        for mut terms in documents {
            terms.sort_unstable();
            terms.dedup();
            terms.into_iter().for_each(|term| *counts.entry(term).or_default() += 1);
            total += 1;
        }
        let mut kept: Vec<_> = counts.into_iter().filter(|(_, count)| *count >= min_documents).collect();
        kept.sort_unstable();
        let (terms, counts) = kept.into_iter().unzip();
        Self { terms, counts, documents: total, index: OnceLock::new() }
    }

    /// The number of terms.
    pub fn size(&self) -> usize {
        self.terms.len()
    }

    /// A value of 1 for each known term.
    pub fn indicators(&self, terms: &[Term]) -> Vec<(u32, f32)> {
        self.places(terms).map(|place| (place, 1.0)).collect()
    }

    /// TF-IDF, each block scaled to unit length on its own.
    ///
    /// A term weighs (1 + ln tf) · (1 + ln((1 + n) / (1 + df))), as in scikit-learn's `TfidfVectorizer`
    /// with `sublinear_tf`.
    pub fn tf_idf(&self, blocks: &[Vec<Term>]) -> Vec<(u32, f32)> {
        let weigh = |repeats: &[u32]| match *repeats {
            [once] => (once, self.idf(once)),
            _ => (repeats[0], (1.0 + (repeats.len() as f32).ln()) * self.idf(repeats[0])),
        };
        let mut vector = Vec::new();
        for terms in blocks {
            let mut places: Vec<_> = self.places(terms).collect();
            places.sort_unstable();
            let block: Vec<_> = places.chunk_by(u32::eq).map(weigh).collect();
            let length = block.iter().map(|(_, value)| value * value).sum::<f32>().sqrt();
            vector.extend(block.into_iter().map(|(place, value)| (place, value / length)));
        }
        vector
    }

    /// Whether one that comes from a file can be used.
    pub(super) fn is_sound(&self) -> bool {
        self.counts.len() == self.terms.len()
            && self.documents < u32::MAX
            && self.counts.iter().all(|&count| count <= self.documents)
    }

    pub(super) fn idf(&self, place: u32) -> f32 {
        self.index().idfs[place as usize]
    }

    pub(super) fn place(&self, term: Term) -> Option<u32> {
        self.index().places.get(&term).copied()
    }

    fn index(&self) -> &Index {
        let idf = |count: &u32| 1.0 + ((1 + self.documents) as f32 / (1 + count) as f32).ln();
        self.index.get_or_init(|| Index {
            places: self.terms.iter().copied().zip(0..).collect(),
            idfs: self.counts.iter().map(idf).collect(),
        })
    }

    fn places(&self, terms: &[Term]) -> impl Iterator<Item = u32> {
        terms.iter().filter_map(|&term| self.place(term))
    }
}
