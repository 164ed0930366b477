//! What each run said about a comment, read back from the raw answers.

use std::cell::OnceCell;

use super::Error;
use super::subject::Subject;
use crate::consistency::{Chain, Finding, Kept, Reason};
use crate::llm::answer;
use crate::llm::cache::short;
use crate::run::{Record, Status, Testimony};
use crate::taxonomy::{Label, Taxonomy};

/// One comment that the model read.
pub(super) struct Hearing<'a> {
    /// Among the run's records.
    pub position: usize,
    pub record: Record,
    testimonies: Vec<Testimony>,
    taxonomy: &'a Taxonomy,
    runs: OnceCell<Vec<Said>>,
}

/// One independent run's answers.
pub(super) struct Said {
    pub findings: Vec<Finding>,
    /// Each with why it is invalid.
    pub chains: Vec<(Chain, Option<Reason>)>,
}

impl Subject {
    pub fn hearings(&self) -> Result<impl Iterator<Item = Result<Hearing<'_>, Error>>, Error> {
        let rows = self.run.records()?.zip(self.run.transcripts()?).enumerate();
        let hearings = rows.map(|(position, (record, transcript))| {
            let (testimonies, taxonomy) = (transcript?.runs, &self.taxonomy);
            Ok(Hearing { position, record: record?, testimonies, taxonomy, runs: OnceCell::new() })
        });
        Ok(hearings.filter(|hearing| !hearing.as_ref().is_ok_and(|hearing| hearing.record.status != Status::Ok)))
    }

    pub fn kept<'a>(&self, hearing: &'a Hearing) -> &'a [Kept] {
        hearing.record.verdict(Some(self.method)).0
    }
}

impl Said {
    fn new(Testimony { answers, faults }: &Testimony, taxonomy: &Taxonomy) -> Self {
        let findings = answers.identification.as_ref().and_then(|text| answer::identification(text, taxonomy).ok());
        let chains = answers.justification.as_ref().and_then(|text| answer::justification(text, taxonomy).ok());
        Self {
            findings: findings.unwrap_or_default().findings,
            chains: chains.into_iter().flatten().zip(faults.iter().copied()).collect(),
        }
    }

    pub fn names(&self, label: &Label) -> bool {
        self.findings.iter().any(|finding| finding.label == *label)
    }

    pub fn reasoning(&self, label: &Label) -> String {
        let findings = self.findings.iter().filter(|finding| finding.label == *label);
        findings.map(|finding| finding.reasoning.trim()).collect::<Vec<_>>().join(" ")
    }

    /// Its valid chain for the label, or else its first.
    pub fn chain(&self, label: &Label) -> Option<&(Chain, Option<Reason>)> {
        self.chains.iter().filter(|(chain, _)| chain.label == *label).min_by_key(|(_, fault)| fault.is_some())
    }
}

impl Hearing<'_> {
    /// The answers are read when first wanted, since a sample needs few of them.
    pub fn runs(&self) -> &[Said] {
        self.runs.get_or_init(|| self.testimonies.iter().map(|testimony| Said::new(testimony, self.taxonomy)).collect())
    }

    /// The run whose argument stands behind a label: the first to prove it if `proved`, or else the first to name it.
    pub fn advocate(&self, label: &Label, proved: bool) -> Option<&Said> {
        let proves = |run: &Said| run.chain(label).is_some_and(|(_, fault)| fault.is_none());
        self.runs().iter().find(|run| run.names(label) && (!proved || proves(run)))
    }

    /// The same for the same comment, in whichever run.
    pub fn identity(&self) -> u64 {
        let Record { id, date, ward, texts, .. } = &self.record;
        fingerprint(&(id, date, ward, texts)) as u64
    }
}

/// Stored in keys, so it must never change.
pub(super) fn fingerprint(value: &impl serde::Serialize) -> u128 {
    let hash = blake3::hash(&serde_json::to_vec(value).expect("plain data"));
    u128::from_le_bytes(short(hash))
}
