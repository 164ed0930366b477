//! What the usual column names mean.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::fold;
use crate::lexicon::{CHINESE, ENGLISH, FRENCH, Lexicon};

/// What a column is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Text,
    Positive,
    Negative,
    Id,
    Date,
    Ward,
    Rating,
    OptOut,
    Consent,
    Other,
}

const SECTIONS: [(Role, &str); 10] = [
    (Role::Text, "text"),
    (Role::Positive, "positive"),
    (Role::Negative, "negative"),
    (Role::Id, "id"),
    (Role::Date, "date"),
    (Role::Ward, "ward"),
    (Role::Rating, "rating"),
    (Role::OptOut, "opt_out"),
    (Role::Consent, "consent"),
    (Role::Other, "other"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    French,
    English,
    Chinese,
}

const LEXICONS: [(Language, Lexicon); 3] =
    [(Language::French, FRENCH), (Language::English, ENGLISH), (Language::Chinese, CHINESE)];

struct Name {
    gist: String,
    opens_question: bool,
    role: Role,
    rank: usize,
    language: Language,
}

static IGNORED: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let words = LEXICONS.iter().flat_map(|(_, list)| list.entries("ignored"));
    words.map(fold::key).collect()
});

static NAMES: LazyLock<Vec<Name>> = LazyLock::new(|| {
    let mut names = Vec::new();
    for (language, lexicon) in LEXICONS {
        for (role, section) in SECTIONS {
            names.extend(lexicon.ranked(section).map(|(rank, entry)| Name {
                gist: gist(entry),
                opens_question: entry.ends_with('*'),
                role,
                rank,
                language,
            }));
        }
    }
    names
});

/// "Q3 - Commentaire du patient (facultatif)" comes down to "commentaire".
fn gist(name: &str) -> String {
    let name = fold::plain(name);
    let name = match name.split_once(['(', '[']) {
        Some((before, _)) if name.ends_with([')', ']']) => before,
        _ => &name,
    };
    fold::runs(name).map(|(_, word)| word).filter(|word| !fold::is_digits(word) && !IGNORED.contains(*word)).collect()
}

fn meanings(column: &str) -> impl Iterator<Item = &'static Name> + use<> {
    const LONGEST_NAME: usize = 400;
    let gist = (column.len() <= LONGEST_NAME).then(|| gist(column));
    let is_question = column.contains('?');
    NAMES.iter().filter(move |name| {
        gist.as_ref().is_some_and(|gist| {
            *gist == name.gist || (name.opens_question && is_question && gist.starts_with(&name.gist))
        })
    })
}

/// Whether this is a usual name for any column.
pub(super) fn is_known(column: &str) -> bool {
    meanings(column).next().is_some()
}

/// "N° patient" is the hospital's own number for a person, which must not be carried over unasked.
pub(super) fn names_a_person(column: &str) -> bool {
    let column = fold::plain(column);
    LEXICONS.iter().flat_map(|(_, list)| list.entries("person")).any(|person| column.contains(person))
}

/// How usual the name is for the role, 0 being the most.
pub(super) fn rank(column: &str, role: Role) -> Option<usize> {
    let fitting = meanings(column).filter(|name| name.role == role);
    fitting.map(|name| name.rank).min()
}

/// Whether more names are French than English. "Date" and "service" are both.
pub(super) fn is_french(header: &[String]) -> bool {
    let count = |language| {
        let speaks = |column: &&String| meanings(column).any(|name| name.language == language);
        header.iter().filter(speaks).count()
    };
    count(Language::French) > count(Language::English)
}
