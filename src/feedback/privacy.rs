//! Joins the reader to the pseudonymiser, so that every command masks in the same way.

use std::path::{Path, PathBuf};

use super::pseudonymise::{Pseudonymiser, main_language, unmaskable_language};
use super::table::{self, Row, Table};
use super::{Boxes, Comment, Error, Feedback, Input, Pseudonymised};
use crate::taxonomy::Language;

/// How people are protected.
#[derive(Clone, Debug, Default)]
pub struct Privacy {
    /// A file of further names to mask, such as the hospital's staff list.
    pub names: Option<PathBuf>,
    /// Masks nothing.
    pub already_pseudonymised: bool,
    /// Lets comments leave the machine in a language whose names can't be masked.
    pub allow_unmasked_language: bool,
}

impl Privacy {
    /// Reads the list of names.
    pub(crate) fn pseudonymiser(&self) -> Result<Pseudonymiser, Error> {
        let names = self.names.as_deref().map(listed).transpose()?.unwrap_or_default();
        Ok(if self.already_pseudonymised { Pseudonymiser::off() } else { Pseudonymiser::new(names) })
    }
}

/// Checked files, with the pseudonymiser that suits them.
pub struct Masked {
    /// The files.
    pub feedback: Feedback,
    /// The language of most comments.
    pub language: Language,
    mask: Box<dyn Fn(&str) -> Pseudonymised + Send + Sync>,
    unmaskable: Option<&'static str>,
}

impl Masked {
    /// Checks the files and reads the list of names.
    pub fn open(input: &Input, privacy: &Privacy) -> Result<Self, Error> {
        let pseudonymiser = privacy.pseudonymiser()?;
        let feedback = Feedback::open(input)?;
        let language = main_language(feedback.sample());
        let pseudonymiser = pseudonymiser.assuming(language);
        let unmaskable = if privacy.already_pseudonymised { None } else { unmaskable_language(feedback.sample()) };
        Ok(Self { feedback, language, mask: Box::new(move |text| pseudonymiser.mask(text)), unmaskable })
    }

    /// The language of most comments, if names in it can't be masked.
    pub fn unmaskable_language(&self) -> Option<&'static str> {
        self.unmaskable
    }

    /// Streams one pseudonymised comment for every row.
    pub fn comments(&self) -> impl Iterator<Item = Result<Comment, Error>> + Send {
        self.feedback.comments(&*self.mask)
    }

    /// The same, but empties each row that `is_erased` by its position, its comment and its raw texts.
    pub(crate) fn screened<'a>(
        &'a self,
        is_erased: impl Fn(u64, &Comment, &Boxes) -> bool + Send + 'a,
    ) -> impl Iterator<Item = Result<Comment, Error>> + Send + 'a {
        self.feedback.screened(&*self.mask, is_erased)
    }

    /// A hash of all the rows, by which an export is known.
    pub(crate) fn hash(&self) -> &str {
        &self.feedback.hash
    }
}

/// Every cell of a list of names or words: a first row that looks like a header may well be one.
pub fn listed(path: &Path) -> Result<Vec<String>, table::Error> {
    let mut names = Vec::new();
    for table in Table::open_all(path, None, &[])? {
        let mut take = |row: &Row| names.extend(row.cells().filter(|cell| !cell.is_empty()).map(str::to_owned));
        table.title_rows().iter().chain(table.header_row()).for_each(&mut take);
        table.rows().try_for_each(|row| row.map(|row| take(&row)))?;
    }
    Ok(names)
}
