//! Erasing one comment, a patient's, or all the old ones.

use axum::Json;
use axum::extract::{Path, State};
use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::feedback::CommentId;
use crate::run::{Outcome, Selection};
use crate::web::app::Shared;
use crate::web::fault::Fault;
use crate::web::user::Administrator;

/// What an erasure did.
#[derive(Serialize, ToSchema)]
pub(super) struct Erased {
    /// Counted once in each export that had them.
    rows: u64,
    /// What may still hold the same words.
    out_of_reach: Vec<String>,
}

impl From<Outcome> for Erased {
    fn from(outcome: Outcome) -> Self {
        Self {
            rows: outcome.rows.iter().map(|(_, rows)| rows).sum(),
            out_of_reach: outcome.out_of_reach.iter().map(ToString::to_string).collect(),
        }
    }
}

/// Erases a comment from the runs, the cache and the database, with its decisions.
#[utoipa::path(delete, path = "/api/v1/comments/{key}", tag = "erasure", responses((status = OK, body = Erased)))]
pub(super) async fn erase(
    _: Administrator,
    State(app): Shared,
    Path(key): Path<String>,
) -> Result<Json<Erased>, Fault> {
    Ok(Json(app.call(move |app| app.service.erase_comment(key.parse()?)).await?.1.into()))
}

/// As for `slca erase`.
#[derive(Deserialize, ToSchema)]
#[serde(untagged, deny_unknown_fields)]
pub(super) enum Erasure {
    Id {
        id: String,
        /// Every comment that has this id. Otherwise, several are an error.
        #[serde(default)]
        all: bool,
    },
    Before {
        /// Every row dated before this day.
        #[schema(value_type = String, format = Date)]
        before: Date,
    },
}

/// Erases by id or by age, from jobs that are not finished too.
#[utoipa::path(post, path = "/api/v1/erasures", tag = "erasure", responses((status = OK, body = Erased)))]
pub(super) async fn erase_many(
    _: Administrator,
    State(app): Shared,
    Json(erasure): Json<Erasure>,
) -> Result<Json<Erased>, Fault> {
    let selection = match erasure {
        Erasure::Id { id, all } => Selection::id(CommentId(id), all),
        Erasure::Before { before } => Selection::Before(before),
    };
    Ok(Json(app.call(move |app| app.service.erase(selection)).await?.into()))
}
