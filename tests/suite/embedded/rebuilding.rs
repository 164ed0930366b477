//! The shipped heads are what `training/` gives.

use std::path::Path;

use slca::engine::embedded::Trained;
use slca::engine::embedded::training::{Corpus, Stored};
use slca::learn::encoder::Encoder;

use crate::support::Sandbox;

fn corpus() -> Corpus {
    Corpus::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("training")).unwrap()
}

#[test]
fn the_shipped_heads_come_from_the_present_training_files() {
    assert_eq!(Trained::shipped().corpus_hash(), corpus().hash(), "run `cargo run --release --example heads`");
}

#[test]
fn a_wrong_tag_is_named_with_its_file_and_line() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.txt", "P bon repas{meals.2+}\nN le bruit{noise.99-}\n");
    let error = Corpus::read(&sandbox.path("")).err().unwrap().to_string();
    assert!(error.ends_with("mine.txt: line 2: unknown tag \"noise.99-\""), "{error}");
}

#[test]
#[ignore = "needs the encoder, and takes a minute or two"]
fn a_rebuild_agrees_with_the_shipped_heads() {
    let (corpus, encoder) = (corpus(), Encoder::load(None, &|_, _| {}).unwrap());
    let rebuilt = Trained::from_bytes(&corpus.train(&encoder).to_bytes()).unwrap();
    // CPUs round differently, and training amplifies that.
    let agreement = corpus.compare(&encoder, &rebuilt, Trained::shipped());
    assert!(agreement.f1() > 0.95, "{agreement}");
}
