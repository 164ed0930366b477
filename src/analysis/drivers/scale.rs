//! What a rating means: which end is good, and which answers take no side.

use std::str::FromStr;

use serde::Serialize;

/// An end of a scale.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize, serde::Deserialize)]
pub enum End {
    /// The smallest number
    Low,
    /// The largest number
    High,
}

/// Some ratings in a row, written `1-5`, or `3` for one.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Range(pub f64, pub f64);

impl FromStr for Range {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let dash = text.match_indices('-').map(|(at, _)| at).find(|&at| at > 0);
        let ends = dash.map_or([text; 2], |at| [&text[..at], &text[at + 1..]]);
        match ends.map(|end| end.trim().parse::<f64>().ok().filter(|end| end.is_finite())) {
            [Some(low), Some(high)] if low <= high => Ok(Self(low, high)),
            _ => Err("expected two numbers, the smaller first, such as 1-5. Say which end is good with --best"),
        }
    }
}

/// A survey's scale. By default, the paper's: 4 and 5 against 1 and 2.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Scale {
    /// Any other rating is an error.
    pub range: Range,
    /// Unless it is stated, the high end is taken and the data are searched for signs of the opposite.
    pub best: Option<End>,
    /// The ratings that take no side; by default, the midpoint.
    pub neutral: Option<Range>,
    /// Values that are no rating, such as "don't know".
    pub ignored: Vec<f64>,
}

impl Default for Scale {
    fn default() -> Self {
        Self { range: Range(1.0, 5.0), best: None, neutral: None, ignored: Vec::new() }
    }
}

/// What one rating says.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stance {
    Satisfied,
    Dissatisfied,
    Neutral,
    Unrated,
}

/// A scale as reports state it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Reading {
    /// The best rating.
    pub best: f64,
    /// The worst.
    pub worst: f64,
    /// A rating on the best side of this is satisfied.
    pub satisfied_beyond: f64,
    /// A rating on the worst side of this is dissatisfied.
    pub dissatisfied_beyond: f64,
}

impl Scale {
    /// Its ends and cuts.
    pub fn reading(&self) -> Reading {
        let Range(low, high) = self.range;
        let Range(below, above) = self.neutral.unwrap_or(Range(low.midpoint(high), low.midpoint(high)));
        match self.best {
            Some(End::Low) => Reading { best: low, worst: high, satisfied_beyond: below, dissatisfied_beyond: above },
            _ => Reading { best: high, worst: low, satisfied_beyond: above, dissatisfied_beyond: below },
        }
    }

    /// `None` off the scale.
    pub(crate) fn stance(&self, rating: Option<f64>) -> Option<Stance> {
        let Some(rating) = rating.filter(|rating| !self.ignored.contains(rating)) else { return Some(Stance::Unrated) };
        let Reading { best, worst, satisfied_beyond, dissatisfied_beyond } = self.reading();
        let towards_best = |cut: f64| (rating - cut) * (best - worst);
        (self.range.0..=self.range.1).contains(&rating).then(|| match () {
            () if towards_best(satisfied_beyond) > 0.0 => Stance::Satisfied,
            () if towards_best(dissatisfied_beyond) < 0.0 => Stance::Dissatisfied,
            () => Stance::Neutral,
        })
    }
}
