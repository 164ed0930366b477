//! Counts records as they stream by, from runs or from anywhere else.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use jiff::civil::Date;

use super::alerts::Alerts;
use super::counts::Counts;
use super::facets::Columns;
use super::quotes::{Evidence, Pool, Quote, Span};
use super::ratings::Ratings;
use super::table::Cell;
use super::wards::Roll;
use super::{Error, Options, Period};
use crate::consistency::{Kept, Plan};
use crate::engine::Description;
use crate::run::{Record, Status};
use crate::taxonomy::{ImplicationId, Taxonomy};

/// How some records were labelled. Periods labelled in different ways are not compared.
#[derive(Clone, Debug, PartialEq)]
pub struct Origin {
    /// What read them.
    pub engine: Description,
    /// The method.
    pub plan: Plan,
    /// As [`Taxonomy::hash`] gives it.
    pub taxonomy_hash: String,
    /// When. A period that was not over by then is incomplete.
    pub read_on: Date,
}

impl Origin {
    fn served(&self) -> impl Iterator<Item = Option<&String>> {
        let models = if let Description::Endpoint { models, .. } = &self.engine { &models[..] } else { &[] };
        models.iter().map(|model| model.served.as_ref())
    }

    fn same_as(&self, other: &Self) -> bool {
        // A provider can put a new model behind the same name.
        let replaced = self.served().zip(other.served()).any(|pair| matches!(pair, (Some(a), Some(b)) if a != b));
        !replaced
            && self.engine.same_as(&other.engine)
            && (self.plan, &self.taxonomy_hash) == (other.plan, &other.taxonomy_hash)
    }
}

/// What became of the rows. Each is in exactly one of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rows {
    /// Read. Only these are in a denominator.
    pub ok: u64,
    /// With nothing to read.
    pub empty: u64,
    /// Opted out, erased or too long.
    pub excluded: u64,
    /// With unknown labels.
    pub failed: u64,
    /// The same comment as another row.
    pub repeated: u64,
}

impl Rows {
    fn with(&mut self, status: Status) -> &mut u64 {
        match status {
            Status::Ok => &mut self.ok,
            Status::Empty => &mut self.empty,
            Status::Excluded => &mut self.excluded,
            Status::Failed => &mut self.failed,
        }
    }
}

/// What is kept of a period, apart from its cells.
#[derive(Default)]
pub(super) struct PeriodTally {
    pub comments: u32,
    pub origins: BTreeSet<usize>,
    pub read_on: Option<Date>,
    /// The comments that have both of two labels, the lower rank first.
    pub pairs: HashMap<[usize; 2], u32>,
}

/// A barometer in the making. Its memory grows by a few bytes a comment.
pub struct Counter {
    pub(super) taxonomy: Taxonomy,
    pub(super) options: Options,
    pub(super) origins: Vec<Origin>,
    pub(super) rows: Rows,
    pub(super) roll: Roll,
    pub(super) cells: HashMap<Cell, Counts>,
    pub(super) periods: BTreeMap<Period, PeriodTally>,
    /// The earliest and the latest, in each period.
    pub(super) days: BTreeMap<Period, [Date; 2]>,
    pub(super) columns: Columns,
    pub(super) alerts: Alerts,
    pub(super) quotes: Pool,
    pub(super) ratings: Ratings,
    pub(super) is_corrected: bool,
    implications: HashMap<ImplicationId, usize>,
    seen: HashMap<u128, Status>,
}

impl Counter {
    /// A counter for the labels of this taxonomy.
    pub fn new(taxonomy: Taxonomy, mut options: Options) -> Self {
        options.min_comments = options.min_comments.max(1);
        Self {
            implications: taxonomy.implications().iter().map(|implication| implication.id.clone()).zip(0..).collect(),
            roll: Roll::new(std::mem::take(&mut options.organisation)),
            taxonomy,
            options,
            origins: Vec::new(),
            rows: Rows::default(),
            cells: HashMap::default(),
            periods: BTreeMap::new(),
            days: BTreeMap::new(),
            columns: Columns::default(),
            alerts: Alerts::default(),
            quotes: Pool::default(),
            ratings: Ratings::default(),
            is_corrected: false,
            seen: HashMap::default(),
        }
    }

    /// Counts records. Of those that are the same comment, the first with status `ok` is the one
    /// that counts, so give corrections and newer runs first.
    pub fn add<E>(&mut self, origin: Origin, records: impl IntoIterator<Item = Result<Record, E>>) -> Result<(), Error>
    where
        Error: From<E>,
    {
        let read_on = origin.read_on;
        let number = self.origins.iter().position(|known| known.same_as(&origin)).unwrap_or_else(|| {
            self.origins.push(origin);
            self.origins.len() - 1
        });
        records.into_iter().try_for_each(|record| self.add_record(record?, number, read_on))
    }

    fn add_record(&mut self, record: Record, origin: usize, read_on: Date) -> Result<(), Error> {
        let (identity, period) = (record.identity(), Period::of(record.date, self.options.grain));
        if !record.alerts.is_empty() {
            self.alerts.add(identity, self.roll.number(record.ward.as_deref()), &record);
        }
        if !self.admit(identity, record.status) {
            return Ok(());
        }
        let mut evidence: Vec<_> =
            record.labels.iter().map(|kept| self.evidence(kept, &record)).collect::<Result<_, _>>()?;
        evidence.sort_by_key(|evidence| evidence.label);
        evidence.dedup_by_key(|evidence| evidence.label);

        let cell = (self.roll.number(record.ward.as_deref()), period);
        let count = |counts: &mut Counts| {
            counts.add_comment(evidence.iter().map(|one| (one.label, one.implication)), record.rejected.len());
        };
        count(self.cells.entry(cell).or_default());
        self.columns.add(&record.kept, cell, count);

        if let Some(rating) = record.rating {
            self.ratings.add(period, rating.0, evidence.iter().map(|one| one.label));
        }

        let tally = self.periods.entry(period).or_default();
        tally.comments += 1;
        tally.origins.insert(origin);
        tally.read_on = tally.read_on.max(Some(read_on));
        for (index, first) in evidence.iter().enumerate() {
            evidence[index + 1..]
                .iter()
                .for_each(|second| *tally.pairs.entry([first.label, second.label]).or_default() += 1);
        }
        if let Some(day) = record.date {
            let [earliest, latest] = self.days.entry(period).or_insert([day; 2]);
            (*earliest, *latest) = (day.min(*earliest), day.max(*latest));
        }
        self.quotes.add(Quote { lot: identity, cell, texts: record.texts, evidence, kept: record.kept });
        Ok(())
    }

    /// Accounts for a row, and tells whether its labels count.
    fn admit(&mut self, identity: u128, status: Status) -> bool {
        if let Some(&earlier) = self.seen.get(&identity) {
            self.rows.repeated += 1;
            if earlier == Status::Ok || status != Status::Ok {
                return false;
            }
            *self.rows.with(earlier) -= 1;
        }
        self.seen.insert(identity, status);
        *self.rows.with(status) += 1;
        status == Status::Ok
    }

    fn evidence(&self, kept: &Kept, record: &Record) -> Result<Evidence, Error> {
        let label = self.taxonomy.rank(&kept.label).ok_or_else(|| Error::UnknownLabel {
            file: record.source.file.to_string(),
            row: record.source.row,
            label: kept.label.to_string(),
        })?;
        let implication = kept.implication.as_ref().and_then(|id| self.implications.get(id)).copied();
        Ok(Evidence { label, implication, premise: Span::new(kept.field, kept.start, kept.end) })
    }
}
