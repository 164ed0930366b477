//! Puts a barometer's files in a folder, in place of an earlier barometer's and of nothing else.

use std::collections::BTreeSet;
use std::io::ErrorKind;
use std::path::{Component, Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Audience, Error, File, INTERNAL, PAGE, TABLE, csv};
use crate::analysis::barometer::Barometer;
use crate::private;
use crate::run::error::At;
use crate::run::{self, Run};
use crate::taxonomy::Language;

const LISTING: &str = ".files.json";
const VERSION: u32 = 1;

/// The files that we wrote in a folder.
#[derive(Default, Serialize, Deserialize)]
struct Listing {
    version: u32,
    files: BTreeSet<PathBuf>,
}

/// Where a barometer went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    /// The page that is safe to forward. The workbook and the CSV file are beside it.
    pub public: PathBuf,
    /// The page with patients' words.
    pub internal: PathBuf,
    /// How many wards have a file of their own beside that one.
    pub wards: usize,
    /// Periods that differ from the edition that was in the folder by so few comments that whoever has
    /// both could work out what those say.
    pub slightly_revised: BTreeSet<String>,
}

/// Writes every file. Those with patients' words are registered with `runs`, for `slca erase`.
pub fn write(barometer: &Barometer, language: Language, runs: &[Run], out: &Path) -> Result<Written, Error> {
    let (files, internal) = (super::files(barometer, language)?, out.join(INTERNAL));
    let listing_path = internal.join(LISTING);
    let earlier = Listing::read(&listing_path)?.files;
    let names: BTreeSet<_> = files.iter().map(|file| file.path.clone()).collect();
    if let Some(taken) = names.difference(&earlier).map(|name| out.join(name)).find(|path| path.exists()) {
        let problem = "slca did not write this file, and leaves it untouched. Move it, or choose another --out.";
        return Err(run::Error::file(&taken, problem).into());
    }
    private::create_dir(&internal).at(&internal)?;
    for stale in earlier.difference(&names).map(|name| out.join(name)).filter(|path| path.exists()) {
        std::fs::remove_file(&stale).at(&stale)?;
    }

    let tables = std::fs::read(out.join(TABLE)).ok().zip(files.iter().find(|file| file.path == Path::new(TABLE)));
    let slightly_revised = tables
        .map(|(earlier, now)| csv::slightly_revised([&earlier, &now.content], barometer.options.min_comments))
        .unwrap_or_default();
    let wards = files.iter().filter(|file| matches!(file.audience, Audience::Ward(_))).count();
    let listing = serde_json::to_vec_pretty(&Listing { version: VERSION, files: names }).at(&listing_path)?;
    let listing = File { path: Path::new(INTERNAL).join(LISTING), audience: Audience::Anyone, content: listing };
    // A run's own report goes whole when the run changes. Elsewhere, figures outlive an erasure.
    let is_own = runs.iter().any(|run| run.report_folder().canonicalize().ok() == out.canonicalize().ok());
    let mut registered = Vec::new();
    for File { path, audience, content } in std::iter::once(listing).chain(files) {
        let path = out.join(path);
        if is_own || audience != Audience::Anyone {
            registered.push((path, content));
        } else {
            private::replace(&path, &content).at(&path)?;
        }
    }
    run::write_derived(runs, &registered)?;
    Ok(Written { public: out.join(PAGE), internal: internal.join(PAGE), wards, slightly_revised })
}

impl Listing {
    fn read(path: &Path) -> Result<Self, run::Error> {
        let bytes = match std::fs::read(path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Ok(Self::default());
            }
            other => other.at(path)?,
        };
        let stays_inside = |file: &PathBuf| file.components().all(|part| matches!(part, Component::Normal(_)));
        let sound = |listing: &Self| listing.version <= VERSION && listing.files.iter().all(stays_inside);
        let problem = "damaged, or written by a newer slca. Delete this barometer, or choose another --out.";
        serde_json::from_slice(&bytes).ok().filter(sound).ok_or_else(|| run::Error::file(path, problem))
    }
}
