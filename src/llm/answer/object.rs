//! Finds the JSON in an answer, among thoughts, prose, drafts and echoes of the prompt.

use serde::Deserialize;

use super::Flaw;

/// Opening braces to try before giving up, which keeps a pathological answer linear.
pub(super) const MOST_STARTS: usize = 256;
/// Stands for a value where the prompts show the shape.
const PLACEHOLDER: &str = "\"…\"";

/// The last JSON object that has the wanted shape, whose list is under `key`.
pub(crate) fn last_object<'a, T: Deserialize<'a>>(answer: &'a str, key: &str) -> Result<T, Flaw> {
    if answer.starts_with('{')
        && let Ok(bare) = serde_json::from_str(answer)
    {
        return Ok(bare);
    }
    let mut rest = after_thoughts(answer).ok_or(Flaw::CutOff)?;
    let (mut found, mut written, mut after_found) = (None, "", "");
    for _ in 0..MOST_STARTS {
        let Some(start) = rest.find('{') else { break };
        let mut values = serde_json::Deserializer::from_str(&rest[start..]).into_iter::<T>();
        let Some(Ok(value)) = values.next() else {
            rest = &rest[start + 1..];
            continue;
        };
        let (between, object) = (&rest[..start], &rest[start..][..values.byte_offset()]);
        rest = &rest[start + object.len()..];
        let is_adjacent = between.trim().trim_matches(',').is_empty();
        // An answer in several pieces, or one that an empty list follows, would lose its labels in silence.
        let has_said = found.is_some() && !lists_nothing(written, key) && !written.contains(PLACEHOLDER);
        if has_said && object != written && (is_adjacent || lists_nothing(object, key)) {
            return Err(Flaw::Malformed);
        }
        (found, written, after_found) = (Some(value), object, rest);
    }
    // A sound draft followed by a broken answer is a broken answer.
    let broken_later = after_found.split_once('{').is_some_and(|(_, later)| later.contains(key));
    found.filter(|_| !broken_later).ok_or(Flaw::Malformed)
}

/// `None` if the thoughts never end.
pub(super) fn after_thoughts(answer: &str) -> Option<&str> {
    match answer.split_once("</think>") {
        Some((_, after)) => Some(after),
        None => Some(answer).filter(|answer| !answer.trim_start().starts_with("<think>")),
    }
}

/// What follows each use of a key and its colon.
pub(super) fn values_of<'a>(text: &'a str, key: &str) -> impl Iterator<Item = &'a str> {
    text.match_indices(key)
        .filter_map(|(at, key)| Some(text[at + key.len()..].trim_start().strip_prefix(':')?.trim_start()))
}

fn lists_nothing(object: &str, key: &str) -> bool {
    values_of(object, key).all(|value| value.strip_prefix('[').is_some_and(|items| items.trim_start().starts_with(']')))
}
