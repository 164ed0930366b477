//! A table whose cells are tinted by their values.

use minijinja::context;
use minijinja::value::Serde;
use serde::Serialize;

use super::{Chart, Colour};
use crate::report::Pages;

/// A heat map. Every cell also shows its figure, so nothing rests on colour alone.
#[derive(Clone, Debug, PartialEq)]
pub struct HeatMap {
    /// The caption.
    pub title: String,
    /// Written upright if there are many.
    pub columns: Vec<String>,
    /// From top to bottom.
    pub rows: Vec<HeatRow>,
    /// Of values above zero. Those below are orange.
    pub colour: Colour,
}

/// A row of a heat map.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct HeatRow {
    /// Shown on the left.
    pub name: String,
    /// Shown after the name, such as a denominator.
    pub note: Option<String>,
    /// One for each column.
    pub cells: Vec<Option<HeatCell>>,
}

/// A cell of a heat map.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct HeatCell {
    /// Sets the tint.
    pub value: f64,
    /// What the cell shows.
    pub text: String,
    /// Shown on hovering.
    pub detail: Option<String>,
    /// Framed and bold.
    pub flagged: bool,
}

impl Chart for HeatMap {
    const TEMPLATE: &'static str = "heat_map.html";

    fn lay_out(&self, _: &Pages) -> impl Serialize {
        let sizes = self.rows.iter().flat_map(|row| row.cells.iter().flatten()).map(|cell| cell.value.abs());
        context! {
            title => self.title.as_str(),
            columns => Serde(&self.columns),
            rows => Serde(&self.rows),
            colour => Serde(self.colour),
            most => sizes.fold(f64::MIN_POSITIVE, f64::max),
        }
    }
}
