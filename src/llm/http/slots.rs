//! How many requests a server gets at once.
//!
//! The number doubles for as long as that brings more answers a second, and falls when refusals come
//! with load. Refusals that strike at random say nothing about load, and change nothing.

use std::cell::{Cell, RefCell};
use std::num::NonZeroUsize;
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};

/// Until the first reply, which may tell of a quota or a refusal.
const AT_FIRST: usize = 4;
const USUAL: usize = 8;
const MOST: usize = 1024;
/// The gain in answers a second that justifies a doubling.
const WORTHWHILE: f64 = 1.2;
/// Answers a second past which our own CPU is the limit. Timing noise would then add only sockets and memory.
const FAST_ENOUGH: f64 = 5000.0;
/// Rounds to wait after a step that did not pay.
const REST: u32 = 16;

pub(super) struct Slots {
    permits: Semaphore,
    limit: Cell<usize>,
    /// Permits to destroy as they come back, after the limit fell.
    surplus: Cell<usize>,
    given: Option<usize>,
    opened: Cell<bool>,
    /// Requests that hold a slot and are past the quota.
    busy: Cell<usize>,
    /// Requests that are still out, and have given up their slot.
    stragglers: Cell<usize>,
    round: RefCell<Round>,
}

/// The requests sent under one limit.
#[derive(Default)]
struct Round {
    number: u32,
    latencies: Vec<Duration>,
    accepted_load: usize,
    refused: usize,
    refused_load: usize,
    saturated: bool,
    /// The limit and rate before a step that is on trial.
    before: Option<(usize, f64)>,
    rest: u32,
    was_overloaded: bool,
}

pub(super) struct Slot<'a> {
    slots: &'a Slots,
    permit: Option<SemaphorePermit<'a>>,
    /// The round and the load when the request left.
    sent: Option<(u32, usize)>,
}

impl Slots {
    pub fn new(given: Option<NonZeroUsize>) -> Self {
        let given = given.map(|given| given.get().min(Semaphore::MAX_PERMITS));
        let limit = given.map_or(AT_FIRST, |given| given.min(AT_FIRST));
        let (surplus, opened, busy, stragglers, round) = Default::default();
        Self {
            permits: Semaphore::new(limit),
            limit: Cell::new(limit),
            surplus,
            given,
            opened,
            busy,
            stragglers,
            round,
        }
    }

    pub fn limit(&self) -> usize {
        self.limit.get()
    }

    /// How many requests it takes to leave no slot idle.
    pub fn appetite(&self) -> usize {
        self.limit() + self.stragglers.get()
    }

    /// Ends the cautious start, with as many slots as the quota is thought to need.
    pub fn open(&self, needed: Option<usize>) {
        if !self.opened.replace(true)
            || needed.is_some_and(|needed| needed > self.limit() && self.round.borrow().number == 0)
        {
            self.resize(self.given.unwrap_or(needed.unwrap_or(0).max(USUAL)));
        }
    }

    pub async fn take(&self) -> Slot<'_> {
        Slot { slots: self, permit: self.permits.acquire().await.ok(), sent: None }
    }

    fn resize(&self, limit: usize) {
        let limit = limit.clamp(1, self.given.unwrap_or(MOST));
        let held = self.limit.replace(limit) + self.surplus.get();
        self.permits.add_permits(limit.saturating_sub(held));
        let surplus = held.saturating_sub(limit);
        self.surplus.set(surplus - self.permits.forget_permits(surplus));
    }

    fn review(&self, round: &mut Round) {
        let (limit, accepted) = (self.limit(), round.latencies.len());
        if accepted == 0 || accepted + round.refused < limit.max(if round.was_overloaded { 64 } else { USUAL }) {
            return;
        }
        round.latencies.sort_unstable();
        let rate = limit as f64 / round.latencies[accepted / 2].as_secs_f64();
        let bearable = round.accepted_load as f64 / accepted as f64;
        let overloaded = round.refused > 0
            && round.refused_load as f64 / round.refused as f64 >= (bearable + 0.9).max(bearable * 1.1);

        let mut next = Round {
            number: round.number + 1,
            rest: round.rest.saturating_sub(1),
            was_overloaded: round.was_overloaded || overloaded,
            ..Round::default()
        };
        if overloaded {
            self.resize(bearable.ceil() as usize);
            next.rest = REST / 8;
        } else if let Some((earlier, _)) = round.before.filter(|(_, earlier_rate)| rate < earlier_rate * WORTHWHILE) {
            self.resize(earlier);
            next.rest = REST;
        } else if round.saturated && round.rest == 0 && round.was_overloaded {
            self.resize(limit + 1 + limit / 8);
        } else if round.saturated && round.rest == 0 && self.given.is_none() && rate < FAST_ENOUGH {
            self.resize(limit * 2);
            next.before = Some((limit, rate));
        }
        *round = next;
    }
}

impl Slot<'_> {
    /// The request leaves now.
    pub fn send(&mut self) {
        let slots = self.slots;
        slots.busy.set(slots.busy.get() + 1);
        let mut round = slots.round.borrow_mut();
        round.saturated |= slots.busy.get() >= slots.limit();
        self.sent = Some((round.number, slots.busy.get()));
    }

    /// Lets another request go while this one hangs, unless the user set the concurrency.
    pub fn step_aside(&mut self) {
        let slots = self.slots;
        if slots.given.is_none() && self.permit.is_some() && slots.stragglers.get() < MOST {
            slots.stragglers.set(slots.stragglers.get() + 1);
            self.release();
        }
    }

    fn release(&mut self) {
        let (slots, permit) = (self.slots, self.permit.take());
        slots.busy.set(slots.busy.get() - usize::from(self.sent.take().is_some()));
        if let Some(permit) = permit.filter(|_| slots.surplus.get() > 0) {
            slots.surplus.set(slots.surplus.get() - 1);
            permit.forget();
        }
    }

    /// The server answered after this long, or with `None` said that it is too busy.
    pub fn report(&self, latency: Option<Duration>) {
        let mut round = self.slots.round.borrow_mut();
        let Some((_, load)) = self.sent.filter(|(number, _)| *number == round.number) else { return };
        match latency {
            Some(latency) => {
                round.latencies.push(latency);
                round.accepted_load += load;
            }
            None => {
                round.refused += 1;
                round.refused_load += load;
            }
        }
        self.slots.review(&mut round);
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        self.slots.stragglers.set(self.slots.stragglers.get() - usize::from(self.permit.is_none()));
        self.release();
    }
}
