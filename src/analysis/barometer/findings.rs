//! What stands out by more than chance, and what goes together.
//!
//! Only shown figures are tested, so a finding tells nothing about a suppressed one.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::counts::{Counts, Share};
use super::table::Place;
use super::{Barometer, Period};
use crate::stats::{fisher_exact, holm};

/// The two add up to 5%: the most that a whole barometer risks flagging anything when nothing differs.
const HOSPITAL_ALPHA: f64 = 0.04;
const WARDS_ALPHA: f64 = 0.01;
/// A family of its own: a link between subjects is neither a change nor a ward.
const PAIRS_ALPHA: f64 = 0.01;
const FEWEST_TOGETHER: u32 = 3;
const MOST_PAIRS: usize = 8;

/// A label whose share in a place is not that of its yardstick.
#[derive(Clone, Copy, Debug)]
pub struct Finding {
    pub(crate) place: Place,
    /// Its rank in the taxonomy.
    pub label: usize,
    /// In the place, or in the later period.
    pub share: Share,
    /// Elsewhere, or in the earlier period.
    pub yardstick: Share,
    /// The earlier and later periods, for a change. Otherwise the yardstick is the rest of the hospital.
    pub between: Option<[Period; 2]>,
}

impl Finding {
    /// Above zero if the share is the higher.
    pub fn difference(&self) -> f64 {
        self.share.value() - self.yardstick.value()
    }

    fn tested(self) -> Option<(f64, Self)> {
        let counts = |share: Share| (share.count.into(), share.comments.into());
        Some((fisher_exact(counts(self.share), counts(self.yardstick))?, self))
    }
}

/// Two labels that comments give together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pair {
    pub labels: [usize; 2],
    pub share: Share,
    /// How many comments would have both if they had nothing to do with each other.
    pub expected: f64,
    /// Whether there are more than chance can explain.
    pub is_clear: bool,
}

impl Barometer {
    /// The last two periods shown; and the two before, if the last is incomplete.
    pub(crate) fn latest_steps(&self) -> Vec<[Period; 2]> {
        let shown = self.table.periods(Place::Hospital).map(|(period, _)| period);
        let dated: Vec<_> = shown.filter(|&period| period != Period::Undated).collect();
        let steps = if dated.last().is_some_and(|last| self.periods[last].incomplete) { 2 } else { 1 };
        dated.array_windows().rev().take(steps).copied().collect()
    }

    /// Whether one and the same engine, method and taxonomy labelled both periods.
    pub(crate) fn comparable(&self, [first, second]: [Period; 2]) -> bool {
        let origins = &self.periods[&first].origins;
        origins.len() == 1 && *origins == self.periods[&second].origins
    }

    /// The largest differences first.
    pub(crate) fn find_differences(&self) -> Vec<Finding> {
        let steps: Vec<_> = self.latest_steps().into_iter().filter(|&step| self.comparable(step)).collect();
        let labels = 0..self.taxonomy.labels().count();
        let (mut hospital, mut wards) = (Vec::new(), Vec::new());
        for place in self.places() {
            let family = if place == Place::Hospital { &mut hospital } else { &mut wards };
            let mut test = |counts: &Counts, yardstick: &dyn Fn(usize) -> Share, between| {
                let finding =
                    |label| Finding { place, label, share: counts.share(label), yardstick: yardstick(label), between };
                family.extend(labels.clone().map(finding).filter_map(Finding::tested));
            };
            for &step in &steps {
                if let [Some(before), Some(after)] = step.map(|period| self.table.counts(place, Some(period))) {
                    test(after, &|label| before.share(label), Some(step));
                }
            }
            if let Some((counts, rest)) = self.table.counts(place, None).zip(self.table.rest(place, None)) {
                test(counts, &rest, None);
            }
        }
        let mut findings = holm(hospital, HOSPITAL_ALPHA);
        findings.extend(holm(wards, WARDS_ALPHA));
        findings.sort_by(|a, b| b.difference().abs().total_cmp(&a.difference().abs()));
        findings
    }

    /// The clearly linked pairs of categories, surest first, and then the commonest others.
    pub(crate) fn find_pairs(&self, together: HashMap<[usize; 2], u32>) -> Vec<Pair> {
        let Some(all) = self.table.counts(Place::Hospital, None) else { return Vec::new() };
        let given = all.commonest(0..self.taxonomy.labels().count());
        let every = given.iter().flat_map(|&first| given.iter().map(move |&second| [first, second]));
        let test = |labels: [usize; 2]| {
            let ([first, second], both) =
                (labels.map(|label| all.share(label)), together.get(&labels).copied().unwrap_or(0));
            let (share, expected) =
                (Share { count: both, comments: all.comments }, first.value() * f64::from(second.count));
            let (with, without) = (
                (both.into(), first.count.into()),
                ((second.count - both).into(), (all.comments - first.count).into()),
            );
            let p = (f64::from(both) > expected).then(|| fisher_exact(with, without)).flatten();
            (p.unwrap_or(1.0), Pair { labels, share, expected, is_clear: false })
        };
        let tests: Vec<_> =
            every.filter(|[first, second]| first / self.tones() < second / self.tones()).map(test).collect();
        let mut pairs = holm(tests.iter().map(|&(p, pair)| (p, Pair { is_clear: true, ..pair })), PAIRS_ALPHA);
        // Pearson's residual, since the surest p-values are too small to tell apart.
        let excess = |pair: &Pair| (f64::from(pair.share.count) - pair.expected) / pair.expected.sqrt();
        pairs.sort_by(|a, b| excess(b).total_cmp(&excess(a)));
        let mut others: Vec<_> = tests.into_iter().map(|(_, pair)| pair).collect();
        others.retain(|other| pairs.iter().all(|clear| clear.labels != other.labels));
        others.sort_by_key(|pair| Reverse(pair.share.count));
        pairs.extend(others);
        pairs.into_iter().filter(|pair| pair.share.count >= FEWEST_TOGETHER).take(MOST_PAIRS).collect()
    }
}
