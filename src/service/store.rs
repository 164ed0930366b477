//! A data folder with its database, as a server and `slca erase` both open it.

use std::path::{Path, PathBuf};

use rusqlite::Connection;

use super::database::Database;
use super::folder::Folder;
use super::{Entry, Error, JobId};
use crate::Run;

/// What a server has stored. It can be opened whether or not that server is running.
pub struct Store {
    pub(super) folder: Folder,
    pub(super) database: Database,
}

impl Store {
    /// The data folder that this path is, or whose runs it is or is among.
    pub fn around(path: &Path) -> Option<PathBuf> {
        let path = dunce::canonicalize(path).ok()?;
        let holds = |folder: &Folder| {
            path == folder.path() || [folder.runs(), folder.all_staged()].iter().any(|runs| path.starts_with(runs))
        };
        path.ancestors().take(3).filter_map(Folder::find).find(holds).map(|folder| folder.path().to_owned())
    }

    /// Opens a data folder.
    pub fn open(data: &Path) -> Result<Self, Error> {
        let fault = |problem| crate::run::Error::file(data, problem);
        let folder = Folder::find(data).ok_or_else(|| fault("not a server's data folder."))?;
        #[cfg(unix)]
        if folder
            .database()
            .metadata()
            .is_ok_and(|file| std::os::unix::fs::MetadataExt::uid(&file) != rustix::process::geteuid().as_raw())
        {
            return Err(fault("its server runs as another user, who could not read what this command writes. Run it as that user, or use the app.").into());
        }
        Self::at(folder)
    }

    pub(super) fn at(folder: Folder) -> Result<Self, Error> {
        Ok(Self { database: Database::open(&folder.database())?, folder })
    }

    pub(super) fn run_of(&self, entry: &Entry) -> PathBuf {
        self.folder.runs().join(&entry.folder)
    }

    /// Where the jobs' runs are, or will be.
    pub(super) fn folders(&self, db: &Connection) -> Result<Vec<PathBuf>, Error> {
        let mut query = db.prepare_cached("SELECT folder FROM jobs WHERE folder IS NOT NULL")?;
        let folders = query.query_map([], |row| Ok(self.folder.runs().join(row.get::<_, String>(0)?)))?;
        Ok(folders.collect::<Result<_, _>>()?)
    }

    /// The runs of those of these jobs that are in the index.
    pub(super) fn runs(&self, entries: &[Entry]) -> Result<Vec<(JobId, Run)>, Error> {
        let indexed = entries.iter().filter(|entry| entry.manifest.is_some());
        indexed.map(|entry| Ok((entry.id, Run::open(&self.run_of(entry))?))).collect()
    }
}
