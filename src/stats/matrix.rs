//! The few matrix operations that factor analysis and regression share.

use linfa_linalg::cholesky::{Cholesky, InverseC};
use linfa_linalg::eigh::{EigSort, EigValsh, Eigh};
use ndarray::{Array1, Array2};

use super::Observations;

/// A column is redundant when the others leave less than this share of its variance unexplained.
const REDUNDANT: f64 = 1e-7;

/// The columns' means, spreads and Pearson correlations.
#[derive(Clone, Debug)]
pub struct Moments {
    /// How many rows there were.
    pub rows: usize,
    /// One for each column.
    pub means: Array1<f64>,
    /// The sample standard deviations.
    pub deviations: Array1<f64>,
    /// A constant column has 0 with every other.
    pub correlations: Array2<f64>,
}

impl Moments {
    /// Of a table with at least two rows.
    pub fn of(data: &Observations) -> Self {
        let (rows, width) = data.dim();
        let means = Array1::from(data.fold_columns(0.0, |sum, value| *sum += value)) / rows as f64;
        let mut products = Array2::<f64>::zeros((width, width));
        for block in data.blocks() {
            let centred = block - &means;
            products += &centred.t().dot(&centred);
        }
        let norms = products.diag().mapv(f64::sqrt);
        let correlations = Array2::from_shape_fn((width, width), |(i, j)| match norms[i] * norms[j] {
            _ if i == j => 1.0,
            0.0 => 0.0,
            scale => products[[i, j]] / scale,
        });
        Self { rows, means, deviations: norms / ((rows - 1) as f64).sqrt(), correlations }
    }

    /// The columns that are no linear function of those before them, by Cholesky's pivots.
    pub fn independent_columns(&self) -> Vec<usize> {
        let mut kept: Vec<(usize, Vec<f64>)> = Vec::new();
        for column in 0..self.means.len() {
            let mut row: Vec<f64> = Vec::new();
            for (earlier, theirs) in &kept {
                let shared: f64 = row.iter().zip(theirs).map(|(a, b)| a * b).sum();
                row.push((self.correlations[[column, *earlier]] - shared) / theirs[row.len()]);
            }
            let unexplained = 1.0 - row.iter().map(|value| value * value).sum::<f64>();
            if unexplained > REDUNDANT {
                row.push(unexplained.sqrt());
                kept.push((column, row));
            }
        }
        kept.into_iter().map(|(column, _)| column).collect()
    }

    /// Each column's variance inflation factor, 1 / (1 − R²) on the others.
    pub fn inflation(&self) -> Option<Array1<f64>> {
        inverse(&self.correlations).map(|(inverse, _)| inverse.diag().to_owned())
    }
}

/// The inverse of a positive definite matrix, and the logarithm of its determinant.
pub(super) fn inverse(matrix: &Array2<f64>) -> Option<(Array2<f64>, f64)> {
    let log_determinant = 2.0 * matrix.cholesky().ok()?.diag().mapv(f64::ln).sum();
    Some((matrix.invc().ok()?, log_determinant)).filter(|_| log_determinant.is_finite())
}

/// A symmetric matrix's eigenvalues, largest first, with their vectors as columns.
pub(super) fn eigen(matrix: &Array2<f64>) -> (Array1<f64>, Array2<f64>) {
    matrix.eigh().expect("a square matrix").sort_eig_desc()
}

pub(super) fn eigenvalues(matrix: &Array2<f64>) -> Array1<f64> {
    matrix.eigvalsh().expect("a square matrix").sort_eig_desc()
}
