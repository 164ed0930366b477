//! Notes in the cache's folder about files that belong to no run, so that an erasure finds them.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Error;
use super::error::At;
use crate::private;

/// One kind of note. Each file has its own, so that no lock is needed.
pub(super) struct Notes {
    pub folder: &'static str,
    pub version: u32,
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    note: T,
}

impl Notes {
    pub fn all<T: DeserializeOwned>(&self, cache: &Path) -> Result<Vec<T>, Error> {
        let folder = cache.join(self.folder);
        let entries = match fs::read_dir(&folder) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(Vec::new());
            }
            other => other.at(&folder)?,
        };
        let mut notes = Vec::new();
        for entry in entries {
            let path = entry.at(&folder)?.path();
            if path.extension().is_some_and(|extension| extension == "json") {
                let read = serde_json::from_slice::<Versioned<T>>(&fs::read(&path).at(&path)?).ok();
                let read = read.filter(|read| read.version <= self.version);
                notes.push(read.ok_or_else(|| Error::file(&path, "damaged, or written by a newer slca."))?.note);
            }
        }
        Ok(notes)
    }

    pub fn save(&self, cache: &Path, file: &Path, note: &impl Serialize) -> Result<(), Error> {
        let json = serde_json::to_vec(&Versioned { version: self.version, note }).at(file)?;
        let path = self.path(cache, file);
        private::create_dir(&cache.join(self.folder)).and_then(|()| private::replace(&path, &json)).at(&path)
    }

    pub fn forget(&self, cache: &Path, file: &Path) -> Result<(), Error> {
        let path = self.path(cache, file);
        fs::remove_file(&path).at(&path)
    }

    fn path(&self, cache: &Path, file: &Path) -> PathBuf {
        cache.join(self.folder).join(format!("{}.json", blake3::hash(file.as_os_str().as_encoded_bytes())))
    }
}
