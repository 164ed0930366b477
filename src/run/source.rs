//! Where a job's pseudonymised rows come from: a hospital's files, or an earlier run.

use super::erased::Erased;
use super::{Cause, Error, Record, Run, Status, Withdrawn, folder};
use crate::feedback::pseudonymise::unmaskable_language;
use crate::feedback::{Comment, Exclusion, Masked, OptOutList, Standing, Survey};
use crate::taxonomy::Language;

/// Enough rows to tell their language.
const SAMPLE: usize = 400;

pub(super) enum Source<'a> {
    Files {
        input: &'a Masked,
        pseudonymised: bool,
    },
    /// Without the rows that were withdrawn since.
    Run {
        run: &'a Run,
        withdrawn: &'a Withdrawn,
        opt_outs: Option<&'a OptOutList>,
    },
}

type Comments<'a> = Box<dyn Iterator<Item = Result<Comment, Error>> + Send + 'a>;

impl Source<'_> {
    pub fn survey(&self) -> &Survey {
        match self {
            Self::Files { input, .. } => input.feedback.survey(),
            Self::Run { run, .. } => &run.manifest.input,
        }
    }

    pub fn language(&self) -> Language {
        match self {
            Self::Files { input, .. } => input.language,
            Self::Run { run, .. } => run.manifest.language,
        }
    }

    pub fn first_read(&self) -> Option<jiff::Timestamp> {
        match self {
            Self::Files { .. } => None,
            Self::Run { run, .. } => run.manifest.first_read.or(Some(run.manifest.started)),
        }
    }

    pub fn is_pseudonymised(&self) -> bool {
        match self {
            Self::Files { pseudonymised, .. } => *pseudonymised,
            Self::Run { run, .. } => run.manifest.pseudonymised,
        }
    }

    /// The language of most comments, if names in it can't be masked.
    pub fn unmaskable_language(&self) -> Option<&'static str> {
        match self {
            Self::Files { input, .. } => input.unmaskable_language(),
            Self::Run { run, .. } if run.manifest.pseudonymised => {
                let stride = (run.manifest.input.rows as usize).div_ceil(SAMPLE).max(1);
                // Only the lines of the sample are parsed. A damaged run is reported once its rows are read.
                let lines = folder::lines(&run.results_file()).ok()?.map_while(Result::ok).step_by(stride);
                let records = lines.filter_map(|line| serde_json::from_str::<Record>(&line).ok());
                let sample = Vec::from_iter(records.map(|record| record.texts));
                let texts = sample.iter().flat_map(|texts| texts.passages());
                unmaskable_language(&Vec::from_iter(texts.map(|(_, text)| text.as_str().to_owned())))
            }
            Self::Run { .. } => None,
        }
    }

    /// A hash of the export's first rows. A run knows only that of them all.
    pub fn fingerprint(&self, rows: u64) -> Result<String, Error> {
        match self {
            Self::Files { input, .. } => Ok(input.feedback.fingerprint(rows)?),
            Self::Run { run, .. } => Ok(run.manifest.input_hash.clone()),
        }
    }

    /// Every row, with the erased ones emptied.
    pub fn comments<'a>(&'a self, erased: &'a Erased) -> Comments<'a> {
        match self {
            Self::Files { input, .. } => Box::new(erased.withhold(input)),
            Self::Run { run, withdrawn, opt_outs } => match withdrawn.records(run) {
                Ok(records) => Box::new(records.zip(0..).map(|(record, index)| {
                    let comment = erased.comment_of(&run.manifest.input_hash, index, record?);
                    let is_listed = opt_outs.is_some_and(|list| list.find(&comment.id.0).is_some());
                    Ok(if is_listed { comment.opted_out() } else { comment })
                })),
                Err(error) => Box::new(std::iter::once(Err(error))),
            },
        }
    }
}

impl Record {
    /// The row as it was before any engine read it.
    pub(super) fn into_comment(self) -> Comment {
        let Self { id, date, ward, rating, texts, kept, source, status, reason, trace, .. } = self;
        let standing = match (status, reason) {
            (Status::Empty, _) => Standing::Empty,
            (_, Some(Cause::OptedOut)) => Standing::Excluded(Exclusion::OptedOut),
            (_, Some(Cause::TooLong)) => Standing::Excluded(Exclusion::TooLong),
            (_, Some(Cause::Erased)) => Standing::Excluded(Exclusion::Erased),
            _ => Standing::Ready,
        };
        Comment { id, date, ward, rating, texts, kept, source, standing, trace }
    }
}
