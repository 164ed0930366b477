//! Finds a quote's words among a text's words: exactly, or with a typo.

use std::ops::Range;

use super::grammar::{self, Role};
use super::words::Words;

/// One typo is forgiven, and one more for each this many words.
const WORDS_PER_TYPO: usize = 5;
/// Word comparisons allowed per word of text and quote, which keeps repetitive texts linear.
const EFFORT: usize = 16;

/// The first run of whole words, from word `from` on, that spells the quote.
pub(super) fn exact(text: &Words, quote: &Words, from: usize) -> Option<Range<usize>> {
    let mut effort = EFFORT * (text.len() + quote.len());
    let (folded, wanted) = (text.folded.as_bytes(), quote.folded.as_bytes());
    for (first, word) in text.list.iter().enumerate().skip(from) {
        let start = word.folded.start;
        if folded[start] != wanted[0] || !folded[start..].starts_with(wanted) {
            continue;
        }
        if let Ok(last) = text.list[first..].binary_search_by_key(&(start + wanted.len()), |word| word.folded.end) {
            let words = first..first + last + 1;
            if same_negations(text, &words, quote) {
                return Some(words);
            }
        }
        effort = effort.checked_sub(quote.len())?;
    }
    None
}

/// The first run of whole words, from word `from` on, that spells the quote but for a few typos.
pub(super) fn with_typos(text: &Words, quote: &Words, from: usize) -> Option<Range<usize>> {
    let mut effort = EFFORT * (text.len() + quote.len());
    (from..text.len()).find_map(|first| {
        let words = first..follow(text, quote, first, &mut effort)?;
        same_negations(text, &words, quote).then_some(words)
    })
}

/// Walks the quote and the text together from word `at`. Gives the word after the match.
fn follow(text: &Words, quote: &Words, mut at: usize, effort: &mut usize) -> Option<usize> {
    let mut typos = 1 + quote.len() / WORDS_PER_TYPO;
    let mut quoted = 0;
    while quoted < quote.len() {
        *effort = effort.checked_sub(1)?;
        if at == text.len() {
            return None;
        }
        (at, quoted) = match same_letters(text, at, quote, quoted) {
            Some(next) => next,
            None if is_typo(text.get(at), quote.get(quoted), quote.len() == 1) => {
                typos = typos.checked_sub(1)?;
                (at + 1, quoted + 1)
            }
            None => return None,
        };
    }
    Some(at)
}

/// The shortest runs of words that are equal but for spaces, as "quil" and "qu'il" are.
fn same_letters(a: &Words, mut i: usize, b: &Words, mut j: usize) -> Option<(usize, usize)> {
    let (a_start, b_start) = (a.list[i].folded.start, b.list[j].folded.start);
    loop {
        let left = &a.folded[a_start..a.list.get(i)?.folded.end];
        let right = &b.folded[b_start..b.list.get(j)?.folded.end];
        match (left.starts_with(right), right.starts_with(left)) {
            (true, true) => return Some((i + 1, j + 1)),
            (true, false) => j += 1,
            (false, true) => i += 1,
            (false, false) => return None,
        }
    }
}

/// `alone`: no other word vouches for the match, so a short word must be exact.
fn is_typo(written: &str, quoted: &str, alone: bool) -> bool {
    let shared = written.chars().zip(quoted.chars()).take_while(|(a, b)| a == b).count();
    // "anormal" is one letter from "normal", and means the opposite.
    if shared == 0 || written.ends_with(quoted) || quoted.ends_with(written) {
        return false;
    }
    let fixed = |word: &str| word.len() > 40 || word.contains(char::is_numeric) || grammar::plays(word, Role::Exact);
    let length = written.chars().count().max(quoted.chars().count());
    let allowed = match length {
        _ if fixed(written) || fixed(quoted) || (alone && length < 6) => return false,
        // "au" for "aux", "et" for "est".
        0..=3 => usize::from(written.len() != quoted.len()),
        // Four shared letters keep "hypertension" from "hypotension".
        9.. if shared >= 4 => 2,
        _ => 1,
    };
    strsim::osa_distance(written, quoted) <= allowed
}

/// Spacing or a typo must not make or unmake a negation: "not able", "notable"; "can", "can't".
fn same_negations(text: &Words, words: &Range<usize>, quote: &Words) -> bool {
    if words.len() == quote.len() && words.clone().zip(0..).all(|(a, b)| text.get(a) == quote.get(b)) {
        return true;
    }
    grammar::negations(text, words.clone()) == grammar::negations(quote, 0..quote.len())
}
