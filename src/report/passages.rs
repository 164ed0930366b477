//! A comment cut into pieces, so that a template can highlight its premises.

use serde::Serialize;

use crate::analysis::barometer::quotes::Span;
use crate::feedback::{Field, Texts};

#[derive(Serialize)]
pub(crate) struct Passage {
    field: Field,
    /// Some text, and the names of the spans that it is in, if any, between spaces.
    pieces: Vec<(String, Option<String>)>,
}

pub(crate) fn passages(texts: &Texts, spans: &[(Span, String)]) -> Vec<Passage> {
    let passage = |field: Field, text: &str| {
        let spans: Vec<_> = spans.iter().filter(|(span, _)| span.field == field).collect();
        let edges = spans.iter().flat_map(|(span, _)| [span.characters.start, span.characters.end]);
        let mut edges = Vec::from_iter(edges.chain([0, usize::MAX]));
        edges.sort_unstable();
        edges.dedup();
        let mut rest = text;
        let piece = |&[start, end]: &[usize; 2]| {
            let piece;
            (piece, rest) = rest.split_at(rest.char_indices().nth(end - start).map_or(rest.len(), |(at, _)| at));
            let mut within = spans.iter().filter(|(span, _)| span.characters.contains(&start)).map(|(_, name)| name);
            let names = within.next().map(|first| within.fold(first.clone(), |names, name| names + " " + name));
            (piece.to_owned(), names)
        };
        Passage { field, pieces: edges.array_windows().map(piece).filter(|(text, _)| !text.is_empty()).collect() }
    };
    texts.passages().map(|(field, text)| passage(field, text.as_str())).collect()
}
