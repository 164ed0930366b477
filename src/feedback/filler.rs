//! Answers such as "RAS" or "/", which cost no request.

use std::sync::LazyLock;

use foldhash::HashMap;

use super::{Field, fold};
use crate::lexicon::{CELLS, FILLERS};

/// No listed filler is longer, so most comments are told apart by their length alone.
const LONGEST: usize = 40;

const SECTIONS: [(&str, &[Field]); 3] = [
    ("blank", &[Field::Text, Field::Positive, Field::Negative]),
    ("nothing", &[Field::Text, Field::Negative]),
    ("no_complaint", &[Field::Negative]),
];

static BOXES: LazyLock<HashMap<String, &[Field]>> = LazyLock::new(|| {
    SECTIONS
        .into_iter()
        .flat_map(|(section, boxes)| {
            let fillers = FILLERS.entries(section);
            fillers.map(move |filler| (fold::key(filler), boxes))
        })
        .collect()
});

/// Whether the text says nothing as an answer in this box.
pub(super) fn is_filler(field: Field, text: &str) -> bool {
    let text = text.trim();
    // Not every symbol: a smiley or "+++" is an opinion.
    let is_stroke =
        |c: char| c.is_whitespace() || !c.is_ascii_alphanumeric() && ".,;:!?-_/\\|*#=~'\"…–—·øØ∅。".contains(c);
    let is_listed = || {
        let boxes = BOXES.get(&fold::key(text));
        boxes.is_some_and(|boxes| boxes.contains(&field))
    };
    text.chars().all(is_stroke) || (text.len() <= LONGEST && (is_listed() || is_formula_error(text)))
}

/// Whether a spreadsheet replaced the comment with an error such as `#NAME?`.
pub(super) fn is_formula_error(text: &str) -> bool {
    text.starts_with('#') && CELLS.entries("formula_error").any(|error| error == text)
}
