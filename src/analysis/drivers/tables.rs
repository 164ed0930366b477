//! Codes from a table: the columns named, or a column that lists labels, or else its columns of 0 and 1.

use std::collections::BTreeMap;
use std::path::Path;

use ndarray::{Array2, Axis};

use super::coded::{Entry, matrix};
use super::survey::{Survey, is_missing};
use super::{Code, Coded, Columns, Error, Notice, NoticeKind};
use crate::feedback::cells::{agreed_labels, labels_in, says_yes};
use crate::feedback::table::{Row, Table};
use crate::feedback::{Rating, fold};
use crate::run::Status;
use crate::stats::Observations;
use crate::taxonomy::{Label, Taxonomy};

const LABELS: &str = "labels";
/// More would be a column of free text.
const MOST_LABELS: usize = 500;

pub(super) fn read(path: &Path, columns: &Columns) -> Result<Coded, Error> {
    let named = [&columns.rating, &columns.labels, &columns.id].into_iter().flatten().chain(&columns.codes);
    let expected: Vec<_> = named.map(String::as_str).chain(["id", LABELS]).collect();
    let table = Table::open(path, columns.sheet.as_deref(), &expected)?;
    let column = |name: &Option<String>, flag| name.as_deref().map(|name| table.column(name, flag)).transpose();
    let (rating_at, status) = (column(&columns.rating, "--rating")?, table.find("status"));
    let id = column(&columns.id, "--id")?.or(table.find("id"));
    let alerts = table.find("alerts");
    let labels = column(&columns.labels, "--label")?.or(table.find(LABELS).filter(|_| columns.codes.is_empty()));

    let rating_column = rating_at.map(|at| table.name(at)).unwrap_or_default();
    let mut coded = Coded { place: table.place().to_string(), rating_column, ..Coded::default() };
    let (place, name) = (coded.place.clone(), coded.rating_column.clone());
    let mut entries = Vec::new();
    let rows = table.rows().filter_map(|row| {
        let read = |row: Row| {
            let status = row.filled(status).and_then(Status::named).unwrap_or(Status::Ok);
            let rating = rating(row.filled(rating_at).unwrap_or_default(), &place, row.number(), &name)?;
            let id = row.filled(id).map_or_else(|| row.number().to_string(), str::to_owned);
            entries.push(Entry {
                id,
                row: row.number(),
                status,
                rating,
                has_alert: row.filled(alerts).is_some_and(|cell| says_yes(cell) != Some(false)),
            });
            Ok((status == Status::Ok).then_some(row))
        };
        row.map_err(Error::from).and_then(read).transpose()
    });
    let unknown = match labels {
        Some(labels) => lists(rows, labels, &mut coded).map(|()| Vec::new())?,
        None => {
            let free = |at: &usize| ![rating_at, status, id].contains(&Some(*at));
            let candidates = candidates(&table, &columns.codes)?.into_iter().filter(free).collect();
            numbers(rows, &table, candidates, !columns.codes.is_empty(), &mut coded)?
        }
    };
    let read = entries.iter_mut().filter(|entry| entry.status == Status::Ok);
    read.zip(unknown).filter(|(_, unknown)| *unknown).for_each(|(entry, _)| entry.status = Status::Failed);
    Ok(Coded { entries, ..coded })
}

pub(super) fn rating(cell: &str, place: &str, row: u64, column: &str) -> Result<Option<f64>, Error> {
    match Rating::parse(cell) {
        Some(Rating(rating)) => Ok(Some(rating)),
        None if is_missing(cell) => Ok(None),
        None => Err(at(place, row, column, "not a rating. Write a number, or leave the cell blank.")),
    }
}

pub(super) fn at(place: &str, row: u64, column: &str, problem: &str) -> Error {
    Error::data(format!("{place}, row {row}, column \"{column}\""), problem)
}

fn lists(rows: impl Iterator<Item = Result<Row, Error>>, column: usize, coded: &mut Coded) -> Result<(), Error> {
    let (mut written, mut count) = (BTreeMap::<String, Vec<usize>>::new(), 0);
    for row in rows {
        for label in labels_in(row?.get(column)) {
            written.entry(label.to_owned()).or_default().push(count);
        }
        count += 1;
    }
    let mut having = BTreeMap::<String, Vec<usize>>::new();
    for (spelling, labels) in agreed_labels(&written.iter().map(|(spelling, rows)| (&**spelling, rows.len())).collect())
    {
        labels.into_iter().for_each(|label| having.entry(label).or_default().extend(&written[spelling]));
    }
    // Without ratings the table is only being ranked, and may have nothing to report.
    if having.len() > MOST_LABELS || having.is_empty() && !coded.rating_column.is_empty() {
        let problem = format!("{} different labels; expected 1 to {MOST_LABELS}, separated by |.", having.len());
        return Err(Error::data(&coded.place, problem));
    }
    let (taxonomy, mut values) = (Taxonomy::built_in(), Array2::zeros((count, having.len())));
    for (index, (name, rows)) in having.iter().enumerate() {
        rows.iter().for_each(|&row| values[[row, index]] = 1);
        let label = Some(Label::from(name.to_lowercase().as_str())).filter(|label| taxonomy.rank(label).is_some());
        coded.codes.push(label.map_or_else(|| Code::plain(name), |label| Code::of_label(&label, &taxonomy)));
    }
    (coded.values, coded.is_listed) = (Observations::Small(values), true);
    Ok(())
}

/// The columns that `names` stand for, or all.
fn candidates(table: &Table, names: &[String]) -> Result<Vec<usize>, Error> {
    let all = || 0..table.header().len();
    let mut found: Vec<_> = all().filter(|_| names.is_empty()).collect();
    for name in names {
        let starts = |at: &usize| {
            name.strip_suffix('*').is_some_and(|stem| fold::plain(&table.name(*at)).starts_with(&fold::plain(stem)))
        };
        match Vec::from_iter(all().filter(starts)) {
            matches if matches.is_empty() => found.push(table.column(name, "--codes")?),
            matches => found.extend(matches),
        }
    }
    found.sort_unstable();
    found.dedup();
    Ok(found)
}

/// Fills in the codes, and tells for each row whether a cell was missing, which leaves it out.
fn numbers(
    rows: impl Iterator<Item = Result<Row, Error>>,
    table: &Table,
    candidates: Vec<usize>,
    are_named: bool,
    coded: &mut Coded,
) -> Result<Vec<bool>, Error> {
    let (mut surveys, mut cells) = (vec![Survey::default(); candidates.len()], Vec::new());
    for (place, row) in rows.enumerate() {
        let row = row?;
        cells.extend(
            candidates.iter().zip(&mut surveys).map(|(&at, survey)| survey.read(row.get(at), place, row.number())),
        );
    }
    let having = |fits: fn(&Survey) -> bool| Vec::from_iter((0..surveys.len()).filter(|&index| fits(&surveys[index])));
    let (binary, graded) = (having(Survey::is_binary), having(Survey::is_graded));
    let name = |index: usize| table.name(candidates[index]);
    let taken = match () {
        () if are_named => having(|_| true),
        () if graded.len() > binary.iter().filter(|&&index| surveys[index].has_ones()).count() => {
            having(|survey| survey.is_binary() || survey.is_graded())
        }
        () => {
            coded.notices.extend(Notice::about(NoticeKind::OtherColumns, graded.into_iter().map(name)));
            binary
        }
    };
    for &index in &taken {
        if let Some(row) = if are_named { surveys[index].first_text_row } else { surveys[index].first_odd_row } {
            let problem = "not a code's value. Correct it, or choose the columns with --codes or --label.";
            return Err(at(&coded.place, row, &name(index), problem));
        }
    }
    if taken.is_empty() {
        let problem =
            format!("no \"{LABELS}\" column, and no column of 0 and 1. Name the codes with --codes or --label.");
        return Err(Error::data(&coded.place, problem));
    }
    let mut unknown = vec![false; cells.len() / candidates.len()];
    taken.iter().flat_map(|&index| surveys[index].unknown()).for_each(|&place| unknown[place] = true);
    coded.values = exact(matrix(cells, candidates.len()), &surveys, &taken);
    if taken.len() < candidates.len() {
        coded.values = coded.values.select(Axis(1), &taken);
    }
    if unknown.contains(&true) {
        coded.values = coded.values.select(Axis(0), &Vec::from_iter((0..unknown.len()).filter(|&at| !unknown[at])));
    }
    coded.codes = taken.into_iter().map(|index| Code::plain(&name(index))).collect();
    Ok(unknown)
}

/// Puts back the numbers that bytes could not hold, if the columns `taken` have any.
fn exact(bytes: Array2<u8>, surveys: &[Survey], taken: &[usize]) -> Observations {
    if taken.iter().all(|&column| surveys[column].unfit.is_empty()) {
        return Observations::Small(bytes);
    }
    let mut numbers = bytes.mapv(f64::from);
    for &column in taken {
        surveys[column].unfit.iter().for_each(|&(place, number)| numbers[[place, column]] = number);
    }
    Observations::Any(numbers)
}
