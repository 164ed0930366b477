//! What `slca serve` does, without HTTP: jobs that outlive the process, an index of their comments, and reviews.
//!
//! ```text
//! upload ─► staged run ─► worker ─► run ─► index ─► search, review queue
//! (deleted)                          └──────────────► barometer ◄─ decisions
//! ```
//!
//! The runs are the record. The database adds jobs, decisions and sessions; the rest of it is an index that
//! `index` keeps equal to the runs. Every method blocks.

mod barometer;
mod control;
mod database;
mod erase;
mod error;
mod folder;
mod gold;
mod index;
mod intake;
mod jobs;
mod queue;
mod review;
mod search;
mod sessions;
mod store;
mod stored;
mod terms;
mod trial;
mod uploads;
mod worker;

use std::collections::{BTreeMap, HashMap};
use std::fs::File;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub(crate) use barometer::Edition;
pub use error::Error;
pub(crate) use jobs::{Entry, JobId, JobState};
pub(crate) use queue::{Need, Place, Waiting};
pub(crate) use review::{Action, AlertStatus, Decision, Review, Standing, can_be_labelled};
pub(crate) use search::{Filter, Found, Scope};
pub(crate) use sessions::secret;
pub use store::Store;
pub(crate) use stored::{Key, Reviewed};
pub(crate) use trial::Guess;
pub(crate) use uploads::{Choices, Preview, Reading};
pub(crate) use worker::Progress;

use crate::Job;
use crate::analysis::barometer::Options;
use crate::learn::model::Model;
use crate::llm::Delivery;
use crate::taxonomy::Taxonomy;
use index::Triage;

/// How a server labels and counts. No request can change it.
pub struct Settings {
    /// The folder that holds everything.
    pub data: PathBuf,
    /// The pattern of every job. Its files, its cache and its folder are replaced by the server's own.
    pub job: Job,
    /// How the barometer groups comments.
    pub barometer: Options,
    /// A model from `slca drivers`, to order the review queue.
    pub triage: Option<PathBuf>,
    /// Models from `slca train` that a comment can be tried on, by name.
    pub models: BTreeMap<String, Model>,
}

/// A data folder, taken for this process.
pub struct Service {
    store: Store,
    job: Job,
    barometer: Options,
    triage: Option<Triage>,
    /// By their hashes.
    taxonomies: Mutex<HashMap<String, Arc<Taxonomy>>>,
    editions: barometer::Shelf,
    trials: trial::Trials,
    worker: worker::Signals,
    /// Held while a job's files and its state change together.
    changing: Mutex<()>,
    _lock: File,
}

impl Service {
    /// Checks the settings, creates or opens the folder, and puts right what a crash left.
    pub fn open(settings: Settings) -> Result<Self, Error> {
        let Settings { data, job, barometer, triage, models } = settings;
        job.check()?;
        if job.engine.endpoint().is_some_and(|settings| settings.delivery == Delivery::Offline) {
            return Err(Error::Offline);
        }
        let (triage, trials) = (triage.as_deref().map(Triage::read).transpose()?, trial::Trials::new(&job, models)?);
        let (folder, _lock) = folder::Folder::take(data)?;
        let job = Job { cache: folder.cache(), overwrite: true, ..job };
        let (taxonomies, editions, worker, changing) = Default::default();
        let service = Self {
            store: Store::at(folder)?,
            job,
            barometer,
            triage,
            taxonomies,
            editions,
            trials,
            worker,
            changing,
            _lock,
        };
        service.recover()?;
        Ok(service)
    }

    pub(crate) fn job(&self) -> &Job {
        &self.job
    }

    pub(crate) fn folder(&self) -> &folder::Folder {
        &self.store.folder
    }

    /// Whether the database answers.
    pub(crate) fn check_health(&self) -> Result<(), Error> {
        self.store.database.read(|db| Ok(db.query_row("SELECT count(*) FROM waiting", [], |_| Ok(()))?))
    }
}

/// A panic fails one request. What our locks guard stays whole, so the others go on.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
