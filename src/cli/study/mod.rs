//! What `slca evaluate` and `slca audit` share: some flags, and tables for the terminal.

pub mod audit_text;
pub mod drivers_text;
pub mod evaluation_text;
pub mod grid;

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use super::Ending;
use crate::analysis::audit::Gold;
use crate::analysis::evaluate::{Columns, Notice, Source};
use crate::consistency::Method;
use crate::report::study::Error;
use crate::taxonomy::Language;

#[derive(Args)]
pub struct GoldFlags {
    /// The right labels: a table, a run, or a 0/1 table for each tone
    #[arg(long, value_name = "FILE")]
    gold: Vec<Source>,
    /// The column of ids, in the tables that have it [default: id]
    #[arg(long, value_name = "COLUMN", help_heading = "Tables")]
    id: Option<String>,
    /// The column of labels, in the tables that have it [default: labels]
    #[arg(long, value_name = "COLUMN", help_heading = "Tables")]
    label: Option<String>,
    /// The sheet, in the workbooks that have it
    #[arg(long, value_name = "SHEET", help_heading = "Tables")]
    sheet: Option<String>,
}

impl GoldFlags {
    pub fn into_parts(self) -> (Option<Source>, Columns) {
        let files: Vec<_> = self.gold.into_iter().flat_map(|source| source.files).collect();
        let gold = (!files.is_empty()).then_some(Source { name: None, files });
        (gold, Columns { id: self.id, labels: self.label, sheet: self.sheet })
    }

    pub fn into_gold(self) -> Option<Gold> {
        let (source, columns) = self.into_parts();
        source.map(|source| Gold { source, columns })
    }
}

#[derive(Args)]
pub struct MethodFlags {
    /// From a `--method all` run, take only these methods
    #[arg(long, value_name = "METHODS", value_delimiter = ',', value_parser = one_method())]
    pub only: Vec<Method>,
}

fn one_method() -> impl TypedValueParser<Value = Method> {
    let names = Method::EACH.into_iter().filter_map(|method| clap::ValueEnum::to_possible_value(&method));
    PossibleValuesParser::new(names.map(|name| name.help(None))).try_map(|name| clap::ValueEnum::from_str(&name, false))
}

#[derive(Args)]
pub struct OutputFlags {
    /// Print every figure as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
    /// Also write a page
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<PathBuf>,
    /// The page's language
    #[arg(long, value_name = "LANGUAGE", value_enum, requires = "html", help_heading = "Output")]
    lang: Option<Language>,
}

impl OutputFlags {
    /// Prints the result as JSON or as `text`.
    pub fn print(&self, result: &impl Serialize, text: String, notices: &[Notice]) -> anyhow::Result<Ending> {
        notices.iter().for_each(|notice| tell!("note: {notice}"));
        writeln!(io::stdout(), "{}", if self.json { serde_json::to_string_pretty(result)? } else { text })?;
        Ok(Ending::Done)
    }

    /// Writes the page, if one was asked for.
    pub fn page(&self, write: impl FnOnce(Option<Language>, &Path) -> Result<(), Error>) -> anyhow::Result<()> {
        if let Some(path) = &self.html {
            write(self.lang, path)?;
            tell!("Wrote {}.", path.display());
        }
        Ok(())
    }
}
