//! The flags that say what to read and how to label it, for `slca classify` and `slca serve`.

use std::path::PathBuf;

use clap::Args;

use super::Usage;
use super::engine_flags::EngineFlags;
use super::fake_flags::FakeFlags;
use super::input_flags::{InputFlags, MaskingFlags};
use super::taxonomy::TaxonomyFlags;
use super::worker::{QueueFlags, require_endpoints};
use crate::Job;
use crate::consistency::{Method, Plan, PremiseCheck};
use crate::run::Workbooks;

#[derive(Args)]
pub struct JobFlags {
    #[command(flatten)]
    input: InputFlags,
    #[command(flatten)]
    fakes: FakeFlags,
    #[command(flatten)]
    masking: MaskingFlags,

    /// Which tests a label must pass
    #[arg(long, value_name = "M", value_enum, default_value_t, ignore_case = true, help_heading = "Method")]
    method: Method,
    /// How many independent runs read each comment [default: 2]
    #[arg(long, value_name = "K", help_heading = "Method")]
    runs: Option<usize>,
    /// How many runs must name a label [default: more than half]
    #[arg(long, value_name = "M", help_heading = "Method")]
    votes: Option<usize>,
    /// Accept a chain whose quote is not in the comment, as the paper does
    #[arg(long, help_heading = "Method")]
    no_premise_check: bool,

    #[command(flatten)]
    taxonomy: TaxonomyFlags,
    #[command(flatten)]
    engine: EngineFlags,
    #[command(flatten)]
    queue: QueueFlags,
}

impl JobFlags {
    /// With the usual cache and workbooks, and no folder yet.
    pub fn into_job(self) -> anyhow::Result<Job> {
        let premise_check = if self.no_premise_check { PremiseCheck::Off } else { PremiseCheck::On };
        let plan =
            Plan::new(self.method, self.runs, self.votes, premise_check).map_err(|error| Usage(error.to_string()))?;
        let (input, privacy) = self.input.into_parts();
        let engine = self.engine.into_engine()?;
        let queue = self.queue.into_queue(&engine);
        if queue.is_none() {
            require_endpoints(&engine)?;
        }
        Ok(Job {
            input,
            privacy: self.masking.apply(privacy),
            engine,
            queue,
            fake_filter: self.fakes.load()?,
            taxonomy: self.taxonomy.load()?,
            plan,
            cache: Job::CACHE.into(),
            out: PathBuf::new(),
            workbooks: Workbooks::default(),
            overwrite: false,
        })
    }

    #[cfg(feature = "web")]
    pub fn model_dir(&self) -> Option<PathBuf> {
        self.engine.model_dir.clone()
    }
}
