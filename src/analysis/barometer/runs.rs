//! A barometer from run folders.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::{Barometer, Counter, Error, Options, Origin};
use crate::run::{Manifest, Record, Run, Withdrawn};
use crate::taxonomy::{Language, Taxonomy};
use crate::threads::read_ahead;

impl Barometer {
    /// Counts these runs together. A comment that is in several has the labels of the newest that
    /// could read it, and a row withdrawn from one is left out of all.
    pub fn of_runs(runs: &[Run], options: Options) -> Result<Self, Error> {
        Self::of_corrected_runs(runs, runs, options, |_, _| false)
    }

    /// The same, once `correct` has had each record, and told whether people changed it. A row
    /// withdrawn from any of the runs `beside` is left out.
    pub(crate) fn of_corrected_runs(
        runs: &[Run],
        beside: &[Run],
        options: Options,
        correct: impl Fn(&mut Record, &Taxonomy) -> bool,
    ) -> Result<Self, Error> {
        let mut by_age: Vec<_> = runs.iter().collect();
        by_age.sort_by_key(|run| Reverse(run.manifest.started));
        let newest = by_age.first().ok_or(Error::NoRun)?;
        let taxonomy = newest.taxonomy()?;
        for run in by_age.iter().filter(|run| run.manifest.taxonomy_hash != newest.manifest.taxonomy_hash) {
            if BTreeSet::from_iter(run.taxonomy()?.labels()) != BTreeSet::from_iter(taxonomy.labels()) {
                return Err(Error::Taxonomies(run.path().to_owned(), newest.path().to_owned()));
            }
        }
        let withdrawn = Withdrawn::among(beside)?;
        let mut counter = Counter::new(taxonomy.clone(), options);
        let mut is_corrected = false;
        for run in by_age {
            let corrected = |mut record: Result<Record, _>| {
                is_corrected |= record.as_mut().is_ok_and(|record| correct(record, &taxonomy));
                record
            };
            let origin = Origin::from(&run.manifest);
            read_ahead(withdrawn.records(run)?, |records| counter.add(origin, records.map(corrected)))?;
        }
        counter.is_corrected = is_corrected;
        Ok(counter.finish())
    }
}

impl From<&Manifest> for Origin {
    fn from(manifest: &Manifest) -> Self {
        Self {
            engine: manifest.report.engine.clone(),
            plan: manifest.plan,
            taxonomy_hash: manifest.taxonomy_hash.clone(),
            read_on: manifest.first_read_on(),
        }
    }
}

/// The language of most of these runs' comments.
pub fn language_of(runs: &[Run]) -> Language {
    let comments = |language: &Language| -> u64 {
        runs.iter().filter(|run| run.manifest.language == *language).map(|run| run.manifest.tally.counts.ok).sum()
    };
    runs.iter().map(|run| run.manifest.language).max_by_key(comments).unwrap_or_default()
}
