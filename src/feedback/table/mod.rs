//! The one table reader: CSV, plain text, JSON Lines and workbooks, as rows of text.
//!
//! ```no_run
//! # use slca::feedback::table::{Error, Table};
//! let table = Table::open("gold.csv".as_ref(), None, &["id", "labels"])?;
//! let labels = table.column("labels", "--label")?;
//! for row in table.rows() {
//!     println!("{}", row?.get(labels));
//! }
//! # Ok::<(), Error>(())
//! ```

mod bytes;
mod delimited;
mod error;
mod header;
mod json_lines;
mod limits;
mod open;
mod row;
mod sniff;
mod workbook;

use std::fmt;
use std::path::Path;

pub use error::{Error, Listing, Place, Problem};
pub use limits::Limit;
pub use row::{Flaw, Row};

use super::boxes::split_form;
use super::fold;
use bytes::Text;
use delimited::{Dialect, Records, Shape};
use open::Top;

/// A file or a sheet, whose rows can be read any number of times.
pub struct Table {
    place: Place,
    names: Vec<String>,
    top: Top,
    body: Body,
}

enum Body {
    Delimited {
        text: Text,
        dialect: Dialect,
        shape: Shape,
        /// Not named as a table, so no header is to be expected.
        is_plain: bool,
    },
    JsonLines(Text),
    Sheet {
        rows: Vec<Row>,
        hidden: bool,
    },
}

type RowStream<'a> = Box<dyn Iterator<Item = Result<Row, Problem>> + Send + 'a>;

impl Table {
    /// Opens a file, or standard input for `-`. Several sheets with data need a `sheet`.
    ///
    /// `expected` are the column names that the caller will ask for. They show which row is the
    /// header when its names are not the usual ones.
    pub fn open(path: &Path, sheet: Option<&str>, expected: &[&str]) -> Result<Self, Error> {
        let tables = Self::open_all(path, sheet, expected)?;
        <[Self; 1]>::try_from(tables).map(|[table]| table).map_err(|tables| {
            let sheets = tables.iter().filter_map(Self::sheet).map(str::to_owned);
            Place::of(path).error(Problem::SeveralSheets(sheets.collect()))
        })
    }

    /// As [`Table::open`], but without a `sheet` it gives every sheet that has data.
    pub fn open_all(path: &Path, sheet: Option<&str>, expected: &[&str]) -> Result<Vec<Self>, Error> {
        open::tables(path, sheet, expected).map_err(|problem| Place::of(path).error(problem))
    }

    /// The file and sheet, as messages name them.
    pub fn place(&self) -> &Place {
        &self.place
    }

    /// The sheet's name, in a workbook.
    pub fn sheet(&self) -> Option<&str> {
        self.place.sheet.as_deref()
    }

    /// Each column's name; blank where it has none.
    pub fn header(&self) -> &[String] {
        &self.names
    }

    /// Whether the columns have names.
    pub fn has_header(&self) -> bool {
        self.names.iter().any(|name| !name.is_empty())
    }

    /// A column's name, or else its number counted from 1.
    pub fn name(&self, column: usize) -> String {
        match self.names.get(column) {
            Some(name) if !name.is_empty() => name.clone(),
            _ => (column + 1).to_string(),
        }
    }

    /// The columns, for a message.
    pub fn listing(&self) -> Listing {
        if self.has_header() {
            Listing::Names(self.names.iter().filter(|name| !name.is_empty()).cloned().collect())
        } else {
            Listing::Count(self.names.len())
        }
    }

    /// The first column with this name, whatever its case, accents, spaces and punctuation.
    /// A number that is no column's name counts from 1.
    pub fn find(&self, name: &str) -> Option<usize> {
        position_of(name, &self.names).first().copied()
    }

    /// As [`Table::find`], for a column that must be there once. The error points to `flag`.
    pub fn column(&self, name: &str, flag: &'static str) -> Result<usize, Error> {
        let (positions, name) = (position_of(name, &self.names), name.to_owned());
        Err(self.place.error(match positions[..] {
            [column] => return Ok(column),
            [] => Problem::NoColumn { name, columns: self.listing(), flag },
            [first, second, ..] => Problem::DuplicateColumn { name, first: first + 1, second: second + 1, flag },
        }))
    }

    /// Streams the rows below the header, except blank ones and repeats of the header.
    /// An error is the last item.
    pub fn rows(&self) -> impl Iterator<Item = Result<Row, Error>> + Send + '_ {
        let rows = self.all_rows().unwrap_or_else(|problem| Box::new(std::iter::once(Err(problem))));
        rows.filter(|row| !row.as_ref().is_ok_and(|row| self.is_heading(row)))
            .map(|row| self.check(row?))
            .scan(false, |failed, row| (!std::mem::replace(failed, row.is_err())).then_some(row))
            .map(|row| row.map_err(|problem| self.place.error(problem)))
    }

    /// The rows above the header.
    pub fn title_rows(&self) -> &[Row] {
        &self.top.titles
    }

    pub(super) fn header_row(&self) -> Option<&Row> {
        self.top.header.as_ref()
    }

    pub(super) fn is_hidden(&self) -> bool {
        matches!(self.body, Body::Sheet { hidden: true, .. })
    }

    pub(super) fn starts_with_numbers(&self, column: usize) -> bool {
        header::holds_numbers(&self.top.data, column)
    }

    pub(super) fn is_one_column_form(&self) -> bool {
        self.top.data.iter().any(|row| split_form(row.get(0)).is_some())
    }

    /// In a single column with no known header, the first row's number if it could be one.
    pub(super) fn doubtful_header(&self) -> Option<u64> {
        let first = self.top.data.first()?;
        let is_plain = matches!(self.body, Body::Delimited { is_plain: true, .. });
        let cell = first.get(0);
        (!is_plain && split_form(cell).is_none() && header::could_be_name(cell)).then(|| first.number())
    }

    fn all_rows(&self) -> Result<RowStream<'_>, Problem> {
        Ok(match &self.body {
            Body::Delimited { text, dialect, .. } => Box::new(Records::new(text.reader()?, *dialect)),
            Body::JsonLines(text) => Box::new(json_lines::rows(text.reader()?, &self.names)),
            Body::Sheet { rows, .. } => Box::new(rows.iter().cloned().map(Ok)),
        })
    }

    /// Exports that were joined end to end repeat their header.
    fn is_heading(&self, row: &Row) -> bool {
        self.header_row().is_some_and(|header| row.number() <= header.number() || row.reads_as(header))
    }

    fn check(&self, row: Row) -> Result<Row, Problem> {
        match self.body {
            Body::Delimited { dialect: Dialect { separator: Some(separator), .. }, shape, .. } => {
                shape.check(row, separator)
            }
            _ => Ok(row),
        }
    }
}

/// Hides the rows, so that no log or panic can show them.
impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({})", self.place)
    }
}

/// Where a name is among columns or sheets: exactly, or else loosely, or else as a number.
fn position_of(name: &str, names: &[String]) -> Vec<usize> {
    let key = fold::key(name);
    let matching = |fits: &dyn Fn(usize, &str) -> bool| {
        let found: Vec<usize> = (0..names.len()).filter(|&index| fits(index, &names[index])).collect();
        (!found.is_empty()).then_some(found)
    };
    matching(&|_, other| !name.is_empty() && other == name)
        .or_else(|| matching(&|_, other| !key.is_empty() && fold::key(other) == key))
        .or_else(|| matching(&|index, _| name.parse() == Ok(index + 1)))
        .unwrap_or_default()
}
