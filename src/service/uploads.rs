//! From an export as it came to a queued job: its columns, what it would cost, and its pseudonymisation.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::folder::children;
use super::{Entry, Error, JobId, JobState, Service, jobs, locked};
use crate::engine::Forecast;
use crate::feedback::table::Table;
use crate::feedback::{self, Columns, DateOrder, Input, Masked, Survey};
use crate::run::error::At;
use crate::run::{self, Record};
use crate::{Job, private};

const SAMPLE_ROWS: usize = 6;
/// An export that nobody starts still holds names.
const KEPT_UNSTARTED: SignedDuration = SignedDuration::from_hours(24);

/// How to read an export. A column is a name or a number; absent means "recognise it", and empty "none".
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub(crate) struct Choices {
    /// The one sheet to read.
    pub sheet: Option<String>,
    /// The column of comments.
    pub text: Option<String>,
    /// The column of answers to "what went well?".
    pub positive: Option<String>,
    /// The column of answers to "what went badly?".
    pub negative: Option<String>,
    pub id: Option<String>,
    pub date: Option<String>,
    pub ward: Option<String>,
    pub rating: Option<String>,
    /// The column that marks patients who opted out.
    pub opt_out: Option<String>,
    /// `day-first` or `month-first`, where the dates fit both.
    #[schema(value_type = Option<String>, pattern = "^(day|month)-first$")]
    #[param(value_type = Option<String>, pattern = "^(day|month)-first$")]
    pub date_order: Option<DateOrder>,
}

// Not `Columns`, flattened: a request must not name columns to keep unmasked, and a misspelt field must be refused.
impl Choices {
    /// The server's own settings fill in what was not chosen. Its column of opt-outs is not a choice.
    fn over(self, usual: Input) -> Input {
        let Self { sheet, text, positive, negative, id, date, ward, rating, opt_out, date_order } = self;
        let (boxes, own) = ([text, positive, negative], usual.columns);
        let [text, positive, negative] =
            if boxes.iter().any(Option::is_some) { boxes } else { [own.text, own.positive, own.negative] };
        let (id, date, ward, rating) = (id.or(own.id), date.or(own.date), ward.or(own.ward), rating.or(own.rating));
        let (opt_out, keep) = (own.opt_out.or(opt_out), own.keep);
        let columns = Columns { text, positive, negative, id, date, ward, rating, opt_out, keep };
        Input { sheet: sheet.or(usual.sheet), columns, date_order: date_order.or(usual.date_order), ..usual }
    }
}

/// What an export offers, and how it reads with some choices.
pub(crate) struct Preview {
    pub sheets: Vec<String>,
    pub columns: Vec<String>,
    pub reading: Result<Reading, run::Error>,
}

/// An export that can be started as it is.
#[derive(Serialize, ToSchema)]
pub(crate) struct Reading {
    /// The rows, the columns taken, and what the reader noticed.
    #[schema(value_type = Object)]
    pub survey: Survey,
    /// The first rows, pseudonymised.
    #[schema(value_type = Vec<Object>)]
    pub sample: Vec<Record>,
    /// As `slca classify --dry-run --json` gives it.
    #[schema(value_type = Object)]
    pub estimate: Forecast,
}

impl Service {
    /// Where to put an upload inside a scratch folder. Of its name only the extension counts, for the reader.
    pub(crate) fn upload_path(scratch: &Path, name: &str) -> PathBuf {
        let is_plain =
            |extension: &&str| extension.len() <= 8 && extension.bytes().all(|byte| byte.is_ascii_alphanumeric());
        let extension = name.rsplit_once('.').map(|(_, extension)| extension).filter(is_plain);
        scratch.join("export").with_extension(extension.unwrap_or_default())
    }

    /// Takes the export in a scratch folder, if it is a table at all.
    pub(crate) fn add_upload(&self, scratch: &Path, name: &str, by: &str) -> Result<Entry, Error> {
        Table::open_all(&Self::upload_path(scratch, name), None, &[]).map_err(feedback::Error::from)?;
        let _changing = locked(&self.changing);
        self.store.database.write(|db| {
            let id = jobs::add(db, name, JobState::Uploaded, Some(by))?;
            let taken = Vec::from_iter(children(&self.folder().runs())?.into_iter().chain(self.store.folders(db)?));
            let names = (0..).map(|clashes| format!("upload-{id}{}", "+".repeat(clashes)));
            let folder = names.into_iter().find(|name| !taken.contains(&self.folder().runs().join(name)));
            jobs::set_folder(db, id, &folder.expect("an endless list"))?;
            private::rename(scratch, &self.folder().upload(id)).at(scratch)?;
            jobs::get(db, id)
        })
    }

    pub(crate) fn preview(&self, id: JobId, choices: Choices) -> Result<Preview, Error> {
        let job = self.job_for(&self.uploaded(id)?, choices);
        let (input, opened_again) = (job.open(&()), OnceCell::new());
        let expected = Vec::from_iter(job.input.columns.flags().map(|(_, name)| name));
        // The reader has only the sheets that it takes, and none if the choices do not fit.
        let tables = input.as_ref().ok().and_then(|input| input.feedback.all_tables()).unwrap_or_else(|| {
            let open = || Table::open_all(&job.input.files[0], None, &expected).unwrap_or_default();
            opened_again.get_or_init(open).iter().collect()
        });
        let is_read = |table: &&Table| job.input.sheet.is_none() || table.sheet() == job.input.sheet.as_deref();
        let mut columns = Vec::new();
        for table in tables.iter().copied().filter(is_read) {
            for (position, name) in (0..table.header().len()).map(|position| (position, table.name(position))) {
                // Two columns of one name can be told apart only by number.
                let name = if table.column(&name, "").is_ok() { name } else { (position + 1).to_string() };
                columns.extend(Some(name).filter(|name| !columns.contains(name)));
            }
        }
        let sheets = tables.iter().filter_map(|table| table.sheet().map(str::to_owned)).collect();
        Ok(Preview { sheets, columns, reading: input.and_then(|input| self.reading(job, input)) })
    }

    fn reading(&self, job: Job, input: Masked) -> Result<Reading, run::Error> {
        let sample = job.sample(&input, SAMPLE_ROWS)?;
        // A running job has the cache. Without it, the estimate counts every comment as new.
        let turn = self.worker.try_turn();
        let cache = if turn.is_some() { job.cache.clone() } else { job.out.clone() };
        let estimate = Job { cache, ..job }.estimate_of(&input, &())?;
        Ok(Reading { survey: input.feedback.survey().clone(), sample, estimate })
    }

    /// Pseudonymises the export, deletes it, and queues the job.
    pub(crate) fn start(&self, id: JobId, choices: Choices) -> Result<Entry, Error> {
        let _changing = locked(&self.changing);
        let entry = self.uploaded(id)?;
        let job = self.job_for(&entry, choices);
        job.stage(&entry.name).inspect_err(|_| drop(self.folder().discard(&job.out)))?;
        self.store.database.write(|db| jobs::set_state(db, id, JobState::Queued, None))?;
        self.worker.wake();
        self.folder().discard(&self.folder().upload(id))?;
        self.entry(id)
    }

    pub(super) fn expire_uploads(&self) -> Result<(), Error> {
        let is_old =
            |entry: &Entry| entry.state == JobState::Uploaded && entry.added + KEPT_UNSTARTED < Timestamp::now();
        for Entry { id, .. } in self.store.database.read(jobs::all)?.into_iter().filter(is_old) {
            let _changing = locked(&self.changing);
            self.store.database.write(|db| jobs::shift(db, id, &[JobState::Uploaded], JobState::Expired))?;
            self.folder().discard(&self.folder().upload(id))?;
        }
        Ok(())
    }

    fn uploaded(&self, id: JobId) -> Result<Entry, Error> {
        Some(self.entry(id)?).filter(|entry| entry.state == JobState::Uploaded).ok_or(Error::WrongState)
    }

    fn job_for(&self, entry: &Entry, choices: Choices) -> Job {
        let files = vec![Self::upload_path(&self.folder().upload(entry.id), &entry.name)];
        let input = choices.over(Input { files, ..self.job.input.clone() });
        Job { input, out: self.folder().staged(entry.id), ..self.job.clone() }
    }
}
