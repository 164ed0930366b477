//! Forms in which two spellings of the same thing compare equal.

use unicode_normalization::char::{decompose_compatible, is_combining_mark};

/// Lower case, without accents or full-width forms.
pub(crate) fn plain(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.chars() {
        match c.is_ascii() {
            true => plain.push(c.to_ascii_lowercase()),
            false => decompose_compatible(c, |part| match part.is_ascii() {
                true => plain.push(part.to_ascii_lowercase()),
                false if is_combining_mark(part) => {}
                false => plain.extend(part.to_lowercase()),
            }),
        }
    }
    plain
}

/// The letters and digits of [`plain`].
pub(crate) fn key(text: &str) -> String {
    let mut key = plain(text);
    key.retain(char::is_alphanumeric);
    key
}

/// The runs of letters and the runs of digits, each with its offset.
pub(crate) fn runs(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        let start = from + text[from..].find(char::is_alphanumeric)?;
        let rest = &text[start..];
        let digits = rest.starts_with(|c: char| c.is_ascii_digit());
        let length = rest.find(|c: char| !c.is_alphanumeric() || c.is_ascii_digit() != digits).unwrap_or(rest.len());
        from = start + length;
        Some((start, &rest[..length]))
    })
}

/// Whether the text is one or more ASCII digits.
pub(crate) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Any of the signs that people type for one.
pub(crate) fn is_apostrophe(character: char) -> bool {
    matches!(character, '\'' | '’' | '‘' | 'ʼ' | '`' | '´')
}

/// Whether this is a Chinese character.
pub(crate) fn is_han(character: char) -> bool {
    matches!(character, '\u{3400}'..='\u{4dbf}' | '\u{4e00}'..='\u{9fff}')
}
