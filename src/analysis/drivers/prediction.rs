//! The paper's test of prediction: a stratified 80/20 split, in which only the training part is oversampled.

use fastrand::Rng;
use ndarray::Axis;
use rayon::prelude::*;
use serde::Serialize;

use super::{Options, Rated};
use crate::learn::classifier::{Example, Pace, Perceptron};
use crate::stats::{Confusion, Logistic, Moments};

/// One part is held out, be it for the test, a fold or early stopping.
const PARTS: usize = 5;
/// The grid is searched on at most this many training rows.
const SEARCH_ROWS: usize = 1000;
const RATES: [f32; 2] = [0.001, 0.01];
const BATCHES: [usize; 2] = [32, 128];

/// A way to predict.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Predictor {
    /// On all the codes.
    LogisticRegression,
    /// 64-128-64-32.
    NeuralNetwork,
    /// Always the commoner answer of the training part.
    MajorityBaseline,
}

/// How a model did on the held-out rows. "Positive" is dissatisfied: the paper's high alert.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Performance {
    /// Which model.
    pub model: Predictor,
    /// From 0 to 1.
    pub accuracy: Option<f64>,
    /// For the dissatisfied.
    pub f1: Option<f64>,
    /// For the satisfied.
    pub f1_satisfied: Option<f64>,
    /// For the dissatisfied; `None` if the model never predicts them.
    pub precision: Option<f64>,
    /// For the dissatisfied.
    pub recall: Option<f64>,
    /// The counts.
    pub confusion: Confusion,
    /// What the grid search chose.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chosen: Option<Pace>,
}

/// A row's place, and whether it is dissatisfied.
type Case = (usize, bool);

/// Nothing if the training part can't be fitted.
pub(super) fn compare(rated: &Rated, options: &Options) -> Vec<Performance> {
    let mut random = Rng::with_seed(options.seed);
    let mut cases: Vec<Case> = rated.satisfied.iter().map(|satisfied| !satisfied).enumerate().collect();
    random.shuffle(&mut cases);
    let (training, test) = split(&cases, 0);
    let Some(odds) = regress(rated, &oversample(&training, &mut random), &test) else { return Vec::new() };

    let mut results =
        vec![Performance::of(Predictor::LogisticRegression, &test, odds.into_iter().map(|odds| odds > 0.0))];
    if !options.no_network {
        let values: Vec<f32> = rated.values.rows().flatten().map(|value| value as f32).collect();
        let network = Network { rows: values.chunks(rated.codes.len()).collect(), seed: options.seed };
        let pace = network.search(&training);
        results.push(Performance { chosen: Some(pace), ..network.trial(&training, &test, pace) });
    }
    let commoner = 2 * training.iter().filter(|(_, alert)| *alert).count() > training.len();
    results.push(Performance::of(Predictor::MajorityBaseline, &test, std::iter::repeat(commoner)));
    results
}

/// The test rows' log odds. Codes that the training part can't tell apart are left out.
fn regress(rated: &Rated, training: &[Case], test: &[Case]) -> Option<Vec<f64>> {
    let rows = |cases: &[Case]| rated.values.select(Axis(0), &Vec::from_iter(cases.iter().map(|(row, _)| *row)));
    let (mut known, mut unknown) = (rows(training), rows(test));
    let moments = Moments::of(&known);
    let usable: Vec<_> = moments.independent_columns().into_iter().filter(|&at| moments.deviations[at] > 0.0).collect();
    if usable.len() < known.dim().1 {
        (known, unknown) = (known.select(Axis(1), &usable), unknown.select(Axis(1), &usable));
    }
    let fit = Logistic::fit(&known, &Vec::from_iter(training.iter().map(|(_, alert)| *alert)))?;
    Some(fit.log_odds(&unknown).to_vec())
}

struct Network<'a> {
    rows: Vec<&'a [f32]>,
    seed: u64,
}

impl Network<'_> {
    /// The pace with the best mean F1 of both classes, over five folds.
    fn search(&self, training: &[Case]) -> Pace {
        // Each class keeps its share, and enough rows for every fold.
        let class = |which: bool| {
            let members: Vec<_> = training.iter().copied().filter(|(_, alert)| *alert == which).collect();
            let count = (members.len() * SEARCH_ROWS / training.len()).max(10 * PARTS);
            members.into_iter().take(count)
        };
        let sample: Vec<_> = class(true).chain(class(false)).collect();
        let merit = |pace: Pace| {
            let fold = |part: usize| {
                let (training, test) = split(&sample, part);
                let Performance { f1, f1_satisfied, .. } = self.trial(&training, &test, pace);
                f1.unwrap_or(0.0) + f1_satisfied.unwrap_or(0.0)
            };
            (Vec::from_par_iter((0..PARTS).into_par_iter().map(fold)).iter().sum::<f64>(), pace)
        };
        let grid = RATES.map(|learning_rate| BATCHES.map(|batch| Pace { learning_rate, batch })).concat();
        let merits: Vec<_> = grid.into_par_iter().map(merit).collect();
        merits.into_iter().rev().max_by(|a, b| a.0.total_cmp(&b.0)).expect("a grid").1
    }

    /// The rows for early stopping are set apart before oversampling, so that none is also trained on.
    fn trial(&self, training: &[Case], test: &[Case], pace: Pace) -> Performance {
        let examples =
            |cases: &[Case]| -> Vec<Example> { cases.iter().map(|&(row, alert)| (self.rows[row], alert)).collect() };
        let ((fitting, stopping), mut random) = (split(training, 0), Rng::with_seed(self.seed));
        let [fitting, stopping] = [fitting, stopping].map(|cases| examples(&oversample(&cases, &mut random)));
        let odds = Perceptron::train(&fitting, &stopping, pace, &mut random).log_odds(&examples(test));
        Performance::of(Predictor::NeuralNetwork, test, odds.into_iter().map(|odds| odds > 0.0))
    }
}

/// The rest, and one fifth of each class.
fn split(cases: &[Case], part: usize) -> (Vec<Case>, Vec<Case>) {
    let mut seen = [0, 0];
    cases.iter().partition(|(_, alert)| {
        seen[usize::from(*alert)] += 1;
        (seen[usize::from(*alert)] - 1) % PARTS != part
    })
}

/// Draws from the smaller class until both are as large, and shuffles.
fn oversample(cases: &[Case], random: &mut Rng) -> Vec<Case> {
    let (yes, no): (Vec<Case>, Vec<Case>) = cases.iter().partition(|(_, alert)| *alert);
    let (lacking, smaller) = (yes.len().abs_diff(no.len()), if yes.len() < no.len() { yes } else { no });
    let mut all = cases.to_vec();
    all.extend((0..lacking).filter_map(|_| random.choice(&smaller).copied()));
    random.shuffle(&mut all);
    all
}

impl Performance {
    fn of(model: Predictor, test: &[Case], predictions: impl Iterator<Item = bool>) -> Self {
        let one = |(&(_, truth), said): (&Case, bool)| {
            Confusion::from_totals(1, truth.into(), said.into(), (truth && said).into())
        };
        let confusion: Confusion = test.iter().zip(predictions).map(one).sum();
        Self {
            model,
            accuracy: confusion.accuracy(),
            f1: confusion.f1(),
            f1_satisfied: Confusion { true_positives: confusion.true_negatives, ..confusion }.f1(),
            precision: confusion.precision(),
            recall: confusion.recall(),
            confusion,
            chosen: None,
        }
    }
}
