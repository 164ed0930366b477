//! Charts. Rust works out where things go; the templates hold the markup, and the stylesheet the colours.
//!
//! Whatever has a row for each name is an HTML table with SVG marks in its cells. Long names then
//! wrap, a screen reader can walk it, and it breaks across printed pages.

mod axis;
mod bars;
mod heat_map;
mod lines;
mod scatter;

use serde::Serialize;

pub use axis::{Axis, Tick, Unit};
pub use bars::{Bars, Row, Shape};
pub use heat_map::{HeatCell, HeatMap, HeatRow};
pub use lines::{Across, Line, Lines, Point};
pub use scatter::{Quadrants, Scatter, Spot};

use super::Pages;

/// What [`Pages::draw`](super::Pages::draw) takes.
pub trait Chart {
    /// The template that holds its markup.
    const TEMPLATE: &'static str;

    /// That template's variables.
    fn lay_out(&self, pages: &Pages) -> impl Serialize;
}

/// After Okabe and Ito's palette for colour-blind readers, darkened to stand out on white.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "colours")]
pub enum Colour {
    Blue,
    Orange,
    Green,
    Purple,
    Sky,
    Grey,
}

impl Colour {
    /// For what is not a page. The stylesheet has the same values.
    pub fn rgb(self) -> u32 {
        [0x0068a8, 0xcc5500, 0x008a64, 0x6e1e5a, 0x3894d0, 0x78838f][self as usize]
    }

    /// A colour for each of several series.
    pub fn nth(index: usize) -> Self {
        [Self::Blue, Self::Orange, Self::Green, Self::Purple, Self::Sky, Self::Grey][index % 6]
    }
}

/// An entry of a legend.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Series {
    /// What it is.
    pub name: String,
    /// How it is drawn.
    pub colour: Colour,
}

impl Series {
    /// A series with this name.
    pub fn new(name: impl Into<String>, colour: Colour) -> Self {
        Self { name: name.into(), colour }
    }
}

/// A value to draw.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    /// The estimate.
    pub value: f64,
    /// Its lower and upper bounds.
    pub interval: Option<[f64; 2]>,
    /// Shown beside it, such as a denominator.
    pub note: Option<String>,
}

impl Mark {
    /// A value with no interval.
    pub fn at(value: f64) -> Self {
        Self { value, interval: None, note: None }
    }

    /// A value and its interval.
    pub fn within(value: f64, low: f64, high: f64) -> Self {
        Self { value, interval: Some([low, high]), note: None }
    }

    /// The same with a note.
    pub fn noting(self, note: impl Into<String>) -> Self {
        Self { note: Some(note.into()), ..self }
    }

    /// The numbers that an axis must cover.
    pub fn extent(&self) -> impl Iterator<Item = f64> + use<> {
        self.interval.into_iter().flatten().chain([self.value])
    }
}

/// A mark in words.
#[derive(Serialize)]
struct Reading {
    value: String,
    /// Its interval and its note.
    aside: String,
}

impl Reading {
    fn of(mark: &Mark, unit: Unit, pages: &Pages) -> Self {
        let write = |value| unit.write(value, pages.locale());
        let range = |[low, high]: [f64; 2]| {
            let ends = [("low", write(low).into()), ("high", write(high).into())];
            pages.say("chart.range", &ends).expect("one of the shared words")
        };
        let mut aside = String::with_capacity(32);
        mark.interval.map(range).iter().for_each(|range| aside.extend(["(", range, ")"]));
        mark.note.iter().for_each(|note| aside.extend([" ", note]));
        Self { value: write(mark.value), aside }
    }
}

/// Finer positions would only lengthen the page.
fn tenth(position: f64) -> f64 {
    (position * 10.0).round() / 10.0
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::taxonomy::Language;

    #[test]
    fn every_chart_shows_its_figures_and_keeps_names_as_text() {
        let template = r#"{% extends "shell.html" %}{% block main %}{{ charts|join }}{% endblock %}"#;
        let pages = Pages::new(Language::Fr, &[("page.html", template)], "").unwrap();
        let name = "<img src=x>";
        let series = || Series::new(name, Colour::Blue);
        let row = Row::new(name, [Some(Mark::within(0.11, 0.05, 0.2).noting(name)), None]);
        let bars = Bars::new(name, Unit::Share, vec![series(), series()], vec![row]);
        let points = vec![Point::new(0.0, Mark::within(0.22, 0.1, 0.3)), Point::new(1.0, Mark::at(0.4))];
        let lines =
            Lines::new(name, Across::Steps(vec![name.into(); 2]), Unit::Share, vec![Line { series: series(), points }]);
        let cell = HeatCell { value: -0.3, text: "−0,33".into(), detail: Some(name.into()), flagged: true };
        let rows = vec![HeatRow { name: name.into(), note: None, cells: vec![Some(cell), None] }];
        let heat = HeatMap { title: name.into(), columns: vec![name.into(); 2], rows, colour: Colour::Blue };
        let dots = Bars { shape: Shape::Point, reference: Some(0.1), ..bars.clone() };
        let charts = [pages.draw(&bars), pages.draw(&dots), pages.draw(&lines), pages.draw(&heat)].map(Result::unwrap);

        let page = pages.render("page.html", &std::collections::BTreeMap::from([("charts", charts)])).unwrap();
        for shown in ["<b>11\u{202f}%</b>", "(5\u{202f}% à 20\u{202f}%)", "22\u{202f}%", "−0,33", "<circle", "&lt;img"]
        {
            assert!(page.contains(shown), "{shown}");
        }
        assert!(!page.contains(name));
    }
}
