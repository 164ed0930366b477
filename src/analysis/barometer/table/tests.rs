//! Attacks random tables with linear algebra, which shares nothing with the network that protects them.

use foldhash::HashMap;
use jiff::civil::date;

use super::{Cell, Counts, Key, Period, Place, Standing, Table};
use crate::analysis::barometer::Grain;

const MINIMUM: u32 = 10;
const SIZES: [u32; 12] = [0, 0, 1, 2, 4, 6, 9, 10, 11, 25, 40, 90];

/// Up to five wards in up to two divisions, over up to four periods, one of them undated.
struct Hospital {
    cells: Vec<(Cell, u32)>,
    divisions: Vec<Option<usize>>,
    table: Table,
}

impl Hospital {
    fn random(seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let divisions: Vec<_> = (0..random.usize(1..=5)).map(|_| random.usize(0..3).checked_sub(1)).collect();
        let days = [None, Some(date(2025, 1, 1)), Some(date(2025, 4, 1)), Some(date(2025, 7, 1))];
        let mut cells = Vec::new();
        for &day in &days[random.usize(0..4)..] {
            let period = Period::of(day, Grain::Quarter);
            cells.extend((0..divisions.len()).map(|ward| ((ward, period), random.choice(SIZES).unwrap())));
        }
        cells.retain(|&(_, comments)| comments > 0);
        Self::of(cells, divisions)
    }

    fn of(cells: Vec<(Cell, u32)>, divisions: Vec<Option<usize>>) -> Self {
        let standing = |(ward, &division)| Standing { division, is_spare: ward == 0, ..Standing::default() };
        let wards: Vec<_> = divisions.iter().enumerate().map(standing).collect();
        let mut counts: HashMap<Cell, Counts> = HashMap::default();
        cells.iter().for_each(|&(cell, comments)| counts.entry(cell).or_default().comments = comments);
        Self { table: Table::new(&counts, &wards, MINIMUM), cells, divisions }
    }

    fn vector(&self, takes: impl Fn(Cell) -> bool) -> Vec<f64> {
        self.cells.iter().map(|&(cell, _)| f64::from(takes(cell))).collect()
    }

    /// The cells that a figure adds up.
    fn sum(&self, (place, when): Key) -> Vec<f64> {
        let partial = self.table.get(place, when).is_some_and(|group| group.partial);
        self.vector(|(ward, period)| {
            let within = [Some(Place::Hospital), Some(Place::Ward(ward)), self.divisions[ward].map(Place::Division)];
            let counted = if partial {
                self.table.get(place, Some(period)).is_some()
            } else {
                !self.table.left_out.contains(&period)
            };
            within.contains(&Some(place)) && when.map_or(counted, |when| when == period)
        })
    }

    fn suppressed(&self) -> impl Iterator<Item = Key> {
        self.table.groups.iter().filter(|(_, group)| group.is_none()).map(|(&key, _)| key)
    }

    fn published(&self) -> Vec<Vec<f64>> {
        self.table.groups.iter().filter(|(_, group)| group.is_some()).map(|(&key, _)| self.sum(key)).collect()
    }

    /// Whether some mix of these sums involves only cells that have, together, too few comments.
    fn leaks(&self, sums: &[Vec<f64>]) -> bool {
        let full = rank(sums.to_vec());
        let mut sets = vec![(Vec::new(), 0)];
        for (index, &(_, comments)) in self.cells.iter().enumerate() {
            let larger = sets.iter().map(|(set, size)| ([&set[..], &[index]].concat(), size + comments));
            sets.extend(Vec::from_iter(larger.filter(|(_, size)| *size < MINIMUM)));
        }
        // Blanking a set of cells lowers the rank exactly when a mix lies within that set.
        sets.iter().any(|(set, _)| {
            let mut blanked = sums.to_vec();
            blanked.iter_mut().for_each(|sum| set.iter().for_each(|&cell| sum[cell] = 0.0));
            rank(blanked) < full
        })
    }
}

fn rank(mut rows: Vec<Vec<f64>>) -> usize {
    let mut rank = 0;
    while let Some(row) = rows.pop() {
        let Some(pivot) = row.iter().position(|value| value.abs() > 1e-9) else { continue };
        rank += 1;
        for other in &mut rows {
            let times = other[pivot] / row[pivot];
            other.iter_mut().zip(&row).for_each(|(value, by)| *value -= times * by);
        }
    }
    rank
}

fn spans(sums: &[Vec<f64>], vector: Vec<f64>) -> bool {
    rank([sums, &[vector]].concat()) == rank(sums.to_vec())
}

fn hospitals() -> impl Iterator<Item = (u64, Hospital)> {
    (0..400).map(|seed| (seed, Hospital::random(seed)))
}

#[test]
fn no_sum_or_difference_of_shown_figures_isolates_a_small_group_or_gives_a_suppressed_figure() {
    for (seed, hospital) in hospitals() {
        let published = hospital.published();
        assert!(!hospital.leaks(&published), "seed {seed}");
        for key in hospital.suppressed() {
            assert!(!spans(&published, hospital.sum(key)), "seed {seed}: {key:?}");
        }
    }
}

#[test]
fn showing_any_one_suppressed_figure_would_expose_a_small_group() {
    let mut protectors = 0;
    for (seed, hospital) in hospitals() {
        for key in hospital.suppressed() {
            let sum = hospital.sum(key);
            let comments: f64 = sum.iter().zip(&hospital.cells).map(|(taken, cell)| taken * f64::from(cell.1)).sum();
            protectors += u32::from(comments >= MINIMUM.into());
            assert!(hospital.leaks(&[hospital.published(), vec![sum]].concat()), "seed {seed}: {key:?}");
        }
    }
    assert!(protectors > 100, "the tables are too easy");
}

#[test]
fn counting_the_quotes_that_share_a_ward_and_period_tells_nothing_new() {
    for (seed, hospital) in hospitals() {
        let published = hospital.published();
        for placing in hospital.cells.iter().filter_map(|&(cell, _)| hospital.table.placing(cell)) {
            let alike = hospital.vector(|cell| hospital.table.placing(cell) == Some(placing));
            assert!(spans(&published, alike), "seed {seed}: {placing:?}");
        }
    }
}

#[test]
fn forwarded_editions_that_each_add_a_period_isolate_no_small_group_between_them() {
    let mut leaks_with_true_totals = 0;
    for (seed, hospital) in hospitals() {
        // A whole period that is too small is another matter: the hospital's own total gives it away.
        let periods: Vec<_> = hospital.table.row(Place::Hospital).filter_map(|(when, _)| when).collect();
        if hospital.table.periods(Place::Hospital).count() < periods.len() {
            continue;
        }
        let (mut forwarded, mut internal) = (Vec::new(), Vec::new());
        for last in periods {
            // Cells come in the order of their periods, so an edition's are the first of the last edition's.
            let end = hospital.cells.iter().rposition(|((_, period), _)| *period == last).unwrap();
            let mut edition = Hospital::of(hospital.cells[..=end].to_vec(), hospital.divisions.clone());
            internal.extend(edition.published());
            edition.table = edition.table.without_hidden_periods();
            forwarded.extend(edition.published());
        }
        forwarded.iter_mut().chain(&mut internal).for_each(|sum| sum.resize(hospital.cells.len(), 0.0));
        assert!(!hospital.leaks(&forwarded), "seed {seed}");
        leaks_with_true_totals += u32::from(hospital.leaks(&internal));
    }
    assert!(leaks_with_true_totals > 10, "the tables are too easy");
}
