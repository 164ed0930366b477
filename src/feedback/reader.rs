//! The two passes over a hospital's files: one to check them, one to stream their comments.

use std::fmt;
use std::path::Path;

use super::date::Readings;
use super::fingerprint::Fingerprint;
use super::first_pass::FirstPass;
use super::identity::IdMaker;
use super::layout::Layout;
use super::opt_out::{OptOutList, Wish};
use super::table::{Place, Row, Table};
use super::wards::Wards;
use super::{
    Boxes, Comment, CommentId, DEFAULT_MAX_CHARS, DateOrder, Error, Exclusion, Input, Notice, NoticeKind,
    Pseudonymised, Rating, Rows, Source, Standing, Survey,
};

/// Files of feedback that were checked from end to end.
pub struct Feedback {
    /// In the order of the survey's files.
    parts: Vec<Part>,
    opt_outs: Option<OptOutList>,
    wards: Wards,
    max_chars: usize,
    survey: Survey,
    sample: Vec<String>,
    /// Of all the rows.
    pub(super) hash: String,
    has_every_sheet: bool,
}

/// A file, or one sheet of it.
struct Part {
    table: Table,
    layout: Layout,
    starts_file: bool,
}

impl Feedback {
    /// Reads every file once, to decide columns and date order, count the rows, and find every
    /// error that would stop the job.
    pub fn open(input: &Input) -> Result<Self, Error> {
        let (locks, files): (Vec<_>, Vec<_>) = input.files.iter().partition(|file| is_office_lock(file));
        if files.is_empty() {
            return Err(locks.first().map_or(Error::NoFiles, |lock| Error::OfficeLock { place: Place::of(lock) }));
        }
        let skipped =
            |lock: &Path| Notice { place: Place::of(lock), kind: NoticeKind::OfficeLock, rows: Rows::default() };
        let mut survey = Survey { notices: locks.iter().map(|lock| skipped(lock)).collect(), ..Survey::default() };
        let mut parts = Vec::new();
        for file in files {
            for (position, table) in tables(file, input, &mut survey.notices)?.into_iter().enumerate() {
                let layout = Layout::of(&table, &input.columns)?;
                parts.push(Part { table, layout, starts_file: position == 0 });
            }
        }
        let id_columns: Vec<&str> =
            (parts.iter()).filter_map(|part| Some(part.table.header()[part.layout.id?].as_str())).collect();
        let opt_outs = (input.opt_out_ids.as_deref()).map(|path| OptOutList::read(path, &id_columns)).transpose()?;
        let max_chars = input.max_chars.unwrap_or(DEFAULT_MAX_CHARS);

        let mut pass = FirstPass::new(opt_outs.as_ref(), input.date_order, max_chars);
        let surveyed = parts.iter().map(|part| pass.survey(&part.table, &part.layout));
        let surveyed = surveyed.collect::<Result<Vec<_>, _>>()?;
        let wards = Wards::agree(surveyed.iter().map(|(_, found)| &found.wards));
        for (part, (file, mut found)) in parts.iter().zip(surveyed) {
            let place = part.table.place();
            if file.rows == 0 {
                let (place, rows) = (place.clone(), Rows::default());
                survey.notices.push(Notice { place, kind: NoticeKind::NoRows, rows });
            }
            found.oddities.insert(NoticeKind::WardRespelled, wards.respelled(&found.wards));
            let oddities = found.oddities.into_iter();
            survey.notices.extend(oddities.filter_map(|(kind, rows)| rows.notice(place, kind)));
            survey.rows += file.rows;
            survey.files.push(file);
        }
        if let Some(list) = &opt_outs {
            survey.notices.extend(list.unmatched(&pass.matched_opt_outs));
        }
        let (sample, hash) = (pass.sample.texts, pass.fingerprint.finish());
        let has_every_sheet =
            input.sheet.is_none() && survey.notices.iter().all(|notice| notice.kind != NoticeKind::SheetNotRead);
        Ok(Self { parts, opt_outs, wards, max_chars, survey, sample, hash, has_every_sheet })
    }

    /// What the first pass found.
    pub fn survey(&self) -> &Survey {
        &self.survey
    }

    /// Streams one comment for every row, in order, with its texts passed through `mask`.
    ///
    /// An error here means that a file changed or vanished since [`Feedback::open`].
    pub fn comments<'a>(
        &'a self,
        mask: &'a (dyn Fn(&str) -> Pseudonymised + Sync),
    ) -> impl Iterator<Item = Result<Comment, Error>> + Send + 'a {
        self.screened(mask, |_, _, _| false)
    }

    /// The same, but empties each row that `is_erased` by its position, its comment and its raw texts.
    pub(super) fn screened<'a>(
        &'a self,
        mask: &'a (dyn Fn(&str) -> Pseudonymised + Sync),
        is_erased: impl Fn(u64, &Comment, &Boxes) -> bool + Send + 'a,
    ) -> impl Iterator<Item = Result<Comment, Error>> + Send + 'a {
        let mut ids = IdMaker::default();
        let parts = self.parts.iter().zip(&self.survey.files);
        let rows = parts.flat_map(|(part, file)| {
            let order = file.date_order.unwrap_or(DateOrder::DayFirst);
            part.table.rows().enumerate().map(move |(position, row)| (part, order, position, row))
        });
        rows.zip(0..).map(move |((part, order, position, row), index)| {
            // Twins are ranked within a file, so that overlapping exports agree on their ids.
            if part.starts_file && position == 0 {
                ids = IdMaker::default();
            }
            let row = row?;
            let boxes = part.layout.boxes(&row);
            let comment = self.comment(part, order, &row, &boxes, mask, &mut ids);
            let is_listed = self.opt_outs.as_ref().is_some_and(|list| list.find(&comment.id.0).is_some());
            Ok(if is_listed || part.layout.opt_out.is_some_and(|column| column.wish(&row) != Wish::Agrees) {
                comment.opted_out()
            } else if is_erased(index, &comment, &boxes) {
                Comment::withheld(comment.id, comment.source, Exclusion::Erased)
            } else {
                comment
            })
        })
    }

    /// A hash of the first `rows` rows, to recognise an export that has grown.
    pub(crate) fn fingerprint(&self, rows: u64) -> Result<String, Error> {
        if rows >= self.survey.rows {
            return Ok(self.hash.clone());
        }
        let mut fingerprint = Fingerprint::default();
        for row in self.parts.iter().flat_map(|part| part.table.rows()).take(rows as usize) {
            fingerprint.add(&row?);
        }
        Ok(fingerprint.finish())
    }

    /// The files' tables, unless some sheet with rows is not read.
    pub(crate) fn all_tables(&self) -> Option<Vec<&Table>> {
        self.has_every_sheet.then(|| self.parts.iter().map(|part| &part.table).collect())
    }

    /// Up to 400 raw texts spread over the input, for language detection.
    pub(crate) fn sample(&self) -> &[String] {
        &self.sample
    }

    fn comment(
        &self,
        Part { table, layout, .. }: &Part,
        order: DateOrder,
        row: &Row,
        boxes: &Boxes,
        mask: &dyn Fn(&str) -> Pseudonymised,
        ids: &mut IdMaker,
    ) -> Comment {
        let Place { file, sheet } = table.place().clone();
        let source = Source { file, sheet, row: row.number() };
        let date = row.filled(layout.date).and_then(|cell| Readings::of(cell).get(order));
        let ward = row.filled(layout.ward).map(|cell| self.wards.spelling(cell));
        let texts = boxes.pseudonymise(mask);
        let id = match row.filled(layout.id) {
            Some(id) => CommentId(id.to_owned()),
            None => ids.next(date, ward, &texts),
        };
        let standing = if boxes.exceed(self.max_chars) {
            Standing::Excluded(Exclusion::TooLong)
        } else if texts.passages().next().is_none() {
            Standing::Empty
        } else {
            Standing::Ready
        };
        let kept = layout.keep.iter().map(|&index| (table.name(index), row.get(index).to_owned()));
        Comment {
            id,
            date,
            ward: ward.map(str::to_owned),
            rating: row.filled(layout.rating).and_then(Rating::parse),
            texts,
            kept: kept.collect(),
            source,
            standing,
            trace: None,
        }
    }
}

/// Shows the survey only, since the rest holds patients' words.
impl fmt::Debug for Feedback {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Feedback").field("survey", &self.survey).finish_non_exhaustive()
    }
}

/// Excel keeps `~$NAME.xlsx` beside an open workbook, where `*.xlsx` finds it. It holds the user's name.
fn is_office_lock(file: &Path) -> bool {
    file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~$"))
}

/// A file's tables that hold comments. Each other sheet gets a notice.
fn tables(file: &Path, input: &Input, notices: &mut Vec<Notice>) -> Result<Vec<Table>, Error> {
    let expected: Vec<&str> = input.columns.flags().map(|(_, name)| name).collect();
    let tables = Table::open_all(file, input.sheet.as_deref(), &expected)?;
    let visible = tables.iter().filter(|table| !table.is_hidden()).count();
    let is_alone = tables.len() == 1;
    let (read, unread): (Vec<_>, Vec<_>) = tables.into_iter().partition(|table| {
        is_alone || (!table.is_hidden() && (visible == 1 || Layout::has_comments(table, &input.columns)))
    });
    if read.is_empty() {
        let sheets = unread.iter().filter_map(|table| table.sheet().map(str::to_owned));
        return Err(Error::NoSheetOfComments { place: Place::of(file), sheets: sheets.collect() });
    }
    for table in unread {
        let rows: Rows = table.rows().flatten().map(|row| row.number()).collect();
        notices.extend(rows.notice(table.place(), NoticeKind::SheetNotRead));
    }
    Ok(read)
}
