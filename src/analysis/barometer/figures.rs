//! The barometer itself: everything that may be shown, and nothing about how.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use foldhash::HashMap;

use super::alerts::Alerted;
use super::facets::Facet;
use super::findings::{Finding, Pair};
use super::quotes::Quote;
use super::ratings::Priorities;
use super::table::{Cell, Place, Standing, Table};
use super::{Counter, Options, Origin, Period, Rows, Share, Ward, wards};
use crate::taxonomy::{Label, Taxonomy};

/// Figures, findings, alerts and quotes, with small groups already suppressed.
#[derive(Clone, Debug)]
pub struct Barometer {
    pub(crate) taxonomy: Taxonomy,
    pub(crate) options: Options,
    pub(crate) origins: Vec<Origin>,
    pub(crate) periods: BTreeMap<Period, PeriodNotes>,
    pub(crate) wards: Vec<Ward>,
    pub(crate) divisions: Vec<String>,
    pub(crate) table: Table,
    pub(crate) findings: Vec<Finding>,
    pub(crate) pairs: Vec<Pair>,
    pub(crate) facets: Vec<Facet>,
    pub(crate) alerts: Vec<Alerted>,
    /// Shared, so that another edition costs no copy of them.
    pub(crate) quotes: Arc<[Quote]>,
    pub(crate) priorities: Option<Priorities>,
    pub(crate) summary: Summary,
}

#[derive(Clone, Debug)]
pub(crate) struct PeriodNotes {
    pub incomplete: bool,
    /// Those that labelled its comments.
    pub origins: BTreeSet<usize>,
}

/// For whoever makes the barometer. Its exact counts are not for its readers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// What became of the rows.
    pub rows: Rows,
    /// Comments with an alert.
    pub alerts: usize,
    /// Groups of one ward in one period.
    pub groups: usize,
    /// How many of those are suppressed.
    pub suppressed: usize,
    /// Comments in periods so small that they are in no figure.
    pub left_out: u32,
    /// How many different engines, methods and taxonomies labelled the comments.
    pub origins: usize,
    /// Wards that the table of wards does not list.
    pub unlisted: Vec<String>,
    /// Ward cells that hold a patient's words rather than a name, and are not shown.
    pub free_text: usize,
    /// Kept columns with too many values to be filters.
    pub too_varied: Vec<String>,
    /// Whether reviewers changed some of the engine's labels.
    pub is_corrected: bool,
}

/// A row of `barometer.csv`.
#[derive(Clone, Debug, PartialEq)]
pub struct Figure<'a> {
    /// When.
    pub period: Period,
    /// `None` for the whole hospital.
    pub ward: Option<&'a Ward>,
    /// What the comments speak of.
    pub label: Label,
    /// `None` if suppressed.
    pub share: Option<Share>,
}

impl Counter {
    /// Suppresses what must be, and tests the rest.
    pub fn finish(self) -> Barometer {
        let Self { taxonomy, options, origins, rows, cells, periods: tallies, .. } = self;
        let (wards, unlisted, free_text) = self.roll.finish();
        let divisions = Vec::from_iter(BTreeSet::from_iter(wards.iter().filter_map(|ward| ward.division.clone())));
        let standing = |ward: &Ward| Standing {
            division: ward.division.as_ref().and_then(|division| divisions.binary_search(division).ok()),
            is_spare: ward.name.is_none(),
            key: ward.name.as_deref().map(wards::key).unwrap_or_default(),
        };
        let table = Table::new(&cells, &Vec::from_iter(wards.iter().map(standing)), options.min_comments);
        let (facets, too_varied) = self.columns.finish(&cells, &table, options.min_comments);

        let (mut periods, mut together, mut left_out) = (BTreeMap::new(), HashMap::default(), 0);
        // A few stray dates say nothing of when the survey began or ended.
        let days =
            || self.days.iter().filter(|(period, _)| !table.left_out.contains(period)).flat_map(|(_, days)| *days);
        let span = days().min().zip(days().max()).map(<[_; 2]>::from);
        for (period, tally) in tallies {
            let counted = !table.left_out.contains(&period);
            let incomplete = |(span, read_on)| counted && period.is_incomplete(tally.comments, span, read_on);
            let incomplete = span.zip(tally.read_on).is_some_and(incomplete);
            periods.insert(period, PeriodNotes { incomplete, origins: tally.origins });
            if counted {
                tally.pairs.into_iter().for_each(|(pair, count)| *together.entry(pair).or_default() += count);
            } else {
                left_out += tally.comments;
            }
        }

        let alerts = self.alerts.finish();
        let suppressed = cells.keys().filter(|&&(ward, period)| table.get(Place::Ward(ward), Some(period)).is_none());
        let summary = Summary {
            rows,
            alerts: alerts.len(),
            groups: cells.len(),
            suppressed: suppressed.count(),
            left_out,
            origins: BTreeSet::from_iter(periods.values().flat_map(|notes| &notes.origins)).len(),
            unlisted,
            free_text,
            too_varied,
            is_corrected: self.is_corrected,
        };
        let quotes = self.quotes.quotes.into_iter().filter_map(|quote| placed(quote, &table, &facets)).collect();
        let (findings, pairs) = Default::default();
        let barometer = Barometer {
            priorities: self.ratings.finish(&taxonomy, &table, &options),
            taxonomy,
            options,
            origins,
            periods,
            wards,
            divisions,
            table,
            findings,
            pairs,
            facets,
            alerts,
            quotes,
            summary,
        };
        Barometer { findings: barometer.find_differences(), pairs: barometer.find_pairs(together), ..barometer }
    }
}

/// The quote, stripped of whatever would place it in a suppressed group.
fn placed(quote: Quote<Cell>, table: &Table, facets: &[Facet]) -> Option<Quote> {
    let Quote { lot, cell, texts, evidence, kept } = quote;
    let cell = table.placing(cell)?;
    let allowed = facets.iter().filter(|facet| facet.number(&kept).is_some_and(|value| facet.allows(cell, value)));
    let kept = allowed.map(|facet| (facet.name.clone(), kept[&facet.name].clone())).collect();
    Some(Quote { lot, cell, texts, evidence, kept })
}

impl Barometer {
    /// What was counted, and what was set aside.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// The changes and wards that are flagged, the largest differences first.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// Every label in every period, for the hospital and for each ward that has comments then.
    pub fn figures(&self) -> impl Iterator<Item = Figure<'_>> {
        let mut groups = Vec::new();
        for place in self.places() {
            let ward = match place {
                Place::Hospital => None,
                Place::Ward(ward) => Some(&self.wards[ward]),
                Place::Division(_) => continue,
            };
            groups.extend(self.table.row(place).filter_map(|(when, group)| Some((when?, ward, group))));
        }
        groups.sort_by_key(|&(period, ..)| period);
        groups.into_iter().flat_map(|(period, ward, group)| {
            let share = move |rank| group.map(|group| group.counts.share(rank));
            self.taxonomy.labels().enumerate().map(move |(rank, label)| Figure {
                period,
                ward,
                label,
                share: share(rank),
            })
        })
    }

    /// For files that are forwarded, whose readers may also have the edition before.
    pub(crate) fn forwardable(&self) -> Self {
        let barometer = Self { table: self.table.without_hidden_periods(), quotes: Arc::default(), ..self.clone() };
        Self { findings: barometer.find_differences(), ..barometer }
    }

    /// The hospital, then each division followed by its wards, then the other wards. Only the
    /// hospital, if no comment names a ward.
    pub(crate) fn places(&self) -> Vec<Place> {
        let has_wards = self.wards.iter().any(|ward| ward.name.is_some());
        let mut wards: Vec<_> = (0..self.wards.len()).filter(|_| has_wards).collect();
        wards.sort_by_cached_key(|&ward| self.wards[ward].order());
        let mut places = vec![Place::Hospital];
        for wards in wards.chunk_by(|&first, &second| self.wards[first].division == self.wards[second].division) {
            places.extend(self.division_of(wards[0]));
            places.extend(wards.iter().copied().map(Place::Ward));
        }
        places
    }

    pub(crate) fn division_of(&self, ward: usize) -> Option<Place> {
        self.divisions.binary_search(self.wards[ward].division.as_ref()?).ok().map(Place::Division)
    }

    /// How many labels each category has. A label's rank is its category's times this, plus its tone's.
    pub(crate) fn tones(&self) -> usize {
        self.taxonomy.tones().len().max(1)
    }
}
