//! Figures in aligned columns.

use indicatif::HumanCount;

use crate::analysis::evaluate::Kappa;
use crate::stats::{Interval, McNemar, Proportion};

const UNDEFINED: &str = "undefined";

/// The first column is aligned left and the others right. A column with no cell below its heading is left out.
pub fn grid(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let mut rows: Vec<Vec<String>> = rows.into_iter().collect();
    let columns: Vec<_> = (0..header.len()).filter(|column| rows.iter().any(|row| !row[*column].is_empty())).collect();
    if columns.is_empty() {
        return String::new();
    }
    rows.insert(0, header.iter().map(ToString::to_string).collect());
    let widths: Vec<_> = (0..header.len()).map(|at| rows.iter().map(|row| row[at].chars().count()).max()).collect();
    let line = |row: &Vec<String>| {
        let cells = columns.iter().map(|&column| {
            match (row[column].replace(char::is_control, " "), widths[column].unwrap_or(0)) {
                (cell, width) if column == 0 => format!("{cell:<width$}"),
                (cell, width) => format!("{cell:>width$}"),
            }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// The sections that have anything, with a blank line between.
pub fn sections(sections: impl IntoIterator<Item = String>) -> String {
    sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n\n")
}

pub fn count(count: usize) -> String {
    HumanCount(count as u64).to_string()
}

pub fn figure(value: Option<f64>) -> String {
    value.map_or(UNDEFINED.to_owned(), |value| format!("{value:.3}"))
}

pub fn interval(interval: Option<Interval>) -> String {
    interval.map(|Interval { low, high }| format!("[{low:.3}, {high:.3}]")).unwrap_or_default()
}

pub fn within(value: Option<f64>, bounds: Option<Interval>) -> String {
    format!("{} {}", figure(value), interval(bounds)).trim_end().to_owned()
}

pub fn percent(rate: Option<f64>) -> String {
    rate.map_or(UNDEFINED.to_owned(), |rate| format!("{:.2}%", rate * 100.0))
}

/// `15.80% (168/1063)`
pub fn share(share: Proportion) -> String {
    share.rate.map_or(UNDEFINED.to_owned(), |_| format!("{} ({}/{})", percent(share.rate), share.count, share.of))
}

/// Stands in for the pairs of single repeats.
pub const CROWDED: &str = "The pairs of single repeats are compared in --json and --html.";

/// Three repeats of four methods make 66 pairs, and it is the pooled ones that answer the question.
pub fn is_crowded(pairs: usize, pooled_pairs: usize) -> bool {
    pairs > 15 && pooled_pairs > 0
}

/// Each test comes with its two names, and a bootstrap interval if it has one.
pub fn mcnemar<'a>(title: &str, tests: impl Iterator<Item = (&'a str, &'a str, McNemar, Option<Interval>)>) -> String {
    let row = |(a, b, test, difference): (&str, &str, McNemar, _)| {
        let p = test.p_exact.or(test.p);
        let p = if p.is_some_and(|p| p < 0.001) { "<0.001".to_owned() } else { figure(p) };
        vec![
            format!("{a} vs {b}"),
            count(test.only_a_right as usize),
            count(test.only_b_right as usize),
            test.statistic.map_or(UNDEFINED.to_owned(), |statistic| format!("{statistic:.2}")),
            if test.p_exact.is_some() { format!("exact {p}") } else { p },
            interval(difference),
        ]
    };
    grid(&[title, "only 1st right", "only 2nd right", "chi2", "p", "F1 difference"], tests.map(row))
}

pub fn agreement(among: &str, alpha: Option<f64>, kappas: &[Kappa]) -> String {
    let rows = kappas.iter().map(|pair| vec![format!("{} and {}", pair.a, pair.b), figure(pair.kappa)]);
    match grid(&["agreement", "Cohen's kappa"], rows) {
        pairs if pairs.is_empty() => pairs,
        pairs => format!("{pairs}\nKrippendorff's alpha among all the {among}: {}", figure(alpha)),
    }
}
