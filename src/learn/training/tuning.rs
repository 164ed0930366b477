//! Chooses hyperparameters, calibration and thresholds by cross-validation within the rows that it is given.

use rayon::prelude::*;

use super::corpus::{Corpus, Row, Split};
use super::scores::{confusions, macro_f1, micro_f1};
use super::{Error, Search};
use crate::learn::classifier::{Spotter, add_scaled};
use crate::learn::model::calibration::Calibration;
use crate::learn::model::thresholds::Thresholds;
use crate::learn::model::{Candidate, Cardinality, Fitted};

const FOLDS: usize = 4;
/// Held-out rows beyond these would change no choice, so large data are spared some folds.
const ENOUGH_ROWS: usize = 6000;
/// The threshold of a class of average frequency.
const LEVELS: [f32; 7] = [0.5, 0.45, 0.4, 0.35, 0.3, 0.25, 0.2];
/// A threshold goes with its class's frequency to one of these powers, so a rare class may need less.
const LIFTS: [f32; 6] = [0.0, 0.1, 0.2, 0.3, 0.4, 0.5];

/// A candidate, and what cross-validation made of it.
pub(super) struct Trial {
    pub candidate: Candidate,
    /// The mean of micro and macro F1.
    pub merit: f64,
    calibration: Calibration,
    thresholds: Thresholds,
}

impl Corpus<'_> {
    /// The best trial of each learner, the best of all first.
    pub fn tune<'a>(&self, rows: &[&'a Row<'a>]) -> Result<Vec<Trial>, Error> {
        let (training, classes) = (self.training, self.classes.len());
        if training.search == Search::None {
            return Ok(vec![Trial {
                candidate: training.grid(training.learners[0])[0],
                merit: 0.0,
                calibration: Calibration::none(classes, self.cardinality == Cardinality::One),
                thresholds: Thresholds { cardinality: self.cardinality, levels: vec![0.5; classes] },
            }]);
        }
        let (mut splits, mut held_out) = (self.splits(rows, FOLDS), 0);
        splits.retain(|split| {
            held_out += split.held_out.len();
            held_out - split.held_out.len() < ENOUGH_ROWS
        });
        if splits.is_empty() || splits.iter().any(|split| split.taught.is_empty()) {
            return Err(Error::CannotSplit);
        }
        let truths = Vec::from_iter(splits.iter().flat_map(|split| &split.held_out).map(|row| &row.truth[..]));
        let counts = self.counts(rows);
        let spotted: Vec<_> = splits.par_iter().map(|split| self.spotted(split)).collect();
        let mut trials = training.search(|candidates| {
            let folds: Vec<_> = (&splits, &spotted)
                .into_par_iter()
                .map(|(split, spotted)| self.held_out_scores(split, spotted, candidates))
                .collect();
            let trials = candidates.par_iter().enumerate().map(|(index, &candidate)| {
                let scores = Vec::from_iter(folds.iter().flat_map(|fold| &fold[index]).cloned());
                self.trial(candidate, &scores, &truths, &counts)
            });
            trials.collect()
        });
        trials.sort_by(|a, b| b.merit.total_cmp(&a.merit));
        let mut seen = Vec::new();
        trials.retain(|trial| {
            seen.push(trial.candidate.learner);
            !seen[..seen.len() - 1].contains(&trial.candidate.learner)
        });
        Ok(trials)
    }

    /// Each trial's model, taught these rows.
    pub fn fit(&self, rows: &[&Row], trials: &[Trial]) -> Vec<Fitted> {
        let ((vocabulary, lessons), (spotter, scanner)) =
            rayon::join(|| self.lessons(rows), || (self.spotter(rows), self.scanner(rows)));
        let fitted = trials.par_iter().map(|trial| Fitted {
            classes: self.classes.clone(),
            reader: self.reader.clone(),
            spotter: spotter.clone().map(|spotter| (spotter, trial.candidate.learner.spotter_share())),
            scanner: scanner.clone().zip(Some(trial.candidate.learner.spotter_share()).filter(|share| *share > 0.0)),
            vocabulary: vocabulary.clone(),
            learned: trial.candidate.fit(&lessons),
            calibration: trial.calibration.clone(),
            thresholds: trial.thresholds.clone(),
        });
        fitted.collect()
    }

    /// For each candidate and each held-out row, the score of each class.
    fn held_out_scores(&self, split: &Split, spotted: &[Vec<f32>], candidates: &[Candidate]) -> Vec<Vec<Vec<f32>>> {
        let (vocabulary, lessons) = self.lessons(&split.taught);
        let inputs = Vec::from_iter(split.held_out.iter().map(|row| row.reading.input(&vocabulary)));
        let scores = candidates.par_iter().map(|candidate| {
            let (learned, share) = (candidate.fit(&lessons), candidate.learner.spotter_share());
            let mut scores = Vec::from_iter(inputs.iter().map(|input| learned.scores(input)));
            scores.iter_mut().zip(spotted).for_each(|(scores, logits)| add_scaled(scores, share, logits));
            scores
        });
        scores.collect()
    }

    /// With embeddings only.
    fn spotter(&self, rows: &[&Row]) -> Option<Spotter> {
        let texts = Vec::from_iter(rows.iter().map(|row| (&row.reading.tokens[..], &row.truth[..])));
        (!texts.first()?.0.is_empty()).then(|| Spotter::fit(&texts, self.classes.len(), self.training.seed))
    }

    /// The sum of the spotter's and the scanner's logits for each held-out row, which no hyperparameter changes.
    fn spotted(&self, split: &Split) -> Vec<Vec<f32>> {
        let (spotter, scanner) = (self.spotter(&split.taught), self.scanner(&split.taught));
        let logits = |Row { reading, .. }: &&Row| {
            let mut sums = vec![0.0; self.classes.len()];
            spotter.iter().for_each(|spotter| add_scaled(&mut sums, 1.0, &spotter.logits(&reading.tokens)));
            scanner.iter().for_each(|scanner| add_scaled(&mut sums, 1.0, &scanner.scores(&reading.spots)));
            sums
        };
        split.held_out.iter().map(logits).collect()
    }

    fn trial(&self, candidate: Candidate, scores: &[Vec<f32>], truths: &[&[usize]], counts: &[usize]) -> Trial {
        let (cardinality, one_label) = (self.cardinality, self.cardinality == Cardinality::One);
        let calibration = Calibration::fit(scores, truths, one_label);
        let probabilities = Vec::from_iter(scores.iter().map(|scores| calibration.probabilities(scores)));
        let mean = counts.iter().sum::<usize>().max(1) as f32 / counts.len() as f32;
        let levels = if one_label { &LEVELS[..1] } else { &LEVELS };
        let tried =
            LIFTS.iter().flat_map(|lift| levels.iter().map(move |level| (level, lift))).map(|(level, &lift)| {
                let levels = counts.iter().map(|&count| level * (count.max(1) as f32 / mean).powf(lift)).collect();
                let thresholds = Thresholds { cardinality, levels };
                let given = probabilities.iter().map(|probabilities| thresholds.decide(probabilities));
                let confusions = confusions(counts.len(), given.zip(truths.iter().copied()));
                let merit = [micro_f1(&confusions), macro_f1(&confusions)].into_iter().flatten().sum::<f64>() / 2.0;
                (merit, thresholds)
            });
        let mut tried = Vec::from_iter(tried);
        let (best, merit) = plateau(&Vec::from_iter(tried.iter().map(|(merit, _)| *merit)), levels.len());
        Trial { candidate, merit, calibration, thresholds: tried.swap_remove(best).1 }
    }
}

/// The cell of a grid that is best on average with its neighbours, and that average. A lone peak is mostly luck.
fn plateau(merits: &[f64], width: usize) -> (usize, f64) {
    let around = |at: usize, size: usize| [at.saturating_sub(1), at, (at + 1).min(size - 1)];
    let smoothed = (0..merits.len()).map(|cell| {
        let lines = around(cell / width, merits.len() / width).into_iter();
        let near = lines.flat_map(|line| around(cell % width, width).map(|column| merits[line * width + column]));
        (cell, near.sum::<f64>() / 9.0)
    });
    smoothed.reduce(|best, next| if next.1 > best.1 { next } else { best }).expect("several thresholds")
}
