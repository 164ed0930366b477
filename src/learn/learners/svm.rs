//! One linear SVM for each class against the rest, with the squared hinge loss, as in scikit-learn's `LinearSVC`.
//!
//! The solver is dual coordinate descent (Hsieh et al. 2008, algorithm 1).

use std::array::from_fn;

use fastrand::Rng;
use rayon::prelude::*;

use super::Lessons;
use super::linear::{BAND, Lanes, Linear, dot};

const MOST_EPOCHS: usize = 60;
/// Of the root mean square of the projected gradient, over the support vectors.
const TOLERANCE: f32 = 0.07;
/// A row this far beyond every margin sits out some epochs.
const SAFE_MARGIN: f32 = 0.15;
const EPOCHS_OUT: u8 = 3;

pub(super) fn fit(lessons: &Lessons, cost: f32, contrast: f32) -> Linear {
    let classes = lessons.classes();
    let bands = (0..classes.div_ceil(BAND)).into_par_iter().map(|band| fit_band(lessons, band * BAND, cost, contrast));
    Linear { classes, bands: bands.collect() }
}

struct Dual {
    signs: Lanes,
    /// 1 / 2C.
    ridge: Lanes,
    /// The row's kernel with itself.
    length: Lanes,
    alphas: Lanes,
    sits_out: u8,
}

fn fit_band(lessons: &Lessons, first: usize, cost: f32, contrast: f32) -> Vec<Lanes> {
    let scales = scales(lessons, first, contrast);
    let lanes = (lessons.classes() - first).min(BAND);
    let duals = lessons.inputs.iter().zip(&lessons.truths).enumerate().map(|(row, (input, truth))| Dual {
        signs: from_fn(|lane| if truth.contains(&(first + lane)) { 1.0 } else { -1.0 }),
        ridge: from_fn(|lane| 0.5 / (cost * lessons.weight(row, first + lane))),
        length: dot(&scales, &Vec::from_iter(input.values.iter().map(|&(place, value)| (place, value * value)))),
        alphas: [0.0; BAND],
        sits_out: 0,
    });
    let mut duals = Vec::from_iter(duals);
    let mut weights = vec![[0.0; BAND]; lessons.places];
    let (mut order, mut rng) = (Vec::from_iter(0..duals.len()), Rng::with_seed(lessons.seed));
    for _ in 0..MOST_EPOCHS {
        rng.shuffle(&mut order);
        let (mut squares, mut moved) = (0.0, 0.0);
        for &row in &order {
            let (dual, values) = (&mut duals[row], &lessons.inputs[row].values);
            if dual.sits_out > 0 {
                dual.sits_out -= 1;
                continue;
            }
            let scores = dot(&weights, values);
            let (mut steps, mut safe) = ([0.0; BAND], true);
            for lane in 0..lanes {
                let before = dual.alphas[lane];
                let gradient = dual.signs[lane] * scores[lane] - 1.0 + dual.ridge[lane] * before;
                safe &= before == 0.0 && gradient > SAFE_MARGIN;
                if before > 0.0 || gradient < 0.0 {
                    dual.alphas[lane] = (before - gradient / (dual.length[lane] + dual.ridge[lane])).max(0.0);
                    steps[lane] = (dual.alphas[lane] - before) * dual.signs[lane];
                    (squares, moved) = (squares + gradient * gradient, moved + 1.0);
                }
            }
            dual.sits_out = if safe { EPOCHS_OUT } else { 0 };
            if steps != [0.0; BAND] {
                for &(place, value) in values {
                    let (weights, scales) = (&mut weights[place as usize], &scales[place as usize]);
                    *weights = from_fn(|lane| weights[lane] + value * steps[lane] * scales[lane]);
                }
            }
        }
        if squares <= TOLERANCE * TOLERANCE * moved {
            break;
        }
    }
    weights
}

/// The kernel's weight on each place: 1 − contrast + contrast · r² / mean r², r being the log-count ratio of Wang
/// and Manning (2012, "Baselines and bigrams", equation 2).
fn scales(lessons: &Lessons, first: usize, contrast: f32) -> Vec<Lanes> {
    let mut scales = vec![[1.0; BAND]; lessons.places];
    if contrast == 0.0 {
        return scales;
    }
    let (mut inside, mut all, mut mass) =
        (vec![[0.0_f32; BAND]; lessons.terms], vec![0.0_f32; lessons.terms], vec![0.0_f32; lessons.terms]);
    let mut members = [0.0_f32; BAND];
    for (input, truth) in lessons.inputs.iter().zip(&lessons.truths) {
        let is_in: Lanes = from_fn(|lane| f32::from(truth.contains(&(first + lane))));
        let size = input.values.len() as f32;
        members = from_fn(|lane| members[lane] + is_in[lane] * size);
        for &(place, value) in input.values.iter().filter(|(place, _)| (*place as usize) < lessons.terms) {
            let place = place as usize;
            inside[place] = from_fn(|lane| inside[place][lane] + is_in[lane]);
            all[place] += 1.0;
            mass[place] += value * value;
        }
    }
    let (total, total_mass) =
        (lessons.inputs.iter().map(|input| input.values.len() as f32).sum::<f32>(), mass.iter().sum::<f32>());
    // The other classes' counts are scaled to this one's size before smoothing, so a term seen once says little.
    let shares = members.map(|members| (members + 1.0) / (total + 2.0));
    let mut means = [1e-9; BAND];
    for place in 0..lessons.terms {
        scales[place] = from_fn(|lane| {
            let (yes, no) = (inside[place][lane], all[place] - inside[place][lane]);
            let odds = shares[lane] / (1.0 - shares[lane]);
            ((yes + 1.0) / (no * odds + 1.0)).ln().powi(2)
        });
        means = from_fn(|lane| means[lane] + scales[place][lane] * mass[place] / total_mass.max(1.0));
    }
    for scale in &mut scales[..lessons.terms] {
        *scale = from_fn(|lane| 1.0 - contrast + contrast * scale[lane] / means[lane]);
    }
    scales
}
