//! Waiting for a thread, and reading on one.

use std::iter::Flatten;
use std::sync::mpsc::{IntoIter, sync_channel};
use std::thread::ScopedJoinHandle;

/// Items cross in parcels, so that the threads seldom wake each other.
const PARCEL: usize = 256;
const PARCELS_AHEAD: usize = 4;

/// The thread's result. Its panic goes on in the caller.
pub(crate) fn join<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Gives `consume` the items in order, while another thread makes the next ones.
pub(crate) fn read_ahead<T: Send, R>(
    items: impl Iterator<Item = T> + Send,
    consume: impl FnOnce(Flatten<IntoIter<Vec<T>>>) -> R,
) -> R {
    let (sender, receiver) = sync_channel(PARCELS_AHEAD);
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let mut items = items.fuse();
            let parcels = std::iter::repeat_with(|| Vec::from_iter(items.by_ref().take(PARCEL)));
            parcels.take_while(|parcel| !parcel.is_empty()).try_for_each(|parcel| sender.send(parcel).ok())
        });
        consume(receiver.into_iter().flatten())
    })
}
