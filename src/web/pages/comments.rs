//! The searchable list of comments.

use axum::Extension;
use axum::extract::{Path, State};
use axum::response::Response;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::card::Card;
use super::{Filled, Visit};
use crate::run::OutOfReach;
use crate::service::{Filter, JobId};
use crate::web::app::Shared;
use crate::web::fault::Fault;
use crate::web::user::{Administrator, Role, User};

pub(super) const PAGE: usize = 25;
const MOST_COUNTED: usize = 1000;
/// More than this is not a column of wards.
const MOST_WARDS: usize = 500;

#[derive(Deserialize)]
pub(super) struct Paging {
    after: Option<i64>,
}

#[derive(Serialize)]
struct List<'a> {
    cards: Vec<Card<'a>>,
    next: Option<i64>,
    count: Option<usize>,
    is_first: bool,
    filter: &'a Filter,
    wards: Vec<String>,
    sources: Vec<(JobId, String)>,
    themes: Vec<Value>,
    tones: Vec<(&'a str, &'a str)>,
}

pub(super) async fn list(
    user: User,
    State(app): Shared,
    Extension(visit): Extension<Visit>,
    Filled(filter): Filled<Filter>,
    Filled(Paging { after }): Filled<Paging>,
) -> Result<Response, Fault> {
    app.call(move |app| {
        let (service, language) = (&app.service, visit.language);
        let (found, taxonomy) = (
            service.search(&user.scope, &filter, after, [PAGE, if after.is_none() { MOST_COUNTED } else { 0 }])?,
            &service.job().taxonomy,
        );
        let themes = taxonomy.themes().iter().map(|theme| {
            let categories =
                theme.categories.iter().map(|category| (category.id.as_str(), category.name.get(language)));
            json!([theme.name.get(language), Vec::from_iter(categories)])
        });
        let list = List {
            cards: Card::all(&found.comments, service, &visit),
            next: found.next,
            count: found.count,
            is_first: after.is_none(),
            filter: &filter,
            wards: service.wards(&user.scope)?.into_iter().take(MOST_WARDS).collect(),
            sources: if user.role >= Role::Reviewer { service.sources()? } else { Vec::new() },
            themes: themes.collect(),
            tones: taxonomy.tones().iter().map(|tone| (tone.id.as_str(), tone.name.get(language))).collect(),
        };
        visit.page(app, "comments.html", list)
    })
    .await
}

pub(super) async fn erase(
    _: Administrator,
    State(app): Shared,
    Extension(visit): Extension<Visit>,
    Path(key): Path<String>,
) -> Result<Response, Fault> {
    app.call(move |app| {
        let (record, outcome) = app.service.erase_comment(key.parse()?)?;
        let others = outcome.out_of_reach.iter().filter(|place| !matches!(place, OutOfReach::Export(_)));
        let page = json!({"id": record.id, "source": record.source, "out_of_reach": Vec::from_iter(others.map(ToString::to_string))});
        visit.page(app, "erased.html", page)
    })
    .await
}
