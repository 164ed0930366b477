//! Logistic regression by Newton's method, with Firth's penalty where the plain estimate does not exist.

use ndarray::{Array1, Array2, ArrayView1, Axis, s};
use rayon::prelude::*;
use serde::Serialize;
use statrs::function::erf::erfc;

use super::matrix::inverse;
use super::observations::BLOCK;
use super::proportion::Z;
use super::{Interval, Observations};

/// Under separation a coefficient grows by about 1 a step for ever; otherwise ten steps are plenty.
const MOST_STEPS: usize = 20;
const MOST_PENALISED_STEPS: usize = 200;
/// The longest step in any coefficient, which keeps the first ones from overshooting.
const LONGEST_STEP: f64 = 4.0;
const SETTLED: f64 = 1e-6;
/// From this many rows, a fit to one in [`THINNING`] gives the start, which spares half of the steps.
const MANY_ROWS: usize = 20_000;
const THINNING: usize = 16;

/// A fitted model of the chance of "yes".
#[derive(Clone, Debug, PartialEq)]
pub struct Logistic {
    /// The log odds when every column is 0.
    pub intercept: Coefficient,
    /// One for each column.
    pub slopes: Vec<Coefficient>,
    /// McFadden's: 1 − ln L / ln L₀.
    pub pseudo_r2: f64,
    /// Whether the outcomes were separated, so that this is Firth's (1993) estimate.
    pub penalised: bool,
}

/// A change in log odds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Coefficient {
    /// The estimate.
    #[serde(rename = "coefficient")]
    pub value: f64,
    /// From the inverse of the information.
    pub standard_error: f64,
}

impl Coefficient {
    /// Wald's, in log odds.
    pub fn interval(self) -> Interval {
        Interval { low: self.value - Z * self.standard_error, high: self.value + Z * self.standard_error }
    }

    /// Of Wald's two-sided test.
    pub fn p(self) -> f64 {
        erfc((self.value / self.standard_error).abs() / std::f64::consts::SQRT_2)
    }
}

/// From log odds to a probability.
pub fn probability(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// The log likelihood at some coefficients, with its gradient and the information.
struct Slope {
    likelihood: f64,
    gradient: Array1<f64>,
    information: Array2<f64>,
}

impl Logistic {
    /// `None` if the outcomes are all alike, or a column is constant or a linear function of others.
    pub fn fit(data: &Observations, outcomes: &[bool]) -> Option<Self> {
        let share = outcomes.iter().filter(|&&yes| yes).count() as f64 / outcomes.len() as f64;
        (share > 0.0 && share < 1.0).then_some(())?;
        Self::climb(data, outcomes, share, false).or_else(|| Self::climb(data, outcomes, share, true))
    }

    /// Each row's log odds.
    pub fn log_odds(&self, data: &Observations) -> Array1<f64> {
        data.weighted(&Array1::from_iter(self.slopes.iter().map(|slope| slope.value))) + self.intercept.value
    }

    fn climb(data: &Observations, outcomes: &[bool], share: f64, penalised: bool) -> Option<Self> {
        let mut at = Array1::zeros(data.dim().1 + 1);
        at[0] = (share / (1.0 - share)).ln();
        if outcomes.len() >= MANY_ROWS {
            let some: Vec<_> = outcomes.iter().copied().step_by(THINNING).collect();
            if let Some(rough) = Self::climb(&Observations::Any(data.thinned(THINNING)), &some, share, penalised) {
                at = std::iter::once(rough.intercept).chain(rough.slopes).map(|one| one.value).collect();
            }
        }
        let (mut step, mut best) = (Array1::zeros(at.len()), f64::NEG_INFINITY);
        for _ in 0..if penalised { MOST_PENALISED_STEPS } else { MOST_STEPS } {
            let Slope { likelihood, gradient, information } = slope(data, outcomes, at.view(), None);
            let height = |(_, log_determinant): &(_, f64)| likelihood + f64::from(penalised) * log_determinant / 2.0;
            let Some(found) = inverse(&information).filter(|found| height(found) >= best - SETTLED) else {
                // The last step went too far: go back half of it.
                step /= 2.0;
                at -= &step;
                continue;
            };
            best = height(&found);
            let covariance = found.0;
            let gradient =
                if penalised { slope(data, outcomes, at.view(), Some(&covariance)).gradient } else { gradient };
            step = covariance.dot(&gradient);
            let longest = step.iter().fold(0.0, |most: f64, change| most.max(change.abs()));
            step *= (LONGEST_STEP / longest).min(1.0);
            at += &step;
            if longest < if penalised { 100.0 * SETTLED } else { SETTLED } {
                let coefficient =
                    |(&value, variance): (&f64, &f64)| Coefficient { value, standard_error: variance.sqrt() };
                let mut all = at.iter().zip(covariance.diag()).map(coefficient);
                let null = outcomes.len() as f64 * (share * share.ln() + (1.0 - share) * (1.0 - share).ln());
                let pseudo_r2 = (1.0 - likelihood / null).max(0.0);
                return Some(Self { intercept: all.next()?, slopes: all.collect(), pseudo_r2, penalised });
            }
        }
        None
    }
}

/// With a `covariance`, the gradient is Firth's: Σ (y − p + h(½ − p)) x, h being the leverage.
fn slope(data: &Observations, outcomes: &[bool], at: ArrayView1<f64>, covariance: Option<&Array2<f64>>) -> Slope {
    let width = at.len();
    let of_block = |(block, outcomes): (usize, &[bool])| {
        let (mut likelihood, mut gradient) = (0.0, vec![0.0; width]);
        let mut rows = Array2::ones((outcomes.len(), width));
        rows.slice_mut(s![.., 1..]).assign(&data.block(block));
        let spreads = covariance.map(|covariance| (rows.dot(covariance) * &rows).sum_axis(Axis(1)));
        for (index, (mut row, &yes)) in rows.rows_mut().into_iter().zip(outcomes).enumerate() {
            // Worked from the chance of the other outcome, which stays exact when it is tiny.
            let sign = if yes { 1.0 } else { -1.0 };
            let miss = probability(-sign * row.dot(&at));
            let weight = miss * (1.0 - miss);
            let leverage = spreads.as_ref().map_or(0.0, |spreads| weight * spreads[index]);
            likelihood += (-miss).ln_1p();
            let (residual, root) = (sign * (miss + leverage * (miss - 0.5)), weight.sqrt());
            for (sum, value) in gradient.iter_mut().zip(row.as_slice_mut().expect("standard layout")) {
                *sum += residual * *value;
                *value *= root;
            }
        }
        Slope { likelihood, gradient: gradient.into(), information: rows.t().dot(&rows) }
    };
    let add = |a: Slope, b: Slope| Slope {
        likelihood: a.likelihood + b.likelihood,
        gradient: a.gradient + b.gradient,
        information: a.information + b.information,
    };
    // Added in order, so that the result does not depend on the threads.
    Vec::from_par_iter(outcomes.par_chunks(BLOCK).enumerate().map(of_block)).into_iter().reduce(add).expect("some rows")
}
