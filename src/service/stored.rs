//! A comment as the index holds it.

use std::collections::{BTreeSet, HashMap};
use std::fmt::{self, Write};
use std::str::FromStr;

use jiff::Timestamp;
use jiff::civil::Date;
use rusqlite::{Connection, OptionalExtension, Row, params};
use serde::{Deserialize, Serialize};

use super::database::Json;
use super::terms::{Tag, push_words};
use super::{Error, JobId, Need, Place, Review};
use crate::run::Record;

/// A comment's number is its day, then its rank in that day in this many bits.
const RANK_BITS: u32 = 28;
/// The steps of a probability in a comment's priority. An alert is above them all.
const STEPS: u32 = 1_000_000;
const COLUMNS: &str = "number, key, version, origin, record";

/// What names a comment in any export: a hash of its id, date, ward and text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key(pub u128);

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl FromStr for Key {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        u128::from_str_radix(text, 16).map(Self).map_err(|_| Error::NotFound)
    }
}

/// Where a stored record comes from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Origin {
    /// The job whose record this is, and when its run started.
    pub job: JobId,
    pub started: Timestamp,
    /// Every job that has the comment.
    pub jobs: BTreeSet<JobId>,
    /// The probability that the patient is dissatisfied, where there is a model.
    pub urgency: Option<f64>,
}

/// A comment with the model's record and the reviewers' decisions.
#[derive(Clone, Debug)]
pub(crate) struct Reviewed {
    pub(super) number: i64,
    pub key: Key,
    /// Grows with each decision and each new record, so that a stale decision is known.
    pub version: u32,
    pub origin: Origin,
    pub record: Record,
    pub review: Review,
}

/// The numbers of the comments of one day.
pub(super) fn numbers_of(day: Date) -> [i64; 2] {
    let first = (i64::from(day.year()) * 512 + i64::from(day.day_of_year())) << RANK_BITS;
    [first, first + (1 << RANK_BITS) - 1]
}

/// Gives new comments their numbers, within one transaction.
#[derive(Default)]
pub(super) struct Numbering(HashMap<Date, i64>);

impl Numbering {
    pub fn next(&mut self, db: &Connection, day: Date) -> Result<i64, Error> {
        let highest = "SELECT coalesce(max(number), ?1) FROM comments WHERE number BETWEEN ?1 AND ?2";
        let last = match self.0.get(&day) {
            Some(&last) => last,
            None => db.prepare_cached(highest)?.query_row(numbers_of(day), |row| row.get(0))?,
        };
        self.0.insert(day, last + 1);
        Ok(last + 1)
    }
}

impl Review {
    pub(super) fn of(db: &Connection, key: Key) -> Result<Self, Error> {
        let mut query = db.prepare_cached("SELECT decision FROM decisions WHERE comment = ? ORDER BY id")?;
        let decisions = query.query_map([key.0.to_be_bytes()], |row| row.get(0).map(|Json(decision)| decision))?;
        Ok(Self(decisions.collect::<Result<_, _>>()?))
    }

    /// Removes the decisions on those of the comments outside the index that are `doomed`.
    pub(super) fn forget(db: &Connection, doomed: impl Fn(Key) -> bool) -> Result<(), Error> {
        let mut query = db.prepare(
            "SELECT DISTINCT comment FROM decisions WHERE NOT EXISTS (SELECT 1 FROM comments WHERE key = comment)",
        )?;
        let keys: Vec<[u8; 16]> = query.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
        for key in keys.into_iter().filter(|key| doomed(Key(u128::from_be_bytes(*key)))) {
            db.execute("DELETE FROM decisions WHERE comment = ?", [key])?;
        }
        Ok(())
    }
}

impl Reviewed {
    pub(super) fn by_key(db: &Connection, key: Key) -> Result<Option<Self>, Error> {
        let mut query = db.prepare_cached(&format!("SELECT {COLUMNS} FROM comments WHERE key = ?"))?;
        query.query_row([key.0.to_be_bytes()], Self::from_row).optional()?.map(|one| one.with_review(db)).transpose()
    }

    pub(super) fn by_number(db: &Connection, number: i64) -> Result<Self, Error> {
        let mut query = db.prepare_cached(&format!("SELECT {COLUMNS} FROM comments WHERE number = ?"))?;
        query.query_row([number], Self::from_row)?.with_review(db)
    }

    fn from_row(row: &Row) -> rusqlite::Result<Self> {
        let (key, Json(origin), Json(record)) = (Key(u128::from_be_bytes(row.get(1)?)), row.get(3)?, row.get(4)?);
        Ok(Self { number: row.get(0)?, key, version: row.get(2)?, origin, record, review: Review::default() })
    }

    fn with_review(self, db: &Connection) -> Result<Self, Error> {
        Ok(Self { review: Review::of(db, self.key)?, ..self })
    }

    /// Where it stands in the review queue, or would.
    pub fn place(&self) -> Place {
        self.place_for(&self.review.standing(&self.record).needs(&self.record))
    }

    fn place_for(&self, needs: &[Need]) -> Place {
        let urgency = self.origin.urgency.map_or(0, |probability| 1 + (probability * f64::from(STEPS)) as u32);
        Place { priority: urgency + 2 * STEPS * u32::from(needs.contains(&Need::Alert)), number: self.number }
    }

    /// Writes these comments, new or not.
    ///
    /// Their terms go last and in order, since the search index writes a segment whenever numbers go backwards or
    /// a statement with a trigger comes between them.
    pub(super) fn save_all<'a>(db: &Connection, comments: impl IntoIterator<Item = &'a Self>) -> Result<(), Error> {
        let mut comments = Vec::from_iter(comments);
        comments.sort_by_key(|comment| comment.number);
        let rows = comments.iter().map(|comment| comment.remove(db).and_then(|()| comment.insert_row(db)));
        let terms: Vec<_> = rows.collect::<Result<_, _>>()?;
        let mut insert = db.prepare_cached("INSERT OR FAIL INTO search (rowid, terms) VALUES (?, ?)")?;
        for (comment, terms) in comments.iter().zip(terms) {
            insert.execute(params![comment.number, terms])?;
        }
        Ok(())
    }

    /// Writes what follows from its record and its decisions, and gives the terms to find it by.
    fn insert_row(&self, db: &Connection) -> Result<String, Error> {
        let Self { number, key, version, origin, record, review } = self;
        let standing = review.standing(record);
        let (needs, labels) = (standing.needs(record), standing.labels(record));
        let mut terms = String::new();
        record.texts.passages().for_each(|(_, text)| push_words(&mut terms, text.as_str()));
        let flags = [
            (Tag::Said, !terms.is_empty()),
            (Tag::Alert, !record.alerts.is_empty()),
            (Tag::Waiting, !needs.is_empty()),
            (Tag::Reviewed, !review.0.is_empty()),
        ];
        let tags = (flags.into_iter().filter_map(|(tag, applies)| applies.then_some(tag)))
            .chain([Tag::Status(record.status), Tag::Id(&record.id.0)])
            .chain(record.ward.as_deref().map(Tag::Ward))
            .chain(origin.jobs.iter().copied().map(Tag::Job))
            .chain(labels.iter().flat_map(|label| [Tag::Label(label), Tag::Category(&label.category)]))
            .chain(labels.iter().filter_map(|label| label.tone.as_ref().map(Tag::Tone)));
        tags.for_each(|tag| write!(terms, "{tag} ").expect("writing to a string"));

        let (bits, priority) = (needs.iter().map(|&need| need as u8).sum::<u8>(), self.place_for(&needs).priority);
        let row = params![number, key.0.to_be_bytes(), version, bits, priority, Json(origin), Json(record)];
        db.prepare_cached("INSERT OR FAIL INTO comments VALUES (?, ?, ?, ?, ?, ?, ?)")?.execute(row)?;
        if let Some(ward) = &record.ward {
            db.prepare_cached("INSERT OR IGNORE INTO wards VALUES (?)")?.execute([ward])?;
        }
        Ok(terms)
    }

    pub(super) fn remove(&self, db: &Connection) -> Result<(), Error> {
        if db.prepare_cached("DELETE FROM comments WHERE number = ?")?.execute([self.number])? > 0 {
            db.prepare_cached("DELETE FROM search WHERE rowid = ?")?.execute([self.number])?;
        }
        Ok(())
    }

    pub(super) fn update(&self, db: &Connection) -> Result<(), Error> {
        Self::save_all(db, [self])
    }
}
