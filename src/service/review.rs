//! What reviewers decided about one comment, and what it then says. The model's record is never changed.

use std::collections::{BTreeMap, BTreeSet};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Error, Need};
use crate::consistency::{Kept, Reason};
use crate::run::{Cause, Record, Status};
use crate::taxonomy::{AlertKind, Label, LabelsPerComment, Taxonomy};

const LONGEST_OWNER: usize = 200;
const LONGEST_NOTE: usize = 5000;

/// What a reviewer can do. A label is written `meals:negative`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "action", rename_all = "snake_case")]
pub(crate) enum Action {
    /// The comment has this label, whether or not the model kept it.
    #[serde(alias = "add")]
    Accept { label: String },
    /// The comment does not have this label.
    Reject { label: String },
    /// The labels as they stand are right, and there is no other.
    Confirm,
    /// Sets all earlier decisions on labels aside.
    Reset,
    /// Follows up the comment's alerts.
    Alert {
        status: AlertStatus,
        #[serde(default)]
        #[schema(max_length = 200)]
        owner: String,
        #[serde(default)]
        #[schema(max_length = 5000)]
        note: String,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AlertStatus {
    #[default]
    Open,
    InProgress,
    /// It was real, and has been dealt with.
    Closed,
    /// It reports no harm, and leaves the barometer.
    FalseAlarm,
}

/// An action, with who took it and when.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub(crate) struct Decision {
    pub by: String,
    #[schema(value_type = String, format = DateTime)]
    pub at: Timestamp,
    #[serde(flatten)]
    pub action: Action,
    /// The labels that were confirmed, or the kinds of alert that were followed up. A rerun may bring others.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub covers: Vec<String>,
}

/// A comment's decisions, the oldest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Review(pub Vec<Decision>);

/// What the decisions add up to.
#[derive(Debug, Default)]
pub(crate) struct Standing<'a> {
    /// True for a label that was accepted.
    pub verdicts: BTreeMap<Label, bool>,
    pub is_confirmed: bool,
    pub alert: AlertStatus,
    pub owner: &'a str,
    pub note: &'a str,
}

impl Review {
    pub fn standing(&self, record: &Record) -> Standing<'_> {
        let mut standing = Standing::default();
        for Decision { action, covers, .. } in &self.0 {
            match action {
                Action::Accept { label } => _ = standing.verdicts.insert(label.as_str().into(), true),
                Action::Reject { label } => _ = standing.verdicts.insert(label.as_str().into(), false),
                Action::Confirm => {
                    standing.verdicts.extend(covers.iter().map(|label| (label.as_str().into(), true)));
                    standing.is_confirmed = true;
                }
                Action::Reset => (standing.verdicts, standing.is_confirmed) = Default::default(),
                Action::Alert { status, owner, note } => {
                    let was_seen = |kind: &AlertKind| covers.iter().any(|seen| seen == kind.as_str());
                    let is_current = record.alerts.iter().all(|alert| was_seen(&alert.kind));
                    (standing.alert, standing.owner, standing.note) =
                        (if is_current { *status } else { AlertStatus::Open }, owner, note);
                }
            }
        }
        standing
    }

    /// The decisions that an action makes, if it fits the comment. Under one label a comment, an
    /// acceptance also rejects the label that it replaces.
    pub(super) fn decide(
        &self,
        record: &Record,
        taxonomy: &Taxonomy,
        action: Action,
        by: &str,
    ) -> Result<Vec<Decision>, Error> {
        let require = |holds: bool, otherwise| if holds { Ok(()) } else { Err(Error::Unfit(otherwise)) };
        let decision = |action, covers| Decision { by: by.to_owned(), at: Timestamp::now(), action, covers };
        let labels = Vec::from_iter(self.standing(record).labels(record).iter().map(Label::to_string));
        if let Action::Alert { owner, note, .. } = &action {
            require(!record.alerts.is_empty(), "it has no alert")?;
            require(owner.chars().count() <= LONGEST_OWNER, "the owner's name is over 200 characters")?;
            require(note.chars().count() <= LONGEST_NOTE, "the note is over 5,000 characters")?;
            return Ok(vec![decision(action, record.alerts.iter().map(|alert| alert.kind.to_string()).collect())]);
        }
        require(can_be_labelled(record), "it is empty or excluded")?;
        let mut decisions = Vec::new();
        if let Action::Accept { label } | Action::Reject { label } = &action {
            require(taxonomy.rank(&label.as_str().into()).is_some(), "that label is not in the taxonomy")?;
            if matches!(action, Action::Accept { .. }) && taxonomy.labels_per_comment() == LabelsPerComment::One {
                let others = labels.iter().filter(|other| *other != label);
                decisions.extend(others.map(|other| decision(Action::Reject { label: other.clone() }, Vec::new())));
            }
        }
        let covers = if action == Action::Confirm { labels } else { Vec::new() };
        decisions.push(decision(action, covers));
        Ok(decisions)
    }
}

impl Standing<'_> {
    /// The labels that count.
    pub fn labels(&self, record: &Record) -> BTreeSet<Label> {
        let kept = record.labels.iter().map(|kept| &kept.label).filter(|_| !self.is_confirmed);
        let counts = |label: &&Label| self.verdicts.get(label).copied().unwrap_or(true);
        kept.chain(self.verdicts.keys()).filter(counts).cloned().collect()
    }

    /// Whether a person has settled labels. A row that no engine read is never "no label" unless one says so.
    pub fn is_labelled(&self, record: &Record) -> bool {
        let has_word = |&accepted: &bool| accepted || record.status == Status::Ok;
        can_be_labelled(record) && (self.is_confirmed || self.verdicts.values().any(has_word))
    }

    /// The labels that wait for a reviewer's word, and why.
    pub fn in_question<'r>(&self, record: &'r Record) -> impl Iterator<Item = (Need, &'r Label)> {
        let disputed = record.rejected.iter().filter(|rejected| rejected.reason == Reason::RunsDisagree);
        let marked = record.labels.iter().filter(|kept| kept.review).map(|kept| (Need::Marked, &kept.label));
        (disputed.map(|rejected| (Need::Disagreement, &rejected.label)).chain(marked))
            .filter(|(_, label)| !self.is_confirmed && !self.verdicts.contains_key(label))
    }

    /// Why the comment still waits for a reviewer.
    pub fn needs(&self, record: &Record) -> Vec<Need> {
        let needs = [
            (
                Need::Alert,
                !record.alerts.is_empty() && matches!(self.alert, AlertStatus::Open | AlertStatus::InProgress),
            ),
            (Need::Disagreement, self.in_question(record).any(|(need, _)| need == Need::Disagreement)),
            (Need::Marked, self.in_question(record).any(|(need, _)| need == Need::Marked)),
            (Need::Unread, record.status != Status::Ok && can_be_labelled(record) && !self.is_confirmed),
        ];
        needs.into_iter().filter_map(|(need, applies)| applies.then_some(need)).collect()
    }

    /// Makes a copy of the record say what the reviewers say, and tells whether its labels changed.
    pub(super) fn correct(&self, record: &mut Record, taxonomy: &Taxonomy) -> bool {
        if self.alert == AlertStatus::FalseAlarm {
            record.alerts.clear();
        }
        if !self.is_labelled(record) {
            return false;
        }
        let (mut labels, before) = (self.labels(record), record.labels.len());
        record.labels.retain(|kept| labels.remove(&kept.label));
        let has_changed = record.labels.len() < before || !labels.is_empty() || record.status != Status::Ok;
        record.rejected.retain(|rejected| !labels.contains(&rejected.label));
        record.labels.extend(labels.into_iter().filter(|label| taxonomy.rank(label).is_some()).map(Kept::by_reviewer));
        (record.status, record.reason) = (Status::Ok, None);
        has_changed
    }
}

/// Whether the row was read, or should have been.
pub(crate) fn can_be_labelled(record: &Record) -> bool {
    matches!(record.status, Status::Ok | Status::Failed) || record.reason == Some(Cause::TooLong)
}
