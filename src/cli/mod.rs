//! Parses a command, calls the library and prints. Results go to standard output, the rest to standard error.

/// As `eprintln!`, but a closed standard error, as after `2>&1 | head`, does not cut the job short.
macro_rules! tell {
    ($($message:tt)*) => {{
        use std::io::Write;
        _ = writeln!(std::io::stderr(), $($message)*);
    }};
}

mod audit;
mod barometer;
mod classify;
mod code;
mod doctor;
mod drivers;
mod endpoint_flags;
mod engine_flags;
mod erase;
mod evaluate;
mod explain;
mod fake_flags;
mod help;
mod input_flags;
mod job_flags;
mod predict;
mod progress;
mod pseudonymise;
mod reference;
#[cfg(feature = "web")]
mod serve;
mod settings_file;
mod study;
mod summary;
mod taxonomy;
mod train;
mod translate;
mod worker;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

/// Labels patients' free-text feedback, and keeps only the labels that a quote supports.
#[derive(Parser)]
#[command(version, max_term_width = 110)]
#[command(
    after_help = "Example:\n  slca classify export.xlsx --out run\n\n`slca COMMAND --help` gives each command's flags and examples.\n\nExit status: 0 all done, 1 could not do the job, 2 usage, 3 finished but some rows failed,\n4 waiting for offline answers."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// A YAML file of flags; those on the command line win [default: slca.yaml, if there is one]
    #[arg(long, global = true, value_name = "FILE", help_heading = "Settings")]
    settings: Option<PathBuf>,
    /// Ignore slca.yaml
    #[arg(long, global = true, conflicts_with = "settings", help_heading = "Settings")]
    no_settings: bool,
}

#[derive(Subcommand)]
enum Command {
    Classify(Box<classify::Classify>),
    Barometer(barometer::Command),
    Explain(explain::Explain),
    #[cfg(feature = "web")]
    Serve(Box<serve::Serve>),
    Evaluate(Box<evaluate::Evaluate>),
    Audit(Box<audit::Audit>),
    Code(Box<code::Code>),
    Codebook(Box<code::Propose>),
    Drivers(Box<drivers::Command>),
    Triage(Box<drivers::Triage>),
    Train(Box<train::Train>),
    Predict(Box<predict::Predict>),
    Translate(Box<translate::Translate>),
    Doctor(Box<doctor::Doctor>),
    Pseudonymise(Box<pseudonymise::Pseudonymise>),
    Erase(erase::Erase),
    Worker(Box<worker::Worker>),
    #[command(subcommand)]
    Taxonomy(taxonomy::Command),
    Schema(reference::Schema),
    Completions(reference::Completions),
    Man(reference::Man),
}

/// How a command that did its job ended.
enum Ending {
    Done = 0,
    RowsFailed = 3,
    Waiting = 4,
}

/// Flags that parse but make no sense together.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

/// All of the `slca` command.
pub fn main() -> ExitCode {
    prepare_process();
    progress::start_log();
    let closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match run() {
        Ok(ending) => ExitCode::from(ending as u8),
        // As in `slca taxonomy show | head`.
        Err(error) if error.downcast_ref().is_some_and(closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            tell!("error: {error:#}");
            ExitCode::from(if error.is::<Usage>() { 2 } else { 1 })
        }
    }
}

fn run() -> anyhow::Result<Ending> {
    // On Windows no shell expands `runs/*`, so `wild` does.
    let arguments = settings_file::complete(Cli::command(), wild::args_os().collect())?;
    match Cli::from_arg_matches(&help::grouped(Cli::command()).get_matches_from(arguments))?.command {
        Command::Classify(command) => command.run(),
        Command::Barometer(command) => command.run(),
        Command::Explain(command) => command.run(),
        #[cfg(feature = "web")]
        Command::Serve(command) => command.run(),
        Command::Evaluate(command) => command.run(),
        Command::Audit(command) => command.run(),
        Command::Code(command) => command.run(),
        Command::Codebook(command) => command.run(),
        Command::Drivers(command) => command.run(),
        Command::Triage(command) => command.run(),
        Command::Train(command) => command.run(),
        Command::Predict(command) => command.run(),
        Command::Translate(command) => command.run(),
        Command::Doctor(command) => command.run(),
        Command::Pseudonymise(command) => command.run(),
        Command::Erase(command) => command.run(),
        Command::Worker(command) => command.run(),
        Command::Taxonomy(command) => command.run(),
        Command::Schema(command) => command.run(Cli::command()),
        Command::Completions(command) => command.run(Cli::command()),
        Command::Man(command) => command.run(Cli::command()),
    }
}

#[cfg(unix)]
fn prepare_process() {
    use rustix::fs::Mode;
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit, umask};

    // sled sets no mode on its own files.
    umask(Mode::RWXG | Mode::RWXO);
    // Each request under way is a socket. If this fails, the system's limit stands.
    let Rlimit { current, maximum } = getrlimit(Resource::Nofile);
    let current = current.map(|current| current.max(maximum.unwrap_or(u64::MAX).min(10_240)));
    let _ = setrlimit(Resource::Nofile, Rlimit { current, maximum });
}

#[cfg(not(unix))]
fn prepare_process() {}
