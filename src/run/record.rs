//! One line of `results.jsonl`.

use std::collections::BTreeMap;
use std::fmt;

use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::consistency::{Alert, Kept, Method, Plan, Rejected, Verdict};
use crate::engine::Evidence;
use crate::feedback::{Comment, CommentId, Exclusion, Rating, Source, Standing, Texts, Trace};
use crate::llm::Failure;
use crate::taxonomy::{CategoryId, Taxonomy};

/// What became of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    /// It was read. Having no label is a result.
    Ok,
    /// It says nothing.
    Empty,
    /// It was set aside, and has no labels.
    Excluded,
    /// It could not be read, so its labels are unknown.
    Failed,
}

/// Why a row is excluded or failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    /// The patient refused the use of their data.
    OptedOut,
    /// The comment is past the length limit.
    TooLong,
    /// `slca erase` removed it.
    Erased,
    /// The fake-review filter flagged it.
    LikelyFake,
    /// No attempt gave an answer that can be read.
    UnusableAnswer,
    /// The provider's filter blocked it.
    ContentFilter,
    /// The endpoint refused this request.
    RequestRefused,
    /// The endpoint kept failing on this request.
    EndpointError,
    /// The server read only part of the prompt.
    PromptCutShort,
    /// No answer has been imported for it.
    NoAnswer,
    /// The embedded engine can't read its language.
    UnknownLanguage,
}

impl Status {
    /// The one that a table's cell names, in any letter case, unless it is `ok`.
    pub(crate) fn named(cell: &str) -> Option<Self> {
        [Self::Failed, Self::Excluded, Self::Empty]
            .into_iter()
            .find(|status| cell.eq_ignore_ascii_case(&status.to_string()))
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One input row with its result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Record {
    /// The row's id, or one made from its content.
    pub id: CommentId,
    /// What became of it.
    pub status: Status,
    /// Why, if it is excluded or failed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Cause>,
    /// The failure in plain words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// The day of the stay or of the answer.
    #[schemars(with = "Option<String>", extend("format" = "date"))]
    pub date: Option<Date>,
    /// The ward or unit.
    pub ward: Option<String>,
    /// The patient's overall rating.
    pub rating: Option<Rating>,
    /// What the patient wrote, pseudonymised.
    pub texts: Texts,
    /// The labels that stayed.
    pub labels: Vec<Kept>,
    /// The labels that were claimed and went.
    pub rejected: Vec<Rejected>,
    /// What a person must read.
    pub alerts: Vec<Alert>,
    /// Under `--method all`, each method's verdict.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub verdicts: BTreeMap<Method, Verdict>,
    /// From `slca code`: each code's score, unless it is 0.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub scores: BTreeMap<CategoryId, u8>,
    /// The columns carried over with `--keep`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub kept: BTreeMap<String, String>,
    /// Where the row is in the hospital's files.
    pub source: Source,
    /// For an opt-out, what tells the same comment in another export.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
}

impl Record {
    /// What one method of a `--method all` run kept and dropped; with no method, the record's own verdict.
    pub fn verdict(&self, method: Option<Method>) -> (&[Kept], &[Rejected]) {
        match method.and_then(|method| self.verdicts.get(&method)) {
            Some(verdict) => (&verdict.labels, &verdict.rejected),
            None => (&self.labels, &self.rejected),
        }
    }

    /// A row that goes to no engine.
    pub(crate) fn unread(comment: Comment) -> Self {
        let Comment { id, date, ward, rating, texts, kept, source, standing, trace } = comment;
        let (status, reason) = match standing {
            Standing::Ready => (Status::Ok, None),
            Standing::Empty => (Status::Empty, None),
            Standing::Excluded(Exclusion::OptedOut) => (Status::Excluded, Some(Cause::OptedOut)),
            Standing::Excluded(Exclusion::TooLong) => (Status::Excluded, Some(Cause::TooLong)),
            Standing::Excluded(Exclusion::Erased) => (Status::Excluded, Some(Cause::Erased)),
        };
        let (labels, rejected, alerts, verdicts, scores) = Default::default();
        Self {
            id,
            status,
            reason,
            detail: None,
            date,
            ward,
            rating,
            texts,
            labels,
            rejected,
            alerts,
            verdicts,
            scores,
            kept,
            source,
            trace,
        }
    }

    /// As [`Record::unread`], but only a blank is empty: a hospital's own labels may have a class for "Nothing".
    pub(super) fn unless_blank(comment: Comment) -> Self {
        let record = Self::unread(comment);
        let has_words = record.status == Status::Empty && !record.texts.is_blank();
        Self { status: if has_words { Status::Ok } else { record.status }, ..record }
    }

    /// The evidence counts only for a row that goes to an engine.
    pub(crate) fn decided(comment: Comment, evidence: &Evidence, plan: Plan, taxonomy: &Taxonomy) -> Self {
        if comment.standing != Standing::Ready {
            return Self::unread(comment);
        }
        let mut record = Self::unread(comment);
        record.alerts = Alert::gather(&record.texts, &evidence.runs);
        if let Some(failure) = &evidence.failure {
            record.status = Status::Failed;
            record.reason = Some(cause(failure));
            record.detail = Some(failure.to_string());
            record.alerts.extend(failure.is_refusal().then(|| Alert::filtered(&record.texts)));
            return record;
        }
        record.scores = evidence.scores.clone();
        let decide = |method| plan.decide(method, taxonomy, &evidence.runs);
        Verdict { labels: record.labels, rejected: record.rejected } = decide(plan.method());
        if plan.method() == Method::All {
            record.verdicts = Method::EACH.map(|method| (method, decide(method))).into();
        }
        record
    }
}

fn cause(failure: &Failure) -> Cause {
    match failure {
        Failure::Unusable(_) => Cause::UnusableAnswer,
        Failure::Filtered => Cause::ContentFilter,
        Failure::Refused(_) => Cause::RequestRefused,
        Failure::Unanswered(_) => Cause::EndpointError,
        Failure::PromptCut(_) => Cause::PromptCutShort,
        Failure::NotAsked => Cause::NoAnswer,
        Failure::UnknownLanguage => Cause::UnknownLanguage,
    }
}
