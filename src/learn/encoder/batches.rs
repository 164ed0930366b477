//! Shares texts among the cores.
//!
//! Each worker takes texts from a queue until it has enough tokens for an efficient matrix
//! product, then runs the whole network on them alone. Nothing is padded, so nothing needs sorting,
//! and working memory does not grow with the input.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::Mutex;
use std::thread;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::network::Workspace;
use super::{Embedding, Loaded};

/// Enough rows to pay for streaming the weights, few enough for the activations to stay in cache.
const BATCH_TOKENS: usize = 352;

/// Bounds the memory that workspaces take on a large server.
const MAX_WORKERS: usize = 24;

/// A text, and the place for its result.
type Job<'a, T> = (&'a str, &'a mut Option<T>);

/// Pools the token states of each distinct text, and copies the result to its repeats.
pub(super) fn map_tokens<T: Send + Clone>(
    encoder: &Loaded,
    texts: &[&str],
    pool: impl Fn(&[Embedding]) -> T + Sync,
) -> Vec<T> {
    let firsts = first_occurrences(texts);
    let mut results: Vec<Option<T>> = vec![None; texts.len()];
    let queue = Mutex::new(
        (results.iter_mut().enumerate())
            .filter(|(index, _)| firsts[*index] == *index)
            .map(|(index, result)| (texts[index], result)),
    );
    let next_job = || queue.lock().expect("taking a job cannot panic").next();

    let work = || encoder.workers.run(|workspace| work(encoder, workspace, &next_job, &pool));
    thread::scope(|scope| {
        for _ in 1..rayon::current_num_threads().min(MAX_WORKERS).min(texts.len()) {
            scope.spawn(work);
        }
        work();
    });

    for (index, &first) in firsts.iter().enumerate() {
        if first != index {
            results[index] = results[first].clone();
        }
    }
    (results.into_iter()).map(|result| result.expect("the workers emptied the queue")).collect()
}

/// For each text, the index at which it first occurs.
fn first_occurrences(texts: &[&str]) -> Vec<usize> {
    let mut seen = HashMap::new();
    (texts.iter().enumerate()).map(|(index, text)| *seen.entry(text).or_insert(index)).collect()
}

/// Idle threads, kept with their workspaces from call to call.
///
/// Each is a pool of its own, which keeps the matrix library from splitting a small product among busy cores.
#[derive(Default)]
pub(super) struct Workers(Mutex<Vec<ThreadPool>>);

impl Workers {
    fn run(&self, task: impl FnOnce(&mut Workspace) + Send) {
        thread_local!(static WORKSPACE: RefCell<Workspace> = RefCell::default());
        let idle = || self.0.lock().expect("taking a worker cannot panic");
        let worker = idle().pop();
        let new = || ThreadPoolBuilder::new().num_threads(1).build().expect("the system should allow one more thread");
        let worker = worker.unwrap_or_else(new);
        worker.install(|| WORKSPACE.with_borrow_mut(task));
        idle().push(worker);
    }
}

fn work<'a, T: 'a>(
    encoder: &Loaded,
    workspace: &mut Workspace,
    next_job: &impl Fn() -> Option<Job<'a, T>>,
    pool: &impl Fn(&[Embedding]) -> T,
) {
    loop {
        let (mut ids, mut spans, mut results) = (Vec::new(), Vec::new(), Vec::new());
        while ids.len() < BATCH_TOKENS
            && let Some((text, result)) = next_job()
        {
            let start = ids.len();
            ids.extend(encoder.tokenizer.encode(text));
            spans.push(start..ids.len());
            results.push(result);
        }
        if ids.is_empty() {
            return;
        }
        let states = encoder.network.run(&ids, &spans, workspace);
        for (span, result) in spans.into_iter().zip(results) {
            *result = Some(pool(&states[span]));
        }
    }
}
