//! Gathers what the one template needs, for the hospital's two pages and for each ward's.

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::comments::{Comments, alert_counts};
use super::data::{self, facet_id, period_id};
use super::names::Names;
use super::profile::Profile;
use super::{about, charts};
use crate::analysis::barometer::Period;
use crate::analysis::barometer::findings::Pair;
use crate::analysis::barometer::quotes::Quote;
use crate::analysis::barometer::table::Place;
use crate::report::Error;

const TEMPLATE: &str = "barometer.html";

/// What the hospital's two pages share.
fn figures(names: &Names, ward_files: &[(usize, String)]) -> Result<Value, Error> {
    let (barometer, scope) = (names.barometer, Place::Hospital);
    // A ward known only by an alert is not named on a page that can be forwarded.
    let has_comments = |place: &&Place| barometer.table.row(**place).next().is_some();
    let place = |&place: &Place| {
        let file = ward_files.iter().find(|(ward, _)| Place::Ward(*ward) == place).map(|(_, file)| file.as_str());
        Ok(context! { id => names.place_id(place), file => file, profile => Serde(Profile::of(place, names)?) })
    };
    let pair = |pair: &Pair| {
        context! {
            labels => Serde(pair.labels.map(|label| (label, names.category_of(label), names.tone_of(label)))),
            reading => Serde(names.reading(pair.share)),
            is_clear => pair.is_clear,
            times => f64::from(pair.share.count) / pair.expected,
        }
    };
    Ok(context! {
        places => names.places[1..].iter().filter(has_comments).map(place).collect::<Result<Vec<_>, Error>>()?,
        priorities => Serde(charts::priorities(names)?),
        heat_maps => Serde(charts::heat_maps(names)?),
        pairs => barometer.pairs.iter().map(pair).collect::<Vec<_>>(),
        rows => Serde(about::rows(names)),
        ..common(scope, names)?
    })
}

/// The page that is safe to forward.
pub(super) fn public(names: &Names) -> Result<String, Error> {
    let page = context! { data => Serde(data::embed(Place::Hospital, false, names)), ..figures(names, &[])? };
    names.pages.render(TEMPLATE, &page)
}

/// The hospital's page with patients' words.
pub(super) fn internal(names: &Names, ward_files: &[(usize, String)]) -> Result<String, Error> {
    let (barometer, scope) = (names.barometer, Place::Hospital);
    let facets = barometer.facets.iter().enumerate().map(|(index, facet)| {
        let met =
            |&(value, _): &(usize, _)| barometer.quotes.iter().any(|quote| facet.number(&quote.kept) == Some(value));
        let values = facet.values.iter().enumerate().filter(met).map(|(value, name)| (facet_id(index, value), name));
        (&facet.name, Vec::from_iter(values))
    });
    let internal = context! {
        confidential => true,
        data => Serde(data::embed(scope, true, names)),
        comments => Serde(Comments::of(scope, barometer.quotes.iter().collect(), names)),
        facets => Serde(Vec::from_iter(facets.filter(|(_, values)| !values.is_empty()))),
        ..figures(names, ward_files)?
    };
    names.pages.render(TEMPLATE, &internal)
}

/// A ward's own file. It names no other ward, and has the rest of the hospital only as a whole.
pub(super) fn of_ward(names: &Names, ward: usize, quotes: Vec<&Quote>) -> Result<String, Error> {
    let scope = Place::Ward(ward);
    let page = context! {
        confidential => true,
        is_ward => true,
        data => Serde(data::embed(scope, false, names)),
        comments => Serde(Comments::of(scope, quotes, names)),
        ..common(scope, names)?
    };
    names.pages.render(TEMPLATE, &page)
}

fn common(scope: Place, names: &Names) -> Result<Value, Error> {
    let (barometer, table) = (names.barometer, &names.barometer.table);
    let mut ranks = 0..;
    let themes = barometer
        .taxonomy
        .themes()
        .iter()
        .map(|theme| (theme.name.get(names.language), Vec::from_iter(ranks.by_ref().take(theme.categories.len()))));
    let period = |period: Period| {
        Ok(context! {
            id => period_id(Some(period)),
            name => names.period(Some(period)),
            marked => names.period_marked(Some(period))?,
            comments => table.counts(scope, Some(period)).map(|counts| counts.comments),
            incomplete => names.is_incomplete(Some(period)),
            is_dated => period != Period::Undated,
            left_out => table.left_out.contains(&period),
        })
    };
    let all = table.counts(Place::Hospital, None);
    Ok(context! {
        script => Value::from_safe_string(include_str!("templates/barometer.js").into()),
        scope => names.place_id(scope),
        profile => Serde(Profile::of(scope, names)?),
        themes => Serde(Vec::from_iter(themes)),
        categories => Serde(&names.categories),
        tones => Serde(&names.tones),
        periods => table.row(scope).filter_map(|(when, _)| when).map(period).collect::<Result<Vec<_>, Error>>()?,
        trends => Serde(charts::trends(scope, names)?),
        alert_counts => Serde(alert_counts(scope, names)),
        minimum => barometer.options.min_comments,
        is_corrected => barometer.summary.is_corrected,
        failed => barometer.summary.rows.failed,
        origins => Serde(Vec::from_iter(about::origins(names)?.into_values())),
        has_chains => barometer.origins.iter().any(|origin| origin.plan.has_chains()),
        checks => Serde(all.map(|all| [all.kept(), all.kept() + all.rejected])),
    })
}
