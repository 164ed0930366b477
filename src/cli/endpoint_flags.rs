//! The flags of every command that asks a model.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::Usage;
use crate::llm::{ApiKey, Budget, Delivery, Endpoint, Limits, Prices, Settings, Templates};
use crate::taxonomy::Language;

#[derive(Args)]
#[command(next_help_heading = "Endpoint")]
pub struct EndpointFlags {
    /// The base of an OpenAI-compatible API; the key is read from SLCA_API_KEY. Repeat it for replicas
    #[arg(long, value_name = "URL", requires = "model")]
    endpoint: Vec<String>,
    /// The model's name. Repeat it, and different models answer the different runs
    #[arg(long, value_name = "NAME")]
    model: Vec<String>,
    /// The variable that holds an endpoint's key, one for each --endpoint [default: SLCA_API_KEY]
    #[arg(long, value_name = "VAR", requires = "endpoint")]
    key_env: Vec<String>,
    /// Above 0, so that the runs are independent
    #[arg(long, value_name = "T", requires = "model", default_value_t = Settings::TEMPERATURE, value_parser = amount)]
    temperature: f64,
    /// A folder of prompts to use in place of the built-in ones
    #[arg(long, value_name = "DIR", requires = "model")]
    prompts: Option<PathBuf>,
    /// The wording of the taxonomy that the model reads
    #[arg(long, value_name = "LANG", requires = "model", value_enum, default_value_t)]
    prompt_lang: Language,
    /// Another number draws fresh samples instead of the cached ones
    #[arg(long, value_name = "N", default_value_t = 1, requires = "model")]
    replicate: u32,
    /// Go through the endpoint's Batch API: half the price, and up to a day for each stage
    #[arg(long, requires = "endpoint")]
    batch: bool,
    /// Write the requests to RUN/batch for a cluster to answer, and read the answers put there
    #[arg(long, requires = "model", conflicts_with = "batch")]
    offline: bool,
    /// Send every request through this proxy [default: HTTPS_PROXY or HTTP_PROXY]
    #[arg(long, value_name = "URL", requires = "endpoint")]
    proxy: Option<String>,
    /// Also trust the certificate authority in this PEM file
    #[arg(long, value_name = "FILE", requires = "endpoint")]
    ca_cert: Option<PathBuf>,

    /// Requests at once, to each endpoint [default: adapts to the server]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    concurrency: Option<NonZeroUsize>,
    /// Requests a minute, to each endpoint [default: from the server's headers]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    rpm: Option<NonZeroU32>,
    /// Tokens a minute, to each endpoint [default: from the server's headers]
    #[arg(long, value_name = "N", help_heading = "Limits")]
    tpm: Option<NonZeroU32>,
    /// How long one answer may take [default: follows the server's speed]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    timeout: Option<Duration>,
    /// How long an outage may last before the run stops [default: 1800]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, help_heading = "Limits")]
    patience: Option<Duration>,
    /// The price of a million prompt tokens
    #[arg(long, value_name = "PRICE", value_parser = amount, requires = "price_output", help_heading = "Limits")]
    price_input: Option<f64>,
    /// The price of a million completion tokens
    #[arg(long, value_name = "PRICE", value_parser = amount, requires = "price_input", help_heading = "Limits")]
    price_output: Option<f64>,
    /// Stop, resumably, before this command spends more tokens
    #[arg(long, value_name = "N", help_heading = "Limits")]
    max_tokens_total: Option<u64>,
    /// Stop, resumably, before this command costs more
    #[arg(long, value_name = "AMOUNT", value_parser = amount, requires = "price_input", help_heading = "Limits")]
    max_cost: Option<f64>,
}

impl EndpointFlags {
    /// `None` if no endpoint is named.
    pub fn into_settings(self) -> anyhow::Result<Option<Settings>> {
        let count = self.endpoint.len().max(self.model.len());
        if count == 0 {
            return Ok(None);
        }
        if [&self.endpoint, &self.model, &self.key_env].iter().any(|given| given.len() > 1 && given.len() != count) {
            return Err(
                Usage("give --endpoint, --model and --key-env either once, or once for each endpoint".into()).into()
            );
        }
        let limits = Limits { concurrency: self.concurrency, rpm: self.rpm, tpm: self.tpm };
        let endpoints = (0..count).map(|index| {
            let nth = |given: &[String]| given.get(index).or(given.first()).cloned();
            let endpoint = Endpoint::new(nth(&self.endpoint).unwrap_or_default(), nth(&self.model).unwrap_or_default());
            Endpoint {
                key: nth(&self.key_env).map_or(endpoint.key.clone(), |variable| ApiKey::from_env(&variable)),
                limits,
                ..endpoint
            }
        });
        Ok(Some(Settings {
            endpoints: endpoints.collect(),
            delivery: match (self.batch, self.offline) {
                (true, _) => Delivery::Batch,
                (_, true) => Delivery::Offline,
                _ => Delivery::Live,
            },
            temperature: self.temperature,
            templates: self.prompts.as_deref().map(Templates::in_folder).transpose()?.unwrap_or_default(),
            language: self.prompt_lang,
            replicate: self.replicate,
            prices: self.price_input.zip(self.price_output).map(|(input, output)| Prices { input, output }),
            budget: Budget { tokens: self.max_tokens_total, cost: self.max_cost },
            timeout: self.timeout,
            patience: self.patience.unwrap_or(Settings::PATIENCE),
            proxy: self.proxy,
            ca_cert: self.ca_cert,
            coding: None,
        }))
    }
}

fn amount(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|amount: &f64| amount.is_finite() && *amount >= 0.0).ok_or("expected a number, 0 or more")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    amount(text)
        .ok()
        .filter(|seconds| (0.001..1e7).contains(seconds))
        .map(Duration::from_secs_f64)
        .ok_or("expected a number of seconds above 0")
}
