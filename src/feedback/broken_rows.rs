//! Finds a comment that an unquoted line break spread over two rows.
//!
//! Its second half would stand in the column of ids or wards, which is not masked and goes into reports. Some programs
//! also write short rows, by leaving out blank cells at the end, and those must be told apart.

use foldhash::HashMap;

use super::layout::Layout;
use super::table::{Flaw, Row};

/// More values than this are ids, which never repeat.
const MOST_VALUES: usize = 10_000;

#[derive(Default)]
pub(super) struct BrokenRows {
    /// The cells of the row before, if its last is a comment, and the look of its first.
    open: Option<(usize, Look)>,
    /// Rows that could go on from the one before, with their first cell.
    suspects: Vec<(u64, String)>,
    /// How often each first cell occurs.
    firsts: HashMap<String, u64>,
    /// Whole rows, less short ones.
    balance: i64,
}

/// What two ids or two dates of one file have in common.
#[derive(Clone, Copy, PartialEq)]
struct Look {
    has_digit: bool,
    spaces: usize,
}

impl BrokenRows {
    pub fn see(&mut self, row: &Row, layout: &Layout, columns: usize) {
        let (is_short, first) = (row.flaw() == Some(Flaw::Short), row.get(0));
        let cells = if is_short { row.cells().count() } else { columns };
        let look = Look { has_digit: first.contains(char::is_numeric), spaces: first.matches(' ').count() };
        self.balance += if is_short { -1 } else { 1 };
        if let Some((before, earlier)) = self.open.filter(|_| is_short && !layout.is_box(0)) {
            let fits = cells == 1 || before + cells - 1 == columns;
            let is_alike = look == earlier && (look.has_digit || layout.id == Some(0));
            if fits && !is_alike && self.suspects.len() < MOST_VALUES {
                self.suspects.push((row.number(), first.to_owned()));
            }
        }
        if let Some(count) = self.firsts.get_mut(first) {
            *count += 1;
        } else if self.firsts.len() < MOST_VALUES && layout.id != Some(0) {
            self.firsts.insert(first.to_owned(), 1);
        }
        self.open = layout.is_box(cells - 1).then_some((cells, look));
    }

    /// The first row that goes on from the one before. Where most rows are short, that is the program's habit.
    pub fn first(&self) -> Option<u64> {
        let is_usual = |first: &String| first.is_empty() || self.firsts.get(first).is_some_and(|count| *count > 1);
        self.suspects.iter().find(|(_, first)| !is_usual(first)).map(|(row, _)| *row).filter(|_| self.balance >= -1)
    }
}
