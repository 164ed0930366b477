//! Turns patients' free-text feedback into labels that a hospital can trust.
//!
//! A label survives only if independent runs agree on it, and a quote from the patient supports it
//! through an approved implication. [`Job`] does all of `slca classify`:
//!
//! ```no_run
//! use slca::{Engine, Job};
//!
//! // The embedded engine; `Engine::Endpoint` asks a language model.
//! let run = Job::new("comments.csv", "run", Engine::default()).run(&())?;
//! for record in run.records()? {
//!     println!("{:?}", record?.labels);
//! }
//! # Ok::<(), slca::run::Error>(())
//! ```
//!
//! | to | start from |
//! |---|---|
//! | label a file, and read its run back | [`Job`], [`Run`] |
//! | label one comment at a time | [`run::Labeller`] |
//! | erase a patient's comment | [`run::Erasure`] |
//! | mask names, or read a table as people save it | [`feedback::pseudonymise::Pseudonymiser`], [`feedback::table::Table`] |
//! | apply the decision rule to your own model's answers | [`consistency::Plan`], [`consistency::Chain`] |
//! | compare systems with a gold standard | [`analysis::evaluate::Study`] |
//! | compute and write a barometer | [`analysis::barometer::Barometer`], [`report::barometer::write`] |
//! | find what drives the ratings | [`analysis::drivers::Drivers`] |
//! | train a classifier, and use it | [`learn::training::Training`], [`learn::model::Model`] |
//! | embed sentences | [`learn::encoder::Encoder`] |
//!
//! The rest of the `slca` command, such as audits and the server, is not part of this API.

#![warn(missing_docs, unnameable_types)]
#![cfg_attr(
    not(all(feature = "encoder", feature = "queue", feature = "web")),
    allow(dead_code, reason = "what only a part left out calls")
)]

pub mod analysis;
mod cli;
pub mod consistency;
pub mod engine;
pub mod feedback;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
pub mod learn;
mod lexicon;
pub mod llm;
mod private;
pub mod report;
pub mod run;
mod schema;
#[cfg(feature = "web")]
mod service;
pub mod stats;
pub mod taxonomy;
mod threads;
#[cfg(feature = "web")]
mod web;
mod yaml;

#[doc(hidden)]
pub use cli::main as command_line;
pub use engine::Engine;
pub use run::{Job, Run};
