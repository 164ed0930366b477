//! The paper's baseline: a dictionary of regular expressions. It is there to be compared with.
//!
//! It is one run that claims labels and argues nothing, so `consistency` keeps whatever it finds.

mod dictionary;
mod harms;

use std::path::Path;

use super::{Brief, Description, Evidence, Report, Task, Tasks};
use crate::consistency::{Finding, Identification, Plan};
use crate::feedback::Texts;
use crate::feedback::pseudonymise::main_language;
use crate::taxonomy::{LabelsPerComment, Language, Taxonomy};
pub(crate) use dictionary::WordLists;
use dictionary::{Dictionary, commonest};
pub(super) use harms::HarmWords;

const FRENCH: &str = include_str!("../../../lexicon/keywords/fr.yaml");
const ENGLISH: &str = include_str!("../../../lexicon/keywords/en.yaml");
const BUILT_IN: &str = "the built-in word lists";

/// The word lists of the keywords engine.
#[derive(Clone, Debug)]
pub struct Keywords {
    name: String,
    hash: String,
    usual: Dictionary,
    /// Words such as "pain" mean one thing in each language.
    english: Option<Dictionary>,
}

/// A word list that can't be used.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {problem}")]
pub struct Error {
    file: String,
    problem: String,
}

impl Keywords {
    /// The French and the English list, each for the comments in its language.
    pub fn built_in() -> Self {
        let [usual, english] = [FRENCH, ENGLISH].map(|list| Dictionary::parse(BUILT_IN, list).expect("compiled in"));
        let hash = blake3::Hasher::new().update(FRENCH.as_bytes()).update(ENGLISH.as_bytes()).finalize().to_string();
        Self { name: BUILT_IN.into(), hash, usual, english: Some(english) }
    }

    /// One list of the same form, for every comment.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let name = path.display().to_string();
        let text = crate::yaml::text(path).map_err(|error| Error { file: name.clone(), problem: error.to_string() })?;
        let hash = blake3::hash(text.as_bytes()).to_string();
        Ok(Self { usual: Dictionary::parse(&name, &text)?, name, hash, english: None })
    }

    /// A category without words would be counted as never mentioned.
    pub(super) fn check(&self, taxonomy: &Taxonomy, plan: Plan) -> Result<(), Error> {
        let ids = taxonomy.categories().map(|category| &category.id);
        let wordless: Vec<_> = ids.filter(|id| !self.usual.categories.contains_key(id)).map(|id| id.as_str()).collect();
        let (file, problem) = if ![Plan::default(), Plan::STANDALONE].contains(&plan) {
            (
                "--engine keywords".into(),
                "it reads a comment once and argues nothing: leave out --method and its flags.".into(),
            )
        } else if !wordless.is_empty() {
            (
                self.name.clone(),
                format!("no entry for {}. Give --keywords a list with every category.", wordless.join(", ")),
            )
        } else {
            return Ok(());
        };
        Err(Error { file, problem })
    }

    pub(super) fn describe(&self) -> Description {
        Description::Keywords { keywords_hash: self.hash.clone() }
    }

    pub(super) fn read(
        &self,
        brief: Brief,
        tasks: &mut Tasks,
        done: &mut dyn FnMut(Task, Evidence),
        report: &mut Report,
    ) -> Result<(), super::Error> {
        report.notes.push("Keywords are a baseline to compare with. They raise no alerts.".into());
        while let Some(batch) = super::next_batch(brief, tasks, 1, |_| 1)? {
            for task in batch {
                let identification = self.identify(&task.comment.texts, brief.taxonomy);
                done(task, Evidence::unargued(identification));
            }
        }
        Ok(())
    }

    fn identify(&self, texts: &Texts, taxonomy: &Taxonomy) -> Identification {
        let whole = Vec::from_iter(texts.passages().map(|(_, text)| text.as_str())).join("\n");
        let dictionary =
            self.english.as_ref().filter(|_| main_language(&[whole]) == Language::En).unwrap_or(&self.usual);
        let mut found: Vec<_> =
            texts.passages().flat_map(|(field, text)| dictionary.search(field, text.as_str(), taxonomy)).collect();
        if taxonomy.labels_per_comment() == LabelsPerComment::One {
            let main = commonest(found.iter().map(|(label, _)| label)).cloned();
            found.retain(|(label, _)| Some(label) == main.as_ref());
        }
        let findings = found.into_iter().map(|(label, word)| Finding { reasoning: format!("Keyword: {word}"), label });
        Identification { findings: findings.collect(), alerts: Vec::new() }
    }
}
