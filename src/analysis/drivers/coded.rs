//! Comments as rows of numbers, from a run or a table. A row whose codes are unknown has no numbers.

use std::collections::HashSet;
use std::path::Path;

use ndarray::Array2;

use super::{Error, Notice, tables};
use crate::feedback::{Rating, fold};
use crate::run::{Record, Run, Status};
use crate::stats::Observations;
use crate::taxonomy::{Label, Language, Taxonomy};

/// Where the ratings and the codes are.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    /// In a run: the column that it took ratings from, or one that it kept.
    pub rating: Option<String>,
    /// In a table: the columns of numbers. A name that ends in `*` stands for all that start so.
    pub codes: Vec<String>,
    /// In a table: the column that lists each row's labels, in place of `labels`.
    pub labels: Option<String>,
    /// In a table: in place of `id`.
    pub id: Option<String>,
    /// In a workbook.
    pub sheet: Option<String>,
}

/// A label, or a column of scores.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Code {
    /// As in a table.
    pub id: String,
    /// In English and in French.
    names: [String; 2],
}

impl Code {
    pub(super) fn plain(id: &str) -> Self {
        Self { id: id.to_owned(), names: [id; 2].map(str::to_owned) }
    }

    pub(crate) fn of_label(label: &Label, taxonomy: &Taxonomy) -> Self {
        let names = [Language::En, Language::Fr].map(|language| taxonomy.label_name(label, language));
        Self { id: label.to_string(), names }
    }

    /// For people to read.
    pub fn name(&self, language: Language) -> &str {
        &self.names[usize::from(language == Language::Fr)]
    }
}

/// One input row.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub id: String,
    /// As a spreadsheet numbers it.
    pub row: u64,
    pub status: Status,
    pub rating: Option<f64>,
    pub has_alert: bool,
}

/// Coded comments.
#[derive(Clone, Debug, Default)]
pub struct Coded {
    /// The columns.
    pub codes: Vec<Code>,
    /// The run that they come from, if they do.
    pub run: Option<Run>,
    pub(crate) place: String,
    pub(crate) rating_column: String,
    pub(crate) entries: Vec<Entry>,
    /// A row for each entry whose status is `ok`.
    pub(crate) values: Observations,
    /// Whether the codes are lists of labels, in which one that is never named is absent.
    pub(crate) is_listed: bool,
    pub(crate) repeated: usize,
    pub(crate) notices: Vec<Notice>,
}

impl Coded {
    /// Reads a run's folder or a table. A run of `slca code` gives its scores, and any other its labels.
    pub fn read(path: &Path, columns: &Columns) -> Result<Self, Error> {
        if path.is_dir() { Self::of_run(Run::open(path)?, columns) } else { tables::read(path, columns) }
    }

    /// Whether some code is a score, not a yes or no.
    pub fn is_graded(&self) -> bool {
        self.values.rows().flatten().any(|value| value != 0.0 && value != 1.0)
    }

    fn of_run(run: Run, columns: &Columns) -> Result<Self, Error> {
        let (taxonomy, place) = (run.taxonomy()?, run.path().display().to_string());
        if !columns.codes.is_empty() || columns.labels.is_some() {
            return Err(Error::data(place, "a run's codes are its labels. --codes and --label are for a table."));
        }
        let kept = columns.rating.as_deref().map(|name| kept_column(&run, name)).transpose()?.flatten();
        let codes: Vec<_> = taxonomy.labels().map(|label| Code::of_label(&label, &taxonomy)).collect();
        let (mut entries, mut values, mut seen, mut repeated) = (Vec::new(), Vec::new(), HashSet::new(), 0);
        for record in run.records()? {
            let record = record?;
            if record.status == Status::Ok {
                if !seen.insert(record.identity()) {
                    repeated += 1;
                    continue;
                }
                let start = values.len();
                values.resize(start + codes.len(), 0);
                scores(&record, &taxonomy).for_each(|(rank, score)| values[start + rank] = score);
            }
            let Record { id, status, rating, alerts, source, .. } = &record;
            let rating = match kept.as_ref().map(|column| (column, record.kept.get(column))) {
                Some((column, cell)) => tables::rating(cell.map_or("", String::as_str), &place, source.row, column)?,
                None => rating.map(|Rating(rating)| rating),
            };
            entries.push(Entry {
                id: id.to_string(),
                row: source.row,
                status: *status,
                rating,
                has_alert: !alerts.is_empty(),
            });
        }
        let own = run.manifest.input.files.iter().find_map(|file| file.columns.rating.clone());
        Ok(Self {
            values: Observations::Small(matrix(values, codes.len())),
            rating_column: kept.or(own).unwrap_or_default(),
            run: Some(run),
            is_listed: true,
            notices: Vec::new(),
            codes,
            place,
            entries,
            repeated,
        })
    }
}

pub(super) fn matrix(values: Vec<u8>, width: usize) -> Array2<u8> {
    Array2::from_shape_vec((values.len() / width, width), values).expect("whole rows")
}

/// Each label's rank, with its score if it has one and else 1.
fn scores(record: &Record, taxonomy: &Taxonomy) -> impl Iterator<Item = (usize, u8)> {
    let labels = record.labels.iter().filter_map(|kept| Some((taxonomy.rank(&kept.label)?, 1)));
    labels.chain(record.scores.iter().filter_map(|(code, &score)| Some((taxonomy.category_rank(code)?, score))))
}

/// The kept column of this name, or `None` for the run's own ratings.
fn kept_column(run: &Run, name: &str) -> Result<Option<String>, Error> {
    let columns = || run.manifest.input.files.iter().map(|file| &file.columns);
    let fits = |column: &str| fold::key(column) == fold::key(name);
    if columns().filter_map(|columns| columns.rating.as_deref()).any(|own| fits(own) || fits("rating")) {
        return Ok(None);
    }
    columns().flat_map(|columns| &columns.keep).find(|column| fits(column)).cloned().map(Some).ok_or_else(|| {
        let problem = format!("this run has no ratings from a column \"{name}\". Make it again with --rating.");
        Error::data(run.path().display(), problem)
    })
}
