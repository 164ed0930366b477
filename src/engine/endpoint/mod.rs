//! The SLCA engine proper: language models identify labels, then justify them.

mod ask;
mod coding;
mod doctor;
mod estimate;
mod gather;
mod independence;
mod inquiry;
mod schedule;

use super::{Brief, Description, Error, Evidence, Report, Task, Tasks};
use crate::llm::batch::Inbox;
use crate::llm::{Cache, Delivery, Ledger, Model, ModelReport, Settings, Source};
pub(crate) use ask::Asking;
pub(crate) use doctor::{Diagnosis, Score, diagnose};
pub(crate) use estimate::estimate;
pub use estimate::{Estimate, Load};
pub(crate) use gather::gather;
pub(crate) use independence::Independence;
pub(crate) use inquiry::Panel;

pub(super) fn describe(settings: &Settings) -> Result<Description, Error> {
    let models = settings.models().iter().map(|replicas| ModelReport::of(replicas)).collect::<Result<_, _>>()?;
    let coding = settings.coding.map(|coding| format!("{coding:?}")).unwrap_or_default();
    let prompts = serde_json::to_string(&settings.prompts()).expect("plain data");
    Ok(Description::Endpoint {
        models,
        temperature: settings.temperature,
        replicate: settings.replicate,
        prompt_language: settings.language,
        prompts_hash: blake3::hash((coding + &prompts).as_bytes()).to_string(),
    })
}

pub(super) fn read(
    settings: &Settings,
    brief: Brief,
    tasks: &mut Tasks,
    done: &mut dyn FnMut(Task, Evidence),
    report: &mut Report,
) -> Result<(), Error> {
    let cache = Cache::open(brief.cache)?;
    let ledger = Ledger::new(settings.budget, settings.prices);
    // Answers in files were counted when they were gathered.
    let uncounted = Ledger::default();
    let mut inbox = Inbox::new(&uncounted);
    let source = match settings.delivery {
        Delivery::Live => Source::Live(&ledger),
        Delivery::Batch | Delivery::Offline => inbox.read(brief.mail).map(|()| Source::Files(&inbox))?,
    };
    let panel = Panel::new(settings, brief.taxonomy, brief.plan, Some(&cache), source)?;

    let mut independence = Independence::default();
    let mut done = |task, evidence: Evidence| {
        independence.see(&evidence);
        done(task, evidence);
    };
    let outcome = runtime().block_on(schedule::schedule(&panel, brief.stop, tasks, &mut done));

    report.usage += ledger.usage();
    if let Description::Endpoint { models, .. } = &mut report.engine {
        *models = panel.models.iter().map(Model::report).collect();
    }
    report.notes.extend(panel.notes().chain(independence.doubt(settings, brief.plan)));
    cache.flush()?;
    outcome
}

pub(crate) fn runtime() -> tokio::runtime::Runtime {
    tokio::runtime::Builder::new_current_thread().enable_all().build().expect("a runtime on this thread")
}
