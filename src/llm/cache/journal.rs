//! The file that answers are appended to.
//!
//! An entry is a checksum, the place of the comment's entry before it, then its bytes. Numbers are little-endian.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::Path;

use super::{CommentKey, digest};
use crate::private;

const CHECKSUM: usize = 16;
const HEADER: usize = CHECKSUM + size_of::<Place>();

/// An entry's offset in eight bytes, and its length in four.
pub(super) type Place = [u8; 12];
/// What comes before a comment's first entry.
const NOWHERE: Place = [0; 12];

pub(super) struct Journal {
    writer: BufWriter<File>,
    reader: File,
    length: u64,
}

impl Journal {
    pub fn open(path: &Path) -> io::Result<Self> {
        let writer = BufWriter::with_capacity(1 << 16, private::options().append(true).open(path)?);
        let reader = File::open(path)?;
        Ok(Self { length: reader.metadata()?.len(), writer, reader })
    }

    /// Whether an entry lies within the file. After a power cut, the index may be ahead of it.
    pub fn reaches(&self, place: Place) -> bool {
        let (offset, length) = bounds(place);
        length >= HEADER && offset.saturating_add(length as u64) <= self.length
    }

    pub fn append(&mut self, comment: CommentKey, before: Option<Place>, bytes: &[u8]) -> io::Result<Place> {
        let (before, mut place) = (before.unwrap_or(NOWHERE), NOWHERE);
        let length = u32::try_from(HEADER + bytes.len()).map_err(io::Error::other)?;
        for part in [&checksum(comment, before, bytes)[..], &before, bytes] {
            self.writer.write_all(part)?;
        }
        place[..8].copy_from_slice(&self.length.to_le_bytes());
        place[8..].copy_from_slice(&length.to_le_bytes());
        self.length += u64::from(length);
        Ok(place)
    }

    /// The bytes of a comment's entries up to this one, oldest first. A damaged one is left out, with those before it.
    pub fn read(&mut self, comment: CommentKey, mut place: Place) -> io::Result<Vec<u8>> {
        let mut later = Vec::new();
        while self.reaches(place) {
            let (offset, length) = bounds(place);
            if offset + length as u64 > self.length - self.writer.buffer().len() as u64 {
                self.writer.flush()?;
            }
            let mut entry = vec![0; length];
            self.reader.seek(SeekFrom::Start(offset))?;
            self.reader.read_exact(&mut entry)?;
            place.copy_from_slice(&entry[CHECKSUM..HEADER]);
            if entry[..CHECKSUM] != checksum(comment, place, &entry[HEADER..]) {
                break;
            }
            later = [&entry[HEADER..], &later].concat();
        }
        Ok(later)
    }

    /// After this, the end of the process loses nothing.
    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }

    /// After this, nor does a power cut.
    pub fn sync(&mut self) -> io::Result<()> {
        self.writer.flush().and_then(|()| self.writer.get_ref().sync_data())
    }
}

fn bounds([offset @ .., a, b, c, d]: Place) -> (u64, usize) {
    (u64::from_le_bytes(offset), u32::from_le_bytes([a, b, c, d]) as usize)
}

/// It covers the comment, so that a stale place can't lead to another comment's answers.
fn checksum(comment: CommentKey, before: Place, bytes: &[u8]) -> [u8; CHECKSUM] {
    digest(&[&comment.0, &before, &digest(&[bytes])])
}
