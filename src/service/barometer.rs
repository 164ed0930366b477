//! The barometer of the stored runs, with the reviewers' decisions. It is kept in memory only.

use std::collections::{HashMap, VecDeque};
use std::io::{Cursor, Write};
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use utoipa::IntoParams;

use super::terms::Tag;
use super::{Error, JobId, Key, Reviewed, Scope, Service, jobs, locked, search};
use crate::analysis::barometer::{Barometer, Grain, Options, language_of, ward_key};
use crate::report::barometer::{Audience, File};
use crate::run::{Namesakes, Status, Withdrawn};
use crate::taxonomy::Language;

const EDITIONS_KEPT: usize = 4;

struct Printed {
    files: Vec<File>,
    namesakes: Namesakes,
}

/// Which barometer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(crate) struct Edition {
    /// One job's comments, or all.
    pub job: Option<JobId>,
    /// By default, the server's.
    #[param(value_type = Option<String>, pattern = "^(month|quarter|year)$")]
    pub period: Option<Grain>,
    /// By default, that of the comments.
    #[param(value_type = Option<String>, pattern = "^(en|fr)$")]
    pub lang: Option<Language>,
}

/// The last editions, each with the state of the runs and decisions that it shows.
#[derive(Default)]
pub(super) struct Shelf {
    editions: Mutex<VecDeque<(Edition, String, Arc<Printed>)>>,
    /// One is made at a time, and those who wait for the same one then find it here.
    press: Mutex<()>,
}

impl Shelf {
    /// Waits for the one that is being made, which may be reading a run that is about to go.
    pub fn clear(&self) {
        let _press = locked(&self.press);
        locked(&self.editions).clear();
    }

    fn find(&self, edition: Edition, state: &str) -> Option<Arc<Printed>> {
        let mut editions = locked(&self.editions);
        editions.retain(|(_, shown, _)| shown == state);
        editions.iter().find(|(other, ..)| *other == edition).map(|(.., printed)| printed.clone())
    }
}

/// What a reader may have of an edition, under flat names.
pub(crate) struct Copy {
    printed: Arc<Printed>,
    allowed: Vec<(String, usize)>,
}

impl Copy {
    pub fn files(&self) -> impl Iterator<Item = (&str, &File)> {
        self.allowed.iter().map(|(name, position)| (name.as_str(), &self.printed.files[*position]))
    }

    pub fn namesakes(&self) -> Namesakes {
        self.printed.namesakes
    }

    pub fn file(&self, name: &str) -> Result<&File, Error> {
        self.files().find(|(other, _)| *other == name).map(|(_, file)| file).ok_or(Error::NotFound)
    }

    /// The files as `slca barometer` lays them out.
    pub fn zip(&self) -> Vec<u8> {
        let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (_, file) in self.files() {
            let options = zip::write::SimpleFileOptions::default().unix_permissions(0o600);
            archive.start_file_from_path(&file.path, options).expect("writing to memory");
            archive.write_all(&file.content).expect("writing to memory");
        }
        archive.finish().expect("writing to memory").into_inner()
    }
}

impl Service {
    /// The name of the hospital's page with quotes.
    pub(crate) const INTERNAL: &str = "internal.html";

    pub(crate) fn barometer(&self, scope: &Scope, edition: Edition) -> Result<Copy, Error> {
        // From two editions of the same comments, a ward's reader could work out another's hidden figures.
        if *scope != Scope::All && (edition.job.is_some() || edition.period.is_some_and(|grain| grain != self.grain()))
        {
            return Err(Error::NotFound);
        }
        let printed = self.printed(Edition { period: edition.period.or(Some(self.grain())), ..edition })?;
        let name = |file: &File| match &file.audience {
            Audience::QualityDepartment => (*scope == Scope::All).then(|| Self::INTERNAL.to_owned()),
            Audience::Ward(ward) if !scope.has(&ward_key(ward)) => None,
            _ => Some(file.path.file_name()?.to_string_lossy().into_owned()),
        };
        let allowed =
            printed.files.iter().zip(0..).filter_map(|(file, position)| Some((name(file)?, position))).collect();
        Ok(Copy { printed, allowed })
    }

    pub(crate) fn grain(&self) -> Grain {
        self.barometer.grain
    }

    fn printed(&self, edition: Edition) -> Result<Arc<Printed>, Error> {
        let state = |db: &rusqlite::Connection| {
            let query = "SELECT concat((SELECT group_concat(stamp) FROM jobs), (SELECT max(id) FROM decisions))";
            Ok(db.query_row(query, [], |row| row.get::<_, String>(0))?)
        };
        if let Some(printed) = self.editions.find(edition, &self.store.database.read(state)?) {
            return Ok(printed);
        }
        let _press = locked(&self.editions.press);
        let (state, entries, special) =
            self.store.database.read(|db| Ok((state(db)?, jobs::all(db)?, special(db)?)))?;
        if let Some(printed) = self.editions.find(edition, &state) {
            return Ok(printed);
        }
        let runs = self.store.runs(&entries)?;
        let counted = runs.iter().filter(|(id, _)| edition.job.is_none_or(|job| job == *id));
        let counted = Vec::from_iter(counted.map(|(_, run)| run.clone()));
        if counted.is_empty() {
            return Err(Error::NotFound);
        }
        let options = Options { grain: edition.period.unwrap_or_default(), ..self.barometer.clone() };
        let all = Vec::from_iter(runs.into_iter().map(|(_, run)| run));
        let barometer = Barometer::of_corrected_runs(&counted, &all, options, |record, taxonomy| {
            let Some(held) = special.get(&Key(record.identity())) else { return false };
            // The reviewer saw this record's labels if it has some, and every run's alerts.
            record.alerts.clone_from(&held.record.alerts);
            let standing = held.review.standing(&held.record);
            if record.status != Status::Ok && standing.is_labelled(&held.record) {
                record.labels.clone_from(&held.record.labels);
            }
            standing.correct(record, taxonomy)
        })?;
        let language = edition.lang.unwrap_or_else(|| language_of(&counted));
        let files = self.trials.pool.install(|| crate::report::barometer::files(&barometer, language))?;
        let printed = Arc::new(Printed { files, namesakes: Withdrawn::among(&all)?.namesakes(&counted)? });
        let mut editions = locked(&self.editions.editions);
        editions.push_front((edition, state, printed.clone()));
        editions.truncate(EDITIONS_KEPT);
        Ok(printed)
    }
}

/// The comments of which the index knows more than a run does: those with a decision or an alert.
fn special(db: &rusqlite::Connection) -> Result<HashMap<Key, Reviewed>, Error> {
    let numbers = [search::numbers(db, Tag::Reviewed)?, search::numbers(db, Tag::Alert)?].concat();
    numbers.into_iter().map(|number| Reviewed::by_number(db, number).map(|comment| (comment.key, comment))).collect()
}
