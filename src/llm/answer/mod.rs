//! Reads a model's answer. Wrapping is forgiven; a missing list is never taken for an empty one.

mod alerts;
mod object;

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::consistency::{AlertClaim, Chain, Finding, Identification};
use crate::feedback::fold;
use crate::taxonomy::{Codebook, Entry, Label, LabelsPerComment, Taxonomy, Tone, ToneId};
use alerts::alerts;
pub(crate) use alerts::stray_alerts;
pub(crate) use object::last_object;

/// Why an answer can't be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Flaw {
    /// It hit the token limit.
    #[error("the answer was cut off at the token limit")]
    CutOff,
    /// The model refused.
    #[error("the model declined to answer")]
    Declined,
    /// It is not the JSON that was asked for.
    #[error("the answer was not the JSON that was asked for")]
    Malformed,
    /// It has several labels where one is allowed.
    #[error("the answer gave several labels, and this taxonomy allows one")]
    SeveralLabels,
}

/// A string, borrowed from the answer unless it has escapes.
#[derive(Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

#[derive(Deserialize)]
struct Findings<'a> {
    #[serde(borrow)]
    findings: Vec<RawFinding<'a>>,
    #[serde(default)]
    alerts: Value,
}

#[derive(Deserialize)]
struct RawFinding<'a> {
    #[serde(default)]
    reasoning: Value,
    #[serde(borrow)]
    category: Text<'a>,
    #[serde(borrow)]
    tone: Option<Text<'a>>,
}

#[derive(Deserialize)]
struct Chains<'a> {
    #[serde(borrow)]
    chains: Vec<RawChain<'a>>,
}

#[derive(Deserialize)]
struct RawChain<'a> {
    #[serde(default)]
    premise: Value,
    #[serde(default)]
    implication: Value,
    #[serde(borrow)]
    category: Text<'a>,
    #[serde(borrow)]
    tone: Option<Text<'a>>,
}

#[derive(Deserialize)]
struct Codes<'a> {
    #[serde(borrow)]
    codes: Vec<RawCode<'a>>,
    #[serde(default)]
    alerts: Value,
}

#[derive(Deserialize)]
struct RawCode<'a> {
    #[serde(borrow)]
    code: Text<'a>,
    #[serde(default)]
    quote: Value,
    score: Value,
}

/// How serious a model finds one code, and why.
pub(crate) struct Score {
    pub label: Label,
    pub quote: String,
    pub score: u8,
}

pub(crate) fn identification(answer: &str, taxonomy: &Taxonomy) -> Result<Identification, Flaw> {
    let raw: Findings = last_object(answer, "\"findings\"")?;
    let finding = |raw: RawFinding| {
        Ok(Finding { label: label(raw.category, raw.tone, taxonomy)?, reasoning: text(raw.reasoning) })
    };
    let findings: Vec<_> = raw.findings.into_iter().map(finding).collect::<Result<_, _>>()?;
    if taxonomy.labels_per_comment() == LabelsPerComment::One && findings.iter().any(|f| f.label != findings[0].label) {
        return Err(Flaw::SeveralLabels);
    }
    Ok(Identification { findings, alerts: alerts(raw.alerts, answer, taxonomy) })
}

/// A score that is off the scale spoils the answer.
pub(crate) fn coding(answer: &str, taxonomy: &Taxonomy) -> Result<(Vec<Score>, Vec<AlertClaim>), Flaw> {
    let raw: Codes = last_object(answer, "\"codes\"")?;
    let score = |raw: RawCode| {
        let number: Option<f64> = text(raw.score).trim().parse().ok();
        let score = (0..=Codebook::TOP_SCORE).find(|&score| number == Some(score.into())).ok_or(Flaw::Malformed)?;
        Ok(Score { label: label(raw.code, None, taxonomy)?, quote: text(raw.quote), score })
    };
    Ok((raw.codes.into_iter().map(score).collect::<Result<_, _>>()?, alerts(raw.alerts, answer, taxonomy)))
}

pub(crate) fn justification(answer: &str, taxonomy: &Taxonomy) -> Result<Vec<Chain>, Flaw> {
    let raw: Chains = last_object(answer, "\"chains\"")?;
    let chain = |raw: RawChain| {
        // Models copy the wording after the id, put signs around it, and spell null as a word.
        let implication = text(raw.implication).to_lowercase();
        let parts = implication.split([' ', ':', ',', ';', '[', ']', '(', ')', '"', '`']);
        let id = parts.map(|part| part.trim_end_matches('.')).find(|part| !part.is_empty());
        let implication = id.filter(|id| !matches!(*id, "null" | "none")).map(Into::into);
        Ok(Chain { premise: text(raw.premise), implication, label: label(raw.category, raw.tone, taxonomy)? })
    };
    raw.chains.into_iter().map(chain).collect()
}

fn label(category: Text, tone: Option<Text>, taxonomy: &Taxonomy) -> Result<Label, Flaw> {
    let tone = match (tone, taxonomy.tones()) {
        (_, []) => None,
        (Some(tone), tones) => Some(self::tone(&tone.0, tones)),
        (None, _) => return Err(Flaw::Malformed),
    };
    Ok(Label { category: id(&category.0, taxonomy.categories()), tone })
}

/// As [`id`], and in another language's spelling: "négatif" differs from `negative` only by its ending.
fn tone(claimed: &str, tones: &[Tone]) -> ToneId {
    let id = id(claimed, tones);
    if tones.iter().any(|tone| tone.id == id) {
        return id;
    }
    let plain = fold::plain(claimed.trim());
    let has_stem = |tone: &&Tone| {
        let shared = plain.bytes().zip(tone.id.as_str().bytes()).take_while(|(a, b)| a == b).count();
        shared >= 6 && shared + 2 >= plain.len().max(tone.id.as_str().len())
    };
    match Vec::from_iter(tones.iter().filter(has_stem))[..] {
        [only] => only.id.clone(),
        _ => id,
    }
}

/// The id of the entry that has this id or name, in any letter case; else the claim as it came.
fn id<'a, Id>(claimed: &str, entries: impl IntoIterator<Item = &'a Entry<Id>> + Clone) -> Id
where
    Id: 'a + Clone + PartialEq + for<'s> From<&'s str>,
{
    let exact = Id::from(claimed);
    if entries.clone().into_iter().any(|entry| entry.id == exact) {
        return exact;
    }
    let lower = claimed.trim().to_lowercase();
    let ids = [Id::from(&lower), Id::from(&lower.replace(' ', "_"))];
    let named = |entry: &Entry<Id>| {
        [&entry.name.fr, &entry.name.en].into_iter().flatten().any(|name| name.to_lowercase() == lower)
    };
    entries.into_iter().find(|entry| ids.contains(&entry.id) || named(entry)).map_or(exact, |entry| entry.id.clone())
}

fn text(value: Value) -> String {
    match value {
        Value::String(text) => text,
        Value::Null => String::new(),
        other => other.to_string(),
    }
}
