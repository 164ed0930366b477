//! `slca completions`, `slca man` and `slca schema`: the tool described for other programs.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::Args;
use clap_complete::Shell;

use super::{Ending, settings_file};
use crate::schema::Format;

/// Print the script that completes commands and flags in a shell
#[derive(Args)]
#[command(after_help = "Example:\n  slca completions bash > ~/.local/share/bash-completion/completions/slca")]
pub struct Completions {
    /// Your shell
    #[arg(value_enum)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, mut cli: clap::Command) -> anyhow::Result<Ending> {
        // The generator panics on a closed pipe.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut cli, "slca", &mut script);
        io::stdout().write_all(&script)?;
        Ok(Ending::Done)
    }
}

/// Print the manual page, or write one for each command
#[derive(Args)]
#[command(after_help = "Example:\n  slca man --out ~/.local/share/man/man1")]
pub struct Man {
    /// Write slca.1, slca-classify.1 and the others in this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl Man {
    pub fn run(self, cli: clap::Command) -> anyhow::Result<Ending> {
        match self.out {
            Some(out) => std::fs::create_dir_all(&out)
                .and_then(|()| clap_mangen::generate_to(cli, &out))
                .with_context(|| out.display().to_string())?,
            None => clap_mangen::Man::new(cli.disable_help_subcommand(true)).render(&mut io::stdout())?,
        }
        Ok(Ending::Done)
    }
}

/// Print the JSON Schema of a file that slca reads or writes
#[derive(Args)]
#[command(after_help = "Examples:\n  slca schema record\n  slca schema --of-settings")]
pub struct Schema {
    /// The kind of file
    #[arg(value_enum, required_unless_present = "of_settings")]
    format: Option<Format>,
    /// That of slca.yaml
    #[arg(long, conflicts_with = "format")]
    of_settings: bool,
}

impl Schema {
    pub fn run(self, cli: clap::Command) -> anyhow::Result<Ending> {
        let schema = self.format.map_or_else(|| settings_file::schema(cli), Format::schema);
        writeln!(io::stdout(), "{schema:#}")?;
        Ok(Ending::Done)
    }
}
