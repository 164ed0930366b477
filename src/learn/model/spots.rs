//! Each word in its place, as the scanner reads it. The weights were chosen by cross-validation on training files.

use super::meanings::Meaning;
use super::reading::{Reader, stem};
use super::words::Word;
use crate::learn::features::Term;
use crate::learn::learners::Spot;

/// The words on either side that a word is read with.
const REACH: usize = 6;
const OWN: f32 = 0.7;
const ADJACENT: f32 = 0.5;
const NEAR: f32 = 0.4;

impl Reader {
    pub(super) fn spots(&self, words: &[Word]) -> Vec<Spot> {
        let plain = |at: usize| words.get(at).map_or("", |word| word.plain.as_str());
        let stems = Vec::from_iter(words.iter().map(|word| Term::new(5, &[stem(&word.plain)])));
        let spots = words.iter().enumerate().map(|(at, word)| {
            let [own, characters] = self.own_terms(std::slice::from_ref(word));
            let of_character = (characters.len() as f32).sqrt().recip();
            let pairs = [[plain(at.wrapping_sub(1)), plain(at)], [plain(at), plain(at + 1)]];
            let near = stems[at.saturating_sub(REACH)..at].iter().chain(stems[at + 1..].iter().take(REACH));
            let mut terms = Vec::from_iter(
                (own.into_iter().map(|term| (term, OWN)))
                    .chain(characters.into_iter().map(|term| (term, of_character)))
                    .chain(pairs.map(|pair| (Term::new(0, &pair), ADJACENT)))
                    .chain(near.map(|&term| (term, NEAR))),
            );
            terms.sort_unstable_by_key(|(term, _)| *term);
            terms.dedup_by_key(|(term, _)| *term);
            Spot { terms, meaning: Meaning::of(word) }
        });
        spots.collect()
    }
}
