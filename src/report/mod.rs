//! Pages and workbooks. [`barometer::write`] writes a hospital's reports.
//!
//! All pages share one shell, one stylesheet, one way to translate and one chart layer. Each is a single file that
//! asks nothing of the network.

pub mod barometer;
pub(crate) mod chart;
pub(crate) mod drivers;
mod locale;
pub(crate) mod model;
mod pages;
pub(crate) mod passages;
pub(crate) mod study;
mod words;

pub(crate) use locale::Locale;
pub(crate) use pages::{Markup, Pages};

/// A fault in a template or a file of words, never in a user's data.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A template does not parse, or asks for what it was not given.
    #[error("a report's template is faulty: {0}")]
    Template(#[from] minijinja::Error),
    /// A file of words does not parse.
    #[error("a report's translations are faulty: {0}")]
    Words(#[from] yaml_serde::Error),
    /// A key is in no file of words.
    #[error("a report has no words for \"{0}\"")]
    NoWords(String),
}
