//! The review queue, and the page on which one comment is read and decided.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Redirect, Response};
use axum::{Extension, Form};
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::card::Card;
use super::comments::PAGE;
use super::{Filled, Visit};
use crate::feedback::fold;
use crate::service::{Action, AlertStatus, Decision, Error, Need, Place, Reviewed, can_be_labelled};
use crate::taxonomy::{Language, Taxonomy};
use crate::web::app::{App, Shared};
use crate::web::fault::Fault;
use crate::web::user::{Reviewer, User};

/// Where a reviewer is in the queue. A decision moves the comment, so the place that it had goes along in the link.
#[derive(Clone, Deserialize)]
pub(super) struct Turn {
    need: Option<Need>,
    at: Option<String>,
    after: Option<String>,
}

/// One of the page's forms. The button that was pressed says which.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Entered {
    version: u32,
    accept: Option<String>,
    reject: Option<String>,
    /// Some of a label's name.
    add: Option<String>,
    confirm: Option<String>,
    reset: Option<String>,
    status: Option<AlertStatus>,
    #[serde(default)]
    owner: String,
    #[serde(default)]
    note: String,
}

impl Turn {
    fn query(&self, name: &str, place: Place) -> String {
        let need = self.need.map(|need| format!("&need={}", json!(need).as_str().unwrap_or_default()));
        format!("{name}={place}{}", need.unwrap_or_default())
    }

    fn place_of(&self, comment: &Reviewed) -> Result<Place, Error> {
        self.at.as_deref().map_or_else(|| Ok(comment.place()), str::parse)
    }
}

impl Entered {
    fn action(self, taxonomy: &Taxonomy, language: Language) -> Option<Action> {
        let Self { accept, reject, add, confirm, reset, status, owner, note, .. } = self;
        let alert =
            |status| Action::Alert { status, owner: owner.trim().into(), note: note.trim().replace("\r\n", "\n") };
        (accept.or_else(|| label_named(&add?, taxonomy, language)).map(|label| Action::Accept { label }))
            .or(reject.map(|label| Action::Reject { label }))
            .or(confirm.map(|_| Action::Confirm))
            .or(reset.map(|_| Action::Reset))
            .or(status.map(alert))
    }
}

/// The label of that very name, or the only one that has a word starting with each word typed.
fn label_named(typed: &str, taxonomy: &Taxonomy, language: Language) -> Option<String> {
    let words = |text: &str| Vec::from_iter(fold::runs(&fold::plain(text)).map(|(_, word)| word.to_owned()));
    let (typed, named) = (words(typed), |label| (words(&taxonomy.label_name(&label, language)), label));
    let fits = |(name, _): &(Vec<String>, _)| typed.iter().all(|start| name.iter().any(|word| word.starts_with(start)));
    let found = Vec::from_iter(taxonomy.labels().map(named).filter(fits));
    let (_, label) = found.iter().find(|(name, _)| *name == typed || found.len() == 1)?;
    Some(label.to_string())
}

pub(super) async fn queue(
    _: Reviewer,
    State(app): Shared,
    Extension(visit): Extension<Visit>,
    Filled(turn): Filled<Turn>,
) -> Result<Response, Fault> {
    app.call(move |app| {
        let found = app.service.queue(turn.need, turn.after.as_deref().map(str::parse).transpose()?, PAGE)?;
        let page = json!({
            "cards": Card::all(&found.comments, &app.service, &visit),
            "links": Vec::from_iter(found.comments.iter().map(|comment| turn.query("at", comment.place()))),
            "next": found.next.map(|place| place.to_string()),
            "need": turn.need,
            "waiting": app.service.waiting()?,
        });
        visit.page(app, "review.html", page)
    })
    .await
}

pub(super) async fn next(_: Reviewer, State(app): Shared, Filled(turn): Filled<Turn>) -> Result<Redirect, Fault> {
    app.call(move |app| following(app, &turn, turn.after.as_deref().map(str::parse).transpose()?)).await
}

fn following(app: &App, turn: &Turn, after: Option<Place>) -> Result<Redirect, Error> {
    Ok(match app.service.queue(turn.need, after, 1)?.comments.first() {
        Some(comment) => Redirect::to(&format!("/comments/{}?{}", comment.key, turn.query("at", comment.place()))),
        None => Redirect::to("/review"),
    })
}

pub(super) async fn show(
    user: User,
    State(app): Shared,
    Extension(visit): Extension<Visit>,
    Path(key): Path<String>,
    Filled(turn): Filled<Turn>,
) -> Result<Response, Fault> {
    app.call(move |app| page(app, &visit, app.service.comment(&user.scope, key.parse()?)?, &turn, None)).await
}

pub(super) async fn decide(
    Reviewer(user): Reviewer,
    State(app): Shared,
    Extension(visit): Extension<Visit>,
    Path(key): Path<String>,
    Filled(turn): Filled<Turn>,
    Form(entered): Form<Entered>,
) -> Result<Response, Fault> {
    app.call(move |app| {
        let key = key.parse()?;
        let refuse = |status: StatusCode| {
            let page = page(app, &visit, app.service.comment(&user.scope, key)?, &turn, Some(entered.clone()))?;
            Ok((status, page).into_response())
        };
        let taxonomy = app.service.taxonomy_of(app.service.comment(&user.scope, key)?.origin.job);
        let Some(action) = entered.clone().action(&taxonomy, visit.language) else {
            return refuse(StatusCode::UNPROCESSABLE_ENTITY);
        };
        let goes_on = action == Action::Confirm && turn.at.is_some();
        let comment = match app.service.decide(key, entered.version, action, &user.name) {
            Err(Error::Stale) => return refuse(StatusCode::CONFLICT),
            other => other?,
        };
        let place = turn.place_of(&comment)?;
        // An alert that is still open is not left behind by confirming the labels.
        let redirect = match goes_on && comment.review.standing(&comment.record).needs(&comment.record).is_empty() {
            true => following(app, &turn, Some(place))?,
            false if turn.at.is_some() => Redirect::to(&format!("/comments/{key}?{}", turn.query("at", place))),
            false => Redirect::to(&format!("/comments/{key}")),
        };
        Ok::<_, Fault>(redirect.into_response())
    })
    .await
}

/// `refused` is what the reviewer entered, if it named no label or someone else had decided first.
fn page(app: &App, visit: &Visit, comment: Reviewed, turn: &Turn, refused: Option<Entered>) -> Result<Response, Fault> {
    let (taxonomy, zone) = (app.service.taxonomy_of(comment.origin.job), TimeZone::system());
    let named = |label: &str| taxonomy.label_name(&label.into(), visit.language);
    let told = |Decision { by, at, action, .. }: &Decision| {
        let label =
            if let Action::Accept { label } | Action::Reject { label } = action { Some(named(label)) } else { None };
        let at = zone.to_datetime(*at);
        json!({"by": by, "day": at.date(), "time": at.strftime("%H:%M").to_string(), "what": action, "label": label})
    };
    let history = visit.role().sees(&comment.review, &comment.record).1.iter().rev().map(told);
    let labels = taxonomy.labels().map(|label| taxonomy.label_name(&label, visit.language));
    let record = &comment.record;
    let page = json!({
        "card": Card::all(std::slice::from_ref(&comment), &app.service, visit)[0],
        "version": comment.version,
        "record": {"source": record.source, "rating": record.rating, "kept": record.kept, "detail": record.detail},
        "can_be_labelled": can_be_labelled(record),
        "all_labels": Vec::from_iter(labels),
        "history": Vec::from_iter(history),
        "onward": turn.at.as_ref().map(|_| turn.place_of(&comment)).transpose()?.map(|place| turn.query("after", place)),
        "refused": refused,
    });
    visit.page(app, "comment.html", page)
}
