//! What a command costs, for benchmarks. It needs bash and GNU `time`.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use super::{Ended, Sandbox, Server};

#[derive(Clone, Copy)]
pub struct Cost {
    /// Seconds by the clock.
    pub wall: f64,
    /// Seconds of CPU, user and system.
    pub cpu: f64,
    /// Peak resident memory.
    pub megabytes: f64,
}

impl Cost {
    /// Of a command, with how it ended.
    pub fn of(command: &Command) -> (Self, Ended) {
        // GNU time knows the memory, and bash the milliseconds.
        let mut timed = Command::new("bash");
        timed.args(["-c", r#"time command time -f %M "$0" "$@""#]).arg(command.get_program()).args(command.get_args());
        timed.env("TIMEFORMAT", "%3U %3S").env("LC_NUMERIC", "C").stdin(Stdio::null());
        timed.current_dir(command.get_current_dir().unwrap_or(".".as_ref()));
        for (name, value) in command.get_envs() {
            match value {
                Some(value) => timed.env(name, value),
                None => timed.env_remove(name),
            };
        }
        let start = Instant::now();
        let ended = Ended::from(timed.output().expect("bash"));
        let wall = start.elapsed().as_secs_f64();
        let mut figures = ended.stderr.split_whitespace().rev().map(|figure| figure.parse::<f64>().unwrap());
        let [system, user, kilobytes] = [(); 3].map(|()| figures.next().unwrap());
        (Self { wall, cpu: user + system, megabytes: kilobytes / 1024.0 }, ended)
    }

    pub fn for_rows(&self, rows: usize) -> String {
        let Self { wall, cpu, megabytes } = self;
        format!("{wall:.2} s ({:.0} rows a second), {cpu:.2} s of CPU, {megabytes:.0} MB", rows as f64 / wall)
    }
}

impl Sandbox {
    /// Runs `slca`, which must succeed.
    pub fn measure(&self, arguments: &str) -> Cost {
        let (cost, ended) = Cost::of(&self.command(arguments));
        ended.exits(0);
        cost
    }
}

/// Both are read from Linux's `/proc`.
impl Server {
    /// Seconds so far, user and system, to a hundredth.
    pub fn cpu(&self) -> f64 {
        let stat = self.proc("stat");
        let ticks = stat.rsplit_once(')').unwrap().1.split_whitespace().skip(11).take(2);
        ticks.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / 100.0
    }

    /// Peak resident memory so far.
    pub fn megabytes(&self) -> f64 {
        let status = self.proc("status");
        let kilobytes = status.split_whitespace().skip_while(|word| *word != "VmHWM:").nth(1).unwrap();
        kilobytes.parse::<f64>().unwrap() / 1024.0
    }

    fn proc(&self, file: &str) -> String {
        std::fs::read_to_string(format!("/proc/{}/{file}", self.id())).unwrap()
    }
}

/// The Python that has the peers installed.
pub fn peer_python() -> PathBuf {
    let default = || std::env::home_dir().unwrap().join(".cache/slca/reference/bin/python");
    std::env::var_os("SLCA_PEER_PYTHON").map_or_else(default, PathBuf::from)
}
