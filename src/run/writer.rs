//! Writes the three files that have a line for each row. They replace the old ones only once whole.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use super::error::At;
use super::folder::{ANSWERS, RESULTS, TABLE};
use super::order::Order;
use super::table::{BOM, Cell, Layout, write_csv};
use super::{Error, Record, Tally, Transcript};
use crate::private;

/// JSON holds no raw line break, so the first two lines of a row part it from its CSV.
pub(super) const FILES: [&str; 3] = [RESULTS, ANSWERS, TABLE];
const ORDER_MEMORY_BYTES: usize = 32 << 20;

pub(super) struct Writer {
    folder: PathBuf,
    files: Vec<BufWriter<File>>,
    layout: Layout,
    order: Order,
    row: Vec<u8>,
    pub tally: Tally,
}

impl Writer {
    pub fn create(folder: &Path, layout: Layout) -> Result<Self, Error> {
        let create =
            |name: &&str| private::create(&part(folder, name)).map(|file| BufWriter::with_capacity(1 << 18, file));
        let mut files: Vec<_> = FILES.iter().map(create).collect::<Result<_, _>>().at(folder)?;
        let mut header = BOM.to_vec();
        write_csv(&mut header, layout.header().into_iter().map(|name| Cell::Text(name.into())));
        files[2].write_all(&header).at(folder)?;
        let order = Order::new(folder, ORDER_MEMORY_BYTES);
        Ok(Self { folder: folder.to_owned(), files, layout, order, row: Vec::new(), tally: Tally::default() })
    }

    /// Takes row `index`, in any order.
    pub fn write(&mut self, index: u64, record: &Record, transcript: &Transcript) -> Result<(), Error> {
        self.tally.add(record);
        self.row.clear();
        serde_json::to_writer(&mut self.row, record).expect("plain data");
        self.row.push(b'\n');
        serde_json::to_writer(&mut self.row, transcript).expect("plain data");
        self.row.push(b'\n');
        write_csv(&mut self.row, self.layout.cells(record));

        let emit = |mut row: &[u8]| {
            for file in &mut self.files[..2] {
                let line;
                (line, row) = row.split_at(memchr::memchr(b'\n', row).expect("written above") + 1);
                file.write_all(line)?;
            }
            self.files[2].write_all(row)
        };
        self.order.push(index, &self.row, emit).at(&self.folder)
    }

    /// Puts the files in place, if they have all `rows`.
    pub fn finish(mut self, rows: u64) -> Result<Tally, Error> {
        if self.order.emitted() != rows {
            let problem = format!(
                "{} records for {rows} rows: the input changed while it was read. Run the command again.",
                self.order.emitted()
            );
            return Err(Error::file(&self.folder, problem));
        }
        for mut file in self.files.drain(..) {
            file.flush().and_then(|()| file.get_ref().sync_data()).at(&self.folder)?;
        }
        // The records go last: if the table is open in Excel, or a crash comes, they still say what is left to do.
        for name in FILES.into_iter().rev() {
            let path = self.folder.join(name);
            private::rename(&part(&self.folder, name), &path).at(&path)?;
        }
        Ok(std::mem::take(&mut self.tally))
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.files.clear();
        for name in FILES {
            // Gone already, if the files were finished.
            let _ = fs::remove_file(part(&self.folder, name));
        }
    }
}

pub(super) fn part(folder: &Path, name: &str) -> PathBuf {
    folder.join(name).with_added_extension("part")
}
