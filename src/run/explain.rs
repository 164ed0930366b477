//! Tells the story of one row: the comment, what each run said, and why each label stayed or went.

use std::fmt::{self, Formatter};

use super::folder::{self, ANSWERS, RESULTS};
use super::transcript::Testimony;
use super::{Error, Record, Run, Status, Transcript};
use crate::consistency::{Kept, Reason, Rejected};
use crate::engine::Description;
use crate::feedback::CommentId;
use crate::llm::answer;
use crate::taxonomy::{ImplicationId, Label, Language, Taxonomy};

/// A row with every answer about it. Its `Display` is the text of `slca explain`.
#[derive(Debug, serde::Serialize)]
pub struct Explanation<'a> {
    /// The row's result.
    pub record: Record,
    /// The raw answers.
    pub answers: Transcript,
    #[serde(skip)]
    taxonomy: &'a Taxonomy,
    #[serde(skip)]
    language: Language,
    #[serde(skip)]
    votes: usize,
    #[serde(skip)]
    embedded: bool,
}

impl Run {
    /// Every row that has this id. `taxonomy` is the run's own.
    pub(crate) fn explain<'a>(
        &self,
        id: &CommentId,
        taxonomy: &'a Taxonomy,
        language: Language,
    ) -> Result<Vec<Explanation<'a>>, Error> {
        let (results, answers) = (self.path.join(RESULTS), self.path.join(ANSWERS));
        let written = serde_json::to_string(id).expect("a string");
        let mut found = Vec::new();
        for (index, (record, transcript)) in folder::lines(&results)?.zip(folder::lines(&answers)?).enumerate() {
            let (record, transcript) = (record?, transcript?);
            if record.contains(&written) {
                let record: Record = folder::parse(&results, index, &record)?;
                let answers = folder::parse(&answers, index, &transcript)?;
                found.extend((record.id == *id).then(|| Explanation {
                    record,
                    answers,
                    taxonomy,
                    language,
                    votes: self.manifest.plan.votes(),
                    embedded: matches!(self.manifest.report.engine, Description::Embedded { .. }),
                }));
            }
        }
        if found.is_empty() {
            return Err(Error::file(
                &self.path,
                format!("no row has the id \"{id}\". The ids are in the first column of results.csv."),
            ));
        }
        Ok(found)
    }
}

impl fmt::Display for Explanation<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Record { id, status, source, .. } = &self.record;
        let sheet = source.sheet.as_ref().map(|sheet| format!(", sheet \"{sheet}\"")).unwrap_or_default();
        let why = [
            self.record.reason.map(|reason| format!(" ({reason})")),
            self.record.detail.as_ref().map(|detail| format!(": {detail}")),
        ];
        writeln!(
            f,
            "{} · {}{}, row {} · {status}{}",
            Plain(&id.0),
            source.file,
            Plain(&sheet),
            source.row,
            why.into_iter().flatten().collect::<String>()
        )?;
        for (field, text) in self.record.texts.boxes() {
            writeln!(f, "  {}: {}", field.as_str(), Plain(text.as_str()))?;
        }
        for alert in &self.record.alerts {
            let unmatched = if alert.field.is_none() { " (not found in the comment)" } else { "" };
            writeln!(f, "\nALERT {}: \"{}\"{unmatched}", Plain(alert.kind.as_str()), Plain(&alert.quote))?;
        }
        for (run, number) in self.answers.runs.iter().zip(1..) {
            writeln!(f, "\nRun {number}{}", if self.embedded { " (a classifier of the embedded engine)" } else { "" })?;
            self.testimony(f, run)?;
        }
        for unusable in &self.answers.unusable {
            writeln!(f, "\nUnusable {}: {}\n  {}", unusable.stage, unusable.flaw, Plain(&unusable.text))?;
        }
        if *status == Status::Ok && self.record.verdicts.is_empty() {
            self.verdict(f, "Verdict", &self.record.labels, &self.record.rejected)?;
        }
        self.record.verdicts.iter().try_for_each(|(method, verdict)| {
            self.verdict(f, &format!("Verdict of {method}"), &verdict.labels, &verdict.rejected)
        })
    }
}

impl Explanation<'_> {
    fn testimony(&self, f: &mut Formatter<'_>, run: &Testimony) -> fmt::Result {
        let Some(findings) = self.findings(run) else { return writeln!(f, "  no usable answer") };
        if findings.is_empty() {
            writeln!(f, "  names no label")?;
        }
        for finding in findings {
            writeln!(f, "  names {}: {}", Plain(&finding.label.to_string()), Plain(&finding.reasoning))?;
        }
        let chains =
            run.answers.justification.as_deref().and_then(|text| answer::justification(text, self.taxonomy).ok());
        for (chain, fault) in chains.iter().flatten().zip(&run.faults) {
            let outcome = fault.map_or("valid".to_owned(), |fault| format!("invalid, {}", fault.describe()));
            writeln!(f, "  chain for {}: {outcome}", Plain(&chain.label.to_string()))?;
            writeln!(
                f,
                "    \"{}\" → {}",
                Plain(&chain.premise),
                Plain(&self.implication(chain.implication.as_ref()))
            )?;
        }
        Ok(())
    }

    fn verdict(&self, f: &mut Formatter<'_>, title: &str, labels: &[Kept], rejected: &[Rejected]) -> fmt::Result {
        writeln!(f, "\n{title}")?;
        if labels.is_empty() && rejected.is_empty() {
            writeln!(f, "  no label was claimed")?;
        }
        for kept in labels {
            write!(f, "  kept     {}: {}", kept.label, self.named_by(&kept.label))?;
            if let Some(quote) = kept.premise.as_ref().or(kept.quote.as_ref()) {
                write!(f, ", proved by \"{}\" → {}", Plain(quote), self.implication(kept.implication.as_ref()))?;
            }
            let unchecked = if kept.quote.is_some() { ", though that quote is not in the comment" } else { "" };
            writeln!(f, "{unchecked}{}", if kept.review { ". Marked for review" } else { "" })?;
        }
        for Rejected { label, reason } in rejected {
            write!(f, "  dropped  {}: {}", Plain(&label.to_string()), reason.describe())?;
            match reason {
                Reason::RunsDisagree => writeln!(f, " ({}, and it needs {})", self.named_by(label), self.votes)?,
                _ => writeln!(f)?,
            }
        }
        Ok(())
    }

    fn findings(&self, run: &Testimony) -> Option<Vec<crate::consistency::Finding>> {
        Some(answer::identification(run.answers.identification.as_deref()?, self.taxonomy).ok()?.findings)
    }

    fn named_by(&self, label: &Label) -> String {
        let names = |run: &&Testimony| {
            self.findings(run).is_some_and(|findings| findings.iter().any(|finding| finding.label == *label))
        };
        format!("named by {} of {} runs", self.answers.runs.iter().filter(names).count(), self.answers.runs.len())
    }

    fn implication(&self, id: Option<&ImplicationId>) -> String {
        match id.map(|id| (id, self.taxonomy.implication(id))) {
            Some((id, Some(implication))) => format!("{id} ({})", implication.text(self.language)),
            Some((id, None)) => id.to_string(),
            None => "none".to_owned(),
        }
    }
}

/// Untrusted text for a terminal: it can't send escape codes, or pass for a line of ours.
struct Plain<'a>(&'a str);

impl fmt::Display for Plain<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|c| match c {
            '\n' => f.write_str("\n      "),
            '\r' => Ok(()),
            _ => write!(f, "{}", if c.is_control() { ' ' } else { c }),
        })
    }
}
