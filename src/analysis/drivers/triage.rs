//! The saved model, and the order in which to answer new comments.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::{Coded, Columns, Error, Rated};
use crate::feedback::fold;
use crate::run::error::At;
use crate::run::table::{Cell, write_csv};
use crate::run::{self, Status};
use crate::stats::{Logistic, probability};

const VERSION: u32 = 1;
const MOST_ISSUES: usize = 3;

/// The log odds of being dissatisfied, from the regression on the codes. It is not oversampled, so its
/// probabilities are true to the rate in the data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Model {
    format: String,
    version: u32,
    /// Whether it learnt from scores, or from yes and no.
    graded: bool,
    /// Whether its codes can come as lists of labels, or need a column each.
    listed: bool,
    intercept: f64,
    weights: Vec<(String, f64)>,
}

/// A comment's place in the queue.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Ranked {
    /// The row's id, or else its number.
    pub id: String,
    /// As a spreadsheet numbers it.
    pub row: u64,
    /// Any but `ok` has no probability.
    pub status: Status,
    /// Of being high-alert, that is, dissatisfied.
    pub probability: Option<f64>,
    /// The codes that raised it most.
    pub issues: Vec<String>,
    /// The comment's codes that the model has no weight for.
    pub unweighed: Vec<String>,
    /// Whether it reports harm, which a person must read whatever its rank.
    pub alert: bool,
}

impl Model {
    /// Its name in the folder of `slca drivers --out`.
    pub const FILE: &str = "model.json";
    pub(crate) const FORMAT: &str = "slca-drivers-model";

    pub(super) fn new(fit: &Logistic, rated: &Rated, coded: &Coded) -> Self {
        Self {
            format: Self::FORMAT.into(),
            version: VERSION,
            graded: coded.is_graded(),
            listed: coded.is_listed && !coded.is_graded(),
            intercept: -fit.intercept.value,
            weights: rated.codes.iter().zip(&fit.slopes).map(|(code, slope)| (code.id.clone(), -slope.value)).collect(),
        }
    }

    /// Reads the file, or the folder that holds it.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let path = if path.is_dir() { path.join(Self::FILE) } else { path.to_owned() };
        let model = serde_json::from_slice(&std::fs::read(&path).at(&path)?).ok();
        let problem = "not a model that this slca can read. `slca drivers --out DIR` writes one.";
        let is_ours = |model: &Self| model.format == Self::FORMAT && model.version <= VERSION;
        Ok(model.filter(is_ours).ok_or_else(|| run::Error::file(&path, problem))?)
    }

    /// Reads comments that are coded as the model's were.
    pub fn comments(&self, path: &Path, mut columns: Columns) -> Result<Coded, Error> {
        if !self.listed && path.is_file() && columns.labels.is_none() {
            columns.codes = self.weights.iter().map(|(code, _)| code.clone()).collect();
        }
        Coded::read(path, &columns)
    }

    /// Every row: the likeliest to be high-alert first, and last those whose codes are unknown.
    pub fn rank(&self, coded: &Coded) -> Result<Vec<Ranked>, Error> {
        let named = |fits: &dyn Fn(&str) -> bool| self.weights.iter().find(|(code, _)| fits(code)).map(|found| found.1);
        let weight =
            |id: &String| named(&|code| code == id).or_else(|| named(&|code| fold::plain(code) == fold::plain(id)));
        let weights: Vec<_> = coded.codes.iter().map(|code| weight(&code.id)).collect();
        let mut passed_over = coded.notices.iter().flat_map(|notice| &notice.codes);
        if weights.iter().all(Option::is_none) {
            return Err(Error::data(
                &coded.place,
                "none of its codes is in the model. Code it as the model's data were.",
            ));
        } else if self.graded && coded.is_listed && coded.run.is_none() {
            return Err(Error::data(
                &coded.place,
                "it lists labels, and the model needs scores. Give the run, or its codes.csv.",
            ));
        } else if !self.graded && (coded.is_graded() || passed_over.any(|id| weight(id).is_some())) {
            return Err(Error::data(
                &coded.place,
                "it has scores, and the model learnt from yes and no. Code it as the model's data were.",
            ));
        }
        let (mut rows, mut queue) = (coded.values.rows(), Vec::new());
        for entry in &coded.entries {
            let values = (entry.status == Status::Ok).then(|| rows.next()).flatten();
            let present =
                || values.iter().flatten().zip(&weights).zip(&coded.codes).filter(|((value, _), _)| **value != 0.0);
            let mut parts: Vec<_> =
                present().filter_map(|((value, weight), code)| Some((value * (*weight)?, code))).collect();
            parts.sort_by(|a, b| b.0.total_cmp(&a.0));
            queue.push(Ranked {
                id: entry.id.clone(),
                row: entry.row,
                status: entry.status,
                probability: values
                    .as_ref()
                    .map(|_| probability(self.intercept + parts.iter().map(|(part, _)| part).sum::<f64>())),
                issues: parts
                    .iter()
                    .filter(|(part, _)| *part > 0.0)
                    .take(MOST_ISSUES)
                    .map(|(_, code)| code.id.clone())
                    .collect(),
                unweighed: present()
                    .filter(|((_, weight), _)| weight.is_none())
                    .map(|(_, code)| code.id.clone())
                    .collect(),
                alert: entry.has_alert,
            });
        }
        queue.sort_by(|a, b| b.probability.unwrap_or(-1.0).total_cmp(&a.probability.unwrap_or(-1.0)));
        Ok(queue)
    }
}

impl Ranked {
    const HEADER: [&str; 8] = ["rank", "id", "probability", "issues", "alert", "status", "unweighed", "row"];

    /// A queue as CSV.
    pub fn table(queue: &[Self]) -> Vec<u8> {
        let mut table = Vec::new();
        write_csv(&mut table, Self::HEADER.map(|name| Cell::text(Some(name))));
        for (rank, one) in (1..).zip(queue) {
            let cells = [
                Cell::joined(one.probability.map(|_| rank)),
                Cell::text(Some(&one.id)),
                Cell::joined(one.probability.map(|probability| format!("{probability:.4}"))),
                Cell::joined(&one.issues),
                Cell::joined(one.alert.then_some("yes")),
                Cell::joined([one.status]),
                Cell::joined(&one.unweighed),
                Cell::joined([one.row]),
            ];
            write_csv(&mut table, cells);
        }
        table
    }

    /// Writes that table in place of an earlier one and of nothing else. `slca erase` on the run removes it.
    pub fn write(queue: &[Self], coded: &Coded, path: &Path) -> Result<(), Error> {
        run::OwnFile::claim(path, &Self::HEADER.join(","), "--out")?;
        Ok(run::write_derived(coded.run.as_slice(), &[(path.to_owned(), Self::table(queue))])?)
    }
}
