//! Renders templates in one language.
//!
//! A page's template extends `shell.html`. Templates have `t(key, name=value…)`, and the filters `count`,
//! `percent(decimals=0)`, `decimal(decimals=2)` and `date`. All that they print is escaped, except a [`Markup`].

use std::sync::Arc;

use minijinja::syntax::SyntaxConfig;
use minijinja::value::{Kwargs, Serde};
use minijinja::{AutoEscape, Environment, ErrorKind, UndefinedBehavior, Value};
use serde::{Serialize, Serializer};

use super::chart::Chart;
use super::words::Words;
use super::{Error, Locale};
use crate::taxonomy::Language;

const SHARED: [(&str, &str); 8] = [
    ("shell.html", include_str!("templates/shell.html")),
    ("style.css", include_str!("templates/style.css")),
    ("chart.css", include_str!("templates/chart.css")),
    ("marks.html", include_str!("templates/marks.html")),
    ("bars.html", include_str!("templates/bars.html")),
    ("lines.html", include_str!("templates/lines.html")),
    ("scatter.html", include_str!("templates/scatter.html")),
    ("heat_map.html", include_str!("templates/heat_map.html")),
];

/// A report's templates and words, with the shared ones.
#[derive(Debug)]
pub struct Pages {
    environment: Environment<'static>,
    words: Arc<Words>,
    locale: Locale,
}

/// HTML of our own making, which a template prints as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Markup(String);

impl Markup {
    /// JSON that can stand in a `<script>` element, whatever its strings hold.
    pub fn json(data: &impl Serialize) -> Self {
        Self(serde_json::to_string(data).expect("plain data").replace('<', "\\u003c"))
    }
}

impl Serialize for Markup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Value::from_safe_string(self.0.clone()).serialize(serializer)
    }
}

impl Pages {
    /// `templates` are names and texts; a stylesheet or script among them is there to be included.
    ///
    /// `words` is YAML: `key: { en: …, fr: … }`. A phrase has `{name}` placeholders, and may be a
    /// `[singular, plural]` pair, chosen by the argument `n`.
    pub fn new(language: Language, templates: &[(&'static str, &'static str)], words: &str) -> Result<Self, Error> {
        let locale = Locale(language);
        let words = Arc::new(Words::parse(locale, [include_str!("words.yaml"), words])?);
        let mut environment = Environment::new();
        environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
        // Debug output would list the variables, and so patients' words.
        environment.set_debug(false);
        environment.set_auto_escape_callback(|_| AutoEscape::Html);
        environment.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
        for (name, text) in SHARED.iter().chain(templates) {
            environment.add_template(name, text)?;
        }
        environment.add_global("language", Value::from(Serde(language)));
        environment.add_global("version", env!("CARGO_PKG_VERSION"));
        add_filters(&mut environment, locale);
        let phrases = words.clone();
        environment.add_function("t", move |key: &str, given: Kwargs| {
            let arguments = given.args().map(|name| Ok((name, given.get(name)?)));
            phrases.say(key, &arguments.collect::<Result<Vec<_>, minijinja::Error>>()?).map_err(invalid)
        });
        Ok(Self { environment, words, locale })
    }

    /// How this language writes numbers and dates.
    pub fn locale(&self) -> Locale {
        self.locale
    }

    /// A phrase as plain text, as `t` gives it to a template.
    pub fn say(&self, key: &str, arguments: &[(&str, Value)]) -> Result<String, Error> {
        self.words.say(key, arguments)
    }

    /// A chart, to be given to a template.
    pub fn draw<C: Chart>(&self, chart: &C) -> Result<Markup, Error> {
        self.fragment(C::TEMPLATE, &chart.lay_out(self.locale))
    }

    /// A piece of a page, to be given to another template.
    pub(super) fn fragment(&self, template: &str, context: &impl Serialize) -> Result<Markup, Error> {
        self.render(template, context).map(Markup)
    }

    /// A template, with the fields of `context` as its variables.
    pub fn render(&self, template: &str, context: &impl Serialize) -> Result<String, Error> {
        Ok(self.environment.get_template(template)?.render(Serde(context))?)
    }
}

fn add_filters(environment: &mut Environment, locale: Locale) {
    environment.add_filter("count", move |count: u64| locale.count(count));
    environment.add_filter("percent", move |share: Option<f64>, decimals: Option<usize>| {
        locale.percent(share.unwrap_or(f64::NAN), decimals.unwrap_or(0))
    });
    environment.add_filter("decimal", move |value: Option<f64>, decimals: Option<usize>| {
        locale.decimal(value.unwrap_or(f64::NAN), decimals.unwrap_or(2))
    });
    environment.add_filter("date", move |date: &str| date.parse().map(|date| locale.date(date)).map_err(invalid));
}

fn invalid(error: impl ToString) -> minijinja::Error {
    minijinja::Error::new(ErrorKind::InvalidOperation, error.to_string())
}
