//! From a hospital's files to pseudonymised comments.
//!
//! [`table`] turns any file into rows of text. [`Feedback`] gives the columns their roles, checks
//! every row in a first pass, and streams [`Comment`]s in a second.

mod boxes;
mod broken_rows;
pub(crate) mod cells;
pub(crate) mod chinese;
mod comment;
pub(crate) mod date;
mod date_order;
mod error;
mod filler;
mod fingerprint;
mod first_pass;
pub(crate) mod fold;
mod identity;
mod input;
mod layout;
mod notice;
mod opt_out;
mod privacy;
pub mod pseudonymise;
mod rating;
mod reader;
mod sample;
mod survey;
pub mod table;
mod trace;
mod vocabulary;
mod wards;

pub(crate) use boxes::Boxes;
pub use comment::{Comment, CommentId, Exclusion, Field, Rating, Source, Standing, Texts};
pub use date_order::{DateOrder, UnknownDateOrder};
pub use error::Error;
pub(crate) use identity::Stay;
pub use input::{Columns, DEFAULT_MAX_CHARS, Input};
pub use notice::{Notice, NoticeKind, Rows};
pub(crate) use opt_out::OptOutList;
pub(crate) use privacy::listed;
pub use privacy::{Masked, Privacy};
pub use pseudonymise::Pseudonymised;
pub use reader::Feedback;
pub use survey::{FileSurvey, Survey};
pub(crate) use trace::Likeness;
pub use trace::Trace;
pub(crate) use wards::words as ward_words;
