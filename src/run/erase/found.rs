//! Finds what an erasure is about, before anything is changed.

use std::collections::{BTreeMap, HashSet};

use super::Erasure;
use crate::feedback::{Likeness, Stay, Trace};
use crate::llm::CommentKey;
use crate::run::erased::{self, Erased};
use crate::run::masked_file::MaskedFile;
use crate::run::outline::{Author, Outline, Wording};
use crate::run::selection::{Particulars, Selection};
use crate::run::withdrawn::Refusals;
use crate::run::{Cause, Error, Record, Run};

/// What the runs hold of the selection.
#[derive(Default)]
pub(super) struct Found {
    pub marks: Erased,
    pub texts: HashSet<CommentKey>,
    pub stays: HashSet<Stay>,
    /// Each distinct comment, described without its words.
    comments: BTreeMap<u128, String>,
    /// The comments' masked texts, by which a run that masked them otherwise is searched.
    wordings: Vec<(Author, Wording)>,
    traces: Vec<Trace>,
    refusals: Refusals,
    /// For each run, the positions of its rows.
    pub rows: Vec<HashSet<u64>>,
    /// Masked files that hold some of it, each with how many rows and what it will hold instead.
    pub masked: Vec<(MaskedFile, u64, Vec<u8>)>,
    /// Masked files that are no longer what we wrote.
    pub altered: Vec<MaskedFile>,
    pub already_erased: bool,
}

impl Found {
    fn note(&mut self, selection: &Selection, run: &Run, index: u64, record: &Record) {
        self.marks.insert(erased::same_row(&run.manifest.input_hash, index));
        self.refusals.note(run, index, record);
        if record.reason == Some(Cause::OptedOut) {
            return;
        }
        self.marks.insert(record.identity());
        self.texts.insert(CommentKey::of(&record.texts));
        self.stays.insert(Particulars::of(record).stay());
        let (author, wording) = (record.author(), Wording::masked(&record.texts));
        let (outline, is_by_age) = (Outline::of(author, &wording), matches!(selection, Selection::Before(_)));
        // Thousands of outlines with no date to file them by would slow every later run.
        if !(is_by_age && record.date.is_none() && outline.has_gaps()) {
            self.marks.outline(outline);
        }
        if !is_by_age {
            self.traces.push(Trace::of(&record.id, record.date, record.ward.as_deref(), &record.texts));
            self.wordings.push((author, wording));
        }
    }

    /// Whether it is a comment that was found already, however either is masked.
    fn has(&self, run: &Run, index: u64, record: &Record) -> bool {
        let author = record.author();
        let is_masked_more = |wording| Outline::of(author, &Wording::masked(&record.texts)).fits(author, wording);
        self.marks.covers(&run.manifest.input_hash, index, record)
            || self.wordings.iter().any(|(other, wording)| *other == author && is_masked_more(wording))
    }
}

impl Erasure {
    pub(super) fn find(&self, runs: &[Run]) -> Result<Found, Error> {
        let (mut found, mut opted_out) = (Found::default(), Vec::new());
        for run in runs {
            let (mut rows, read_on) = (HashSet::new(), run.manifest.first_read_on());
            for (record, index) in run.records()?.zip(0..) {
                let record = record?;
                let particulars = Particulars::of(&record);
                if !self.selection.takes(particulars, read_on) {
                    continue;
                } else if particulars.is_erased {
                    found.already_erased = true;
                    continue;
                }
                rows.insert(index);
                if let Selection::Id { .. } = self.selection {
                    let place =
                        format!("in {}, from {}:{}", run.path.display(), record.source.file, particulars.flags());
                    if record.reason == Some(Cause::OptedOut) {
                        let row = erased::same_row(&run.manifest.input_hash, index);
                        opted_out.push((row, record.trace.unwrap_or_default(), place));
                    } else if !found.has(run, index, &record) {
                        found.comments.insert(record.identity(), place);
                    }
                }
                found.note(&self.selection, run, index, &record);
            }
            found.rows.push(rows);
        }
        // Where ids restart, the patient who opted out may be another than the one whose words were found.
        for (row, trace, place) in opted_out.into_iter().filter(|_| !found.traces.is_empty()) {
            if found.traces.iter().all(|other| other.likeness(trace) == Likeness::Different) {
                found.comments.insert(row, format!("{place} (opted out)"));
            }
        }
        self.find_copies(runs, &mut found)?;
        MaskedFile::all(&self.cache)?.into_iter().try_for_each(|file| self.find_masked(file, &mut found))?;
        match &self.selection {
            Selection::Id { id, all: false, .. } if found.comments.len() > 1 => {
                let mut comments: Vec<_> = found.comments.into_values().collect();
                comments.sort();
                Err(Error::SeveralRows { id: id.clone(), comments })
            }
            _ => Ok(found),
        }
    }

    /// The same row of an export that was read again with other columns, the same comment at another row or
    /// masked otherwise, and the comments that an opt-out hides.
    fn find_copies(&self, runs: &[Run], found: &mut Found) -> Result<(), Error> {
        let (is_by_age, may_be_anywhere) = match &self.selection {
            Selection::Id { id, row, .. } => (false, row.is_some() || id.twin_rank().is_some()),
            Selection::Comment(_) => (false, true),
            Selection::Before(_) => (true, false),
        };
        for (position, run) in runs.iter().enumerate() {
            let mut others =
                runs.iter().zip(&found.rows).filter(|(other, rows)| other.path != run.path && !rows.is_empty());
            if !others.any(|(other, _)| may_be_anywhere || other.manifest.input_hash == run.manifest.input_hash) {
                continue;
            }
            for (record, index) in run.records()?.zip(0..) {
                let record = record?;
                let is_hidden = || !is_by_age && found.refusals.hide(run, index, &record);
                let is_copy = match record.reason {
                    Some(Cause::Erased) => false,
                    _ => found.has(run, index, &record) || is_hidden(),
                };
                if is_copy && found.rows[position].insert(index) {
                    found.note(&self.selection, run, index, &record);
                }
            }
        }
        Ok(())
    }

    /// A run may have masked the same comment otherwise, so here the stay alone tells comments apart.
    fn find_masked(&self, file: MaskedFile, found: &mut Found) -> Result<(), Error> {
        let mut rows = 0;
        let content = file.without(|index, particulars| {
            let is_taken = self.selection.takes(particulars, file.written);
            found.already_erased |= is_taken && particulars.is_erased;
            if !is_taken || particulars.is_erased {
                return false;
            }
            rows += 1;
            let mark = erased::same_row(&file.input_hash, index);
            let (is_new_row, is_new_stay) = (found.marks.insert(mark), found.stays.insert(particulars.stay()));
            if is_new_row && is_new_stay && matches!(self.selection, Selection::Id { .. }) {
                found.comments.insert(mark, format!("in {}:{}", file.path.display(), particulars.flags()));
            }
            true
        })?;
        match content {
            Some(content) => found.masked.extend((rows > 0).then_some((file, rows, content))),
            None => found.altered.push(file),
        }
        Ok(())
    }
}
