//! Horn's (1965) parallel analysis, against shuffles of the data itself (Buja and Eyuboglu, 1992).
//!
//! Codes are mostly zeros, and normal noise would understate what chance does with them.

use ndarray::Array1;
use rayon::prelude::*;
use serde::Serialize;

use crate::stats::matrix::eigenvalues;
use crate::stats::{Moments, Observations};

/// A factor must beat them all, which is a test at about 1%.
const SHUFFLES: u64 = 100;
/// Chance correlations shrink as 1/√n, so a larger table is shuffled in part and the result scaled.
const MOST_ROWS: usize = 2000;

/// The eigenvalues of the correlations, beside those of chance.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Scree {
    /// Largest first.
    pub eigenvalues: Vec<f64>,
    /// At each rank, the largest that any shuffle gave.
    pub chance: Vec<f64>,
}

impl Scree {
    /// `moments` are those of `data`.
    pub(crate) fn of(data: &Observations, moments: &Moments, seed: u64) -> Self {
        let sample = data.thinned(moments.rows.div_ceil(MOST_ROWS));
        // Centred and of length 1, which no shuffle changes, so that their products are their correlations.
        let mut columns = sample.t().as_standard_layout().into_owned();
        for mut column in columns.rows_mut() {
            column -= column.sum() / column.len() as f64;
            column /= column.dot(&column).sqrt().max(f64::MIN_POSITIVE);
        }
        let shuffled = |round: u64| {
            let (mut columns, mut random) = (columns.clone(), fastrand::Rng::with_seed(seed.wrapping_add(round)));
            for mut column in columns.rows_mut() {
                random.shuffle(column.as_slice_mut().expect("standard layout"));
            }
            let mut correlations = columns.dot(&columns.t());
            correlations.diag_mut().fill(1.0);
            eigenvalues(&correlations)
        };
        let larger = |a: Array1<f64>, b: Array1<f64>| a.iter().zip(&b).map(|(a, b)| a.max(*b)).collect();
        let most = (0..SHUFFLES).into_par_iter().map(shuffled).reduce_with(larger).expect("some shuffles");
        let scale = ((sample.nrows() - 1) as f64 / (moments.rows - 1) as f64).sqrt();
        Self {
            eigenvalues: eigenvalues(&moments.correlations).to_vec(),
            chance: most.iter().map(|value| 1.0 + (value - 1.0) * scale).collect(),
        }
    }

    /// How many eigenvalues in a row stand above chance, and above 1.
    pub fn factors(&self) -> usize {
        self.eigenvalues.iter().zip(&self.chance).take_while(|(seen, chance)| **seen > chance.max(1.0)).count()
    }
}
