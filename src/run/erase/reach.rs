//! What an erasure can't reach, and must name.

use std::fmt;
use std::path::{Path, PathBuf};

use crate::private;
use crate::run::error::At;
use crate::run::{Error, Workbooks, derived, erased, folder, writer};

/// Something that may hold the same words, and that slca did not write or can't change.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum OutOfReach {
    /// The hospital's file, as a run names it.
    Export(String),
    /// A run that has no results yet.
    Unfinished(PathBuf),
    /// A file of someone else's in a run's folder.
    Stranger(PathBuf),
    /// A file of ours that is no longer what we wrote, or that can't be removed.
    Changed(PathBuf),
    /// A file of ours that is no longer where we wrote it.
    Moved(PathBuf),
    /// An export that a server has, by its name, and has not been asked to read.
    Upload(String),
    /// The cache of a run, by its name, that a command put in a server's folder.
    CacheOf(String),
}

impl fmt::Display for OutOfReach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Export(file) => write!(f, "{file} (the export itself)"),
            Self::Unfinished(run) => write!(f, "{} (unfinished: erase again once it is finished)", run.display()),
            Self::Stranger(path) => write!(f, "{} (not written by slca)", path.display()),
            Self::Changed(path) => write!(f, "{} (written by slca, but changed since, or protected)", path.display()),
            Self::Moved(path) => write!(f, "{} (written by slca, but since moved or deleted)", path.display()),
            Self::Upload(name) => write!(f, "{name} (uploaded, and not yet started or deleted)"),
            Self::CacheOf(name) => write!(f, "the cache that {name} was made with, if it is another"),
        }
    }
}

impl OutOfReach {
    /// A file of ours that had to be left.
    pub(super) fn left(path: &Path) -> Self {
        if path.exists() { Self::Changed(path.to_owned()) } else { Self::Moved(path.to_owned()) }
    }
}

/// What a run's folder holds that slca did not put there.
pub(super) fn strangers(run: &Path) -> Result<Vec<OutOfReach>, Error> {
    let fixed = [
        folder::MANIFEST,
        folder::TAXONOMY,
        folder::PROMPTS,
        folder::REPORT_OPTIONS,
        erased::FILE,
        derived::FILE,
        private::LOCK,
    ];
    let ours = |name: &str| {
        fixed.contains(&name)
            || folder::CLUTTER.contains(&name)
            || writer::FILES.contains(&name)
            || Workbooks::owns(name)
    };
    let list = |folder: &Path| {
        std::fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect()).at(folder)
    };
    let (derived, mut strangers) = (derived::inside(run)?, Vec::new());
    let mut paths: Vec<PathBuf> = list(run)?;
    paths.retain(|path| !path.file_name().and_then(|name| name.to_str()).is_some_and(ours));
    while let Some(path) = paths.pop() {
        if !derived.iter().any(|file| file.starts_with(&path)) {
            strangers.push(OutOfReach::Stranger(path));
        } else if path.is_dir() {
            paths.extend(list(&path)?);
        }
    }
    Ok(strangers)
}
