//! The choice of an engine.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::Usage;
use super::endpoint_flags::EndpointFlags;
use super::progress::Progress;
use crate::Engine;
use crate::engine::embedded;
use crate::engine::keywords::Keywords;
use crate::engine::trained::Trained;
use crate::learn::model::Model;
use crate::run::Observer;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    /// Small classifiers on this machine; nothing is sent
    Embedded,
    /// A language model, named by --endpoint and --model
    Endpoint,
    /// A dictionary of regular expressions, as a baseline to compare with
    Keywords,
}

#[derive(Args)]
#[command(next_help_heading = "Engine")]
pub struct EngineFlags {
    /// What reads the comments [default: the endpoint if one is named, else embedded]
    #[arg(long, value_name = "ENGINE", value_enum)]
    engine: Option<Kind>,
    /// A folder with the embedded engine's encoder, for a machine without a network [default: download it once]
    #[arg(long, value_name = "DIR")]
    pub model_dir: Option<PathBuf>,
    /// Your own word list for --engine keywords
    #[arg(long, value_name = "FILE")]
    keywords: Option<PathBuf>,
    /// Read the comments with this model from `slca train`
    #[arg(long, value_name = "MODEL", conflicts_with_all = ["engine", "keywords", "endpoint", "model"])]
    trained: Option<PathBuf>,
    #[command(flatten)]
    endpoint: EndpointFlags,
}

impl EngineFlags {
    pub fn into_engine(self) -> anyhow::Result<Engine> {
        if let Some(path) = &self.trained {
            let progress = Progress::start()?;
            let model = Model::load(path, self.model_dir.as_deref(), &|done, total| progress.downloading(done, total))?;
            return Ok(Engine::Trained(Trained::new(model, path)));
        }
        match (self.engine, self.endpoint.into_settings()?) {
            (Some(Kind::Keywords), None) => {
                let own = self.keywords.as_deref().map(Keywords::load).transpose()?;
                Ok(Engine::Keywords(Box::new(own.unwrap_or_else(Keywords::built_in))))
            }
            (Some(Kind::Keywords), Some(_)) => Err(Usage("--engine keywords takes no --endpoint".into()).into()),
            _ if self.keywords.is_some() => Err(Usage("--keywords needs --engine keywords".into()).into()),
            (Some(Kind::Embedded), Some(_)) => Err(Usage("--engine embedded takes no --endpoint".into()).into()),
            (Some(Kind::Endpoint), None) => Err(Usage("name a model with --endpoint and --model".into()).into()),
            (_, Some(settings)) => Ok(Engine::Endpoint(settings)),
            (_, None) => Ok(Engine::Embedded(embedded::Settings { model_dir: self.model_dir, ..Default::default() })),
        }
    }
}
