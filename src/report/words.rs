//! Translations. Each key has both languages side by side, so that neither can be forgotten.

use std::borrow::Cow;

use foldhash::HashMap;
use minijinja::Value;
use serde::Deserialize;

use super::{Error, Locale};
use crate::taxonomy::Language;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    en: Phrase,
    fr: Phrase,
}

#[derive(Debug, Deserialize)]
#[serde(untagged)]
enum Phrase {
    Fixed(String),
    /// The singular and the plural, chosen by the argument `n`.
    Counted([String; 2]),
}

#[derive(Debug)]
pub(super) struct Words {
    locale: Locale,
    phrases: HashMap<String, Phrase>,
}

impl Words {
    pub fn parse(locale: Locale, files: [&str; 2]) -> Result<Self, Error> {
        let mut phrases = HashMap::default();
        for file in files {
            let entries: Option<HashMap<String, Entry>> = yaml_serde::from_str(file)?;
            phrases.extend(entries.into_iter().flatten().map(|(key, Entry { en, fr })| match locale.0 {
                Language::En => (key, en),
                Language::Fr => (key, fr.map(unbreakable)),
            }));
        }
        Ok(Self { locale, phrases })
    }

    /// The phrase, with each `{name}` replaced. A placeholder with no argument stays, for a script to fill.
    pub fn say(&self, key: &str, arguments: &[(&str, Value)]) -> Result<String, Error> {
        let argument = |name: &str| arguments.iter().find(|(other, _)| *other == name).map(|(_, value)| value);
        let phrase = match self.phrases.get(key).ok_or_else(|| Error::NoWords(key.to_owned()))? {
            Phrase::Fixed(phrase) => phrase,
            Phrase::Counted([one, many]) => match (argument("n").and_then(Value::as_usize), self.locale.0) {
                (Some(1), _) | (Some(0), Language::Fr) => one,
                _ => many,
            },
        };
        let mut pieces = phrase.split('{');
        let mut text = String::with_capacity(2 * phrase.len());
        text.extend(pieces.next());
        for piece in pieces {
            match piece.split_once('}').and_then(|(name, rest)| Some((argument(name)?, rest))) {
                Some((value, rest)) => text.extend([&*self.spell(value), rest]),
                None => text.extend(["{", piece]),
            }
        }
        Ok(text)
    }

    fn spell<'a>(&self, value: &'a Value) -> Cow<'a, str> {
        match value.as_usize().filter(|_| value.is_integer()) {
            Some(count) => self.locale.count(count as u64).into(),
            None => value.as_str().map_or_else(|| value.to_string().into(), Cow::from),
        }
    }
}

impl Phrase {
    fn map(self, change: fn(String) -> String) -> Self {
        match self {
            Self::Fixed(phrase) => Self::Fixed(change(phrase)),
            Self::Counted(forms) => Self::Counted(forms.map(change)),
        }
    }
}

/// French puts a space before some signs, and a line must not break there.
fn unbreakable(phrase: String) -> String {
    let spaced = [":", ";", "?", "!", "%", "»"];
    let phrase =
        spaced.iter().fold(phrase, |phrase, sign| phrase.replace(&format!(" {sign}"), &format!("\u{a0}{sign}")));
    phrase.replace("« ", "«\u{a0}")
}
