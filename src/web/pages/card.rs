//! A comment as a page shows it, with its premises marked and every name in the reader's language.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::civil::Date;
use serde::Serialize;

use super::Visit;
use crate::analysis::barometer::quotes::Span;
use crate::consistency::{Alert, Kept, Reason};
use crate::feedback::CommentId;
use crate::report::passages::{Passage, passages};
use crate::run::{Cause, Record, Status};
use crate::service::{AlertStatus, JobId, Need, Review, Reviewed, Service};
use crate::taxonomy::{Label, Language, Taxonomy, ToneId};

#[derive(Serialize)]
pub(super) struct Card<'a> {
    /// Absent for a comment that is only tried.
    key: Option<String>,
    urgency: Option<f64>,
    id: &'a CommentId,
    date: Option<Date>,
    ward: Option<&'a str>,
    status: Status,
    reason: Option<Cause>,
    passages: Vec<Passage>,
    labels: Vec<Line<'a>>,
    alerts: Vec<Harm<'a>>,
    alert_status: AlertStatus,
    owner: &'a str,
    note: &'a str,
    needs: Vec<Need>,
    is_confirmed: bool,
}

/// A label that the model or a reviewer put forward.
#[derive(Serialize)]
struct Line<'a> {
    id: String,
    name: String,
    tone: Option<ToneId>,
    counts: bool,
    is_kept: bool,
    /// Why the model dropped it.
    dropped: Option<Reason>,
    /// True if a reviewer accepted it.
    verdict: Option<bool>,
    /// Whether it is why the comment waits.
    asks: bool,
    premise: Option<&'a str>,
    implication: Option<String>,
}

#[derive(Serialize)]
struct Harm<'a> {
    /// Absent for a kind that the taxonomy lacks.
    name: Option<String>,
    is_filtered: bool,
    /// The engine's words, if they are not in the comment.
    unfound: Option<&'a str>,
}

impl<'a> Card<'a> {
    pub fn of(record: &'a Record, review: &'a Review, taxonomy: &Taxonomy, visit: &Visit) -> Self {
        let ((standing, _), language) = (visit.role().sees(review, record), visit.language);
        let counting = standing.labels(record);
        let line = |label: &Label, kept: Option<&'a Kept>, dropped: Option<Reason>| {
            let verdict = standing.verdicts.get(label).copied().or(standing.is_confirmed.then_some(false));
            Line {
                id: label.to_string(),
                name: taxonomy.label_name(label, language),
                tone: label.tone.clone(),
                counts: counting.contains(label),
                is_kept: kept.is_some(),
                dropped,
                verdict,
                asks: standing.in_question(record).any(|(_, open)| open == label),
                premise: kept.and_then(|kept| kept.premise.as_deref()),
                implication: kept
                    .and_then(|kept| Some(taxonomy.implication(kept.implication.as_ref()?)?.text(language).to_owned())),
            }
        };
        let kept = record.labels.iter().map(|kept| line(&kept.label, Some(kept), None));
        let dropped = record.rejected.iter().map(|rejected| line(&rejected.label, None, Some(rejected.reason)));
        let mut labels = Vec::from_iter(kept.chain(dropped));
        for label in standing.verdicts.keys() {
            if labels.iter().all(|line| line.id != label.to_string()) {
                labels.push(line(label, None, None));
            }
        }

        let premises = record.labels.iter().filter(|kept| counting.contains(&kept.label));
        let premises = premises.map(|kept| (Span::new(kept.field, kept.start, kept.end), "premise"));
        let harms = record.alerts.iter().map(|alert| (Span::new(alert.field, alert.start, alert.end), "harm"));
        let spans = Vec::from_iter(premises.chain(harms).filter_map(|(span, name)| Some((span?, name.to_owned()))));
        Self {
            key: None,
            urgency: None,
            id: &record.id,
            date: record.date,
            ward: record.ward.as_deref(),
            status: record.status,
            reason: record.reason,
            passages: passages(&record.texts, &spans),
            labels,
            alerts: record.alerts.iter().map(|alert| Harm::of(alert, taxonomy, language)).collect(),
            alert_status: standing.alert,
            owner: standing.owner,
            note: standing.note,
            needs: standing.needs(record),
            is_confirmed: standing.is_confirmed,
        }
    }

    pub fn all(comments: &'a [Reviewed], service: &Service, visit: &Visit) -> Vec<Self> {
        let mut taxonomies = HashMap::<JobId, Arc<Taxonomy>>::new();
        let card = |Reviewed { key, origin, record, review, .. }: &'a Reviewed| {
            let taxonomy = taxonomies.entry(origin.job).or_insert_with(|| service.taxonomy_of(origin.job));
            Self { key: Some(key.to_string()), urgency: origin.urgency, ..Self::of(record, review, taxonomy, visit) }
        };
        comments.iter().map(card).collect()
    }
}

impl<'a> Harm<'a> {
    fn of(alert: &'a Alert, taxonomy: &Taxonomy, language: Language) -> Self {
        let harm = taxonomy.harms().iter().find(|harm| harm.id == alert.kind);
        let is_filtered = alert.is_filtered();
        let unfound = (alert.field.is_none() && !is_filtered).then_some(alert.quote.as_str());
        Self { name: harm.map(|harm| harm.name.get(language).to_owned()), is_filtered, unfound }
    }
}
