//! Why feedback cannot be read. No message shows a patient's words.

use super::table::{self, Listing, Place};

/// A reason to stop before anything is classified.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages describe the fields")]
pub enum Error {
    /// A file is not a readable table, or lacks a column that a flag names.
    #[error(transparent)]
    Table(#[from] table::Error),
    /// The list of files is empty.
    #[error("no file to read. Name one, or - for standard input.")]
    NoFiles,
    /// The only file is Excel's lock on a workbook.
    #[error("{place}: this is Excel's lock on an open workbook. Name the workbook itself, without ~$.")]
    OfficeLock { place: Place },
    /// No column has a usual name for comments.
    #[error(
        "{place}: no column of comments was recognised. {columns} \
         Choose one with --text, or two with --positive and --negative."
    )]
    NoComments { place: Place, columns: Listing },
    /// None of a workbook's several sheets has a column of comments.
    #[error(
        "{place}: no column of comments was found in any sheet. Sheets: {}. \
         Choose one with --sheet, and its column with --text.", sheets.join(", ")
    )]
    NoSheetOfComments { place: Place, sheets: Vec<String> },
    /// The first row of a single column could be its name.
    #[error(
        "{place}: row {row} could be the column's name or a comment. \
         If it is the name, give it with --text. If it is a comment, use --text 1."
    )]
    DoubtfulHeader { place: Place, row: u64 },
    /// Several columns fit a role equally well.
    #[error(
        "{place}: several columns could be meant: {}. {columns} Choose one with {flag}.",
        candidates.join(", ")
    )]
    AmbiguousColumn { place: Place, candidates: Vec<String>, columns: Listing, flag: &'static str },
    /// One of two boxes has a usual name, and the other may be in a column that has none.
    #[error(
        "{place}: column \"{found}\" is one of two boxes, and the other was not recognised. {columns} \
         Choose it with {flag}, or give {flag} \"\" if there is none."
    )]
    OneBox { place: Place, found: String, columns: Listing, flag: &'static str },
    /// A comment holds a line break, and has no quotation marks around it.
    #[error(
        "{place}: row {row} seems to be the rest of the comment above it, cut by a line break. \
         Join the two lines, or export the file as .xlsx."
    )]
    BrokenRow { place: Place, row: u64 },
    /// A column of comments has a second role, which would carry it past the pseudonymiser.
    #[error(
        "{place}: column \"{column}\" holds comments, and {flag} would copy them without \
         pseudonymising. Remove {flag} or give it another column."
    )]
    CommentsExposed { place: Place, column: String, flag: &'static str },
    /// Every date fits both orders.
    #[error(
        "{place}, row {row}, column \"{column}\": the dates could be day first or month first. \
         Choose with --date-order day-first or --date-order month-first."
    )]
    AmbiguousDates { place: Place, column: String, row: u64 },
    /// Some dates fit one order only, and some the other.
    #[error(
        "{place}, column \"{column}\": the date in row {day_first} is day first, and the one in \
         row {month_first} is month first. Correct them, or choose with --date-order day-first \
         or --date-order month-first."
    )]
    MixedDates { place: Place, column: String, day_first: u64, month_first: u64 },
    /// There is an opt-out list, and no ids to compare it with.
    #[error("{place}: --opt-out needs a column of ids. {columns} Choose one with --id.")]
    OptOutWithoutIds { place: Place, columns: Listing },
    /// An id lost digits, so that an opt-out could be missed.
    #[error(
        "{place}, row {row}: a spreadsheet has shortened the id to a form like 1.2E+11, so \
         opt-outs cannot be checked. Export the ids as text."
    )]
    RoundedId { place: Place, row: u64 },
}
