//! A row for each name, with a bar or a point for each series.

use minijinja::context;
use minijinja::value::Serde;
use serde::Serialize;

use super::{Axis, Chart, Mark, Reading, Series, Unit, tenth};
use crate::report::Pages;

/// Horizontal bars, or points, with their intervals and their values in figures.
#[derive(Clone, Debug, PartialEq)]
pub struct Bars {
    /// The caption.
    pub title: String,
    /// Of the values.
    pub unit: Unit,
    /// A legend is drawn if there are several.
    pub series: Vec<Series>,
    /// From top to bottom.
    pub rows: Vec<Row>,
    /// Bars start from zero; points need not.
    pub shape: Shape,
    /// A value to mark with a dashed line, such as an odds ratio of 1.
    pub reference: Option<f64>,
    /// By default, the shortest that holds everything.
    pub axis: Option<Axis>,
}

/// How a value is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// From zero to the value.
    Bar,
    /// At the value.
    Point,
}

/// A name and its values.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    /// Shown on the left.
    pub name: String,
    /// One for each series.
    pub marks: Vec<Option<Mark>>,
}

impl Row {
    /// Takes marks, or options of marks.
    pub fn new(name: impl Into<String>, marks: impl IntoIterator<Item = impl Into<Option<Mark>>>) -> Self {
        Self { name: name.into(), marks: marks.into_iter().map(Into::into).collect() }
    }
}

impl Bars {
    /// Bars with no reference line.
    pub fn new(title: impl Into<String>, unit: Unit, series: Vec<Series>, rows: Vec<Row>) -> Self {
        Self { title: title.into(), unit, series, rows, shape: Shape::Bar, reference: None, axis: None }
    }
}

/// A mark's places on its axis, for the `mark` macro.
#[derive(Serialize)]
struct Placed {
    at: f64,
    start: f64,
    length: f64,
    interval: Option<[f64; 2]>,
    reading: Reading,
}

impl Chart for Bars {
    const TEMPLATE: &'static str = "bars.html";

    fn lay_out(&self, pages: &Pages) -> impl Serialize {
        let values = self.rows.iter().flat_map(|row| row.marks.iter().flatten().flat_map(Mark::extent));
        let anchors = self.reference.into_iter().chain((self.shape == Shape::Bar).then_some(0.0));
        let axis = self.axis.unwrap_or_else(|| Axis::covering(self.unit, values.chain(anchors)));
        let place = |mark: &Mark| {
            let (zero, at) = (axis.place(0.0), axis.place(mark.value));
            let interval = mark.interval.map(|ends| ends.map(|end| axis.place(end)));
            let reading = Reading::of(mark, self.unit, pages);
            Placed { at, start: zero.min(at), length: tenth((at - zero).abs()), interval, reading }
        };
        let drawable = |mark: &Option<Mark>| mark.as_ref().filter(|mark| mark.value.is_finite()).map(place);
        let rows: Vec<_> =
            self.rows.iter().map(|row| (&row.name, Vec::from_iter(row.marks.iter().map(drawable)))).collect();
        context! {
            title => self.title.as_str(),
            series => Serde(&self.series),
            rows => Serde(rows),
            shape => Serde(self.shape),
            ticks => Serde(axis.ticks(pages.locale())),
            reference => self.reference.map(|value| axis.place(value)),
        }
    }
}
