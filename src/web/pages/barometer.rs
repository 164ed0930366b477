//! The barometer's page: the report in a frame, under its choices and downloads.

use axum::Extension;
use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{Html, IntoResponse, Response};
use serde_json::json;

use super::{Filled, Visit};
use crate::report::barometer::Audience;
use crate::service::{self, Edition, Error, Service};
use crate::web::app::Shared;
use crate::web::fault::Fault;
use crate::web::user::{Role, User};

const PUBLIC: &str = "report.html";
const SCRIPT: &str = "<script type=\"module\"";

pub(super) async fn show(
    user: User,
    State(app): Shared,
    Extension(visit): Extension<Visit>,
    Filled(edition): Filled<Edition>,
) -> Result<Response, Fault> {
    app.call(move |app| {
        let edition =
            Edition { lang: Some(visit.language), period: edition.period.or(Some(app.service.grain())), ..edition };
        let (copy, problem) = match app.service.barometer(&user.scope, edition) {
            Ok(copy) => (Some(copy), None),
            Err(Error::NotFound) => (None, None),
            Err(error) => (None, Some(visit.say(app, &error.into()))),
        };
        let wards = copy.iter().flat_map(|copy| copy.files()).filter_map(|(name, file)| match &file.audience {
            Audience::Ward(ward) if user.role < Role::Reviewer => Some((name, ward)),
            _ => None,
        });
        let wards = Vec::from_iter(wards);
        let shown = if user.role >= Role::Reviewer {
            Service::INTERNAL
        } else {
            wards.first().map_or(PUBLIC, |(name, _)| name)
        };
        let fields = json!(edition);
        let fields = fields.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
        let fields = fields.map(|(name, value)| format!("{name}={}", value.to_string().trim_matches('"')));
        let page = json!({
            "edition": edition,
            "fields": Vec::from_iter(fields).join("&"),
            "sources": if user.role >= Role::Reviewer { app.service.sources()? } else { Vec::new() },
            "shown": copy.is_some().then_some(shown),
            "wards": wards,
            "namesakes": copy.as_ref().filter(|_| user.role >= Role::Reviewer).map(|copy| copy.namesakes()),
            "problem": problem,
        });
        visit.page(app, "figures.html", page)
    })
    .await
}

/// A report's own page. The edition is in the path, so that its links to the wards' pages stay within it.
pub(super) async fn report(
    user: User,
    State(app): Shared,
    Path((edition, name)): Path<(String, String)>,
) -> Result<Response, Fault> {
    let edition = format!("/?{edition}").parse().ok().and_then(|uri| Query::<Edition>::try_from_uri(&uri).ok());
    let Query(edition) = edition.filter(|_| name.ends_with(".html")).ok_or(StatusCode::NOT_FOUND)?;
    app.call(move |app| {
        let (copy, nonce) = (app.service.barometer(&user.scope, edition)?, service::secret());
        // The page escapes every `<` that is not its own, so this finds its one script and nothing else.
        let page = String::from_utf8_lossy(&copy.file(&name)?.content).replacen(
            SCRIPT,
            &format!("{SCRIPT} nonce=\"{nonce}\""),
            1,
        );
        let policy = format!(
            "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline'; img-src data:; \
             form-action 'none'; base-uri 'none'; frame-ancestors 'self'"
        );
        Ok::<_, Error>(([(header::CONTENT_SECURITY_POLICY, policy)], Html(page)).into_response())
    })
    .await
}
