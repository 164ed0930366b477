//! The comments to show, sampled so that a page stays small and rare subjects are not drowned.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;

use super::table::{Cell, Placing};
use crate::feedback::{Field, Texts};

/// Enough to give each of a large hospital's wards a sample of its own.
const POOL: Budget = Budget { quotes: 40_000, bytes: 40 << 20 };

/// How many quotes, and how much text.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    pub quotes: usize,
    pub bytes: usize,
}

/// Some characters of one box.
#[derive(Clone, Debug)]
pub(crate) struct Span {
    pub field: Field,
    pub characters: Range<usize>,
}

impl Span {
    pub fn new(field: Option<Field>, start: Option<usize>, end: Option<usize>) -> Option<Self> {
        Some(Self { field: field?, characters: start?..end? })
    }
}

/// A label and its implication, by their ranks in the taxonomy, and its premise.
#[derive(Clone, Debug)]
pub(crate) struct Evidence {
    pub label: usize,
    pub implication: Option<usize>,
    pub premise: Option<Span>,
}

/// A comment. `Where` is its [`Cell`] while counting, and then only the [`Placing`] that may be shown.
#[derive(Clone, Debug)]
pub(crate) struct Quote<Where = Placing> {
    /// A hash. Samples are drawn and shown in its order, which tells nothing of ward or date.
    pub lot: u128,
    pub cell: Where,
    pub texts: Texts,
    pub evidence: Vec<Evidence>,
    pub kept: BTreeMap<String, String>,
}

impl<Where> Quote<Where> {
    fn bytes(&self) -> usize {
        self.texts.boxes().map(|(_, text)| text.as_str().len()).sum()
    }
}

/// The candidates, thinned whenever they outgrow their budget twice over.
#[derive(Default)]
pub(crate) struct Pool {
    pub quotes: Vec<Quote<Cell>>,
    bytes: usize,
}

impl Pool {
    pub fn add(&mut self, quote: Quote<Cell>) {
        self.bytes += quote.bytes();
        self.quotes.push(quote);
        if self.quotes.len() >= 2 * POOL.quotes || self.bytes >= 2 * POOL.bytes {
            self.quotes = sample(std::mem::take(&mut self.quotes), POOL);
            self.bytes = self.quotes.iter().map(Quote::bytes).sum();
        }
    }
}

/// Draws in rounds until the budget is spent: one quote for each label of each ward and period, then a second…
pub(crate) fn sample<Where, Q>(mut quotes: Vec<Q>, budget: Budget) -> Vec<Q>
where
    Where: Copy + Eq + std::hash::Hash,
    Q: Borrow<Quote<Where>>,
{
    quotes.sort_by_cached_key(|quote| quote.borrow().lot);
    let mut drawn: HashMap<(Where, Option<usize>), u32> = HashMap::default();
    let mut round = |quote: &Quote<Where>| {
        let mut draw = |label| *drawn.entry((quote.cell, label)).and_modify(|round| *round += 1).or_default();
        let labelled = quote.evidence.iter().map(|evidence| draw(Some(evidence.label))).min();
        labelled.unwrap_or_else(|| draw(None))
    };
    let mut order: Vec<_> = quotes.iter().map(|quote| round(quote.borrow())).zip(0..).collect();
    order.sort_unstable();

    let (mut chosen, mut bytes) = (vec![false; quotes.len()], 0);
    for &(_, index) in order.iter().take(budget.quotes) {
        chosen[index] = bytes < budget.bytes;
        bytes += Q::borrow(&quotes[index]).bytes();
    }
    quotes.into_iter().zip(chosen).filter_map(|(quote, chosen)| chosen.then_some(quote)).collect()
}
