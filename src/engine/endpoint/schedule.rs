//! Keeps the endpoints busy with a bounded number of comments, whichever finishes first.

use std::collections::hash_map::Entry;
use std::pin::pin;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use foldhash::HashMap;
use futures_util::StreamExt;
use futures_util::future::select_all;
use futures_util::stream::FuturesUnordered;

use super::Panel;
use crate::engine::{Error, Evidence, Task, Tasks, go_on};
use crate::llm::{self, Cache, CommentKey, Failure, Model};

/// Rows that wait for an identical comment's answers.
const MOST_TWINS: usize = 20_000;
/// Failures, without one success, that show the fault is not in the comments.
const HOPELESS: u64 = 500;
/// How often to look for a stop, and to write new answers.
const TICK: Duration = Duration::from_millis(25);

/// Whatever asks models about one comment at a time.
pub(super) trait Inquirer<'a> {
    type Answer: Clone;

    fn parts(&self) -> (&[Model<'a>], Option<&Cache>);
    async fn answer(&self, task: &Task) -> Result<Self::Answer, llm::Error>;
    fn failure(answer: &Self::Answer) -> Option<&Failure>;
}

impl<'a> Inquirer<'a> for Panel<'a> {
    type Answer = Evidence;

    fn parts(&self) -> (&[Model<'a>], Option<&Cache>) {
        (&self.models, self.cache)
    }

    fn answer(&self, task: &Task) -> impl Future<Output = Result<Evidence, llm::Error>> {
        self.inquire(task)
    }

    fn failure(evidence: &Evidence) -> Option<&Failure> {
        evidence.failure.as_ref()
    }
}

pub(super) async fn schedule<'a, I: Inquirer<'a>>(
    inquirer: &I,
    stop: &AtomicBool,
    tasks: &mut Tasks<'_>,
    done: &mut dyn FnMut(Task, I::Answer),
) -> Result<(), Error> {
    let (models, cache) = inquirer.parts();
    let pools = || models.iter().filter_map(Model::pool);
    let mut outage = pin!(async {
        let watchers: Vec<_> = pools().map(|pool| Box::pin(pool.watch())).collect();
        if watchers.is_empty() { std::future::pending().await } else { select_all(watchers).await.0 }
    });
    let mut tick = tokio::time::interval(TICK);
    let mut under_way = FuturesUnordered::new();
    // Identical comments are asked about once: they would share a cache entry anyway.
    let mut twins: HashMap<CommentKey, Vec<Task>> = HashMap::default();
    let (mut waiting, mut failures, mut successes, mut ended) = (0, 0, 0, false);
    loop {
        let window = pools().map(|pool| pool.appetite()).sum::<usize>() + 8;
        while under_way.len() < window && waiting < MOST_TWINS {
            let next = tasks.next();
            ended = next.is_none();
            let Some(task) = next.flatten() else { break };
            match twins.entry(task.key) {
                Entry::Occupied(first) => {
                    first.into_mut().push(task);
                    waiting += 1;
                }
                Entry::Vacant(none) => {
                    none.insert(Vec::new());
                    under_way.push(async move { (inquirer.answer(&task).await, task) });
                }
            }
        }
        go_on(stop)?;
        let (evidence, task) = tokio::select! {
            biased;
            next = under_way.next(), if ended || !under_way.is_empty() => match next {
                Some(finished) => finished,
                None => return Ok(()),
            },
            error = &mut outage => return Err(error.into()),
            _ = tick.tick() => {
                cache.map(Cache::write_pending).transpose()?;
                continue;
            }
        };
        let evidence = evidence?;
        match I::failure(&evidence) {
            Some(failure) if successes == 0 && failures + 1 == HOPELESS && pools().count() > 0 => {
                return Err(Error::AllFailed(HOPELESS, failure.clone()));
            }
            Some(_) => failures += 1,
            None => successes += 1,
        }
        for twin in twins.remove(&task.key).unwrap_or_default() {
            waiting -= 1;
            done(twin, evidence.clone());
        }
        done(task, evidence);
    }
}
