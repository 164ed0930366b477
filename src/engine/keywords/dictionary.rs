//! A word list: regular expressions for each category and tone.

use std::collections::BTreeMap;

use regex::bytes::{Regex, RegexBuilder};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Error;
use crate::feedback::{Field, fold};
use crate::taxonomy::{CategoryId, Label, Taxonomy, ToneId};

const VERSION: u32 = 1;

/// Regular expressions for each category and tone.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct WordLists {
    version: u32,
    categories: BTreeMap<CategoryId, Vec<String>>,
    #[serde(default)]
    tones: BTreeMap<ToneId, Vec<String>>,
    #[serde(default)]
    negations: Vec<String>,
    #[serde(default)]
    contrasts: Vec<String>,
}

/// A word list, ready to search with.
#[derive(Clone, Debug)]
pub(super) struct Dictionary {
    pub categories: BTreeMap<CategoryId, Regex>,
    pub tones: BTreeMap<ToneId, Regex>,
    negations: Regex,
    contrasts: Regex,
}

impl Dictionary {
    pub fn parse(name: &str, text: &str) -> Result<Self, Error> {
        let fault = |problem: String| Error { file: name.to_owned(), problem };
        let file: WordLists = yaml_serde::from_str(text).map_err(|error| fault(error.to_string()))?;
        if file.version > VERSION {
            return Err(fault("written for a newer slca. Upgrade to use it.".into()));
        }
        let compile =
            |entry: &str, lines: &[String]| whole_words(lines).map_err(|error| fault(format!("{entry}: {error}")));
        let categories = file.categories.iter().map(|(id, lines)| Ok((id.clone(), compile(id.as_str(), lines)?)));
        let tones = file.tones.iter().map(|(id, lines)| Ok((id.clone(), compile(id.as_str(), lines)?)));
        Ok(Self {
            categories: categories.collect::<Result<_, _>>()?,
            tones: tones.collect::<Result<_, _>>()?,
            negations: compile("negations", &file.negations)?,
            contrasts: compile("contrasts", &file.contrasts)?,
        })
    }

    /// Each label found in a box, with the word that gave it.
    ///
    /// A box named after a tone gives that tone. Elsewhere the clause's words do, or else the whole box's.
    pub fn search(&self, field: Field, text: &str, taxonomy: &Taxonomy) -> Vec<(Label, String)> {
        let text = fold::plain(text).replace('’', "'");
        let sentences = text.split(['.', ',', ';', '!', '?', '\n']);
        let clauses: Vec<_> = sentences.flat_map(|sentence| self.contrasts.split(sentence.as_bytes())).collect();
        let own_tones: Vec<_> = clauses.iter().map(|clause| self.tone(clause, taxonomy)).collect();
        let box_tone = taxonomy.tones().iter().map(|tone| &tone.id).find(|id| id.as_str() == field.as_str());
        let usual_tone = commonest(own_tones.iter().flatten().copied());
        let mut found = Vec::new();
        for (clause, own_tone) in clauses.iter().zip(own_tones) {
            let tone = box_tone.or(own_tone).or(usual_tone);
            for (category, words) in &self.categories {
                let label = Label { category: category.clone(), tone: tone.cloned() };
                let word = words.find(clause).filter(|word| !word.is_empty() && taxonomy.rank(&label).is_some());
                found.extend(word.map(|word| (label, String::from_utf8_lossy(word.as_bytes()).into())));
            }
        }
        found
    }

    /// A negation swaps `positive` and `negative`, and is a complaint by itself.
    fn tone<'a>(&self, clause: &[u8], taxonomy: &'a Taxonomy) -> Option<&'a ToneId> {
        let known = |id: &str| taxonomy.tones().iter().map(|tone| &tone.id).find(|other| other.as_str() == id);
        let hits = self.tones.iter().flat_map(|(id, words)| words.find_iter(clause).filter_map(|_| known(id.as_str())));
        match (commonest(hits).map(ToneId::as_str), self.negations.is_match(clause)) {
            (Some("negative"), true) => known("positive"),
            (Some("positive") | None, true) => known("negative"),
            (tone, _) => known(tone?),
        }
    }
}

/// On a tie, the last to come.
pub(super) fn commonest<T: Ord + Copy>(items: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::new();
    for (place, item) in items.enumerate() {
        let (count, last) = counts.entry(item).or_insert((0, 0));
        (*count, *last) = (*count + 1, place);
    }
    counts.into_iter().max_by_key(|(_, rank)| *rank).map(|(item, _)| item)
}

/// Comments are searched without their accents, so ASCII classes do, and compile far faster.
pub(super) fn whole_words(lines: &[String]) -> Result<Regex, regex::Error> {
    // Lower-casing all of a pattern would turn `\W` into `\w`.
    let plain = |c: char| if c.is_ascii() { c.into() } else { fold::plain(&c.to_string()).replace('’', "'") };
    let any: String = if lines.is_empty() { r"[^\s\S]".into() } else { lines.join("|").chars().map(plain).collect() };
    RegexBuilder::new(&format!(r"\b{{start-half}}(?:{any})\b{{end-half}}"))
        .unicode(false)
        .case_insensitive(true)
        .build()
}
