//! Who is asking, and what they may do.

use axum::extract::FromRequestParts;
use axum::http::StatusCode;
use axum::http::request::Parts;
use serde::Serialize;

use super::fault::Fault;
use super::pages::Visit;
use crate::run::Record;
use crate::service::{Decision, Review, Scope, Standing};

/// Each has the rights of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Role {
    /// Reads the hospital's figures, and the comments of some wards.
    WardReader,
    /// Reads everything, and decides on labels and alerts.
    Reviewer,
    /// Also adds, runs, deletes and erases.
    Administrator,
}

impl Role {
    /// What someone in this role may see of a review: how the comment stands, and the decisions that led there.
    /// A ward reader sees no owner, note or decision.
    pub fn sees<'a>(self, review: &'a Review, record: &Record) -> (Standing<'a>, &'a [Decision]) {
        match self {
            Self::WardReader => (Standing { owner: "", note: "", ..review.standing(record) }, &[]),
            Self::Reviewer | Self::Administrator => (review.standing(record), &review.0),
        }
    }
}

/// How someone came in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Door {
    /// The token, in a header.
    Bearer,
    /// The token, in a browser.
    Token,
    Provider,
}

/// Anyone who is signed in.
#[derive(Clone, Debug, Serialize)]
pub(super) struct User {
    pub name: String,
    pub role: Role,
    pub door: Door,
    #[serde(skip)]
    pub scope: Scope,
}

/// A reviewer or an administrator.
pub(super) struct Reviewer(pub User);

pub(super) struct Administrator(pub User);

impl User {
    pub fn administrator(name: String, door: Door) -> Self {
        Self { name, role: Role::Administrator, door, scope: Scope::All }
    }

    fn of(parts: &Parts, least: Role) -> Result<Self, Fault> {
        let user =
            parts.extensions.get::<Visit>().and_then(|visit| visit.user.clone()).ok_or(StatusCode::UNAUTHORIZED)?;
        if user.role >= least { Ok(user) } else { Err(StatusCode::FORBIDDEN.into()) }
    }
}

impl<S: Sync> FromRequestParts<S> for User {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Fault> {
        Self::of(parts, Role::WardReader)
    }
}

impl<S: Sync> FromRequestParts<S> for Reviewer {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Fault> {
        User::of(parts, Role::Reviewer).map(Self)
    }
}

impl<S: Sync> FromRequestParts<S> for Administrator {
    type Rejection = Fault;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Fault> {
        User::of(parts, Role::Administrator).map(Self)
    }
}
