//! How a run's rows join the index and leave it, when other exports may have the same comments.

use std::collections::{HashMap, HashSet};

use jiff::Timestamp;
use jiff::civil::Date;
use rusqlite::Connection;

use super::stored::{Numbering, Origin};
use super::terms::Tag;
use super::{Error, JobId, Key, Review, Reviewed, Store, search};
use crate::Run;
use crate::run::{self, Cause, Record, Status};

/// Rows in one transaction. A reviewer's decision waits for at most one.
pub(super) const BATCH: usize = 4000;
/// Rows put in the order of dates at a time. The table is in that order, so a transaction then changes fewer pages.
const WINDOW: usize = 6 * BATCH;

/// One run on its way into the index.
pub(super) struct Intake {
    job: JobId,
    started: Timestamp,
    read_on: Date,
    /// By id and row.
    urgency: HashMap<(String, u64), f64>,
}

impl Intake {
    pub fn new(job: JobId, run: &Run, urgency: HashMap<(String, u64), f64>) -> Self {
        Self { job, started: run.manifest.started, read_on: run.manifest.first_read_on(), urgency }
    }

    /// `unseen` has the numbers of the job's comments, and keeps those that the records no longer have.
    pub fn take(
        &self,
        store: &Store,
        mut records: impl Iterator<Item = Result<Record, run::Error>>,
        unseen: &mut HashSet<i64>,
        stop: &dyn Fn() -> bool,
    ) -> Result<(), Error> {
        while !stop() {
            let keyed =
                records.by_ref().take(WINDOW).map(|record| record.map(|record| (Key(record.identity()), record)));
            let mut window: Vec<_> = keyed.collect::<Result<_, _>>()?;
            if window.is_empty() {
                break;
            }
            window.sort_by_cached_key(|(_, record)| record.date.unwrap_or(self.read_on));
            while !window.is_empty() && !stop() {
                let batch = window.drain(..BATCH.min(window.len()));
                store.database.write(|db| self.write(db, batch, unseen))?;
            }
        }
        Ok(())
    }

    fn write(
        &self,
        db: &Connection,
        batch: impl Iterator<Item = (Key, Record)>,
        unseen: &mut HashSet<i64>,
    ) -> Result<(), Error> {
        let (mut numbering, mut withdrawn) = (Numbering::default(), Vec::new());
        let mut changed = HashMap::<Key, Reviewed>::with_capacity(BATCH);
        for (key, record) in batch {
            let urgency = self.urgency.get(&(record.id.0.clone(), record.source.row)).copied();
            let origin = Origin { job: self.job, started: self.started, jobs: [self.job].into(), urgency };
            let held = changed.get(&key).map_or_else(|| Reviewed::by_key(db, key), |held| Ok(Some(held.clone())))?;
            if is_withdrawn(&record) && held.as_ref().is_none_or(|held| !held.origin.jobs.contains(&self.job)) {
                withdrawn.push(record.id.clone());
            }
            if let Some(held) = held {
                let is_again = unseen.remove(&held.number);
                changed.extend(merge(held, record, origin, is_again).map(|merged| (key, merged)));
            } else {
                let (number, review) = (numbering.next(db, record.date.unwrap_or(self.read_on))?, Review::of(db, key)?);
                changed.insert(key, Reviewed { number, key, version: review.0.len() as u32, origin, record, review });
            }
        }
        Reviewed::save_all(db, changed.values())?;
        // A row withdrawn from this run leaves the others too.
        for id in withdrawn {
            for number in search::numbers(db, Tag::Id(&id.0))? {
                let Reviewed { origin, record, .. } = Reviewed::by_number(db, number)?;
                unsettle(db, origin.jobs.into_iter().filter(|job| *job != self.job && !is_withdrawn(&record)))?;
            }
        }
        Ok(())
    }
}

fn is_withdrawn(record: &Record) -> bool {
    matches!(record.reason, Some(Cause::OptedOut | Cause::Erased))
}

/// As in the barometer, a comment has the labels of the newest run that could read it. It keeps any run's alerts.
/// `is_again` says that this is the row that the job gave last time. `None` if nothing changes.
fn merge(held: Reviewed, record: Record, origin: Origin, is_again: bool) -> Option<Reviewed> {
    let merit = |record: &Record, origin: &Origin| (record.status == Status::Ok, origin.started);
    let replaces =
        (is_again && held.origin.job == origin.job) || merit(&record, &origin) > merit(&held.record, &held.origin);
    let jobs = &held.origin.jobs | &origin.jobs;
    let (mut record, origin, other_alerts) = match replaces {
        true => (record, origin, held.record.alerts.clone()),
        false => (held.record.clone(), held.origin.clone(), record.alerts),
    };
    let known = Vec::from_iter(record.alerts.iter().map(|alert| alert.kind.clone()));
    record.alerts.extend(other_alerts.into_iter().filter(|alert| !known.contains(&alert.kind)));
    let (origin, is_new) = (Origin { jobs, ..origin }, record != held.record);
    (is_new || origin != held.origin).then(|| Reviewed {
        version: held.version + u32::from(is_new),
        origin,
        record,
        ..held
    })
}

/// Takes a job away from a comment that its run no longer has.
pub(super) fn leave(db: &Connection, number: i64, job: JobId) -> Result<(), Error> {
    let mut comment = Reviewed::by_number(db, number)?;
    comment.origin.jobs.remove(&job);
    let Some(&other) = comment.origin.jobs.last() else { return comment.remove(db).and_then(|()| owe_scrub(db)) };
    if comment.origin.job == job {
        // So old that any of the other jobs' records will replace it.
        (comment.origin.job, comment.origin.started) = (other, Timestamp::MIN);
    }
    // The others may have been withdrawn only because of this job.
    if comment.origin.started == Timestamp::MIN || is_withdrawn(&comment.record) {
        unsettle(db, comment.origin.jobs.iter().copied())?;
    }
    comment.update(db)
}

/// Has these jobs' runs read again.
pub(super) fn unsettle(db: &Connection, jobs: impl IntoIterator<Item = JobId>) -> Result<(), Error> {
    let mut update = db.prepare_cached("UPDATE jobs SET stamp = '' WHERE id = ? AND stamp IS NOT ''")?;
    jobs.into_iter().try_for_each(|job| Ok(update.execute([job.0]).map(drop)?))
}

pub(super) fn owe_scrub(db: &Connection) -> Result<(), Error> {
    Ok(db.prepare_cached("INSERT OR IGNORE INTO scrub_owed VALUES (1)")?.execute([]).map(drop)?)
}
