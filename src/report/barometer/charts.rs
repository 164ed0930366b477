//! The trends and the heat maps.

use super::names::{Names, Reading, Tone, rounded};
use crate::analysis::barometer::Period;
use crate::analysis::barometer::ratings::Priorities;
use crate::analysis::barometer::table::Place;
use crate::report::chart::{Across, Axis, HeatCell, HeatMap, HeatRow, Line, Lines, Mark, Point, Series, Unit};
use crate::report::{Error, Markup, drivers};

/// A shorter axis would make a mountain of one or two comments.
const LEAST_AXIS: f64 = 0.1;

/// A small chart for each category that is ever named. None at all with fewer than two periods.
pub(super) fn trends(place: Place, names: &Names) -> Result<Vec<Option<Markup>>, Error> {
    let barometer = names.barometer;
    let shown: Vec<_> = barometer.table.periods(place).filter(|&(period, _)| period != Period::Undated).collect();
    let [(first, _), .., (last, _)] = shown[..] else { return Ok(Vec::new()) };
    let steps: Vec<_> = barometer.periods.range(first..=last).map(|(&period, _)| period).collect();
    let blank = |index: usize| {
        let (period, before) = (shown[index].0, index.checked_sub(1).map(|index| shown[index].0));
        Point {
            x: steps.partition_point(|&step| step < period) as f64,
            mark: Mark::at(0.0),
            joined: before.is_some_and(|before| period.follows(before) && barometer.comparable([before, period])),
            provisional: names.is_incomplete(Some(period)),
        }
    };
    let blanks = Vec::from_iter((0..shown.len()).map(blank));
    let line = |label: usize| {
        let points = blanks
            .iter()
            .zip(&shown)
            .map(|(blank, (_, counts))| Point { mark: names.mark(counts.share(label)), ..*blank });
        let tone = names.tone_of(label);
        Line { series: Series::new(&tone.name, tone.colour), points: points.collect() }
    };
    let chart = |(category, &name): (usize, &&str)| {
        let lines: Vec<_> = names.tones.iter().map(|tone| line(category * names.tones.len() + tone.rank)).collect();
        let marks = || lines.iter().flat_map(|line| &line.points).map(|point| &point.mark);
        if marks().all(|mark| mark.value == 0.0) {
            return Ok(None);
        }
        let axis = Axis::covering(Unit::Share, marks().flat_map(|mark| mark.extent()).chain([0.0, LEAST_AXIS]));
        let across = Across::Steps(steps.iter().map(|&step| names.period(Some(step)).to_owned()).collect());
        names
            .pages
            .draw(&Lines { small: true, axis: Some(axis), ..Lines::new(name, across, Unit::Share, lines) })
            .map(Some)
    };
    names.categories.iter().enumerate().map(chart).collect()
}

/// What to look at first, if enough comments have ratings.
pub(super) fn priorities(&Names { barometer, language, .. }: &Names) -> Result<Option<Markup>, Error> {
    let effects = match &barometer.priorities {
        None => return Ok(None),
        Some(Priorities::ScaleInDoubt) => None,
        Some(Priorities::Effects(effects)) => Some(&effects[..]),
    };
    let name = |id: &str| barometer.taxonomy.label_name(&id.into(), language);
    drivers::priorities(effects, barometer.options.scale.reading(), &name, language).map(Some)
}

/// The places that the heat maps have a row for.
pub(super) fn heat_rows(names: &Names) -> Vec<Place> {
    let rows: Vec<_> =
        names.places.iter().copied().filter(|&place| names.barometer.table.get(place, None).is_some()).collect();
    if rows.len() > 1 { rows } else { Vec::new() }
}

/// One for each tone, if any ward has a figure.
pub(super) fn heat_maps(names: &Names) -> Result<Vec<Markup>, Error> {
    let (barometer, places) = (names.barometer, heat_rows(names));
    let row = |place: Place, tone: &Tone| {
        let group = barometer.table.get(place, None)?;
        let standouts = barometer.findings.iter().filter(|finding| finding.place == place && finding.between.is_none());
        let standouts: Vec<_> = standouts.map(|finding| finding.label).collect();
        let cell = |label| {
            let value = group.counts.share(label).value();
            let Reading { share, count, interval } = names.reading(group.counts.share(label));
            let text = if value > 0.0 && rounded(value, 0) == 0 { "<1".into() } else { rounded(value, 0).to_string() };
            Some(HeatCell {
                value,
                text,
                detail: Some(format!("{share} · {count} · {interval}")),
                flagged: standouts.contains(&label),
            })
        };
        let comments = names.pages.locale().count(group.counts.comments.into());
        Some(HeatRow {
            name: names.place(place).to_owned(),
            note: Some(format!("({comments}{})", if group.partial { "*" } else { "" })),
            cells: names.labels_in(tone).map(cell).collect(),
        })
    };
    let map = |tone: &Tone| {
        let key = if tone.name.is_empty() { "heat.title_any" } else { "heat.title" };
        names.pages.draw(&HeatMap {
            title: names.pages.say(key, &[("tone", tone.name.as_str().into())])?,
            columns: names.categories.iter().map(|&name| name.to_owned()).collect(),
            rows: places.iter().filter_map(|&place| row(place, tone)).collect(),
            colour: tone.colour,
        })
    };
    names.tones.iter().filter(|_| !places.is_empty()).map(map).collect()
}
