//! Reads several runs together, so that a row withdrawn from one does not come back through another.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;

use serde::Serialize;

use super::erased::{self, Erased};
use super::{Cause, Error, Record, Run};
use crate::feedback::{Comment, CommentId, Exclusion, Likeness, Trace};

/// The rows that any of some runs has erased, or whose patient opted out.
pub struct Withdrawn {
    erased: Erased,
    refusals: Refusals,
}

/// The comments that have an id which opted out in another run, and may or may not be that patient's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Namesakes {
    /// Nothing tells them from the row that opted out.
    pub left_out: usize,
    /// Their date, ward or words differ, as when ids restart.
    pub counted: usize,
}

/// Rows that opted out, by id.
#[derive(Default)]
pub(super) struct Refusals(HashMap<CommentId, Vec<Refusal>>);

struct Refusal {
    run: PathBuf,
    row: u128,
    trace: Trace,
}

impl Refusals {
    /// Notes a row, if it opted out.
    pub fn note(&mut self, run: &Run, index: u64, record: &Record) {
        if record.reason == Some(Cause::OptedOut) {
            let (row, trace) = (erased::same_row(&run.manifest.input_hash, index), record.trace.unwrap_or_default());
            self.0.entry(record.id.clone()).or_default().push(Refusal { run: run.path.clone(), row, trace });
        }
    }

    /// How like a row is to the likest that opted out under its id in another run, if any did.
    fn likeness(&self, run: &Run, index: u64, record: &Record) -> Option<Likeness> {
        let refusals =
            self.0.get(&record.id).filter(|_| !matches!(record.reason, Some(Cause::OptedOut | Cause::Erased)))?;
        let trace = Trace::of(&record.id, record.date, record.ward.as_deref(), &record.texts);
        let row = erased::same_row(&run.manifest.input_hash, index);
        // Within its own run, an opt-out has already taken the rows that it means.
        let is_here = |one: &Refusal| refusals.iter().any(|own| own.run == run.path && own.trace == one.trace);
        let likeness = |one: &Refusal| match one.row == row {
            true => Some(Likeness::Same),
            false => (!is_here(one)).then(|| one.trace.likeness(trace)),
        };
        refusals.iter().filter_map(likeness).max()
    }

    /// A doubt goes in the patient's favour.
    pub fn hide(&self, run: &Run, index: u64, record: &Record) -> bool {
        self.likeness(run, index, record) >= Some(Likeness::Doubtful)
    }
}

impl Withdrawn {
    /// What these runs know between them.
    pub fn among(runs: &[Run]) -> Result<Self, Error> {
        Self::read(runs, runs.len() > 1)
    }

    /// The same, for the records of a run that is not one of them.
    pub(crate) fn beside(runs: &[Run]) -> Result<Self, Error> {
        Self::read(runs, true)
    }

    fn read(runs: &[Run], needs_opt_outs: bool) -> Result<Self, Error> {
        let erased = Erased::read(&Vec::from_iter(runs.iter().map(Run::path)))?;
        let mut refusals = Refusals::default();
        for run in runs.iter().filter(|run| needs_opt_outs && run.manifest.tally.reasons.contains_key(&Cause::OptedOut))
        {
            for (record, index) in run.records()?.zip(0..) {
                refusals.note(run, index, &record?);
            }
        }
        Ok(Self { erased, refusals })
    }

    /// Whether the comment that has this [`Record::identity`] was erased.
    pub(crate) fn is_erased(&self, identity: u128) -> bool {
        self.erased.has(identity)
    }

    /// Streams a run's records. Those withdrawn from any of the runs come excluded and empty.
    pub fn records(&self, run: &Run) -> Result<impl Iterator<Item = Result<Record, Error>>, Error> {
        Ok(run.records()?.zip(0..).map(move |(record, index)| {
            let record = record?;
            Ok(if self.refusals.hide(run, index, &record) {
                Record::unread(record.into_comment().opted_out())
            } else if record.reason != Some(Cause::OptedOut)
                && self.erased.covers(&run.manifest.input_hash, index, &record)
            {
                Record::unread(Comment::withheld(record.id, record.source, Exclusion::Erased))
            } else {
                record
            })
        }))
    }

    /// What the reader of these runs' figures should be told about the opt-outs.
    pub fn namesakes(&self, runs: &[Run]) -> Result<Namesakes, Error> {
        let (mut left_out, mut counted) = (HashSet::new(), HashSet::new());
        for run in runs.iter().filter(|run| self.refusals.0.values().flatten().any(|refusal| refusal.run != run.path)) {
            for (record, index) in run.records()?.zip(0..) {
                let record = record?;
                match self.refusals.likeness(run, index, &record) {
                    Some(Likeness::Doubtful) => _ = left_out.insert(record.identity()),
                    Some(Likeness::Different) => _ = counted.insert(record.identity()),
                    Some(Likeness::Same) | None => {}
                }
            }
        }
        Ok(Namesakes { left_out: left_out.len(), counted: counted.len() })
    }
}
