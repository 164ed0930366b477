//! A barometer as files. Nothing here counts or decides; it names, words and lays out.

mod about;
mod charts;
mod comments;
mod csv;
mod data;
mod folder;
mod names;
mod own;
mod page;
mod profile;
mod workbook;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::analysis::barometer::table::Place;
use crate::analysis::barometer::{self, Barometer};
use crate::feedback::ward_words;
use crate::report::Pages;
use crate::taxonomy::Language;
pub use folder::{Written, write};
use names::Names;
pub use own::write_own;
pub(crate) use own::write_own_again;

const PAGE: &str = "report.html";
const TABLE: &str = "barometer.csv";
const INTERNAL: &str = "internal";
/// In characters; at four bytes each, still within what file systems allow.
const LONGEST_FILE_NAME: usize = 50;

const TEMPLATES: [(&str, &str); 8] = [
    ("barometer.html", include_str!("templates/barometer.html")),
    ("pieces.html", include_str!("templates/pieces.html")),
    ("summary.html", include_str!("templates/summary.html")),
    ("explore.html", include_str!("templates/explore.html")),
    ("ward.html", include_str!("templates/ward.html")),
    ("tag.html", include_str!("templates/tag.html")),
    ("about.html", include_str!("templates/about.html")),
    ("barometer.css", include_str!("templates/barometer.css")),
];

/// A barometer that could not be written.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// Its figures can't be had.
    #[error(transparent)]
    Figures(#[from] barometer::Error),
    /// A file can't be written.
    #[error(transparent)]
    File(#[from] crate::run::Error),
    /// A page can't be made.
    #[error(transparent)]
    Page(#[from] super::Error),
    /// The workbook can't be made.
    #[error("the workbook could not be made: {0}")]
    Workbook(#[from] rust_xlsxwriter::XlsxError),
}

/// One of a barometer's files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct File {
    /// Within the barometer's folder.
    pub path: PathBuf,
    /// Who may read it.
    pub audience: Audience,
    /// Its bytes.
    pub content: Vec<u8>,
}

/// Who a file is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Audience {
    /// It holds no patient's words.
    Anyone,
    /// It holds every ward's quotes and alerts.
    QualityDepartment,
    /// It holds the quotes and alerts of the ward of this name.
    Ward(String),
}

/// The CSV file, the workbook and every page.
pub(crate) fn files(barometer: &Barometer, language: Language) -> Result<Vec<File>, Error> {
    let pages = Pages::new(language, &TEMPLATES, include_str!("words.yaml"))?;
    let forwardable = barometer.forwardable();
    let (names, for_anyone) = (Names::new(barometer, &pages)?, Names::new(&forwardable, &pages)?);
    let ward_files = ward_files(barometer);
    let public = |name: &str, content| File { path: name.into(), audience: Audience::Anyone, content };
    let internal = |name: &str, audience, page: String| File {
        path: Path::new(INTERNAL).join(name),
        audience,
        content: page.into(),
    };

    let tables = || {
        Ok::<_, Error>([public(TABLE, csv::write(barometer)), public("barometer.xlsx", workbook::write(&for_anyone)?)])
    };
    let pages = || {
        let (figures, with_words) = (page::public(&for_anyone)?, page::internal(&names, &ward_files)?);
        let mut files = vec![public(PAGE, figures.into()), internal(PAGE, Audience::QualityDepartment, with_words)];
        let mut quotes = vec![Vec::new(); barometer.wards.len()];
        for quote in barometer.quotes.iter() {
            quote.cell.ward.into_iter().for_each(|ward| quotes[ward].push(quote));
        }
        let of_ward = |(ward, name): &(usize, String)| {
            let audience = Audience::Ward(barometer.wards[*ward].name.clone().unwrap_or_default());
            Ok(internal(name, audience, page::of_ward(&names, *ward, quotes[*ward].clone())?))
        };
        files.extend(ward_files.par_iter().map(of_ward).collect::<Result<Vec<_>, Error>>()?);
        Ok::<_, Error>(files)
    };
    let (tables, pages) = rayon::join(tables, pages);
    Ok(tables?.into_iter().chain(pages?).collect())
}

/// A file name for each ward that has a figure or an alert to read.
fn ward_files(barometer: &Barometer) -> Vec<(usize, String)> {
    let alerted: HashSet<_> = barometer.alerts.iter().map(|alert| alert.ward).collect();
    let (mut files, mut taken) = (Vec::new(), HashSet::new());
    for place in barometer.places() {
        if let Place::Ward(ward) = place
            && let Some(name) = &barometer.wards[ward].name
            && (barometer.table.get(place, None).is_some() || alerted.contains(&ward))
        {
            let words = ward_words(name).replace('+', "plus").replace(' ', "-");
            let stem: String = words.chars().take(LONGEST_FILE_NAME).collect();
            let numbered = (2..).map(|number| format!("ward-{stem}_{number}.html"));
            let mut candidates = std::iter::once(format!("ward-{stem}.html")).chain(numbered);
            files.extend(candidates.find(|name| taken.insert(name.clone())).map(|name| (ward, name)));
        }
    }
    files
}
