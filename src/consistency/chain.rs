//! The test of a chain: an approved implication of the conclusion's category, and a real premise.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Chain, Quotable, Reason, Span};
use crate::taxonomy::{ImplicationId, Taxonomy};

/// Whether a premise must be found in the comment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PremiseCheck {
    /// An invented quote makes the chain invalid.
    #[default]
    On,
    /// The paper's own test, which looks at the implication only.
    Off,
}

/// What a valid chain establishes. Only [`Chain::check`] makes one.
#[derive(Clone, Debug, PartialEq)]
pub struct Proof {
    pub(super) implication: ImplicationId,
    /// Absent only under [`PremiseCheck::Off`].
    pub(super) premise: Option<Span>,
    pub(super) review: bool,
}

/// A chain with the result of its test.
#[derive(Clone, Debug, PartialEq)]
pub struct CheckedChain {
    pub(super) chain: Chain,
    pub(super) outcome: Result<Proof, Reason>,
}

impl CheckedChain {
    /// The chain as it was claimed.
    pub fn chain(&self) -> &Chain {
        &self.chain
    }

    /// Why the chain is invalid, if it is.
    pub fn fault(&self) -> Option<Reason> {
        self.outcome.as_ref().err().copied()
    }
}

impl Chain {
    /// Tests the chain against the taxonomy and the comment.
    pub fn check(self, taxonomy: &Taxonomy, comment: &Quotable, premise_check: PremiseCheck) -> CheckedChain {
        CheckedChain { outcome: self.prove(taxonomy, comment, premise_check), chain: self }
    }

    fn prove(&self, taxonomy: &Taxonomy, comment: &Quotable, premise_check: PremiseCheck) -> Result<Proof, Reason> {
        let id = self.implication.as_ref().ok_or(Reason::NoImplication)?;
        let implication = taxonomy.implication(id).ok_or(Reason::ImplicationNotApproved)?;
        if id.category_name() != self.label.category.as_str() {
            return Err(Reason::ImplicationOfOtherCategory);
        }
        let premise = comment.find(&self.premise, self.label.tone.as_ref().map(|tone| tone.as_str()));
        if premise.is_none() && premise_check == PremiseCheck::On {
            return Err(Reason::PremiseNotInText);
        }
        Ok(Proof { implication: id.clone(), premise, review: implication.review })
    }
}
