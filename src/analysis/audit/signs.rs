//! What a machine can see without any rater. These are signs of hallucination, not its rate.

use std::collections::BTreeSet;

use serde::Serialize;

use super::gold::Gold;
use super::hearing::Hearing;
use super::subject::Subject;
use super::{Error, Subjects};
use crate::analysis::evaluate::Notice;
use crate::consistency::{Chain, Method, Quotable, Reason};
use crate::stats::Proportion;
use crate::taxonomy::Label;

/// The result of `slca audit` without raters.
#[derive(Clone, Debug, Serialize)]
pub struct Checks {
    /// In the order given.
    pub systems: Vec<Checked>,
    /// What could not be matched with the gold standard.
    pub notices: Vec<Notice>,
}

/// One method of one run.
#[derive(Clone, Debug, Serialize)]
pub struct Checked {
    /// Unique in the audit.
    pub name: String,
    /// Its run.
    pub source: String,
    /// Which tests its labels passed.
    pub method: Method,
    /// In all that the model answered, before any test. The methods of one run share these.
    pub claimed: Signs,
    /// In the labels that the method kept.
    pub kept: Signs,
    /// Of the labels kept on comments that the gold standard has. Such a label may well be soundly argued.
    pub absent_from_gold: Option<Proportion>,
}

/// The signs in some labels and their chains. A share is undefined if no chain, or no second run, was asked for.
#[derive(Clone, Debug, Serialize)]
pub struct Signs {
    /// How many labels.
    pub labels: usize,
    /// Of the chains with a quote, those whose quote is not in the comment.
    pub invented_quotes: Proportion,
    /// Of the chains, those whose implication is not approved for their category.
    pub unapproved_implications: Proportion,
    /// Of the chains, those for which the model found no implication.
    pub no_implication: Proportion,
    /// Of the labels, those that some run did not name.
    pub runs_disagree: Proportion,
}

#[derive(Default)]
struct Trials {
    labels: usize,
    invented: Vec<bool>,
    faults: Vec<Option<Reason>>,
    disputed: Vec<bool>,
}

/// Counts the signs in each system.
pub fn check(subjects: &Subjects, gold: Option<&Gold>) -> Result<Checks, Error> {
    let (mut systems, mut notices) = (Vec::new(), Vec::new());
    for subject in subjects.open()? {
        let gold = gold.map(|gold| gold.beside(&subject, &mut notices)).transpose()?;
        let (mut claimed, mut kept, mut absent) = (Trials::default(), Trials::default(), Vec::new());
        for hearing in subject.hearings()? {
            let hearing = hearing?;
            count(&subject, &hearing, &mut claimed, &mut kept);
            absent.extend(
                subject.kept(&hearing).iter().filter_map(|kept| gold.as_ref()?.lacks(hearing.position, &kept.label)),
            );
        }
        systems.push(Checked {
            source: subject.run.path().display().to_string(),
            name: subject.name,
            method: subject.method,
            claimed: claimed.into(),
            kept: kept.into(),
            absent_from_gold: gold.map(|_| absent.into_iter().collect()),
        });
    }
    Ok(Checks { systems, notices })
}

fn count(subject: &Subject, hearing: &Hearing, claimed: &mut Trials, kept: &mut Trials) {
    // The quote is looked for again: a stored fault is only the first, and the run may not have checked quotes.
    let comment = Quotable::new(&hearing.record.texts);
    let chains = || hearing.runs().iter().flat_map(|run| &run.chains);
    let mut invented = BTreeSet::from_iter(chains().map(|(chain, _)| chain.premise.as_str()));
    invented.retain(|premise| comment.find(premise, None).is_none());
    let named: BTreeSet<&Label> =
        hearing.runs().iter().flat_map(|run| &run.findings).map(|found| &found.label).collect();
    named.into_iter().for_each(|label| claimed.add_label(label, hearing));
    chains().for_each(|chain| claimed.add_chain(chain, &invented));
    for label in subject.kept(hearing).iter().map(|kept| &kept.label) {
        kept.add_label(label, hearing);
        if let Some(chain) = hearing.advocate(label, subject.method.needs_chain()).and_then(|run| run.chain(label)) {
            kept.add_chain(chain, &invented);
        }
    }
}

impl Trials {
    fn add_label(&mut self, label: &Label, hearing: &Hearing) {
        self.labels += 1;
        self.disputed.extend((hearing.runs().len() > 1).then(|| !hearing.runs().iter().all(|run| run.names(label))));
    }

    fn add_chain(&mut self, (chain, fault): &(Chain, Option<Reason>), invented: &BTreeSet<&str>) {
        let is_quoted = chain.implication.is_some() || !chain.premise.trim().is_empty();
        self.invented.extend(is_quoted.then(|| invented.contains(chain.premise.as_str())));
        self.faults.push(*fault);
    }
}

impl From<Trials> for Signs {
    fn from(trials: Trials) -> Self {
        let failing = |reasons: &[Reason]| {
            trials.faults.iter().map(|fault| fault.is_some_and(|fault| reasons.contains(&fault))).collect()
        };
        Self {
            labels: trials.labels,
            unapproved_implications: failing(&[Reason::ImplicationNotApproved, Reason::ImplicationOfOtherCategory]),
            no_implication: failing(&[Reason::NoImplication]),
            invented_quotes: trials.invented.into_iter().collect(),
            runs_disagree: trials.disputed.into_iter().collect(),
        }
    }
}
