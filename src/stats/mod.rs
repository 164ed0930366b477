//! Statistics. There is no I/O here, and a figure that is undefined is `None`, never 0 or NaN.

mod agreement;
mod bootstrap;
mod confusion;
mod factors;
mod fisher;
mod holm;
mod logistic;
mod matrix;
mod mcnemar;
mod power;
mod proportion;
mod roc;

pub use agreement::{Votes, krippendorff_alpha};
pub use bootstrap::{Bootstrap, percentile_interval};
pub use confusion::Confusion;
pub use factors::{Adequacy, Rotation, Scree};
pub(crate) use factors::{Factors, cronbach_alpha};
pub(crate) use fisher::fisher_exact;
pub(crate) use holm::holm;
pub use logistic::Coefficient;
pub(crate) use logistic::{Logistic, probability};
pub(crate) use matrix::Moments;
pub use mcnemar::McNemar;
pub use power::{Power, SampleSize};
pub use proportion::{Interval, Proportion, wilson};
pub use roc::Roc;
