//! Spreads a run over many machines, through RabbitMQ.
//!
//! The run's own process publishes pseudonymised comments, and workers send back raw answers. It checks
//! their chains and decides as for any engine, so the result equals a local run's. Messages may arrive
//! twice; a comment is known by its hash, and the first answer wins.

#[cfg(feature = "queue")]
mod broker;
#[cfg(feature = "queue")]
mod dispatch;
#[cfg(not(feature = "queue"))]
mod left_out;
#[cfg(feature = "queue")]
mod message;
#[cfg(feature = "queue")]
mod readings;
#[cfg(feature = "queue")]
mod window;
#[cfg(feature = "queue")]
mod worker;

use std::fmt;
use std::num::NonZeroU16;
use std::path::PathBuf;
use std::time::Duration;

use super::Engine;
use crate::llm::{ApiKey, Settings};
use crate::taxonomy::Taxonomy;
#[cfg(feature = "queue")]
pub(crate) use dispatch::dispatch;
#[cfg(not(feature = "queue"))]
pub(crate) use left_out::dispatch;

/// A queue of comments on a broker.
#[derive(Clone)]
pub struct Queue {
    /// Such as `amqps://user:password@host/%2f`.
    pub url: String,
    /// Replaces the one in the URL.
    pub password: Option<ApiKey>,
    /// Starts the name of every queue and exchange. Workers with other settings need another.
    pub name: String,
    /// How long the broker may be down, or no worker answer, before the process stops.
    pub patience: Duration,
}

impl Queue {
    /// The default name.
    pub const NAME: &str = "slca";

    /// With the password in `SLCA_QUEUE_PASSWORD`, if any, and the default name and patience.
    pub fn new(url: impl Into<String>) -> Self {
        Self {
            url: url.into(),
            password: ApiKey::from_env("SLCA_QUEUE_PASSWORD"),
            name: Self::NAME.into(),
            patience: Settings::PATIENCE,
        }
    }
}

/// Hides the password.
impl fmt::Debug for Queue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queue").field("name", &self.name).finish_non_exhaustive()
    }
}

/// What `slca worker` runs. The method and the temperature come with each run's comments.
#[derive(Clone, Debug)]
pub struct Worker {
    /// Where comments come from.
    pub queue: Queue,
    /// What reads them.
    pub engine: Engine,
    /// Must be the run's.
    pub taxonomy: Taxonomy,
    /// This worker's own folder of answers.
    pub cache: PathBuf,
    /// How many comments it holds at once.
    pub prefetch: NonZeroU16,
}

/// A broker or a worker that can't be used.
#[derive(Debug, thiserror::Error)]
#[error("{broker}: {problem}")]
pub struct Error {
    /// Its host and port.
    broker: String,
    problem: String,
}
