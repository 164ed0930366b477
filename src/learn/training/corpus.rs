//! Examples as terms and class numbers, and the splits of them.

use std::collections::{BTreeMap, HashSet};

use fastrand::Rng;
use rayon::prelude::*;

use super::{Balance, Error, Example, FEWEST_ROWS, MOST_CLASSES, Training, labels, smote};
use crate::feedback::{Comment, fold};
use crate::learn::encoder::Encoder;
use crate::learn::features::Vocabulary;
use crate::learn::learners::{Lessons, Scanner};
use crate::learn::model::reading::{Reading, whole};
use crate::learn::model::{Cardinality, Reader};

/// A term that fewer rows hold is dropped, and with it most of what could single out a patient.
const FEWEST_ROWS_OF_TERM: u32 = 2;

pub(super) struct Row<'a> {
    pub reading: Reading,
    pub truth: Vec<usize>,
    /// The same for texts that differ only in case, accents, spaces and punctuation.
    pub wording: String,
    group: Option<&'a str>,
}

/// What all parts of the data share.
pub(super) struct Corpus<'a> {
    pub training: &'a Training,
    pub classes: Vec<String>,
    pub cardinality: Cardinality,
    pub reader: Reader,
    encoder: Option<&'a Encoder>,
    /// Each class's name as a text, under [`Balance::Names`].
    names: Vec<Reading>,
}

pub(super) struct Split<'a> {
    pub taught: Vec<&'a Row<'a>>,
    pub held_out: Vec<&'a Row<'a>>,
}

impl<'a> Corpus<'a> {
    pub fn new(training: &'a Training, examples: &[Example], encoder: Option<&'a Encoder>) -> Result<Self, Error> {
        let classes = Vec::from_iter(labels(examples));
        let sizes = || examples.iter().map(|example| example.labels.len());
        let cardinality = match (sizes().min(), sizes().max()) {
            (Some(1), Some(1)) => Cardinality::One,
            (Some(0), _) => Cardinality::Any,
            _ => Cardinality::AtLeastOne,
        };
        match (examples.len(), classes.len()) {
            (rows @ ..FEWEST_ROWS, _) => return Err(Error::TooFewRows(rows)),
            (_, count @ ..2) => return Err(Error::TooFewClasses(count)),
            (rows, count) if count > MOST_CLASSES || 2 * count > sizes().sum::<usize>().max(rows) => {
                return Err(Error::TooManyClasses(count));
            }
            _ => {}
        }
        let reader = training.reader.for_labels(cardinality);
        let names = Vec::from_iter(classes.iter().map(|class| Comment::invented(class).texts));
        let names = reader.read(&Vec::from_iter(names.iter().filter(|_| training.balance == Balance::Names)), encoder);
        Ok(Self { training, classes, cardinality, reader, encoder, names })
    }

    /// The examples, with their labels as places in `classes`.
    pub fn rows<'b>(&self, examples: &'b [Example], classes: &[String]) -> Vec<Row<'b>> {
        let readings = self.reader.read(&Vec::from_iter(examples.iter().map(|example| &example.texts)), self.encoder);
        let rows = examples.iter().zip(readings).map(|(Example { texts, labels, group }, reading)| Row {
            reading,
            truth: (0..classes.len()).filter(|&class| labels.contains(&classes[class])).collect(),
            wording: fold::key(&whole(texts)),
            group: group.as_deref(),
        });
        rows.collect()
    }
}

impl Corpus<'_> {
    pub fn counts(&self, rows: &[&Row]) -> Vec<usize> {
        let mut counts = vec![0; self.classes.len()];
        rows.iter().flat_map(|row| &row.truth).for_each(|&class| counts[class] += 1);
        counts
    }

    /// Stratified folds, fewer if there are too few groups. A group, or else a wording, goes whole to the fold that has
    /// least of its rarest class. No fold is taught a wording that it holds out.
    pub fn splits<'a>(&self, rows: &[&'a Row<'a>], count: usize) -> Vec<Split<'a>> {
        let mut units = BTreeMap::<_, Vec<usize>>::new();
        for (index, row) in rows.iter().enumerate() {
            units.entry(row.group.ok_or(&row.wording)).or_default().push(index);
        }
        let counts = self.counts(rows);
        let rarest = |unit: &[usize]| {
            unit.iter().flat_map(|&index| &rows[index].truth).copied().min_by_key(|&class| counts[class])
        };
        let mut units = Vec::from_iter(units.into_values());
        Rng::with_seed(self.training.seed).shuffle(&mut units);
        units.sort_by_cached_key(|unit| {
            (std::cmp::Reverse(unit.len()), rarest(unit).map_or(usize::MAX, |class| counts[class]))
        });

        let count = count.min(units.len());
        let (mut held, mut sizes) = (vec![vec![0; counts.len()]; count], vec![0; count]);
        let mut fold_of = vec![0; rows.len()];
        for unit in units {
            let class = rarest(&unit);
            let need = |&fold: &usize| (sizes[fold] > 0, class.map(|class| held[fold][class]), sizes[fold]);
            let fold = (0..count).min_by_key(need).unwrap_or_default();
            for index in unit {
                (fold_of[index], sizes[fold]) = (fold, sizes[fold] + 1);
                rows[index].truth.iter().for_each(|&class| held[fold][class] += 1);
            }
        }
        let split = |fold| {
            let held_out =
                Vec::from_iter(rows.iter().zip(&fold_of).filter(|(_, of)| **of == fold).map(|(row, _)| *row));
            let wordings: HashSet<_> = held_out.iter().map(|row| &row.wording).collect();
            Split { taught: rows.iter().copied().filter(|row| !wordings.contains(&row.wording)).collect(), held_out }
        };
        (0..count).map(split).collect()
    }

    /// The rows and the classes' names, each with its true classes.
    fn taught<'a>(&'a self, rows: &[&'a Row]) -> (Vec<&'a Reading>, Vec<Vec<usize>>) {
        // As many times as it takes for a name's terms to be kept.
        let names = (0..FEWEST_ROWS_OF_TERM).flat_map(|_| self.names.iter().zip((0..).map(|class| vec![class])));
        rows.iter().map(|row| (&row.reading, row.truth.clone())).chain(names).unzip()
    }

    /// If the reader scans, and a learner would use it.
    pub fn scanner(&self, rows: &[&Row]) -> Option<Scanner> {
        let is_used = self.training.learners.iter().any(|learner| learner.spotter_share() > 0.0);
        (is_used && self.reader.scans()).then(|| {
            let (readings, truths) = self.taught(rows);
            let texts = readings.iter().zip(&truths).map(|(reading, truth)| (&reading.spots[..], &truth[..]));
            Scanner::fit(&Vec::from_iter(texts), self.classes.len(), FEWEST_ROWS_OF_TERM, self.training.seed)
        })
    }

    /// The vocabulary, the weights and the oversampling, from these rows alone.
    pub fn lessons(&self, rows: &[&Row]) -> (Vocabulary, Lessons) {
        let (readings, truths) = self.taught(rows);
        let vocabulary = Vocabulary::fit(readings.iter().map(|reading| reading.blocks.concat()), FEWEST_ROWS_OF_TERM);
        let counts = self.counts(rows);
        let mean = counts.iter().sum::<usize>() as f32 / counts.len() as f32;
        let weight = |&count: &usize| match (self.training.balance, self.cardinality) {
            (Balance::Weights, Cardinality::One) => mean / count.max(1) as f32,
            (Balance::Weights, _) => (rows.len() - count).max(1) as f32 / count.max(1) as f32,
            _ => 1.0,
        };
        let mut lessons = Lessons {
            inputs: readings.par_iter().map(|reading| reading.input(&vocabulary)).collect(),
            truths,
            weights: counts.iter().map(weight).collect(),
            one_label: self.cardinality == Cardinality::One,
            terms: vocabulary.size(),
            places: vocabulary.size() + rows.first().map_or(0, |row| row.reading.dense.len()) + 1,
            seed: self.training.seed,
        };
        if self.training.balance == Balance::Smote {
            smote::oversample(&mut lessons);
        }
        (vocabulary, lessons)
    }
}
