//! The retry loop, over the replicas of one model.
//!
//! Trouble with one request fails its row only while the server answers others. When the server itself
//! is down, no request is sent to it and no row fails: a watcher probes it until it is back.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use futures_util::future::try_join_all;
use tokio::sync::Notify;
use tokio::time::{Instant, sleep, timeout};

use super::Request;
use super::reply::{Cause, Completion, Trouble};
use super::server::Server;
use crate::llm::prompt::Prompt;
use crate::llm::{Endpoint, Error, Failure, Ledger, Settings};

/// With one request in five failing at random, ten failures in a row happen once in ten million.
const STRIKES: u32 = 10;
/// Failures in a row, over all requests, that make a server suspect.
const STREAK: u32 = 4;
/// How long a server that has never answered is given: a wrong URL must not look like an outage.
const GRACE_UNREACHABLE: Duration = Duration::from_secs(2);
const GRACE_FAILING: Duration = Duration::from_secs(8);

struct Replica<'a> {
    server: Server<'a>,
    /// Requests that wait for it or are with it.
    load: Cell<usize>,
    streak: Cell<u32>,
    last_answer: Cell<Instant>,
    /// While it is down: since when, and a question to probe it with.
    down: RefCell<Option<(Instant, Prompt)>>,
    fell: Notify,
}

pub(crate) struct Pool<'a> {
    replicas: Vec<Replica<'a>>,
    recovered: Notify,
    /// Requests that wait to be sent again, and have left their slot to others.
    resting: Cell<usize>,
    patience: Duration,
}

impl<'a> Pool<'a> {
    pub fn new(endpoints: &[&Endpoint], settings: &'a Settings, ledger: &'a Ledger) -> Result<Self, Error> {
        let replica = |endpoint: &&Endpoint| {
            let (load, streak, down, fell) = Default::default();
            Ok(Replica {
                server: Server::new(endpoint, settings, ledger)?,
                load,
                streak,
                last_answer: Cell::new(Instant::now()),
                down,
                fell,
            })
        };
        Ok(Self {
            replicas: endpoints.iter().map(replica).collect::<Result<_, Error>>()?,
            recovered: Notify::new(),
            resting: Cell::new(0),
            patience: settings.patience,
        })
    }

    /// How many comments it takes to keep the servers busy.
    pub fn appetite(&self) -> usize {
        let slots: usize = self.replicas.iter().map(|replica| replica.server.slots.appetite()).sum();
        // Without a bound, new comments would undo the back-off.
        slots + self.resting.get().min(slots)
    }

    /// What was learned about the servers, in plain words.
    pub fn notes(&self) -> Vec<String> {
        self.replicas.iter().flat_map(|replica| replica.server.notes()).collect()
    }

    pub async fn complete(&self, request: Request<'_>) -> Result<Result<Completion, Failure>, Error> {
        let (mut strikes, mut throttles, mut timeouts) = (0, 0, 0);
        let (mut failed_on, start) = (None, Instant::now());
        loop {
            let index = self.pick(failed_on).await;
            let replica = &self.replicas[index];
            let server = &replica.server;
            let _counted = Counted::new(&replica.load);
            let mut slot = server.slots.take().await;
            if replica.down.borrow().is_some() {
                continue;
            }
            let dialect = server.dialect.get();
            let trouble = match server.send(request, &mut slot, timeouts).await? {
                Ok(completion) => {
                    self.mark_up(replica);
                    let counted = completion.counted_prompt;
                    return Ok(if server.cut(request.prompt, counted).await? {
                        Err(Failure::PromptCut(counted))
                    } else {
                        Ok(completion)
                    });
                }
                Err(trouble) => trouble,
            };
            failed_on = Some(index);
            match trouble {
                Trouble::Filtered => return Ok(Err(Failure::Filtered)),
                Trouble::OutOfCredit => return Err(server.address.fault(OUT_OF_CREDIT)),
                Trouble::Refused { status, .. } => {
                    if !server.adapt(request, dialect, status).await? {
                        return Ok(Err(Failure::Refused(status.as_u16())));
                    }
                }
                Trouble::Throttled { wait, .. } => {
                    throttles += 1;
                    let wait = wait.unwrap_or_else(|| backoff(throttles + 1));
                    if replica.last_answer.get().max(start).elapsed().saturating_add(wait) > self.patience {
                        return Err(server.address.fault(STILL_THROTTLED));
                    } else if throttles > 100 * STRIKES {
                        return Ok(Err(Failure::Unanswered("status 429".into())));
                    }
                    // A lone 429 holds up only its own slot. Several in a row hold up everything.
                    if replica.stumble() {
                        server.quota.pause(wait);
                    }
                    sleep(wait).await;
                }
                Trouble::Passing { what, wait, cause } => {
                    tracing::debug!(endpoint = server.address.shown, "retrying: {what}");
                    timeouts += u32::from(cause == Cause::Timeout);
                    // Once the server is known to be down, a failure says nothing about the request.
                    strikes += u32::from(replica.down.borrow().is_none());
                    if replica.stumble() || cause == Cause::Timeout && server.pace.answers() == 0 {
                        replica.down.borrow_mut().get_or_insert_with(|| (Instant::now(), request.prompt.probe("", 0)));
                        replica.fell.notify_one();
                    }
                    if strikes == STRIKES {
                        return Ok(Err(Failure::Unanswered(what)));
                    }
                    let _resting = wait.is_none().then(|| Counted::new(&self.resting));
                    if wait.is_none() {
                        drop(slot);
                    }
                    sleep(wait.unwrap_or_else(|| backoff(strikes)).min(self.patience)).await;
                }
            }
        }
    }

    /// Looks after the servers while a run lasts. Returns only to stop the run.
    pub async fn watch(&self) -> Error {
        let watchers = self.replicas.iter().map(|replica| async move {
            // A slow first comment must not hold the others back.
            let _ = timeout(Duration::from_secs(1), replica.fell.notified()).await;
            replica.server.slots.open(None);
            loop {
                self.revive(replica).await?;
                replica.fell.notified().await;
            }
        });
        let never: Result<Vec<()>, Error> = try_join_all(watchers).await;
        never.expect_err("a watcher ends only with an error")
    }

    async fn revive(&self, replica: &Replica<'_>) -> Result<(), Error> {
        let server = &replica.server;
        for attempt in 1.. {
            let Some((since, prompt)) = replica.down.borrow().clone() else { break };
            let Err(Trouble::Passing { what, wait, cause }) = server.probe(&prompt).await? else {
                if attempt > 3 {
                    tracing::warn!("{} is back", server.address.shown);
                }
                self.mark_up(replica);
                break;
            };
            let all_down = self.replicas.iter().all(|replica| replica.down.borrow().is_some());
            let known_to_work = self.replicas.iter().any(|replica| replica.server.pace.answers() > 0);
            let grace = if cause == Cause::Server { GRACE_FAILING } else { GRACE_UNREACHABLE };
            if all_down && !known_to_work && since.elapsed() > grace {
                let advice = match what.contains("certificate") {
                    true => "If a private authority signed its certificate, name that with --ca-cert.",
                    false => {
                        "Check that the server is running, and that --endpoint is the API's base, which often ends in /v1."
                    }
                };
                return Err(server.address.fault(format!("{what}. {advice}")));
            } else if all_down && since.elapsed() > self.patience {
                return Err(server.address.fault(format!("still down ({what}). Run the same command again to go on.")));
            } else if attempt == 3 && known_to_work {
                let meanwhile = if all_down { "The run waits for it" } else { "The other endpoints take its share" };
                tracing::warn!("{} is down ({what}). {meanwhile}.", server.address.shown);
            }
            let pause = (since.elapsed() / 4).clamp(Duration::from_millis(200), Duration::from_secs(15));
            sleep(wait.unwrap_or(pause).min(self.patience)).await;
        }
        Ok(())
    }

    fn mark_up(&self, replica: &Replica) {
        replica.streak.set(0);
        replica.last_answer.set(Instant::now());
        if replica.down.take().is_some() {
            self.recovered.notify_waiters();
        }
    }

    /// The least loaded server that is up, and if possible not the one that just failed this request.
    async fn pick(&self, failed_on: Option<usize>) -> usize {
        loop {
            let up = self.replicas.iter().enumerate().filter(|(_, replica)| replica.down.borrow().is_none());
            let burden = |(index, replica): &(usize, &Replica)| {
                (Some(*index) == failed_on, 1024 * (replica.load.get() + 1) / replica.server.slots.limit())
            };
            match up.min_by_key(burden) {
                Some((index, _)) => return index,
                None => self.recovered.notified().await,
            }
        }
    }
}

const OUT_OF_CREDIT: &str =
    "the account has no credit left (insufficient quota). Add some, then run the same command again to go on.";
const STILL_THROTTLED: &str =
    "status 429 for longer than --patience allows; a daily quota may be spent. Run the same command later to go on.";

impl Replica<'_> {
    /// Counts a failure, and tells whether it makes a streak.
    fn stumble(&self) -> bool {
        self.streak.set(self.streak.get() + 1);
        self.streak.get() >= STREAK
    }
}

/// Doubles from a tenth of a second to two, with jitter so that retries do not arrive together.
pub(super) fn backoff(failures: u32) -> Duration {
    Duration::from_millis((50 << failures.clamp(1, 6)).min(2000)).mul_f64(0.5 + fastrand::f64() / 2.0)
}

/// Adds one to a count for as long as it lives.
struct Counted<'a>(&'a Cell<usize>);

impl<'a> Counted<'a> {
    fn new(count: &'a Cell<usize>) -> Self {
        count.set(count.get() + 1);
        Self(count)
    }
}

impl Drop for Counted<'_> {
    fn drop(&mut self) {
        self.0.set(self.0.get() - 1);
    }
}
