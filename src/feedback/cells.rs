//! Cells that hold a tick or a list of labels, as people fill them in.

use std::collections::{BTreeMap, BTreeSet};

use crate::lexicon::CELLS;

/// `None` if the cell is neither a yes nor a no. A blank is a no.
pub(crate) fn says_yes(cell: &str) -> Option<bool> {
    match cell {
        "" | "0" => Some(false),
        "1" | "x" | "X" => Some(true),
        _ if let Ok(number) = cell.replace(',', ".").parse::<f64>() => {
            [0.0, 1.0].contains(&number).then_some(number == 1.0)
        }
        _ => [("yes", true), ("no", false)]
            .into_iter()
            .find(|(section, _)| CELLS.entries(section).any(|word| word.eq_ignore_ascii_case(cell)))
            .map(|(_, yes)| yes),
    }
}

/// The labels in a cell, as written.
pub(crate) fn labels_in(cell: &str) -> impl Iterator<Item = &str> {
    pieces(cell, &['|'])
}

/// The labels in one of those, if someone separated them otherwise than with `|`.
pub(crate) fn run_together(spelling: &str) -> impl Iterator<Item = &str> {
    pieces(spelling, &[';', ',', '\n'])
}

fn pieces<'a>(text: &'a str, separators: &'static [char]) -> impl Iterator<Item = &'a str> {
    text.split(separators).map(str::trim).filter(|piece| !piece.is_empty())
}

/// The labels that each spelling stands for, given how often each occurs, where no taxonomy lists them.
///
/// Letter case does not count, and the commonest is kept. A spelling is cut only into pieces that are labels
/// elsewhere or have a tone, since "Food, drink and diet" is one label.
pub(crate) fn agreed_labels<'a>(counts: &BTreeMap<&'a str, usize>) -> BTreeMap<&'a str, Vec<String>> {
    let known = BTreeSet::from_iter(counts.keys().map(|spelling| spelling.to_lowercase()));
    let is_label = |piece: &str| piece.contains(':') || known.contains(&piece.to_lowercase());
    let cut = |spelling: &'a str| match run_together(spelling).all(is_label) {
        true => run_together(spelling).collect(),
        false => vec![spelling],
    };
    let mut cases = BTreeMap::<String, BTreeMap<&str, usize>>::new();
    for (spelling, count) in counts {
        for label in cut(spelling) {
            *cases.entry(label.to_lowercase()).or_default().entry(label).or_default() += count;
        }
    }
    let commonest = |label: &str| {
        let cases = cases[&label.to_lowercase()].iter();
        cases.max_by_key(|(_, count)| **count).map_or(label, |(case, _)| case).to_owned()
    };
    counts.keys().map(|&spelling| (spelling, cut(spelling).into_iter().map(commonest).collect())).collect()
}
