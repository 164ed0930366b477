//! The model in memory.

use std::path::Path;

use super::files::{TOKENIZER, WEIGHTS};
use super::network::Network;
use super::tokenizer::Tokenizer;
use super::{Embedding, Error, Hub, Precision, batches};

pub(super) struct Loaded {
    pub tokenizer: Tokenizer,
    pub network: Network,
    pub workers: batches::Workers,
}

impl Loaded {
    pub fn new(
        precision: Precision,
        model_dir: Option<&Path>,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Result<Self, Error> {
        let folder = match model_dir {
            Some(folder) => folder.to_owned(),
            None => Hub::from_env()?.fetch(progress)?,
        };
        let (tokenizer, network) = rayon::join(
            || TOKENIZER.load(&folder, Tokenizer::read),
            || WEIGHTS.load(&folder, |file| Network::read(file, precision)),
        );
        Ok(Self { tokenizer: tokenizer?, network: network?, workers: Default::default() })
    }

    pub fn map_tokens<T: Send + Clone>(&self, texts: &[&str], pool: impl Fn(&[Embedding]) -> T + Sync) -> Vec<T> {
        batches::map_tokens(self, texts, pool)
    }

    pub fn token_ids(&self, text: &str) -> Vec<u32> {
        self.tokenizer.encode(text)
    }
}
