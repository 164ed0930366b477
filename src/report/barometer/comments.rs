//! Quotes and alerts, cut into pieces so that a template can highlight their premises.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::Serialize;

use super::data::{facet_id, period_id};
use super::names::Names;
use crate::analysis::barometer::alerts::Alerted;
use crate::analysis::barometer::quotes::{Budget, Evidence, Quote, Span, sample};
use crate::analysis::barometer::table::{Place, Placing};
use crate::consistency::Alert;
use crate::feedback::{CommentId, Source};
use crate::report::Markup;
use crate::report::passages::{Passage, passages};

const ON_HOSPITAL_PAGE: Budget = Budget { quotes: 2000, bytes: 1 << 20 };
const ON_WARD_PAGE: Budget = Budget { quotes: 500, bytes: 1 << 18 };

/// The patients' words on one page.
#[derive(Serialize)]
pub(super) struct Comments<'a> {
    quotes: Vec<QuoteView>,
    alerts: Vec<AlertView<'a>>,
}

/// A report has tens of thousands, so its lists are joined here, which is far quicker than in a template.
#[derive(Serialize)]
struct QuoteView {
    passages: Vec<Passage>,
    tags: Markup,
    /// Its ward, period and kept values, as far as they may be shown.
    context: String,
    /// The same for the script, with its division.
    places: String,
    period: String,
    evidence: String,
}

#[derive(Serialize)]
struct AlertView<'a> {
    passages: Vec<Passage>,
    kinds: BTreeSet<String>,
    /// What raised the alert, and whether those words were found in the comment.
    quotes: Vec<(&'a str, bool)>,
    ward: &'a str,
    date: Option<Date>,
    id: &'a CommentId,
    source: &'a Source,
}

impl<'a> Comments<'a> {
    /// `quotes` are all those of the scope.
    pub fn of(scope: Place, quotes: Vec<&Quote>, names: &'a Names) -> Self {
        let budget = if scope == Place::Hospital { ON_HOSPITAL_PAGE } else { ON_WARD_PAGE };
        let mut quotes: Vec<&Quote> = sample::<Placing, _>(quotes, budget);
        quotes.sort_by_key(|quote| quote.evidence.is_empty());
        Self {
            quotes: quotes.into_iter().map(|quote| QuoteView::of(quote, names)).collect(),
            alerts: alerts_of(scope, names).map(|alerted| AlertView::of(alerted, names)).collect(),
        }
    }
}

fn alerts_of<'a>(scope: Place, names: &'a Names) -> impl Iterator<Item = &'a Alerted> {
    names.barometer.alerts.iter().filter(move |alerted| [Place::Hospital, Place::Ward(alerted.ward)].contains(&scope))
}

/// How many comments have an alert, and how many have each kind, commonest first.
pub(super) fn alert_counts(scope: Place, names: &Names) -> (usize, Vec<(String, usize)>) {
    let mut counts: BTreeMap<String, usize> = BTreeMap::new();
    for kind in alerts_of(scope, names).flat_map(|alerted| kinds(alerted, names)) {
        *counts.entry(kind).or_default() += 1;
    }
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|&(_, count)| Reverse(count));
    (alerts_of(scope, names).count(), counts)
}

/// A kind that the taxonomy lacks is an engine's own wording, and could hold the patient's.
fn kinds(alerted: &Alerted, names: &Names) -> BTreeSet<String> {
    let name = |alert: &Alert| match names.barometer.taxonomy.harms().iter().find(|harm| harm.id == alert.kind) {
        Some(harm) => harm.name.get(names.language).to_owned(),
        None => {
            let key = if alert.is_filtered() { "alerts.filtered" } else { "alerts.other" };
            names.pages.say(key, &[]).unwrap_or_default()
        }
    };
    alerted.record.alerts.iter().map(name).collect()
}

impl QuoteView {
    fn of(quote: &Quote, names: &Names) -> Self {
        let barometer = names.barometer;
        let name = |one: &Evidence| match one.implication {
            Some(implication) => format!("{}:{implication}", one.label),
            None => format!("{}:", one.label),
        };
        let named = Vec::from_iter(quote.evidence.iter().map(name));
        let evidence = named.join(" ");
        let spans = quote.evidence.iter().zip(named).filter_map(|(one, name)| Some((one.premise.clone()?, name)));
        let (ward, period) = (quote.cell.ward, quote.cell.period);
        let places = [ward.map(Place::Ward), ward.and_then(|ward| barometer.division_of(ward)), Some(Place::Hospital)];
        let facets = barometer.facets.iter().enumerate();
        let values: Vec<_> =
            facets.filter_map(|(index, facet)| Some(facet_id(index, facet.number(&quote.kept)?))).collect();
        let context = [ward.map(|ward| names.place(Place::Ward(ward))), period.map(|_| names.period(period))];
        let context = context.into_iter().flatten().chain(quote.kept.values().map(String::as_str));
        let places = places.into_iter().flatten().map(|place| names.place_id(place));
        Self {
            passages: passages(&quote.texts, &Vec::from_iter(spans)),
            tags: quote.evidence.iter().map(|one| &names.tags[one.label]).collect(),
            context: Vec::from_iter(context.filter(|name| !name.is_empty())).join(" · "),
            places: Vec::from_iter(places.chain(values.iter().map(String::as_str))).join(" "),
            period: period_id(period),
            evidence,
        }
    }
}

impl<'a> AlertView<'a> {
    fn of(alerted: &'a Alerted, names: &'a Names) -> Self {
        let record = &alerted.record;
        let spans = record.alerts.iter().filter_map(|alert| Span::new(alert.field, alert.start, alert.end));
        Self {
            passages: passages(&record.texts, &Vec::from_iter(spans.map(|span| (span, String::new())))),
            kinds: kinds(alerted, names),
            quotes: record
                .alerts
                .iter()
                .map(|alert| (&*alert.quote, alert.field.is_some() || alert.is_filtered()))
                .collect(),
            ward: names.place(Place::Ward(alerted.ward)),
            date: record.date,
            id: &record.id,
            source: &record.source,
        }
    }
}
