//! Exploratory factor analysis on Pearson correlations, as R's `psych` and Python's `factor_analyzer` do it.

mod adequacy;
mod parallel;
mod rotation;

use ndarray::{Array1, Array2, Axis, s};

use super::matrix::{eigen, inverse};
use super::{Moments, Observations};
pub use adequacy::{Adequacy, cronbach_alpha};
pub use parallel::Scree;
pub use rotation::Rotation;

/// Keeps a Heywood case from explaining more than all of an item.
const MOST_COMMUNALITY: f64 = 0.995;
const MOST_ROUNDS: usize = 2000;
const SETTLED: f64 = 1e-7;

/// Common factors, the one that explains most first.
#[derive(Clone, Debug)]
pub struct Factors {
    /// The pattern: a row for each item, a column for each factor.
    pub loadings: Array2<f64>,
    /// The share of the items' total variance that each factor explains.
    pub variances: Array1<f64>,
    /// From standardised items to scores.
    weights: Array2<f64>,
}

impl Factors {
    /// Up to `count` factors by minimum residuals. `None` if the correlations are singular or hold no factor.
    pub fn extract(moments: &Moments, count: usize, rotation: Rotation) -> Option<Self> {
        let (precision, _) = inverse(&moments.correlations)?;
        let unrotated = minimum_residuals(&moments.correlations, 1.0 - precision.diag().mapv(f64::recip), count);
        let (mut pattern, mut structure) = rotation.apply(unrotated)?;
        for (mut pattern, mut structure) in pattern.columns_mut().into_iter().zip(structure.columns_mut()) {
            let sign = pattern.sum().signum();
            pattern *= sign;
            structure *= sign;
        }
        let variances = (&pattern * &structure).sum_axis(Axis(0)) / pattern.nrows() as f64;
        let mut order: Vec<_> = (0..variances.len()).collect();
        order.sort_by(|&a, &b| variances[b].total_cmp(&variances[a]));
        Some(Self {
            loadings: pattern.select(Axis(1), &order),
            variances: variances.select(Axis(0), &order),
            // Thurstone's regression method: R⁻¹ times the structure.
            weights: precision.dot(&structure.select(Axis(1), &order)),
        })
    }

    /// Each row's score on each factor. `moments` are those that the factors were extracted from.
    pub fn scores(&self, data: &Observations, moments: &Moments) -> Observations {
        let weights = &self.weights / &moments.deviations.view().insert_axis(Axis(1));
        let mut scores = Array2::zeros((0, weights.ncols()));
        data.blocks().for_each(|block| scores.append(Axis(0), block.dot(&weights).view()).expect("as many columns"));
        Observations::Any(scores - moments.means.dot(&weights))
    }
}

/// Iterated principal axes, whose fixed point is the least-squares fit (Harman and Jones, 1966).
fn minimum_residuals(correlations: &Array2<f64>, mut communalities: Array1<f64>, count: usize) -> Array2<f64> {
    let (mut reduced, mut loadings) = (correlations.clone(), Array2::zeros((0, 0)));
    for _ in 0..MOST_ROUNDS {
        reduced.diag_mut().assign(&communalities);
        let (values, vectors) = eigen(&reduced);
        let count = values.iter().take(count).take_while(|&&value| value > SETTLED).count();
        loadings = &vectors.slice(s![.., ..count]) * &values.slice(s![..count]).mapv(f64::sqrt);
        let next = (&loadings * &loadings).sum_axis(Axis(1)).mapv(|share: f64| share.min(MOST_COMMUNALITY));
        if (&next - &communalities).iter().all(|change| change.abs() < SETTLED) {
            break;
        }
        communalities = next;
    }
    loadings
}
