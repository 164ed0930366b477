//! Keeps a comment in another language readable. Its words are in none of our dictionaries, and German
//! gives every noun a capital, so being unknown says nothing there.

use std::sync::LazyLock;

use foldhash::HashSet;

use super::case::Case;
use super::kind::Kind;
use super::reading::Reading;
use crate::feedback::pseudonymise::language::{FAMILIAR_SHARE, is_unfamiliar};
use crate::feedback::pseudonymise::lexicon::Traits;
use crate::feedback::pseudonymise::words::{Gap, Shape, Words};
use crate::lexicon;

/// Distinct telling words that a text needs. One could be a slip.
const ENOUGH: usize = 2;

type List = LazyLock<HashSet<&'static str>>;
static GERMAN: List =
    List::new(|| lexicon::words(include_str!("../../../../lexicon/names/foreign/german.txt")).collect());
static OTHER: List =
    List::new(|| lexicon::words(include_str!("../../../../lexicon/names/foreign/other.txt")).collect());
static TITLES: List =
    List::new(|| lexicon::words(include_str!("../../../../lexicon/names/foreign/titles.txt")).collect());

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Foreign {
    German,
    Other,
}

impl Foreign {
    /// Both signs are needed, since taking French for foreign would let names through.
    pub fn of(words: &Words) -> Option<Self> {
        // Most texts end here, at the cost of no look-up.
        if words
            .list
            .iter()
            .filter(|word| word.shape == Shape::Lower && !word.entry.any().contains(Traits::WORD))
            .count()
            < ENOUGH
        {
            return None;
        }
        let tells = |list: &List| {
            (0..words.list.len()).filter_map(|index| list.get(words.key(index))).collect::<HashSet<_>>().len() >= ENOUGH
        };
        let foreign = [(&GERMAN, Self::German), (&OTHER, Self::Other)].into_iter().find(|(list, _)| tells(list))?.1;
        is_unfamiliar(words, FAMILIAR_SHARE).then_some(foreign)
    }
}

impl Reading<'_> {
    /// What remains of a word's kind in this text's language.
    pub fn discounted(&self, index: usize, kind: Kind) -> Kind {
        let Some(foreign) = self.foreign.filter(|_| kind > Kind::Grammar && kind != Kind::Listed) else { return kind };
        let is_title = |at: usize| TITLES.contains(self.words.key(at));
        if self.shape(index) == Some(Shape::Lower) || is_title(index) {
            Kind::Never
        } else if self.before(index, Gap::Dot).is_some_and(is_title) {
            Kind::Listed
        } else if kind == Kind::Given || (foreign == Foreign::Other && self.case(index) == Case::Capital) {
            kind
        } else {
            Kind::WordOrRareName
        }
    }
}
