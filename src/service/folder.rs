//! Where each thing is in a data folder.

use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

use super::JobId;
use crate::private;
use crate::run::Error;
use crate::run::error::At;

const DATABASE: &str = "slca.db";
const RUNS: &str = "runs";
/// Exports as they came, until they are pseudonymised.
const UPLOADS: &str = "uploads";
/// Pseudonymised rows that wait for the engine.
const STAGED: &str = "staged";
/// Emptied at each start.
const SCRATCH: &str = "scratch";
const TOKEN: &str = "token";
const ACCESS_LOG: &str = "access.log";

#[derive(Clone)]
pub(crate) struct Folder(PathBuf);

impl Folder {
    /// The data folder at this path, if there is one.
    pub(super) fn find(path: &Path) -> Option<Self> {
        path.join(DATABASE).is_file().then(|| Self(path.to_owned()))
    }

    /// Creates it if need be, and keeps other servers out for as long as the file lives.
    pub(super) fn take(path: PathBuf) -> Result<(Self, File), Error> {
        let mut ours = [UPLOADS, STAGED, SCRATCH, TOKEN, ACCESS_LOG].into_iter();
        if Self::find(&path).is_none()
            && let Some(name) = ours.find(|name| path.join(name).exists())
        {
            let problem =
                format!("holds a \"{name}\" that is not a server's, and is left untouched. Choose another --data.");
            return Err(Error::file(&path, problem));
        }
        private::create_dir(&path).at(&path)?;
        let busy = || Error::file(&path, "another slca is serving this folder. Stop it, or choose another --data.");
        let (lock, folder) = (private::lock(&path).at(&path)?.ok_or_else(busy)?, Self(path.clone()));
        // SQLite gives its other files the mode of this one.
        private::options().open(folder.database()).at(&path)?;
        remove(&path.join(SCRATCH))?;
        for name in [RUNS, UPLOADS, STAGED, SCRATCH] {
            private::create_dir(&path.join(name)).at(&path)?;
        }
        Ok((folder, lock))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    pub(super) fn database(&self) -> PathBuf {
        self.0.join(DATABASE)
    }

    pub(super) fn cache(&self) -> PathBuf {
        self.0.join(crate::Job::CACHE)
    }

    pub(super) fn runs(&self) -> PathBuf {
        self.0.join(RUNS)
    }

    pub(super) fn uploads(&self) -> PathBuf {
        self.0.join(UPLOADS)
    }

    pub(super) fn all_staged(&self) -> PathBuf {
        self.0.join(STAGED)
    }

    pub(super) fn upload(&self, job: JobId) -> PathBuf {
        self.uploads().join(job.to_string())
    }

    pub(super) fn staged(&self, job: JobId) -> PathBuf {
        self.all_staged().join(job.to_string())
    }

    pub fn token(&self) -> PathBuf {
        self.0.join(TOKEN)
    }

    pub fn access_log(&self) -> PathBuf {
        self.0.join(ACCESS_LOG)
    }

    pub(super) fn all_scratch(&self) -> PathBuf {
        self.0.join(SCRATCH)
    }

    /// A folder that goes when it is dropped, or at the next start.
    pub fn scratch(&self) -> Result<TempDir, Error> {
        tempfile::tempdir_in(self.all_scratch()).at(&self.0)
    }

    /// Removes a folder at one stroke, so that a crash never leaves half of it in place.
    pub(super) fn discard(&self, folder: &Path) -> Result<(), Error> {
        if !folder.exists() {
            return Ok(());
        }
        let bin = self.scratch()?;
        private::rename(folder, &bin.path().join("discarded")).at(folder)?;
        bin.close().at(folder)
    }
}

/// What a folder holds, in order.
pub(super) fn children(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let entries = fs::read_dir(folder).at(folder)?.map(|entry| entry.map(|entry| entry.path()));
    let mut paths: Vec<_> = entries.collect::<Result<_, _>>().at(folder)?;
    paths.sort();
    Ok(paths)
}

fn remove(folder: &Path) -> Result<(), Error> {
    match fs::remove_dir_all(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        other => other.at(folder),
    }
}
