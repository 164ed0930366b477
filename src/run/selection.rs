//! Which rows an erasure means.

use jiff::civil::Date;

use super::{Cause, Record, erased};
use crate::feedback::{CommentId, Stay, Texts, Trace};
use crate::llm::CommentKey;

/// Which rows to erase.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Selection {
    /// One patient's comment. If the id matches different comments, the other fields must settle which.
    Id {
        /// As in the results.
        id: CommentId,
        /// Only the row with this date.
        date: Option<Date>,
        /// Only the row with this ward.
        ward: Option<String>,
        /// Only the row with this number in its file.
        row: Option<u64>,
        /// Every comment that matches.
        all: bool,
    },
    /// The one comment that has this [`Record::identity`], wherever it is.
    Comment(u128),
    /// Every row dated before this day. An undated row is as old as its run.
    Before(Date),
}

/// What a row can be selected by.
#[derive(Clone, Copy)]
pub(super) struct Particulars<'a> {
    pub id: &'a CommentId,
    pub date: Option<Date>,
    pub ward: Option<&'a str>,
    pub row: u64,
    pub is_erased: bool,
    /// `None` where the file does not give them back exactly.
    pub texts: Option<&'a Texts>,
    /// In place of the date and ward of an opt-out.
    pub trace: Option<Trace>,
}

impl Selection {
    /// By id alone.
    pub(crate) fn id(id: CommentId, all: bool) -> Self {
        Self::Id { id, date: None, ward: None, row: None, all }
    }

    /// `made_on` is the day that the row's run or file was made.
    pub(super) fn takes(&self, found: Particulars, made_on: Date) -> bool {
        match self {
            Self::Before(day) => found.date.unwrap_or(made_on) < *day,
            Self::Comment(identity) => {
                found.texts.is_some_and(|texts| erased::same_comment(found.stay(), CommentKey::of(texts)) == *identity)
            }
            Self::Id { id, .. } if found.id != id => false,
            Self::Id { id, date, ward, row, .. } => {
                let place = |ward: Option<&str>| Stay::of(id, None, ward);
                let is_there = match found.trace {
                    Some(trace) => trace.has(Trace::of(id, *date, ward.as_deref(), &Texts::default())),
                    None => {
                        date.is_none_or(|date| found.date == Some(date))
                            && ward.as_deref().is_none_or(|ward| place(Some(ward)) == place(found.ward))
                    }
                };
                // An erased row has lost its date and ward.
                (found.is_erased || is_there) && row.is_none_or(|row| found.row == row)
            }
        }
    }
}

impl<'a> Particulars<'a> {
    pub fn of(record: &'a Record) -> Self {
        let (ward, is_erased) = (record.ward.as_deref(), record.reason == Some(Cause::Erased));
        Self {
            id: &record.id,
            date: record.date,
            ward,
            row: record.source.row,
            is_erased,
            texts: Some(&record.texts),
            trace: record.trace,
        }
    }

    pub fn stay(self) -> Stay {
        Stay::of(self.id, self.date, self.ward)
    }

    /// The flags that single it out.
    pub fn flags(self) -> String {
        let date = self.date.map(|date| format!(" --date {date}")).unwrap_or_default();
        let ward = self.ward.map(|ward| format!(" --ward {ward:?}")).unwrap_or_default();
        format!("{date}{ward} --row {}", self.row)
    }
}
