//! Writes the two questions. The fixed text comes first and the comment last, so prefix caches hit.

pub(crate) mod fence;
mod question;
pub(crate) mod schema;
mod templates;

use std::fmt;
use std::rc::Rc;

use minijinja::value::Serde;
use minijinja::{Environment, Value, context};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Error;
use super::http::Preamble;
use crate::consistency::Finding;
use crate::feedback::{Comment, Texts};
use crate::taxonomy::{Entry, Label, LabelsPerComment, Language, Taxonomy};
pub(crate) use question::Question;
pub use templates::Templates;

/// Which question is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    /// Which labels does the comment carry?
    Identification,
    /// Which chain proves each?
    Justification,
    /// How serious is each issue of a codebook?
    Coding,
    /// Which issues does the comment raise, in the model's own terms?
    Proposal,
    /// Which proposed issues are the same?
    Merger,
    /// What does the comment say, in another language?
    Translation,
}

impl Stage {
    /// 0 for the first question about a comment, 1 for the one that follows. No job asks more kinds.
    pub(crate) fn turn(self) -> u8 {
        u8::from(self == Self::Justification)
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// One question about one comment.
#[derive(Clone)]
pub(crate) struct Prompt {
    pub preamble: Rc<Preamble>,
    user: String,
    /// The most items that a sensible answer has.
    pub most_items: u64,
}

impl Prompt {
    pub fn user(&self) -> &str {
        &self.user
    }

    pub fn has_more_words_than(&self, count: u64) -> bool {
        let exceeds = |words: usize| (self.preamble.words + words) as u64 > count;
        let gaps = |gap| memchr::memchr_iter(gap, self.user.as_bytes()).count();
        // Each bound is far quicker than the next, and nearly always settles it.
        exceeds(self.user.len() / 2 + 1)
            && exceeds(gaps(b' ') + gaps(b'\n') + 1)
            && exceeds(self.user.split_whitespace().count())
    }

    /// The same question about text that is no patient's.
    pub fn probe(&self, filler: &'static str, times: usize) -> Self {
        Self { user: filler.repeat(times), ..self.clone() }
    }

    /// The shortest question of the same shape.
    pub fn bare(&self, text: &'static str) -> Self {
        Self { preamble: Rc::new(self.preamble.with_system("Answer in JSON.")), ..self.probe(text, 1) }
    }
}

/// A tone, a category or a kind of alert, as templates see it.
#[derive(Serialize)]
struct View<'a> {
    id: String,
    name: &'a str,
    scope: String,
    implications: Vec<ImplicationView<'a>>,
    /// `implications` as `id: text` lines, which spares each comment a loop.
    implication_lines: String,
}

#[derive(Serialize)]
struct ImplicationView<'a> {
    id: &'a str,
    text: &'a str,
}

pub(crate) struct Prompts<'a> {
    taxonomy: &'a Taxonomy,
    templates: &'a Templates,
    environment: Environment<'static>,
    categories: Vec<Value>,
    labels: u64,
    identification: Rc<Preamble>,
    justification: Rc<Preamble>,
}

impl<'a> Prompts<'a> {
    /// Renders the fixed parts, and tries the rest on an invented comment so that faults show at once.
    pub fn new(taxonomy: &'a Taxonomy, templates: &'a Templates, language: Language) -> Result<Self, Error> {
        let mut environment = templates.compile()?;
        let implications =
            |id| taxonomy.implications_of(id).map(|i| ImplicationView { id: i.id.as_str(), text: i.text(language) });
        let categories: Vec<_> =
            taxonomy.categories().map(|c| view(c, implications(&c.id).collect(), language)).collect();
        environment.add_global("categories", categories.clone());
        environment.add_global(
            "tones",
            Value::from_iter(taxonomy.tones().iter().map(|tone| view(tone, Vec::new(), language))),
        );
        environment.add_global(
            "alerts",
            Value::from_iter(taxonomy.harms().iter().map(|harm| view(harm, Vec::new(), language))),
        );
        environment.add_global("one_label", taxonomy.labels_per_comment() == LabelsPerComment::One);

        let preamble = |stage: Stage, schema| {
            let system = render(&environment, templates, &format!("{stage}.system.jinja"), context! {})?;
            Ok::<_, Error>(Rc::new(Preamble::new(stage, system, schema)))
        };
        let prompts = Self {
            identification: preamble(Stage::Identification, schema::identification(taxonomy))?,
            justification: preamble(Stage::Justification, schema::justification(taxonomy))?,
            labels: taxonomy.labels().count() as u64,
            taxonomy,
            templates,
            environment,
            categories,
        };
        prompts.rehearse()?;
        Ok(prompts)
    }

    pub fn identification(&self, texts: &Texts) -> Result<Prompt, Error> {
        let fenced = fence::comment(texts);
        let most_items = (4 + fenced.len() as u64 / 20).min(self.labels);
        let user =
            render(&self.environment, self.templates, "identification.user.jinja", context! { comment => fenced })?;
        Ok(Prompt { preamble: self.identification.clone(), user, most_items })
    }

    /// Asks for the chains of `labels`, showing their categories' implications, or with `full` all of them.
    pub fn justification(
        &self,
        texts: &Texts,
        findings: &[Finding],
        labels: &[Label],
        full: bool,
    ) -> Result<Prompt, Error> {
        let mut ranks: Vec<_> =
            labels.iter().filter_map(|label| self.taxonomy.category_rank(&label.category)).collect();
        ranks.dedup();
        let shown: Vec<_> = match full {
            true => self.categories.clone(),
            false => ranks.into_iter().map(|rank| self.categories[rank].clone()).collect(),
        };
        let findings: Vec<_> = findings.iter().filter(|finding| labels.contains(&finding.label)).collect();
        let variables =
            context! { categories => shown, claims => fence::claims(&findings), comment => fence::comment(texts) };
        let user = render(&self.environment, self.templates, "justification.user.jinja", variables)?;
        let most_items = findings.len() as u64 + 1;
        Ok(Prompt { preamble: self.justification.clone(), user, most_items })
    }

    fn rehearse(&self) -> Result<(), Error> {
        const TEXT: &str = "A comment that stands in for a patient's.";
        let texts = Comment::invented(TEXT).texts;
        let labels: Vec<_> = self.taxonomy.labels().take(1).collect();
        let findings = [Finding { reasoning: String::new(), label: labels[0].clone() }];
        for prompt in [self.identification(&texts)?, self.justification(&texts, &findings, &labels, false)?] {
            if !prompt.user.contains(TEXT) {
                let name = format!("{}.user.jinja", prompt.preamble.stage);
                return Err(self.templates.error(&name, "the model would never see the comment. Add {{ comment }}."));
            }
        }
        Ok(())
    }
}

fn view<Id: fmt::Display>(entry: &Entry<Id>, implications: Vec<ImplicationView>, language: Language) -> Value {
    let name = entry.name.get(language);
    let scope = entry.scope.clone().unwrap_or_else(|| {
        let parts: Vec<_> =
            std::iter::once(name).chain(implications.iter().map(|implication| implication.text)).collect();
        parts.join("; ")
    });
    let lines: Vec<_> = implications.iter().map(|ImplicationView { id, text }| format!("{id}: {text}")).collect();
    Serde(View { id: entry.id.to_string(), name, scope, implications, implication_lines: lines.join("\n") }).into()
}

fn render(environment: &Environment, templates: &Templates, name: &str, variables: Value) -> Result<String, Error> {
    environment
        .get_template(name)
        .and_then(|template| template.render(variables))
        .map_err(|error| templates.error(name, error))
}
