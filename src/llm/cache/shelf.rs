//! Where dossiers lie: their bytes in a journal, and their places in a sled database.
//!
//! sled rewrites a value each time its page splits, which costs several times more than appending it once. The places
//! are read into memory at the start, since under random keys sled would fetch a page for nearly every comment.

use std::path::Path;
use std::time::{Duration, Instant};

use foldhash::HashMap;
use sled::{Result, Tree};

use super::CommentKey;
use super::journal::{Journal, Place};

/// About what `kill -9` can lose.
const FLUSH_EVERY_MS: u64 = 50;
/// sled's real use is many times this.
const MEMORY_BYTES: u64 = 1 << 20;
const PATIENCE: Duration = Duration::from_secs(30);
/// A comment's key, then the place of its latest entry.
const LINE: usize = size_of::<CommentKey>() + size_of::<Place>();
/// Keeps the index's pages small.
const LINES_A_VALUE: usize = 128;

pub(super) struct Shelf {
    journal: Journal,
    /// Lines, in the order of the journal.
    index: sled::Db,
    /// From the name that a model is asked for by to what the server last called it.
    pub served: Tree,
    places: HashMap<CommentKey, Place>,
    /// The lines that the index still lacks, and the number that they will have.
    unlisted: Vec<u8>,
    next: u64,
}

impl Shelf {
    pub fn open(folder: &Path) -> Result<Self> {
        let (index, journal) = (open_index(folder)?, Journal::open(&folder.join("journal"))?);
        let (mut places, mut next) = (HashMap::default(), 0);
        for value in index.iter().values() {
            places.extend(lines(&value?).filter(|(_, place)| journal.reaches(*place)));
            next += 1;
        }
        Ok(Self { served: index.open_tree("served")?, journal, index, places, unlisted: Vec::new(), next })
    }

    pub fn get(&mut self, comment: CommentKey) -> Result<Vec<u8>> {
        let bytes = self.places.get(&comment).map(|place| self.journal.read(comment, *place));
        Ok(bytes.transpose()?.unwrap_or_default())
    }

    /// Adds bytes to the end of a comment's dossier.
    pub fn add(&mut self, comment: CommentKey, bytes: &[u8]) -> Result<()> {
        let place = self.journal.append(comment, self.places.get(&comment).copied(), bytes)?;
        self.places.insert(comment, place);
        self.unlisted.extend(comment.0.into_iter().chain(place));
        if self.unlisted.len() < LINES_A_VALUE * LINE { Ok(()) } else { self.write_pending() }
    }

    /// Hands what was added to the system and to sled. It is safe from `kill -9` shortly after.
    pub fn write_pending(&mut self) -> Result<()> {
        if !self.unlisted.is_empty() {
            self.journal.flush()?;
            self.index.insert(self.next.to_be_bytes(), &self.unlisted[..])?;
            self.unlisted.clear();
            self.next += 1;
        }
        Ok(())
    }

    /// Waits until every dossier is on disk.
    pub fn flush(&mut self) -> Result<()> {
        self.journal.sync()?;
        self.write_pending()?;
        self.index.flush().map(drop)
    }

    /// Moves what `keep` leaves of each dossier to another shelf, in the same order.
    pub fn move_to(&mut self, other: &mut Self, mut keep: impl FnMut(CommentKey, &[u8]) -> Vec<u8>) -> Result<()> {
        self.write_pending()?;
        for value in self.index.iter().values() {
            for (comment, _) in lines(&value?) {
                let Some(place) = self.places.remove(&comment) else { continue };
                let kept = keep(comment, &self.journal.read(comment, place)?);
                if !kept.is_empty() {
                    other.add(comment, &kept)?;
                }
            }
        }
        for entry in &self.served {
            let (asked, served) = entry?;
            other.served.insert(asked, served)?;
        }
        other.flush()
    }
}

/// sled's threads hold its lock for a moment after it is closed. No other process can, since we have the cache's.
fn open_index(folder: &Path) -> Result<sled::Db> {
    let config = sled::Config::new().path(folder).cache_capacity(MEMORY_BYTES).flush_every_ms(Some(FLUSH_EVERY_MS));
    let start = Instant::now();
    loop {
        match config.open() {
            Err(error) if error.to_string().contains("could not acquire lock") && start.elapsed() < PATIENCE => {
                std::thread::sleep(Duration::from_millis(10));
            }
            outcome => return outcome,
        }
    }
}

fn lines(value: &[u8]) -> impl Iterator<Item = (CommentKey, Place)> {
    value.chunks_exact(LINE).filter_map(|line| Some((CommentKey(*line.first_chunk()?), *line.last_chunk()?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shelf_that_is_still_closing_is_waited_for() {
        let (folder, comment) = (tempfile::tempdir().unwrap(), CommentKey([7; 16]));
        let mut closing = Shelf::open(folder.path()).unwrap();
        closing.add(comment, b"first, ").and_then(|()| closing.add(comment, b"second")).unwrap();
        closing.flush().unwrap();
        std::thread::spawn(move || {
            std::thread::sleep(Duration::from_millis(100));
            drop(closing);
        });
        assert_eq!(Shelf::open(folder.path()).unwrap().get(comment).unwrap(), b"first, second");
    }
}
