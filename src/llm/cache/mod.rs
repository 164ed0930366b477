//! Keeps every usable answer, so that nothing is paid for twice.
//!
//! Each comment has one dossier, which makes its answers quick to read and possible to erase.

mod dossier;
mod journal;
mod served;
mod shelf;

use std::cell::RefCell;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::Error;
use crate::feedback::{Stay, Texts};
use crate::private;
pub(crate) use dossier::{Dossier, Question};
pub(crate) use served::Served;
use shelf::Shelf;

const VERSION: &str = "2";
const VERSION_FILE: &str = "slca-cache-version";
const ANSWERS: &str = "answers";
const REWRITTEN: &str = "answers.slca-new";
const DISCARDED: &str = "answers.slca-old";

/// Stands for a comment's text in the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CommentKey(pub(crate) [u8; 16]);

impl CommentKey {
    /// Comments that say the same in the same boxes share a key, and so their answers.
    pub fn of(texts: &Texts) -> Self {
        let mut hasher = blake3::Hasher::new();
        for (field, text) in texts.passages() {
            // No UTF-8 text holds the byte 0xff.
            hasher.update(&[0xff, field as u8]).update(text.as_str().as_bytes());
        }
        Self(short(hasher.finalize()))
    }
}

pub(crate) fn short(hash: blake3::Hash) -> [u8; 16] {
    *hash.as_bytes().first_chunk().expect("a hash has 32 bytes")
}

/// Tells apart the questions about one comment. A comment's key keeps it from any other's, so this hash can be a quick one.
pub(crate) fn digest(parts: &[&[u8]]) -> [u8; 16] {
    match parts {
        [whole] => twox_hash::XxHash3_128::oneshot(whole).to_le_bytes(),
        _ => digest(&[&parts.concat()]),
    }
}

/// The folder of answers. One process has it at a time.
pub struct Cache {
    folder: PathBuf,
    shelf: RefCell<Shelf>,
    _lock: File,
}

impl Cache {
    /// Whether a folder holds a cache.
    pub fn exists(folder: &Path) -> bool {
        folder.join(VERSION_FILE).exists()
    }

    /// Opens the cache in a folder, or starts one there.
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let fault = |error: std::io::Error| Error::file(folder, error);
        private::create_dir(folder).map_err(fault)?;
        let busy = "another slca is using this cache. Wait for it to end, or give this one its own with --cache.";
        let lock = private::lock(folder).map_err(fault)?.ok_or_else(|| Error::file(folder, busy))?;
        if Self::exists(folder) {
            let version = fs::read_to_string(folder.join(VERSION_FILE)).map_err(fault)?;
            if version.trim() != VERSION {
                let problem = match version.trim() {
                    "1" => "an earlier slca wrote this cache. Delete it, since it holds patients' words.",
                    _ => "a newer slca wrote this cache. Upgrade, or choose another with --cache.",
                };
                return Err(Error::file(folder, problem));
            }
        } else if folder.join(ANSWERS).exists() {
            return Err(Error::file(folder, "this folder holds something else. Choose another with --cache."));
        } else {
            private::replace(&folder.join(VERSION_FILE), VERSION.as_bytes()).map_err(fault)?;
        }
        tidy(folder).map_err(fault)?;
        Ok(Self { shelf: open_shelf(&folder.join(ANSWERS))?.into(), folder: folder.to_owned(), _lock: lock })
    }

    /// What is stored about a comment; nothing without a cache. New answers are noted as asked for `stay`.
    pub(crate) fn dossier(cache: Option<&Self>, comment: CommentKey, stay: Stay) -> Result<Dossier, Error> {
        let read = |cache: &Self| cache.shelf.borrow_mut().get(comment).map_err(|error| cache.fault(error));
        let bytes = cache.map(read).transpose()?.unwrap_or_default();
        Ok(Dossier { comment, stay, saved: bytes.len(), bytes })
    }

    pub(crate) fn save(&self, dossier: &mut Dossier) -> Result<(), Error> {
        let new = &dossier.bytes[std::mem::replace(&mut dossier.saved, dossier.bytes.len())..];
        self.shelf.borrow_mut().add(dossier.comment, new).map_err(|error| self.fault(error))
    }

    /// To be called often: what was saved outlives the process shortly after.
    pub(crate) fn write_pending(&self) -> Result<(), Error> {
        self.shelf.borrow_mut().write_pending().map_err(|error| self.fault(error))
    }

    /// What the server last called the model that it serves under a name.
    fn served(&self, model: &[u8; 16]) -> Result<Option<String>, Error> {
        let name = self.shelf.borrow().served.get(model).map_err(|error| self.fault(error))?;
        Ok(name.map(|name| String::from_utf8_lossy(&name).into_owned()))
    }

    fn set_served(&self, model: &[u8; 16], served: &str) -> Result<(), Error> {
        self.shelf.borrow().served.insert(model, served).map(drop).map_err(|error| self.fault(error))
    }

    /// Removes the answers that `doomed` picks by comment, stay and age, and tells how many.
    ///
    /// The others are copied to a new shelf, so that no trace stays.
    pub fn erase(self, doomed: impl Fn(CommentKey, Stay, Timestamp) -> bool) -> Result<u64, Error> {
        let (mut fresh, mut erased) = (open_shelf(&self.folder.join(REWRITTEN))?, 0);
        let keep = |comment, bytes: &[u8]| {
            let mut kept = Vec::with_capacity(bytes.len());
            dossier::decode(bytes).for_each(|stored| match doomed(comment, stored.stay, stored.written) {
                true => erased += 1,
                false => stored.encode(&mut kept),
            });
            kept
        };
        self.shelf.borrow_mut().move_to(&mut fresh, keep).map_err(|error| self.fault(error))?;
        let Self { folder, shelf, _lock } = self;
        drop((fresh, shelf));
        private::rename(&folder.join(ANSWERS), &folder.join(DISCARDED))
            .and_then(|()| tidy(&folder))
            .map_err(|error| Error::file(&folder, error))?;
        Ok(erased)
    }

    /// Waits until every answer is on disk.
    pub fn flush(&self) -> Result<(), Error> {
        self.shelf.borrow_mut().flush().map_err(|error| self.fault(error))
    }

    fn fault(&self, error: sled::Error) -> Error {
        Error::file(&self.folder, error)
    }
}

/// Ends a rewrite: it counts once the old shelf is renamed, and is undone until then.
fn tidy(folder: &Path) -> std::io::Result<()> {
    let [answers, rewritten, discarded] = [ANSWERS, REWRITTEN, DISCARDED].map(|name| folder.join(name));
    if rewritten.exists() && !answers.exists() {
        private::rename(&rewritten, &answers)?;
    }
    [rewritten, discarded].iter().filter(|path| path.exists()).try_for_each(fs::remove_dir_all)
}

fn open_shelf(path: &Path) -> Result<Shelf, Error> {
    private::create_dir(path).map_err(|error| Error::file(path, error))?;
    Shelf::open(path)
        .map_err(|error| Error::file(path, format!("{error}. If the cache is damaged, choose another with --cache.")))
}
