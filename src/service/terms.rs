//! The terms under which a comment is found: its words, and a tag for each filter that it passes.
//!
//! They are stored, so their spelling must never change without a migration.

use std::fmt::{self, Display, Write};

use super::JobId;
use crate::feedback::fold;
use crate::run::Status;
use crate::taxonomy::{CategoryId, Label, ToneId};

/// The index has each word's starts of these lengths (`prefix` in `schema.sql`). To find any other start, FTS5
/// would read every match before it gave the first.
const STARTS: std::ops::Range<usize> = 4..8;
const MOST_WORDS: usize = 16;
/// Unicode's first private plane, which no word holds.
const TAG_PLANE: u32 = 0xf0000;

pub(super) enum Tag<'a> {
    /// The comment has words to read.
    Said,
    Alert,
    Waiting,
    Reviewed,
    Status(Status),
    Job(JobId),
    Id(&'a str),
    /// As the export writes it.
    Ward(&'a str),
    Label(&'a Label),
    Category(&'a CategoryId),
    Tone(&'a ToneId),
}

/// 48 bits of a hash in three characters, which is too short to have its starts indexed.
impl Display for Tag<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::Said => "said".to_owned(),
            Self::Alert => "alert".to_owned(),
            Self::Waiting => "waiting".to_owned(),
            Self::Reviewed => "reviewed".to_owned(),
            Self::Status(status) => format!("status {status}"),
            Self::Job(job) => format!("job {job}"),
            Self::Id(id) => format!("id {}", id.trim().to_lowercase()),
            Self::Ward(ward) => format!("ward {ward}"),
            Self::Label(label) => format!("label {label}"),
            Self::Category(category) => format!("category {category}"),
            Self::Tone(tone) => format!("tone {tone}"),
        };
        let character = |pair: &[u8; 2]| char::from_u32(TAG_PLANE + u32::from(u16::from_be_bytes(*pair)));
        blake3::hash(name.as_bytes()).as_bytes().as_chunks().0[..3]
            .iter()
            .filter_map(character)
            .try_for_each(|one| f.write_char(one))
    }
}

/// Appends a text's words between spaces, cut short and without case or accents. Each Chinese character is a word.
pub(super) fn push_words(terms: &mut String, text: &str) {
    let mut length = 0;
    terms.reserve(2 * text.len());
    for character in fold::plain(text).replace('œ', "oe").replace('æ', "ae").chars().chain([' ']) {
        length += 1;
        if fold::is_han(character) {
            terms.extend([' ', character]);
        }
        if fold::is_han(character) || !character.is_alphanumeric() {
            terms.push(' ');
            length = 0;
        } else if length <= STARTS.end {
            terms.push(character);
        }
    }
}

/// FTS5's query for what someone typed: all of its words, or that id. Nothing typed is syntax.
pub(super) fn query(typed: &str) -> String {
    let mut words = String::new();
    push_words(&mut words, typed);
    let term = |word: &str| match word.chars().count() {
        length if STARTS.contains(&length) => format!("\"{word}\"*"),
        length if length + 1 == STARTS.start => format!("(\"{word}\" OR \"{word}s\")"),
        _ => format!("\"{word}\""),
    };
    match Vec::from_iter(words.split(' ').filter(|word| !word.is_empty()).take(MOST_WORDS).map(term)).join(" AND ") {
        words if words.is_empty() => Tag::Id(typed).to_string(),
        words => format!("(({words}) OR {})", Tag::Id(typed)),
    }
}
