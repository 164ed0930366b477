//! The run's side: keeps a bounded number of comments with the workers, and caches what comes back.

use std::collections::HashMap;
use std::path::Path;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::try_join_all;
use lapin::message::Delivery;
use lapin::options::BasicAckOptions;
use serde::de::IgnoredAny;
use tokio::time::Instant;

use super::Queue;
use super::broker::{Break, Session, cancelled};
use super::message::{Assignment, Reading, Reply, Terms};
use crate::engine::endpoint::runtime;
use crate::engine::{Brief, Description, Error, Evidence, Report, Task};
use crate::feedback::Stay;
use crate::llm::cache::{Served, short};
use crate::llm::{self, Cache, CommentKey, Failure};
use crate::private;

/// Rows that may wait for a worker.
const WINDOW: usize = 4096;
const TICK: Duration = Duration::from_millis(100);
/// How long a silence lasts before we look at who is listening.
const SILENCE: Duration = Duration::from_secs(3);

pub(crate) fn dispatch(
    queue: &Queue,
    brief: Brief,
    tasks: &mut dyn Iterator<Item = Task>,
    done: &mut dyn FnMut(Task, Evidence),
    report: &mut Report,
) -> Result<(), Error> {
    let terms = Terms::new(report.engine.anywhere(), brief.plan, brief.taxonomy);
    let asked = short(blake3::hash(&serde_json::to_vec(&terms).expect("plain data")));
    let cache = Cache::open(brief.cache)?;
    let (token, resumed) = token(brief.mail)?;
    let mut dispatcher = Dispatcher {
        results: format!("{}.results.{token}-{:x}", queue.name, u128::from_be_bytes(asked) as u32),
        served: Served::new(&queue.name, "the workers' model", Some(&cache))?,
        queue,
        brief,
        terms,
        asked,
        cache: &cache,
        tasks,
        done,
        report,
        waiting: HashMap::new(),
        rows_waiting: 0,
        unsent: Vec::new(),
        catching_up: resumed,
        refusal: None,
    };
    let outcome =
        runtime().block_on(queue.sessions(|| brief.go_on(), async |session| dispatcher.session(session).await));
    cache.flush()?;
    outcome
}

/// Names the run's queue, so that a later command finds the answers that came while it was away.
fn token(folder: &Path) -> Result<(String, bool), llm::Error> {
    let path = folder.join("queue");
    if let Ok(token) = std::fs::read_to_string(&path) {
        return Ok((token, true));
    }
    let token = format!("{:016x}", fastrand::u64(..));
    private::create_dir(folder)
        .and_then(|()| private::replace(&path, token.as_bytes()))
        .map_err(|error| llm::Error::file(path, error))?;
    Ok((token, false))
}

struct Dispatcher<'a> {
    queue: &'a Queue,
    brief: Brief<'a>,
    terms: Terms,
    asked: [u8; 16],
    results: String,
    cache: &'a Cache,
    served: Served<'a>,
    tasks: &'a mut dyn Iterator<Item = Task>,
    done: &'a mut dyn FnMut(Task, Evidence),
    report: &'a mut Report,
    /// Identical comments wait together.
    waiting: HashMap<CommentKey, Vec<Task>>,
    rows_waiting: usize,
    /// Those of `waiting` that the broker has not confirmed.
    unsent: Vec<CommentKey>,
    /// An earlier command's comments may still be with the workers, and must not be sent again.
    catching_up: bool,
    refusal: Option<String>,
}

impl Dispatcher<'_> {
    async fn session(&mut self, session: &Session<'_>) -> Result<(), Break> {
        session.declare_results(&self.results).await?;
        let mut replies = session.consume(&self.results, WINDOW as u16).await?;
        let (mut tick, mut unsafe_yet) = (tokio::time::interval(TICK), None::<Delivery>);
        let (mut heard, mut looked) = (Instant::now(), Instant::now());
        loop {
            self.brief.go_on()?;
            if !self.catching_up && self.rows_waiting < WINDOW * 3 / 4 && !self.take_tasks()? && self.waiting.is_empty()
            {
                self.cache.flush()?;
                return Ok(session.delete(&self.results).await?);
            }
            self.send(session).await?;
            tokio::select! {
                delivery = replies.next() => {
                    let delivery = delivery.ok_or_else(cancelled)??;
                    self.receive(&delivery)?;
                    (unsafe_yet, heard) = (Some(delivery), Instant::now());
                }
                _ = tick.tick() => {
                    if let Some(last) = unsafe_yet.take() {
                        self.cache.flush()?;
                        last.ack(BasicAckOptions { multiple: true }).await?;
                    }
                    if heard.max(looked).elapsed() > SILENCE {
                        self.look_into_silence(session, heard, looked <= heard).await?;
                        looked = Instant::now();
                    }
                }
            }
        }
    }

    /// Answers rows from the cache, and fills the window with the others. False once there are no more.
    fn take_tasks(&mut self) -> Result<bool, Error> {
        while self.rows_waiting < WINDOW {
            self.brief.go_on()?;
            let Some(task) = self.tasks.next() else { return Ok(false) };
            let dossier = Cache::dossier(Some(self.cache), task.key, task.stay)?;
            let stored = dossier
                .get(self.served.question(&self.asked, 0))
                .and_then(|stored| serde_json::from_str::<Reading>(stored.text).ok());
            if let Some(mut reading) = stored {
                self.served.commit();
                reading.trail.cached =
                    reading.raw.iter().flat_map(|raw| [&raw.identification, &raw.justification]).flatten().count()
                        as u64;
                self.finish(vec![task], reading);
            } else {
                let twins = self.waiting.entry(task.key).or_default();
                self.unsent.extend(twins.is_empty().then_some(task.key));
                twins.push(task);
                self.rows_waiting += 1;
            }
        }
        Ok(true)
    }

    async fn send(&mut self, session: &Session<'_>) -> Result<(), Break> {
        let exchange = self.queue.tasks();
        let unsent = self.unsent.iter().filter_map(|key| self.waiting.get(key)?.first());
        try_join_all(unsent.map(async |task| {
            let assignment = Assignment {
                terms: &self.terms,
                key: task.key.0,
                stay: task.stay.0,
                texts: task.comment.texts.clone(),
            };
            session.publish(&exchange, &self.results, &assignment).await
        }))
        .await?;
        self.unsent.clear();
        Ok(())
    }

    fn receive(&mut self, delivery: &Delivery) -> Result<(), Error> {
        let reply = if delivery.exchange.as_str() == self.queue.dead() {
            let failure =
                Some(Failure::Unanswered("no worker could finish it, and it is in the dead-letter queue".into()));
            let reading = Reading { raw: Vec::new(), trail: Default::default(), failure };
            serde_json::from_slice(&delivery.data)
                .map(|dead: Assignment<IgnoredAny>| Reply::Read { key: dead.key, reading })
        } else {
            serde_json::from_slice(&delivery.data)
        };
        let (key, reading) = match reply {
            Ok(Reply::Read { key, reading }) => (CommentKey(key), reading),
            Ok(Reply::Refusal(difference)) => {
                let refusal =
                    self.refusal.insert(format!("a worker with {} refused this run", difference.escape_debug()));
                tracing::warn!("{refusal}");
                return Ok(());
            }
            Err(_) => {
                return Err(self
                    .queue
                    .fault("a worker's reply can't be read. Give every machine the same release of slca."));
            }
        };
        self.report.usage += reading.trail.usage;
        let tasks = self.waiting.remove(&key).unwrap_or_default();
        self.rows_waiting -= tasks.len();
        if reading.failure.is_none() {
            self.store(key, tasks.first().map_or(Stay([0; 12]), |task| task.stay), &reading)?;
        }
        self.finish(tasks, reading);
        Ok(())
    }

    fn store(&self, key: CommentKey, stay: Stay, reading: &Reading) -> Result<(), llm::Error> {
        let names: Vec<_> = reading.trail.served.iter().flatten().map(|name| name.as_str()).collect();
        self.served.observe(Some(&names.join(" and ")))?;
        self.served.commit();
        let (mut dossier, question) =
            (Cache::dossier(Some(self.cache), key, stay)?, self.served.question(&self.asked, 0));
        if dossier.get(question).is_none() {
            dossier.add(question, &serde_json::to_string(reading).expect("plain data"), reading.trail.tokens);
            self.cache.save(&mut dossier)?;
        }
        Ok(())
    }

    fn finish(&mut self, tasks: Vec<Task>, reading: Reading) {
        let Some(first) = tasks.first() else { return };
        if let (Description::Endpoint { models, .. }, None) = (&mut self.report.engine, &reading.failure) {
            models
                .iter_mut()
                .zip(&reading.trail.served)
                .for_each(|(model, served)| model.served = served.as_deref().map(Into::into));
        }
        let evidence = reading.check(&first.comment.texts, self.brief.taxonomy, self.brief.plan);
        tasks.into_iter().for_each(|task| (self.done)(task, evidence.clone()));
    }

    async fn look_into_silence(
        &mut self,
        session: &Session<'_>,
        heard: Instant,
        first_look: bool,
    ) -> Result<(), Break> {
        let backlog = session.backlog().await?;
        let (queued, workers) = (backlog.message_count(), backlog.consumer_count());
        self.catching_up &= queued > 0 && (workers == 0 || heard.elapsed() < 10 * SILENCE);
        match &self.refusal {
            Some(refusal) if workers == 0 => {
                Err(self.queue.fault(format!("{refusal}, and no other is listening.")).into())
            }
            _ if heard.elapsed() > self.queue.patience => {
                Err(self.queue.fault("no worker answers. Run the same command again to go on.").into())
            }
            _ => {
                if workers == 0 && first_look {
                    tracing::warn!("{queued} comments wait, and no worker is listening. Start one with `slca worker`");
                }
                Ok(())
            }
        }
    }
}
