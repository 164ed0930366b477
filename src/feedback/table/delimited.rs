//! Rows of a CSV or plain text file.
//!
//! A CSV parser accepts any input: it skips blank lines, which shifts row numbers, and lets a
//! stray quotation mark swallow the rows below. So `csv_core` is driven one cell at a time, and
//! each cell is checked against the bytes that it came from.

use std::io::{self, BufRead};
use std::ops::Range;

use csv_core::{ReadFieldResult, ReaderBuilder};

use super::{Flaw, Problem, Row};

pub(super) const MAX_CELL_BYTES: usize = 64 << 20;
const NEVER_IN_UTF8: u8 = 0xFF;
/// Most cells end within this many bytes, where a plain loop beats a vectorised search.
const SHORT_CELL: usize = 12;

/// How a text file is cut into cells.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    /// `None` for a single column.
    pub separator: Option<u8>,
    pub quoting: bool,
}

impl Dialect {
    /// Where a line's cells are. `None` for one that has a quotation mark other than a pair around it.
    fn cut(self, line: &[u8]) -> impl Iterator<Item = Option<Range<usize>>> {
        let separator = self.separator.unwrap_or(NEVER_IN_UTF8);
        let mark = if self.quoting { b'"' } else { NEVER_IN_UTF8 };
        let mut next = 0;
        std::iter::from_fn(move || {
            let (start, rest) = (next, line.get(next..)?);
            let (cell, end) = match rest.strip_prefix(&[mark]).and_then(|inside| memchr::memchr(mark, inside)) {
                Some(length) => (start + 1..start + 1 + length, start + length + 2),
                None => {
                    let early = rest.iter().take(SHORT_CELL).position(|&byte| byte == separator || byte == mark);
                    let end = start + early.or_else(|| memchr::memchr2(separator, mark, rest)).unwrap_or(rest.len());
                    (start..end, end)
                }
            };
            next = end + 1;
            Some(line.get(end).is_none_or(|&byte| byte == separator).then_some(cell))
        })
    }
}

/// The rows that are not blank.
pub(super) struct Records<R> {
    input: R,
    dialect: Dialect,
    parser: csv_core::Reader,
    /// The current cell as written, and as parsed.
    raw: Vec<u8>,
    parsed: Vec<u8>,
    row: Row,
    last_byte: u8,
}

impl<R: BufRead> Records<R> {
    pub fn new(input: R, dialect: Dialect) -> Self {
        let parser =
            ReaderBuilder::new().delimiter(dialect.separator.unwrap_or(NEVER_IN_UTF8)).quoting(dialect.quoting).build();
        Self { input, dialect, parser, raw: Vec::new(), parsed: vec![0; 1024], row: Row::new(0), last_byte: 0 }
    }

    fn next_row(&mut self) -> Result<Option<Row>, Problem> {
        loop {
            let Some(blank_lines) = self.skip_blank_lines()? else {
                return Ok(None);
            };
            self.row.reset(self.row.number() + blank_lines + 1);
            if !self.read_simple_line()? {
                while !self.read_cell()? {}
            }
            if !self.row.is_blank() {
                return Ok(Some(self.row.clone()));
            }
        }
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.input.fill_buf()?.first().copied())
    }

    /// How many there were, or `None` at the end of the file.
    fn skip_blank_lines(&mut self) -> io::Result<Option<u64>> {
        let mut lines = 0;
        while let Some(byte) = self.peek()? {
            if !matches!(byte, b'\r' | b'\n' | b' ') {
                return Ok(Some(lines));
            }
            lines += u64::from(byte == b'\r' || (byte == b'\n' && self.last_byte != b'\r'));
            self.last_byte = byte;
            self.input.consume(1);
        }
        Ok(None)
    }

    /// Reads the whole row if it is one line, at hand and simply quoted, which is much faster than the parser.
    fn read_simple_line(&mut self) -> io::Result<bool> {
        let input = self.input.fill_buf()?;
        let Some(end) = memchr::memchr2(b'\n', b'\r', input) else { return Ok(false) };
        let line = str::from_utf8(&input[..end]).map_err(io::Error::other)?;
        if !self.row.fill(line, self.dialect.cut(line.as_bytes())) {
            return Ok(false);
        }
        self.last_byte = input[end];
        self.input.consume(end + 1);
        Ok(true)
    }

    /// Adds a cell to the row, and tells whether it was the last.
    fn read_cell(&mut self) -> Result<bool, Problem> {
        let (row, column) = (self.row.number(), self.row.width() + 1);
        // In `a, "b, c"` the parser would not see the quotation mark as opening the cell.
        while self.peek()? == Some(b' ') {
            self.input.consume(1);
        }
        self.raw.clear();
        let mut length = 0;
        let is_last = loop {
            let input = self.input.fill_buf()?;
            let (result, read, written) = self.parser.read_field(input, &mut self.parsed[length..]);
            self.raw.extend_from_slice(&input[..read]);
            self.input.consume(read);
            length += written;
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::OutputFull if length >= MAX_CELL_BYTES => {
                    return Err(Problem::HugeCell { row, column });
                }
                ReadFieldResult::OutputFull => self.parsed.resize(length * 2, 0),
                ReadFieldResult::End => break true,
                ReadFieldResult::Field { record_end } => {
                    // Unless the file ends here, the last byte read is the one that ends the cell.
                    self.last_byte = if read > 0 { self.raw.pop().unwrap_or(0) } else { 0 };
                    break record_end;
                }
            }
        };
        let raw = self.raw.trim_ascii_end();
        let cell = if !self.dialect.quoting || !raw.starts_with(b"\"") || is_well_quoted(raw) {
            &self.parsed[..length]
        } else if count(raw, b"\r\n") == 0 && count(raw, b"\"").is_multiple_of(2) {
            // `"Parfait" selon ma fille`: the marks are the patient's own.
            raw
        } else {
            return Err(Problem::UnbalancedQuote { row, column });
        };
        self.row.push(str::from_utf8(cell).map_err(io::Error::other)?);
        Ok(is_last)
    }
}

impl<R: BufRead> Iterator for Records<R> {
    type Item = Result<Row, Problem>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_row().transpose()
    }
}

fn count(text: &[u8], any_of: &[u8]) -> usize {
    text.iter().filter(|byte| any_of.contains(byte)).count()
}

/// Whether the cell is between quotation marks, with each one inside doubled.
fn is_well_quoted(raw: &[u8]) -> bool {
    let [b'"', inside @ .., b'"'] = raw else {
        return false;
    };
    !inside.contains(&b'"') || inside.split(|&byte| byte != b'"').all(|marks| marks.len() % 2 == 0)
}

/// How many cells the rows of a file should have.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub columns: usize,
    /// More than `columns` when every row ends with a separator.
    pub cells: usize,
}

impl Shape {
    /// Refuses a row whose cells may have shifted, and marks a suspect one.
    pub fn check(self, mut row: Row, separator: u8) -> Result<Row, Problem> {
        let Self { columns, cells } = self;
        let spills = (columns..row.width()).any(|column| !row.get(column).is_empty());
        if spills || row.width() > cells {
            let (row, cells, separator) = (row.number(), row.width(), separator.into());
            return Err(Problem::TooManyCells { row, cells, columns, separator });
        }
        if row.has_line_break() && row.cells().any(|cell| self.holds_rows(cell, separator)) {
            row.flaw = Some(Flaw::RowsInsideCell);
        } else if row.width() < columns {
            row.flaw = Some(Flaw::Short);
        }
        Ok(row)
    }

    /// Two stray quotation marks make a valid cell, with a row's worth of separators for each
    /// line. In prose, a space follows them.
    fn holds_rows(self, cell: &str, separator: u8) -> bool {
        let breaks = cell.lines().filter(|line| !line.is_empty()).count().saturating_sub(1);
        let pairs = cell.as_bytes().windows(2);
        let separators = pairs.filter(|pair| pair[0] == separator && !b" \r".contains(&pair[1]));
        breaks > 0 && separators.count() >= breaks * (self.columns - 1).max(1)
    }
}

#[cfg(test)]
mod tests {
    use std::io::BufReader;

    use super::{Dialect, Records};

    /// Through a buffer of one byte no line is ever at hand, so the parser reads them all.
    #[test]
    fn simple_lines_are_read_as_the_parser_would() {
        let pieces =
            ["a", "a longer piece", ",", ",", "\"", "\",", ",\"", " ", "\u{a0}", "e\u{301}", "’", "\n", "\r\n"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let text = String::from_iter((0..random.usize(..12)).filter_map(|_| random.choice(pieces))) + "\n";
            let dialect = Dialect { separator: random.choice([Some(b','), None]).flatten(), quoting: random.bool() };
            let [whole, bytewise] = [text.len(), 1].map(|capacity| {
                let rows = Records::new(BufReader::with_capacity(capacity, text.as_bytes()), dialect);
                let rows = rows.map(|row| row.map(|row| (row.number(), Vec::from_iter(row.cells().map(String::from)))));
                rows.collect::<Result<Vec<_>, _>>().map_err(|problem| problem.to_string())
            });
            assert_eq!(whole, bytewise, "{text:?}");
        }
    }
}
