//! Erasure over a whole data folder: the runs, the staged rows, the cache and the database.

use std::path::Path;

use rusqlite::Connection;

use super::database::Json;
use super::index::Triage;
use super::{Entry, Error, JobState, Key, Scope, Service, Store, jobs, locked};
use crate::llm::Cache;
use crate::run::{self, Erasure, Manifest, OutOfReach, Outcome, Record, Selection};
use crate::{Run, report};

impl Store {
    /// Erases rows from all that is stored, and from `other_cache`, which a run made by a command may have used.
    ///
    /// It is refused while a job is running: erase through the server then.
    pub fn erase(&self, selection: Selection, other_cache: &Path) -> Result<Outcome, Error> {
        let mut outcome = self.erase_with(selection.clone(), None)?;
        if Cache::exists(other_cache) {
            // The runs no longer say which answers are meant, so all of that id's may go.
            let selection = match selection {
                Selection::Id { id, date, ward, row, .. } => Selection::Id { id, date, ward, row, all: true },
                other => other,
            };
            match (Erasure { selection, runs: Vec::new(), cache: other_cache.to_owned() }).run() {
                Ok(other) => {
                    outcome.answers = Some(outcome.answers.into_iter().chain(other.answers).sum());
                    outcome.masked_rows.extend(other.masked_rows);
                    outcome.derived.removed.extend(other.derived.removed);
                    outcome.out_of_reach.extend(other.out_of_reach);
                }
                Err(run::Error::NoSuchRow(_)) => {}
                Err(error) => return Err(error.into()),
            }
        }
        Ok(outcome)
    }

    fn erase_with(&self, selection: Selection, triage: Option<&Triage>) -> Result<Outcome, Error> {
        let mut runs = Vec::new();
        for folder in [self.folder.runs(), self.folder.all_staged()] {
            runs.extend(Run::folders_in(std::slice::from_ref(&folder))?.into_iter().filter(|run| *run != folder));
        }
        let note = |db: &Connection| {
            Ok(db.query_row("INSERT INTO erasures (selection) VALUES (?) RETURNING id", [Json(&selection)], |row| {
                row.get(0)
            })?)
        };
        let noted: i64 = self.database.write(note)?;
        let erased = Erasure { selection, runs, cache: self.folder.cache() }.run();
        // Even after a failure, which may have come part of the way.
        let done = |db: &Connection| Ok(db.execute("DELETE FROM erasures WHERE id = ?", [noted]).map(drop)?);
        match &erased {
            Ok(_) => self.sync_then(triage, done)?,
            Err(_) => self.database.write(done).and_then(|()| self.sync(triage, &|| false))?,
        }
        let mut outcome = erased?;

        // A job's unfinished run holds nothing yet, and its rows were erased where they are staged.
        let entries = self.database.read(jobs::all)?;
        let staged = entries.iter().filter(|entry| self.folder.staged(entry.id).exists());
        let covered = Vec::from_iter(staged.map(|entry| OutOfReach::Unfinished(self.run_of(entry))));
        outcome.out_of_reach.retain(|place| !covered.contains(place));
        let unstarted = entries.iter().filter(|entry| entry.state == JobState::Uploaded);
        outcome.out_of_reach.extend(unstarted.map(|entry| OutOfReach::Upload(entry.name.clone())));
        let is_adopted = |entry: &&Entry| {
            entry.added_by.is_none() && entry.manifest.as_ref().is_some_and(Manifest::by_language_model)
        };
        let has_rows = |entry: &&Entry| outcome.rows.iter().any(|(run, rows)| *rows > 0 && *run == self.run_of(entry));
        let caches =
            entries.iter().filter(is_adopted).filter(has_rows).map(|entry| OutOfReach::CacheOf(entry.name.clone()));
        outcome.out_of_reach.extend(Vec::from_iter(caches));
        Ok(outcome)
    }
}

impl Service {
    /// Those that a crash cut short.
    pub(super) fn finish_erasures(&self) -> Result<(), Error> {
        let pending: Vec<(i64, Json<Selection>)> = self.store.database.read(|db| {
            let mut query = db.prepare("SELECT id, selection FROM erasures")?;
            Ok(query.query_map([], |row| Ok((row.get(0)?, row.get(1)?)))?.collect::<Result<_, _>>()?)
        })?;
        for (id, Json(selection)) in pending {
            if let Err(error) = self.erase(selection) {
                tracing::warn!("an erasure that was cut short could not be finished: {error}");
            }
            self.store.database.write(|db| Ok(db.execute("DELETE FROM erasures WHERE id = ?", [id])?))?;
        }
        Ok(())
    }

    /// A row that opted out stands for the comments that it hides in the other exports.
    pub(crate) fn erase_comment(&self, key: Key) -> Result<(Record, Outcome), Error> {
        let record = self.comment(&Scope::All, key)?.record;
        Ok((record, self.erase(Selection::Comment(key.0))?))
    }

    pub(crate) fn erase(&self, selection: Selection) -> Result<Outcome, Error> {
        let _pause = self.worker.pause();
        let _changing = locked(&self.changing);
        let outcome = self.store.erase_with(selection, self.triage.as_ref());
        self.editions.clear();
        let outcome = outcome?;
        for run in &outcome.derived.reports {
            report::barometer::write_own_again(&Run::open(run)?)?;
        }
        Ok(outcome)
    }
}
