//! Gets usable samples of one model: from the cache, or else from its servers or from answers in files.

use std::cell::RefCell;

use smol_str::SmolStr;

use super::answer::Flaw;
use super::batch::{Inbox, Missing, RequestId};
use super::cache::{Dossier, Served, digest};
use super::http::{Choice, Completion, Pool, Request};
use super::prompt::Prompt;
use super::{
    Cache, CommentKey, Endpoint, Error, Failure, Ledger, ModelReport, Settings, Stage, Tokens, Trail, Unusable, Usage,
};

/// Replies in a row without a usable answer before a row fails.
const ATTEMPTS: u8 = 6;
/// Each cut-off answer costs a full allowance of tokens, so fewer are borne.
const MOST_CUT_OFFS: u8 = 2;

/// What the models that read one comment share.
pub(crate) struct Case {
    pub dossier: Dossier,
    pub trail: Trail,
}

/// Each sample's raw text and what was read from it, and why some are absent.
pub(crate) struct Samples<T> {
    pub answers: Vec<Option<(String, T)>>,
    pub failure: Option<Failure>,
}

/// Where answers that are not in the cache come from.
#[derive(Clone, Copy)]
pub(crate) enum Source<'a> {
    /// The endpoints, now.
    Live(&'a Ledger),
    /// Files. What they lack is noted as missing.
    Files(&'a Inbox<'a>),
}

enum Transport<'a> {
    Live(Pool<'a>),
    Files(&'a Inbox<'a>),
}

pub(crate) struct Model<'a> {
    served: Served<'a>,
    endpoints: Vec<String>,
    settings: &'a Settings,
    cache: Option<&'a Cache>,
    transport: Transport<'a>,
    missing: RefCell<Vec<Missing>>,
}

impl<'a> Model<'a> {
    pub fn new(
        replicas: &[&Endpoint],
        settings: &'a Settings,
        cache: Option<&'a Cache>,
        source: Source<'a>,
    ) -> Result<Self, Error> {
        let ModelReport { name, endpoints, .. } = ModelReport::of(replicas)?;
        // The first replica stands for all, so that adding another keeps the cache.
        let served = Served::new(endpoints.first().map_or("", String::as_str), &name, cache)?;
        let transport = match source {
            Source::Live(ledger) => Transport::Live(Pool::new(replicas, settings, ledger)?),
            Source::Files(inbox) => Transport::Files(inbox),
        };
        Ok(Self { served, endpoints, settings, cache, transport, missing: RefCell::default() })
    }

    pub fn report(&self) -> ModelReport {
        ModelReport {
            name: self.served.name.clone(),
            served: self.served().map(Into::into),
            endpoints: self.endpoints.clone(),
        }
    }

    pub fn served(&self) -> Option<SmolStr> {
        self.served.current()
    }

    pub fn pool(&self) -> Option<&Pool<'a>> {
        match &self.transport {
            Transport::Live(pool) => Some(pool),
            Transport::Files(_) => None,
        }
    }

    pub fn take_missing(&self) -> Vec<Missing> {
        self.missing.take()
    }

    /// One usable answer for each of `samples`, or a failure.
    pub async fn ask<T>(
        &self,
        prompt: &Prompt,
        samples: &[u8],
        read: impl Fn(&str) -> Result<T, Flaw>,
        case: &RefCell<Case>,
    ) -> Result<Samples<T>, Error> {
        let asked = self.hash(case.borrow().dossier.comment, prompt);
        let recall = |&sample: &u8| {
            let Case { dossier, trail } = &mut *case.borrow_mut();
            let stored = dossier.get(self.served.question(&asked, sample))?;
            let value = read(stored.text).ok()?;
            trail.tokens += stored.tokens;
            trail.cached += 1;
            self.served.commit();
            Some((stored.text.to_owned(), value))
        };
        let mut got = Samples { answers: samples.iter().map(recall).collect(), failure: None };

        let (mut attempt, mut cut_offs) = (0, 0);
        loop {
            let open: Vec<_> = samples
                .iter()
                .zip(&got.answers)
                .filter(|(_, answer)| answer.is_none())
                .map(|(&sample, _)| sample)
                .collect();
            if open.is_empty() {
                return Ok(Samples { failure: None, ..got });
            } else if attempt == ATTEMPTS || cut_offs > MOST_CUT_OFFS || got.failure == Some(Failure::Filtered) {
                return Ok(got);
            }
            let request = Request { prompt, samples: open.len(), cut_offs };
            let reply = match &self.transport {
                // Boxed, so that a comment served from the cache does not carry the state of a request.
                Transport::Live(pool) => Box::pin(pool.complete(request)).await?,
                Transport::Files(inbox) => {
                    self.collect(inbox, RequestId::new(&self.served.name, &asked, &open, attempt), request)?
                }
            };
            let completion = match reply {
                Ok(completion) => completion,
                Err(failure) => return Ok(Samples { failure: Some(failure), ..got }),
            };
            cut_offs +=
                u8::from(completion.choices.iter().any(|choice| matches!(choice, Choice::Flawed(Flaw::CutOff, _))));
            let question = (prompt.preamble.stage, &asked, samples);
            attempt =
                if self.keep(completion, question, &read, &mut got, &mut case.borrow_mut())? { 0 } else { attempt + 1 };
        }
    }

    /// Fills open samples from a completion and stores them. Tells whether any was filled.
    fn keep<T>(
        &self,
        completion: Completion,
        (stage, asked, samples): (Stage, &[u8; 16], &[u8]),
        read: impl Fn(&str) -> Result<T, Flaw>,
        got: &mut Samples<T>,
        Case { dossier, trail }: &mut Case,
    ) -> Result<bool, Error> {
        self.served.observe(completion.model.as_deref())?;
        trail.usage += Usage { requests: 1, unanswered: 0, tokens: completion.tokens };
        let mut tokens =
            Tokens { completion: completion.tokens.completion / completion.choices.len() as u64, ..completion.tokens };
        let mut open = samples.iter().zip(&mut got.answers).filter(|(_, answer)| answer.is_none());
        let mut filled = false;
        for choice in completion.choices {
            let (outcome, text) = match choice {
                Choice::Text(text) => (read(&text), text),
                Choice::Flawed(flaw, text) => (Err(flaw), text),
                Choice::Filtered => {
                    got.failure = Some(Failure::Filtered);
                    continue;
                }
            };
            match outcome.map(|value| (value, open.next())) {
                Ok((value, Some((&sample, answer)))) => {
                    dossier.add(self.served.question(asked, sample), &text, tokens);
                    trail.tokens += tokens;
                    // The prompt is paid for once.
                    (*answer, filled, tokens.prompt) = (Some((text, value)), true, 0);
                }
                Ok((_, None)) => break,
                Err(flaw) => {
                    got.failure = got
                        .failure
                        .take()
                        .filter(|failure| *failure == Failure::Filtered)
                        .or(Some(Failure::Unusable(flaw)));
                    trail.unusable.push(Unusable { stage, flaw, text });
                }
            }
        }
        if filled {
            self.served.commit();
            self.cache.map(|cache| cache.save(dossier)).transpose()?;
        }
        Ok(filled)
    }

    fn collect(&self, inbox: &Inbox, id: RequestId, request: Request) -> Result<Result<Completion, Failure>, Error> {
        Ok(inbox.reply(id, request.prompt)?.unwrap_or_else(|| {
            let Request { prompt, samples, cut_offs } = request;
            self.missing.borrow_mut().push(Missing { id, prompt: prompt.clone(), samples, cut_offs });
            Err(Failure::NotAsked)
        }))
    }

    /// Everything that we choose and that can change an answer.
    fn hash(&self, comment: CommentKey, prompt: &Prompt) -> [u8; 16] {
        let (temperature, replicate) = (self.settings.temperature.to_le_bytes(), self.settings.replicate.to_le_bytes());
        let user = digest(&[prompt.user().as_bytes()]);
        digest(&[&comment.0, prompt.preamble.hash.as_bytes(), &temperature, &replicate, &user])
    }
}
