//! Removes rows from runs and from the cache, by writing every file again without them.
//!
//! The cache goes first and the runs last. If the command is cut short, the runs still say what to
//! erase, and running it again finishes the job.

mod found;
mod reach;

use std::collections::HashSet;
use std::path::PathBuf;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::derived::Swept;
use super::draft_note::DraftNote;
use super::error::At;
use super::folder::{self, Claim};
use super::selection::Selection;
use super::table::Layout;
use super::writer::{self, Writer};
use super::{Error, Record, Run, Transcript, Workbooks};
use crate::feedback::{Comment, Exclusion, Stay};
use crate::llm::{Cache, CommentKey};
use found::Found;
pub use reach::OutOfReach;

/// What to erase, and where.
#[derive(Clone, Debug)]
pub struct Erasure {
    /// The rows.
    pub selection: Selection,
    /// The runs' folders.
    pub runs: Vec<PathBuf>,
    /// The cache's folder.
    pub cache: PathBuf,
}

/// What an erasure did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outcome {
    /// The rows erased from each finished run.
    pub rows: Vec<(PathBuf, u64)>,
    /// The rows erased from each file of `slca pseudonymise` that had some.
    pub masked_rows: Vec<(PathBuf, u64)>,
    /// The answers erased from the cache; `None` if there is no cache in that folder.
    pub answers: Option<u64>,
    /// The reports, workbooks and drafts made from those rows.
    pub derived: Swept,
    /// What may still hold the same words.
    pub out_of_reach: Vec<OutOfReach>,
}

impl Erasure {
    /// Erases the rows. Each leaves an `excluded` record with its id and source, so that rows still add up.
    pub fn run(&self) -> Result<Outcome, Error> {
        let mut outcome = Outcome::default();
        let (claims, runs) = self.claim_runs(&mut outcome)?;
        let cache = Cache::exists(&self.cache).then(|| Cache::open(&self.cache)).transpose()?;
        let mut found = self.find(&runs)?;
        let drafts = self.find_drafts(&mut found)?;

        let anything = found.rows.iter().any(|rows| !rows.is_empty()) || !found.masked.is_empty() || !drafts.is_empty();
        if anything {
            found.marks.add_to(&self.cache)?;
        }
        outcome.answers = cache.map(|cache| cache.erase(self.doomed(&found))).transpose()?;
        drafts.iter().try_for_each(|draft| draft.sweep(&self.cache, &mut outcome.derived))?;
        for (file, rows, content) in &mut found.masked {
            file.replace(&self.cache, content)?;
            outcome.masked_rows.push((file.path.clone(), *rows));
        }
        for file in &found.altered {
            outcome.derived.left.insert(file.path.clone());
            if anything && !file.path.exists() {
                file.forget(&self.cache)?;
            }
        }
        for claim in &claims {
            for path in writer::FILES.map(|name| writer::part(&claim.path, name)).iter().filter(|path| path.exists()) {
                std::fs::remove_file(path).at(path)?;
            }
            if anything {
                found.marks.add_to(&claim.path)?;
            }
            outcome.out_of_reach.extend(reach::strangers(&claim.path)?);
        }
        for (mut run, rows) in runs.into_iter().zip(&found.rows) {
            if !rows.is_empty() {
                let claim = claims.iter().find(|claim| claim.path == run.path).expect("claimed above");
                outcome.derived.sweep(&run.path)?;
                rewrite(&mut run, claim, rows)?;
                outcome
                    .out_of_reach
                    .extend(run.manifest.input.files.iter().map(|file| OutOfReach::Export(file.file.clone())));
            }
            outcome.rows.push((run.path, rows.len() as u64));
        }
        outcome.out_of_reach.extend(outcome.derived.left.iter().map(|path| OutOfReach::left(path)));
        outcome.out_of_reach.sort();
        outcome.out_of_reach.dedup();
        match &self.selection {
            Selection::Id { id, .. } if !anything && !found.already_erased && outcome.answers.unwrap_or(0) == 0 => {
                Err(Error::NoSuchRow(id.clone()))
            }
            _ => Ok(outcome),
        }
    }

    fn claim_runs(&self, outcome: &mut Outcome) -> Result<(Vec<Claim>, Vec<Run>), Error> {
        let (mut claims, mut runs, mut seen) = (Vec::new(), Vec::new(), HashSet::new());
        for path in &self.runs {
            if folder::read_manifest(path)?.is_none() {
                return Err(Error::file(path, "not a run. Nothing was erased."));
            } else if !seen.insert(path.canonicalize().at(path)?) {
                continue;
            }
            let claim = Claim::take(path)?;
            match claim.finished() {
                Some(manifest) => runs.push(Run { path: path.clone(), manifest: manifest.clone() }),
                None => outcome.out_of_reach.push(OutOfReach::Unfinished(path.clone())),
            }
            claims.push(claim);
        }
        Ok((claims, runs))
    }

    /// The drafts of codebooks that read some of it. Where no run has the row, a draft's note says which it is.
    fn find_drafts(&self, found: &mut Found) -> Result<Vec<DraftNote>, Error> {
        let drafts = DraftNote::reading(&self.cache, &found.marks, self.doomed(found))?;
        let is_elsewhere = found.already_erased || found.rows.iter().any(|rows| !rows.is_empty());
        if let Selection::Id { id, date: None, ward: None, row: None, all } = &self.selection
            && (*all || !is_elsewhere)
        {
            let id = Stay::of(id, None, None);
            let rows = drafts.iter().flat_map(DraftNote::rows).filter(|(stay, _)| id.shares_id_with(*stay));
            rows.flat_map(|(_, marks)| marks).for_each(|mark| _ = found.marks.insert(mark));
        }
        Ok(drafts)
    }

    /// The id, if all its stays are meant, or if there is no run to tell which is.
    fn any_stay_of(&self, found: &Found) -> Option<Stay> {
        let Selection::Id { id, date, ward, row, all } = &self.selection else { return None };
        let is_meant = match (date, ward, row) {
            (None, None, None) => *all || found.stays.is_empty(),
            _ => self.runs.is_empty() && found.stays.is_empty(),
        };
        is_meant.then(|| Stay::of(id, None, None))
    }

    /// Picks cached answers by comment, stay and age.
    fn doomed<'a>(&self, found: &'a Found) -> impl Fn(CommentKey, Stay, Timestamp) -> bool + use<'a> {
        // Answers from a run that is unfinished, replaced or gone can be found only by id or by age.
        let any_stay_of = self.any_stay_of(found);
        let before = if let Selection::Before(day) = self.selection { Some(day) } else { None };
        let zone = TimeZone::system();
        move |text, stay, written| {
            found.texts.contains(&text)
                || found.stays.contains(&stay)
                || any_stay_of.is_some_and(|id| id.shares_id_with(stay))
                || before.is_some_and(|day| zone.to_datetime(written).date() < day)
        }
    }
}

fn rewrite(run: &mut Run, claim: &Claim, rows: &HashSet<u64>) -> Result<(), Error> {
    let (workbooks, taxonomy) = (Workbooks::in_folder(&run.path)?, run.taxonomy()?);
    let mut writer = Writer::create(&run.path, Layout::new(&run.manifest.input, run.manifest.plan.method().into()))?;
    for ((record, transcript), index) in run.records()?.zip(run.transcripts()?).zip(0..) {
        let (mut record, mut transcript) = (record?, transcript?);
        // An opt-out holds no words, and must go on withholding its comment from the other runs.
        if rows.contains(&index) && record.reason != Some(super::Cause::OptedOut) {
            transcript = Transcript { id: transcript.id, runs: Vec::new(), unusable: Vec::new() };
            record = Record::unread(Comment::withheld(record.id, record.source, Exclusion::Erased));
        }
        writer.write(index, &record, &transcript)?;
    }
    run.write_workbooks(Workbooks::NONE, &taxonomy)?;
    run.manifest.tally = writer.finish(run.manifest.input.rows)?;
    claim.write_manifest(&run.manifest)?;
    run.write_workbooks(workbooks, &taxonomy)
}
