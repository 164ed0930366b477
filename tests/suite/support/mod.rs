//! What the tests and benchmarks share: one scripted endpoint, and a folder to run the binary in.

#![allow(dead_code, unused_imports, reason = "the tests and the benchmark each use a part")]

mod broker;
mod browser;
mod cost;
mod endpoint;
mod hospital;
mod port;
mod provider;
pub mod raters;
mod reviews;
mod sandbox;
mod script;
mod server;

use std::path::{Path, PathBuf};

use proptest::test_runner::{Config, RngSeed};
use slca::feedback::Texts;
use slca::feedback::pseudonymise::Pseudonymiser;

pub use broker::Broker;
pub use browser::{Browser, END, ENTER};
pub use cost::{Cost, peer_python};
pub use endpoint::{Asked, Endpoint, Reply};
pub use hospital::Hospital;
pub use port::Port;
pub use provider::{Provider, answer_file};
pub use reviews::{gaps, planted_scores};
pub use sandbox::{Ended, Sandbox, labels, rejected, wait_until};
pub use script::{Script, chains, findings, sensible, ward_comments, with_faults};
pub use server::{Answer, Caller, Server};

/// A file of the outside data that benchmarks and CI read.
pub fn shared(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared").join(name)
}

/// Property tests give the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(21), failure_persistence: None, ..Config::default() }
}

/// A comment with one box.
pub fn texts(text: &str) -> Texts {
    Texts { text: Some(Pseudonymiser::off().mask(text)), ..Texts::default() }
}
