//! The figures that a page's script puts in place when a filter changes. It is given only those shown.

use std::collections::BTreeMap;

use serde::Serialize;

use super::names::{Names, decimals, rounded};
use super::{charts, profile};
use crate::analysis::barometer::table::{Place, Table};
use crate::analysis::barometer::{Period, Share};
use crate::report::Markup;

/// Past this many, a ward's implications are given for all periods together only.
const MOST_IMPLICATION_COUNTS: usize = 150_000;

/// See `Data` in the script.
#[derive(Serialize)]
struct Data<'a> {
    /// By place and then period; `None` if suppressed.
    groups: BTreeMap<String, BTreeMap<String, Option<Group>>>,
    implications: BTreeMap<usize, &'a str>,
    rows: Vec<String>,
    tones: usize,
}

#[derive(Serialize)]
struct Group {
    #[serde(flatten)]
    own: Shares,
    rest: Option<Shares>,
    /// Of the bars' axis.
    end: f64,
    partial: bool,
    /// By label, whether it is higher than in the rest of the hospital.
    standouts: BTreeMap<usize, bool>,
    /// By label, each implication and its count in turn.
    implications: Option<BTreeMap<usize, Vec<usize>>>,
}

#[derive(Serialize)]
struct Shares {
    comments: u32,
    decimals: usize,
    /// By label: the count, then the share and its bounds as they are written.
    figures: Vec<[u32; 4]>,
}

impl Shares {
    fn of(share: impl Fn(usize) -> Share, names: &Names) -> Self {
        let (comments, decimals) = (share(0).comments, decimals(share(0).comments));
        let figure = |share: Share| {
            let [value, low, high] =
                [share.value(), share.interval().low, share.interval().high].map(|value| rounded(value, decimals));
            [share.count, value, low, high]
        };
        Self { comments, decimals, figures: names.labels().map(|label| figure(share(label))).collect() }
    }
}

pub(super) fn period_id(when: Option<Period>) -> String {
    when.map(|period| period.to_string()).unwrap_or_default()
}

pub(super) fn facet_id(facet: usize, value: usize) -> String {
    format!("{facet}.{value}")
}

/// For the page of the hospital or of one ward. Kept columns are for the hospital's internal page only.
pub(super) fn embed(scope: Place, with_facets: bool, names: &Names) -> Markup {
    let barometer = names.barometer;
    let places = if scope == Place::Hospital { &names.places[..] } else { &[scope] };
    let mut sources: Vec<_> =
        places.iter().map(|&place| (names.place_id(place).to_owned(), &barometer.table, place, true)).collect();
    for (index, facet) in barometer.facets.iter().enumerate().filter(|_| with_facets) {
        sources.extend(
            (0..facet.values.len()).map(|value| (facet_id(index, value), &facet.table, Place::Ward(value), false)),
        );
    }
    let cells = sources.iter().flat_map(|(_, table, place, _)| table.periods(*place));
    let roomy = cells.map(|(_, counts)| counts.implications.len()).sum::<usize>() <= MOST_IMPLICATION_COUNTS;

    let group = |table: &Table, place: Place, when: Option<Period>, is_place: bool| {
        let (shown, rest) = (table.get(place, when)?, table.rest(place, when).filter(|_| place == scope && is_place));
        let findings = barometer.findings.iter().filter(|_| is_place && when.is_none());
        let standouts = findings.filter(|finding| finding.place == place && finding.between.is_none());
        let flat =
            |label| shown.counts.implications_of(label).into_iter().flat_map(|(rank, count)| [rank, count as usize]);
        let implications =
            || names.labels().map(|label| (label, Vec::from_iter(flat(label)))).filter(|(_, all)| !all.is_empty());
        Some(Group {
            own: Shares::of(|label| shown.counts.share(label), names),
            end: profile::axis(&shown.counts, rest.as_ref(), names).end(),
            rest: rest.map(|rest| Shares::of(rest, names)),
            partial: shown.partial,
            standouts: standouts.map(|finding| (finding.label, finding.difference() > 0.0)).collect(),
            implications: (roomy || when.is_none() || place == Place::Hospital).then(|| implications().collect()),
        })
    };
    let row = |(id, table, place, is_place): (String, &Table, Place, bool)| {
        (id, table.row(place).map(|(when, _)| (period_id(when), group(table, place, when, is_place))).collect())
    };
    let used = barometer.table.counts(scope, None).into_iter().flat_map(|counts| counts.implications.keys());
    let heat_rows = if scope == Place::Hospital { charts::heat_rows(names) } else { Vec::new() };
    Markup::json(&Data {
        groups: sources.into_iter().map(row).collect(),
        implications: used.map(|&(_, rank)| (rank, names.implication(rank))).collect(),
        rows: heat_rows.into_iter().map(|place| names.place_id(place).to_owned()).collect(),
        tones: names.tones.len(),
    })
}
