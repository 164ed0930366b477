//! What a caller is told when a request fails: JSON for a program, and a page for a person.

use std::sync::LazyLock;

use axum::Json;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use regex::Regex;
use serde::Serialize;
use utoipa::ToSchema;

use super::app::App;
use super::pages::Visit;
use crate::analysis::barometer;
use crate::feedback::table::Problem;
use crate::service::Error;
use crate::taxonomy::Language;
use crate::{feedback, run};

const LONGEST_DETAIL: usize = 2000;

#[derive(Clone, Debug, Serialize)]
pub(super) struct Fault {
    #[serde(skip)]
    pub status: StatusCode,
    /// Its words are under `fault.CODE`.
    pub code: &'static str,
    /// The library's own message, in English.
    pub detail: Option<String>,
}

/// A request that failed.
#[derive(Serialize, ToSchema)]
#[schema(as = Error)]
pub(super) struct Told {
    /// For a program to test, such as `stale` or `wrong_state`.
    error: &'static str,
    message: String,
    detail: Option<String>,
}

impl Fault {
    pub fn new(status: StatusCode, code: &'static str) -> Self {
        Self { status, code, detail: None }
    }

    pub fn detailed(self, detail: impl ToString) -> Self {
        Self { detail: Some(detail.to_string()), ..self }
    }

    /// The cause goes to the log and not to the caller, since it may name the server's files.
    pub fn internal(cause: impl std::fmt::Display) -> Self {
        tracing::error!("{cause}");
        StatusCode::INTERNAL_SERVER_ERROR.into()
    }
}

impl From<StatusCode> for Fault {
    fn from(status: StatusCode) -> Self {
        let code = match status {
            StatusCode::UNAUTHORIZED => "unauthorised",
            StatusCode::FORBIDDEN => "forbidden",
            StatusCode::NOT_FOUND => "not_found",
            StatusCode::PAYLOAD_TOO_LARGE => "too_large",
            StatusCode::TOO_MANY_REQUESTS => "too_fast",
            _ if status.is_server_error() => "internal",
            _ => "bad_request",
        };
        Self::new(status, code)
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::NotFound => StatusCode::NOT_FOUND.into(),
            Error::WrongState => Self::new(StatusCode::CONFLICT, "wrong_state"),
            Error::Stale => Self::new(StatusCode::CONFLICT, "stale"),
            Error::Unfit(why) => Self::new(StatusCode::UNPROCESSABLE_ENTITY, "unfit").detailed(why),
            Error::Figures(barometer::Error::Taxonomies(..)) => Self::new(StatusCode::CONFLICT, "mixed_taxonomies"),
            Error::Run(error) => error.into(),
            other => Self::internal(other),
        }
    }
}

impl From<run::Error> for Fault {
    fn from(error: run::Error) -> Self {
        // Where the server keeps an upload is nothing to the person who sent it.
        static OUR_PATH: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"^.*?[/\\]export(\.\w+)?[:,] ").expect("a valid pattern"));
        let (status, code) = match &error {
            run::Error::Feedback(error) => (StatusCode::UNPROCESSABLE_ENTITY, of_export(error)),
            run::Error::Unmaskable(_) => (StatusCode::UNPROCESSABLE_ENTITY, "unmaskable"),
            run::Error::Engine(_) => (StatusCode::SERVICE_UNAVAILABLE, "engine"),
            run::Error::NoSuchRow(_) => (StatusCode::NOT_FOUND, "not_found"),
            run::Error::SeveralRows { .. } => (StatusCode::CONFLICT, "several_comments"),
            _ => return Self::internal(error),
        };
        Self::new(status, code).detailed(OUR_PATH.replace(&error.to_string(), ""))
    }
}

fn of_export(error: &feedback::Error) -> &'static str {
    use feedback::Error::*;
    match error {
        NoComments { .. } | NoSheetOfComments { .. } | DoubtfulHeader { .. } => "no_comments",
        AmbiguousColumn { .. } => "ambiguous_column",
        OneBox { .. } => "one_box",
        BrokenRow { .. } => "broken_row",
        AmbiguousDates { .. } | MixedDates { .. } => "ambiguous_dates",
        CommentsExposed { .. } => "comments_exposed",
        Table(error) => match error.problem {
            Problem::NoColumn { .. } | Problem::NoSheet { .. } => "no_column",
            Problem::Empty => "empty_file",
            Problem::Unsupported(_) => "not_a_table",
            Problem::Password => "password",
            _ => "unreadable",
        },
        _ => "unreadable",
    }
}

/// Only a status so far: [`explain`] words it, knowing who asked.
impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        (self.status, axum::Extension(self)).into_response()
    }
}

/// Words a failure, be it ours or a request that axum could not parse. A handler's own page stands.
pub(super) async fn explain(app: &App, visit: &Visit, path: &str, response: Response) -> Response {
    let (status, kind) = (response.status(), response.headers().get(header::CONTENT_TYPE));
    if !(status.is_client_error() || status.is_server_error())
        || kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"))
    {
        return response;
    }
    let (mut parts, body) = response.into_parts();
    let fault = match parts.extensions.remove::<Fault>() {
        Some(fault) => fault,
        None => {
            let said = axum::body::to_bytes(body, LONGEST_DETAIL).await.unwrap_or_default();
            Fault { detail: (!said.is_empty()).then(|| String::from_utf8_lossy(&said).into_owned()), ..status.into() }
        }
    };
    let mut response = if ["/api/", "/metrics", "/health"].iter().any(|start| path.starts_with(start)) {
        let message = app.templates.say(Language::En, &format!("fault.{}", fault.code), app);
        Json(Told { error: fault.code, message, detail: fault.detail }).into_response()
    } else {
        visit.fault_page(app, &fault).into_response()
    };
    *response.status_mut() = status;
    let extra = match status {
        StatusCode::UNAUTHORIZED => Some((header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"))),
        StatusCode::TOO_MANY_REQUESTS => Some((header::RETRY_AFTER, HeaderValue::from_static("1"))),
        _ => parts.headers.remove(header::ALLOW).map(|methods| (header::ALLOW, methods)),
    };
    response.headers_mut().extend(extra);
    response
}
