//! One row of cells, whatever the format.

use std::fmt;
use std::ops::Range;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// A row's cells as text, trimmed and in Unicode's composed form (NFC).
#[derive(Clone, Default)]
pub struct Row {
    number: u64,
    /// It holds every cell, which saves an allocation for each.
    text: String,
    spans: Vec<Range<usize>>,
    pub(super) flaw: Option<Flaw>,
}

/// A sign that a row of a text file, though valid, is not what its author meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It has fewer cells than the header.
    Short,
    /// A quoted cell has lines that look like rows.
    RowsInsideCell,
}

impl Row {
    pub(super) fn new(number: u64) -> Self {
        Self { number, ..Self::default() }
    }

    /// The row's number as a spreadsheet shows it, counting from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// The cell in a column; blank if the row stops before it.
    #[inline]
    pub fn get(&self, column: usize) -> &str {
        self.spans.get(column).map_or("", |span| &self.text[span.clone()])
    }

    /// The cell in an optional column, unless it is blank.
    pub fn filled(&self, column: Option<usize>) -> Option<&str> {
        Some(self.get(column?)).filter(|cell| !cell.is_empty())
    }

    /// The cells, from the first column.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|column| self.get(column))
    }

    /// What is suspect in the row's shape.
    pub fn flaw(&self) -> Option<Flaw> {
        self.flaw
    }

    pub(super) fn width(&self) -> usize {
        self.spans.len()
    }

    pub(super) fn is_blank(&self) -> bool {
        self.spans.iter().all(Range::is_empty)
    }

    /// Whether both have the same text, whatever its case and wherever the cells end.
    pub(super) fn reads_as(&self, other: &Self) -> bool {
        let [ours, theirs] = [self, other].map(|row| row.cells().flat_map(str::bytes));
        ours.map(|byte| byte.to_ascii_lowercase()).eq(theirs.map(|byte| byte.to_ascii_lowercase()))
    }

    pub(super) fn has_line_break(&self) -> bool {
        memchr::memchr(b'\n', self.text.as_bytes()).is_some()
    }

    pub(super) fn push(&mut self, cell: &str) {
        let (cell, start) = (&cell[unpadded(cell, 0..cell.len())], self.text.len());
        if is_composed(cell) {
            self.text.push_str(cell);
        } else {
            self.text.extend(cell.nfc());
        }
        self.spans.push(start..self.text.len());
    }

    /// Fills an empty row with parts of a line, in one copy. It stays empty if a part is `None`, or if the line is
    /// not composed.
    pub(super) fn fill(&mut self, line: &str, mut cells: impl Iterator<Item = Option<Range<usize>>>) -> bool {
        let is_filled = cells.try_for_each(|span| span.map(|span| self.spans.push(unpadded(line, span)))).is_some()
            && is_composed(line);
        if is_filled {
            self.text.push_str(line);
        } else {
            self.spans.clear();
        }
        is_filled
    }

    /// Adds blank cells up to a column.
    pub(super) fn skip_to(&mut self, column: usize) {
        self.spans.resize(column.max(self.width()), 0..0);
    }

    /// Empties the row and keeps its memory.
    pub(super) fn reset(&mut self, number: u64) {
        self.number = number;
        self.text.clear();
        self.spans.clear();
    }
}

/// Byte-order marks, padding and end-of-file marks come with joined or older exports.
#[inline]
fn unpadded(text: &str, span: Range<usize>) -> Range<usize> {
    let bytes = &text.as_bytes()[span.clone()];
    if bytes.first().is_none_or(u8::is_ascii_graphic) && bytes.last().is_none_or(u8::is_ascii_graphic) {
        return span;
    }
    let is_padding = |c: char| c.is_whitespace() || matches!(c, '\0' | '\x1a' | '\u{200b}' | '\u{feff}');
    let rest = text[span.clone()].trim_start_matches(is_padding);
    let start = span.end - rest.len();
    start..start + rest.trim_end_matches(is_padding).len()
}

fn is_composed(text: &str) -> bool {
    // Nothing below U+0300, whose first byte is 0xCC, can be composed.
    text.is_ascii() || text.bytes().fold(0, u8::max) < 0xCC || is_nfc(text)
}

/// Hides the cells, so that no log or panic can show them.
impl fmt::Debug for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Row({}, {} cells)", self.number, self.width())
    }
}
