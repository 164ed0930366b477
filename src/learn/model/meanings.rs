//! A short vector for each common word, so that "courteous" counts for a label that was taught "polite".
//!
//! The table is compiled in; `lexicon/meanings/README.md` says how it was made. A model's weights fit only this table.

use std::sync::LazyLock;

use fnv::FnvHashMap;

use super::words::Word;

pub(in crate::learn) const DIMENSIONS: usize = 128;
/// The length of a usual vector in the table.
const LEVELS: f32 = 32.0;
/// An unknown word takes the meaning of the longest known word that it starts with, if that has this many bytes.
const SHORTEST_STEM: usize = 4;
const LONGEST_WORD: usize = 32;

static TABLE: LazyLock<FnvHashMap<&str, Meaning>> = LazyLock::new(|| {
    let (vectors, _) = include_bytes!("../../../lexicon/meanings/vectors.bin").as_chunks();
    include_str!("../../../lexicon/meanings/words.txt").lines().zip(vectors.iter().map(Meaning)).collect()
});

#[derive(Clone, Copy)]
pub(in crate::learn) struct Meaning(&'static [u8; DIMENSIONS]);

impl Meaning {
    pub fn of(word: &Word) -> Option<Self> {
        let word = word.plain.replace('œ', "oe");
        let ends = (SHORTEST_STEM.min(word.len())..=word.len().min(LONGEST_WORD)).rev();
        ends.filter_map(|end| word.get(..end)).find_map(|stem| TABLE.get(stem)).copied()
    }

    /// Of about unit length.
    pub fn values(self) -> [f32; DIMENSIONS] {
        self.0.map(|level| f32::from(level.cast_signed()) / LEVELS)
    }
}

/// The sum of the words' meanings at unit length, or zeros; and the length that it had.
pub(super) fn direction(words: &[Word]) -> ([f32; DIMENSIONS], f32) {
    let known = words.iter().filter_map(Meaning::of).map(Meaning::values);
    let sum = known.fold([0.0; DIMENSIONS], |sum, values| std::array::from_fn(|at| sum[at] + values[at]));
    let length = sum.iter().map(|value| value * value).sum::<f32>().sqrt().max(1.0 / LEVELS);
    (sum.map(|value| value / length), length)
}
