//! Reads reports of harm. One in any shape or place is still an alert.

use serde_json::Value;

use super::object::{MOST_STARTS, after_thoughts, values_of};
use super::{id, text};
use crate::consistency::AlertClaim;
use crate::taxonomy::{AlertKind, Taxonomy};

/// How models say that there is none, and the prompt's placeholder.
const NOTHING: [&str; 11] = ["", "none", "no", "null", "n/a", "false", "aucun", "aucune", "[]", "{}", "…"];

/// Those in their place, or else those elsewhere in the answer.
pub(super) fn alerts(in_place: Value, answer: &str, taxonomy: &Taxonomy) -> Vec<AlertClaim> {
    let alerts = listed(in_place, taxonomy);
    if alerts.is_empty() && answer.contains("\"kind\"") { stray_alerts(answer, taxonomy) } else { alerts }
}

/// Every list of alerts that can be read, even in an answer that can't.
pub(crate) fn stray_alerts(answer: &str, taxonomy: &Taxonomy) -> Vec<AlertClaim> {
    let lists = values_of(after_thoughts(answer).unwrap_or_default(), "\"alerts\"").take(MOST_STARTS);
    let lists = lists.filter_map(|list| serde_json::Deserializer::from_str(list).into_iter().next()?.ok());
    lists.flat_map(|list| listed(list, taxonomy)).collect()
}

fn listed(list: Value, taxonomy: &Taxonomy) -> Vec<AlertClaim> {
    let alerts = match list {
        Value::Array(alerts) => alerts,
        lone => vec![lone],
    };
    alerts.into_iter().filter_map(|raw| alert(raw, taxonomy)).collect()
}

fn alert(raw: Value, taxonomy: &Taxonomy) -> Option<AlertClaim> {
    let (kind, quote) = match raw {
        Value::Object(mut fields) if fields.contains_key("kind") || fields.contains_key("quote") => {
            let mut field = |name| fields.remove(name).map(text).unwrap_or_default();
            (field("kind"), field("quote"))
        }
        other => (String::new(), text(other)),
    };
    let is_nothing = |text: &str| NOTHING.iter().any(|nothing| nothing.eq_ignore_ascii_case(text.trim()));
    if is_nothing(&kind) && is_nothing(&quote) {
        return None;
    }
    // Kinds appear in summaries, so one that is free text, and may hold the patient's words, is not kept.
    let kind: AlertKind = id(&kind, taxonomy.harms());
    let is_id =
        (1..=40).contains(&kind.as_str().len()) && kind.as_str().bytes().all(|b| b.is_ascii_lowercase() || b == b'_');
    let known = is_id || taxonomy.harms().iter().any(|harm| harm.id == kind);
    Some(AlertClaim { kind: if known { kind } else { "unspecified".into() }, quote })
}
