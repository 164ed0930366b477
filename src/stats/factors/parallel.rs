//! Horn's (1965) parallel analysis, against shuffles of the data itself (Buja and Eyuboglu, 1992).
//!
//! Codes are mostly zeros, and normal noise would understate what chance does with them.

use ndarray::{Array1, ArrayView2, s};
use rayon::prelude::*;
use serde::Serialize;

use crate::stats::Moments;
use crate::stats::matrix::eigenvalues;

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
    pub(crate) fn of(data: ArrayView2<f64>, moments: &Moments, seed: u64) -> Self {
        let sample = data.slice(s![..;data.nrows().div_ceil(MOST_ROWS), ..]);
        let columns = sample.t().as_standard_layout().into_owned();
        let shuffled = |round: u64| {
            let (mut columns, mut random) = (columns.clone(), fastrand::Rng::with_seed(seed.wrapping_add(round)));
            for mut column in columns.rows_mut() {
                random.shuffle(column.as_slice_mut().expect("standard layout"));
            }
            eigenvalues(&Moments::of(columns.t()).correlations)
        };
        let larger = |a: Array1<f64>, b: Array1<f64>| a.iter().zip(&b).map(|(a, b)| a.max(*b)).collect();
        let most = (0..SHUFFLES).into_par_iter().map(shuffled).reduce_with(larger).expect("some shuffles");
        let scale = ((sample.nrows() - 1) as f64 / (data.nrows() - 1) as f64).sqrt();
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
