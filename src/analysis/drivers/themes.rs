//! The codes that come up together, and how those groups go with satisfaction.

use serde::Serialize;

use super::{Error, Notice, NoticeKind, Options, Rated};
use crate::stats::{Adequacy, Factors, Logistic, Moments, Observations, Rotation, Scree, cronbach_alpha};

/// An item belongs to the factor that it loads on most, if it loads this much.
const SALIENT: f64 = 0.3;
/// Kaiser's "unacceptable" is below this.
const LEAST_KMO: f64 = 0.5;
/// Real factors pass it by far, and noise beats the shuffles one time in a hundred.
const MOST_BARTLETT_P: f64 = 0.001;

/// A factor analysis of the codes.
#[derive(Clone, Debug, Serialize)]
pub struct Themes {
    /// The one that explains most first.
    pub factors: Vec<Factor>,
    /// The share of the codes' variance that they explain together, from 0 to 1.
    pub explained_variance: f64,
    /// The codes analysed, in the order of each factor's loadings.
    pub codes: Vec<String>,
    /// `None` with a single code.
    pub adequacy: Option<Adequacy>,
    /// The parallel analysis.
    pub scree: Scree,
    /// How the factors were turned.
    pub rotation: Rotation,
}

/// One factor.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Factor {
    /// `F1`, `F2`…
    pub name: String,
    /// Its codes, the strongest first.
    pub items: Vec<String>,
    /// Those of its items whose loading is negative.
    pub reversed: Vec<String>,
    /// Of its items, the reversed ones being turned. `None` with fewer than two.
    pub cronbach_alpha: Option<f64>,
    /// From 0 to 1.
    pub explained_variance: f64,
    /// Of every code.
    pub loadings: Vec<f64>,
}

impl Factor {
    /// Its items under their `name`s, with "(−)" after those that go against it.
    pub fn signed_items(&self, name: impl Fn(&str) -> String) -> Vec<String> {
        self.items.iter().map(|item| name(item) + if self.reversed.contains(item) { " (−)" } else { "" }).collect()
    }
}

impl Themes {
    /// With the regression on the factors' scores, if there are factors.
    pub(super) fn of(
        all: &Observations,
        codes: &[String],
        rated: &Rated,
        options: &Options,
    ) -> Result<(Self, Option<Logistic>), Error> {
        let moments = Moments::of(all);
        let (adequacy, scree) = (Adequacy::of(&moments), Scree::of(all, &moments, options.seed));
        let are_related = adequacy.is_some_and(|adequacy| adequacy.bartlett_p < MOST_BARTLETT_P);
        let count = options.factors.unwrap_or(if are_related { scree.factors() } else { 0 });
        if count >= codes.len() {
            let problem =
                format!("{} usable codes can't give {count} factors. Ask for fewer with --factors.", codes.len());
            return Err(Error::data(&rated.source.place, problem));
        }
        let found = (count > 0).then(|| Factors::extract(&moments, count, options.rotation)).flatten();
        let factors: Vec<_> = found
            .iter()
            .flat_map(|found| (0..found.variances.len()).map(|at| factor(found, at, codes, &moments)))
            .collect();
        let fit = found.and_then(|found| Logistic::fit(&found.scores(&rated.values, &moments), &rated.satisfied));
        let explained_variance = factors.iter().fold(0.0, |sum, factor| sum + factor.explained_variance).min(1.0);
        Ok((
            Self { factors, explained_variance, codes: codes.to_vec(), adequacy, scree, rotation: options.rotation },
            fit,
        ))
    }

    pub(super) fn notices(&self) -> Option<Notice> {
        let is_poor = self.adequacy.and_then(|adequacy| adequacy.kmo).is_some_and(|kmo| kmo < LEAST_KMO);
        let kind = if self.factors.is_empty() {
            Some(NoticeKind::NoFactor)
        } else {
            is_poor.then_some(NoticeKind::PoorFactors)
        };
        kind.map(|kind| Notice::new(kind, []))
    }
}

fn factor(found: &Factors, at: usize, codes: &[String], moments: &Moments) -> Factor {
    let loadings = found.loadings.column(at).to_vec();
    let belongs =
        |&item: &usize| found.loadings.row(item).iter().all(|other| other.abs().max(SALIENT) <= loadings[item].abs());
    let mut items: Vec<_> = (0..codes.len()).filter(belongs).collect();
    items.sort_by(|&a, &b| loadings[b].abs().total_cmp(&loadings[a].abs()));
    Factor {
        name: format!("F{}", at + 1),
        cronbach_alpha: cronbach_alpha(
            moments,
            &Vec::from_iter(items.iter().map(|&item| (item, loadings[item].signum()))),
        ),
        reversed: items.iter().filter(|&&item| loadings[item] < 0.0).map(|&item| codes[item].clone()).collect(),
        items: items.into_iter().map(|item| codes[item].clone()).collect(),
        explained_variance: found.variances[at],
        loadings,
    }
}
