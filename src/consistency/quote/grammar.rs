//! The little grammar that a quote check needs: negations, and words that prove nothing alone.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;

use super::words::Words;
use crate::lexicon;

/// "pas du tout aimable" has two, and "n'ai pas eu de repas" two after "pas".
const MOST_BRIDGES: usize = 4;

/// What a word can do. Each is explained in its list under `lexicon/quotes/`.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Negation,
    ClauseNegation,
    Opener,
    Closer,
    Bridge,
    Exact,
}

static ROLES: LazyLock<HashMap<String, u8>> = LazyLock::new(|| {
    let mut roles = HashMap::default();
    for (role, list) in [
        (Role::Negation, include_str!("../../../lexicon/quotes/negations.txt")),
        (Role::ClauseNegation, include_str!("../../../lexicon/quotes/clause-negations.txt")),
        (Role::Opener, include_str!("../../../lexicon/quotes/negation-openers.txt")),
        (Role::Closer, include_str!("../../../lexicon/quotes/negation-closers.txt")),
        (Role::Bridge, include_str!("../../../lexicon/quotes/bridges.txt")),
        (Role::Exact, include_str!("../../../lexicon/quotes/exact-words.txt")),
    ] {
        for word in lexicon::words(list) {
            *roles.entry(Words::new(word).folded).or_default() |= 1 << role as u8;
        }
    }
    roles
});

static FUNCTION_WORDS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| lexicon::words(include_str!("../../../lexicon/quotes/function-words.txt")).collect());

pub(super) fn plays(folded: &str, role: Role) -> bool {
    ROLES.get(folded).is_some_and(|roles| roles & (1 << role as u8) != 0)
}

pub(super) fn negations(text: &Words, words: Range<usize>) -> usize {
    words.filter(|&word| plays(text.get(word), Role::Negation)).count()
}

/// Whether some word is neither a function word nor a placeholder such as `[NOM]`.
pub(super) fn has_content(text: &Words, words: Range<usize>) -> bool {
    text.list[words].iter().any(|word| {
        let (before, after) = (&text.text[..word.written.start], &text.text[word.written.end..]);
        let written = &text.text[word.written.clone()];
        let placeholder =
            before.ends_with('[') && after.starts_with(']') && written.bytes().all(|b| b.is_ascii_uppercase());
        // Folding drops accents, which tell "thé" from "the".
        let lower: Cow<str> = match written.bytes().all(|b| b.is_ascii_alphabetic()) {
            true => text.folded[word.folded.clone()].into(),
            false => written.nfc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect(),
        };
        !placeholder && !FUNCTION_WORDS.contains(&*lower)
    })
}

/// The negation that stands just before word `first` in its clause, if there is one.
pub(super) fn negation_before(text: &Words, first: usize) -> Option<usize> {
    for word in (first.saturating_sub(MOST_BRIDGES + 1)..first).rev() {
        let folded = text.get(word);
        if text.list[word + 1].opens_clause {
            break;
        } else if plays(folded, Role::Negation) {
            // "pas mal" is praise.
            let doubled = word > 0 && !text.list[word].opens_clause && plays(text.get(word - 1), Role::Negation);
            return Some(word - usize::from(doubled));
        } else if plays(folded, Role::Opener) || text.list[word].opens_clause && plays(folded, Role::ClauseNegation) {
            return Some(word);
        } else if !plays(folded, Role::Bridge) {
            break;
        }
    }
    None
}

/// Whether the word after these denies them: "ne répond" + "pas", or "je recommande" + "pas."
pub(super) fn negation_follows(text: &Words, words: &Range<usize>) -> bool {
    let continues = |word: usize| text.list.get(word).is_some_and(|word| !word.opens_clause);
    if !continues(words.end) || !plays(text.get(words.end), Role::Closer) {
        return false;
    }
    let opened = (words.end.saturating_sub(MOST_BRIDGES)..words.end).any(|word| plays(text.get(word), Role::Opener));
    // In "gentil pas de bruit" or "gentil pas bruyant", it denies what follows instead.
    let starts_anew = |next: &str| FUNCTION_WORDS.contains(next) && !plays(next, Role::Bridge);
    opened || !continues(words.end + 1) || starts_anew(text.get(words.end + 1))
}

/// Whether some of these words, in the clause of the next one, deny it.
pub(super) fn hides_negation(text: &Words, gap: Range<usize>) -> bool {
    let mut clause = gap.clone().rev().take_while(|word| !text.list[word + 1].opens_clause);
    clause.any(|word| plays(text.get(word), Role::Negation))
        || negation_before(text, gap.end).is_some_and(|word| word >= gap.start)
}
