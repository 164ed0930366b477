//! Puts untrusted text between tags that the text itself can't close.
//!
//! The text is not escaped, since the model must be able to quote it exactly.

use std::borrow::Cow;

use crate::consistency::Finding;
use crate::feedback::{Field, Texts};

pub(crate) fn comment(texts: &Texts) -> String {
    let passages = Vec::from_iter(texts.passages());
    let mark = mark(passages.iter().map(|(_, text)| text.as_str()));
    let mut fenced = String::with_capacity(passages.iter().map(|(_, text)| text.as_str().len() + 64).sum());
    for (field, text) in passages {
        let hint = match field {
            Field::Text => "",
            Field::Positive => " box=\"positive\"",
            Field::Negative => " box=\"negative\"",
        };
        let gap = if fenced.is_empty() { "" } else { "\n" };
        fenced.extend([gap, "<comment", &mark, hint, ">\n", &defuse(text.as_str()), "\n</comment", &mark, ">"]);
    }
    fenced
}

/// A run's reasoning is fenced too: it may repeat an order that the comment gave.
pub(super) fn claims(findings: &[&Finding]) -> String {
    let mark = mark(findings.iter().map(|finding| finding.reasoning.as_str()));
    let mut fenced = String::with_capacity(findings.iter().map(|finding| finding.reasoning.len() + 64).sum());
    fenced.extend(["<claims", &mark, ">\n"]);
    for Finding { label, reasoning } in findings {
        let (gap, tone) = label.tone.as_ref().map_or(("", ""), |tone| (", ", tone.as_str()));
        fenced.extend([label.category.as_str(), gap, tone, ": ", &defuse(reasoning), "\n"]);
    }
    fenced.extend(["</claims", &mark, ">"]);
    fenced
}

/// Nothing for ordinary text. For text that may hold a tag, a hash of it, which it can't hold.
fn mark<'a>(texts: impl Iterator<Item = &'a str>) -> String {
    let suspect: String = texts.filter(|text| text.contains('<')).collect();
    if suspect.is_empty() { suspect } else { format!("-{}", &blake3::hash(suspect.as_bytes()).to_hex()[..16]) }
}

/// Open models' servers read `<|im_end|>`, `</s>` or `[INST]` in a message as the end of a turn.
/// A space breaks the token, and the quote check ignores spaces.
fn defuse(text: &str) -> Cow<'_, str> {
    const TOKENS: [&str; 8] = ["<|", "<｜", "<s>", "</s>", "<start_of_turn>", "<end_of_turn>", "[INST]", "[/INST]"];
    if !(text.contains('<') || text.contains('[') && text.contains("INST]")) {
        return text.into();
    }
    TOKENS
        .iter()
        .fold(text.to_owned(), |text, token| text.replace(token, &format!("{} {}", &token[..1], &token[1..])))
        .into()
}
