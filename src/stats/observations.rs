//! A table of numbers, read a block at a time.

use ndarray::{Array1, Array2, Axis, Slice, s};

/// Rows taken at a time, so that a working copy stays in the processor's cache.
pub(super) const BLOCK: usize = 512;

/// A row for each case, and a column for each variable.
#[derive(Clone, Debug)]
pub enum Observations {
    /// Codes and scores nearly always fit in a byte, which takes an eighth of the memory.
    Small(Array2<u8>),
    /// Any finite numbers.
    Any(Array2<f64>),
}

impl Default for Observations {
    fn default() -> Self {
        Self::Small(Array2::zeros((0, 0)))
    }
}

impl Observations {
    /// How many rows and columns.
    pub fn dim(&self) -> (usize, usize) {
        match self {
            Self::Small(cells) => cells.dim(),
            Self::Any(cells) => cells.dim(),
        }
    }

    /// Only these rows, or these columns, in this order.
    pub fn select(&self, axis: Axis, places: &[usize]) -> Self {
        match self {
            Self::Small(cells) => Self::Small(select(cells, axis, places)),
            Self::Any(cells) => Self::Any(select(cells, axis, places)),
        }
    }

    /// A copy of each row.
    pub fn rows(&self) -> impl Iterator<Item = Array1<f64>> {
        (0..self.dim().0).map(|row| self.numbers(row..=row).remove_axis(Axis(0)))
    }

    /// What `add` makes of each column's values, from the top down.
    pub fn fold_columns<T: Clone>(&self, start: T, add: impl Fn(&mut T, f64)) -> Vec<T> {
        let mut folds = vec![start; self.dim().1];
        for block in self.blocks() {
            for row in block.rows() {
                ndarray::azip!((fold in &mut folds[..], &value in row) add(fold, value));
            }
        }
        folds
    }

    /// Each row's sum of values times `weights`.
    pub fn weighted(&self, weights: &Array1<f64>) -> Array1<f64> {
        self.blocks().flat_map(|block| block.dot(weights)).collect()
    }

    pub(super) fn blocks(&self) -> impl Iterator<Item = Array2<f64>> {
        (0..self.dim().0.div_ceil(BLOCK)).map(|block| self.block(block))
    }

    pub(super) fn block(&self, block: usize) -> Array2<f64> {
        self.numbers(block * BLOCK..self.dim().0.min((block + 1) * BLOCK))
    }

    /// One row in so many, from the first.
    pub(super) fn thinned(&self, step: usize) -> Array2<f64> {
        self.numbers(Slice::from(..).step_by(step as isize))
    }

    fn numbers(&self, rows: impl Into<Slice>) -> Array2<f64> {
        match self {
            Self::Small(cells) => cells.slice(s![rows.into(), ..]).mapv(f64::from),
            Self::Any(cells) => cells.slice(s![rows.into(), ..]).to_owned(),
        }
    }
}

/// Unlike ndarray's own, it keeps each row in one piece, and is quick with many short rows.
fn select<T: Copy>(cells: &Array2<T>, axis: Axis, places: &[usize]) -> Array2<T> {
    let cells = cells.as_standard_layout();
    let ((height, width), cells) = (cells.dim(), cells.as_slice().expect("standard layout"));
    let selected = match axis {
        Axis(0) => {
            let rows = Vec::from_iter(places.iter().map(|row| &cells[row * width..][..width]));
            Array2::from_shape_vec((places.len(), width), rows.concat())
        }
        _ => {
            let columns = (0..height).flat_map(|row| places.iter().map(move |column| cells[row * width + column]));
            Array2::from_shape_vec((height, places.len()), columns.collect())
        }
    };
    selected.expect("whole rows")
}
