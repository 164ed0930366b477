//! The rows of an input as an engine would get them, for a data protection officer to inspect.

use std::io::{self, Write};
use std::path::Path;

use super::erased::Erased;
use super::error::At;
use super::masked_file::MaskedFile;
use super::table::{BOM, Cell, Layout, write_csv};
use super::{Error, Record};
use crate::feedback::Masked;

/// How a preview is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PreviewFormat {
    /// Comma-separated UTF-8.
    Csv,
    /// The same with a byte-order mark.
    CsvForExcel,
    /// Records whose lists of labels are empty.
    JsonLines,
}

/// An input, pseudonymised.
pub struct Preview<'a> {
    /// The rows.
    pub input: &'a Masked,
    /// The folder that remembers erased rows, and where `slca erase` looks for saved previews.
    pub cache: &'a Path,
}

impl Preview<'_> {
    /// Writes every row. The outer error is the input's, the inner one the output's.
    pub fn write(&self, format: PreviewFormat, mut out: impl Write) -> Result<io::Result<()>, Error> {
        let layout = Layout::new(self.input.feedback.survey(), None);
        let mut line = if format == PreviewFormat::CsvForExcel { BOM.to_vec() } else { Vec::new() };
        if format != PreviewFormat::JsonLines {
            write_csv(&mut line, layout.header().into_iter().map(|name| Cell::Text(name.into())));
        }
        for comment in Erased::read(&[self.cache])?.withhold(self.input) {
            let record = Record::unread(comment?);
            if format == PreviewFormat::JsonLines {
                serde_json::to_writer(&mut line, &record).expect("plain data");
                line.push(b'\n');
            } else {
                write_csv(&mut line, layout.cells(&record));
            }
            if let Err(error) = out.write_all(&line) {
                return Ok(Err(error));
            }
            line.clear();
        }
        Ok(out.write_all(&line).and_then(|()| out.flush()))
    }

    /// Writes a new file, owner-only and known to `slca erase`.
    pub fn save(&self, format: PreviewFormat, path: &Path) -> Result<(), Error> {
        if path.exists() {
            return Err(Error::file(path, "already exists, and is left untouched. Choose another --out."));
        }
        let mut file = tempfile::NamedTempFile::new_in(path.parent().unwrap_or(path)).at(path)?;
        self.write(format, io::BufWriter::new(file.as_file_mut()))?.at(path)?;
        let hash = file.reopen().and_then(|file| Ok(blake3::Hasher::new().update_reader(file)?.finalize())).at(path)?;
        MaskedFile::note(self.cache, path, hash, format, self.input.hash().to_owned())?;
        file.persist_noclobber(path).at(path).map(drop)
    }
}
