//! What goes through the broker, as JSON. No id, date or ward does.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

use crate::consistency::{Chain, Plan, Quotable, RunEvidence};
use crate::engine::{Description, Evidence, RawAnswers};
use crate::feedback::Texts;
use crate::llm::{Failure, Flaw, Trail, answer};
use crate::taxonomy::Taxonomy;

/// Everything that a worker must do in the same way as the run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Terms {
    pub slca_version: String,
    pub engine: Description,
    pub plan: Plan,
    pub taxonomy_hash: String,
}

impl Terms {
    pub fn new(engine: Description, plan: Plan, taxonomy: &Taxonomy) -> Self {
        Self { slca_version: env!("CARGO_PKG_VERSION").into(), engine, plan, taxonomy_hash: taxonomy.hash() }
    }

    pub fn difference(&self, other: &Self) -> Option<&'static str> {
        if self.slca_version != other.slca_version {
            Some("another release of slca")
        } else if self.taxonomy_hash != other.taxonomy_hash {
            Some("another taxonomy")
        } else {
            (!self.engine.same_as(&other.engine)).then_some("another engine, other models or other prompts")
        }
    }
}

/// One comment to read.
#[derive(Serialize, Deserialize)]
pub(super) struct Assignment<T = Terms> {
    pub terms: T,
    pub key: [u8; 16],
    /// Lets `slca erase --id` find the answers in a worker's cache.
    pub stay: [u8; 12],
    pub texts: Texts,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Reply {
    Read {
        key: [u8; 16],
        reading: Reading,
    },
    /// A worker has these other terms, and has stopped.
    Refusal(String),
}

impl Reply {
    /// A message that `is_dead` is our own assignment, back from the dead-letter exchange.
    pub fn read(message: &[u8], is_dead: bool) -> serde_json::Result<Self> {
        if !is_dead {
            return serde_json::from_slice(message);
        }
        let Assignment::<IgnoredAny> { key, .. } = serde_json::from_slice(message)?;
        let failure = Failure::Unanswered("no worker could finish it, and it is in the dead-letter queue".into());
        Ok(Self::Read { key, reading: Reading { raw: Vec::new(), trail: Trail::default(), failure: Some(failure) } })
    }
}

/// Evidence without the checks, which the run makes for itself.
#[derive(Serialize, Deserialize)]
pub(super) struct Reading {
    pub raw: Vec<RawAnswers>,
    pub trail: Trail,
    pub failure: Option<Failure>,
}

impl From<Evidence> for Reading {
    fn from(Evidence { raw, trail, failure, .. }: Evidence) -> Self {
        Self { raw, trail, failure }
    }
}

impl Reading {
    pub fn check(self, texts: &Texts, taxonomy: &Taxonomy, plan: Plan) -> Evidence {
        let comment = Quotable::new(texts);
        let run = |raw: &RawAnswers| {
            let identification =
                raw.identification.as_deref().map(|text| answer::identification(text, taxonomy)).transpose()?;
            let chains = raw.justification.as_deref().map(|text| answer::justification(text, taxonomy)).transpose()?;
            let check = |chain: Chain| chain.check(taxonomy, &comment, plan.premise_check());
            Ok(RunEvidence {
                identification: identification.unwrap_or_default(),
                chains: chains.into_iter().flatten().map(check).collect(),
            })
        };
        let Self { raw, trail, failure } = self;
        let whole = raw.iter().filter(|raw| raw.identification.is_some()).count() >= plan.runs();
        match raw.iter().map(run).collect::<Result<_, Flaw>>() {
            Ok(runs) if whole || failure.is_some() => Evidence { runs, raw, trail, failure, ..Evidence::default() },
            _ => Evidence { failure: Some(Failure::Unusable(Flaw::Malformed)), ..Evidence::default() },
        }
    }
}
