//! A run's workbooks. They are made from its records, so they can be made again after an erasure.

use std::path::Path;

use super::error::At;
use super::sheets::Book;
use super::table::{Cell, Layout};
use super::writer::part;
use super::{Cause, Error, Record, Run, Status};
use crate::feedback::Source;
use crate::private;
use crate::taxonomy::{Label, Language, Taxonomy, ToneId};

const RESULTS: &str = "results.xlsx";
const INDICATORS: &str = "indicators";

/// Which workbooks a run has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Workbooks {
    /// `results.xlsx`: alerts, comments, labels, and the rows that a person must read.
    pub results: bool,
    /// `indicators-TONE.xlsx`: the SLCA authors' tables, with an id and then 0 or 1 for each category.
    pub indicators: bool,
}

impl Default for Workbooks {
    fn default() -> Self {
        Self { results: true, indicators: false }
    }
}

impl Workbooks {
    /// Neither kind.
    pub const NONE: Self = Self { results: false, indicators: false };

    pub(super) fn owns(name: &str) -> bool {
        let name = name.trim_end_matches(".part");
        name == RESULTS
            || name
                .strip_prefix(INDICATORS)
                .and_then(|rest| rest.strip_suffix(".xlsx"))
                .is_some_and(|tone| !tone.contains(' '))
    }

    pub(super) fn in_folder(folder: &Path) -> Result<Self, Error> {
        let names = present(folder)?;
        Ok(Self {
            results: names.iter().any(|name| name.starts_with(RESULTS)),
            indicators: names.iter().any(|name| name.starts_with(INDICATORS)),
        })
    }
}

fn present(folder: &Path) -> Result<Vec<String>, Error> {
    let names = std::fs::read_dir(folder).at(folder)?.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    Ok(names.filter(|name| Workbooks::owns(name)).collect())
}

impl Run {
    /// Writes these workbooks and removes any others, which would be out of date.
    pub(super) fn write_workbooks(&self, wanted: Workbooks, taxonomy: &Taxonomy) -> Result<(), Error> {
        for path in present(&self.path)?.iter().map(|name| self.path.join(name)) {
            std::fs::remove_file(&path).at(&path)?;
        }
        if wanted.results {
            self.write_results(taxonomy)?;
        }
        match taxonomy.tones() {
            _ if !wanted.indicators => Ok(()),
            [] => self.write_indicators(taxonomy, None),
            tones => tones.iter().try_for_each(|tone| self.write_indicators(taxonomy, Some(&tone.id))),
        }
    }

    fn write_results(&self, taxonomy: &Taxonomy) -> Result<(), Error> {
        let path = &self.path.join(RESULTS);
        let language = self.manifest.language;
        let layout = Layout::new(&self.manifest.input, self.manifest.plan.method().into());
        let header = |middle: &[&str]| {
            [&["id", "date", "ward"], middle, &["file", "sheet", "row"]]
                .concat()
                .into_iter()
                .map(str::to_owned)
                .collect()
        };
        let mut book = Book::new(&self.path).at(path)?;
        let comments = book.add_table("Comments", layout.header()).at(path)?;
        let alerts = book.add_table("Alerts", header(&["kind", "name", "quote", "comment"])).at(path)?;
        let labels = book
            .add_table("Labels", header(&["category", "name", "tone", "premise", "implication", "wording", "review"]))
            .at(path)?;
        let to_read = book.add_table("To read", header(&["reason", "detail", "comment"])).at(path)?;
        let categories: Vec<_> = taxonomy.categories().collect();

        for record in self.records()? {
            let record = record?;
            book.add_row(comments, &layout.cells(&record)).at(path)?;
            let comment = || {
                Cell::Text(record.texts.passages().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join("\n").into())
            };
            for alert in &record.alerts {
                let name =
                    taxonomy.harms().iter().find(|harm| harm.id == alert.kind).map(|harm| harm.name.get(language));
                let cells = [Cell::joined([&alert.kind]), Cell::text(name), Cell::text(Some(&alert.quote)), comment()];
                book.add_row(alerts, &framed(&record, cells)).at(path)?;
            }
            for kept in &record.labels {
                let implication = kept.implication.as_ref().and_then(|id| taxonomy.implication(id));
                let cells = [
                    Cell::joined([&kept.label.category]),
                    Cell::text(
                        taxonomy.category_rank(&kept.label.category).map(|rank| categories[rank].name.get(language)),
                    ),
                    Cell::joined(&kept.label.tone),
                    Cell::text(kept.premise.as_deref()),
                    Cell::joined(&kept.implication),
                    Cell::text(implication.map(|implication| implication.text(language))),
                    Cell::text(kept.review.then_some("yes")),
                ];
                book.add_row(labels, &framed(&record, cells)).at(path)?;
            }
            if record.status == Status::Failed || record.reason == Some(Cause::TooLong) {
                book.add_row(
                    to_read,
                    &framed(&record, [Cell::joined(record.reason), Cell::text(record.detail.as_deref()), comment()]),
                )
                .at(path)?;
            }
        }
        self.save(book, RESULTS, true)
    }

    fn write_indicators(&self, taxonomy: &Taxonomy, tone: Option<&ToneId>) -> Result<(), Error> {
        let name = format!("{INDICATORS}{}.xlsx", tone.map(|tone| format!("-{tone}")).unwrap_or_default());
        let path = &self.path.join(&name);
        let labels: Vec<Label> = taxonomy.labels().filter(|label| label.tone.as_ref() == tone).collect();
        let header = std::iter::once("id").chain(taxonomy.categories().map(|category| category.name.get(Language::Fr)));
        let mut book = Book::new(&self.path).at(path)?;
        let table = book.add_table("Labels", header.map(str::to_owned).collect()).at(path)?;
        for record in self.records()? {
            let record = record?;
            // A row that was not read has blanks, since 0 would claim that it has no label.
            let indicator = |label: &Label| match record.status {
                Status::Ok | Status::Empty => {
                    Cell::Number(f64::from(record.labels.iter().any(|kept| kept.label == *label)))
                }
                Status::Excluded | Status::Failed => Cell::text(None),
            };
            let cells: Vec<_> =
                std::iter::once(Cell::text(Some(&record.id.0))).chain(labels.iter().map(indicator)).collect();
            book.add_row(table, &cells).at(path)?;
        }
        self.save(book, &name, false)
    }

    fn save(&self, book: Book, name: &str, tidy: bool) -> Result<(), Error> {
        let (part, path) = (part(&self.path, name), self.path.join(name));
        book.save(private::create(&part).at(&path)?, tidy).at(&path)?;
        private::rename(&part, &path).at(&path)
    }
}

/// Puts the row's identity before these cells, and its source after.
fn framed<'a>(record: &'a Record, cells: impl IntoIterator<Item = Cell<'a>>) -> Vec<Cell<'a>> {
    let Source { file, sheet, row } = &record.source;
    let identity = [
        Cell::text(Some(&record.id.0)),
        record.date.map_or(Cell::text(None), Cell::Date),
        Cell::text(record.ward.as_deref()),
    ];
    let source = [Cell::text(Some(file)), Cell::text(sheet.as_deref()), Cell::Number(*row as f64)];
    identity.into_iter().chain(cells).chain(source).collect()
}
