//! Comments, as a list and one by one.

use axum::Json;
use axum::extract::{Path, Query, State};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Page, page_size};
use crate::run::Record;
use crate::service::{AlertStatus, Decision, Error, Filter, JobId, Need, Reviewed};
use crate::taxonomy::Label;
use crate::web::app::Shared;
use crate::web::fault::Fault;
use crate::web::user::User;

/// A comment, with the model's record and what reviewers made of it.
#[derive(Serialize, ToSchema)]
pub(super) struct Comment {
    /// The same in every export that has the comment.
    key: String,
    /// To send with a decision.
    version: u32,
    job: JobId,
    /// A line of `results.jsonl`. No decision changes it, and it keeps the alerts of earlier runs.
    #[schema(value_type = Object)]
    record: Record,
    /// The labels that count, after the decisions.
    labels: Vec<String>,
    /// Whether a reviewer vouches for all of them, and for there being no other.
    confirmed: bool,
    /// Why it is in the review queue.
    needs: Vec<Need>,
    /// The triage model's probability that the patient is dissatisfied.
    urgency: Option<f64>,
    /// Null if it has no alert.
    alert: Option<FollowUp>,
    /// The oldest first. A ward reader gets none.
    decisions: Vec<Decision>,
}

/// A ward reader gets the status alone.
#[derive(Serialize, ToSchema)]
struct FollowUp {
    status: AlertStatus,
    owner: String,
    note: String,
}

impl Comment {
    pub fn of(Reviewed { key, version, origin, record, review, .. }: Reviewed, user: &User) -> Self {
        let (standing, decisions) = user.role.sees(&review, &record);
        let (owner, note) = (standing.owner.to_owned(), standing.note.to_owned());
        Self {
            key: key.to_string(),
            version,
            job: origin.job,
            labels: standing.labels(&record).iter().map(Label::to_string).collect(),
            confirmed: standing.is_confirmed,
            needs: standing.needs(&record),
            urgency: origin.urgency,
            alert: (!record.alerts.is_empty()).then_some(FollowUp { status: standing.alert, owner, note }),
            decisions: decisions.to_vec(),
            record,
        }
    }

    pub fn page(comments: Vec<Reviewed>, next: Option<impl ToString>, user: &User) -> Page<Self> {
        Page {
            items: comments.into_iter().map(|comment| Self::of(comment, user)).collect(),
            next: next.map(|next| next.to_string()),
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub(super) struct Paging {
    /// The `next` of the page before.
    after: Option<i64>,
    /// 50 by default, and at most 500.
    limit: Option<u32>,
}

/// The comments that pass every filter, the newest first. With none, all that have words.
#[utoipa::path(get, path = "/api/v1/comments", tag = "comments", operation_id = "list_comments", params(Filter, Paging), responses((status = OK, body = Page<Comment>)))]
pub(super) async fn list(
    user: User,
    State(app): Shared,
    Query(filter): Query<Filter>,
    Query(Paging { after, limit }): Query<Paging>,
) -> Result<Json<Page<Comment>>, Fault> {
    let scope = user.scope.clone();
    let found = app.call(move |app| app.service.search(&scope, &filter, after, [page_size(limit) as usize, 0])).await?;
    Ok(Json(Comment::page(found.comments, found.next, &user)))
}

/// One comment.
#[utoipa::path(get, path = "/api/v1/comments/{key}", tag = "comments", operation_id = "show_comment", responses((status = OK, body = Comment)))]
pub(super) async fn show(user: User, State(app): Shared, Path(key): Path<String>) -> Result<Json<Comment>, Fault> {
    app.call(move |app| Ok::<_, Error>(Comment::of(app.service.comment(&user.scope, key.parse()?)?, &user)))
        .await
        .map(Json)
}
