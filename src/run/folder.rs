//! A run's folder: its files, who may write there, and how to read it back.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, ErrorKind};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::error::At;
use super::manifest::{FORMAT, VERSION};
use super::{Error, Manifest, Record, State, Transcript};
use crate::llm::batch::{self, BatchApi};
use crate::private;
use crate::taxonomy::{self, Taxonomy};

/// How far down a folder of runs is searched.
const MOST_DEPTH: usize = 4;

pub(super) const MANIFEST: &str = "manifest.json";
pub(super) const RESULTS: &str = "results.jsonl";
pub(super) const TABLE: &str = "results.csv";
pub(super) const ANSWERS: &str = "answers.jsonl";
pub(super) const TAXONOMY: &str = "taxonomy";
/// What the run's own barometer was made with.
pub(super) const REPORT_OPTIONS: &str = "report-options.json";
/// Files of requests and answers, while a batch is under way.
pub(super) const MAIL: &str = "batch";
pub(super) const PROMPTS: &str = "prompts";
/// What the Finder and Windows Explorer leave in a folder that they show.
pub(super) const CLUTTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

/// A finished run.
#[derive(Clone, Debug)]
pub struct Run {
    pub(super) path: PathBuf,
    /// What the run is, and what came of it.
    pub manifest: Manifest,
}

impl Run {
    /// Opens a folder that `slca classify` filled.
    pub fn open(path: &Path) -> Result<Self, Error> {
        match read_manifest(path)? {
            Some(manifest) if manifest.state == State::Finished => Ok(Self { path: path.to_owned(), manifest }),
            Some(_) => Err(Error::file(path, "this run is not finished. Run its `slca classify` command again.")),
            None if !runs_below(path, MOST_DEPTH)?.is_empty() => {
                Err(Error::file(path, "a folder of runs. This command takes a run: name one of those inside."))
            }
            None => Err(Error::file(
                path,
                format!("not a run: it has no {MANIFEST} written by slca. Make one with `slca classify`."),
            )),
        }
    }

    /// These paths, with each folder of runs replaced by its runs, finished or not.
    pub fn folders_in(paths: &[PathBuf]) -> Result<Vec<PathBuf>, Error> {
        let mut folders = Vec::new();
        for path in paths {
            let inside = if read_manifest(path)?.is_none() { runs_below(path, MOST_DEPTH)? } else { Vec::new() };
            folders.extend(if inside.is_empty() { vec![path.clone()] } else { inside });
        }
        Ok(folders)
    }

    /// The folder.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(crate) fn report_options_file(&self) -> PathBuf {
        self.path.join(REPORT_OPTIONS)
    }

    pub(crate) fn results_file(&self) -> PathBuf {
        self.path.join(RESULTS)
    }

    /// The taxonomy that the run was made with.
    pub fn taxonomy(&self) -> Result<Taxonomy, Error> {
        Ok(Taxonomy::load(&taxonomy::Files::in_folder(&self.path.join(TAXONOMY))?)?)
    }

    /// Streams the records, in input order.
    pub fn records(&self) -> Result<impl Iterator<Item = Result<Record, Error>> + use<>, Error> {
        json_lines(self.path.join(RESULTS))
    }

    /// Streams only the fields of each record that `T` names.
    pub(crate) fn records_as<T: DeserializeOwned>(&self) -> Result<impl Iterator<Item = Result<T, Error>>, Error> {
        json_lines(self.path.join(RESULTS))
    }

    /// Streams the raw answers, one item for each record.
    pub fn transcripts(&self) -> Result<impl Iterator<Item = Result<Transcript, Error>> + use<>, Error> {
        json_lines(self.path.join(ANSWERS))
    }
}

/// In order of their paths. A folder with a lock is a cache or a server's, whose own folders are not searched.
fn runs_below(folder: &Path, depth: usize) -> Result<Vec<PathBuf>, Error> {
    let mut runs = Vec::new();
    if !folder.is_dir() {
        return Ok(runs);
    }
    for entry in fs::read_dir(folder).at(folder)? {
        let child = entry.at(folder)?.path();
        let is_hidden = child.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        if read_manifest(&child)?.is_some() {
            runs.push(child);
        } else if depth > 1 && !is_hidden && !child.is_symlink() && !folder.join(private::LOCK).exists() {
            runs.extend(runs_below(&child, depth - 1)?);
        }
    }
    runs.sort();
    Ok(runs)
}

pub(super) fn lines(path: &Path) -> Result<impl Iterator<Item = Result<String, Error>> + use<>, Error> {
    let (file, path) = (File::open(path).at(path)?, path.to_owned());
    Ok(BufReader::with_capacity(1 << 16, file).lines().map(move |line| line.at(&path)))
}

/// The error gives the place only, since serde's message may quote the line.
pub(super) fn parse<T: DeserializeOwned>(path: &Path, index: usize, line: &str) -> Result<T, Error> {
    serde_json::from_str(line)
        .map_err(|error| Error::file(path, format!("line {} is damaged at column {}.", index + 1, error.column())))
}

fn json_lines<T: DeserializeOwned>(path: PathBuf) -> Result<impl Iterator<Item = Result<T, Error>>, Error> {
    Ok(lines(&path)?.enumerate().map(move |(index, line)| parse(&path, index, &line?)))
}

/// `None` if the folder has no manifest of ours.
pub(super) fn read_manifest(folder: &Path) -> Result<Option<Manifest>, Error> {
    #[derive(Deserialize)]
    struct Stamp {
        format: String,
        format_version: u32,
    }
    let path = folder.join(MANIFEST);
    let bytes = match fs::read(&path) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(None),
        other => other.at(&path)?,
    };
    match serde_json::from_slice::<Stamp>(&bytes).ok().filter(|stamp| stamp.format == FORMAT) {
        None => Ok(None),
        Some(stamp) if stamp.format_version > VERSION => {
            Err(Error::file(folder, "a newer slca wrote this run. Upgrade to open it."))
        }
        Some(_) => serde_json::from_slice(&bytes).at(&path),
    }
}

/// A folder that this process alone may write a run into.
pub(super) struct Claim {
    pub path: PathBuf,
    /// The run that is already there.
    pub earlier: Option<Manifest>,
    _lock: File,
}

impl Claim {
    /// Takes a folder that is new, empty, or already a run.
    pub fn take(path: &Path) -> Result<Self, Error> {
        let leftover = |entry: fs::DirEntry| {
            [private::LOCK, "manifest.json.part"].iter().chain(&CLUTTER).any(|name| entry.file_name() == *name)
        };
        let free = match fs::read_dir(path) {
            Ok(mut entries) => entries.all(|entry| entry.is_ok_and(leftover)),
            Err(_) => !path.exists(),
        };
        if !free && read_manifest(path)?.is_none() {
            return Err(Error::file(
                path,
                "already holds something that is not a run, and is left untouched. Choose another --out.",
            ));
        }
        private::create_dir(path).at(path)?;
        let lock = private::lock(path)
            .at(path)?
            .ok_or_else(|| Error::file(path, "another slca is writing this run. Wait for it to end."))?;
        Ok(Self { path: path.to_owned(), earlier: read_manifest(path)?, _lock: lock })
    }

    /// The run that is already there, if it has results.
    pub fn finished(&self) -> Option<&Manifest> {
        self.earlier.as_ref().filter(|earlier| earlier.state == State::Finished)
    }

    pub fn write_manifest(&self, manifest: &Manifest) -> Result<(), Error> {
        let path = self.path.join(MANIFEST);
        let json = serde_json::to_string_pretty(manifest).expect("plain data") + "\n";
        private::replace(&path, json.as_bytes()).at(&path)
    }

    /// Removes the copies that a replaced run left, and their subfolder if nothing else is in it.
    pub fn remove_copies<'a>(&self, subfolder: &str, names: impl IntoIterator<Item = &'a str>) -> Result<(), Error> {
        let folder = self.path.join(subfolder);
        for path in names.into_iter().map(|name| folder.join(name)).filter(|path| path.exists()) {
            fs::remove_file(&path).at(&path)?;
        }
        let _ = fs::remove_dir(&folder);
        Ok(())
    }

    /// Removes the files of requests and answers, unless a batch is still to be collected.
    pub fn clear_mail(&self) -> Result<(), Error> {
        let mail = self.path.join(MAIL);
        if mail.exists() && batch::files(&mail, BatchApi::TICKET)?.is_empty() {
            fs::remove_dir_all(&mail).at(&mail)?;
        }
        Ok(())
    }

    /// Fills a subfolder with small text files.
    pub fn write_copies<'a>(
        &self,
        subfolder: &str,
        files: impl IntoIterator<Item = (&'a str, &'a str)>,
    ) -> Result<(), Error> {
        let folder = self.path.join(subfolder);
        private::create_dir(&folder).at(&folder)?;
        files.into_iter().try_for_each(|(name, text)| {
            let path = folder.join(name);
            private::create(&path).and_then(|mut file| std::io::Write::write_all(&mut file, text.as_bytes())).at(&path)
        })
    }
}
