//! Labelled comments to learn from.

use std::collections::{BTreeMap, BTreeSet};

use super::Error;
use crate::feedback::cells::{agreed_labels, labels_in};
use crate::feedback::table::Problem;
use crate::feedback::{self, Input, Masked, Privacy, Standing, Texts};

/// A pseudonymised comment and its right labels.
#[derive(Clone, Debug)]
pub struct Example {
    /// What the patient wrote.
    pub texts: Texts,
    /// May be empty.
    pub labels: BTreeSet<String>,
    /// Rows of one group are never on both sides of a split.
    pub group: Option<String>,
}

/// Examples, and the count of the rows that gave none.
#[derive(Clone, Debug, Default)]
pub struct Examples {
    /// In the order of the input.
    pub rows: Vec<Example>,
    /// Rows with no text.
    pub empty: usize,
    /// Rows whose labels are not known.
    pub unlabelled: usize,
    /// Rows that are opted out, erased or too long.
    pub excluded: usize,
}

/// Where a table has its labels.
#[derive(Clone, Debug)]
pub struct LabelColumns {
    /// `|` separates a row's labels.
    pub label: String,
    /// See [`Example::group`].
    pub group: Option<String>,
    /// Whether a blank cell means "no label applies" rather than "not labelled yet".
    pub blank_is_none: bool,
}

impl Examples {
    /// Reads and pseudonymises tables.
    pub fn read(mut input: Input, privacy: &Privacy, columns: &LabelColumns) -> Result<Self, Error> {
        input.columns.keep = [&columns.label].into_iter().chain(&columns.group).cloned().collect();
        let masked = Masked::open(&input.undated(), privacy).map_err(|error| columns.blame(error))?;
        let mut examples = Self::default();
        for comment in masked.comments() {
            let comment = comment?;
            let files = masked.feedback.survey().files.iter();
            let cell = |rank: usize| files.clone().find_map(|file| comment.kept.get(file.columns.keep.get(rank)?));
            let labels = BTreeSet::from_iter(cell(0).into_iter().flat_map(|cell| labels_in(cell)).map(str::to_owned));
            let group = cell(1).filter(|group| !group.is_empty()).cloned();
            match comment.standing {
                Standing::Excluded(_) => examples.excluded += 1,
                _ if comment.texts.is_blank() => examples.empty += 1,
                _ if labels.is_empty() && !columns.blank_is_none => examples.unlabelled += 1,
                _ => examples.rows.push(Example { texts: comment.texts, labels, group }),
            }
        }
        examples.agree_on_labels();
        Ok(examples)
    }

    fn agree_on_labels(&mut self) {
        let mut counts = BTreeMap::new();
        self.rows.iter().flat_map(|row| &row.labels).for_each(|label| *counts.entry(label.as_str()).or_default() += 1);
        let agreed = agreed_labels(&counts);
        let of = |row: &Example| row.labels.iter().flat_map(|label| agreed[label.as_str()].clone()).collect();
        let labels = Vec::from_iter(self.rows.iter().map(of));
        self.rows.iter_mut().zip(labels).for_each(|(row, labels)| row.labels = labels);
    }
}

impl LabelColumns {
    /// The reader knows these columns as kept ones.
    fn blame(&self, mut error: feedback::Error) -> feedback::Error {
        if let feedback::Error::Table(error) = &mut error
            && let Problem::NoColumn { name, flag, .. } | Problem::DuplicateColumn { name, flag, .. } =
                &mut error.problem
            && *flag == "--keep"
        {
            *flag = if *name == self.label { "--label" } else { "--group" };
        }
        error
    }
}
