//! The run's side: sends comments to the workers, and takes in what comes back.

use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::try_join_all;
use lapin::message::Delivery;
use lapin::options::BasicAckOptions;
use tokio::time::Instant;

use super::Queue;
use super::broker::{Break, Session, cancelled};
use super::message::{Assignment, Reading, Reply, Terms};
use super::readings::{Readings, token};
use super::window::Window;
use crate::engine::endpoint::runtime;
use crate::engine::{Brief, Description, Error, Evidence, Report, Task};
use crate::feedback::Stay;
use crate::llm::{Cache, CommentKey};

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
    let cache = Cache::open(brief.cache)?;
    let readings = Readings::new(&cache, &queue.name, &terms)?;
    let (token, resumed) = token(brief.mail)?;
    let mut dispatcher = Dispatcher {
        results: format!("{}.results.{token}-{:x}", queue.name, u128::from_be_bytes(readings.asked) as u32),
        queue,
        brief,
        terms,
        readings,
        tasks,
        done,
        report,
        window: Window::default(),
        catching_up: resumed,
        refusal: None,
    };
    let outcome =
        runtime().block_on(queue.sessions(|| brief.go_on(), async |session| dispatcher.session(session).await));
    cache.flush()?;
    outcome
}

struct Dispatcher<'a> {
    queue: &'a Queue,
    brief: Brief<'a>,
    terms: Terms,
    results: String,
    readings: Readings<'a>,
    tasks: &'a mut dyn Iterator<Item = Task>,
    done: &'a mut dyn FnMut(Task, Evidence),
    report: &'a mut Report,
    window: Window,
    /// An earlier command's comments may still be with the workers, and must not be sent again.
    catching_up: bool,
    refusal: Option<String>,
}

impl Dispatcher<'_> {
    async fn session(&mut self, session: &Session<'_>) -> Result<(), Break> {
        session.declare_results(&self.results).await?;
        let mut replies = session.consume(&self.results, Window::ROWS as u16).await?;
        let (mut tick, mut unsafe_yet) = (tokio::time::interval(TICK), None::<Delivery>);
        let (mut heard, mut looked) = (Instant::now(), Instant::now());
        loop {
            self.brief.go_on()?;
            let has_room = !self.catching_up && self.window.rows() < Window::ROWS * 3 / 4;
            if has_room && !self.take_tasks()? && self.window.rows() == 0 {
                self.readings.flush()?;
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
                        self.readings.flush()?;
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
        while self.window.rows() < Window::ROWS {
            self.brief.go_on()?;
            let Some(task) = self.tasks.next() else { return Ok(false) };
            match self.readings.get(&task)? {
                Some(reading) => self.finish(vec![task], reading),
                None => self.window.add(task),
            }
        }
        Ok(true)
    }

    async fn send(&mut self, session: &Session<'_>) -> Result<(), Break> {
        let exchange = self.queue.tasks();
        try_join_all(self.window.unsent().map(async |task| {
            let assignment = Assignment {
                terms: &self.terms,
                key: task.key.0,
                stay: task.stay.0,
                texts: task.comment.texts.clone(),
            };
            session.publish(&exchange, &self.results, &assignment).await
        }))
        .await?;
        self.window.all_sent();
        Ok(())
    }

    fn receive(&mut self, delivery: &Delivery) -> Result<(), Error> {
        let reply = Reply::read(&delivery.data, delivery.exchange.as_str() == self.queue.dead());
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
        let tasks = self.window.take(key);
        if reading.failure.is_none() {
            self.readings.store(key, tasks.first().map_or(Stay([0; 12]), |task| task.stay), &reading)?;
        }
        self.finish(tasks, reading);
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
