//! The whole of `slca classify`, as one value that a program can fill in and run.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::erased::Erased;
use super::folder::{Claim, MAIL, PROMPTS, TAXONOMY};
use super::manifest::{FORMAT, VERSION};
use super::source::Source;
use super::table::Layout;
use super::writer::Writer;
use super::{Cause, Error, FakeFilter, Manifest, Run, State, Tally, Workbooks, derived, pipeline};
use crate::consistency::Plan;
use crate::engine::queue::Queue;
use crate::engine::{Brief, Engine, Forecast};
use crate::feedback::{Input, Masked, Privacy, Survey};
use crate::llm::{Templates, Tokens};
use crate::taxonomy::Taxonomy;

/// Follows a job, and can stop it. Every method does nothing by default.
pub trait Observer: Sync {
    /// The input has been checked, and no comment has been sent yet.
    fn surveyed(&self, _input: &Survey) {}

    /// The embedded engine is fetching its encoder, as it does once.
    fn downloading(&self, _done_bytes: u64, _total_bytes: u64) {}

    /// This many rows have a result.
    fn progress(&self, _rows: u64) {}

    /// Asked many times a second. A stopped job resumes from the cache when it is run again.
    fn wants_to_stop(&self) -> bool {
        false
    }
}

impl Observer for () {}

/// What to classify, how, and where the results go.
#[derive(Clone, Debug)]
pub struct Job {
    /// The files and their columns.
    pub input: Input,
    /// How names are masked.
    pub privacy: Privacy,
    /// What reads the comments.
    pub engine: Engine,
    /// Hands the comments to workers that have that engine, instead of running it here.
    pub queue: Option<Queue>,
    /// Sets aside likely fakes.
    pub fake_filter: Option<FakeFilter>,
    /// What they can be labelled with.
    pub taxonomy: Taxonomy,
    /// Which tests a label must pass.
    pub plan: Plan,
    /// The folder of cached answers.
    pub cache: PathBuf,
    /// The run's folder.
    pub out: PathBuf,
    /// Which workbooks to write beside the records.
    pub workbooks: Workbooks,
    /// Whether a different run in that folder may be replaced.
    pub overwrite: bool,
}

impl Job {
    /// The cache's folder by default.
    pub const CACHE: &str = "cache";

    /// Two runs and the built-in taxonomy, on one file whose columns have usual names.
    pub fn new(file: impl Into<PathBuf>, out: impl Into<PathBuf>, engine: Engine) -> Self {
        Self {
            input: Input { files: vec![file.into()], ..Input::default() },
            privacy: Privacy::default(),
            engine,
            queue: None,
            fake_filter: None,
            taxonomy: Taxonomy::built_in(),
            plan: Plan::default(),
            cache: Self::CACHE.into(),
            out: out.into(),
            workbooks: Workbooks::default(),
            overwrite: false,
        }
    }

    /// Does the job, and blocks until it is done. Pass `&()` to follow nothing.
    ///
    /// Rows that fail do not make this an error: see the manifest's counts.
    pub fn run(&self, observer: &dyn Observer) -> Result<Run, Error> {
        let start = Instant::now();
        self.run_from(&self.source(&self.open_files()?), start, observer)
    }

    pub(super) fn run_from(&self, input: &Source, start: Instant, observer: &dyn Observer) -> Result<Run, Error> {
        self.check_source(input, observer)?;
        let mut manifest = self.blank_manifest(input)?;
        let claim = Claim::take(&self.out)?;
        match claim.finished() {
            Some(earlier) if !self.overwrite => self.refuse_to_lose(earlier, &manifest, input)?,
            Some(_) => {}
            None => claim.write_manifest(&manifest)?,
        }

        let mut writer = Writer::create(&self.out, Layout::new(&manifest.input, Some(self.plan.method())))?;
        let (stop, mail) = (AtomicBool::new(false), self.out.join(MAIL));
        let brief = self.brief(&stop, &mail);
        let erased = Erased::read(&[&self.cache, &self.out])?;
        let comments = || input.comments(&erased);
        let outcome = pipeline::gather(&comments, &self.engine, brief, &mut manifest.report, observer)
            .and_then(|()| pipeline::run(comments(), self, brief, &mut writer, &mut manifest, observer));
        if let Err(error) = outcome {
            if claim.finished().is_none() {
                claim.write_manifest(&Manifest { tally: writer.tally.clone(), ..manifest })?;
            }
            return Err(error);
        }

        derived::discard_report(&self.out)?;
        manifest.tally = writer.finish(manifest.input.rows)?;
        if manifest.tally.reasons.contains_key(&Cause::Erased) {
            // So that the run still knows them when it is read beside another, far from this cache.
            erased.add_to(&self.out)?;
        }
        claim.write_copies(TAXONOMY, self.taxonomy.export().iter().map(|(name, text)| (*name, text.as_str())))?;
        claim.remove_copies(PROMPTS, Templates::default().files().map(|(name, _)| name))?;
        if let Some(settings) = self.engine.endpoint() {
            claim.write_copies(PROMPTS, settings.prompts())?;
        }
        (manifest.state, manifest.seconds) = (State::Finished, start.elapsed().as_millis() as f64 / 1000.0);
        claim.write_manifest(&manifest)?;
        claim.clear_mail()?;
        let run = Run { path: self.out.clone(), manifest };
        run.write_workbooks(self.workbooks, &self.taxonomy)?;
        Ok(run)
    }

    /// What the job would ask for. Nothing is sent or written.
    pub fn estimate(&self, observer: &dyn Observer) -> Result<Forecast, Error> {
        self.estimate_of(&self.open(observer)?, observer)
    }

    pub(crate) fn estimate_of(&self, input: &Masked, observer: &dyn Observer) -> Result<Forecast, Error> {
        let erased = Erased::read(&[&self.cache, &self.out])?;
        let comments = erased.withhold(input);
        let stop = AtomicBool::new(false);
        let mut tasks = pipeline::tasks(comments).inspect(|task| observer.progress(task.index));
        Ok(pipeline::watched(observer, &stop, || self.engine.forecast(self.brief(&stop, &self.out), &mut tasks))?)
    }

    pub(crate) fn open(&self, observer: &dyn Observer) -> Result<Masked, Error> {
        let input = self.open_files()?;
        self.check_source(&self.source(&input), observer)?;
        Ok(input)
    }

    /// Refuses a method, a taxonomy and an engine that do not go together.
    pub(crate) fn check(&self) -> Result<(), Error> {
        self.plan.suits(&self.taxonomy)?;
        Ok(self.engine.check(&self.taxonomy, self.plan)?)
    }

    /// Whether comments whose names can't be masked must be refused.
    pub(crate) fn needs_masking(&self) -> bool {
        (self.engine.sends_away() || self.queue.is_some()) && !self.privacy.allow_unmasked_language
    }

    pub(super) fn open_files(&self) -> Result<Masked, Error> {
        self.check()?;
        Ok(Masked::open(&self.input, &self.privacy)?)
    }

    pub(super) fn source<'a>(&self, input: &'a Masked) -> Source<'a> {
        Source::Files { input, pseudonymised: !self.privacy.already_pseudonymised }
    }

    pub(super) fn check_source(&self, input: &Source, observer: &dyn Observer) -> Result<(), Error> {
        match input.unmaskable_language() {
            Some(language) if self.needs_masking() => return Err(Error::Unmaskable(language)),
            Some(language) => tracing::warn!("most comments are in {language}, in which names are not reliably masked"),
            None => {}
        }
        observer.surveyed(input.survey());
        Ok(())
    }

    pub(super) fn brief<'a>(&'a self, stop: &'a AtomicBool, mail: &'a Path) -> Brief<'a> {
        Brief { taxonomy: &self.taxonomy, plan: self.engine.plan(self.plan), cache: &self.cache, mail, stop }
    }

    pub(super) fn blank_manifest(&self, input: &Source) -> Result<Manifest, Error> {
        Ok(Manifest {
            format: FORMAT.into(),
            format_version: VERSION,
            slca_version: env!("CARGO_PKG_VERSION").into(),
            state: State::Unfinished,
            started: jiff::Timestamp::now(),
            first_read: input.first_read(),
            seconds: 0.0,
            report: self.engine.blank_report()?,
            plan: self.engine.plan(self.plan),
            taxonomy_hash: self.taxonomy.hash(),
            fake_filter: self.fake_filter.as_ref().map(FakeFilter::describe),
            pseudonymised: input.is_pseudonymised(),
            input: input.survey().clone(),
            input_hash: input.fingerprint(input.survey().rows)?,
            language: input.language(),
            tally: Tally::default(),
            tokens: Tokens::default(),
            cached_answers: 0,
            prices: self.engine.endpoint().and_then(|settings| settings.prices),
        })
    }

    /// The same job may replace its own results, with rows or files added at the end if need be.
    fn refuse_to_lose(&self, earlier: &Manifest, now: &Manifest, input: &Source) -> Result<(), Error> {
        let extends =
            now.input_hash == earlier.input_hash || input.fingerprint(earlier.input.rows)? == earlier.input_hash;
        let difference = if extends { now.differs_from(earlier) } else { Some("other input") };
        difference.map_or(Ok(()), |what| {
            Err(Error::file(
                &self.out,
                format!(
                    "holds a run made with {what}, and is left untouched. Choose another --out, or add --overwrite."
                ),
            ))
        })
    }
}
