//! Rebuilds the embedded engine's heads from `training/`, or cross-validates them.
//!
//! `cargo run --release --example heads [-- answers | files]`

use std::path::Path;

use slca::engine::embedded::training::{Corpus, Folds, Stored};
use slca::learn::encoder::Encoder;

fn main() -> anyhow::Result<()> {
    let folds = match std::env::args().nth(1).as_deref() {
        None => None,
        Some("answers") => Some(Folds::Answers(5)),
        Some("files") => Some(Folds::Files),
        Some(_) => anyhow::bail!("usage: heads [answers | files]"),
    };
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("training");
    let corpus = Corpus::read(&folder)?;
    let encoder = Encoder::load(None, &|_, _| {})?;
    if let Some(folds) = folds {
        for (file, scores) in corpus.cross_validate(&encoder, folds) {
            println!("{file:<20} labels {}   alerts {}", scores.labels, scores.alerts);
        }
    } else {
        let (path, bytes) = (folder.join("heads.bin"), corpus.train(&encoder).to_bytes());
        std::fs::write(&path, &bytes)?;
        println!("{}: {} bytes. Build again to compile them in.", path.display(), bytes.len());
    }
    Ok(())
}
