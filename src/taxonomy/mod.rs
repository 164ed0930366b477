//! What a comment can be labelled with: categories, tones, implications and kinds of alert.
//!
//! The defaults are compiled in. Nothing outside their YAML files knows what they hold.

mod authors;
mod check;
mod codebook;
mod entries;
mod files;
mod ids;

use foldhash::HashMap;

pub use codebook::Codebook;
pub use entries::{Category, Entry, Harm, Implication, LabelsPerComment, Language, Name, Theme, Tone};
pub(crate) use files::{AlertsFile, CategoriesFile, ImplicationsFile};
pub use files::{Error, Files};
pub use ids::{AlertKind, CategoryId, ImplicationId, Label, ThemeId, ToneId};

/// A checked taxonomy: no id is repeated or dangling, and every category has an implication.
#[derive(Clone, Debug, PartialEq)]
pub struct Taxonomy {
    labels: LabelsPerComment,
    tones: Vec<Tone>,
    themes: Vec<Theme>,
    implications: Vec<Implication>,
    harms: Vec<Harm>,
    category_ranks: HashMap<CategoryId, usize>,
    implication_ranks: HashMap<ImplicationId, usize>,
}

impl Taxonomy {
    /// How many labels a comment can have.
    pub fn labels_per_comment(&self) -> LabelsPerComment {
        self.labels
    }

    /// The tones; none if labels are bare categories.
    pub fn tones(&self) -> &[Tone] {
        &self.tones
    }

    /// The themes, with their categories.
    pub fn themes(&self) -> &[Theme] {
        &self.themes
    }

    /// Every category, in order.
    pub fn categories(&self) -> impl Iterator<Item = &Category> + Clone {
        self.themes.iter().flat_map(|theme| &theme.categories)
    }

    /// Every label, in order.
    pub fn labels(&self) -> impl Iterator<Item = Label> {
        let tones = self.tones.len().max(1);
        self.categories().flat_map(move |category| {
            (0..tones).map(|tone| Label {
                category: category.id.clone(),
                tone: self.tones.get(tone).map(|tone| tone.id.clone()),
            })
        })
    }

    /// Every implication, in order.
    pub fn implications(&self) -> &[Implication] {
        &self.implications
    }

    /// The implications approved for one category.
    pub fn implications_of(&self, category: &CategoryId) -> impl Iterator<Item = &Implication> {
        self.implications.iter().filter(move |implication| implication.id.category_name() == category.as_str())
    }

    /// The implication with this id, if it is approved.
    pub fn implication(&self, id: &ImplicationId) -> Option<&Implication> {
        self.implication_ranks.get(id).map(|&rank| &self.implications[rank])
    }

    /// The kinds of alert.
    pub fn harms(&self) -> &[Harm] {
        &self.harms
    }

    /// A category's place in [`Self::categories`], if it is one.
    pub fn category_rank(&self, category: &CategoryId) -> Option<usize> {
        self.category_ranks.get(category).copied()
    }

    /// A label as people read it, such as `Meals and snacks (Complaint)`. An unknown part stays as it is written.
    pub fn label_name(&self, label: &Label, language: Language) -> String {
        let category = self.categories().find(|category| category.id == label.category);
        let category = category.map_or(label.category.as_str(), |category| category.name.get(language));
        let Some(id) = &label.tone else { return category.to_owned() };
        let tone = self.tones.iter().find(|tone| tone.id == *id).map_or(id.as_str(), |tone| tone.name.get(language));
        format!("{category} ({tone})")
    }

    /// A label's place in [`Self::labels`], if it is one.
    pub fn rank(&self, label: &Label) -> Option<usize> {
        let tone = match &label.tone {
            Some(id) => self.tones.iter().position(|tone| tone.id == *id)?,
            None => self.tones.is_empty().then_some(0)?,
        };
        Some(self.category_rank(&label.category)? * self.tones.len().max(1) + tone)
    }
}
