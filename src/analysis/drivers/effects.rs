//! A regression as odds ratios, and as what each code weighs in the whole.

use serde::Serialize;

use super::{Error, Notice, NoticeKind, Rated};
use crate::stats::{Coefficient, Interval, Logistic, holm, probability};

/// Past this, or its inverse, an odds ratio says only that the data are separated.
const LARGEST_RATIO: f64 = 1000.0;
const ALPHA: f64 = 0.05;

/// A model of the odds of being satisfied.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Regression {
    /// McFadden's.
    pub pseudo_r2: f64,
    /// Whether the outcomes were separated, so that these are Firth's estimates.
    pub penalised: bool,
    /// The log odds when every term is 0.
    pub intercept: Coefficient,
    /// One for each code or factor.
    pub terms: Vec<Odds>,
}

/// What one more unit of a code or factor does to the odds of being satisfied, the others being equal.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Odds {
    /// The code or factor.
    pub name: String,
    /// In log odds.
    #[serde(flatten)]
    pub coefficient: Coefficient,
    /// `None` if it is too extreme for the data to size.
    pub odds_ratio: Option<f64>,
    /// Of the odds ratio.
    pub ci: Option<Interval>,
    /// Of Wald's test.
    pub p: f64,
}

/// How often a code comes up, and what goes with it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Effect {
    /// The code.
    pub code: String,
    /// The share of coded comments that have it.
    pub frequency: f64,
    /// Among those, the modelled share of the dissatisfied, less what it would be without the code.
    pub effect: f64,
    /// Whether chance is an unlikely cause, after Holm's correction for the number of codes.
    pub is_clear: bool,
}

impl Effect {
    /// Frequency times effect: the share of all patients whose dissatisfaction goes with this code.
    pub fn weight(&self) -> f64 {
        self.frequency * self.effect
    }

    /// Puts the clear effects first, by weight.
    pub(crate) fn rank(effects: &mut [Self]) {
        effects.sort_by(|a, b| b.is_clear.cmp(&a.is_clear).then(b.weight().total_cmp(&a.weight())));
    }
}

impl Regression {
    pub(super) fn new(fit: &Logistic, names: impl IntoIterator<Item = String>) -> Self {
        let term = |(name, &coefficient): (String, &Coefficient)| {
            let Interval { low, high } = coefficient.interval();
            let is_sound =
                coefficient.value.abs() < LARGEST_RATIO.ln() && coefficient.standard_error < ALPHA.recip().ln();
            let ci = is_sound.then(|| Interval { low: low.exp(), high: high.exp() });
            Odds { name, coefficient, odds_ratio: ci.map(|_| coefficient.value.exp()), ci, p: coefficient.p() }
        };
        let terms = names.into_iter().zip(&fit.slopes).map(term).collect();
        Self { pseudo_r2: fit.pseudo_r2, penalised: fit.penalised, intercept: fit.intercept, terms }
    }
}

impl Rated<'_> {
    /// The regression on the codes, and their effects in order.
    pub fn explain(&mut self) -> Result<(Logistic, Vec<Effect>), Error> {
        let problem = "the regression does not settle on these rows. Gather more, or choose fewer codes with --codes.";
        let fit =
            Logistic::fit(&self.values, &self.satisfied).ok_or_else(|| Error::data(&self.source.place, problem))?;

        let mut tallies = vec![(0.0, [0usize; 2]); self.codes.len()];
        let rows = self.values.rows().zip(fit.log_odds(&self.values)).zip(&self.satisfied);
        for ((row, odds), &satisfied) in rows {
            let as_it_is = probability(odds);
            for (at, value) in row.iter().enumerate().filter(|(_, value)| **value != 0.0) {
                tallies[at].0 += probability(odds - fit.slopes[at].value * value) - as_it_is;
                tallies[at].1[usize::from(satisfied)] += 1;
            }
        }
        if fit.penalised {
            let one_sided = self.codes.iter().zip(&tallies).filter(|(_, (_, sides))| sides.contains(&0));
            self.notices.push(Notice::new(NoticeKind::Separation, one_sided.map(|(code, _)| code.id.clone())));
        }
        let clear = holm(fit.slopes.iter().map(|slope| slope.p()).zip(0..), ALPHA);
        let all = &self.source.values;
        let mentions = all.fold_columns(0, |count, value| *count += usize::from(value != 0.0));
        let effect = |(at, (sum, sides)): (usize, &(f64, [usize; 2]))| Effect {
            code: self.codes[at].id.clone(),
            frequency: mentions[self.columns[at]] as f64 / all.dim().0 as f64,
            effect: sum / (sides[0] + sides[1]) as f64,
            is_clear: clear.contains(&at),
        };
        let mut effects: Vec<_> = tallies.iter().enumerate().map(effect).collect();
        Effect::rank(&mut effects);
        Ok((fit, effects))
    }
}
