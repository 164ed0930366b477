//! Reads and writes a taxonomy's three YAML files.

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Harm, Implication, LabelsPerComment, Taxonomy, Theme, Tone, check};

const VERSION: u32 = 1;
pub(super) const CATEGORIES: &str = "categories.yaml";
pub(super) const IMPLICATIONS: &str = "implications.yaml";
pub(super) const ALERTS: &str = "alerts.yaml";

/// A taxonomy file that can't be used.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct Error {
    pub(super) file: String,
    pub(super) problem: String,
}

impl Error {
    pub(super) fn new(file: impl ToString, problem: impl ToString) -> Self {
        Self { file: file.to_string(), problem: problem.to_string() }
    }
}

/// Where a taxonomy is. A file left out is the built-in one.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// Tones, themes and categories.
    pub categories: Option<PathBuf>,
    /// Implications.
    pub implications: Option<PathBuf>,
    /// Kinds of alert.
    pub alerts: Option<PathBuf>,
}

impl Files {
    /// The taxonomy files that a folder holds.
    pub fn in_folder(folder: &Path) -> Result<Self, Error> {
        let find = |name| Some(folder.join(name)).filter(|path| path.exists());
        match [CATEGORIES, IMPLICATIONS, ALERTS].map(find) {
            [None, None, None] => Err(Error::new(
                folder.display(),
                format!("no {CATEGORIES}, {IMPLICATIONS} or {ALERTS} here. `slca taxonomy export` writes them."),
            )),
            [categories, implications, alerts] => Ok(Self { categories, implications, alerts }),
        }
    }
}

/// A file's text, and its name for messages.
pub(super) struct Source {
    pub name: String,
    pub text: Cow<'static, str>,
}

impl Source {
    pub(super) fn read(path: &Path) -> Result<Self, Error> {
        let text = crate::yaml::text(path).map_err(|error| Error::new(path.display(), error))?;
        Ok(Self { name: path.display().to_string(), text: text.into() })
    }

    pub(super) fn or_built_in(path: &Option<PathBuf>, name: &str, text: &'static str) -> Result<Self, Error> {
        match path {
            Some(path) => Self::read(path),
            None => Ok(Self { name: format!("the built-in {name}"), text: text.into() }),
        }
    }

    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T, Error> {
        yaml_serde::from_str(&self.text).map_err(|error| Error::new(&self.name, error))
    }
}

/// The version of the files' format. Hand-written files may leave it out.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "u32")]
pub(crate) struct Version(u32);

impl Default for Version {
    fn default() -> Self {
        Self(VERSION)
    }
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(version: u32) -> Result<Self, String> {
        (version == VERSION)
            .then_some(Self(version))
            .ok_or_else(|| format!("this slca reads version {VERSION}, not {version}"))
    }
}

/// `categories.yaml`: the tones, and the categories by theme.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CategoriesFile {
    #[serde(default)]
    pub version: Version,
    #[serde(default)]
    pub labels: LabelsPerComment,
    #[serde(default)]
    pub tones: Vec<Tone>,
    pub themes: Vec<Theme>,
}

/// `implications.yaml`: the approved links from a quote to a category.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct ImplicationsFile {
    #[serde(default)]
    pub version: Version,
    pub implications: Vec<Implication>,
}

/// `alerts.yaml`: the kinds of harm that a person must read about.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct AlertsFile {
    #[serde(default)]
    pub version: Version,
    pub alerts: Vec<Harm>,
}

const BUILT_IN: [(&str, &str); 3] = [
    (CATEGORIES, include_str!("../../categories.yaml")),
    (IMPLICATIONS, include_str!("../../implications.yaml")),
    (ALERTS, include_str!("../../alerts.yaml")),
];

const COMPLAINTS: [(&str, &str); 3] = [
    (CATEGORIES, include_str!("../../taxonomies/complaints/categories.yaml")),
    (IMPLICATIONS, include_str!("../../taxonomies/complaints/implications.yaml")),
    BUILT_IN[2],
];

impl Taxonomy {
    /// The categories and implications of the SLCA study, in our wording.
    pub fn built_in() -> Self {
        Self::load(&Files::default()).expect("the built-in taxonomy is tested")
    }

    /// Reads and checks a taxonomy.
    pub fn load(files: &Files) -> Result<Self, Error> {
        Self::load_over(BUILT_IN, files)
    }

    /// As [`Taxonomy::load`], but a file left out is that of the four classes of complaint: one a comment, no tones.
    pub fn complaints(files: &Files) -> Result<Self, Error> {
        Self::load_over(COMPLAINTS, files)
    }

    fn load_over(usual: [(&str, &'static str); 3], files: &Files) -> Result<Self, Error> {
        let source = |path, index: usize| Source::or_built_in(path, usual[index].0, usual[index].1);
        let categories = source(&files.categories, 0)?;
        let implications = source(&files.implications, 1)?;
        let alerts = source(&files.alerts, 2)?;
        check::assemble(
            (&categories.name, categories.parse()?),
            (&implications.name, implications.parse()?),
            (&alerts.name, alerts.parse()?),
        )
    }

    /// Each file's name and text. Parts equal to the built-in ones keep their comments and credit.
    pub fn export(&self) -> [(&'static str, String); 3] {
        let (ours, built_in) = (self.to_yaml(), Self::built_in().to_yaml());
        std::array::from_fn(|index| {
            let (name, commented) = BUILT_IN[index];
            let text = if ours[index] == built_in[index] { commented } else { &ours[index] };
            (name, text.to_owned())
        })
    }

    /// A hash of the content, blind to comments and layout.
    pub fn hash(&self) -> String {
        let content = (self.labels, &self.tones, &self.themes, &self.implications, &self.harms);
        blake3::hash(&serde_json::to_vec(&content).expect("plain data")).to_string()
    }

    fn to_yaml(&self) -> [String; 3] {
        let Self { labels, tones, themes, implications, harms, .. } = self.clone();
        let version = Version::default;
        [
            yaml_serde::to_string(&CategoriesFile { version: version(), labels, tones, themes }),
            yaml_serde::to_string(&ImplicationsFile { version: version(), implications }),
            yaml_serde::to_string(&AlertsFile { version: version(), alerts: harms }),
        ]
        .map(|text| text.expect("plain data"))
    }
}
