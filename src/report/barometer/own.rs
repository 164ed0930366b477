//! A run's own barometer. Its options stay with the run, so that after an erasure it hides as much as before.

use std::io::ErrorKind;

use serde::{Deserialize, Serialize};

use super::{Error, Written, write};
use crate::analysis::barometer::{Barometer, Options, language_of};
use crate::private;
use crate::run::error::At;
use crate::run::{self, Run};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    options: Options,
}

/// Writes a run's own barometer in its folder.
pub fn write_own(run: &Run, options: Options) -> Result<Written, Error> {
    let (path, stored) = (run.report_options_file(), Stored { version: VERSION, options });
    private::replace(&path, &serde_json::to_vec_pretty(&stored).at(&path)?).at(&path)?;
    write_with(run, stored.options)
}

/// The same, with the options of the last time.
pub(crate) fn write_own_again(run: &Run) -> Result<Written, Error> {
    let path = run.report_options_file();
    let options = match std::fs::read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Options::default(),
        bytes => {
            let stored = serde_json::from_slice::<Stored>(&bytes.at(&path)?).ok().filter(|one| one.version <= VERSION);
            stored.ok_or_else(|| run::Error::file(&path, "damaged, or written by a newer slca."))?.options
        }
    };
    write_with(run, options)
}

fn write_with(run: &Run, options: Options) -> Result<Written, Error> {
    let runs = std::slice::from_ref(run);
    write(&Barometer::of_runs(runs, options)?, language_of(runs), runs, &run.report_folder())
}
