//! The list of files, an upload's preview, and a job's progress and result.

use std::collections::BTreeMap;

use axum::extract::{Multipart, Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Extension, Form};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Filled, Visit};
use crate::Engine;
use crate::service::{Choices, Entry, JobId, JobState, Preview};
use crate::web::app::{App, Shared};
use crate::web::fault::Fault;
use crate::web::transfer;
use crate::web::user::{Administrator, Reviewer, Role, User};

const PAGE: u32 = 50;

/// Of the preview's form, named as in [`Choices`]. A value is `-` for no column, or a name after a colon.
type Fields = BTreeMap<String, String>;

#[derive(Deserialize)]
pub(super) struct Paging {
    after: Option<JobId>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Command {
    Cancel,
    Resume,
    Rerun,
    Delete,
}

pub(super) async fn list(
    user: User,
    State(app): Shared,
    Extension(visit): Extension<Visit>,
    Filled(paging): Filled<Paging>,
) -> Result<Response, Fault> {
    if user.role < Role::Reviewer {
        return Ok(Redirect::to("/barometer").into_response());
    }
    app.call(move |app| {
        let jobs = app.service.entries(paging.after, PAGE)?;
        let next = jobs.get(PAGE as usize - 1).map(|entry| entry.id);
        let page =
            json!({"jobs": jobs, "next": next, "engine": engine(app), "megabytes": app.settings.upload_megabytes});
        visit.page(app, "files.html", page)
    })
    .await
}

pub(super) async fn upload(
    Administrator(user): Administrator,
    State(app): Shared,
    headers: HeaderMap,
    form: Multipart,
) -> Result<Redirect, Fault> {
    Ok(Redirect::to(&format!("/files/{}", transfer::receive(&app, user, &headers, form).await?.id)))
}

pub(super) async fn show(
    _: Reviewer,
    State(app): Shared,
    Extension(visit): Extension<Visit>,
    Path(id): Path<JobId>,
    Filled(fields): Filled<Fields>,
) -> Result<Response, Fault> {
    app.call(move |app| {
        let job = app.service.entry(id)?;
        if job.state == JobState::Uploaded && visit.has(Role::Administrator) {
            return preview(app, &visit, &job, &fields);
        }
        let downloads = Vec::from_iter(app.service.downloads(&job).into_iter().map(|(name, _)| name));
        let manifest = job.manifest.as_ref();
        let labels = manifest.map(|manifest| [manifest.tally.kept.values().sum(), manifest.tally.claimed()]);
        let cost = manifest.and_then(|manifest| Some(manifest.prices?.of(manifest.tokens)));
        visit.page(app, "job.html", json!({"job": job, "downloads": downloads, "labels": labels, "cost": cost}))
    })
    .await
}

fn preview(app: &App, visit: &Visit, job: &Entry, fields: &Fields) -> Result<Response, Fault> {
    let Preview { sheets, columns, reading } = app.service.preview(job.id, choices(fields)?)?;
    let (reading, fault) =
        reading.map_or_else(|error| (None, Some(Fault::from(error))), |reading| (Some(reading), None));
    let problem =
        fault.map(|fault| json!({"message": visit.say(app, &fault), "detail": fault.detail, "code": fault.code}));
    let page = json!({
        "job": job, "sheets": sheets, "columns": columns, "chosen": chosen(fields), "reading": reading, "problem": problem,
        "engine": engine(app),
    });
    visit.page(app, "preview.html", page)
}

/// Every field of the form and no other, blank where nothing was chosen.
fn chosen(fields: &Fields) -> Fields {
    let blank = json!(Choices::default());
    let names = blank.as_object().into_iter().flat_map(|blank| blank.keys());
    names.map(|name| (name.clone(), fields.get(name).cloned().unwrap_or_default())).collect()
}

fn choices(fields: &Fields) -> Result<Choices, Fault> {
    let given = chosen(fields).into_iter().filter(|(_, value)| !value.is_empty());
    let choices = given.map(|(name, value)| (name, value.strip_prefix(':').unwrap_or_default().into()));
    serde_json::from_value(Value::Object(choices.collect())).map_err(|_| StatusCode::BAD_REQUEST.into())
}

pub(super) async fn start(
    _: Administrator,
    State(app): Shared,
    Path(id): Path<JobId>,
    Form(fields): Form<Fields>,
) -> Result<Redirect, Fault> {
    let choices = choices(&fields)?;
    app.call(move |app| app.service.start(id, choices)).await?;
    Ok(Redirect::to(&format!("/files/{id}")))
}

pub(super) async fn command(
    _: Administrator,
    State(app): Shared,
    Path((id, command)): Path<(JobId, Command)>,
) -> Result<Redirect, Fault> {
    let stays = app.call(move |App { service, .. }| match command {
        Command::Cancel => service.cancel(id).map(|_| true),
        Command::Resume => service.resume(id).map(|_| true),
        Command::Rerun => service.rerun(id).map(|_| true),
        Command::Delete => service.delete(id).map(|()| false),
    });
    Ok(Redirect::to(&if stays.await? { format!("/files/{id}") } else { "/".to_owned() }))
}

/// What reads the comments, and whether they leave the machine.
pub(super) fn engine(app: &App) -> Value {
    let job = app.service.job();
    let kind = match &job.engine {
        Engine::Endpoint(_) => "endpoint",
        Engine::Embedded(_) => "embedded",
        Engine::Keywords(_) => "keywords",
        Engine::Trained(_) => "trained",
    };
    let models = job.engine.endpoint().map(|settings| settings.models()).unwrap_or_default();
    let models = Vec::from_iter(models.iter().map(|replicas| replicas[0].model.as_str())).join(", ");
    let masks = !job.privacy.already_pseudonymised;
    json!({"kind": kind, "models": models, "sends_away": job.engine.sends_away() || job.queue.is_some(), "masks": masks})
}
