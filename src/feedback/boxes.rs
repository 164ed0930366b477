//! A row's texts as the patient typed them: escapes decoded, the one-column form split in two.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Field, Pseudonymised, Texts, fold};
use crate::lexicon::CELLS;

/// What e-Satis writes for the characters that would break its export, then other line ends.
const ESCAPES: [(&str, &str); 6] =
    [("<CR>", "\r"), ("<LF>", "\n"), ("<SEP>", ";"), ("<QT>", "\""), ("\r\n", "\n"), ("\r", "\n")];

fn heading(section: &str) -> String {
    let names: Vec<_> = CELLS.entries(section).map(regex::escape).collect();
    format!(r"(?i)(?:{})\s*:", names.join("|"))
}

fn compile(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a fixed pattern")
}

static ENTITY: LazyLock<Regex> = LazyLock::new(|| compile("&#?[a-zA-Z0-9]{2,8};"));
static POSITIVE: LazyLock<Regex> = LazyLock::new(|| compile(&heading("positive_box")));
static NEGATIVE: LazyLock<Regex> = LazyLock::new(|| compile(&heading("negative_box")));
static OPENING: LazyLock<Regex> = LazyLock::new(|| compile(&format!("^(?:({})|{})", *POSITIVE, *NEGATIVE)));

/// The raw counterpart of [`Texts`].
pub(super) struct Boxes<'a> {
    text: Option<Cow<'a, str>>,
    positive: Option<Cow<'a, str>>,
    negative: Option<Cow<'a, str>>,
}

impl<'a> Boxes<'a> {
    /// Reads the cells of the columns that the table has.
    pub fn read(text: Option<&'a str>, positive: Option<&'a str>, negative: Option<&'a str>) -> Self {
        let (text, positive, negative) = match (text.and_then(split_form), positive, negative) {
            (Some((positive, negative)), None, None) => (None, Some(positive), Some(negative)),
            _ => (text, positive, negative),
        };
        Self { text: text.map(decode), positive: positive.map(decode), negative: negative.map(decode) }
    }

    pub fn iter(&self) -> impl Iterator<Item = (Field, &str)> {
        [(Field::Text, &self.text), (Field::Positive, &self.positive), (Field::Negative, &self.negative)]
            .into_iter()
            .filter_map(|(field, text)| Some((field, text.as_deref()?)))
    }

    /// Whether the boxes together hold more characters than the limit.
    pub fn exceed(&self, max_chars: usize) -> bool {
        let total = |size: fn(&str) -> usize| self.iter().map(|(_, text)| size(text)).sum::<usize>();
        total(str::len) > max_chars && total(|text| text.chars().count()) > max_chars
    }

    pub fn pseudonymise(&self, mask: &dyn Fn(&str) -> Pseudonymised) -> Texts {
        Texts {
            text: self.text.as_deref().map(mask),
            positive: self.positive.as_deref().map(mask),
            negative: self.negative.as_deref().map(mask),
        }
    }
}

/// Splits "Points positifs : … Points négatifs : …" into its positive and negative boxes.
pub(super) fn split_form(cell: &str) -> Option<(&str, &str)> {
    let opening = OPENING.captures(cell)?;
    let positive_first = opening.get(1).is_some();
    let rest = &cell[opening[0].len()..];
    let closing = if positive_first { &NEGATIVE } else { &POSITIVE };
    let (first, second) = match closing.find(rest) {
        Some(heading) => (&rest[..heading.start()], &rest[heading.end()..]),
        None => (rest, ""),
    };
    Some(if positive_first { (first, second) } else { (second, first) })
}

fn decode(cell: &str) -> Cow<'_, str> {
    if memchr::memchr3(b'<', b'\r', b'&', cell.as_bytes()).is_none() {
        return Cow::Borrowed(cell.trim());
    }
    let replace = |text: String, (escape, meaning): &(&str, &str)| text.replace(escape, meaning);
    let cell = ENTITY.replace_all(cell, |entity: &Captures| letter(&entity[0]));
    Cow::Owned(ESCAPES.iter().fold(cell.into_owned(), replace).trim().to_owned())
}

/// A web form may write "Ren&eacute;e", which would hide the name. Markup such as `&lt;` stays as it is.
fn letter(entity: &str) -> String {
    let decoded = html_escape::decode_html_entities(entity);
    let is_text = decoded.chars().all(|c| c.is_alphabetic() || c == '\u{a0}' || fold::is_apostrophe(c));
    if is_text { decoded.into_owned() } else { entity.to_owned() }
}
