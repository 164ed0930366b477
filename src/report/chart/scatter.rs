//! Named points on two axes of shares, each with its two intervals.

use minijinja::context;
use minijinja::value::Serde;
use serde::Serialize;

use super::{Axis, Chart, Mark, Reading, Series, Unit};
use crate::report::Pages;

/// A square plot of one share against another. Points are numbered, so nothing rests on colour alone.
#[derive(Clone, Debug, PartialEq)]
pub struct Scatter {
    /// The caption.
    pub title: String,
    /// What is across, and what is up.
    pub axes: [String; 2],
    /// In the order of the legend.
    pub spots: Vec<Spot>,
}

/// One point.
#[derive(Clone, Debug, PartialEq)]
pub struct Spot {
    /// Its name and colour.
    pub series: Series,
    /// Across, and up.
    pub marks: [Mark; 2],
}

#[derive(Serialize)]
struct Placed {
    at: f64,
    interval: Option<[f64; 2]>,
    reading: Reading,
}

impl Chart for Scatter {
    const TEMPLATE: &'static str = "scatter.html";

    fn lay_out(&self, pages: &Pages) -> impl Serialize {
        // One scale for both, so that distances mean the same in either direction.
        let values = self.spots.iter().flat_map(|spot| &spot.marks).flat_map(Mark::extent);
        self.on([Axis::covering(Unit::FineShare, values.chain([0.8, 1.0])); 2], None, pages)
    }
}

/// The same plot with a scale for each axis, and a line at the height of zero.
#[derive(Clone, Debug, PartialEq)]
pub struct Quadrants(pub Scatter);

impl Chart for Quadrants {
    const TEMPLATE: &'static str = Scatter::TEMPLATE;

    fn lay_out(&self, pages: &Pages) -> impl Serialize {
        let values = |side: usize| self.0.spots.iter().flat_map(move |spot| spot.marks[side].extent());
        let axes = [0, 1].map(|side| Axis::covering(Unit::FineShare, values(side).chain([0.0])));
        self.0.on(axes, Some(axes[1].place(0.0)), pages)
    }
}

impl Scatter {
    fn on(&self, [across, up]: [Axis; 2], reference: Option<f64>, pages: &Pages) -> minijinja::Value {
        let place = |axis: Axis, mark: &Mark| Placed {
            at: axis.place(mark.value),
            interval: mark.interval.map(|ends| ends.map(|end| axis.place(end))),
            reading: Reading::of(mark, Unit::FineShare, pages),
        };
        let spots =
            self.spots.iter().map(|spot| (&spot.series, place(across, &spot.marks[0]), place(up, &spot.marks[1])));
        context! {
            title => self.title.as_str(),
            axes => Serde(&self.axes),
            ticks => Serde([across.ticks(pages.locale()), up.ticks(pages.locale())]),
            reference => reference,
            spots => Serde(Vec::from_iter(spots)),
        }
    }
}
