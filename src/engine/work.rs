//! What every engine is given, and what it gives back.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Error;
use crate::consistency::{Identification, Plan, RunEvidence};
use crate::feedback::{Comment, Stay};
use crate::llm::{CommentKey, Failure, Trail};
use crate::taxonomy::{CategoryId, Taxonomy};

/// A comment, and its place in the input.
#[derive(Debug)]
pub(crate) struct Task {
    pub index: u64,
    pub comment: Comment,
    pub key: CommentKey,
    pub stay: Stay,
}

impl Task {
    pub fn new(index: u64, comment: Comment) -> Self {
        let stay = Stay::of(&comment.id, comment.date, comment.ward.as_deref());
        Self { index, key: CommentKey::of(&comment.texts), stay, comment }
    }
}

/// An engine's work. A `None` item means that there is none for now, and that more may come.
pub(crate) type Tasks<'a> = dyn Iterator<Item = Option<Task>> + 'a;

/// The tasks that are ready, until their weights reach `full`. Waits for at least one; `None` at the end.
pub(super) fn next_batch(
    brief: Brief,
    tasks: &mut Tasks,
    full: usize,
    weight: impl Fn(&Task) -> usize,
) -> Result<Option<Vec<Task>>, Error> {
    let first = loop {
        brief.go_on()?;
        match tasks.next() {
            None => return Ok(None),
            Some(None) => std::thread::sleep(std::time::Duration::from_millis(20)),
            Some(Some(task)) => break task,
        }
    };
    let (mut load, mut batch) = (weight(&first), vec![first]);
    while load < full
        && let Some(task) = tasks.next().flatten()
    {
        load += weight(&task);
        batch.push(task);
    }
    Ok(Some(batch))
}

/// One run's answers, as the engine gave them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct RawAnswers {
    /// Absent if the row failed first.
    pub identification: Option<String>,
    /// Absent if it could not change the verdict.
    pub justification: Option<String>,
}

/// All that an engine has on one comment.
#[derive(Clone, Debug, Default)]
pub(crate) struct Evidence {
    pub runs: Vec<RunEvidence>,
    /// One for each of `runs`.
    pub raw: Vec<RawAnswers>,
    /// Under a codebook, the scores above 0 whose quote was found.
    pub scores: BTreeMap<CategoryId, u8>,
    pub trail: Trail,
    /// With a failure the evidence is partial, and only its alerts count.
    pub failure: Option<Failure>,
}

impl Evidence {
    /// One run that names labels and gives no chain.
    pub(super) fn unargued(identification: Identification) -> Self {
        let answer = serde_json::to_string(&identification).expect("plain data");
        let raw = vec![RawAnswers { identification: Some(answer), justification: None }];
        Self { runs: vec![RunEvidence { identification, chains: Vec::new() }], raw, ..Self::default() }
    }
}

/// What an engine needs to know of the job.
#[derive(Clone, Copy)]
pub(crate) struct Brief<'a> {
    pub taxonomy: &'a Taxonomy,
    pub plan: Plan,
    pub cache: &'a Path,
    /// Where files of requests and answers are kept.
    pub mail: &'a Path,
    pub stop: &'a AtomicBool,
}

impl Brief<'_> {
    pub fn go_on(&self) -> Result<(), Error> {
        go_on(self.stop)
    }
}

pub(super) fn go_on(stop: &AtomicBool) -> Result<(), Error> {
    if stop.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
}
