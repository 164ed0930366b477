//! `slca serve`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::net::{IpAddr, Ipv4Addr};
use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::Args;

use super::barometer::GroupingFlags;
use super::job_flags::JobFlags;
use super::progress::{Progress, stop_gently_on_ctrl_c};
use super::{Ending, Usage};
use crate::learn::model::Model;
use crate::run::Observer;
use crate::service::{self, Service};
use crate::web::{self, Provider, Server, Team};

/// Do the whole job in a browser, with a review queue and a JSON API
///
/// It listens on this machine only, and prints a link with its token. SLCA_TOKEN sets that token. The flags of
/// `slca classify` apply to every job, and no request can change them.
#[derive(Args)]
#[command(
    mut_arg("files", |files| files.required(false).hide(true).value_parser(no_file)),
    after_help = "Examples:\n  slca serve --data slca-data\n  slca serve --data /var/lib/slca --public-url https://slca.example.org --oidc-issuer https://id.example.org --oidc-client slca --team team.yaml"
)]
pub struct Serve {
    /// The folder for the database, the runs and the cache
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// 0 takes any free port
    #[arg(long, value_name = "N", default_value_t = web::Settings::PORT)]
    port: u16,
    /// A model from `slca drivers`, to order the review queue
    #[arg(long, value_name = "MODEL")]
    triage: Option<PathBuf>,
    /// A model from `slca train` to try comments on; may be repeated
    #[arg(long, value_name = "MODEL")]
    try_model: Vec<PathBuf>,

    /// The address to listen on. Any but this machine's own needs --public-url
    #[arg(long, value_name = "IP", default_value_t = Ipv4Addr::LOCALHOST.into(), help_heading = "Team")]
    listen: IpAddr,
    /// The https address of the reverse proxy in front
    #[arg(long, value_name = "URL", help_heading = "Team")]
    public_url: Option<reqwest::Url>,
    /// An OpenID Connect provider; the client's secret is read from SLCA_OIDC_SECRET
    #[arg(long, value_name = "URL", requires_all = ["oidc_client", "team"], help_heading = "Team")]
    oidc_issuer: Option<String>,
    /// The client's id at that provider
    #[arg(long, value_name = "ID", requires = "oidc_issuer", help_heading = "Team")]
    oidc_client: Option<String>,
    /// A YAML file of administrators, reviewers and each ward's readers
    #[arg(long, value_name = "FILE", requires = "oidc_issuer", help_heading = "Team")]
    team: Option<PathBuf>,
    /// The largest upload, in megabytes
    #[arg(long, value_name = "MB", default_value_t = web::Settings::UPLOAD_MEGABYTES, help_heading = "Team")]
    max_upload: NonZeroU32,
    /// Requests a second for each user
    #[arg(long, value_name = "N", default_value_t = web::Settings::RATE, help_heading = "Team")]
    max_rate: NonZeroU32,

    #[command(flatten, next_help_heading = "Barometer")]
    grouping: GroupingFlags,
    #[command(flatten)]
    job: JobFlags,
}

impl Serve {
    pub fn run(self) -> anyhow::Result<Ending> {
        let secret = |variable| {
            std::env::var(variable).ok().map(|value| value.trim().to_owned()).filter(|value| !value.is_empty())
        };
        let provider = match (self.oidc_issuer, self.oidc_client, self.team) {
            (Some(issuer), Some(client), Some(team)) => {
                Some(Provider::new(issuer, client, secret("SLCA_OIDC_SECRET"), Team::read(&team)?)?)
            }
            _ => None,
        };
        let settings = web::Settings {
            address: (self.listen, self.port).into(),
            public_url: self.public_url,
            token: secret("SLCA_TOKEN"),
            provider,
            upload_megabytes: self.max_upload,
            rate: self.max_rate,
        };
        settings.check()?;
        let (model_dir, mut models) = (self.job.model_dir(), BTreeMap::new());
        for path in &self.try_model {
            let (name, progress) = (path.file_stem().unwrap_or_default().to_string_lossy(), Progress::start()?);
            let model = Model::load(path, model_dir.as_deref(), &|done, total| progress.downloading(done, total))?;
            if models.insert(name.to_string(), model).is_some() {
                return Err(Usage(format!("two models for --try-model are named \"{name}\". Rename one")).into());
            }
        }
        let (job, barometer) = (self.job.into_job()?, self.grouping.into_options(None)?);
        let service =
            Service::open(service::Settings { data: self.data, job, barometer, triage: self.triage, models })?;
        let (server, stop) = (Server::bind(service, settings)?, stop_gently_on_ctrl_c());
        tell!("Open this link in a browser. Ctrl-C stops the server.");
        writeln!(io::stdout(), "{}", server.link())?;
        server.run(stop)?;
        Ok(Ending::Done)
    }
}

fn no_file(_: &str) -> Result<PathBuf, &'static str> {
    Err("a server takes its files in the browser")
}
