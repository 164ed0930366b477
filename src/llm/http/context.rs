//! Notices a server that silently cuts prompts to its context, as Ollama does.
//!
//! The only sign is a low `usage.prompt_tokens`, which may also be chance or a server that does not
//! count. So a suspicious count is tested, once, with invented text.

use crate::llm::prompt::Prompt;

/// A cut prompt is this close to the context's size.
const MARGIN: u64 = 8;
/// No context is smaller.
const SMALLEST: u64 = 200;

/// What is known of a server's context.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Context {
    /// Prompts of this many tokens are read whole.
    Above(u64),
    /// Longer prompts are cut to this many tokens.
    CutsTo(u64),
    /// The counts do not follow the prompts.
    Unknowable,
}

impl Context {
    /// Whether a prompt of which the server counted this many tokens was cut.
    pub fn cuts(self, counted: u64) -> bool {
        matches!(self, Self::CutsTo(size) if counted.abs_diff(size) <= MARGIN)
    }

    /// Whether this count is worth a test.
    pub fn suspects(self, prompt: &Prompt, counted: u64) -> bool {
        let (Self::Above(longest), SMALLEST..) = (self, counted) else { return false };
        let round = counted > longest && counted >= 1024 - MARGIN && (counted + MARGIN) % 1024 <= 2 * MARGIN;
        // No tokeniser has fewer tokens than words.
        round || prompt.has_more_words_than(counted)
    }

    /// From the counts of a suspect prompt, of a longer invented one and, if those agree, of a tiny one.
    pub fn tested(suspect: u64, longer: Option<u64>, tiny: Option<u64>) -> Self {
        match (longer, tiny) {
            // A server that refuses a long prompt does not cut it in silence.
            (None, _) => Self::Unknowable,
            (Some(longer), _) if longer > suspect + MARGIN => Self::Above(longer),
            (_, Some(tiny)) if tiny + MARGIN < suspect => Self::CutsTo(suspect),
            _ => Self::Unknowable,
        }
    }
}
