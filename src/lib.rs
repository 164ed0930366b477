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

#![warn(missing_docs)]
#![cfg_attr(
    not(all(feature = "encoder", feature = "queue", feature = "web")),
    allow(dead_code, reason = "what only a part left out calls")
)]

pub mod analysis;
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
pub mod schema;
#[cfg(feature = "web")]
pub mod service;
pub mod stats;
pub mod taxonomy;
mod threads;
#[cfg(feature = "web")]
pub mod web;
pub mod yaml;

pub use engine::Engine;
pub use run::{Job, Run};
