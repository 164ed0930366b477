//! The register of files made from a run, wherever they were written, so that an erasure can reach them.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::error::At;
use super::{Error, Run};
use crate::private;

pub(super) const FILE: &str = "derived.json";
/// The folder of a run's own report. What we wrote there goes whenever the records change.
pub(super) const REPORT: &str = "report";
const VERSION: u32 = 1;

/// A file's hash by its path. A path inside the run is relative, so that the run can be moved.
#[derive(Default, Serialize, Deserialize)]
struct Register {
    version: u32,
    files: BTreeMap<PathBuf, String>,
}

/// What an erasure did with the files made from its runs.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Swept {
    /// The runs whose own report was removed, and can be made again.
    pub reports: Vec<PathBuf>,
    /// The other files that were removed.
    pub removed: BTreeSet<PathBuf>,
    /// Files that are no longer what we wrote, or no longer where we wrote them.
    pub left: BTreeSet<PathBuf>,
}

/// Writes files that may hold patients' words from these runs: owner-only, and known to `slca erase`.
///
/// Their folders must exist. They are registered first, so that a crash can't leave one unknown.
pub fn write_derived(runs: &[Run], files: &[(PathBuf, Vec<u8>)]) -> Result<(), Error> {
    let mut hashes = Vec::new();
    for (path, content) in files {
        let whole = std::path::absolute(path).at(path)?;
        let (folder, name) =
            whole.parent().zip(whole.file_name()).ok_or_else(|| Error::file(path, "not a file's name."))?;
        hashes.push((folder.canonicalize().at(folder)?.join(name), blake3::hash(content).to_string()));
    }
    for run in runs {
        let folder = run.path.canonicalize().at(&run.path)?;
        let _lock = private::wait_for(&folder).at(&run.path)?;
        let mut register = Register::read(&folder)?;
        register.files.retain(|path, _| folder.join(path).exists());
        for (path, hash) in &hashes {
            register.files.insert(path.strip_prefix(&folder).map_or(path.clone(), with_slashes), hash.clone());
        }
        register.write(&folder)?;
    }
    files.par_iter().try_for_each(|(path, content)| private::replace(path, content).at(path))
}

/// Every system reads `/`, so a run made on Windows can be erased elsewhere.
fn with_slashes(relative: &Path) -> PathBuf {
    Vec::from_iter(relative).join(OsStr::new("/")).into()
}

impl Run {
    /// Where the run's own report goes.
    pub fn report_folder(&self) -> PathBuf {
        self.path.join(REPORT)
    }
}

/// Removes what we wrote in a run's report folder, and tells whether there was anything.
pub(super) fn discard_report(run: &Path) -> Result<bool, Error> {
    let mut register = Register::read(run)?;
    let own: Vec<_> = register.files.extract_if(.., |path, _| path.starts_with(REPORT)).map(|(path, _)| path).collect();
    let mut any = false;
    for path in &own {
        any |= remove(&run.join(path))?;
        for folder in path.ancestors().skip(1).take_while(|folder| folder.starts_with(REPORT)) {
            // Fails, as it should, while the folder holds anything.
            let _ = fs::remove_dir(run.join(folder));
        }
    }
    if !own.is_empty() {
        register.write(run)?;
    }
    Ok(any)
}

/// The registered files that are inside a run's folder.
pub(super) fn inside(run: &Path) -> Result<BTreeSet<PathBuf>, Error> {
    Ok(Register::read(run)?.files.into_keys().filter(|path| path.is_relative()).map(|path| run.join(path)).collect())
}

impl Swept {
    /// Removes every file made from this run that is still exactly what we wrote.
    pub(super) fn sweep(&mut self, run: &Path) -> Result<(), Error> {
        if discard_report(run)? {
            self.reports.push(run.to_owned());
        }
        let (folder, mut register) = (run.canonicalize().at(run)?, Register::read(run)?);
        for (name, hash) in std::mem::take(&mut register.files) {
            if !self.remove(&folder.join(&name), &hash) {
                register.files.insert(name, hash);
            }
        }
        register.write(run)
    }

    /// Removes a file if it still has this hash. Tells whether nothing is left at that path.
    pub(super) fn remove(&mut self, path: &Path, hash: &str) -> bool {
        // People read these paths, so they lose the prefix that Windows gives a canonical one.
        let path = dunce::simplified(path);
        let unchanged = fs::read(path).is_ok_and(|content| blake3::hash(&content).to_string() == hash);
        if self.removed.contains(path) || (unchanged && remove(path).is_ok()) {
            self.left.remove(path);
            self.removed.insert(path.to_owned());
        } else {
            self.left.insert(path.to_owned());
        }
        !path.exists()
    }
}

/// With what an interrupted write may have left. Tells whether the file was there.
fn remove(path: &Path) -> Result<bool, Error> {
    let remove = |path: &Path| match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(false),
        other => other.map(|()| true).at(path),
    };
    remove(&path.with_added_extension("part"))?;
    remove(path)
}

impl Register {
    fn read(run: &Path) -> Result<Self, Error> {
        let path = run.join(FILE);
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => {
                return Ok(Self { version: VERSION, ..Self::default() });
            }
            other => other.at(&path)?,
        };
        serde_json::from_slice(&bytes).ok().filter(|register: &Self| register.version <= VERSION).ok_or_else(|| {
            let problem = "damaged, or written by a newer slca. Delete the reports made from this run, then this file.";
            Error::file(&path, problem)
        })
    }

    fn write(&self, run: &Path) -> Result<(), Error> {
        let path = run.join(FILE);
        private::replace(&path, &serde_json::to_vec_pretty(self).at(&path)?).at(&path)
    }
}
