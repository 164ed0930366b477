//! The quick pass over every row, which finds what is wrong before any request is paid for.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::sync::LazyLock;

use super::broken_rows::BrokenRows;
use super::date_order::DateEvidence;
use super::filler::{is_filler, is_formula_error};
use super::fingerprint::Fingerprint;
use super::layout::Layout;
use super::opt_out::{OptOutList, Wish, check_not_rounded};
use super::sample::Sample;
use super::table::{Flaw, Row, Table};
use super::wards::Spellings;
use super::{DateOrder, Error, FileSurvey, NoticeKind, Rows, rating};
use crate::lexicon::CELLS;

/// The mark of an undecodable byte, and what "é" and "’" become when decoded twice.
const GARBLED: [&str; 3] = ["\u{FFFD}", "Ã©", "â€"];

static TOTALS: LazyLock<Vec<&str>> = LazyLock::new(|| CELLS.entries("total").collect());

/// What the pass carries from one table to the next.
pub(super) struct FirstPass<'a> {
    opt_outs: Option<&'a OptOutList>,
    date_order: Option<DateOrder>,
    max_chars: usize,
    /// Fingerprints, since the ids themselves would take several times the memory.
    ids: BTreeSet<u64>,
    hasher: RandomState,
    scale: Option<f64>,
    pub matched_opt_outs: HashSet<&'a str>,
    pub sample: Sample,
    pub fingerprint: Fingerprint,
}

/// What the pass finds in one table.
#[derive(Default)]
pub(super) struct Findings {
    pub oddities: BTreeMap<NoticeKind, Rows>,
    pub wards: Spellings,
    dates: DateEvidence,
}

impl Findings {
    fn note_if(&mut self, condition: bool, kind: NoticeKind, row: &Row) {
        if condition {
            self.oddities.entry(kind).or_default().add(row.number());
        }
    }
}

impl<'a> FirstPass<'a> {
    pub fn new(opt_outs: Option<&'a OptOutList>, date_order: Option<DateOrder>, max_chars: usize) -> Self {
        Self {
            opt_outs,
            date_order,
            max_chars,
            ids: BTreeSet::new(),
            hasher: RandomState::new(),
            scale: None,
            matched_opt_outs: HashSet::new(),
            sample: Sample::default(),
            fingerprint: Fingerprint::default(),
        }
    }

    pub fn survey(&mut self, table: &Table, layout: &Layout) -> Result<(FileSurvey, Findings), Error> {
        let place = table.place();
        if self.opt_outs.is_some() && layout.id.is_none() {
            return Err(Error::OptOutWithoutIds { place: place.clone(), columns: table.listing() });
        }
        let (mut unnamed, named): (Vec<usize>, Vec<usize>) =
            layout.left_out(table).into_iter().partition(|&index| table.header()[index].is_empty());
        if !table.has_header() {
            unnamed.clear();
        }
        let unread =
            [(NoticeKind::UnnamedColumn, unnamed), (NoticeKind::CommentsLeftOut, layout.comments_left_out(table))];
        let mut found = Findings::default();
        for title in table.title_rows() {
            found.note_if(true, NoticeKind::TitleRows, title);
        }
        let (mut rows, mut broken) = (0, BrokenRows::default());
        for row in table.rows() {
            let row = row?;
            rows += 1;
            self.fingerprint.add(&row);
            check_shape(&row, &mut found);
            broken.see(&row, layout, table.header().len());
            for (kind, columns) in &unread {
                let is_filled = columns.iter().any(|&index| !row.get(index).is_empty());
                found.note_if(is_filled, *kind, &row);
            }
            if !self.opted_out(table, layout, &row, &mut found)? {
                self.check_texts(layout, &row, &mut found);
                self.check_details(layout, &row, &mut found);
            }
        }
        if let Some(row) = broken.first() {
            return Err(Error::BrokenRow { place: place.clone(), row });
        }
        let date_order = match (self.date_order, layout.date) {
            (None, Some(column)) => found.dates.decide(table, column)?,
            (given, column) => given.filter(|_| column.is_some()),
        };
        found.oddities.extend(std::mem::take(&mut found.dates).left_blank(date_order));
        let survey = FileSurvey {
            file: place.file.to_string(),
            sheet: place.sheet.as_deref().map(str::to_owned),
            rows,
            columns: layout.taken(table),
            left_out: named.into_iter().map(|index| table.name(index)).collect(),
            date_order,
        };
        Ok((survey, found))
    }

    fn opted_out(&mut self, table: &Table, layout: &Layout, row: &Row, found: &mut Findings) -> Result<bool, Error> {
        let wish = layout.opt_out.map_or(Wish::Agrees, |column| column.wish(row));
        found.note_if(wish == Wish::Unclear, NoticeKind::UnclearOptOut, row);
        let Some(id) = row.filled(layout.id) else {
            found.note_if(layout.id.is_some(), NoticeKind::MissingId, row);
            found.note_if(self.opt_outs.is_some(), NoticeKind::OptOutUnchecked, row);
            return Ok(wish != Wish::Agrees);
        };
        let repeated = !self.ids.insert(self.hasher.hash_one(id));
        found.note_if(repeated, NoticeKind::RepeatedId, row);
        if let Some(list) = self.opt_outs {
            check_not_rounded(id, table.place(), row.number())?;
            if let Some(key) = list.find(id) {
                self.matched_opt_outs.insert(key);
                return Ok(true);
            }
        }
        Ok(wish != Wish::Agrees)
    }

    fn check_texts(&mut self, layout: &Layout, row: &Row, found: &mut Findings) {
        let boxes = layout.boxes(row);
        let is_damaged = |text: &str| is_formula_error(text) || GARBLED.iter().any(|mark| text.contains(mark));
        found.note_if(boxes.iter().any(|(_, text)| is_damaged(text)), NoticeKind::DamagedText, row);
        let too_long = boxes.exceed(self.max_chars);
        found.note_if(too_long, NoticeKind::TooLong, row);
        let longest = boxes.iter().max_by_key(|(_, text)| text.len());
        if let Some((_, text)) = longest.filter(|&(field, text)| !too_long && !is_filler(field, text)) {
            self.sample.offer(text);
        }
    }

    fn check_details(&mut self, layout: &Layout, row: &Row, found: &mut Findings) {
        if let Some(date) = row.filled(layout.date) {
            found.dates.add(row.number(), date);
        }
        if let Some(ward) = row.filled(layout.ward) {
            found.wards.add(row.number(), ward);
        }
        if let Some(rating) = row.filled(layout.rating).map(rating::read) {
            found.note_if(rating.is_none(), NoticeKind::UnreadableRating, row);
            if let Some((_, Some(top))) = rating {
                found.note_if(*self.scale.get_or_insert(top) != top, NoticeKind::MixedScales, row);
            }
        }
    }
}

fn check_shape(row: &Row, found: &mut Findings) {
    found.note_if(row.flaw() == Some(Flaw::Short), NoticeKind::ShortRow, row);
    found.note_if(row.flaw() == Some(Flaw::RowsInsideCell), NoticeKind::RowsInsideCell, row);
    let is_totals = TOTALS.iter().any(|word| word.eq_ignore_ascii_case(row.get(0)));
    found.note_if(is_totals, NoticeKind::Totals, row);
}
