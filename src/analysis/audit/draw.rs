//! Draws a sample of labels, and writes it for raters.
//!
//! Each label has a ticket, and a system's lowest tickets are drawn: a simple random sample, in one pass.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use super::item::{Blind, Item};
use super::key::{self, Entry, KEY, Key, RATERS, Sample, VERSION};
use super::subject::Subject;
use super::{Argument, Error, Subjects, workbook};
use crate::private;
use crate::run::error::At;
use crate::run::{self, Run};
use crate::taxonomy::Language;

/// The whole of `slca audit draw`.
#[derive(Clone, Debug)]
pub struct Draw {
    /// What to draw from.
    pub subjects: Subjects,
    /// How many labels from each system; `None` for all.
    pub sample: Option<usize>,
    /// The same seed and runs give the same sample.
    pub seed: u64,
    /// Each gets a workbook with the same items.
    pub raters: Vec<String>,
    /// By default, that of the first run's comments.
    pub language: Option<Language>,
    /// The audit's folder.
    pub out: PathBuf,
}

/// What was drawn.
#[derive(Clone, Debug)]
pub struct Drawn {
    /// Each system's name, the labels drawn, and the labels that it has.
    pub systems: Vec<(String, usize, usize)>,
    /// The rows to rate.
    pub items: usize,
    /// What they show.
    pub argument: Argument,
    /// One for each rater.
    pub workbooks: Vec<PathBuf>,
    /// To keep from them.
    pub key: PathBuf,
}

/// One system's lowest tickets, each with its comment.
struct Winners {
    drawn: BTreeMap<u64, (u64, Entry, Item)>,
    labels: usize,
    comments: HashSet<u64>,
}

impl Draw {
    /// Writes the key and the workbooks. A rater's work is never written over.
    pub fn run(&self) -> Result<Drawn, Error> {
        let workbooks = self.workbooks()?;
        let subjects = self.subjects.open()?;
        let all_have_chains = subjects.iter().all(|subject| subject.method.needs_chain());
        let blind = Blind {
            seed: self.seed,
            language: self.language.or(subjects.first().map(|first| first.run.manifest.language)).unwrap_or_default(),
            argument: if all_have_chains { Argument::Chain } else { Argument::Reasoning },
        };
        let mut winners: Vec<_> =
            subjects.iter().map(|subject| self.winners(subject, blind)).collect::<Result<_, _>>()?;
        pair(&mut winners);

        let (mut items, mut systems) = (BTreeMap::new(), Vec::new());
        for (subject, Winners { drawn, labels, .. }) in subjects.iter().zip(winners) {
            items.extend(drawn.values().map(|(_, entry, item)| (entry.item.clone(), item.clone())));
            systems.push(Sample {
                name: subject.name.clone(),
                agent: subject.agent.clone(),
                run: subject.run.path().canonicalize().at(subject.run.path())?,
                method: subject.method,
                labels,
                entries: drawn.into_values().map(|(_, entry, _)| entry).collect(),
            });
        }
        if items.is_empty() {
            return Err(Error::NoLabels);
        }
        let labels = items.iter().map(|(code, item)| (code.clone(), item.label.clone())).collect();
        let key = Key { slca_audit_version: VERSION, blind, items: labels, systems };
        self.claim(&key)?;
        key.write(&self.out)?;

        let book = workbook::to_rate(&self.out, blind, &items).at(&self.out)?;
        let files: Vec<_> =
            workbooks.iter().filter(|path| !path.exists()).map(|path| (path.clone(), book.clone())).collect();
        run::write_derived(&subjects.into_iter().map(|subject| subject.run).collect::<Vec<Run>>(), &files)?;
        Ok(Drawn {
            systems: key.systems.into_iter().map(|sample| (sample.name, sample.entries.len(), sample.labels)).collect(),
            items: items.len(),
            argument: blind.argument,
            workbooks,
            key: self.out.join(KEY),
        })
    }

    fn workbooks(&self) -> Result<Vec<PathBuf>, Error> {
        let mut seen = HashSet::new();
        let path = |name: &String| {
            let is_plain = name.chars().all(|c| c.is_alphanumeric() || " -_".contains(c)) && !name.trim().is_empty();
            let path = self.out.join(RATERS).join(format!("{name}.xlsx"));
            if is_plain && seen.insert(name.to_lowercase()) { Ok(path) } else { Err(Error::RaterName(name.clone())) }
        };
        self.raters.iter().map(path).collect()
    }

    /// Takes a folder that is new or empty, that holds this very audit, or whose workbooks have all been erased.
    fn claim(&self, key: &Key) -> Result<(), Error> {
        let is_free = std::fs::read_dir(&self.out).map_or(!self.out.exists(), |mut entries| entries.next().is_none());
        let may_replace = |earlier: Key| {
            earlier == *key || (key::workbooks(&self.out).is_ok_and(|paths| paths.is_empty()) && earlier.same_draw(key))
        };
        if !is_free && !Key::read(&self.out).is_ok_and(may_replace) {
            let problem =
                "already holds something other than this sample, and is left untouched. Choose another --out.";
            return Err(run::Error::file(&self.out, problem).into());
        }
        Ok(private::create_dir(&self.out.join(RATERS)).at(&self.out)?)
    }

    fn winners(&self, subject: &Subject, blind: Blind) -> Result<Winners, Error> {
        let mut winners = Winners { drawn: BTreeMap::new(), labels: 0, comments: HashSet::new() };
        for hearing in subject.hearings()? {
            let hearing = hearing?;
            let comment = hearing.identity();
            // Exports overlap.
            if !winners.comments.insert(comment) {
                continue;
            }
            for kept in subject.kept(&hearing) {
                winners.labels += 1;
                let ticket = blind.ticket(comment, kept);
                let is_full = self.sample.is_some_and(|most| winners.drawn.len() >= most);
                if is_full && winners.drawn.last_key_value().is_some_and(|(&highest, _)| ticket > highest) {
                    continue;
                }
                let (code, item) = blind.item(subject, &hearing, kept);
                let (id, label, implication) =
                    (hearing.record.id.clone(), kept.label.clone(), kept.implication.clone());
                let entry = Entry { item: code, ticket, id, label, implication, paired: false };
                winners.drawn.insert(ticket, (comment, entry, item));
                if self.sample.is_some_and(|most| winners.drawn.len() > most) {
                    winners.drawn.pop_last();
                }
            }
        }
        Ok(winners)
    }
}

/// Below the lowest cut, a label that a system does not have in its sample is one that it did not give.
fn pair(winners: &mut [Winners]) {
    let cuts = winners.iter().filter(|system| system.drawn.len() < system.labels);
    let cut = cuts.map(|system| system.drawn.keys().last().copied().unwrap_or(0)).min().unwrap_or(u64::MAX);
    let read: Vec<_> = winners.iter_mut().map(|system| std::mem::take(&mut system.comments)).collect();
    for (comment, entry, _) in winners.iter_mut().flat_map(|system| system.drawn.values_mut()) {
        entry.paired = entry.ticket <= cut && read.iter().all(|comments| comments.contains(comment));
    }
}
