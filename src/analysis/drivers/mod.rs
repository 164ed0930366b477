//! What goes with satisfaction: the explanatory and predictive models of Sulaiman et al., and triage.
//!
//! ```text
//! run or table ─► Coded ─► Drivers ─► report::drivers
//!                   │        └─► Model ─┐
//!                   └───────────────────┴─► triage
//! ```
//!
//! ```no_run
//! use slca::analysis::drivers::{Coded, Columns, Drivers, Options};
//!
//! let columns = Columns { rating: Some("stars".into()), ..Columns::default() };
//! let drivers = Drivers::of(&Coded::read("reviews.csv".as_ref(), &columns)?, &Options::default())?;
//! println!("{}", drivers.pseudo_r2);
//! # Ok::<(), slca::analysis::drivers::Error>(())
//! ```

mod coded;
mod effects;
mod notice;
mod prediction;
mod rated;
mod scale;
mod tables;
mod themes;
mod triage;

use ndarray::Axis;
use serde::Serialize;

pub use crate::learn::classifier::Pace;
pub(crate) use coded::Entry;
pub use coded::{Code, Coded, Columns};
pub use effects::{Effect, Odds, Regression};
pub use notice::{Notice, NoticeKind};
pub use prediction::{Performance, Predictor};
pub(crate) use rated::Rated;
pub use rated::Rows;
pub use scale::{End, Range, Reading, Scale};
pub use themes::{Factor, Themes};
pub use triage::{Model, Ranked};

use crate::feedback::table;
use crate::run;
use crate::stats::Rotation;

/// How the analysis is made.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// What the ratings mean.
    pub scale: Scale,
    /// How many factors; by default, as parallel analysis finds.
    pub factors: Option<usize>,
    /// How they are turned.
    pub rotation: Rotation,
    /// Leaves out the neural network, which takes most of the time.
    pub no_network: bool,
    /// For the shuffles, the split and the network.
    pub seed: u64,
}

/// An analysis that could not be made. No message holds a patient's words.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A run or a model can't be read.
    #[error(transparent)]
    Run(#[from] run::Error),
    /// A table can't be read.
    #[error(transparent)]
    Table(#[from] table::Error),
    /// The data can't give a sound result.
    #[error("{place}: {problem}")]
    Data {
        /// The file, and the row and column where there are some.
        place: String,
        /// What is wrong, and what to do.
        problem: String,
    },
}

impl Error {
    fn data(place: impl ToString, problem: impl ToString) -> Self {
        Self::Data { place: place.to_string(), problem: problem.to_string() }
    }
}

/// Every result. It holds figures and the names of codes, and no patient's words.
#[derive(Clone, Debug, Serialize)]
pub struct Drivers {
    /// The factor analysis.
    #[serde(flatten)]
    pub themes: Themes,
    /// McFadden's, on the factors; 0 if there is none.
    pub pseudo_r2: f64,
    /// On the held-out fifth.
    pub predictive: Vec<Performance>,
    /// The odds of being satisfied, by the codes.
    pub on_codes: Regression,
    /// The same, by the factors' scores.
    pub on_factors: Option<Regression>,
    /// Each code's frequency and effect, what to look at first coming first.
    pub effects: Vec<Effect>,
    /// How the ratings were read.
    pub scale: Reading,
    /// What became of the rows.
    pub rows: Rows,
    /// What was left out, and what weakens the result.
    pub notices: Vec<Notice>,
    /// For triage.
    #[serde(skip)]
    pub model: Model,
}

impl Drivers {
    /// Factors come from every coded row; the regressions and predictions from the satisfied and the dissatisfied.
    pub fn of(coded: &Coded, options: &Options) -> Result<Self, Error> {
        let mut rated = Rated::of(coded, &options.scale)?;
        let (fit, effects) = rated.explain()?;
        let names: Vec<_> = rated.codes.iter().map(|code| code.id.clone()).collect();
        let fewer = (names.len() < coded.codes.len()).then(|| coded.values.select(Axis(1), &rated.columns));
        let all = fewer.as_ref().unwrap_or(&coded.values).view();
        let (themes, predictive) =
            rayon::join(|| Themes::of(all, &names, &rated, options), || prediction::compare(&rated, options));
        let (themes, on_factors) = themes?;

        let mut notices = [coded.notices.clone(), std::mem::take(&mut rated.notices)].concat();
        notices.extend(themes.notices());
        notices.extend(predictive.is_empty().then(|| Notice::new(NoticeKind::NoPrediction, [])));
        let factor_names = themes.factors.iter().map(|factor| factor.name.clone());
        let on_factors = on_factors.map(|fit| Regression::new(&fit, factor_names));
        Ok(Self {
            pseudo_r2: on_factors.as_ref().map_or(0.0, |regression| regression.pseudo_r2),
            on_codes: Regression::new(&fit, names),
            model: Model::new(&fit, &rated, coded),
            scale: options.scale.reading(),
            rows: rated.rows,
            themes,
            predictive,
            on_factors,
            effects,
            notices,
        })
    }
}
