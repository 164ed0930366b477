//! One row of feedback, as everything after the reader sees it.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::filler::is_filler;
use super::pseudonymise::Pseudonymiser;
use super::{Pseudonymised, Trace};

/// One input row.
#[derive(Clone, Debug, PartialEq)]
pub struct Comment {
    /// The row's id, or one made from its content.
    pub id: CommentId,
    /// The day of the stay or of the answer.
    pub date: Option<Date>,
    /// The ward or unit.
    pub ward: Option<String>,
    /// The patient's overall rating.
    pub rating: Option<Rating>,
    /// What the patient wrote.
    pub texts: Texts,
    /// The other columns that the user asked to carry over.
    pub kept: BTreeMap<String, String>,
    /// Where the row is in the hospital's files.
    pub source: Source,
    /// Whether there is anything to classify.
    pub standing: Standing,
    /// What is left of a row that opted out.
    pub trace: Option<Trace>,
}

impl Comment {
    /// A row of which nothing may be kept.
    pub fn withheld(id: CommentId, source: Source, why: Exclusion) -> Self {
        let (date, ward, rating, texts, kept) = Default::default();
        Self { id, date, ward, rating, texts, kept, source, standing: Standing::Excluded(why), trace: None }
    }

    /// The same row, once its patient has opted out.
    pub(crate) fn opted_out(self) -> Self {
        let trace = self.trace.unwrap_or_else(|| Trace::of(&self.id, self.date, self.ward.as_deref(), &self.texts));
        Self { trace: Some(trace), ..Self::withheld(self.id, self.source, Exclusion::OptedOut) }
    }

    /// A comment that we wrote ourselves, to try a prompt or an endpoint.
    pub(crate) fn invented(text: &str) -> Self {
        Self::lone(Texts { text: Some(Pseudonymiser::off().mask(text)), ..Texts::default() })
    }

    /// A comment that comes from no file, with a blank id and source.
    pub fn lone(texts: Texts) -> Self {
        let source = Source { file: "".into(), sheet: None, row: 0 };
        let standing = if texts.passages().next().is_some() { Standing::Ready } else { Standing::Empty };
        Self { texts, standing, ..Self::withheld(CommentId(String::new()), source, Exclusion::Erased) }
    }
}

/// A row's id. Ids may repeat: see [`Comment`] for what else tells two rows apart.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct CommentId(pub String);

impl fmt::Display for CommentId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A rating on the survey's own scale.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct Rating(pub f64);

/// A whole rating is written `4`, not `4.0`.
impl Serialize for Rating {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as i64;
        if whole as f64 == self.0 { serializer.serialize_i64(whole) } else { serializer.serialize_f64(self.0) }
    }
}

/// The box that a text was written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Field {
    /// The survey's only box.
    Text,
    /// "What went well?"
    Positive,
    /// "What went badly?"
    Negative,
}

impl Field {
    /// The name used in records.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Text => "text",
            Self::Positive => "positive",
            Self::Negative => "negative",
        }
    }
}

/// A comment's boxes. `None` is a box that the survey does not have; a blank one is `Some("")`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Texts {
    /// The survey's only box.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub text: Option<Pseudonymised>,
    /// The answer to "what went well?".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub positive: Option<Pseudonymised>,
    /// The answer to "what went badly?".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub negative: Option<Pseudonymised>,
}

impl Texts {
    /// The only box, the positive one and the negative one, read as a file's cells are.
    pub(crate) fn read([text, positive, negative]: [Option<&str>; 3], mask: &dyn Fn(&str) -> Pseudonymised) -> Self {
        super::boxes::Boxes::read(text, positive, negative).pseudonymise(mask)
    }

    /// Whether no box holds anything, not even "nothing to report".
    pub fn is_blank(&self) -> bool {
        self.boxes().all(|(_, text)| text.as_str().trim().is_empty())
    }

    /// Every box that the survey has, blank or not.
    pub fn boxes(&self) -> impl Iterator<Item = (Field, &Pseudonymised)> {
        [(Field::Text, &self.text), (Field::Positive, &self.positive), (Field::Negative, &self.negative)]
            .into_iter()
            .filter_map(|(field, text)| Some((field, text.as_ref()?)))
    }

    /// The boxes that are neither blank nor a filler. Engines read these and no others.
    pub fn passages(&self) -> impl Iterator<Item = (Field, &Pseudonymised)> {
        self.boxes().filter(|(field, text)| !is_filler(*field, text.as_str()))
    }
}

/// A row's place in the hospital's files.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Source {
    /// The file as the user named it; `-` for standard input.
    pub file: Arc<str>,
    /// The sheet, in a workbook.
    pub sheet: Option<Arc<str>>,
    /// The row's number as a spreadsheet shows it, counting from 1.
    pub row: u64,
}

/// Whether a row goes to an engine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// At least one box says something.
    Ready,
    /// Every box is blank or a filler such as "RAS".
    Empty,
    /// Set aside unread.
    Excluded(Exclusion),
}

/// Why a row is set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exclusion {
    /// The patient refused the use of their data. The row carries nothing but its id, source and trace.
    OptedOut,
    /// The comment is past the length limit. It is carried whole, for a person to read.
    TooLong,
    /// The row was erased from an earlier run. It carries nothing but its id and source.
    Erased,
}
