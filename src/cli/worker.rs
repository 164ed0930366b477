//! `slca worker`, and the flags that name a queue.

use std::num::NonZeroU16;
use std::path::PathBuf;

use clap::Args;

use super::engine_flags::EngineFlags;
use super::progress::{self, Progress};
use super::taxonomy::TaxonomyFlags;
use super::{Ending, Usage};
use crate::engine::queue::{self, Queue};
use crate::run::Observer;
use crate::{Engine, Job};

#[derive(Args)]
#[command(next_help_heading = "Many machines")]
pub struct QueueFlags {
    /// A RabbitMQ broker, such as amqps://user@host/%2f; its password is read from SLCA_QUEUE_PASSWORD
    #[arg(long, value_name = "URL", conflicts_with_all = ["batch", "offline"])]
    queue: Option<String>,
    /// Keeps apart workers that have different settings
    #[arg(long, value_name = "NAME", default_value = Queue::NAME, value_parser = name)]
    queue_name: String,
}

impl QueueFlags {
    pub fn into_queue(self, engine: &Engine) -> Option<Queue> {
        let queue = Queue { name: self.queue_name, ..Queue::new(self.queue?) };
        Some(Queue { patience: engine.endpoint().map_or(queue.patience, |settings| settings.patience), ..queue })
    }
}

fn name(text: &str) -> Result<String, &'static str> {
    let plain = (1..=100).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    plain.then(|| text.to_owned()).ok_or("expected letters, digits, - and _")
}

/// Read the comments that `slca classify --queue` hands out, until stopped
#[derive(Args)]
#[command(
    after_help = "Example:\n  slca worker --queue amqp://broker --endpoint http://127.0.0.1:8000/v1 --model llama"
)]
pub struct Worker {
    /// Where this worker keeps its answers
    #[arg(long, value_name = "DIR", default_value = Job::CACHE)]
    cache: PathBuf,
    /// How many comments to hold at once
    #[arg(long, value_name = "N", default_value = "128")]
    prefetch: NonZeroU16,
    #[command(flatten)]
    queue: QueueFlags,
    #[command(flatten)]
    taxonomy: TaxonomyFlags,
    #[command(flatten)]
    engine: EngineFlags,
}

impl Worker {
    pub fn run(self) -> anyhow::Result<Ending> {
        let engine = self.engine.into_engine()?;
        require_endpoints(&engine)?;
        let queue = self.queue.into_queue(&engine).ok_or_else(|| Usage("name the broker with --queue".into()))?;
        let worker = queue::Worker {
            queue,
            engine,
            taxonomy: self.taxonomy.load()?,
            cache: self.cache,
            prefetch: self.prefetch,
        };
        let progress = Progress::start()?;
        let answered =
            worker.run(progress::stop_gently_on_ctrl_c(), &|done, total| progress.downloading(done, total))?;
        tell!("Stopped after {answered} comments.");
        Ok(Ending::Done)
    }
}

/// A model may go without an endpoint only where others reach it for us.
pub fn require_endpoints(engine: &Engine) -> Result<(), Usage> {
    match engine.endpoint() {
        Some(settings)
            if settings.delivery != crate::llm::Delivery::Offline && settings.endpoints[0].url.is_empty() =>
        {
            Err(Usage("--model needs --endpoint".into()))
        }
        _ => Ok(()),
    }
}
