//! A hash of rows as their files hold them, to recognise the same export. Runs store it, so it must never change.

use super::table::Row;

/// BLAKE3 is several times faster on long pieces.
const PIECE: usize = 1 << 16;

#[derive(Default)]
pub(super) struct Fingerprint {
    hasher: blake3::Hasher,
    unhashed: Vec<u8>,
}

impl Fingerprint {
    pub fn add(&mut self, row: &Row) {
        // No UTF-8 text holds these two bytes.
        for cell in row.cells() {
            self.unhashed.extend_from_slice(cell.as_bytes());
            self.unhashed.push(0xfe);
        }
        self.unhashed.push(0xff);
        while self.unhashed.len() >= PIECE {
            self.hasher.update(self.unhashed.drain(..PIECE).as_slice());
        }
    }

    pub fn finish(mut self) -> String {
        self.hasher.update(&self.unhashed).finalize().to_string()
    }
}
