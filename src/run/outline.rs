//! Knows an erased comment again when other names are masked in it, and keeps none of its words.
//!
//! Masking changes nothing but the names. So a masked text is some pieces with a gap for each placeholder, and
//! any other masking of the same raw text has come from a text with those pieces. An outline has one hash of them
//! all, and what it takes to find them: each one's length, and six bits of check.

use std::fmt;
use std::str::FromStr;

use jiff::civil::Date;

use crate::feedback::pseudonymise::placeholder_length;
use crate::feedback::{CommentId, Field, Stay, Texts};
use crate::llm::cache::short;

/// In bytes: a street address, or a few names in a row.
const LONGEST_GAP: usize = 120;
/// Pieces shorter than this together, such as "Merci", could be anyone's.
const TELLING_BYTES: usize = 20;
/// Bounds the search on any text.
const MOST_STEPS: u32 = 10_000;
const BOX: char = '\0';

/// A comment's boxes as one text.
pub(super) struct Wording(String);

impl Wording {
    pub fn of<'a>(boxes: impl Iterator<Item = (Field, &'a str)>) -> Self {
        let filled = boxes.filter(|(_, text)| !text.is_empty());
        Self(filled.map(|(field, text)| format!("{BOX}{}{BOX}{text}", field as u8)).collect())
    }

    pub fn masked(texts: &Texts) -> Self {
        Self::of(texts.boxes().map(|(field, text)| (field, text.as_str())))
    }

    /// What lies between the placeholders. Those with no word between them make one gap.
    fn pieces(&self) -> Vec<&str> {
        let (mut pieces, mut start) = (Vec::new(), 0);
        for (at, _) in self.0.match_indices('[') {
            if let Some(length) = placeholder_length(&self.0[at..]) {
                let piece = &self.0[start..at];
                pieces.extend((pieces.is_empty() || piece.contains(char::is_alphanumeric)).then_some(piece));
                start = at + length;
            }
        }
        pieces.push(&self.0[start..]);
        pieces
    }
}

/// Whose comment it is, by what no masking changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Author {
    stay: Stay,
    has_own_id: bool,
    is_dated: bool,
}

impl Author {
    /// Of an id that we made, only the rank among twins counts: the rest is a hash of the masked text.
    pub fn of(id: &CommentId, date: Option<Date>, ward: Option<&str>) -> Self {
        let rank = id.twin_rank().map(|rank| CommentId(rank.to_owned()));
        Self {
            stay: Stay::of(rank.as_ref().unwrap_or(id), date, ward),
            has_own_id: rank.is_none(),
            is_dated: date.is_some(),
        }
    }

    /// Where its outlines are filed. It takes too little of the date and ward to give them away.
    pub fn shelf(self) -> u64 {
        let id = u64::from_be_bytes(*self.stay.0.first_chunk().expect("12 bytes"));
        id ^ if self.has_own_id { 0 } else { u64::from(self.stay.0[8]) }
    }

    /// The hash that an outline of this text would have, if nothing in it were masked.
    pub fn whole(self, wording: &Wording) -> u128 {
        self.hash(&[&wording.0])
    }

    fn hash(self, pieces: &[&str]) -> u128 {
        let mut hasher = blake3::Hasher::new();
        pieces
            .iter()
            .fold(hasher.update(&self.stay.0), |hasher, piece| hasher.update(&[0xff]).update(piece.as_bytes()));
        u128::from_be_bytes(short(hasher.finalize()))
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Outline {
    pub shelf: u64,
    pub hash: u128,
    /// Each one's length and check.
    pieces: Vec<(usize, u8)>,
}

impl Outline {
    pub fn of(author: Author, masked: &Wording) -> Self {
        let pieces = masked.pieces();
        let hash = author.hash(&pieces);
        Self { shelf: author.shelf(), hash, pieces: pieces.iter().map(|piece| (piece.len(), check(piece))).collect() }
    }

    /// Without gaps, its hash is all there is to keep: see [`Author::whole`].
    pub fn has_gaps(&self) -> bool {
        self.pieces.len() > 1
    }

    /// Whether this author's text, raw or less masked, is the one outlined. The less it is known by its id, its date
    /// and its pieces, the more its gaps must look like names.
    pub fn fits(&self, author: Author, wording: &Wording) -> bool {
        let length: usize = self.pieces.iter().map(|(length, _)| length).sum();
        let gaps = match (author.has_own_id, length >= TELLING_BYTES) {
            (true, is_telling) if is_telling || author.is_dated => Gaps::Anything,
            (true, _) => Gaps::Names,
            (false, true) => Gaps::NamesOrOneWord,
            (false, false) => Gaps::Nothing,
        };
        (length..=length + LONGEST_GAP * (self.pieces.len() - 1)).contains(&wording.0.len())
            && Search { outline: self, author, gaps, found: Vec::new(), steps: 0 }.goes_on(&wording.0)
    }
}

/// What a placeholder may stand for.
#[derive(Clone, Copy)]
enum Gaps {
    Anything,
    NamesOrOneWord,
    Names,
    Nothing,
}

impl Gaps {
    fn allow(self, gap: &str) -> bool {
        let ends = [gap.split_whitespace().next(), gap.split_whitespace().next_back()];
        let is_name = gap.contains('@') || !ends.iter().flatten().any(|word| word.starts_with(char::is_lowercase));
        !gap.contains(BOX)
            && match self {
                Self::Anything => true,
                Self::NamesOrOneWord => is_name || !gap.contains(char::is_whitespace),
                Self::Names => is_name,
                Self::Nothing => false,
            }
    }
}

struct Search<'a> {
    outline: &'a Outline,
    author: Author,
    gaps: Gaps,
    found: Vec<&'a str>,
    steps: u32,
}

impl<'a> Search<'a> {
    /// Whether `text` is the next piece and all that follows it.
    fn goes_on(&mut self, text: &'a str) -> bool {
        self.steps += 1;
        let (length, wanted) = self.outline.pieces[self.found.len()];
        let is_last = self.found.len() + 1 == self.outline.pieces.len();
        let split = text.split_at_checked(length).filter(|(_, rest)| rest.is_empty() == is_last);
        let Some((piece, rest)) = split.filter(|(piece, _)| self.steps < MOST_STEPS && check(piece) == wanted) else {
            return false;
        };
        self.found.push(piece);
        let fits = if is_last {
            self.author.hash(&self.found) == self.outline.hash
        } else {
            let mut splits = (1..=LONGEST_GAP).filter_map(|end| rest.split_at_checked(end));
            splits.any(|(gap, after)| self.gaps.allow(gap) && self.goes_on(after))
        };
        self.found.pop();
        fits
    }
}

fn check(piece: &str) -> u8 {
    blake3::hash(piece.as_bytes()).as_bytes()[0] >> 2
}

/// In hexadecimal: the hash, the shelf, then each piece's length and check.
impl fmt::Display for Outline {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x} {:016x}", self.hash, self.shelf)?;
        self.pieces.iter().try_for_each(|(length, check)| write!(f, " {length:x}:{check:x}"))
    }
}

impl FromStr for Outline {
    type Err = ();

    fn from_str(line: &str) -> Result<Self, ()> {
        let piece = |word: &str| {
            let (length, check) = word.split_once(':')?;
            Some((u32::from_str_radix(length, 16).ok()? as usize, u8::from_str_radix(check, 16).ok()?))
        };
        let read = || {
            let mut words = line.split(' ');
            let (hash, shelf) = (u128::from_str_radix(words.next()?, 16), u64::from_str_radix(words.next()?, 16));
            Some(Self { hash: hash.ok()?, shelf: shelf.ok()?, pieces: words.map(piece).collect::<Option<_>>()? })
        };
        read().filter(Self::has_gaps).ok_or(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fits(id: &str, masked: &str, raw: &str) -> bool {
        let (author, wording) =
            (Author::of(&CommentId(id.into()), None, None), |text| Wording::of([(Field::Text, text)].into_iter()));
        let outline = Outline::of(author, &wording(masked));
        assert!(!outline.has_gaps() || outline.to_string().parse() == Ok(outline.clone()));
        outline.fits(author, &wording(raw))
    }

    #[test]
    fn gaps_stand_for_names_and_not_for_another_patients_words() {
        let (masked, made) = ("[NOM] [NOM] a été odieuse, appelez le [TEL]", "c0123456789abcdef-1");
        for id in ["7", made] {
            assert!(fits(id, masked, "Zoé de Kerbrat a été odieuse, appelez le 06 12 34 56 78"));
            assert!(!fits(id, masked, "Zoé de Kerbrat a été adorable, appelez le 06 12 34 56 78"));
            assert!(!fits(id, "Merci [NOM]", "Merci pour tout"));
        }
        assert!(fits("7", masked, "zoé a été odieuse, appelez le [TEL]"));
        assert!(!fits(made, masked, "la nuit a été odieuse, appelez le chef"));
        assert!(fits("7", "Merci [NOM]", "Merci Zoé") && !fits(made, "Merci [NOM]", "Merci Docteur"));
    }
}
