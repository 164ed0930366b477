//! Who a page is for, in which language, and the frame around it.

use axum::http::{HeaderMap, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Response};
use axum_extra::extract::CookieJar;
use serde::Serialize;
use serde_json::json;

use super::query_without;
use crate::service::Need;
use crate::taxonomy::Language;
use crate::web::app::App;
use crate::web::fault::Fault;
use crate::web::gate::text;
use crate::web::user::{Role, User};

const LANGUAGE_COOKIE: &str = "slca-language";

#[derive(Clone)]
pub(in crate::web) struct Visit {
    pub user: Option<User>,
    pub language: Language,
    /// Whether this very request chose the language.
    is_choice: bool,
    pub(super) uri: Uri,
}

#[derive(Serialize)]
struct Frame<'a, Page> {
    user: &'a Option<User>,
    is_reviewer: bool,
    is_administrator: bool,
    /// The query without its place in a list, and ready for one more field.
    query: String,
    alerts: u32,
    assets: &'a str,
    #[serde(flatten)]
    page: Page,
}

impl Visit {
    /// The language is the one in the link, else the one last chosen, else the browser's.
    pub fn of(headers: &HeaderMap, uri: &Uri) -> Self {
        let named = |tag: &str| match tag.trim().get(..2) {
            Some("fr") => Some(Language::Fr),
            Some("en") => Some(Language::En),
            _ => None,
        };
        let chosen = uri.query().unwrap_or_default().split('&').find_map(|field| named(field.strip_prefix("lang=")?));
        let language = chosen
            .or_else(|| named(CookieJar::from_headers(headers).get(LANGUAGE_COOKIE)?.value()))
            .or_else(|| text(headers, header::ACCEPT_LANGUAGE)?.split(',').find_map(named));
        Self { user: None, language: language.unwrap_or_default(), is_choice: chosen.is_some(), uri: uri.clone() }
    }

    /// A stranger has the least.
    pub(super) fn role(&self) -> Role {
        self.user.as_ref().map_or(Role::WardReader, |user| user.role)
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.user.as_ref().is_some_and(|user| user.role >= role)
    }

    /// Blocks, to count the alerts that wait.
    pub(super) fn page(&self, app: &App, template: &str, page: impl Serialize) -> Result<Response, Fault> {
        let alerts = if self.has(Role::Reviewer) { app.service.waiting()?.by_need[&Need::Alert] } else { 0 };
        self.render(app, template, alerts, page)
    }

    pub fn sign_in_page(&self, app: &App, message: Option<String>) -> Result<Response, Fault> {
        let page = json!({"has_token": app.token.is_some(), "has_provider": app.settings.provider.is_some(), "message": message});
        Self { user: None, ..self.clone() }.render(app, "sign_in.html", 0, page)
    }

    pub fn fault_page(&self, app: &App, fault: &Fault) -> Result<Response, Fault> {
        let message = self.say(app, fault);
        match fault.status {
            StatusCode::UNAUTHORIZED => self.sign_in_page(app, (fault.code != "unauthorised").then_some(message)),
            _ => self.render(app, "fault.html", 0, json!({"message": message, "detail": fault.detail})),
        }
    }

    pub(super) fn say(&self, app: &App, fault: &Fault) -> String {
        app.templates.say(self.language, &format!("fault.{}", fault.code), app)
    }

    fn render(&self, app: &App, template: &str, alerts: u32, page: impl Serialize) -> Result<Response, Fault> {
        let query = query_without(&self.uri, &["lang", "after", "token", "code", "state"]);
        let frame = Frame {
            user: &self.user,
            is_reviewer: self.has(Role::Reviewer),
            is_administrator: self.has(Role::Administrator),
            query: if query.is_empty() { query } else { query + "&" },
            alerts,
            assets: &app.templates.assets_hash,
            page,
        };
        let html = Html(app.templates.of(self.language).render(template, &frame).map_err(Fault::internal)?);
        let tag = if self.language == Language::Fr { "fr" } else { "en" };
        let cookie = format!("{LANGUAGE_COOKIE}={tag}; Path=/; Max-Age=31536000; SameSite=Lax; HttpOnly");
        Ok((self.is_choice.then_some([(header::SET_COOKIE, cookie)]), html).into_response())
    }
}
