//! Finds a model's quote in the comment, and gives back the patient's own characters.
//!
//! Models tidy what they quote, so case, accents, apostrophes, spaces, a typo and an ellipsis are
//! forgiven. What could change the sense is not: a negation, a number, part of a word.

mod align;
mod grammar;
mod words;

use std::cell::OnceCell;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::feedback::{Field, Texts};
use words::Words;

/// A quote with more ellipses than this is a collage.
const MOST_PASSAGES: usize = 6;

/// A stretch of a comment.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    /// The patient's own characters.
    pub text: String,
    /// The box that they are in.
    pub field: Field,
    /// The first character, counted in Unicode scalar values.
    pub start: usize,
    /// The character after the last.
    pub end: usize,
}

/// A comment, ready to be searched for quotes.
pub struct Quotable<'a> {
    passages: Vec<(Field, &'a str, OnceCell<Words<'a>>)>,
}

type Align = fn(&Words, &Words, usize) -> Option<Range<usize>>;

impl<'a> Quotable<'a> {
    /// Nothing is computed until a quote is looked for.
    pub fn new(texts: &'a Texts) -> Self {
        Self { passages: texts.passages().map(|(field, text)| (field, text.as_str(), OnceCell::new())).collect() }
    }

    /// Where the quote is. When both boxes hold it, the one named `likely_box` wins.
    pub fn find(&self, quote: &str, likely_box: Option<&str>) -> Option<Span> {
        let likely = |field: Field| Some(field.as_str()) == likely_box;
        let in_order = || {
            let all = self.passages.iter();
            all.clone().filter(|p| likely(p.0)).chain(all.filter(|p| !likely(p.0)))
        };
        let search = |parts: &[Words], align: Align| {
            in_order().find_map(|(field, text, words)| {
                let words = words.get_or_init(|| Words::new(text));
                let bytes = locate(words, parts, align)?;
                let start = text[..bytes.start].chars().count();
                let text = text[bytes].to_owned();
                Some(Span { field: *field, start, end: start + text.chars().count(), text })
            })
        };
        let whole = [Words::new(quote)];
        if whole[0].len() == 0 {
            return None;
        }
        search(&whole, align::exact).or_else(|| search(&whole, align::with_typos)).or_else(|| {
            let parts = quote.split('…').flat_map(|part| part.split("..")).map(Words::new);
            let parts: Vec<_> = parts.filter(|part| part.len() > 0).collect();
            let either: Align =
                |text, quote, from| align::exact(text, quote, from).or_else(|| align::with_typos(text, quote, from));
            (2..=MOST_PASSAGES).contains(&parts.len()).then(|| search(&parts, either))?
        })
    }
}

/// The bytes from the first part to the last, each found after the one before.
fn locate(text: &Words, parts: &[Words], align: Align) -> Option<Range<usize>> {
    let mut span: Option<Range<usize>> = None;
    for part in parts {
        let found = align(text, part, span.as_ref().map_or(0, |span| span.end))?;
        if !grammar::has_content(text, found.clone()) {
            return None;
        }
        span = Some(match span {
            None => found,
            // The ellipsis must not hide the negation of either side.
            Some(span) if span.end < found.start && grammar::negation_follows(text, &span) => return None,
            Some(span) if grammar::hides_negation(text, span.end..found.start) => return None,
            Some(span) => span.start..found.end,
        });
    }
    let mut span = span?;
    span.end += usize::from(grammar::negation_follows(text, &span));
    span.start = grammar::negation_before(text, span.start).unwrap_or(span.start);
    Some(with_punctuation(text.text, text.written(&span), parts.first()?, parts.last()?))
}

/// Takes in the signs that the quote has at its ends, such as `€` or `!`, where the text has them too.
fn with_punctuation(text: &str, bytes: Range<usize>, first: &Words, last: &Words) -> Range<usize> {
    let opening = first.text[..first.list[0].written.start].trim_start();
    let closing = last.text[last.list[last.len() - 1].written.end..].trim_end();
    let before = if text[..bytes.start].ends_with(opening) { opening.len() } else { 0 };
    let after = if text[bytes.end..].starts_with(closing) { closing.len() } else { 0 };
    bytes.start - before..bytes.end + after
}
