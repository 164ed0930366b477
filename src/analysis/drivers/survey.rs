//! What a column of would-be numbers holds.

use crate::feedback::cells::says_yes;

const TOP_SCORE: u8 = 4;

/// One column, read from the top down.
#[derive(Clone, Default)]
pub(super) struct Survey {
    /// How many cells have each score, from 0.
    scores: [usize; TOP_SCORE as usize + 1],
    others: usize,
    pub first_odd_row: Option<u64>,
    pub first_text_row: Option<u64>,
    /// The places of the cells that hold no number.
    blanks: Vec<usize>,
    /// The numbers that no byte can hold, with their places.
    pub unfit: Vec<(usize, f64)>,
}

pub(super) fn is_missing(cell: &str) -> bool {
    ["", "na", "n/a", "nan", "null", "-"].iter().any(|word| cell.eq_ignore_ascii_case(word))
}

impl Survey {
    /// The cell's number, as near as a byte comes. `place` counts the rows read; `row` is as a spreadsheet has it.
    #[inline]
    pub fn read(&mut self, cell: &str, place: usize, row: u64) -> u8 {
        match cell.as_bytes() {
            [digit] if digit.wrapping_sub(b'0') <= TOP_SCORE => self.count(digit - b'0'),
            _ => self.read_spelt(cell, place, row),
        }
    }

    fn count(&mut self, score: u8) -> u8 {
        self.scores[usize::from(score)] += 1;
        score
    }

    fn read_spelt(&mut self, cell: &str, place: usize, row: u64) -> u8 {
        let number = match cell {
            _ if is_missing(cell) => {
                self.blanks.push(place);
                return 0;
            }
            _ if let Ok(number) = cell.replace(',', ".").parse::<f64>() => {
                Some(number).filter(|number| number.abs() < 1e9)
            }
            // A lone letter is more often a sex than a no.
            _ => says_yes(cell).filter(|_| cell.len() > 1 || cell.eq_ignore_ascii_case("x")).map(f64::from),
        };
        let byte = number.unwrap_or_default() as u8;
        match number {
            Some(number) if number != f64::from(byte) => self.unfit.push((place, number)),
            Some(_) if byte <= TOP_SCORE => return self.count(byte),
            Some(_) => {}
            None => {
                self.blanks.push(place);
                self.first_text_row.get_or_insert(row);
            }
        }
        self.others += 1;
        self.first_odd_row.get_or_insert(row);
        byte
    }

    /// The places of the cells whose value is unknown. In a column with no 0, people leave blank what is absent.
    pub fn unknown(&self) -> &[usize] {
        if self.scores[0] == 0 && self.others == 0 { &[] } else { &self.blanks }
    }

    pub fn has_ones(&self) -> bool {
        self.scores[1] > 0
    }

    pub fn is_binary(&self) -> bool {
        !self.has_grades() && self.is_mostly_scores()
    }

    pub fn is_graded(&self) -> bool {
        self.has_grades() && self.scores[0] > 0 && self.is_mostly_scores()
    }

    fn has_grades(&self) -> bool {
        self.scores[2..].iter().any(|&count| count > 0)
    }

    /// A few stray cells are slips to report, and no reason to pass over a column in silence.
    fn is_mostly_scores(&self) -> bool {
        self.scores.iter().sum::<usize>() > 50 * self.others
    }
}
