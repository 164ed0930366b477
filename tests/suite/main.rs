//! Every integration test, in one binary so that it links once.
//!
//! Tests marked `#[ignore]` need a real server, a model or a browser. `.ci/run` provides those and runs them.

mod answers;
mod auditing;
mod barometer;
mod batch;
mod classify;
mod decision;
mod doctor;
mod drivers;
#[cfg(feature = "encoder")]
mod embedded;
#[cfg(feature = "encoder")]
mod encoder;
mod erasing;
mod evaluating;
mod failures;
mod keywords;
mod layers;
mod limits;
mod privacy;
mod providers;
mod pseudonymising;
#[cfg(feature = "queue")]
mod queue;
mod quotes;
mod reading;
mod real_servers;
mod reference;
mod resuming;
#[cfg(feature = "web")]
mod serving;
mod settings;
mod support;
mod taxonomy;
mod training;
