//! Has a model draft a codebook: it names the issues in each of a sample of comments, then merges the names.
//!
//! No prompt holds two patients' comments. The merger sees only the short names, and is not cached.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::atomic::AtomicBool;

use serde::Deserialize;
use serde_json::json;

use super::draft_note::{DraftNote, ReadRow};
use super::erased::Erased;
use super::error::At;
use super::{Error, Job, Observer, pipeline};
use crate::engine::endpoint::Asking;
use crate::engine::{self, Task};
use crate::feedback::{Comment, fold};
use crate::llm::answer::last_object;
use crate::llm::prompt::{Question, schema};
use crate::llm::{self, Flaw, Settings, Stage};
use crate::private;
use crate::taxonomy::{Category, Codebook, Language, Name};

const HEADING: &str = "# A model's draft. Read it, edit it, and remove any personal detail before you share it.\n";
/// A longer name is no longer a general one.
const LONGEST_NAME: usize = 60;
/// The commonest, which keeps the merger's prompt within a small context.
const MOST_NAMES: usize = 400;

/// How a codebook is drafted.
#[derive(Clone, Copy, Debug)]
pub struct Drafting {
    /// How many comments are read, drawn at random.
    pub sample: usize,
    /// The most codes wanted.
    pub most_codes: usize,
}

/// What came of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    /// Comments that the model read.
    pub read: u64,
    /// Comments that it could not.
    pub failed: u64,
    /// Different issues that it named.
    pub issues: usize,
    /// Codes in the file.
    pub codes: usize,
}

#[derive(Clone, Deserialize)]
struct Named {
    name: String,
    #[serde(default)]
    scope: Option<String>,
}

#[derive(Deserialize)]
struct Proposal {
    issues: Vec<Named>,
}

#[derive(Deserialize)]
struct Merger {
    codes: Vec<Named>,
}

impl Job {
    /// Drafts a codebook from this job's input, with its endpoint, into the new file `out`. An erasure reaches it.
    pub(crate) fn draft_codebook(&self, drafting: Drafting, observer: &dyn Observer) -> Result<Draft, Error> {
        let fault = |problem: &str| Error::file(&self.out, problem);
        let settings =
            self.engine.endpoint().ok_or_else(|| fault("drafting a codebook needs --endpoint and --model."))?;
        if self.out.exists() {
            return Err(fault("already exists, and is left untouched. Choose another --out."));
        }
        let input = self.open(observer)?;
        let comments: Vec<_> = Erased::read(&[&self.cache])?.withhold(&input).collect::<Result<_, _>>()?;
        let sample =
            fastrand::Rng::with_seed(0).choose_multiple(pipeline::tasks(comments.into_iter().map(Ok)), drafting.sample);
        let rows = sample.iter().map(ReadRow::of).collect();

        let (stop, mut draft, mut counts) = (AtomicBool::new(false), Draft::default(), BTreeMap::<String, u64>::new());
        let language = if input.language == Language::Fr { "French" } else { "English" };
        let variables = json!({"language": language, "most": drafting.most_codes});
        pipeline::watched(observer, &stop, || {
            let question = Question::new(Stage::Proposal, &settings.templates, &variables, named("issues", &["name"]))?;
            let read = |text: &str| last_object(text, "\"issues\"").map(|Proposal { issues }| issues);
            let asking = Asking {
                settings,
                cache: &self.cache,
                stop: &stop,
                question: &question,
                most_items: &|_| 8,
                read: &read,
            };
            asking.each(sample.into_iter(), |_, issues| {
                *if issues.is_ok() { &mut draft.read } else { &mut draft.failed } += 1;
                let names = issues.into_iter().flatten().map(|issue| one_line(&issue.name).to_lowercase());
                for name in BTreeSet::from_iter(names.filter(|name| (1..=LONGEST_NAME).contains(&name.chars().count())))
                {
                    *counts.entry(name).or_default() += 1;
                }
                observer.progress(draft.read + draft.failed);
            })
        })?;
        if counts.is_empty() {
            return Err(fault(
                "not written: the model named no issue in the sample. Try a larger --sample, or another model.",
            ));
        }
        draft.issues = counts.len();
        let merged = pipeline::watched(observer, &stop, || merge(settings, &stop, counts, &variables))?;
        let merged =
            merged.map_err(|failure| fault(&format!("not written: the issues could not be merged: {failure}.")))?;

        let mut taken = HashSet::new();
        let codes =
            merged.iter().filter_map(|named| code(named, input.language)).filter(|code| taken.insert(code.id.clone()));
        let codes: Vec<_> = codes.take(drafting.most_codes).collect();
        draft.codes = codes.len();
        let text = HEADING.to_owned() + &Codebook::text(codes);
        DraftNote::save(&self.cache, &self.out, text.as_bytes(), input.hash().to_owned(), rows)?;
        private::replace(&self.out, text.as_bytes()).at(&self.out)?;
        Ok(draft)
    }
}

fn merge(
    settings: &Settings,
    stop: &AtomicBool,
    counts: BTreeMap<String, u64>,
    variables: &serde_json::Value,
) -> Result<Result<Vec<Named>, llm::Failure>, engine::Error> {
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|(_, count)| Reverse(*count));
    let lines: Vec<_> = counts.iter().take(MOST_NAMES).map(|(name, count)| format!("{count} {name}")).collect();
    let question = Question::new(Stage::Merger, &settings.templates, variables, named("codes", &["name", "scope"]))?;
    let read = |text: &str| {
        let Merger { codes } = last_object(text, "\"codes\"")?;
        codes.iter().any(|named| code(named, Language::En).is_some()).then_some(codes).ok_or(Flaw::Malformed)
    };
    let scratch = tempfile::tempdir().map_err(|error| llm::Error::file(std::env::temp_dir(), error))?;
    let asking =
        Asking { settings, cache: scratch.path(), stop, question: &question, most_items: &|_| 60, read: &read };
    let mut merged = Err(llm::Failure::NotAsked);
    asking.each(std::iter::once(Task::new(0, Comment::invented(&lines.join("\n")))), |_, answer| merged = answer)?;
    Ok(merged)
}

/// The schema of one list of objects whose fields are strings.
fn named(list: &str, fields: &[&str]) -> serde_json::Value {
    schema::object(vec![(list, schema::list(fields.iter().map(|field| (*field, schema::string())).collect(), None))])
}

fn code(Named { name, scope }: &Named, language: Language) -> Option<Category> {
    let plain = fold::plain(name).to_lowercase();
    let id = Vec::from_iter(plain.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())).join("_");
    let in_language = |wanted| (language == wanted).then(|| one_line(name));
    (!id.is_empty()).then(|| Category {
        id: id.as_str().into(),
        name: Name { fr: in_language(Language::Fr), en: in_language(Language::En) },
        scope: scope.as_deref().map(one_line),
        examples: Vec::new(),
    })
}

fn one_line(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}
