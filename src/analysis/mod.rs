//! What can be learned from finished runs and tables of labels.

pub(crate) mod audit;
pub mod barometer;
pub mod drivers;
pub mod evaluate;
mod naming;

/// Every two of `count` things, in order.
fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count).flat_map(move |a| (a + 1..count).map(move |b| (a, b)))
}
