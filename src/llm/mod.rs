//! Asks a language model, through a cache, within an endpoint's limits.
//!
//! Everything here runs on one thread: the work is waiting, and one thread does it with the least
//! CPU. Only [`Pseudonymised`](crate::feedback::Pseudonymised) text can enter a prompt.

pub(crate) mod answer;
pub(crate) mod batch;
pub(crate) mod cache;
mod error;
pub(crate) mod http;
mod ledger;
mod model;
pub(crate) mod prompt;
mod settings;
mod trail;

pub use answer::Flaw;
pub(crate) use cache::{Cache, CommentKey};
pub use error::{Error, Failure};
pub(crate) use ledger::Ledger;
pub use ledger::{Budget, Prices, Tokens, Usage};
pub(crate) use model::{Case, Model, Source};
pub use prompt::{Stage, Templates};
pub use settings::{ApiKey, Coding, Delivery, Endpoint, Limits, Settings};
pub(crate) use trail::Trail;
pub use trail::{ModelReport, Unusable};
