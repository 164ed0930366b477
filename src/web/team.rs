//! The file that gives each person a role.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Error;
use super::user::{Door, Role, User};
use crate::service::Scope;

/// Who has which role. An entry is a verified e-mail address, the provider's id for a person, or `group:NAME`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Team {
    administrators: Vec<String>,
    reviewers: Vec<String>,
    /// Each ward's readers.
    wards: BTreeMap<String, Vec<String>>,
}

/// Someone as the provider vouches for them. A session keeps this and no role, so that the file decides each time.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Person {
    pub subject: String,
    /// Only if the provider has verified it.
    pub email: Option<String>,
    pub name: Option<String>,
    pub groups: Vec<String>,
}

impl Team {
    /// Reads the YAML file.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let fault = |problem: String| Error::File(path.to_owned(), problem);
        let text = crate::yaml::text(path).map_err(|error| fault(error.to_string()))?;
        let team: Self = yaml_serde::from_str(&text).map_err(|error| fault(error.to_string()))?;
        let nobody =
            team.administrators.is_empty() && team.reviewers.is_empty() && team.wards.values().all(Vec::is_empty);
        if nobody { Err(fault("it lists nobody under administrators, reviewers or wards.".into())) } else { Ok(team) }
    }

    /// With the highest role that the file gives them, if any.
    pub(super) fn user(&self, person: &Person) -> Option<User> {
        let lists = |entries: &Vec<String>| entries.iter().any(|entry| person.is(entry.trim()));
        let wards =
            Vec::from_iter(self.wards.iter().filter(|(_, readers)| lists(readers)).map(|(ward, _)| ward.clone()));
        let (role, scope) = match () {
            () if lists(&self.administrators) => (Role::Administrator, Scope::All),
            () if lists(&self.reviewers) => (Role::Reviewer, Scope::All),
            () if wards.is_empty() => return None,
            () => (Role::WardReader, Scope::Wards(wards)),
        };
        Some(User { name: person.signature(), role, door: Door::Provider, scope })
    }
}

impl Person {
    fn is(&self, entry: &str) -> bool {
        match entry.strip_prefix("group:") {
            Some(group) => self.groups.iter().any(|own| own == group.trim()),
            None => self.subject == entry || self.email.as_ref().is_some_and(|email| email.eq_ignore_ascii_case(entry)),
        }
    }

    /// People can often change their own name, so it never stands alone.
    pub fn signature(&self) -> String {
        match (&self.email, &self.name) {
            (Some(email), _) => email.clone(),
            (None, Some(name)) => format!("{name} ({})", self.subject),
            (None, None) => self.subject.clone(),
        }
    }
}
