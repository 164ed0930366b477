//! `slca taxonomy`, and the flags that choose a taxonomy.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use clap::{Args, Subcommand};

use super::Ending;
use crate::llm::Templates;
use crate::taxonomy::{Files, Language, Taxonomy};

#[derive(Args)]
#[command(next_help_heading = "Taxonomy")]
pub struct TaxonomyFlags {
    /// A folder with your own categories.yaml, implications.yaml or alerts.yaml; or `complaints`, for four classes
    /// of complaint
    #[arg(long, value_name = "DIR")]
    taxonomy: Option<PathBuf>,
    /// Your own tones, themes and categories
    #[arg(long, value_name = "FILE")]
    categories: Option<PathBuf>,
    /// Your own implications
    #[arg(long, value_name = "FILE")]
    implications: Option<PathBuf>,
    /// Your own kinds of alert
    #[arg(long, value_name = "FILE")]
    alerts: Option<PathBuf>,
}

impl TaxonomyFlags {
    /// Whether the user chose the labels.
    pub fn names_categories(&self) -> bool {
        self.taxonomy.is_some() || self.categories.is_some()
    }

    pub fn load(self) -> anyhow::Result<Taxonomy> {
        let is_complaints = |name: &&Path| *name == "complaints" && Files::in_folder(name).is_err();
        let folder = self.taxonomy.as_deref().filter(|name| !is_complaints(name));
        let load = if folder.is_none() && self.taxonomy.is_some() { Taxonomy::complaints } else { Taxonomy::load };
        let folder = folder.map(Files::in_folder).transpose()?.unwrap_or_default();
        Ok(load(&Files {
            categories: self.categories.or(folder.categories),
            implications: self.implications.or(folder.implications),
            alerts: self.alerts.or(folder.alerts),
        })?)
    }
}

/// Show, check, export or import categories and implications
#[derive(Subcommand)]
#[command(after_help = "Examples:
  slca taxonomy show meals --lang fr
  slca taxonomy export --out mine
  slca taxonomy check --taxonomy mine
  slca taxonomy import categories.json --out authors")]
pub enum Command {
    /// List the themes, categories, implications and kinds of alert
    Show {
        /// Only this category
        category: Option<String>,
        /// The wording to show
        #[arg(long, value_name = "LANG", value_enum, default_value_t)]
        lang: Language,
        #[command(flatten)]
        files: TaxonomyFlags,
    },
    /// Look for repeated or dangling ids
    Check(TaxonomyFlags),
    /// Write the taxonomy and the prompts as files to edit
    Export {
        /// The folder to write
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        #[command(flatten)]
        files: TaxonomyFlags,
    },
    /// Convert the SLCA authors' categories.json, to run with their exact wording
    Import {
        /// The authors' file
        file: PathBuf,
        /// The folder to write
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
}

impl Command {
    pub fn run(self) -> anyhow::Result<Ending> {
        match self {
            Self::Show { category, lang, files } => show(&files.load()?, category.as_deref(), lang)?,
            Self::Check(files) => writeln!(io::stdout(), "No fault: {}.", size(&files.load()?))?,
            Self::Export { out, files } => write(&files.load()?, &out)?,
            Self::Import { file, out } => write(&Taxonomy::import_authors(&file)?, &out)?,
        }
        Ok(Ending::Done)
    }
}

fn show(taxonomy: &Taxonomy, only: Option<&str>, language: Language) -> anyhow::Result<()> {
    if let Some(id) = only.filter(|id| taxonomy.category_rank(&(*id).into()).is_none()) {
        let ids: Vec<_> = taxonomy.categories().map(|category| category.id.as_str()).collect();
        bail!("no category \"{id}\". Categories: {}.", ids.join(", "));
    }
    let mut out = io::stdout().lock();
    for theme in taxonomy.themes() {
        if only.is_none() {
            writeln!(out, "{} ({})", theme.name.get(language).to_uppercase(), theme.id)?;
        }
        for category in theme.categories.iter().filter(|category| only.is_none_or(|id| category.id.as_str() == id)) {
            writeln!(out, "{}: {}", category.id, category.name.get(language))?;
            for implication in taxonomy.implications_of(&category.id) {
                writeln!(
                    out,
                    "  {}  {}{}",
                    implication.id,
                    implication.text(language),
                    if implication.review { " [review]" } else { "" }
                )?;
            }
            writeln!(out)?;
        }
    }
    if only.is_none() {
        let tones: Vec<_> = taxonomy.tones().iter().map(|tone| tone.id.as_str()).collect();
        let harms: Vec<_> = taxonomy.harms().iter().map(|harm| harm.id.as_str()).collect();
        writeln!(out, "Tones: {}\nAlerts: {}\n{}.", tones.join(", "), harms.join(", "), size(taxonomy))?;
    }
    Ok(())
}

fn write(taxonomy: &Taxonomy, folder: &Path) -> anyhow::Result<()> {
    let (templates, prompts) = (Templates::default(), folder.join("prompts"));
    let templates = templates.files().map(|(name, text)| (prompts.join(name), text.to_owned()));
    let files: Vec<_> =
        taxonomy.export().into_iter().map(|(name, text)| (folder.join(name), text)).chain(templates).collect();
    if let Some((path, _)) =
        files.iter().find(|(path, text)| path.exists() && fs::read_to_string(path).ok().as_ref() != Some(text))
    {
        bail!("{}: already exists with other content, and is left untouched. Choose another --out.", path.display());
    }
    fs::create_dir_all(&prompts).with_context(|| folder.display().to_string())?;
    for (path, text) in files {
        fs::write(&path, text).with_context(|| path.display().to_string())?;
    }
    tell!("Wrote {}. Use them with --taxonomy {} --prompts {}.", size(taxonomy), folder.display(), prompts.display());
    Ok(())
}

fn size(taxonomy: &Taxonomy) -> String {
    let (themes, categories, tones) = (taxonomy.themes().len(), taxonomy.categories().count(), taxonomy.tones().len());
    let (implications, harms) = (taxonomy.implications().len(), taxonomy.harms().len());
    format!(
        "{themes} themes, {categories} categories, {tones} tones, {implications} implications and {harms} kinds of alert"
    )
}
