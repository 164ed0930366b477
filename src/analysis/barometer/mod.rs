//! The barometer: what patients speak of, by period and ward, in figures that are safe to hand round.
//!
//! ```text
//! records ─► Counter ─► Barometer ─► report::barometer
//!            counts     suppresses,  pages, workbook, CSV
//!                       tests
//! ```
//!
//! A [`Barometer`] holds no suppressed figure, so nothing that renders it can give one away.
//!
//! ```no_run
//! use slca::Run;
//! use slca::analysis::barometer::{Barometer, Options};
//! use slca::taxonomy::Language;
//!
//! let runs = [Run::open("run".as_ref())?];
//! let barometer = Barometer::of_runs(&runs, Options::default())?;
//! slca::report::barometer::write(&barometer, Language::Fr, &runs, "barometer".as_ref())?;
//! # Ok::<(), slca::report::barometer::Error>(())
//! ```

pub(crate) mod alerts;
mod counter;
pub(crate) mod counts;
mod facets;
mod figures;
pub(crate) mod findings;
mod period;
pub(crate) mod quotes;
pub(crate) mod ratings;
mod runs;
mod suppression;
pub(crate) mod table;
mod wards;

use std::path::PathBuf;

pub use counter::{Counter, Origin, Rows};
pub use counts::Share;
pub use figures::{Barometer, Figure, Summary};
pub use findings::Finding;
pub use period::{Grain, Period};
pub use runs::language_of;
#[cfg(feature = "web")]
pub(crate) use wards::key as ward_key;
pub use wards::{Organisation, Ward};

use super::drivers::Scale;
use crate::feedback::table::{self as tables, Place};
use crate::run;

/// How comments are grouped.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Options {
    /// The length of a period.
    pub grain: Grain,
    /// No figure is shown, or can be worked out, for a group with fewer comments.
    pub min_comments: u32,
    /// The wards behind unit codes, and the divisions above wards.
    pub organisation: Organisation,
    /// What the ratings mean, if the comments have some.
    pub scale: Scale,
}

impl Options {
    /// The minimum by default.
    pub const MIN_COMMENTS: u32 = 10;
}

impl Default for Options {
    fn default() -> Self {
        Self {
            grain: Grain::default(),
            min_comments: Self::MIN_COMMENTS,
            organisation: Organisation::default(),
            scale: Scale::default(),
        }
    }
}

/// A barometer that could not be made. No message holds a patient's words.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A run can't be read.
    #[error(transparent)]
    Run(#[from] run::Error),
    /// The table of wards can't be read.
    #[error(transparent)]
    Table(#[from] tables::Error),
    /// The table of wards lacks something or contradicts itself.
    #[error("{0}: {1}")]
    Wards(Place, String),
    /// There is nothing to count.
    #[error("a barometer needs at least one run.")]
    NoRun,
    /// A label that one run could not give would show as a false zero.
    #[error(
        "{} and {} were made with taxonomies that have different categories or tones, so their figures can't be \
         joined. Make a barometer for each, or classify both with one taxonomy.", .0.display(), .1.display()
    )]
    Taxonomies(PathBuf, PathBuf),
    /// A record has a label that the barometer's taxonomy lacks.
    #[error("row {row} of {file} has the label \"{label}\", which is not in the taxonomy.")]
    UnknownLabel {
        /// The export.
        file: String,
        /// As a spreadsheet numbers it.
        row: u64,
        /// As in a table.
        label: String,
    },
}
