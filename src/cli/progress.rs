//! What a job shows while it works: a bar on a terminal, a line a minute elsewhere, and warnings.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{LazyLock, OnceLock};
use std::time::Duration;

use indicatif::{DecimalBytes, HumanCount, HumanDuration, MultiProgress, ProgressBar, ProgressState, ProgressStyle};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::feedback::Survey;
use crate::run::Observer;

static SCREEN: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Progress {
    bar: ProgressBar,
    download: OnceLock<ProgressBar>,
    minutes_told: AtomicU64,
}

impl Progress {
    pub fn start() -> anyhow::Result<Self> {
        let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
            write!(out, "{:.1}", state.per_sec()).unwrap_or_default()
        };
        let style =
            ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} rows, {rate} a second, {eta} left")?;
        Ok(Self {
            bar: ProgressBar::hidden().with_style(style.with_key("rate", rate)),
            download: OnceLock::new(),
            minutes_told: AtomicU64::new(0),
        })
    }
}

impl Observer for Progress {
    fn surveyed(&self, input: &Survey) {
        tell_survey(input);
        stop_gently_on_ctrl_c();
        self.bar.set_length(input.rows);
        self.bar.reset();
        SCREEN.add(self.bar.clone());
        if !SCREEN.is_hidden() {
            self.bar.enable_steady_tick(Duration::from_millis(250));
        }
    }

    fn downloading(&self, done: u64, total: u64) {
        let bar = self.download.get_or_init(|| {
            SCREEN.suspend(|| tell!("Downloading the encoder from Hugging Face, once: {}.", DecimalBytes(total)));
            SCREEN.remove(&self.bar);
            let style = ProgressStyle::with_template("{wide_bar} {decimal_bytes}/{decimal_total_bytes}, {eta} left");
            SCREEN.add(ProgressBar::new(total).with_style(style.expect("a valid template")))
        });
        bar.set_position(done);
        if self.wants_to_stop() {
            bar.finish_and_clear();
            tell!("error: interrupted. Run the same command again to go on with the download.");
            std::process::exit(1);
        }
        if done == total && !bar.is_finished() {
            bar.finish_and_clear();
            SCREEN.add(self.bar.clone()).reset();
        }
    }

    fn progress(&self, rows: u64) {
        self.bar.set_position(rows);
        let minutes = self.bar.elapsed().as_secs() / 60;
        if SCREEN.is_hidden() && self.minutes_told.swap(minutes, Ordering::Relaxed) < minutes {
            let (total, rate) = (HumanCount(self.bar.length().unwrap_or_default()), self.bar.per_sec());
            tell!("{}/{total} rows, {rate:.1} a second, {} left", HumanCount(rows), HumanDuration(self.bar.eta()));
        }
    }

    fn wants_to_stop(&self) -> bool {
        INTERRUPTED.load(Ordering::Relaxed)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.download.get().into_iter().chain([&self.bar]).for_each(ProgressBar::finish_and_clear);
    }
}

/// A first Ctrl-C asks the job to stop, and a second ends the process. Either way it can be resumed.
pub fn stop_gently_on_ctrl_c() -> &'static AtomicBool {
    let _ = ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
    });
    &INTERRUPTED
}

/// Says which columns were taken, and what the reader noticed.
pub fn tell_survey(input: &Survey) {
    input.lines().iter().for_each(|line| tell!("{line}"));
}

/// Shows our own events at the level of `SLCA_LOG`. Other crates' are never shown: they may quote a request.
pub fn start_log() {
    let level = std::env::var("SLCA_LOG").ok().and_then(|level| level.parse().ok()).unwrap_or(Level::INFO);
    let lines = tracing_subscriber::fmt::layer().without_time().with_target(false).with_writer(|| AboveTheBar);
    tracing_subscriber::registry().with(lines).with(Targets::new().with_target("slca", level)).init();
}

struct AboveTheBar;

impl Write for AboveTheBar {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        SCREEN.suspend(|| io::stderr().write(line))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
