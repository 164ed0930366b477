//! `slca predict`

use std::io::{self, Write};
use std::path::PathBuf;

use clap::Args;

use super::Ending;
use super::input_flags::InputFlags;
use super::progress::{Progress, tell_survey};
use crate::feedback::pseudonymise::{Pseudonymiser, main_language};
use crate::feedback::{Masked, Texts};
use crate::learn::model::Model;
use crate::run::{self, Counts, Observer, OwnFile};

/// Label comments with a model from `slca train`, and show the words that weighed most
#[derive(Args)]
#[command(
    mut_arg("files", |files| files.required(false).required_unless_present("comment")),
    after_help = "Examples:\n  slca predict complaints.model new.xlsx --out labels.csv\n  slca predict complaints.model --comment \"Nobody explained the results\""
)]
pub struct Predict {
    /// The model's file
    #[arg(value_name = "MODEL")]
    trained: PathBuf,
    /// The table to write, as CSV [default: standard output]
    #[arg(long, value_name = "TABLE")]
    out: Option<PathBuf>,
    /// One text, in place of files
    #[arg(long, value_name = "TEXT", conflicts_with_all = ["files", "out"])]
    comment: Option<String>,
    /// A folder with the encoder, if the model was trained with --embeddings [default: download it once]
    #[arg(long, value_name = "DIR")]
    model_dir: Option<PathBuf>,
    #[command(flatten)]
    input: InputFlags,
}

impl Predict {
    pub fn run(self) -> anyhow::Result<Ending> {
        let progress = Progress::start()?;
        let model =
            Model::load(&self.trained, self.model_dir.as_deref(), &|done, total| progress.downloading(done, total))?;
        drop(progress);
        if let Some(comment) = self.comment {
            return one(&model, comment);
        }
        let (input, privacy) = self.input.into_parts();
        let input = Masked::open(&input.undated(), &privacy)?;
        tell_survey(input.feedback.survey());
        let counts = match self.out {
            Some(path) => OwnFile::claim(&path, run::PREDICTIONS, "--out")?
                .fill(|out| run::write_predictions(&model, input.comments(), out, &path))?,
            None => {
                run::write_predictions(&model, input.comments(), &mut io::stdout().lock(), "standard output".as_ref())?
            }
        };
        let Counts { ok, empty, excluded, .. } = counts;
        tell!("Rows     {ok} read, {empty} empty, {excluded} excluded");
        Ok(Ending::Done)
    }
}

fn one(model: &Model, comment: String) -> anyhow::Result<Ending> {
    let masked = Pseudonymiser::default().assuming(main_language(std::slice::from_ref(&comment))).mask(&comment);
    let texts = Texts { text: Some(masked), ..Texts::default() };
    anyhow::ensure!(!texts.is_blank(), "--comment is blank. Give it a text.");
    let prediction = model.predict(&[&texts]).remove(0);
    for (&class, words) in prediction.labels.iter().zip(model.weighty_words(&texts, &prediction)) {
        writeln!(
            io::stdout(),
            "{}\t{:.2}\t{}",
            model.classes()[class],
            prediction.probabilities[class],
            words.join(" ")
        )?;
    }
    if prediction.labels.is_empty() {
        tell!("No label applies.");
    }
    Ok(Ending::Done)
}
