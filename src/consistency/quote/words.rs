//! Cuts a text into words, folded so that case, accents, apostrophes and spaces don't count.

use std::ops::Range;

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

use crate::feedback::fold::{is_apostrophe, is_digits};
use crate::lexicon;

const PREFIXES: &str = include_str!("../../../lexicon/quotes/prefixes.txt");

/// One word, or one character of a script written without spaces.
#[derive(Clone, Debug)]
pub(super) struct Word {
    /// Its bytes in the text.
    pub written: Range<usize>,
    /// Its bytes in [`Words::folded`].
    pub folded: Range<usize>,
    /// Whether punctuation or a line break parts it from the word before.
    pub opens_clause: bool,
}

#[derive(Debug)]
pub(super) struct Words<'a> {
    pub text: &'a str,
    /// Every word, folded, with nothing in between.
    pub folded: String,
    pub list: Vec<Word>,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut words =
            Self { text, folded: String::with_capacity(text.len()), list: Vec::with_capacity(text.len() / 4) };
        let (mut in_word, mut opens_clause, mut previous) = (false, true, ' ');
        let mut end = 0;
        while let Some(c) = text[end..].chars().next() {
            let at = end;
            end += c.len_utf8();
            let letter = is_letter(c);
            let alone = letter && !c.is_ascii() && is_unspaced(c);
            let joins = !letter && in_word && binds(words.get(words.len() - 1), previous, c, &text[end..]);
            if letter && (!in_word || (alone || is_unspaced(previous)) && !is_combining_mark(c)) {
                // A mark keeps "1 5" apart from "15" once the space is gone.
                if c.is_ascii_digit() && words.folded.ends_with(|last: char| last.is_ascii_digit()) {
                    words.folded.push('_');
                }
                let start = words.folded.len();
                words.list.push(Word { written: at..at, folded: start..start, opens_clause });
                opens_clause = false;
            }
            in_word = letter || joins;
            if in_word {
                fold(c, &mut words.folded);
                if c.is_ascii_alphabetic() {
                    // The rest of most words needs none of these tests.
                    let small = text[end..].bytes().take_while(u8::is_ascii_lowercase).count();
                    words.folded.push_str(&text[end..end + small]);
                    end += small;
                }
                let word = words.list.last_mut().expect("a word is open");
                (word.written.end, word.folded.end) = (end, words.folded.len());
            } else {
                opens_clause |=
                    c != ' ' && (".,;:!?\n()/…–—•。，、；：！？".contains(c) || c == '-' && previous == ' ');
            }
            if c.is_ascii() || !is_combining_mark(c) {
                previous = text[..end].chars().next_back().unwrap_or(c);
            }
        }
        // A few letters fold to nothing, and an empty word would match anywhere.
        words.list.retain(|word| !word.folded.is_empty());
        words
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// The folded form of a word.
    pub fn get(&self, index: usize) -> &str {
        &self.folded[self.list[index].folded.clone()]
    }

    /// The bytes of the text that some words cover.
    pub fn written(&self, words: &Range<usize>) -> Range<usize> {
        self.list[words.start].written.start..self.list[words.end - 1].written.end
    }
}

fn is_letter(c: char) -> bool {
    // The usual accents are spared a search of the Unicode tables.
    matches!(c, 'à'..='ö') || c.is_alphanumeric() && !is_apostrophe(c)
}

/// Whether a character that is no letter still belongs to the word before it.
fn binds(word: &str, previous: char, c: char, rest: &str) -> bool {
    if is_apostrophe(c) {
        // "didn't" is one word, a negation; "n'est" is two.
        let ending = if matches!(previous, 'n' | 'N') { Some(rest) } else { rest.strip_prefix(['n', 'N']) };
        let after_t = ending.and_then(|ending| ending.strip_prefix(['t', 'T']));
        after_t.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    } else if matches!(c, ' ' | '\u{a0}' | '\u{202f}') {
        // "1 500" is one number.
        previous.is_ascii_digit() && is_digits(word) && rest.bytes().take_while(u8::is_ascii_digit).count() == 3
    } else if c == '-' {
        rest.starts_with(char::is_alphabetic) && lexicon::words(PREFIXES).any(|prefix| prefix == word)
    } else if matches!(c, '.' | ',' | ':' | '/') {
        previous.is_ascii_digit() && rest.starts_with(|next: char| next.is_ascii_digit())
    } else {
        !c.is_ascii() && (is_combining_mark(c) || c == '\u{ad}')
    }
}

fn fold(c: char, folded: &mut String) {
    match c {
        'a'..='z' => folded.push(c),
        'é' | 'è' | 'ê' => folded.push('e'),
        ',' => folded.push('.'),
        'œ' | 'Œ' => folded.push_str("oe"),
        'æ' | 'Æ' => folded.push_str("ae"),
        'ß' => folded.push_str("ss"),
        'ς' => folded.push('σ'),
        '\u{ad}' | '-' | ' ' | '\u{a0}' | '\u{202f}' => {}
        _ if is_apostrophe(c) => {}
        _ if c.is_ascii() => folded.push(c.to_ascii_lowercase()),
        _ => decompose_compatible(c, |part| {
            // Only Latin, Greek and Cyrillic accents go: in other scripts a mark is a vowel.
            if !('\u{300}'..='\u{36f}').contains(&part) {
                folded.extend(part.to_lowercase());
            }
        }),
    }
}

/// Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han.
fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}'
        | '\u{f900}'..='\u{faff}' | '\u{ff66}'..='\u{ff9f}' | '\u{20000}'..='\u{3ffff}')
}
