//! Whether items share enough to be factored, and whether a factor's items hang together.

use serde::Serialize;
use statrs::function::gamma::checked_gamma_ur;

use crate::stats::Moments;
use crate::stats::matrix::inverse;

/// The two usual checks before a factor analysis.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Adequacy {
    /// Kaiser, Meyer and Olkin's measure: Σr² / (Σr² + Σq²), q being the partial correlations.
    pub kmo: Option<f64>,
    /// Bartlett's (1951) test of sphericity: −(n − 1 − (2p + 5)/6) · ln |R|.
    pub bartlett_chi2: f64,
    /// p(p − 1)/2.
    pub bartlett_df: usize,
    /// The chance of such correlations among unrelated items.
    pub bartlett_p: f64,
}

impl Adequacy {
    /// `None` with one item, or if the correlations are singular.
    pub(crate) fn of(Moments { rows, correlations, .. }: &Moments) -> Option<Self> {
        let (items, (precision, log_determinant)) = (correlations.nrows(), inverse(correlations)?);
        let (mut plain, mut partial) = (0.0, 0.0);
        for ((i, j), correlation) in correlations.indexed_iter().filter(|((i, j), _)| i < j) {
            plain += correlation * correlation;
            partial += precision[[i, j]].powi(2) / (precision[[i, i]] * precision[[j, j]]);
        }
        let chi2 = (-(*rows as f64 - 1.0 - (2.0 * items as f64 + 5.0) / 6.0) * log_determinant).max(0.0);
        let df = items * (items - 1) / 2;
        (df > 0).then(|| Self {
            kmo: (plain > 0.0).then(|| plain / (plain + partial)),
            bartlett_chi2: chi2,
            bartlett_df: df,
            bartlett_p: checked_gamma_ur(df as f64 / 2.0, chi2 / 2.0).unwrap_or(1.0),
        })
    }
}

/// Cronbach's (1951) α = k/(k − 1) · (1 − Σ item variances / variance of the sum).
///
/// Each item is a column, with −1 if it is keyed in reverse and else 1. `None` with fewer than two.
pub fn cronbach_alpha(Moments { deviations, correlations, .. }: &Moments, items: &[(usize, f64)]) -> Option<f64> {
    let covariance =
        |(i, a): (usize, f64), (j, b): (usize, f64)| a * b * correlations[[i, j]] * deviations[i] * deviations[j];
    let own: f64 = items.iter().map(|&item| covariance(item, item)).sum();
    let total: f64 = items.iter().flat_map(|&a| items.iter().map(move |&b| covariance(a, b))).sum();
    let count = items.len() as f64;
    (items.len() > 1 && total > 0.0).then(|| count / (count - 1.0) * (1.0 - own / total))
}
