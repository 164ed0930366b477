//! The calls of OpenAI's Files and Batch APIs, each made once.
//!
//! They are ours because a client that retries a `POST` by itself could pay for a batch twice.

use std::io::Write;
use std::path::Path;
use std::time::Duration;

use reqwest::multipart::{Form, Part};
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::llm::http::{Address, CHAT_ROUTE, Trouble, reply};
use crate::llm::{Endpoint, Error, Settings};
use crate::private;

/// The code for an account that has too many tokens queued.
pub(super) const NO_ROOM: &str = "token_limit_exceeded";
/// Enough for the largest file at a megabit a second.
const LONGEST_CALL: Duration = Duration::from_secs(1800);

#[derive(Deserialize)]
pub(super) struct Batch {
    pub id: String,
    pub status: String,
    input_file_id: Option<String>,
    pub output_file_id: Option<String>,
    pub error_file_id: Option<String>,
    #[serde(default)]
    pub errors: Value,
    #[serde(default)]
    pub request_counts: Value,
}

#[derive(Deserialize)]
pub(super) struct Upload {
    pub id: String,
    filename: Option<String>,
    status: Option<String>,
}

#[derive(Deserialize)]
struct Page<T> {
    data: Vec<T>,
}

/// A call that failed.
pub(super) enum Setback {
    Passing(String),
    NoRoom,
    /// The provider said no, so the call had no effect.
    Refused(Error),
    Fatal(Error),
}

pub(super) struct Account<'a> {
    pub address: Address,
    client: Client,
    endpoint: &'a Endpoint,
}

impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        Self::Fatal(error)
    }
}

impl From<reqwest::Error> for Setback {
    fn from(error: reqwest::Error) -> Self {
        Self::Passing(reply::root_cause(error))
    }
}

impl Upload {
    /// Azure takes no batch on a file until it has processed it.
    pub fn is_pending(&self) -> bool {
        matches!(self.status.as_deref(), Some("pending" | "running"))
    }
}

impl<'a> Account<'a> {
    pub fn new(endpoint: &'a Endpoint, settings: &Settings) -> Result<Self, Error> {
        let address = Address::parse(&endpoint.url)?.of_account();
        Ok(Self { client: address.client(endpoint.key.as_ref(), settings)?, address, endpoint })
    }

    pub async fn upload(&self, requests: &Path, name: &str) -> Result<Upload, Setback> {
        let file = Part::file(requests).await.map_err(|error| Error::file(requests, error))?;
        let form = Form::new().text("purpose", "batch").part("file", file.file_name(name.to_owned()));
        self.json(self.call(Method::POST, "/files").multipart(form)).await
    }

    pub async fn file(&self, id: &str) -> Result<Upload, Setback> {
        self.json(self.call(Method::GET, &format!("/files/{id}"))).await
    }

    pub async fn file_named(&self, name: &str) -> Result<Option<Upload>, Setback> {
        let uploads: Page<Upload> = self.json(self.call(Method::GET, "/files")).await?;
        Ok(uploads.data.into_iter().find(|upload| upload.filename.as_deref() == Some(name)))
    }

    pub async fn start(&self, file_id: &str) -> Result<Batch, Setback> {
        let order = json!({"input_file_id": file_id, "endpoint": CHAT_ROUTE, "completion_window": "24h"});
        self.json(self.call(Method::POST, "/batches").body(order.to_string())).await
    }

    pub async fn batch(&self, id: &str) -> Result<Batch, Setback> {
        self.json(self.call(Method::GET, &format!("/batches/{id}"))).await
    }

    pub async fn batch_of(&self, file_id: &str) -> Result<Option<Batch>, Setback> {
        let batches: Page<Batch> = self.json(self.call(Method::GET, "/batches?limit=100")).await?;
        Ok(batches.data.into_iter().find(|batch| batch.input_file_id.as_deref() == Some(file_id)))
    }

    /// The files go into one, which appears only once it is whole.
    pub async fn download(&self, ids: &[&String], path: &Path) -> Result<(), Setback> {
        let (part, fault) = (path.with_added_extension("part"), |error| Error::file(path, error));
        let mut file = private::create(&part).map_err(fault)?;
        for id in ids {
            let request = self.call(Method::GET, &format!("/files/{id}/content"));
            let mut response = self.accepted(request.send().await?).await?;
            while let Some(chunk) = response.chunk().await? {
                file.write_all(&chunk).map_err(fault)?;
            }
            file.write_all(b"\n").map_err(fault)?;
        }
        Ok(file.sync_data().and_then(|()| crate::private::rename(&part, path)).map_err(fault)?)
    }

    pub async fn delete(&self, file_id: &str) -> Result<(), Setback> {
        let response = self.call(Method::DELETE, &format!("/files/{file_id}")).send().await?;
        if response.status() == StatusCode::NOT_FOUND { Ok(()) } else { self.accepted(response).await.map(drop) }
    }

    fn call(&self, method: Method, route: &str) -> RequestBuilder {
        self.client.request(method, self.address.route(route)).timeout(LONGEST_CALL)
    }

    async fn json<T: DeserializeOwned>(&self, request: RequestBuilder) -> Result<T, Setback> {
        let body = self.accepted(request.send().await?).await?.bytes().await?;
        serde_json::from_slice(&body).map_err(|_| Setback::Passing("the reply is not a Batch API's".into()))
    }

    async fn accepted(&self, response: Response) -> Result<Response, Setback> {
        let status = response.status();
        if status.is_success() {
            return Ok(response);
        }
        let advice = "Check that this endpoint has OpenAI's, and that the account has credit.";
        Err(match reply::sort(status, &Default::default(), &response.bytes().await?) {
            Err(Trouble::Throttled { .. } | Trouble::Passing { .. }) => Setback::Passing(format!("status {status}")),
            Err(Trouble::Refused { body, .. }) if body.contains(NO_ROOM) => Setback::NoRoom,
            _ if matches!(status.as_u16(), 401 | 403) => {
                Setback::Refused(self.address.refusal(self.endpoint, status, None))
            }
            _ => Setback::Refused(self.address.fault(format!("status {status} from the Batch API. {advice}"))),
        })
    }
}
