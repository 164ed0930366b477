//! The files that `slca pseudonymise` and `slca translate` wrote. They belong to no run, so the cache's folder lists them.
//!
//! An erasure writes one again without the row rather than delete it: it may be all that is left of an export.

use std::fs;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::error::At;
use super::notes::Notes;
use super::selection::Particulars;
use super::table::BOM;
use super::{Cause, Error, PreviewFormat, Record, Status, folder};
use crate::feedback::{Comment, CommentId, Exclusion};
use crate::private;

const NOTES: Notes = Notes { folder: "masked-files", version: 1 };
/// What an erased row of a CSV file keeps.
const KEPT: [&str; 4] = ["id", "file", "sheet", "row"];

/// The note that is kept of one file.
#[derive(Serialize, Deserialize)]
pub(super) struct MaskedFile {
    pub path: PathBuf,
    is_csv: bool,
    hash: String,
    /// Of the export, as in a run's manifest.
    pub input_hash: String,
    pub written: Date,
}

impl MaskedFile {
    /// Notes that `path` is about to hold the content that has this hash.
    pub fn note(
        cache: &Path,
        path: &Path,
        hash: blake3::Hash,
        format: PreviewFormat,
        input_hash: String,
    ) -> Result<(), Error> {
        let (path, is_csv) = (std::path::absolute(path).at(path)?, format != PreviewFormat::JsonLines);
        let (hash, written) = (hash.to_string(), TimeZone::system().to_datetime(Timestamp::now()).date());
        Self { path, is_csv, hash, input_hash, written }.save(cache)
    }

    /// Every file that a cache's folder lists.
    pub fn all(cache: &Path) -> Result<Vec<Self>, Error> {
        let mut files: Vec<Self> = NOTES.all(cache)?;
        files.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(files)
    }

    /// The file's content with the rows that `doomed` picks erased; `None` if it is no longer what we wrote.
    pub fn without(&self, doomed: impl FnMut(u64, Particulars) -> bool) -> Result<Option<Vec<u8>>, Error> {
        let content = fs::read(&self.path).ok().filter(|content| blake3::hash(content).to_string() == self.hash);
        let rewrite = |content: Vec<u8>| match self.is_csv {
            true => csv_without(&content, doomed).map_err(|_| Error::file(&self.path, "not a table that slca wrote.")),
            false => json_lines_without(&self.path, &String::from_utf8_lossy(&content), doomed),
        };
        content.map(rewrite).transpose()
    }

    pub fn replace(&mut self, cache: &Path, content: &[u8]) -> Result<(), Error> {
        private::replace(&self.path, content).at(&self.path)?;
        self.hash = blake3::hash(content).to_string();
        self.save(cache)
    }

    pub fn forget(&self, cache: &Path) -> Result<(), Error> {
        NOTES.forget(cache, &self.path)
    }

    fn save(&self, cache: &Path) -> Result<(), Error> {
        NOTES.save(cache, &self.path, self)
    }
}

fn json_lines_without(
    path: &Path,
    text: &str,
    mut doomed: impl FnMut(u64, Particulars) -> bool,
) -> Result<Vec<u8>, Error> {
    let mut out = Vec::new();
    for (index, line) in text.lines().enumerate() {
        let record: Record = folder::parse(path, index, line)?;
        if doomed(index as u64, Particulars::of(&record)) {
            let erased = Record::unread(Comment::withheld(record.id, record.source, Exclusion::Erased));
            serde_json::to_writer(&mut out, &erased).expect("plain data");
        } else {
            out.extend(line.as_bytes());
        }
        out.push(b'\n');
    }
    Ok(out)
}

fn csv_without(content: &[u8], mut doomed: impl FnMut(u64, Particulars) -> bool) -> csv::Result<Vec<u8>> {
    let (mut reader, mut writer) = (csv::Reader::from_reader(content), csv::Writer::from_writer(BOM.to_vec()));
    let (header, status, reason) = (reader.headers()?.clone(), Status::Excluded.to_string(), Cause::Erased.to_string());
    writer.write_record(&header)?;
    for (row, index) in reader.records().zip(0..) {
        let row = row?;
        let cell =
            |name: &str| header.iter().zip(&row).find(|(column, _)| *column == name).map_or("", |(_, cell)| cell);
        // An id that could run as a formula was given an apostrophe.
        let id = cell("id").strip_prefix('\'').filter(|id| id.starts_with(['=', '+', '-', '@'])).unwrap_or(cell("id"));
        let particulars = Particulars {
            id: &CommentId(id.to_owned()),
            date: cell("date").parse().ok(),
            ward: Some(cell("ward")).filter(|ward| !ward.is_empty()),
            row: cell("row").parse().unwrap_or_default(),
            is_erased: [cell("reason"), cell("translation_reason")].contains(&reason.as_str()),
            texts: None,
            trace: None,
        };
        if doomed(index, particulars) {
            writer.write_record(header.iter().map(|column| match column {
                "status" | "translation_status" => &status,
                "reason" | "translation_reason" => &reason,
                _ if KEPT.contains(&column) => cell(column),
                _ => "",
            }))?;
        } else {
            writer.write_record(&row)?;
        }
    }
    Ok(writer.into_inner().expect("writing to memory"))
}
