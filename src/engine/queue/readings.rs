//! The workers' readings in the run's own cache, and what names the queue that they come back on.

use std::path::Path;

use super::message::{Reading, Terms};
use crate::engine::Task;
use crate::feedback::Stay;
use crate::llm::cache::{Served, short};
use crate::llm::{Cache, CommentKey, Error};
use crate::private;

/// The readings that were made on some terms.
pub(super) struct Readings<'a> {
    cache: &'a Cache,
    served: Served<'a>,
    /// A hash of the terms.
    pub asked: [u8; 16],
}

impl<'a> Readings<'a> {
    pub fn new(cache: &'a Cache, queue: &str, terms: &Terms) -> Result<Self, Error> {
        let asked = short(blake3::hash(&serde_json::to_vec(terms).expect("plain data")));
        Ok(Self { cache, served: Served::new(queue, "the workers' model", Some(cache))?, asked })
    }

    pub fn get(&self, task: &Task) -> Result<Option<Reading>, Error> {
        let dossier = Cache::dossier(Some(self.cache), task.key, task.stay)?;
        let stored = dossier.get(self.served.question(&self.asked, 0));
        let Some(mut reading) = stored.and_then(|stored| serde_json::from_str::<Reading>(stored.text).ok()) else {
            return Ok(None);
        };
        self.served.commit();
        let answers = reading.raw.iter().flat_map(|raw| [&raw.identification, &raw.justification]).flatten();
        reading.trail.cached = answers.count() as u64;
        Ok(Some(reading))
    }

    pub fn store(&self, key: CommentKey, stay: Stay, reading: &Reading) -> Result<(), Error> {
        let names: Vec<_> = reading.trail.served.iter().flatten().map(|name| name.as_str()).collect();
        self.served.observe(Some(&names.join(" and ")))?;
        self.served.commit();
        let (mut dossier, question) =
            (Cache::dossier(Some(self.cache), key, stay)?, self.served.question(&self.asked, 0));
        if dossier.get(question).is_none() {
            dossier.add(question, &serde_json::to_string(reading).expect("plain data"), reading.trail.tokens);
            self.cache.save(&mut dossier)?;
        }
        Ok(())
    }

    pub fn flush(&self) -> Result<(), Error> {
        self.cache.flush()
    }
}

/// Names the run's queue, so that a later command finds the answers that came while it was away.
pub(super) fn token(folder: &Path) -> Result<(String, bool), Error> {
    let path = folder.join("queue");
    if let Ok(token) = std::fs::read_to_string(&path) {
        return Ok((token, true));
    }
    let token = format!("{:016x}", fastrand::u64(..));
    private::create_dir(folder)
        .and_then(|()| private::replace(&path, token.as_bytes()))
        .map_err(|error| Error::file(path, error))?;
    Ok((token, false))
}
