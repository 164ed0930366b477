//! Lines through points, each with a band for its interval.

use std::borrow::Cow;

use minijinja::context;
use minijinja::value::Serde;
use serde::{Serialize, Serializer};

use super::{Axis, Chart, Mark, Reading, Series, Tick, Unit, tenth};
use crate::report::{Locale, Pages};

/// One or more lines over the same axes.
#[derive(Clone, Debug, PartialEq)]
pub struct Lines {
    /// The caption.
    pub title: String,
    /// The horizontal axis.
    pub across: Across,
    /// Of the vertical axis.
    pub unit: Unit,
    /// Each has its own dashes, so that they differ in black and white.
    pub lines: Vec<Line>,
    /// One of many small charts, which leave the legend to the page.
    pub small: bool,
    /// The vertical axis. By default, the shortest that holds zero and everything else.
    pub axis: Option<Axis>,
}

/// A horizontal axis.
#[derive(Clone, Debug, PartialEq)]
pub enum Across {
    /// Named steps, at `x` = 0, 1, 2…
    Steps(Vec<String>),
    /// A quantity, and its name.
    Numbers(Unit, String),
}

/// A series and its points.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// Its name and colour.
    pub series: Series,
    /// From left to right.
    pub points: Vec<Point>,
}

/// A point on a line.
#[derive(Clone, Debug, PartialEq)]
pub struct Point {
    /// Its place across.
    pub x: f64,
    /// Its height.
    pub mark: Mark,
    /// Whether the line comes to it from the point before.
    pub joined: bool,
    /// Drawn hollow.
    pub provisional: bool,
}

impl Point {
    /// A solid point, joined to the one before.
    pub fn new(x: f64, mark: Mark) -> Self {
        Self { x, mark, joined: true, provisional: false }
    }
}

impl Lines {
    /// A full-size chart.
    pub fn new(title: impl Into<String>, across: Across, unit: Unit, lines: Vec<Line>) -> Self {
        Self { title: title.into(), across, unit, lines, small: false, axis: None }
    }

    /// The horizontal ticks, and where an `x` falls from 0 to 100.
    fn horizontal(&self, locale: Locale) -> (Vec<Tick>, Box<dyn Fn(f64) -> f64>) {
        match &self.across {
            Across::Numbers(unit, _) => {
                let axis = Axis::covering(*unit, self.points().map(|point| point.x));
                (axis.ticks(locale), Box::new(move |x| axis.place(x)))
            }
            Across::Steps(names) => {
                let count = names.len().max(1);
                let place = move |x: f64| 100.0 * (x + 0.5) / count as f64;
                let most = match (self.small, count) {
                    (false, _) => 8,
                    (true, ..=4) => 4,
                    (true, _) => 3,
                };
                // The last step always has its label.
                let labelled = names.iter().enumerate().rev().step_by(count.div_ceil(most));
                let ticks = labelled.map(|(x, name)| Tick { at: place(x as f64), text: name.clone() });
                (ticks.collect(), Box::new(place))
            }
        }
    }

    fn points(&self) -> impl Iterator<Item = &Point> {
        self.lines.iter().flat_map(|line| &line.points)
    }
}

/// The plot's edges within the drawing.
#[derive(Clone, Copy, Serialize)]
struct Frame {
    width: f64,
    height: f64,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

const FULL: Frame = Frame { width: 640.0, height: 280.0, left: 52.0, right: 620.0, top: 10.0, bottom: 238.0 };
const SMALL: Frame = Frame { width: 240.0, height: 112.0, left: 36.0, right: 220.0, top: 8.0, bottom: 92.0 };

/// Points that are joined. A report can have thousands of charts, so the template is left little to do for each dot.
#[derive(Serialize)]
struct Stretch {
    /// The corners of the line.
    points: String,
    /// The corners of the intervals' band, if there are several.
    band: Option<String>,
    /// If there is one interval: its x, and the y of each end.
    whisker: Option<[f64; 3]>,
    dots: Vec<Dot>,
}

#[derive(Serialize)]
struct Dot {
    #[serde(serialize_with = "written")]
    x: f64,
    #[serde(serialize_with = "written")]
    y: f64,
    provisional: bool,
    title: String,
}

impl Stretch {
    fn new(dots: Vec<Dot>, intervals: &[[f64; 3]]) -> Self {
        let lower = intervals.iter().map(|&[x, low, _]| [x, low]);
        let upper = intervals.iter().rev().map(|&[x, _, high]| [x, high]);
        Self {
            points: corners(dots.iter().map(|dot| [dot.x, dot.y])),
            band: (intervals.len() > 1).then(|| corners(lower.chain(upper))),
            whisker: intervals.first().copied().filter(|_| intervals.len() == 1),
            dots,
        }
    }
}

/// As a template would write it, and several times faster.
fn written<S: Serializer>(place: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(zmij::Buffer::new().format(*place))
}

fn corners(places: impl Iterator<Item = [f64; 2]>) -> String {
    let (mut text, mut across, mut up) = (String::new(), zmij::Buffer::new(), zmij::Buffer::new());
    places.for_each(|[x, y]| text.extend([across.format(x), ",", up.format(y), " "]));
    text
}

impl Chart for Lines {
    const TEMPLATE: &'static str = "lines.html";

    fn lay_out(&self, pages: &Pages) -> impl Serialize {
        let (frame, locale) = (if self.small { SMALL } else { FULL }, pages.locale());
        let values = self.points().flat_map(|point| point.mark.extent()).chain([0.0]);
        let axis = self.axis.unwrap_or_else(|| Axis::covering(self.unit, values));
        let (x_ticks, place) = self.horizontal(locale);
        let across = |at: f64| tenth(frame.left + (frame.right - frame.left) * at / 100.0);
        let up = |at: f64| tenth(frame.bottom - (frame.bottom - frame.top) * at / 100.0);
        let dot = |series: &Series, point: &Point| {
            let step = match &self.across {
                Across::Steps(names) => Cow::from(names.get(point.x as usize).map_or("", String::as_str)),
                Across::Numbers(unit, _) => unit.write(point.x, locale).into(),
            };
            let Reading { value, aside } = Reading::of(&point.mark, self.unit, pages);
            Dot {
                x: across(place(point.x)),
                y: up(axis.place(point.mark.value)),
                provisional: point.provisional,
                title: [&series.name, ", ", &step, " · ", &value, " ", &aside].concat(),
            }
        };
        let interval = |point: &Point| {
            let [low, high] = point.mark.interval?.map(|end| up(axis.place(end)));
            Some([across(place(point.x)), low, high])
        };
        let stretches = |Line { series, points }: &Line| {
            let stretch = |points: &[Point]| {
                let dots = points.iter().map(|point| dot(series, point)).collect();
                Stretch::new(dots, &Vec::from_iter(points.iter().filter_map(interval)))
            };
            Vec::from_iter(points.chunk_by(|_, next| next.joined).map(stretch))
        };
        let moved = |ticks: Vec<Tick>, to: &dyn Fn(f64) -> f64| {
            Serde(Vec::from_iter(ticks.into_iter().map(|tick| Tick { at: to(tick.at), ..tick })))
        };
        context! {
            title => self.title.as_str(),
            small => self.small,
            frame => Serde(frame),
            series => Serde(Vec::from_iter(self.lines.iter().map(|line| &line.series))),
            lines => Serde(Vec::from_iter(self.lines.iter().map(stretches))),
            x_ticks => moved(x_ticks, &across),
            y_ticks => moved(axis.ticks(locale), &up),
            x_title => if let Across::Numbers(_, name) = &self.across { name.as_str() } else { "" },
        }
    }
}
