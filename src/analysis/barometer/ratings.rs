//! How labels go with ratings, for the whole hospital and all periods together.
//!
//! Frequencies are the barometer's own published shares, and no count of rated comments is given, so nothing can
//! be subtracted to reach a small group.

use std::collections::BTreeSet;

use ndarray::Array2;

use super::table::{Place, Table};
use super::{Options, Period};
use crate::analysis::drivers::{Code, Coded, Effect, Entry, NoticeKind, Rated};
use crate::run::Status;
use crate::stats::Observations;
use crate::taxonomy::Taxonomy;

/// A systematic sample of this many is as good as all, and bounds the time and memory.
const MOST_COMMENTS: usize = 30_000;

/// The rated comments, with their labels' ranks end to end.
#[derive(Default)]
pub(super) struct Ratings {
    comments: Vec<(Period, f64, std::ops::Range<usize>)>,
    labels: Vec<usize>,
}

/// What the ratings show.
#[derive(Clone, Debug)]
pub(crate) enum Priorities {
    Effects(Vec<Effect>),
    /// A rating is off the scale, or the scale looks reversed.
    ScaleInDoubt,
}

impl Ratings {
    pub fn add(&mut self, period: Period, rating: f64, labels: impl Iterator<Item = usize>) {
        let start = self.labels.len();
        self.labels.extend(labels);
        self.comments.push((period, rating, start..self.labels.len()));
    }

    /// `None` with too few rated comments on either side.
    pub fn finish(mut self, taxonomy: &Taxonomy, table: &Table, options: &Options) -> Option<Priorities> {
        let (published, minimum) = (table.counts(Place::Hospital, None)?, options.min_comments as usize);
        self.comments.retain(|(period, ..)| !table.left_out.contains(period));
        if self.comments.iter().any(|(_, rating, _)| options.scale.stance(Some(*rating)).is_none()) {
            return Some(Priorities::ScaleInDoubt);
        }
        let step = self.comments.len().div_ceil(MOST_COMMENTS).max(1);
        let sample: Vec<_> = self.comments.iter().step_by(step).collect();
        let codes: Vec<_> = taxonomy.labels().map(|label| Code::of_label(&label, taxonomy)).collect();
        let mut values = Array2::zeros((sample.len(), codes.len()));
        for (row, (.., labels)) in sample.iter().enumerate() {
            self.labels[labels.clone()].iter().for_each(|&label| values[[row, label]] = 1);
        }
        let entry = |&&(_, rating, _): &&(_, f64, _)| Entry {
            id: String::new(),
            row: 0,
            status: Status::Ok,
            rating: Some(rating),
            has_alert: false,
        };
        let values = Observations::Small(values);
        let coded = Coded { entries: sample.iter().map(entry).collect(), codes, values, ..Coded::default() };

        let mut rated = Rated::of(&coded, &options.scale).ok()?;
        if rated.notices.iter().any(|notice| notice.kind == NoticeKind::MayBeReversed) {
            return Some(Priorities::ScaleInDoubt);
        }
        (rated.rows.satisfied.min(rated.rows.dissatisfied) >= minimum).then_some(())?;
        let mentions = rated.values.fold_columns(0.0, |sum, value| *sum += value);
        let shown: BTreeSet<_> = rated
            .columns
            .iter()
            .zip(mentions)
            .filter(|(_, count)| *count >= minimum as f64)
            .map(|(label, _)| *label)
            .collect();
        let publish = |effect: Effect| {
            let label =
                coded.codes.iter().position(|code| code.id == effect.code).filter(|label| shown.contains(label))?;
            Some(Effect { frequency: published.share(label).value(), ..effect })
        };
        let mut effects: Vec<_> = rated.explain().ok()?.1.into_iter().filter_map(publish).collect();
        Effect::rank(&mut effects);
        Some(Priorities::Effects(effects))
    }
}
