//! What tells one comment from another, and ids for the rows that have none.

use std::collections::{BTreeSet, HashMap};

use jiff::civil::Date;

use super::{CommentId, Texts, fold};

/// Makes ids from date, ward, text and rank among identical twins.
///
/// Runs store these ids, so the hash must never change. It covers the pseudonymised text: a hash
/// of the raw text would let a masked name be guessed back.
#[derive(Default)]
pub(super) struct IdMaker {
    /// Most rows have no twin, and a set of fingerprints is the least that can know it.
    seen: BTreeSet<u64>,
    twins: HashMap<u64, u64>,
}

impl IdMaker {
    pub fn next(&mut self, date: Option<Date>, ward: Option<&str>, texts: &Texts) -> CommentId {
        let mut hasher = blake3::Hasher::new();
        let mut add = |part: &str| {
            hasher.update(&(part.len() as u64).to_le_bytes());
            hasher.update(part.as_bytes());
        };
        add(&date.map(|date| date.to_string()).unwrap_or_default());
        add(&fold::key(ward.unwrap_or_default()));
        for (field, text) in texts.boxes() {
            add(field.as_str());
            add(text.as_str());
        }
        let mut fingerprint = [0; 8];
        fingerprint.copy_from_slice(&hasher.finalize().as_bytes()[..8]);
        let fingerprint = u64::from_be_bytes(fingerprint);
        let rank = if self.seen.insert(fingerprint) {
            1
        } else {
            *self.twins.entry(fingerprint).and_modify(|rank| *rank += 1).or_insert(2)
        };
        // The letter keeps a spreadsheet from taking the id for a number.
        CommentId(format!("c{fingerprint:016x}-{rank}"))
    }
}

impl CommentId {
    /// The end of an id that [`IdMaker`] made, from its hyphen; `None` for any other id.
    pub(crate) fn twin_rank(&self) -> Option<&str> {
        let (fingerprint, rank) = self.0.strip_prefix('c')?.split_at_checked(16)?;
        let is_made = u64::from_str_radix(fingerprint, 16).is_ok() && fold::is_digits(rank.strip_prefix('-')?);
        is_made.then_some(rank)
    }
}

/// Hashes of a row's id, and of its date and ward: who wrote a comment, without saying who.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stay(pub(crate) [u8; 12]);

impl Stay {
    /// The ward's spelling does not count. Stored, so the hash must never change.
    pub fn of(id: &CommentId, date: Option<Date>, ward: Option<&str>) -> Self {
        let day =
            date.map_or([0; 4], |date| (i32::from(date.year()) * 512 + i32::from(date.day_of_year())).to_le_bytes());
        let mut stay = blake3::Hasher::new();
        stay.update(&day).update(fold::key(ward.unwrap_or_default()).as_bytes());
        let mut bytes = [0; 12];
        bytes[..8].copy_from_slice(&blake3::hash(id.0.as_bytes()).as_bytes()[..8]);
        bytes[8..].copy_from_slice(&stay.finalize().as_bytes()[..4]);
        Self(bytes)
    }

    /// Whether both have the same id, whatever their date and ward.
    pub fn shares_id_with(self, other: Self) -> bool {
        self.0[..8] == other.0[..8]
    }
}
