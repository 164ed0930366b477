//! The engine that needs no endpoint: small classifiers over a sentence encoder, on this machine.
//!
//! `splitter` cuts a comment into clauses, `heads` gives each run's opinion of them, `claims` turns
//! those into labels and alerts, and `evidence` puts them in the shapes that `consistency` decides on.
//! It is no language model, and its results are not SLCA's.

mod claims;
mod evidence;
mod heads;
mod language;
mod outline;
mod own;
mod reader;
mod shipped;
mod splitter;
#[doc(hidden)]
pub mod training;
mod words;

use std::path::PathBuf;

use serde::Serialize;

use super::{Brief, Description, Evidence, Report, Task, Tasks};
use crate::consistency::{Method, Plan};
use crate::learn::encoder::{self, Hub, Precision};
use crate::taxonomy::Taxonomy;
pub(crate) use reader::Reader;
pub use shipped::Trained;
pub use splitter::Sentence;

/// Comments are read together up to this much text, which bounds memory and the wait for a stop.
const BATCH_BYTES: usize = 48 << 10;
/// What the shortest comment counts for.
const LEAST_BYTES: usize = 32;

/// Where the encoder is, and how it computes.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// A folder with the encoder's two files. Without it, they are downloaded once.
    pub model_dir: Option<PathBuf>,
    /// The shipped heads were trained at the default.
    pub precision: Precision,
}

/// What keeps the embedded engine from starting.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The encoder can't be found, downloaded or read.
    #[error(transparent)]
    Encoder(#[from] encoder::Error),
    /// New entries of the taxonomy, each with its file and its number of examples.
    #[error(
        "the embedded engine learns your own entries from examples, and needs at least {} of each (20 do better):\n  {}\n\
         Give each a list of clauses as patients write them, such as `examples: [\"le jardin est agréable\", …]`, \
         or use a language model with --endpoint and --model.",
        own::FEWEST_EXAMPLES, .0.join("\n  ")
    )]
    NeedsExamples(Vec<String>),
    /// Entries with a built-in id and another subject.
    #[error(
        "the embedded engine knows these ids with another meaning than yours:\n  {}\n\
         Give each an id that is not built in, such as CATEGORY.101, and at least {} `examples`, \
         or use a language model with --endpoint and --model.",
        .0.join("\n  "), own::FEWEST_EXAMPLES
    )]
    OtherMeaning(Vec<String>),
    /// The plan asks for more than two classifiers can give.
    #[error("{0} needs a language model: add --endpoint and --model. The embedded engine has two classifiers.")]
    Plan(&'static str),
}

/// The result of a dry run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Workload {
    /// Comments to read.
    pub comments: u64,
    /// Their clauses.
    pub clauses: u64,
    /// Whether the encoder has yet to be downloaded.
    pub needs_download: bool,
}

/// Refuses what can be refused without the encoder.
pub(super) fn check(taxonomy: &Taxonomy, plan: Plan) -> Result<(), Error> {
    match plan.method() {
        Method::All => Err(Error::Plan("--method all")),
        _ if plan.runs() > heads::RUNS => Err(Error::Plan("--runs above 2")),
        _ => own::check_examples(taxonomy),
    }
}

pub(super) fn describe(settings: &Settings) -> Description {
    Description::Embedded {
        encoder: encoder::MODEL.into(),
        revision: encoder::REVISION.into(),
        precision: settings.precision,
        heads_hash: blake3::hash(shipped::BYTES).to_string(),
    }
}

pub(super) fn workload(
    settings: &Settings,
    brief: Brief,
    tasks: &mut dyn Iterator<Item = Task>,
) -> Result<Workload, super::Error> {
    let needs_download = settings.model_dir.is_none() && !Hub::from_env().map_err(Error::from)?.has_model();
    let mut workload = Workload { needs_download, ..Workload::default() };
    for Task { comment, .. } in tasks {
        brief.go_on()?;
        workload.comments += 1;
        let outline = outline::outline(&Trained::shipped().splitter, &comment.texts);
        workload.clauses += outline.iter().filter(|stretch| stretch.is_clause).count() as u64;
    }
    Ok(workload)
}

pub(super) fn read(
    reader: &Reader,
    brief: Brief,
    tasks: &mut Tasks,
    done: &mut dyn FnMut(Task, Evidence),
    report: &mut Report,
) -> Result<(), super::Error> {
    let mut foreign = 0;
    let bytes =
        |task: &Task| task.comment.texts.boxes().map(|(_, text)| text.as_str().len()).sum::<usize>().max(LEAST_BYTES);
    while let Some(batch) = super::next_batch(brief, tasks, BATCH_BYTES, bytes)? {
        let evidence = reader.read(&Vec::from_iter(batch.iter().map(|task| &task.comment.texts)));
        for (task, evidence) in batch.into_iter().zip(evidence) {
            foreign += u64::from(evidence.failure.is_none() && language::has_foreign_box(&task.comment.texts));
            done(task, evidence);
        }
    }
    report.notes.extend((foreign > 0).then(|| {
        format!(
            "{foreign} labelled row(s) seem to be in neither French nor English. The embedded engine was trained on \
             those two, and misses more labels and alerts in other languages."
        )
    }));
    Ok(())
}
