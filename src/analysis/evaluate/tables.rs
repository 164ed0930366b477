//! Reads a file of labels: a column that lists them, or else columns of 0 and 1.

use std::path::Path;

use super::label_set::LabelSet;
use super::part::{Form, Part, unread};
use super::{Error, indicators};
use crate::consistency::Method;
use crate::feedback::cells::labels_in;
use crate::feedback::fold;
use crate::feedback::table::{self, Problem, Table};
use crate::run::Status;

const ID: &str = "id";
const LABELS: &str = "labels";
const FLAGS: [&str; 3] = ["--id", "--label", "--sheet"];

/// Names to look for in each table before the usual ones, since the tables of a study rarely all have the same.
#[derive(Clone, Debug, Default)]
pub struct Columns {
    /// In place of `id`.
    pub id: Option<String>,
    /// In place of `labels`.
    pub labels: Option<String>,
    /// In a workbook that has several tables of labels.
    pub sheet: Option<String>,
}

impl Columns {
    pub(super) fn id(&self, table: &Table) -> Result<usize, table::Error> {
        table.column(present(table, &self.id).unwrap_or(ID), "--id")
    }

    /// A table's part, which knows which of these names the table has.
    pub(super) fn part(&self, table: &Table, form: Form) -> Part {
        let found = [present(table, &self.id).is_some(), present(table, &self.labels).is_some(), self.has_sheet(table)];
        let mut part = Part::new(table.place(), form);
        part.flags = FLAGS.into_iter().zip(found).filter(|(_, found)| *found).map(|(flag, _)| flag).collect();
        part
    }

    /// A name that no table has is a slip, and the usual column must not stand in for it.
    pub(super) fn check<'a>(&self, parts: impl Iterator<Item = &'a Part>) -> Result<(), Error> {
        let used: Vec<_> = parts.flat_map(|part| &part.flags).collect();
        let given = FLAGS.into_iter().zip([&self.id, &self.labels, &self.sheet]);
        let unused =
            given.filter(|(flag, _)| !used.contains(&flag)).find_map(|(flag, name)| Some((flag, name.clone()?)));
        unused.map_or(Ok(()), |(flag, name)| Err(Error::NoSuchName { flag, name }))
    }

    fn has_sheet(&self, table: &Table) -> bool {
        self.sheet.as_deref().zip(table.sheet()).is_some_and(|(wanted, sheet)| fold::key(wanted) == fold::key(sheet))
    }

    fn labels<'a>(&'a self, table: &Table) -> Option<&'a str> {
        present(table, &self.labels).or(table.find(LABELS).map(|_| LABELS))
    }
}

fn present<'a>(table: &Table, name: &'a Option<String>) -> Option<&'a str> {
    name.as_deref().filter(|name| table.find(name).is_some())
}

/// The parts of a file, each with its method if the file is the table of a `--method all` run.
pub(super) fn read(
    path: &Path,
    tone: Option<&str>,
    columns: &Columns,
    labels: &LabelSet,
) -> Result<Vec<(Option<Method>, Part)>, Error> {
    let mut expected = vec![ID, LABELS];
    expected.extend([&columns.id, &columns.labels].into_iter().flatten().map(String::as_str));
    expected.extend(labels.category_spellings());
    let mut tables = Table::open_all(path, None, &expected)?;
    if let Some(wanted) = tables.iter().position(|table| columns.has_sheet(table)) {
        tables = vec![tables.swap_remove(wanted)];
    }
    let listing: Vec<_> = tables.iter().filter_map(|table| Some((table, columns.labels(table)?))).collect();
    match listing[..] {
        [] => Ok(indicators::read(&tables, tone, columns, labels)?.into_iter().map(|part| (None, part)).collect()),
        [(table, column)] => lists(table, columns.id(table)?, column, columns.part(table, Form::Lists)),
        _ => {
            let sheets = listing.iter().filter_map(|(table, _)| table.sheet()).map(str::to_owned).collect();
            Err(table::Error { place: table::Place::of(path), problem: Problem::SeveralSheets(sheets) }.into())
        }
    }
}

fn lists(table: &Table, id: usize, labels: &str, blank: Part) -> Result<Vec<(Option<Method>, Part)>, Error> {
    let each_method = Method::EACH.map(|method| Some((Some(method), table.find(&format!("{LABELS}_{method}"))?)));
    let columns = match each_method.into_iter().collect::<Option<Vec<_>>>() {
        Some(methods) if labels == LABELS => methods,
        _ => vec![(None, table.column(labels, "--label")?)],
    };
    let status = table.find("status");
    let mut parts = vec![blank; columns.len()];
    for row in table.rows() {
        let row = row?;
        let status = row.filled(status).and_then(Status::named).filter(|status| *status != Status::Empty);
        for (part, &(_, column)) in parts.iter_mut().zip(&columns) {
            let cell = row.get(column);
            if cell.starts_with('{') {
                return Err(Error::LooseRecords(table.place().clone()));
            }
            // Someone may have labelled a failed row by hand.
            part.add_row(row.get(id), row.number(), status.filter(|_| cell.is_empty()).and_then(unread));
            for label in labels_in(cell) {
                let spelling = part.spell(label);
                part.mark(spelling);
            }
        }
    }
    Ok(columns.into_iter().map(|(method, _)| method).zip(parts).collect())
}
