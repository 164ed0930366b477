//! The labels that a study decides on: a taxonomy's, or else those that its tables hold.

use std::collections::{BTreeMap, HashMap};

use super::part::Part;
use crate::feedback::cells::run_together;
use crate::feedback::fold;
use crate::taxonomy::{Entry, Label, Taxonomy, Tone};

/// Labels in order, and the ways of spelling them.
#[derive(Clone, Debug)]
pub(super) struct LabelSet {
    pub labels: Vec<Label>,
    /// `None` for labels that are taken as written.
    pub taxonomy: Option<Taxonomy>,
    /// Kept without a taxonomy too, to tell the tone of a 0/1 table.
    tones: Vec<Tone>,
    ranks: HashMap<String, usize>,
}

impl LabelSet {
    /// Ids and names in either language all spell a label, whatever their case, accents and punctuation.
    pub fn of(taxonomy: Taxonomy) -> Self {
        let labels: Vec<Label> = taxonomy.labels().collect();
        let mut ranks = HashMap::new();
        for (rank, label) in labels.iter().enumerate() {
            let category = taxonomy.categories().find(|category| category.id == label.category);
            let tone = taxonomy.tones().iter().find(|tone| label.tone.as_ref() == Some(&tone.id));
            let tones = tone.map_or(vec![""], |tone| spellings(tone, tone.id.as_str()).collect());
            for category in category.into_iter().flat_map(|category| spellings(category, category.id.as_str())) {
                ranks.extend(tones.iter().map(|tone| (fold::key(category) + &fold::key(tone), rank)));
            }
        }
        Self { labels, tones: taxonomy.tones().to_vec(), taxonomy: Some(taxonomy), ranks }
    }

    /// Every label that the parts hold, whatever its case. They have tones only if all are written `category:tone`.
    pub fn as_written<'a>(&self, parts: impl Iterator<Item = &'a Part>) -> Self {
        let mut found = BTreeMap::new();
        for spelling in parts.flat_map(|part| &part.spellings) {
            found.entry(spelling.to_lowercase()).or_insert(spelling.as_str());
        }
        let toned = found.values().all(|spelling| spelling.contains(':'));
        let label = |spelling: &&str| match spelling.rsplit_once(':').filter(|_| toned) {
            Some((category, tone)) => Label { category: category.into(), tone: Some(tone.into()) },
            None => Label { category: (*spelling).into(), tone: None },
        };
        let labels = found.values().map(label).collect();
        Self { labels, taxonomy: None, tones: self.tones.clone(), ranks: found.into_keys().zip(0..).collect() }
    }

    /// A label's place in `labels`.
    pub fn find(&self, spelling: &str) -> Option<usize> {
        match &self.taxonomy {
            Some(taxonomy) => taxonomy.rank(&spelling.into()).or_else(|| self.ranks.get(&fold::key(spelling)).copied()),
            None => self.ranks.get(&spelling.to_lowercase()).copied(),
        }
    }

    /// As [`Self::find`], and for several labels that someone separated otherwise than with `|`.
    pub fn find_all(&self, spelling: &str) -> Option<Vec<usize>> {
        self.find(spelling)
            .map(|rank| vec![rank])
            .or_else(|| run_together(spelling).map(|piece| self.find(piece)).collect())
    }

    /// Whether at least half of the labels that the parts give are in this set.
    pub fn fits<'a>(&self, parts: impl Iterator<Item = &'a Part>) -> bool {
        let mut lead = 0;
        for part in parts {
            let votes: Vec<i64> = part.spellings.iter().map(|label| self.find_all(label).map_or(-1, |_| 1)).collect();
            lead += part.all_marks().map(|mark| votes[mark]).sum::<i64>();
        }
        lead >= 0
    }

    pub fn tones(&self) -> &[Tone] {
        &self.tones
    }

    pub fn category_spellings(&self) -> impl Iterator<Item = &str> {
        self.taxonomy.iter().flat_map(Taxonomy::categories).flat_map(|entry| spellings(entry, entry.id.as_str()))
    }
}

fn spellings<'a, Id>(entry: &'a Entry<Id>, id: &'a str) -> impl Iterator<Item = &'a str> {
    [&entry.name.fr, &entry.name.en].into_iter().flatten().map(String::as_str).chain([id])
}
