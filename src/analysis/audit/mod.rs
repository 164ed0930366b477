//! The paper's study of logical hallucinations.
//!
//! [`check`] counts what a machine can see. [`Draw`] writes a blinded sample of labels for people to rate, and
//! [`Scoring`] turns their verdicts into rates. A label that the gold standard lacks is an error; it is a
//! hallucination only if a rater finds that its argument does not follow from the comment.

mod draw;
mod error;
mod gold;
mod hearing;
mod item;
mod key;
mod panel;
mod rates;
mod scoring;
mod signs;
mod subject;
mod verdicts;
mod workbook;

pub use draw::{Draw, Drawn};
pub use error::Error;
pub use gold::Gold;
pub use item::{Argument, Code};
pub use panel::{Disagreement, Rater};
pub use rates::{Rate, Rated, Test};
pub use scoring::{Rates, Scoring};
pub use signs::{Checked, Checks, Signs, check};
pub use subject::Subjects;
