//! `slca serve`, for one user.

use std::sync::LazyLock;
use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::bench::Bench;
use crate::data::{export, nhs, to_csv};
use crate::support::{Caller, Hospital, Sandbox, Server};

pub const API: &str = "/api/v1";
pub const UNLIMITED: &str = "--max-rate 100000";
const RUNS: usize = 5;
const WARDS: usize = 60;
const REQUESTS: usize = 500;
/// Seldom enough for the asking to cost the server next to nothing.
const PAUSE: Duration = Duration::from_millis(50);

pub static COMMENTS: LazyLock<Vec<[String; 2]>> = LazyLock::new(|| nhs(&["topics-train"]));

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reading {
    List,
    Search,
    Queue,
}

/// Draws requests. Words come from the comments, so the common ones come most often.
pub struct Visitor {
    random: Rng,
    wards: Vec<String>,
}

/// With this many comments stored.
pub fn time(bench: &Bench) {
    store(bench, bench.rows);
    let server = Server::start(bench, &format!("{UNLIMITED} --engine keywords"));
    let api = &server.api;
    bench.http(&server, "taking the runs into the index", || wait_for_index(api));
    for (interface, caller, root) in [("API", api, API), ("page", &server.browser(), "")] {
        for reading in Reading::ALL {
            let mut visitor = Visitor::new(api, 0);
            let browse = || (0..REQUESTS).for_each(|_| _ = caller.get(&visitor.path(root, reading)).is(200));
            bench.http(&server, &format!("{}, {interface}, {REQUESTS} times", reading.name()), browse);
        }
    }
    let waiting = waiting(api);
    bench.http(&server, "100 decisions", || waiting.iter().for_each(|comment| confirm(api, comment)));
    bench.http(&server, "the barometer, after a change", || barometer(api));
    bench.http(&server, "an erasure", || erase(api, &waiting[0]));
    bench.http(&server, "upload to finished job, keywords", label(api, bench.rows));
}

/// On an empty server.
pub fn time_embedded(bench: &Bench) {
    let server = Server::start(bench, UNLIMITED);
    let (api, comments) = (&server.api, &COMMENTS[..bench.rows]);
    classify(api, "The first comment loads the model.");
    bench.http(&server, "upload to finished job, embedded", label(api, bench.rows));
    bench.http(&server, "`/classify`, one at a time", || comments.iter().for_each(|[text, _]| classify(api, text)));
}

/// Simulated labels, wards and dates, on real comments so that words are as common and as rare as they really are.
pub fn store(sandbox: &Sandbox, comments: usize) {
    for run in 0..RUNS {
        let hospital = Hospital { seed: run as u64, days: 1000, ..Hospital::of(comments / RUNS, WARDS) };
        // An erasure needs a whole run, with as many answers and rows as it has records.
        sandbox.write("in.csv", format!("id,comment\n{}", format!("{run},fine\n").repeat(hospital.comments)));
        let folder = format!("data/runs/{run}");
        sandbox.slca(&format!("classify in.csv --engine keywords --no-report --out {folder}")).exits(0);
        let records = hospital.records().enumerate().map(|(row, mut record)| {
            let [real, _] = &COMMENTS[(row * RUNS + run) % COMMENTS.len()];
            let text = format!("{} {real}", record["texts"]["text"].as_str().unwrap());
            (record["id"], record["texts"]["text"]) = (format!("{run}-{row}").into(), text.into());
            if row % 5 == 0 {
                record["rejected"] = json!([{"category": "fees", "tone": "positive", "reason": "runs_disagree"}]);
            }
            record
        });
        sandbox.replace_records(&folder, records);
    }
}

pub fn wait_for_index(api: &Caller) {
    let is_taken = |job: &Value| {
        assert!(job["state"] != "failed", "{job}");
        !job["manifest"].is_null()
    };
    while !Some(api.get("/api/v1/jobs").items()).is_some_and(|jobs| !jobs.is_empty() && jobs.iter().all(is_taken)) {
        std::thread::sleep(PAUSE);
    }
}

/// Makes an export now. The function uploads it, and waits until its comments are in the index.
fn label(api: &Caller, rows: usize) -> impl FnOnce() {
    let export = to_csv(export(&COMMENTS, rows));
    move || {
        start(api, &export);
        wait_for_index(api);
    }
}

/// Gives the job's path.
pub fn start(api: &Caller, export: &[u8]) -> String {
    let job = format!("/api/v1/jobs/{}", api.upload("/api/v1/jobs", "new.csv", export).is(201).json()["id"]);
    api.post(&format!("{job}/start"), json!({})).is(200);
    job
}

pub fn classify(api: &Caller, text: &str) {
    api.post("/api/v1/classify", json!({"text": text})).is(200);
}

pub fn waiting(api: &Caller) -> Vec<Value> {
    api.get("/api/v1/review?limit=100").items()
}

pub fn confirm(api: &Caller, comment: &Value) {
    api.decide(comment, json!({"action": "confirm"})).is(200);
}

pub fn barometer(api: &Caller) {
    api.get("/api/v1/barometer/barometer.csv").is(200);
}

pub fn erase(api: &Caller, comment: &Value) {
    api.delete(&format!("/api/v1/comments/{}", comment["key"].as_str().unwrap())).is(200);
}

impl Reading {
    pub const ALL: [Self; 3] = [Self::List, Self::Search, Self::Queue];

    pub fn name(self) -> &'static str {
        ["list", "search", "review queue"][self as usize]
    }
}

impl Visitor {
    pub fn new(api: &Caller, seed: u64) -> Self {
        let comments = api.get("/api/v1/comments?limit=100").items();
        let wards = comments.iter().map(|comment| comment["record"]["ward"].as_str().unwrap().replace(' ', "+"));
        Self { random: Rng::with_seed(seed), wards: wards.collect() }
    }

    pub fn path(&mut self, root: &str, reading: Reading) -> String {
        let (first, second, month) = (self.word(), self.word(), self.random.u8(1..=12));
        let category = self.random.choice(["meals", "noise", "fees", "staff_humanity"]).unwrap();
        let filters = format!("ward={}&category={category}", self.random.choice(&self.wards).unwrap());
        let query = match (reading, self.random.u8(..3)) {
            (Reading::Queue, _) => return format!("{root}/review"),
            (Reading::List, 0) => String::new(),
            (Reading::List, 1) => format!("to=2025-{month:02}-01"),
            (Reading::List, _) => format!("{filters}&tone=negative"),
            (Reading::Search, 0) => format!("q={first}"),
            (Reading::Search, 1) => format!("q={first}+{second}"),
            (Reading::Search, _) => format!("q={first}&{filters}"),
        };
        format!("{root}/comments?{query}")
    }

    fn word(&mut self) -> &'static str {
        let [text, _] = self.random.choice(&*COMMENTS).unwrap();
        let words = text.split(|character: char| !character.is_ascii_alphabetic());
        self.random.choice(Vec::from_iter(words.filter(|word| word.len() > 2))).unwrap_or("care")
    }
}
