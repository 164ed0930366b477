//! Cuts a text into words and looks each one up.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;

use super::lexicon::{Entry, fold_into};
use super::{Language, placeholder};
use crate::feedback::fold::is_apostrophe;

/// How a word is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// "martin"
    Lower,
    /// "Martin", "McKay", "M"
    Capitalised,
    /// "MARTIN"
    Upper,
    /// "4B", "12"
    WithDigits,
    /// "[NOM]", left by an earlier pass.
    Placeholder(Option<Language>),
}

/// What separates a word from the one before. Of several marks, the last listed here counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    /// Spaces, quotes or nothing.
    Space,
    /// An elision or a possessive.
    Apostrophe,
    /// A hyphen without spaces.
    Hyphen,
    /// "&", "+" or "/".
    And,
    /// A comma or a bracket.
    Comma,
    /// A colon, a dash or a symbol.
    Pause,
    /// A dot, which may end a sentence or an abbreviation.
    Dot,
    /// The start of a sentence, a line or the text.
    Stop,
}

/// One word of a text.
pub struct Word {
    /// Its bytes in the text.
    pub span: Range<usize>,
    /// How it is written.
    pub shape: Shape,
    /// What comes before it.
    pub gap: Gap,
    /// What the lists say about it.
    pub entry: Entry,
    key: Range<usize>,
}

/// A text and its words.
pub struct Words<'a> {
    /// The text.
    pub text: &'a str,
    /// Its words, in order.
    pub list: Vec<Word>,
    keys: String,
}

impl<'a> Words<'a> {
    /// Cuts `text`.
    pub fn of(text: &'a str) -> Self {
        let list = Vec::with_capacity(text.len() / 4 + 1);
        let mut words = Self { text, list, keys: String::with_capacity(text.len()) };
        let (mut at, mut gap) = (0, Gap::Stop);
        while let Some(next) = text[at..].chars().next() {
            if next == ' ' {
                at += 1;
                if matches!(gap, Gap::Hyphen | Gap::Apostrophe) {
                    gap = if gap == Gap::Hyphen { Gap::Pause } else { Gap::Space };
                }
            } else if next.is_alphanumeric() && !is_apostrophe(next) {
                at = words.push_word(at, std::mem::replace(&mut gap, Gap::Space));
            } else if let Some((length, language)) = placeholder::leading(&text[at..]) {
                let shape = Shape::Placeholder(language);
                let key = words.keys.len()..words.keys.len();
                let span = at..at + length;
                words.list.push(Word { span, shape, gap, entry: Entry::default(), key });
                (at, gap) = (at + length, Gap::Space);
            } else {
                let attached = words.list.last().is_some_and(|word| word.span.end == at);
                gap = gap.max(gap_of(next, attached));
                at += next.len_utf8();
            }
        }
        // In a loop of their own, the look-ups wait for memory together.
        for word in words.list.iter_mut().filter(|word| !matches!(word.shape, Shape::Placeholder(_))) {
            word.entry = Entry::of(&words.keys.as_bytes()[word.key.clone()]);
        }
        words
    }

    /// Word `index`, folded.
    pub fn key(&self, index: usize) -> &str {
        &self.keys[self.list[index].key.clone()]
    }

    /// Words `first` to `last`, folded and run together.
    pub fn joined(&self, first: usize, last: usize) -> Option<&str> {
        Some(&self.keys[self.list.get(first)?.key.start..self.list.get(last)?.key.end])
    }

    /// Word `index`, as written.
    pub fn written(&self, index: usize) -> &str {
        &self.text[self.list[index].span.clone()]
    }

    /// Reads the word that begins at `start`, and returns where it ends.
    fn push_word(&mut self, start: usize, gap: Gap) -> usize {
        let (text, from) = (self.text, self.keys.len());
        let (mut end, mut capitals, mut small, mut digits) = (text.len(), 0, 0, false);
        // Most words are these letters and no more.
        let plain = text[start..].bytes().take_while(u8::is_ascii_lowercase).count();
        self.keys.push_str(&text[start..start + plain]);
        for (offset, letter) in text[start + plain..].char_indices() {
            let at = start + plain + offset;
            if letter.is_lowercase() {
                small += 1;
            } else if letter.is_uppercase() {
                capitals += 1;
            } else if letter.is_numeric() {
                // "Dr Martin1er étage"
                if capitals == 1 && small >= 3 && !digits {
                    end = at;
                    break;
                }
                digits = true;
            } else if is_apostrophe(letter) && is_one_word(&self.keys[from..], &text[at + letter.len_utf8()..]) {
                continue;
            } else if letter.is_ascii()
                || is_apostrophe(letter)
                || !(letter.is_alphabetic() || is_combining_mark(letter))
            {
                end = at;
                break;
            }
            fold_into(&mut self.keys, letter);
        }
        let shape = match (capitals, small) {
            _ if digits => Shape::WithDigits,
            _ if !text[start..].starts_with(char::is_uppercase) => Shape::Lower,
            (2.., 0) => Shape::Upper,
            // "GPs"
            (2.., 1) if !text[start..end].ends_with(char::is_uppercase) => Shape::Upper,
            _ => Shape::Capitalised,
        };
        let key = from..self.keys.len();
        self.list.push(Word { span: start..end, shape, gap, entry: Entry::default(), key });
        end
    }
}

fn gap_of(mark: char, attached: bool) -> Gap {
    match mark {
        '.' => Gap::Dot,
        '!' | '?' | '…' | '\n' | '\r' => Gap::Stop,
        ',' | ';' | '(' | ')' => Gap::Comma,
        '&' | '+' | '/' => Gap::And,
        '-' | '‐' | '‑' if attached => Gap::Hyphen,
        _ if is_apostrophe(mark) && attached => Gap::Apostrophe,
        '"' | '«' | '»' | '“' | '”' => Gap::Space,
        _ if mark.is_whitespace() || is_apostrophe(mark) => Gap::Space,
        _ => Gap::Pause,
    }
}

/// O'Brien, N'Diaye, Floc'h and "don't" are one word; "l'infirmière" and "Sarah's" are two.
fn is_one_word(before: &str, after: &str) -> bool {
    let mut letters = after.chars().map(|letter| letter.to_ascii_lowercase());
    let (Some(next), then) = (letters.next(), letters.next()) else {
        return false;
    };
    let goes_on = then.is_some_and(char::is_alphabetic);
    match before {
        "o" => next.is_alphabetic() && goes_on,
        "n" | "m" => next.is_ascii_alphabetic() && !"aeiouhy".contains(next) && goes_on,
        _ => {
            (before.ends_with('n') && next == 't' && !goes_on)
                || (before.len() > 1 && before.ends_with('c') && next == 'h')
        }
    }
}
