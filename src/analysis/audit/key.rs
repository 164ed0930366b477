//! `key.json`: which system gave which item. Raters never see it, and it holds no patient's words.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use super::item::Blind;
use super::subject::{self, Subject};
use super::{Code, Error};
use crate::consistency::Method;
use crate::feedback::CommentId;
use crate::private;
use crate::run::error::At;
use crate::taxonomy::{ImplicationId, Label};

pub(super) const KEY: &str = "key.json";
/// The folder to hand out.
pub(super) const RATERS: &str = "raters";
pub(super) const DISAGREEMENTS: &str = "disagreements.xlsx";
pub(super) const VERSION: u32 = 1;

/// What browsers and file managers add to the name of a copy.
static COPY: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)( ?\(\d+\)|( -)? cop(y|ie))+$|^cop(y of|ie de) ").expect("a fixed pattern"));

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Key {
    pub slca_audit_version: u32,
    pub blind: Blind,
    /// Each item's label as the workbook shows it, to notice rows that came apart.
    pub items: BTreeMap<Code, String>,
    pub systems: Vec<Sample>,
}

/// The labels drawn from one system.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Sample {
    pub name: String,
    pub agent: Option<String>,
    pub run: PathBuf,
    pub method: Method,
    /// How many it was drawn from.
    pub labels: usize,
    pub entries: Vec<Entry>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Entry {
    pub item: Code,
    pub ticket: u64,
    pub id: CommentId,
    #[serde(flatten)]
    pub label: Label,
    pub implication: Option<ImplicationId>,
    /// Whether every other system that gives this label to this comment had it drawn too, and all read the comment.
    pub paired: bool,
}

impl Key {
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(KEY);
        let refuse = |path, problem| crate::run::Error::file(path, problem).into();
        let bytes = match std::fs::read(&path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
                return Err(refuse(folder, "not an audit: it has no key.json. Give the --out of `slca audit draw`."));
            }
            other => other.at(&path)?,
        };
        let key = serde_json::from_slice(&bytes).ok().filter(|key: &Self| key.slca_audit_version <= VERSION);
        key.ok_or_else(|| {
            refuse(&path, "damaged, or written by a newer slca. The same `slca audit draw` makes it again.")
        })
    }

    /// Whether both were drawn from the same systems with the same seed.
    pub fn same_draw(&self, other: &Self) -> bool {
        let systems = |key: &Self| -> Vec<_> { key.systems.iter().map(|one| (one.run.clone(), one.method)).collect() };
        self.blind == other.blind && systems(self) == systems(other)
    }

    pub fn write(&self, folder: &Path) -> Result<(), Error> {
        let path = folder.join(KEY);
        Ok(private::replace(&path, &serde_json::to_vec_pretty(self).at(&path)?).at(&path)?)
    }
}

impl Sample {
    /// The run as it is now, perhaps with rows erased.
    pub fn subject(&self) -> Result<Subject, Error> {
        let run = subject::open(&self.run)?;
        Ok(Subject { name: self.name.clone(), agent: None, taxonomy: run.taxonomy()?, run, method: self.method })
    }
}

/// The files in the raters' folder, without the locks that spreadsheets leave.
pub(super) fn workbooks(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let folder = folder.join(RATERS);
    let entries = match std::fs::read_dir(&folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        other => other.and_then(Iterator::collect::<Result<Vec<_>, _>>).at(&folder)?,
    };
    let is_table = |path: &PathBuf| {
        let has = |extension: &&str| path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
        ["xlsx", "xlsm", "xlsb", "xls", "ods", "csv", "tsv", "txt"].iter().any(has)
    };
    let visible = entries.iter().filter(|entry| !entry.file_name().to_string_lossy().starts_with(['~', '.']));
    let mut paths: Vec<_> = visible.map(|entry| entry.path()).filter(is_table).collect();
    paths.sort();
    let rater = |path: &PathBuf| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    for path in &paths {
        let (name, others) = (rater(path), paths.iter().filter(|other| *other != path));
        if others.map(rater).any(|other| other == COPY.replace(&name, "")) {
            let problem = "a second workbook of the same rater, who would vote twice. Keep one of them in this folder.";
            return Err(crate::run::Error::file(path, problem).into());
        }
    }
    Ok(paths)
}
