//! Finds out what a server accepts and how much it reads, with invented text whose replies can be shown.

use reqwest::StatusCode;

use super::{Reply, Server, kind};
use crate::llm::Error;
use crate::llm::http::context::Context;
use crate::llm::http::pool::backoff;
use crate::llm::http::{Dialect, Request, Trouble, reply};
use crate::llm::prompt::Prompt;

const PROBE: &str = "The room was clean. ";
/// Enough to show that a request is accepted.
const PROBE_TOKENS: u64 = 16;

impl Server<'_> {
    /// A question like this one, about invented text and with a short answer.
    pub async fn probe(&self, like: &Prompt) -> Result<Reply, Error> {
        let request = Request { prompt: &like.probe(PROBE, 1), samples: 1, cut_offs: 0 };
        self.exchange(request, self.dialect.get(), PROBE_TOKENS, None, 0).await
    }

    /// After a refusal of `request` in `refused`: whether it is worth sending again.
    ///
    /// Probes tell a fault of this comment from a fault of every request, and find what to give up.
    pub async fn adapt(&self, request: Request<'_>, refused: Dialect, status: StatusCode) -> Result<bool, Error> {
        let _learning = self.learning.lock().await;
        // A 429 or a 500 is a refusal only when it says that the request is too large.
        let about_the_body = matches!(status.as_u16(), 400 | 413 | 415 | 422 | 429 | 500 | 501);
        if self.dialect.get() != refused {
            return Ok(true);
        } else if about_the_body && self.accepted.get() & kind(request) != 0 {
            return Ok(false);
        } else if !about_the_body && self.pace.answers() == 0 {
            return Err(self.address.refusal(&self.endpoint, status, None));
        }
        let mut dialect = refused;
        let mut refusal = self.refusal_of(request, dialect).await?;
        while let Some((status, said)) = refusal.take() {
            let mut concessions = dialect.concessions(&said).into_iter().filter(|_| about_the_body);
            // A concession counts if it ends the refusal, or changes what the server complains of.
            (dialect, refusal) = loop {
                let concession =
                    concessions.next().ok_or_else(|| self.address.refusal(&self.endpoint, status, Some(&said)))?;
                let next = self.refusal_of(request, concession).await?;
                if next.as_ref().is_none_or(|(_, now)| *now != said) {
                    break (concession, next);
                }
            };
        }
        self.dialect.set(dialect);
        self.accepted.set(self.accepted.get() | kind(request));
        Ok(dialect != refused)
    }

    /// Whether the server read less than the whole prompt.
    pub async fn cut(&self, prompt: &Prompt, counted: u64) -> Result<bool, Error> {
        if self.context.get().suspects(prompt, counted) {
            let _learning = self.learning.lock().await;
            if self.context.get().suspects(prompt, counted) {
                let longer = self.count(&prompt.probe(PROBE, counted as usize / 4 + 1)).await?;
                let grew =
                    longer.is_none_or(|longer| Context::tested(counted, Some(longer), None) == Context::Above(longer));
                let tiny = if grew { None } else { self.count(&prompt.bare(PROBE)).await? };
                self.context.set(Context::tested(counted, longer, tiny));
            }
        }
        if let Context::Above(longest) = self.context.get() {
            self.context.set(Context::Above(longest.max(counted)));
        }
        Ok(self.context.get().cuts(counted))
    }

    async fn count(&self, prompt: &Prompt) -> Result<Option<u64>, Error> {
        let reply = self.insist(Request { prompt, samples: 1, cut_offs: 0 }, self.dialect.get()).await?;
        Ok(reply.ok().map(|completion| completion.counted_prompt))
    }

    async fn refusal_of(&self, request: Request<'_>, dialect: Dialect) -> Result<Option<(StatusCode, String)>, Error> {
        let prompt = request.prompt.probe(PROBE, 1);
        Ok(match self.insist(Request { prompt: &prompt, ..request }, dialect).await? {
            Err(Trouble::Refused { status, body }) => Some((status, reply::message(&body))),
            _ => None,
        })
    }

    /// Sends a probe until passing trouble has passed, since what it learns holds for the whole run.
    async fn insist(&self, probe: Request<'_>, dialect: Dialect) -> Result<Reply, Error> {
        for attempt in 1.. {
            match self.exchange(probe, dialect, PROBE_TOKENS, None, 0).await? {
                Err(Trouble::Throttled { wait, .. } | Trouble::Passing { wait, .. }) if attempt < 6 => {
                    tokio::time::sleep(wait.unwrap_or_else(|| backoff(attempt)).min(self.settings.patience)).await;
                }
                reply => return Ok(reply),
            }
        }
        unreachable!("the last attempt returns")
    }
}
