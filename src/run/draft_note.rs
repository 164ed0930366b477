//! The drafts that `slca codebook` wrote. They belong to no run, so the cache's folder notes whose comments each read.

use std::path::{Path, PathBuf};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::Error;
use super::derived::Swept;
use super::erased::{self, Erased};
use super::error::At;
use super::notes::Notes;
use crate::engine::Task;
use crate::feedback::Stay;
use crate::llm::CommentKey;

const NOTES: Notes = Notes { folder: "drafts", version: 1 };

/// The note that is kept of one draft.
#[derive(Serialize, Deserialize)]
pub(super) struct DraftNote {
    path: PathBuf,
    hash: String,
    written: Timestamp,
    input_hash: String,
    rows: Vec<ReadRow>,
}

/// A comment of the sample, by its position and by the hashes that the cache has for it.
#[derive(Serialize, Deserialize)]
pub(super) struct ReadRow(u64, [u8; 16], [u8; 12]);

impl ReadRow {
    pub fn of(task: &Task) -> Self {
        Self(task.index, task.key.0, task.stay.0)
    }
}

impl DraftNote {
    /// Notes that `path` is about to hold this content, made from these rows.
    pub fn save(
        cache: &Path,
        path: &Path,
        content: &[u8],
        input_hash: String,
        rows: Vec<ReadRow>,
    ) -> Result<(), Error> {
        let (path, hash) = (std::path::absolute(path).at(path)?, blake3::hash(content).to_string());
        NOTES.save(cache, &path, &Self { path: path.clone(), hash, written: Timestamp::now(), input_hash, rows })
    }

    /// The drafts that read a row which is among the `marks`, or whose answers are `doomed`.
    pub fn reading(
        cache: &Path,
        marks: &Erased,
        doomed: impl Fn(CommentKey, Stay, Timestamp) -> bool,
    ) -> Result<Vec<Self>, Error> {
        let mut notes: Vec<Self> = NOTES.all(cache)?;
        notes.retain(|note| {
            note.rows.iter().any(|&ReadRow(index, text, stay)| {
                marks.has(erased::same_row(&note.input_hash, index))
                    || doomed(CommentKey(text), Stay(stay), note.written)
            })
        });
        Ok(notes)
    }

    /// Each row that it read: whose it is, and the marks that would keep it out of the next draft.
    pub fn rows(&self) -> impl Iterator<Item = (Stay, [u128; 2])> {
        self.rows.iter().map(|&ReadRow(index, text, stay)| {
            (
                Stay(stay),
                [erased::same_row(&self.input_hash, index), erased::same_comment(Stay(stay), CommentKey(text))],
            )
        })
    }

    /// Removes the draft, unless a person has worked on it.
    pub fn sweep(&self, cache: &Path, swept: &mut Swept) -> Result<(), Error> {
        if swept.remove(&self.path, &self.hash) { NOTES.forget(cache, &self.path) } else { Ok(()) }
    }
}
