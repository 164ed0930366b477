//! Remembers erased rows by hash, so that no later run brings them back, from their export or from another.

use std::collections::{BTreeMap, BTreeSet};
use std::io::ErrorKind;
use std::path::Path;

use super::error::At;
use super::outline::{Author, Outline, Wording};
use super::{Error, Record};
use crate::feedback::{Comment, Exclusion, Masked, Standing, Stay};
use crate::llm::CommentKey;
use crate::llm::cache::short;
use crate::private;

pub(super) const FILE: &str = "erased.txt";
/// The first is written. Version 1 has no outlines.
const HEADINGS: [&str; 2] = ["# slca erased rows, version 2", "# slca erased rows, version 1"];

#[derive(Default)]
pub(super) struct Erased {
    marks: BTreeSet<u128>,
    /// By their shelves.
    outlines: BTreeMap<u64, BTreeSet<Outline>>,
}

/// The same comment in any export: id, date, ward and text.
pub(super) fn same_comment(stay: Stay, text: CommentKey) -> u128 {
    mark(&stay.0, &text.0)
}

/// The same row of the same export, even if it is now masked or read differently.
pub(super) fn same_row(input_hash: &str, index: u64) -> u128 {
    mark(input_hash.as_bytes(), &index.to_le_bytes())
}

fn mark(first: &[u8], second: &[u8]) -> u128 {
    let hash = blake3::Hasher::new().update(first).update(second).finalize();
    u128::from_be_bytes(short(hash))
}

impl Erased {
    /// What these folders remember between them.
    pub fn read(folders: &[&Path]) -> Result<Self, Error> {
        let mut erased = Self::default();
        for path in folders.iter().map(|folder| folder.join(FILE)) {
            let text = match std::fs::read_to_string(&path) {
                Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => continue,
                other => other.at(&path)?,
            };
            let damaged = || Error::file(&path, "damaged, or written by a newer slca, so erased rows could come back.");
            let mut lines = text.lines();
            lines.next().filter(|heading| HEADINGS.contains(heading)).ok_or_else(damaged)?;
            for line in lines {
                match u128::from_str_radix(line, 16) {
                    Ok(mark) => _ = erased.insert(mark),
                    Err(_) => erased.outline(line.parse().map_err(|()| damaged())?),
                }
            }
        }
        Ok(erased)
    }

    /// Tells whether the mark is new.
    pub fn insert(&mut self, mark: u128) -> bool {
        self.marks.insert(mark)
    }

    pub fn outline(&mut self, outline: Outline) {
        match outline.has_gaps() {
            true => self.outlines.entry(outline.shelf).or_default().insert(outline),
            false => self.marks.insert(outline.hash),
        };
    }

    /// Adds these to what a folder remembers.
    pub fn add_to(&self, folder: &Path) -> Result<(), Error> {
        let earlier = Self::read(&[folder])?;
        let marks = self.marks.union(&earlier.marks).map(|mark| format!("{mark:032x}\n"));
        let outlines = BTreeSet::from_iter(self.outlines.values().chain(earlier.outlines.values()).flatten());
        let lines = marks.chain(outlines.into_iter().map(|outline| format!("{outline}\n")));
        let text: String = std::iter::once(format!("{}\n", HEADINGS[0])).chain(lines).collect();
        private::create_dir(folder).and_then(|()| private::replace(&folder.join(FILE), text.as_bytes())).at(folder)
    }

    /// Whether a run's row was erased, as that row of its export or as the same comment in another.
    pub fn covers(&self, input_hash: &str, index: u64, record: &Record) -> bool {
        !self.marks.is_empty()
            && (self.has(same_row(input_hash, index))
                || self.has(record.identity())
                || self.outlines(record.author(), &Wording::masked(&record.texts)))
    }

    pub fn has(&self, mark: u128) -> bool {
        self.marks.contains(&mark)
    }

    fn outlines(&self, author: Author, wording: &Wording) -> bool {
        let mut shelf = self.outlines.get(&author.shelf()).into_iter().flatten();
        self.has(author.whole(wording)) || shelf.any(|outline| outline.fits(author, wording))
    }

    /// An export's comments, with the erased ones emptied.
    pub fn withhold<'a>(&'a self, input: &'a Masked) -> impl Iterator<Item = Result<Comment, Error>> + Send + 'a {
        let comments = input.screened(move |index, comment, raw| {
            let Comment { id, date, ward, texts, .. } = comment;
            !self.marks.is_empty()
                && (self.has(same_row(input.hash(), index))
                    || self.has(same_comment(Stay::of(id, *date, ward.as_deref()), CommentKey::of(texts)))
                    || self.outlines(Author::of(id, *date, ward.as_deref()), &Wording::of(raw.iter())))
        });
        comments.map(|comment| Ok(comment?))
    }

    /// A run's row as it was before any engine read it, emptied if it was erased.
    pub fn comment_of(&self, input_hash: &str, index: u64, record: Record) -> Comment {
        let is_erased = self.covers(input_hash, index, &record);
        let comment = record.into_comment();
        if is_erased && comment.standing != Standing::Excluded(Exclusion::OptedOut) {
            return Comment::withheld(comment.id, comment.source, Exclusion::Erased);
        }
        comment
    }
}

impl Record {
    /// Equal for the same comment in any export: the same id, date, ward and text.
    pub fn identity(&self) -> u128 {
        same_comment(Stay::of(&self.id, self.date, self.ward.as_deref()), CommentKey::of(&self.texts))
    }

    pub(super) fn author(&self) -> Author {
        Author::of(&self.id, self.date, self.ward.as_deref())
    }
}
