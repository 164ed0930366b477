//! Features and models that run on this machine, with no endpoint.

pub(crate) mod classifier;
pub mod encoder;
pub(crate) mod features;
mod learners;
pub mod model;
pub(crate) mod stored;
#[cfg(test)]
mod tests;
pub mod training;
