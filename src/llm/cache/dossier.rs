//! All the stored answers about one comment. Each is a fixed header, with numbers in little-endian, then its text.

use jiff::Timestamp;

use super::CommentKey;
use crate::feedback::Stay;
use crate::llm::Tokens;

/// Names one sample of one question.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Question {
    pub hash: [u8; 16],
    pub sample: u8,
}

/// A usable answer.
pub(crate) struct Stored<'a> {
    pub question: Question,
    pub written: Timestamp,
    /// Whose comment it was asked for.
    pub stay: Stay,
    /// Its share of its request's tokens.
    pub tokens: Tokens,
    pub text: &'a str,
}

pub(crate) struct Dossier {
    pub comment: CommentKey,
    pub(super) stay: Stay,
    pub(super) bytes: Vec<u8>,
    /// How many of them the cache has.
    pub(super) saved: usize,
}

impl Dossier {
    pub fn get(&self, question: Question) -> Option<Stored<'_>> {
        decode(&self.bytes).filter(|stored| stored.question == question).last()
    }

    pub fn add(&mut self, question: Question, text: &str, tokens: Tokens) {
        Stored { question, written: Timestamp::now(), stay: self.stay, tokens, text }.encode(&mut self.bytes);
    }
}

impl Stored<'_> {
    pub(super) fn encode(&self, bytes: &mut Vec<u8>) {
        bytes.reserve(64 + self.text.len());
        bytes.extend(self.question.hash);
        bytes.push(self.question.sample);
        bytes.extend(self.written.as_second().to_le_bytes());
        bytes.extend(self.stay.0);
        for number in [self.tokens.prompt, self.tokens.completion, self.text.len() as u64] {
            bytes.extend(u32::try_from(number).unwrap_or(u32::MAX).to_le_bytes());
        }
        bytes.extend(self.text.as_bytes());
    }
}

pub(super) fn decode(mut bytes: &[u8]) -> impl Iterator<Item = Stored<'_>> {
    fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
        bytes.split_off(..N)?.try_into().ok()
    }
    std::iter::from_fn(move || {
        let bytes = &mut bytes;
        let question = Question { hash: take(bytes)?, sample: u8::from_le_bytes(take(bytes)?) };
        let (written, stay) = (Timestamp::from_second(i64::from_le_bytes(take(bytes)?)).ok()?, Stay(take(bytes)?));
        let [prompt, completion, length] = [take(bytes)?, take(bytes)?, take(bytes)?].map(u32::from_le_bytes);
        let text = std::str::from_utf8(bytes.split_off(..length as usize)?).ok()?;
        Some(Stored {
            question,
            written,
            stay,
            tokens: Tokens { prompt: prompt.into(), completion: completion.into() },
            text,
        })
    })
}
