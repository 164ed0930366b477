//! The comments that are with the workers, of which there is a bounded number.

use std::collections::HashMap;

use crate::engine::Task;
use crate::llm::CommentKey;

#[derive(Default)]
pub(super) struct Window {
    /// Identical comments wait together.
    waiting: HashMap<CommentKey, Vec<Task>>,
    rows: usize,
    /// Those of `waiting` that the broker has not confirmed.
    unsent: Vec<CommentKey>,
}

impl Window {
    /// Rows that may wait for a worker.
    pub const ROWS: usize = 4096;

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn add(&mut self, task: Task) {
        let twins = self.waiting.entry(task.key).or_default();
        self.unsent.extend(twins.is_empty().then_some(task.key));
        twins.push(task);
        self.rows += 1;
    }

    /// The rows that wait for this comment; none if its answer came already.
    pub fn take(&mut self, key: CommentKey) -> Vec<Task> {
        let tasks = self.waiting.remove(&key).unwrap_or_default();
        self.rows -= tasks.len();
        tasks
    }

    pub fn unsent(&self) -> impl Iterator<Item = &Task> {
        self.unsent.iter().filter_map(|key| self.waiting.get(key)?.first())
    }

    pub fn all_sent(&mut self) {
        self.unsent.clear();
    }
}
