//! The flags of every command that reads feedback.

use std::path::PathBuf;

use clap::Args;

use crate::feedback::{Columns, DateOrder, Input, Privacy};

#[derive(Args)]
pub struct InputFlags {
    /// CSV, TSV, xlsx, xls, ods, JSON Lines or plain text; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// The column of comments. Usual French and English names need no flag
    #[arg(long, value_name = "COL", conflicts_with_all = ["positive", "negative"], help_heading = "Input")]
    text: Option<String>,
    /// The column of answers to "what went well?"
    #[arg(long, value_name = "COL", help_heading = "Input")]
    positive: Option<String>,
    /// The column of answers to "what went badly?"
    #[arg(long, value_name = "COL", help_heading = "Input")]
    negative: Option<String>,
    /// The column of ids
    #[arg(long, value_name = "COL", help_heading = "Input")]
    id: Option<String>,
    /// The column of dates
    #[arg(long, value_name = "COL", help_heading = "Input")]
    date: Option<String>,
    /// The column of wards
    #[arg(long, value_name = "COL", help_heading = "Input")]
    ward: Option<String>,
    /// The column of ratings
    #[arg(long, value_name = "COL", help_heading = "Input")]
    rating: Option<String>,
    /// Carry another column over, unmasked; may be repeated
    #[arg(long, value_name = "COL", help_heading = "Input")]
    keep: Vec<String>,
    /// Read this sheet only
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    sheet: Option<String>,
    /// day-first or month-first, where the dates fit both
    #[arg(long, value_name = "ORDER", help_heading = "Input")]
    date_order: Option<DateOrder>,
    /// Set aside longer comments for a person to read [default: 20000]
    #[arg(long, value_name = "N", help_heading = "Input")]
    max_chars: Option<usize>,

    /// A list of the ids of patients who opted out
    #[arg(long, value_name = "FILE", help_heading = "Privacy")]
    opt_out: Option<PathBuf>,
    /// The column that marks patients who opted out
    #[arg(long, value_name = "COL", help_heading = "Privacy")]
    opt_out_column: Option<String>,
    /// A list of further names to mask, such as the staff's
    #[arg(long, value_name = "FILE", help_heading = "Privacy")]
    names: Option<PathBuf>,
}

impl InputFlags {
    pub fn into_parts(self) -> (Input, Privacy) {
        let Self { text, positive, negative, id, date, ward, rating, keep, .. } = self;
        let Self { files, sheet, date_order, max_chars, names, .. } = self;
        let columns = Columns { text, positive, negative, id, date, ward, rating, opt_out: self.opt_out_column, keep };
        (
            Input { files, sheet, columns, date_order, opt_out_ids: self.opt_out, max_chars },
            Privacy { names, ..Privacy::default() },
        )
    }
}

#[derive(Args)]
pub struct MaskingFlags {
    /// Mask nothing, because the files are already pseudonymised
    #[arg(long, conflicts_with = "names", help_heading = "Privacy")]
    no_pseudonymise: bool,
    /// Send comments off this machine even in a language whose names can't be masked
    #[arg(long, help_heading = "Privacy")]
    allow_unmasked_language: bool,
}

impl MaskingFlags {
    pub fn apply(self, privacy: Privacy) -> Privacy {
        Privacy {
            already_pseudonymised: self.no_pseudonymise,
            allow_unmasked_language: self.allow_unmasked_language,
            ..privacy
        }
    }
}
