//! Two threads joined by a bounded queue: one reads and pseudonymises, the other runs the engine, decides and
//! writes. The caller's thread keeps the observer informed.
//!
//! A third thread for writing would cost more than it saves: every answer would cross to another core.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{RecvTimeoutError, SyncSender, channel, sync_channel};
use std::thread;
use std::time::Duration;

use super::writer::Writer;
use super::{Error, Job, Manifest, Observer, Record, Transcript};
use crate::engine::queue::dispatch;
use crate::engine::{Brief, Engine, Evidence, Report, Task, endpoint};
use crate::feedback::{Comment, Standing};
use crate::llm::Delivery;
use crate::threads::join;

const BATCH: usize = 256;
const BATCHES_AHEAD: usize = 4;
const OBSERVE_EVERY: Duration = Duration::from_millis(20);

/// For an engine that gets its answers through files, gets them all.
pub(super) fn gather<'a, Comments: Iterator<Item = Result<Comment, Error>> + 'a>(
    comments: &'a (dyn Fn() -> Comments + Sync),
    engine: &Engine,
    brief: Brief,
    report: &mut Report,
    observer: &dyn Observer,
) -> Result<(), Error> {
    match engine {
        Engine::Endpoint(settings) if settings.delivery != Delivery::Live => Ok(watched(observer, brief.stop, || {
            endpoint::gather(settings, brief, &|| Box::new(tasks(comments())), report)
        })?),
        _ => Ok(()),
    }
}

/// The rows that go to an engine. A file that changed since it was checked ends them, and [`run`] reports it.
pub(super) fn tasks(comments: impl Iterator<Item = Result<Comment, Error>>) -> impl Iterator<Item = Task> {
    let ready = (0..).zip(comments.map_while(Result::ok)).filter(|(_, comment)| comment.standing == Standing::Ready);
    ready.map(|(index, comment)| Task::new(index, comment))
}

/// Does some work on another thread, and sets `stop` if the observer wants it to end.
pub(super) fn watched<T: Send>(observer: &dyn Observer, stop: &AtomicBool, work: impl FnOnce() -> T + Send) -> T {
    meanwhile(|| _ = stop.fetch_or(observer.wants_to_stop(), Ordering::Relaxed), work)
}

/// Calls `observe` before, during and after some work on another thread.
fn meanwhile<T: Send>(observe: impl Fn(), work: impl FnOnce() -> T + Send) -> T {
    let (alive, ended) = channel::<()>();
    observe();
    thread::scope(|scope| {
        let working = scope.spawn(move || (work(), alive).0);
        while ended.recv_timeout(OBSERVE_EVERY) == Err(RecvTimeoutError::Timeout) {
            observe();
        }
        observe();
        join(working)
    })
}

pub(super) fn run(
    comments: impl Iterator<Item = Result<Comment, Error>> + Send,
    Job { engine, queue, fake_filter, .. }: &Job,
    brief: Brief,
    writer: &mut Writer,
    manifest: &mut Manifest,
    observer: &dyn Observer,
) -> Result<(), Error> {
    let Manifest { report, tokens, cached_answers, .. } = manifest;
    let (rows, desk) = (AtomicU64::new(0), Mutex::new(Ok(writer)));
    let write = |Task { index, comment, .. }, evidence: Evidence| {
        let record = Record::decided(comment, &evidence, brief.plan, brief.taxonomy);
        let record = fake_filter.iter().fold(record, |record, filter| filter.screen(record));
        let transcript = Transcript::new(record.id.clone(), evidence);
        let mut desk = desk.lock().expect("the other thread has not panicked");
        if let Ok(Err(error)) = desk.as_mut().map(|writer| writer.write(index, &record, &transcript)) {
            *desk = Err(error);
            brief.stop.store(true, Ordering::Relaxed);
        }
        rows.fetch_add(1, Ordering::Relaxed);
    };
    let label = |tasks: &mut dyn Iterator<Item = Task>| {
        let mut done = |task, evidence: Evidence| {
            *tokens += evidence.trail.tokens;
            *cached_answers += evidence.trail.cached;
            write(task, evidence);
        };
        let downloading = |done, total| observer.downloading(done, total);
        match queue {
            Some(queue) => dispatch(queue, brief, tasks, &mut done, report),
            None => engine.read(brief, &mut tasks.map(Some), &mut done, &downloading, report),
        }
    };
    let observe = || {
        match rows.load(Ordering::Relaxed) {
            0 => {}
            rows => observer.progress(rows),
        }
        brief.stop.fetch_or(observer.wants_to_stop(), Ordering::Relaxed);
    };
    let (read, labelled) = meanwhile(observe, || {
        let (to_engine, tasks) = sync_channel(BATCHES_AHEAD);
        thread::scope(|scope| {
            let reading = scope.spawn(|| read(comments, to_engine, brief, |task| write(task, Evidence::default())));
            let labelled = { label }(&mut tasks.into_iter().flatten());
            (join(reading), labelled)
        })
    });
    desk.into_inner().expect("no thread has panicked").and(read).and(labelled.map_err(Error::from))
}

/// Hands the engine its rows, and `unread` the others. Ends early once the engine has stopped listening.
fn read(
    comments: impl Iterator<Item = Result<Comment, Error>>,
    to_engine: SyncSender<Vec<Task>>,
    brief: Brief,
    unread: impl Fn(Task),
) -> Result<(), Error> {
    let mut batch = Vec::with_capacity(BATCH);
    for (index, comment) in (0..).zip(comments) {
        let task = Task::new(index, comment?);
        if task.comment.standing == Standing::Ready {
            batch.push(task);
        } else {
            brief.go_on()?;
            unread(task);
        }
        if batch.len() == BATCH && to_engine.send(std::mem::replace(&mut batch, Vec::with_capacity(BATCH))).is_err() {
            return Ok(());
        }
    }
    drop(to_engine.send(batch));
    Ok(())
}
