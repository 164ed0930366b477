//! What an opted-out row keeps, so that the same comment can be told in another export where ids restart.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::pseudonymise::placeholder_length;
use super::{CommentId, Texts, fold};

/// Short hashes of a row's details, each absent where the row has none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Trace {
    date: Option<u16>,
    ward: Option<u16>,
    /// Too short to tell the word. Absent for a masked one, which another list of names may leave.
    first_word: Option<u8>,
    last_word: Option<u8>,
}

/// Whether two rows that have the same id are the same patient's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    Different,
    /// Nothing tells them apart, and too little agrees.
    Doubtful,
    Same,
}

impl Trace {
    /// Stored, so the hashes must never change.
    pub(crate) fn of(id: &CommentId, date: Option<jiff::civil::Date>, ward: Option<&str>, texts: &Texts) -> Self {
        let hash = |part: &str| {
            let hash = blake3::Hasher::new().update(id.0.as_bytes()).update(&[0xff]).update(part.as_bytes()).finalize();
            u16::from_le_bytes([hash.as_bytes()[0], hash.as_bytes()[1]])
        };
        let words = Vec::from_iter(texts.passages().flat_map(|(_, text)| text.as_str().split_whitespace()));
        let is_masked = |word: &str| word.match_indices('[').any(|(at, _)| placeholder_length(&word[at..]).is_some());
        let of_word =
            |word: Option<&&str>| word.filter(|word| !is_masked(word)).map(|word| hash(&fold::key(word)) as u8);
        Self {
            date: date.map(|date| hash(&date.to_string())),
            ward: ward.map(|ward| hash(&fold::key(ward))),
            first_word: of_word(words.first()),
            last_word: of_word(words.last()),
        }
    }

    /// Whether it has the date and the ward that `wanted` gives, if it gives them.
    pub(crate) fn has(self, wanted: Self) -> bool {
        wanted.date.or(self.date) == self.date && wanted.ward.or(self.ward) == self.ward
    }

    /// Dates and wards decide, since an export may blank or replace the words of a patient who opted out. The
    /// words count only where neither row has a date.
    pub(crate) fn likeness(self, other: Self) -> Likeness {
        let (date, ward) = (agree(self.date, other.date), agree(self.ward, other.ward));
        let words = match (self.date, other.date) {
            (None, None) => [agree(self.first_word, other.first_word), agree(self.last_word, other.last_word)],
            _ => [None; 2],
        };
        if [date, ward].iter().chain(&words).any(|agrees| *agrees == Some(false)) {
            Likeness::Different
        } else if date.is_some() || words == [Some(true); 2] {
            Likeness::Same
        } else {
            Likeness::Doubtful
        }
    }
}

/// `None` unless both are known.
fn agree<T: PartialEq>(one: Option<T>, other: Option<T>) -> Option<bool> {
    Some(one? == other?)
}
