//! Ties a run to the model that a server really uses, whatever name it is asked for by.

use std::cell::{Cell, RefCell};

use smol_str::SmolStr;

use super::{Cache, Question, digest, short};
use crate::llm::Error;

pub(crate) struct Served<'a> {
    cache: Option<&'a Cache>,
    /// The name asked for.
    pub name: String,
    /// Hashes that name, and where it is asked.
    identity: [u8; 16],
    /// What the server last called the model.
    current: RefCell<Option<SmolStr>>,
    /// Whether the run holds an answer of that model.
    committed: Cell<bool>,
}

impl<'a> Served<'a> {
    pub fn new(place: &str, name: &str, cache: Option<&'a Cache>) -> Result<Self, Error> {
        let identity = short(blake3::hash(format!("{place}\n{name}").as_bytes()));
        let current =
            RefCell::new(cache.map(|cache| cache.served(&identity)).transpose()?.flatten().map(SmolStr::from));
        Ok(Self { cache, name: name.to_owned(), identity, current, committed: Cell::new(false) })
    }

    pub fn current(&self) -> Option<SmolStr> {
        self.current.borrow().clone()
    }

    /// Adds who answers to a hash of what is asked.
    pub fn question(&self, asked: &[u8; 16], sample: u8) -> Question {
        let current = self.current.borrow();
        Question { hash: digest(&[&self.identity, asked, current.as_deref().unwrap_or_default().as_bytes()]), sample }
    }

    /// The run now holds an answer.
    pub fn commit(&self) {
        self.committed.set(true);
    }

    /// Follows the server to another model only while the run holds no answer of the earlier one.
    pub fn observe(&self, served: Option<&str>) -> Result<(), Error> {
        let Some(now) = served.filter(|served| Some(*served) != self.current.borrow().as_deref()) else {
            return Ok(());
        };
        if let Some(cache) = self.cache {
            cache.set_served(&self.identity, now)?;
        }
        if self.committed.get() {
            let before = self.current().map_or("an unnamed model".into(), String::from);
            return Err(Error::ModelChanged { name: self.name.clone(), before, now: now.to_owned() });
        }
        self.current.replace(Some(now.into()));
        Ok(())
    }
}
