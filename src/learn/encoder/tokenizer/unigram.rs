//! Splits a word into its most probable pieces: Viterbi search in a unigram language model, as in
//! SentencePiece.

use foldhash::HashMap;
use smol_str::SmolStr;

/// How much less likely than the rarest piece an unknown character is; SentencePiece's value.
const UNKNOWN_PENALTY: f64 = 10.0;

/// A vocabulary of word pieces with their log probabilities.
pub(super) struct Unigram {
    pieces: HashMap<SmolStr, Piece>,
    unknown: Piece,
    longest_in_chars: usize,
}

#[derive(Clone, Copy)]
struct Piece {
    id: u32,
    score: f64,
}

/// The best split found for a prefix of the word, known by its last piece.
#[derive(Clone, Copy)]
struct Split {
    score: f64,
    last_start: usize,
    last_id: u32,
}

impl Unigram {
    /// A piece's id is its rank in `vocabulary`.
    pub fn new(vocabulary: Vec<(SmolStr, f64)>, unknown_id: u32) -> Self {
        let lowest = vocabulary.iter().map(|(_, score)| *score).fold(0.0, f64::min);
        let lengths = vocabulary.iter().map(|(text, _)| text.chars().count());
        Self {
            unknown: Piece { id: unknown_id, score: lowest - UNKNOWN_PENALTY },
            longest_in_chars: lengths.max().unwrap_or(1),
            pieces: (vocabulary.into_iter().enumerate())
                .map(|(id, (text, score))| (text, Piece { id: id as u32, score }))
                .collect(),
        }
    }

    /// The ids of the word's pieces. A run of unknown characters is one unknown piece.
    pub fn split(&self, word: &str) -> Vec<u32> {
        let bounds: Vec<_> = word.char_indices().map(|(at, _)| at).chain([word.len()]).collect();
        let chars = bounds.len() - 1;
        let unreached = Split { score: f64::NEG_INFINITY, last_start: 0, last_id: self.unknown.id };
        let mut best = vec![unreached; chars + 1];
        best[0].score = 0.0;

        for start in 0..chars {
            for end in start + 1..=chars.min(start + self.longest_in_chars) {
                let piece = match self.pieces.get(&word[bounds[start]..bounds[end]]) {
                    Some(piece) => piece,
                    None if end == start + 1 => &self.unknown,
                    None => continue,
                };
                let score = best[start].score + piece.score;
                if score > best[end].score {
                    best[end] = Split { score, last_start: start, last_id: piece.id };
                }
            }
        }

        let (mut ids, mut end) = (Vec::new(), chars);
        while end > 0 {
            ids.push(best[end].last_id);
            end = best[end].last_start;
        }
        ids.reverse();
        ids.dedup_by(|a, b| a == b && *a == self.unknown.id);
        ids
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(word: &str) -> Vec<u32> {
        let pieces = [("<unk>", 0.0), ("a", -3.0), ("é", -3.0), ("aé", -5.0), ("éa", -1.0)];
        Unigram::new(pieces.map(|(text, score)| (text.into(), score)).to_vec(), 0).split(word)
    }

    #[test]
    fn the_most_probable_split_beats_the_longest_first_piece() {
        assert_eq!(split("aéa"), [1, 4]);
    }

    #[test]
    fn only_unknown_characters_are_fused() {
        assert_eq!(split("aa??a"), [1, 1, 0, 1]);
    }
}
