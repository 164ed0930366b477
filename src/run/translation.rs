//! `slca translate`: the complaints paper's translation step, on pseudonymised text.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use serde::Deserialize;

use super::erased::Erased;
use super::error::At;
use super::masked_file::MaskedFile;
use super::table::{BOM, Cell, FIELDS, write_csv};
use super::{Counts, Error, OwnFile, PreviewFormat, Record, Status};
use crate::engine::Task;
use crate::engine::endpoint::Asking;
use crate::feedback::{Field, Input, Masked, Privacy, Pseudonymised, Texts};
use crate::llm::prompt::{Question, schema};
use crate::llm::{self, Failure, Flaw, Stage, Usage};

/// Sizes the answer. A Chinese character is three bytes, and about a token in English.
const BYTES_PER_ITEM: usize = 96;

/// Translates the comments in some files.
#[derive(Clone, Debug)]
pub struct Translation {
    /// The files. Kept columns, such as labels, are carried over.
    pub input: Input,
    /// How names are masked first.
    pub privacy: Privacy,
    /// The model.
    pub settings: llm::Settings,
    /// The language wanted, by its name.
    pub language: String,
    /// Where answers are kept.
    pub cache: PathBuf,
}

#[derive(Deserialize)]
struct Answer {
    translation: String,
}

impl Translation {
    /// Stands in the header of every table of translations.
    const SIGNATURE: &str = "translation_status,translation_reason";

    /// Writes a line of CSV for every row, in order, each box translated on its own. `slca erase` reaches the file.
    pub fn save(&self, path: &Path, stop: &AtomicBool) -> Result<(Counts, Usage), Error> {
        let file = OwnFile::claim(path, Self::SIGNATURE, "--out")?;
        let input = Masked::open(&self.input, &self.privacy)?;
        let must_mask = self.settings.sends_away() && !self.privacy.allow_unmasked_language;
        if let Some(language) = input.unmaskable_language().filter(|_| must_mask) {
            return Err(Error::Unmaskable(language));
        }
        let comments: Vec<_> = Erased::read(&[&self.cache])?.withhold(&input).collect::<Result<_, _>>()?;
        let records = Vec::from_iter(comments.iter().cloned().map(Record::unless_blank));

        let fields = Vec::from_iter(
            FIELDS.into_iter().filter(|&field| records.iter().any(|record| text(record, field).is_some())),
        );
        let (mut answers, mut usage) = (HashMap::new(), Usage::default());
        // Answers are filed under the whole comment, so that erasing it takes them too. The schedule asks once for
        // each comment, so each box needs its own pass.
        for &field in &fields {
            let tasks = (0..).zip(comments.iter().zip(&records)).filter_map(|(row, (comment, record))| {
                let text =
                    text(record, field).filter(|text| record.status == Status::Ok && !text.as_str().is_empty())?;
                let mut task = Task::new(row, comment.clone());
                task.comment.texts = Texts { text: Some(text.clone()), ..Texts::default() };
                Some(task)
            });
            usage += self.ask(tasks, |task, answer| drop(answers.insert((task.index, field), answer)), stop)?;
        }

        let mut kept = Vec::from_iter(input.feedback.survey().files.iter().flat_map(|file| &file.columns.keep));
        kept.sort();
        kept.dedup();
        let names = ["id"]
            .into_iter()
            .chain(fields.iter().map(|field| field.as_str()))
            .chain(["date", "ward", "rating", "row"]);
        let originals = fields.iter().map(|field| format!("original_{}", field.as_str()));
        let names =
            names.chain(kept.iter().map(|name| name.as_str())).chain(Self::SIGNATURE.split(',')).map(str::to_owned);
        let (mut table, mut counts) = (BOM.to_vec(), Counts::default());
        write_csv(&mut table, names.chain(originals).map(|name| Cell::Text(name.into())));
        for (row, record) in (0..).zip(&records) {
            let answer = |field: &Field| answers.get(&(row, *field));
            let failure = fields.iter().find_map(|field| answer(field)?.as_ref().err());
            let status = if failure.is_some() { Status::Failed } else { record.status };
            let mut cells = vec![Some(record.id.to_string())];
            cells.extend(fields.iter().map(|field| answer(field)?.clone().ok()));
            cells.extend([record.date.map(|date| date.to_string()), record.ward.clone()]);
            cells.push(record.rating.map(|rating| rating.0.to_string()));
            cells.push(Some(record.source.row.to_string()));
            cells.extend(kept.iter().map(|name| record.kept.get(*name).cloned()));
            cells.push(Some(status.to_string()));
            cells.push(failure.map(Failure::to_string).or(record.reason.map(|reason| reason.to_string())));
            cells.extend(fields.iter().map(|field| Some(text(record, *field)?.as_str().to_owned())));
            write_csv(&mut table, cells.into_iter().map(|cell| Cell::Text(cell.unwrap_or_default().into())));
            counts.add(status);
        }
        MaskedFile::note(&self.cache, path, blake3::hash(&table), PreviewFormat::CsvForExcel, input.hash().to_owned())?;
        file.fill(|out| out.write_all(&table).at(path)).map(|()| (counts, usage))
    }

    fn ask(
        &self,
        tasks: impl Iterator<Item = Task>,
        done: impl FnMut(Task, Result<String, Failure>),
        stop: &AtomicBool,
    ) -> Result<Usage, Error> {
        let shape = schema::object(vec![("translation", schema::string())]);
        let variables = BTreeMap::from([("language", &self.language)]);
        let question = Question::new(Stage::Translation, &self.settings.templates, variables, shape)?;
        let asking = Asking {
            settings: &self.settings,
            cache: &self.cache,
            stop,
            question: &question,
            most_items: &|texts| texts.boxes().map(|(_, text)| (text.as_str().len() / BYTES_PER_ITEM) as u64).sum(),
            read: &|answer| {
                let Answer { translation } = llm::answer::last_object(answer, "translation")?;
                match translation.trim() {
                    "" => Err(Flaw::Malformed),
                    // A bounded schema ends the string there, finished or not.
                    _ if translation.chars().count() as u64 == schema::BOUNDED_STRING => Err(Flaw::CutOff),
                    _ => Ok(translation),
                }
            },
        };
        Ok(asking.each(tasks, done)?)
    }
}

fn text(record: &Record, field: Field) -> Option<&Pseudonymised> {
    record.texts.boxes().find(|(other, _)| *other == field).map(|(_, text)| text)
}
