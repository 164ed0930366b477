//! The satisfied and the dissatisfied, with the codes that a regression can bear.

use std::collections::BTreeSet;

use ndarray::{Array2, Axis};
use serde::Serialize;

use super::scale::Stance;
use super::{Code, Coded, Error, Notice, NoticeKind, Range, Scale, tables};
use crate::feedback::fold;
use crate::run::Status;
use crate::stats::{Moments, Observations};

/// Of each side.
const LEAST_ROWS: usize = 10;
/// With a code, and without it.
const LEAST_MENTIONS: usize = 5;
/// Peduzzi et al. (1996): rows of the smaller side for each coefficient.
const ROWS_PER_CODE: usize = 10;
const MOST_LISTED: usize = 5;
const MOST_INFLATION: f64 = 10.0;

/// What became of the rows. Each is in exactly one of these.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Rows {
    /// Coded, with a good rating.
    pub satisfied: usize,
    /// Coded, with a bad one: the paper's high-alert comments.
    pub dissatisfied: usize,
    /// Coded, and in the middle. They count for frequencies and factors only.
    pub neutral: usize,
    /// Coded, with no rating. Likewise.
    pub unrated: usize,
    /// With no comment.
    pub empty: usize,
    /// Set aside.
    pub excluded: usize,
    /// With unknown codes.
    pub failed: usize,
    /// The same comment as another row.
    pub repeated: usize,
}

pub(crate) struct Rated<'a> {
    pub source: &'a Coded,
    pub codes: Vec<&'a Code>,
    /// The codes' places in the source.
    pub columns: Vec<usize>,
    pub values: Observations,
    pub satisfied: Vec<bool>,
    pub rows: Rows,
    pub notices: Vec<Notice>,
}

impl<'a> Rated<'a> {
    pub fn of(source: &'a Coded, scale: &Scale) -> Result<Self, Error> {
        let (rows, sides) = take_sides(source, scale)?;
        let fewer = rows.satisfied.min(rows.dissatisfied);
        if fewer < LEAST_ROWS {
            let Rows { satisfied, dissatisfied, unrated, .. } = rows;
            let problem = format!(
                "too few rows: {satisfied} satisfied, {dissatisfied} dissatisfied and {unrated} with no rating. At least \
                 {LEAST_ROWS} on each side are needed. Check --rating and --scale, or gather more comments."
            );
            return Err(Error::data(&source.place, problem));
        }
        let (picked, satisfied): (Vec<_>, _) = sides.into_iter().unzip();
        let values = source.values.select(Axis(0), &picked);
        let (codes, columns) = (source.codes.iter().collect(), (0..source.codes.len()).collect());
        let mut rated = Self { source, codes, columns, values, satisfied, rows, notices: Vec::new() };
        rated.doubt(scale);
        rated.screen()?;
        rated.notices.extend((fewer < ROWS_PER_CODE * rated.codes.len()).then(|| Notice::new(NoticeKind::FewRows, [])));
        Ok(rated)
    }

    /// Looks for signs that the scale is not the one assumed.
    fn doubt(&mut self, scale: &Scale) {
        // Scores are of issues. Among labels, only the names tell which are complaints.
        let usual = if self.source.is_graded() { 1.0 } else { 0.0 };
        let blame = |code: &&Code| match code.id.to_lowercase() {
            id if id.contains("positive") => -1.0,
            id if id.contains("negative") => 1.0,
            _ => usual,
        };
        let blames = self.values.weighted(&ndarray::Array1::from_iter(self.codes.iter().map(blame)));
        let pairs =
            Array2::from_shape_fn((blames.len(), 2), |(row, column)| [blames[row], self.satisfied[row].into()][column]);
        // Complaints go with good ratings, by more than two standard errors.
        let is_odd = Moments::of(&Observations::Any(pairs)).correlations[[0, 1]] * (blames.len() as f64).sqrt() > 2.0;
        if scale.best.is_none() && (is_odd || fold::key(&self.source.rating_column).starts_with("fft")) {
            self.notices.push(Notice::new(NoticeKind::MayBeReversed, []));
        }
        let Range(_, top) = scale.range;
        if self.source.entries.iter().filter_map(|entry| entry.rating).all(|rating| rating <= top - 1.0) {
            self.notices.push(Notice::new(NoticeKind::UnusedEnd, []));
        }
    }

    fn screen(&mut self) -> Result<(), Error> {
        let mentions: Vec<_> = mentions(&self.values);
        let having =
            |fits: &dyn Fn(usize) -> bool| Vec::from_iter((0..mentions.len()).filter(|&at| fits(mentions[at])));
        self.note(NoticeKind::Constant, having(&|count| count == 0));
        self.note(NoticeKind::Rare, having(&|count| (1..LEAST_MENTIONS).contains(&count)));
        self.keep(&having(&|count| count >= LEAST_MENTIONS));
        let (height, width) = self.values.dim();
        if width == 0 || height < 2 * width {
            let problem = format!(
                "too few rows: {height} rated ones, for {width} codes that at least {LEAST_MENTIONS} have and {LEAST_MENTIONS} \
                 lack. One such code is needed, and two rows for each. Gather more comments, or choose with --codes."
            );
            return Err(Error::data(&self.source.place, problem));
        }
        let mut moments = Moments::of(&self.values);
        let independent = moments.independent_columns();
        self.note(NoticeKind::Collinear, (0..width).filter(|at| !independent.contains(at)));
        self.keep(&independent);
        moments.correlations = moments.correlations.select(Axis(0), &independent).select(Axis(1), &independent);
        let inflation = moments.inflation().unwrap_or_default();
        self.note(NoticeKind::Inflated, (0..inflation.len()).filter(|&at| inflation[at] > MOST_INFLATION));
        Ok(())
    }

    fn note(&mut self, kind: NoticeKind, columns: impl IntoIterator<Item = usize>) {
        self.notices.extend(Notice::about(kind, columns.into_iter().map(|at| self.codes[at].id.clone())));
    }

    fn keep(&mut self, columns: &[usize]) {
        if columns.len() < self.codes.len() {
            self.values = self.values.select(Axis(1), columns);
            (self.codes, self.columns) = columns.iter().map(|&at| (self.codes[at], self.columns[at])).unzip();
        }
    }
}

/// For each column, the rows above its least value or those below its greatest, whichever are fewer.
fn mentions(values: &Observations) -> Vec<usize> {
    // The greatest value so far, and how many rows have it.
    let note = |(most, count): &mut (f64, usize), value: f64| {
        if value > *most {
            (*most, *count) = (value, 0);
        }
        *count += usize::from(value == *most);
    };
    let ends = values.fold_columns([(f64::MIN, 0); 2], |[top, bottom], value| {
        note(top, value);
        note(bottom, -value);
    });
    ends.iter().map(|[(_, top), (_, bottom)]| values.dim().0 - top.max(bottom)).collect()
}

/// Accounts for every row. Those that take a side come with their place among the values, and whether they are satisfied.
fn take_sides(source: &Coded, scale: &Scale) -> Result<(Rows, Vec<(usize, bool)>), Error> {
    let (mut rows, mut sides, mut place) = (Rows { repeated: source.repeated, ..Rows::default() }, Vec::new(), 0);
    for entry in &source.entries {
        let stance = scale.stance(entry.rating).ok_or_else(|| {
            let (Range(low, high), rating) = (scale.range, entry.rating.unwrap_or_default());
            let others = source.entries.iter().filter_map(|entry| entry.rating);
            let others =
                BTreeSet::from_iter(others.filter(|&it| scale.stance(Some(it)).is_none()).map(|it| it.to_string()));
            let all = Vec::from_iter(others.into_iter().take(MOST_LISTED)).join(",");
            let problem = format!(
                "the rating {rating} is off the scale of {low} to {high}. Give the scale with --scale and its good end \
                 with --best, or name what is no rating, such as \"don't know\", with --ignore-rating {all}."
            );
            tables::at(&source.place, entry.row, &source.rating_column, &problem)
        })?;
        *match (entry.status, stance) {
            (Status::Empty, _) => &mut rows.empty,
            (Status::Excluded, _) => &mut rows.excluded,
            (Status::Failed, _) => &mut rows.failed,
            (Status::Ok, Stance::Satisfied) => &mut rows.satisfied,
            (Status::Ok, Stance::Dissatisfied) => &mut rows.dissatisfied,
            (Status::Ok, Stance::Neutral) => &mut rows.neutral,
            (Status::Ok, Stance::Unrated) => &mut rows.unrated,
        } += 1;
        if entry.status == Status::Ok {
            sides.extend(
                matches!(stance, Stance::Satisfied | Stance::Dissatisfied)
                    .then_some((place, stance == Stance::Satisfied)),
            );
            place += 1;
        }
    }
    Ok((rows, sides))
}
