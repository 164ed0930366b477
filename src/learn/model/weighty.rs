//! The words of a comment that weighed most for a label.

use super::Fitted;
use super::meanings::{self, Meaning};
use super::words::Word;
use crate::feedback::Texts;
use crate::learn::learners::Learned;

const MOST_WORDS: usize = 5;
/// Leaving each word out in turn takes a time that grows with the square of their number.
const MOST_LEFT_OUT: usize = 200;

impl Fitted {
    /// For each of `classes`, the words that raised its score, the weightiest first.
    pub(super) fn weighty_words(&self, texts: &Texts, classes: &[usize]) -> Vec<Vec<String>> {
        let mut words = self.reader.words(texts);
        let shares = match &self.learned {
            Learned::Linear(linear) => self.shares(&words, classes, |place, class| linear.weight(place, class)),
            _ => {
                words.truncate(MOST_LEFT_OUT);
                self.losses(&words, classes)
            }
        };
        let ranked = (0..classes.len()).map(|rank| {
            let mut totals = Vec::from_iter(words.iter().zip(&shares).map(|(word, shares)| (word, shares[rank])));
            totals.retain(|(word, _)| !word.is_mark());
            totals.sort_by(|a, b| a.0.plain.cmp(&b.0.plain));
            let alike = totals.chunk_by(|a, b| a.0.plain == b.0.plain);
            let mut totals = Vec::from_iter(alike.map(|uses| (uses[0].0, uses.iter().map(|used| used.1).sum::<f32>())));
            totals.sort_by(|a, b| b.1.total_cmp(&a.1));
            let raising = totals.into_iter().take(MOST_WORDS).filter(|(_, total)| *total > 0.0);
            raising.map(|(word, _)| word.written.to_lowercase()).collect()
        });
        ranked.collect()
    }

    /// Each word's part in the scores, through its own terms and its meaning. Bigrams and the embedding belong to no one word.
    fn shares(&self, words: &[Word], classes: &[usize], weight: impl Fn(u32, usize) -> f32) -> Vec<Vec<f32>> {
        let mut values = self.reader.terms(words).input(&self.vocabulary).values;
        values.sort_unstable_by_key(|(place, _)| *place);
        let own = words.chunks(1).map(|word| {
            let known = self.vocabulary.indicators(&self.reader.own_terms(word).concat()).into_iter();
            Vec::from_iter(known.filter_map(|(place, _)| values.binary_search_by_key(&place, |found| found.0).ok()))
        });
        let (own, mut uses) = (Vec::from_iter(own), vec![0.0; values.len()]);
        own.iter().flatten().for_each(|&term| uses[term] += 1.0);
        // Naive Bayes's weights are all negative: what counts is the lead over the other classes.
        let all = self.classes.len();
        let mean = |place| (0..all).map(|class| weight(place, class)).sum::<f32>() / all as f32;
        let lead = |place, class| weight(place, class) - if self.is_relative() { mean(place) } else { 0.0 };
        let share = |terms: &[usize], class| {
            terms.iter().map(|&term| lead(values[term].0, class) * values[term].1 / uses[term]).sum::<f32>()
        };
        let ((_, length), first) = (meanings::direction(words), self.vocabulary.size() as u32);
        let of_meaning = |word, class| {
            let values = Meaning::of(word).into_iter().flat_map(Meaning::values).take(self.reader.meanings());
            (first..).zip(values).map(|(place, value)| lead(place, class) * value / length).sum::<f32>()
        };
        let of_word = |(word, terms): (_, &Vec<_>)| {
            classes.iter().map(|&class| share(terms, class) + of_meaning(word, class)).collect()
        };
        words.iter().zip(&own).map(of_word).collect()
    }

    /// What the probabilities lose without each word.
    fn losses(&self, words: &[Word], classes: &[usize]) -> Vec<Vec<f32>> {
        let probabilities = |words: &[Word]| self.probabilities(&self.reader.terms(words));
        let whole = probabilities(words);
        let losses = (0..words.len()).map(|index| {
            let without = probabilities(&[&words[..index], &words[index + 1..]].concat());
            classes.iter().map(|&class| whole[class] - without[class]).collect()
        });
        losses.collect()
    }

    fn is_relative(&self) -> bool {
        self.thresholds.cardinality == super::Cardinality::One
    }
}
