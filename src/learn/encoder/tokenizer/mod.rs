//! Turns a text into the model's token ids.
//!
//! The `tokenizers` crate takes half a second and 300 MB to load this vocabulary. So this module
//! uses only that crate's normaliser, and follows the steps that the pinned `tokenizer.json`
//! declares. The tests compare its ids with the reference's.

mod unigram;

use std::fs::File;
use std::io;

use serde::Deserialize;
use smol_str::SmolStr;
use spm_precompiled::Precompiled;

use super::MAX_TOKENS;
use unigram::Unigram;

const START: u32 = 0;
const END: u32 = 2;

/// SentencePiece's mark for the start of a word.
const WORD_START: char = '▁';

/// Far more than [`MAX_TOKENS`] tokens can span; bounds the work that one huge text costs.
const MAX_BYTES: usize = 1 << 16;

/// XLM-RoBERTa's SentencePiece tokenizer.
pub(super) struct Tokenizer {
    normalizer: Precompiled,
    marks: Vec<Mark>,
    unigram: Unigram,
}

/// A token such as `<s>`, which is recognised before the text is normalised.
#[derive(Deserialize)]
struct Mark {
    id: u32,
    content: String,
}

#[derive(Deserialize)]
struct TokenizerJson {
    normalizer: Precompiled,
    added_tokens: Vec<Mark>,
    model: ModelJson,
}

#[derive(Deserialize)]
struct ModelJson {
    unk_id: u32,
    vocab: Vec<(SmolStr, f64)>,
}

impl Tokenizer {
    /// Reads the pinned `tokenizer.json`.
    pub fn read(file: File) -> io::Result<Self> {
        let json: TokenizerJson = serde_json::from_str(&io::read_to_string(file)?)?;
        Ok(Self {
            normalizer: json.normalizer,
            marks: json.added_tokens,
            unigram: Unigram::new(json.model.vocab, json.model.unk_id),
        })
    }

    /// At most [`MAX_TOKENS`] ids, the first and last of which mark the start and the end.
    pub fn encode(&self, text: &str) -> Vec<u32> {
        let mut ids = vec![START];
        let mut rest = &text[..text.floor_char_boundary(MAX_BYTES)];
        while let Some((at, mark)) = self.first_mark(rest) {
            self.push_words(&rest[..at], &mut ids);
            ids.push(mark.id);
            rest = &rest[at + mark.content.len()..];
        }
        self.push_words(rest, &mut ids);
        ids.truncate(MAX_TOKENS - 1);
        ids.push(END);
        ids
    }

    fn first_mark(&self, text: &str) -> Option<(usize, &Mark)> {
        text.match_indices('<').find_map(|(at, _)| {
            let starts_here = |mark: &&Mark| text[at..].starts_with(&mark.content);
            Some((at, self.marks.iter().find(starts_here)?))
        })
    }

    fn push_words(&self, text: &str, ids: &mut Vec<u32>) {
        for word in self.normalizer.normalize_string(text).split_whitespace() {
            if ids.len() >= MAX_TOKENS {
                break;
            }
            ids.extend(self.unigram.split(&format!("{WORD_START}{word}")));
        }
    }
}
