//! Scores each class by the words that speak for it most, so that one remark among several still gets its label.
//!
//! Every word is scored from its letters, its meaning and the words around it, and a text takes a soft maximum of
//! them. It is the encoder's spotter for a machine without the encoder. The solver is AdaGrad (Duchi et al. 2011).

use std::array::from_fn;

use fastrand::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::linear::{BAND, Lanes, Linear, dot};
use super::sigmoid;
use crate::learn::features::{Term, Vocabulary};
use crate::learn::model::meanings::{DIMENSIONS, Meaning};

/// The higher, the nearer the pooling is to a plain maximum.
const SHARPNESS: f32 = 2.0;
const EPOCHS: usize = 3;
const RATE: f32 = 0.3;
const BIAS_RATE: f32 = 0.07;
/// Where the sums of squared gradients start.
const DAMPING: f32 = 0.001;
/// A word with a smaller gradient for every class of a band is not learned from, which spares most of the work.
const NEGLIGIBLE: f32 = 0.003;
/// A term's value is its inverse document frequency over this.
const USUAL_RARITY: f32 = 5.0;
/// The length of a word's meaning beside its terms.
const MEANING: f32 = 1.5;
/// What a logit counts for, against one of the spotter.
const TRUST: f32 = 0.6;

/// A word in its place in a text.
pub(in crate::learn) struct Spot {
    /// Each with its weight.
    pub terms: Vec<(Term, f32)>,
    pub meaning: Option<Meaning>,
}

/// A spot's terms as places.
struct Placed {
    values: Vec<(u32, f32)>,
    meaning: Option<Meaning>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(in crate::learn) struct Scanner {
    vocabulary: Vocabulary,
    /// Its places are the terms, then the meaning, then the bias.
    linear: Linear,
}

impl Scanner {
    /// Each text's words, and its true classes. A term is kept if `fewest` texts hold it.
    pub fn fit(texts: &[(&[Spot], &[usize])], classes: usize, fewest: u32, seed: u64) -> Self {
        let terms = |spots: &[Spot]| spots.iter().flat_map(|spot| &spot.terms).map(|(term, _)| *term).collect();
        let vocabulary = Vocabulary::fit(texts.iter().map(|(spots, _)| terms(spots)), fewest);
        let texts: Vec<_> = texts.par_iter().map(|&(spots, truth)| (place(spots, &vocabulary), truth)).collect();
        let bands = (0..classes.div_ceil(BAND)).into_par_iter();
        let bands = bands.map(|band| fit_band(&texts, band * BAND, vocabulary.size(), seed)).collect();
        Self { vocabulary, linear: Linear { classes, bands } }
    }

    /// Each class's logit, scaled to be added as the spotter's are.
    pub fn scores(&self, spots: &[Spot]) -> Vec<f32> {
        let words = place(spots, &self.vocabulary);
        let logits = self.linear.bands.iter().flat_map(|band| pool(band, &words).0);
        logits.take(self.linear.classes).map(|logit| TRUST * logit).collect()
    }

    pub fn has_shape(&self, classes: usize) -> bool {
        self.vocabulary.is_sound() && self.linear.has_shape(self.vocabulary.size() + DIMENSIONS + 1, classes)
    }
}

fn place(spots: &[Spot], vocabulary: &Vocabulary) -> Vec<Placed> {
    let value = |&(term, weight): &(Term, f32)| {
        vocabulary.place(term).map(|place| (place, weight * vocabulary.idf(place) / USUAL_RARITY))
    };
    spots
        .iter()
        .map(|spot| Placed { values: spot.terms.iter().filter_map(value).collect(), meaning: spot.meaning })
        .collect()
}

fn fit_band(texts: &[(Vec<Placed>, &[usize])], first: usize, terms: usize, seed: u64) -> Vec<Lanes> {
    let bias = terms + DIMENSIONS;
    let (mut weights, mut squares) = (vec![[0.0; BAND]; bias + 1], vec![[DAMPING; BAND]; bias]);
    // At first, every text gets about each class's frequency.
    let (rows, words) = (texts.len() as f32, texts.iter().map(|(words, _)| words.len()).sum::<usize>() as f32);
    weights[bias] = from_fn(|lane| {
        let members = texts.iter().filter(|(_, truth)| truth.contains(&(first + lane))).count() as f32;
        ((members + 0.5) / (rows + 1.0)).ln() - (1.0 + words / rows).ln() / SHARPNESS
    });
    let (mut order, mut rng) = (Vec::from_iter(texts), Rng::with_seed(seed));
    for epoch in 0..EPOCHS {
        rng.shuffle(&mut order);
        for (step, (words, truth)) in (epoch * texts.len()..).zip(&order) {
            let rate = RATE * (1.0 - step as f32 / (EPOCHS as f32 * rows));
            let (logits, shares) = pool(&weights, words);
            let errors: Lanes = from_fn(|lane| sigmoid(logits[lane]) - f32::from(truth.contains(&(first + lane))));
            weights[bias] = from_fn(|lane| weights[bias][lane] - BIAS_RATE * rate * errors[lane]);
            for (word, shares) in words.iter().zip(shares) {
                let errors: Lanes = from_fn(|lane| errors[lane] * shares[lane]);
                if errors.iter().all(|error| error.abs() < NEGLIGIBLE) {
                    continue;
                }
                let mut descend = |place: usize, value: f32| {
                    let (weights, squares) = (&mut weights[place], &mut squares[place]);
                    *squares = from_fn(|lane| squares[lane] + (value * errors[lane]).powi(2));
                    *weights = from_fn(|lane| weights[lane] - rate * value * errors[lane] / squares[lane].sqrt());
                };
                word.values.iter().for_each(|&(place, value)| descend(place as usize, value));
                if let Some(meaning) = word.meaning {
                    (terms..).zip(meaning.values()).for_each(|(place, value)| descend(place, MEANING * value));
                }
            }
        }
    }
    weights
}

/// Each class's soft maximum over the words, and each word's share in it, which is the gradient.
fn pool(weights: &[Lanes], words: &[Placed]) -> (Lanes, Vec<Lanes>) {
    let (bias, rest) = weights.split_last().expect("a bias");
    let of_meaning = &rest[rest.len() - DIMENSIONS..];
    let score = |word: &Placed| {
        let mut sums = dot(weights, &word.values);
        if let Some(meaning) = word.meaning {
            for (value, weights) in meaning.values().map(|value| MEANING * value).iter().zip(of_meaning) {
                sums = from_fn(|lane| sums[lane] + value * weights[lane]);
            }
        }
        sums
    };
    let mut shares = Vec::from_iter(words.iter().map(score));
    let Some(highest) = shares.iter().copied().reduce(|a, b| from_fn(|lane| a[lane].max(b[lane]))) else {
        return (*bias, shares);
    };
    let mut sums = [0.0; BAND];
    for share in &mut shares {
        // The floor keeps gradients from becoming subnormal numbers, which are slow.
        *share = from_fn(|lane| (SHARPNESS * (share[lane] - highest[lane])).max(-12.0).exp());
        sums = from_fn(|lane| sums[lane] + share[lane]);
    }
    shares.iter_mut().for_each(|share| *share = from_fn(|lane| share[lane] / sums[lane]));
    (from_fn(|lane| bias[lane] + highest[lane] + sums[lane].ln() / SHARPNESS), shares)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_telling_word_is_found_among_many_in_every_band() {
        let (classes, mut rng) = (BAND + 2, Rng::with_seed(1));
        let mut text = |class: usize, length| {
            let words = (0..length).map(|_| rng.usize(100..130)).chain([class]);
            let spot = |word: usize| Spot { terms: vec![(Term::new(0, &[&word.to_string()]), 2.0)], meaning: None };
            Vec::from_iter(words.map(spot))
        };
        let texts = Vec::from_iter((0..300).map(|row| (text(row % classes, 4), [row % classes])));
        let texts = Vec::from_iter(texts.iter().map(|(spots, truth)| (&spots[..], &truth[..])));
        let scanner = Scanner::fit(&texts, classes, 2, 1);
        for class in 0..classes {
            let scores = scanner.scores(&text(class, 40));
            assert!((0..classes).all(|other| other == class || scores[class] > scores[other] + 0.5), "{scores:?}");
        }
        assert!(scanner.scores(&[]).iter().all(|score| *score < 0.0));
    }
}
