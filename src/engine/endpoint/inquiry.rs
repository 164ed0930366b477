//! The questions about one comment: identify in every run, then justify only what is still open.

use std::cell::RefCell;

use futures_util::future::join_all;

use super::coding::Coder;
use crate::consistency::{Chain, Method, Plan, Quotable, RunEvidence};
use crate::engine::{Evidence, RawAnswers, Task};
use crate::feedback::Texts;
use crate::llm::answer::stray_alerts;
use crate::llm::prompt::Prompts;
use crate::llm::{Cache, Case, Error, Failure, Model, Settings, Source, Trail, answer};
use crate::taxonomy::Taxonomy;

/// The models of a job, with what to ask them.
pub(crate) struct Panel<'a> {
    pub prompts: Prompts<'a>,
    pub models: Vec<Model<'a>>,
    taxonomy: &'a Taxonomy,
    plan: Plan,
    coder: Option<Coder<'a>>,
    pub cache: Option<&'a Cache>,
    /// For each model, the runs that it answers.
    shares: Vec<Vec<u8>>,
}

impl<'a> Panel<'a> {
    pub fn new(
        settings: &'a Settings,
        taxonomy: &'a Taxonomy,
        plan: Plan,
        cache: Option<&'a Cache>,
        source: Source<'a>,
    ) -> Result<Self, Error> {
        let models: Vec<_> = settings
            .models()
            .iter()
            .map(|replicas| Model::new(replicas, settings, cache, source))
            .collect::<Result<_, _>>()?;
        if !(1..=plan.runs()).contains(&models.len()) {
            let problem = format!(
                "{} models for {} run(s). Each model answers at least one run: see --runs.",
                models.len(),
                plan.runs()
            );
            return Err(Error::Endpoint { url: "--model".into(), problem });
        }
        let shares =
            (0..models.len()).map(|model| (model as u8..plan.runs() as u8).step_by(models.len()).collect()).collect();
        Ok(Self {
            prompts: Prompts::new(taxonomy, &settings.templates, settings.language)?,
            coder: settings.coding.map(|coding| Coder::new(taxonomy, coding, settings)).transpose()?,
            models,
            taxonomy,
            plan,
            cache,
            shares,
        })
    }

    /// What was learned about the servers, in plain words.
    pub fn notes(&self) -> impl Iterator<Item = String> {
        self.models.iter().filter_map(Model::pool).flat_map(|pool| pool.notes())
    }

    pub async fn inquire(&self, task: &Task) -> Result<Evidence, Error> {
        let case =
            RefCell::new(Case { dossier: Cache::dossier(self.cache, task.key, task.stay)?, trail: Trail::default() });
        let mut evidence = match &self.coder {
            // Boxed, so that other jobs do not carry its state.
            Some(coder) => Box::pin(coder.code(&self.models[0], &task.comment.texts, &case)).await?,
            None => self.identify(&task.comment.texts, &case).await?,
        };
        if self.coder.is_none() && evidence.failure.is_none() && self.plan.has_chains() {
            evidence.failure = self.justify(&task.comment.texts, &case, &mut evidence).await?;
        }
        if let (Some(_), Some(run)) = (&evidence.failure, evidence.runs.first_mut()) {
            let unusable = &case.borrow().trail.unusable;
            run.identification
                .alerts
                .extend(unusable.iter().flat_map(|flawed| stray_alerts(&flawed.text, self.taxonomy)));
        }
        let served = self.models.iter().map(Model::served).collect();
        Ok(Evidence { trail: Trail { served, ..case.into_inner().trail }, ..evidence })
    }

    async fn identify(&self, texts: &Texts, case: &RefCell<Case>) -> Result<Evidence, Error> {
        let prompt = self.prompts.identification(texts)?;
        let read = |text: &str| answer::identification(text, self.taxonomy);
        let asked =
            join_all(self.models.iter().zip(&self.shares).map(|(model, runs)| model.ask(&prompt, runs, read, case)));
        let count = self.plan.runs();
        let mut evidence = Evidence {
            runs: vec![RunEvidence::default(); count],
            raw: vec![RawAnswers::default(); count],
            ..Evidence::default()
        };
        for (runs, samples) in self.shares.iter().zip(asked.await) {
            let samples = samples?;
            for (&run, answer) in runs.iter().zip(samples.answers) {
                if let Some((text, identification)) = answer {
                    evidence.runs[usize::from(run)].identification = identification;
                    evidence.raw[usize::from(run)].identification = Some(text);
                }
            }
            // A refusal outranks other failures, since it raises an alert.
            evidence.failure =
                [evidence.failure, samples.failure].into_iter().flatten().max_by_key(Failure::is_refusal);
        }
        Ok(evidence)
    }

    async fn justify(
        &self,
        texts: &Texts,
        case: &RefCell<Case>,
        evidence: &mut Evidence,
    ) -> Result<Option<Failure>, Error> {
        let (comment, full) = (Quotable::new(texts), self.plan.method() == Method::All);
        let mut not_asked = None;
        for run in 0..self.plan.runs() {
            let labels = self.plan.to_justify(self.taxonomy, &evidence.runs, run);
            if labels.is_empty() {
                continue;
            }
            let prompt =
                self.prompts.justification(texts, &evidence.runs[run].identification.findings, &labels, full)?;
            let read = |text: &str| answer::justification(text, self.taxonomy);
            let mut samples = self.models[run % self.models.len()].ask(&prompt, &[run as u8], read, case).await?;
            match (samples.answers.pop().flatten(), samples.failure) {
                (Some((text, chains)), _) => {
                    let check = |chain: Chain| chain.check(self.taxonomy, &comment, self.plan.premise_check());
                    evidence.runs[run].chains = chains.into_iter().map(check).collect();
                    evidence.raw[run].justification = Some(text);
                }
                // Full inferences do not depend on each other, so one batch can hold them all.
                (None, Some(Failure::NotAsked)) if full => not_asked = Some(Failure::NotAsked),
                (None, failure) => return Ok(failure),
            }
        }
        Ok(not_asked)
    }
}
