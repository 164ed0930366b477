//! Pseudonymises an export now, to label it later, so that the export need not be kept.

use std::sync::Arc;
use std::time::Instant;

use super::erased::Erased;
use super::folder::{Claim, TAXONOMY};
use super::source::Source;
use super::table::Layout;
use super::writer::Writer;
use super::{Error, Job, Observer, Record, Run, State, Transcript, Withdrawn};
use crate::engine::Evidence;
use crate::feedback::{Comment, Masked, OptOutList};
use crate::llm::Failure;

impl Job {
    /// Writes a run in which no comment has its answer yet, for [`Job::run_on`]. Its rows say that they
    /// come from a file of this `name`. Being a run, it is within the reach of an erasure.
    pub(crate) fn stage(&self, name: &str) -> Result<Run, Error> {
        let (input, name) = (self.open_files()?, Arc::<str>::from(name));
        let source = self.source(&input);
        self.check_source(&source, &())?;
        let (mut manifest, claim) = (self.blank_manifest(&source)?, Claim::take(&self.out)?);
        manifest.input.files.iter_mut().for_each(|file| file.file = name.to_string());
        manifest.input.notices.iter_mut().for_each(|notice| notice.place.file = name.clone());
        claim.write_manifest(&manifest)?;

        let mut writer = Writer::create(&self.out, Layout::new(&manifest.input, Some(self.plan.method())))?;
        let unasked = Evidence { failure: Some(Failure::NotAsked), ..Evidence::default() };
        let erased = Erased::read(&[&self.cache])?;
        for (index, comment) in (0..).zip(erased.withhold(&input)) {
            let mut comment: Comment = comment?;
            comment.source.file = name.clone();
            let record = Record::decided(comment, &unasked, self.plan, &self.taxonomy);
            writer.write(index, &record, &Transcript::new(record.id.clone(), Evidence::default()))?;
        }
        (manifest.tally, manifest.state) = (writer.finish(manifest.input.rows)?, State::Finished);
        claim.write_copies(TAXONOMY, self.taxonomy.export().iter().map(|(name, text)| (*name, text.as_str())))?;
        claim.write_manifest(&manifest)?;
        Ok(Run { path: self.out.clone(), manifest })
    }

    /// The first rows as they would be staged.
    pub(crate) fn sample(&self, input: &Masked, rows: usize) -> Result<Vec<Record>, Error> {
        let erased = Erased::read(&[&self.cache])?;
        let comments = erased.withhold(input);
        comments.take(rows).map(|comment| comment.map(Record::unread)).collect()
    }

    /// As [`Job::run`], on the rows of a run in place of files. It may be the run that the job replaces. Patients
    /// who have opted out since, in the job's list or in one of the `others`, are left out.
    pub(crate) fn run_on(&self, run: &Run, others: &[Run], observer: &dyn Observer) -> Result<Run, Error> {
        let id_columns = Vec::from_iter(run.manifest.input.files.iter().filter_map(|file| file.columns.id.as_deref()));
        let opt_outs = self.input.opt_out_ids.as_deref().map(|list| OptOutList::read(list, &id_columns)).transpose()?;
        let source = Source::Run { run, withdrawn: &Withdrawn::beside(others)?, opt_outs: opt_outs.as_ref() };
        self.run_from(&source, Instant::now(), observer)
    }
}
