//! Times features at one size, in a folder of their own.

use std::cell::RefCell;
use std::hint::black_box;
use std::ops::Deref;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use cpu_time::ProcessTime;
use serde_json::Value;

use crate::support::{Cost, Ended, Sandbox, Server, peer_python};

/// Idle threads of the peers' libraries spin, which would count against them.
const THREAD_COUNTS: [&str; 4] = ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS", "RAYON_NUM_THREADS"];

/// One feature at one size.
pub struct Timed {
    pub feature: String,
    pub interface: &'static str,
    /// Seconds by the clock.
    pub wall: f64,
    /// Seconds of CPU, user and system, on all cores.
    pub cpu: f64,
    /// Known only of a whole process.
    pub megabytes: Option<f64>,
    /// Each one's name and seconds of CPU.
    pub peers: Vec<(&'static str, f64)>,
}

pub struct Bench {
    pub rows: usize,
    /// Not on the small input, which measures start-up, since the peers' start-up is left out.
    has_peers: bool,
    sandbox: Sandbox,
    timed: RefCell<Vec<Timed>>,
}

impl Deref for Bench {
    type Target = Sandbox;

    fn deref(&self) -> &Sandbox {
        &self.sandbox
    }
}

impl Bench {
    pub fn run(rows: usize, has_peers: bool, time: fn(&Self)) -> Vec<Timed> {
        let bench = Self { rows, has_peers, sandbox: Sandbox::new(), timed: RefCell::default() };
        time(&bench);
        bench.timed.into_inner()
    }

    /// Times `slca` with these arguments.
    pub fn cli(&self, feature: &str, arguments: &str) -> Ended {
        self.cli_exiting(0, feature, arguments)
    }

    pub fn cli_exiting(&self, status: i32, feature: &str, arguments: &str) -> Ended {
        let (Cost { wall, cpu, megabytes }, ended) = Cost::of(&self.command(arguments));
        self.note(feature, "CLI", [wall, cpu], Some(megabytes));
        ended.exits(status)
    }

    /// Times a call in this process, in which nothing else may be busy.
    pub fn library<T>(&self, feature: &str, call: impl FnOnce() -> T) -> T {
        let (wall, cpu) = (Instant::now(), ProcessTime::now());
        let result = black_box(call());
        self.note(feature, "library", [wall.elapsed(), cpu.elapsed()].map(|time| time.as_secs_f64()), None);
        result
    }

    /// Times some requests. The CPU and the memory are the server's alone.
    pub fn http<T>(&self, server: &Server, feature: &str, requests: impl FnOnce() -> T) -> T {
        let (wall, cpu) = (Instant::now(), server.cpu());
        let result = requests();
        self.note(feature, "HTTP", [wall.elapsed().as_secs_f64(), server.cpu() - cpu], Some(server.megabytes()));
        result
    }

    /// The JSON that a script of `benches/peers` prints last.
    pub fn python(&self, script: &str, arguments: &[&str]) -> Option<Value> {
        self.python_at(&peer_python(), script, arguments)
    }

    pub fn python_at(&self, python: &Path, script: &str, arguments: &[&str]) -> Option<Value> {
        self.has_peers.then(|| {
            let mut command = Command::new(python);
            command.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers").join(script)).args(arguments);
            let output = command.current_dir(self.path("")).envs(THREAD_COUNTS.map(|name| (name, "1"))).output();
            let output = output.unwrap_or_else(|error| panic!("{}: {error}. See docs/figures.md.", python.display()));
            serde_json::from_str(Ended::from(output).exits(0).stdout.lines().last().unwrap()).unwrap()
        })
    }

    /// Sets a peer's `cpu` beside the feature that was timed last.
    pub fn beside(&self, peer: &'static str, figures: &Value) {
        self.timed.borrow_mut().last_mut().unwrap().peers.push((peer, figures["cpu"].as_f64().unwrap()));
    }

    fn note(&self, feature: &str, interface: &'static str, [wall, cpu]: [f64; 2], megabytes: Option<f64>) {
        let timed = Timed { feature: feature.to_owned(), interface, wall, cpu, megabytes, peers: Vec::new() };
        self.timed.borrow_mut().push(timed);
    }
}
