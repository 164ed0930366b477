//! Alerts from a word list, for an engine that has no notion of harm.

use std::collections::BTreeMap;

use regex::bytes::Regex;
use serde::Deserialize;

use super::dictionary::whole_words;
use crate::consistency::AlertClaim;
use crate::feedback::{Texts, fold};
use crate::taxonomy::{AlertKind, Taxonomy};

const WORDS: &str = include_str!("../../../lexicon/keywords/alerts.yaml");
const SENTENCE_ENDS: [char; 7] = ['.', '!', '?', '\n', '。', '！', '？'];

/// One kind's entry in the list.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    words: Vec<String>,
    #[serde(default)]
    pairs: Vec<Pair>,
}

/// Words that report harm only together, such as a drug and a mistake.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Pair {
    subjects: Vec<String>,
    signs: Vec<String>,
}

/// A sentence must match them all.
type Rule = Vec<Regex>;

impl Entry {
    fn rules(&self) -> Vec<Rule> {
        let compile = |lines: &[String]| whole_words(lines).expect("compiled in");
        let pairs = self.pairs.iter().map(|pair| vec![compile(&pair.subjects), compile(&pair.signs)]);
        pairs.chain([vec![compile(&self.words)]]).collect()
    }
}

/// The words for a taxonomy's kinds of alert.
pub(in crate::engine) struct HarmWords<'a> {
    known: Vec<(&'a AlertKind, Vec<Rule>)>,
    unknown: Vec<&'a str>,
}

impl<'a> HarmWords<'a> {
    pub fn of(taxonomy: &'a Taxonomy) -> Self {
        let lists: BTreeMap<AlertKind, Entry> = yaml_serde::from_str(WORDS).expect("compiled in");
        let mut words = Self { known: Vec::new(), unknown: Vec::new() };
        for harm in taxonomy.harms() {
            match lists.get(&harm.id) {
                Some(entry) => words.known.push((&harm.id, entry.rules())),
                None => words.unknown.push(harm.id.as_str()),
            }
        }
        words
    }

    /// What the reader of a run must know of its alerts.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        let rough = "Alerts come from a word list, which misses about four in ten. The embedded engine finds more.";
        let rough = (!self.known.is_empty()).then(|| rough.to_owned());
        let never = format!("These alerts have no words, and are never raised: {}.", self.unknown.join(", "));
        rough.into_iter().chain((!self.unknown.is_empty()).then_some(never))
    }

    /// Each sentence that holds a kind's words.
    pub fn claims(&self, texts: &Texts) -> Vec<AlertClaim> {
        let mut claims = Vec::new();
        for sentence in texts.passages().flat_map(|(_, text)| text.as_str().split(SENTENCE_ENDS)) {
            let plain = fold::plain(sentence).replace('’', "'").replace('œ', "oe");
            let holds = |rule: &Rule| rule.iter().all(|words| words.is_match(plain.as_bytes()));
            let found = self.known.iter().filter(|(_, rules)| rules.iter().any(holds));
            claims.extend(found.map(|&(kind, _)| AlertClaim { kind: kind.clone(), quote: sentence.trim().to_owned() }));
        }
        claims
    }
}
