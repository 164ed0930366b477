//! The cache, and who may write where.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

use crate::support::*;

const JOURNAL: &str = "cache/answers/journal";

#[test]
fn a_second_run_asks_nothing_and_gives_the_same_files() {
    let (sandbox, endpoint) = (Sandbox::with(ward_comments(30)), Endpoint::start(sensible));
    sandbox.classify(&endpoint, "").exits(0);
    let first =
        (endpoint.count(), sandbox.read("run/results.jsonl"), sandbox.json("run/manifest.json")["tokens"].clone());
    sandbox.classify(&endpoint, "").exits(0).says("0 requests").says("90 answers from the cache");
    assert_eq!(
        (endpoint.count(), sandbox.read("run/results.jsonl"), sandbox.json("run/manifest.json")["tokens"].clone()),
        first
    );
}

#[test]
fn a_cache_that_grows_and_is_erased_from_keeps_every_other_answer() {
    let (sandbox, endpoint) = (Sandbox::new(), Endpoint::forgetful(sensible));
    let asked_by = |out: &str, input: String| {
        let before = endpoint.count();
        sandbox.write("in.csv", input);
        sandbox.classify(&endpoint, &format!("--out {out} --no-pseudonymise")).exits(0);
        endpoint.count() - before
    };
    assert_eq!(asked_by("run", ward_comments(300)), 2 * 300);
    sandbox.slca("erase --id r7 run").exits(0);
    assert_eq!(asked_by("run", ward_comments(400)), 2 * 100);

    let comments = ward_comments(400);
    let mut lines = Vec::from_iter(comments.lines().filter(|line| !line.starts_with("r7,")));
    lines[1..].reverse();
    assert_eq!(asked_by("reversed", lines.join("\n")), 0);
}

#[test]
fn answers_that_a_power_cut_lost_or_garbled_are_asked_again() {
    let (sandbox, endpoint) = (Sandbox::with(ward_comments(30)), Endpoint::start(sensible));
    let asked = || {
        let before = endpoint.count();
        sandbox.classify(&endpoint, "").exits(0);
        (endpoint.count() - before, sandbox.read("run/results.jsonl"))
    };
    let (_, results) = asked();
    let mut journal = std::fs::read(sandbox.path(JOURNAL)).unwrap();
    sandbox.write(JOURNAL, &journal[..journal.len() - 1]);
    assert_eq!(asked(), (1, results.clone()), "the last answer is cut short");
    assert_eq!(asked().0, 0);

    journal = std::fs::read(sandbox.path(JOURNAL)).unwrap();
    let tone = memchr::memmem::find(&journal, b"negative").unwrap();
    journal[tone..tone + 8].copy_from_slice(b"positive");
    sandbox.write(JOURNAL, &journal);
    assert_eq!(asked(), (1, results.clone()), "the first answer is altered");

    sandbox.write(JOURNAL, "");
    assert_eq!(asked(), (60, results.clone()));
    assert_eq!(asked(), (0, results));
}

#[test]
fn whatever_can_change_an_answer_is_in_the_key() {
    let (sandbox, endpoint, elsewhere) =
        (Sandbox::with(ward_comments(1)), Endpoint::start(sensible), Endpoint::start(sensible));
    sandbox.write("first/identification.user.jinja", "Read this: {{ comment }}");
    sandbox.write("second/justification.system.jinja", "Prove the claims, in JSON.");
    let asked_by = |flags: &str| {
        let before = endpoint.count();
        sandbox
            .slca(&format!("classify in.csv --out run --overwrite --no-report --endpoint {} {flags}", endpoint.url))
            .exits(0);
        endpoint.requests()[before..].iter().map(Asked::n).collect::<Vec<_>>()
    };
    assert_eq!(asked_by("--model a"), [2, 1]);
    for flags in ["--model b", "--model a --temperature 0.9", "--model a --replicate 2"] {
        assert_eq!(asked_by(flags), [2, 1], "{flags}");
    }
    assert_eq!(asked_by("--model a --prompts first"), [2], "the same reasoning needs no new justification");
    assert_eq!(asked_by("--model a --prompts second"), [1]);
    assert_eq!(asked_by("--model a --prompt-lang fr"), [1]);
    assert_eq!(asked_by("--model a --runs 3"), [1], "only the third sample is new");
    assert_eq!(asked_by("--model a --method sca --concurrency 3"), [0; 0]);
    sandbox
        .slca(&format!("classify in.csv --out run --overwrite --no-report --endpoint {} --model a", elsewhere.url))
        .exits(0);
    assert_eq!(elsewhere.count(), 2, "another server may have another model of that name");
}

/// Answers the first `limit` requests, and holds the rest until the limit is raised. Answers end in their number.
fn stalling(limit: usize) -> (Endpoint, Arc<AtomicUsize>) {
    let limit = Arc::new(AtomicUsize::new(limit));
    let shared = limit.clone();
    let endpoint = Endpoint::start(move |asked| {
        let (limit, number) = (shared.clone(), asked.number);
        let reply = sensible(asked);
        let answer = reply.body["choices"][0]["message"]["content"].as_str().unwrap();
        let numbered = format!("{answer} (answer {number})");
        reply.with("/choices/0/message/content", numbered).when(move || number < limit.load(SeqCst))
    });
    (endpoint, limit)
}

#[cfg(unix)]
#[test]
fn after_ctrl_c_or_kill_9_the_same_command_asks_only_for_what_is_missing() {
    use rustix::process::{Pid, Signal, kill_process};

    for signal in [Signal::INT, Signal::KILL] {
        let (sandbox, (endpoint, limit)) = (Sandbox::with(ward_comments(40)), stalling(50));
        let command = format!("classify in.csv --out run --no-report --concurrency 2 {}", endpoint.flags());
        let child = sandbox.command(&command).spawn().unwrap();
        wait_until(|| endpoint.count() == 52);
        sandbox.slca(&command).exits(1).says("another slca is writing this run");
        sandbox.classify(&endpoint, "--out other").exits(1).says("another slca is using this cache");
        wait_until(|| {
            let [journal, index] = [JOURNAL, "cache/answers/db"].map(|name| std::fs::read(sandbox.path(name)).unwrap());
            let number = |bytes: &[u8]| bytes.iter().rfold(0, |number, &byte| number << 8 | u128::from(byte));
            let is_last = |place: &[u8]| {
                let (offset, length) = (number(&place[..8]), number(&place[8..]));
                offset > 0 && length > 0 && offset + length == journal.len() as u128
            };
            (0..50).all(|number| memchr::memmem::find(&journal, format!("(answer {number})").as_bytes()).is_some())
                && index.windows(12).any(is_last)
        });
        kill_process(Pid::from_child(&child), signal).unwrap();
        let ended = Ended::from(child.wait_with_output().unwrap());
        if signal == Signal::INT {
            ended.exits(1).says("Run the same command again");
        }
        sandbox.slca("explain run r0").exits(1).says("not finished");

        limit.store(usize::MAX, SeqCst);
        sandbox.slca(&command).exits(0);
        assert_eq!(endpoint.count(), 80 + 2, "only the two requests under way are repeated");
        assert!(sandbox.records("run").iter().all(|record| labels(record).len() == 1));
    }
}

#[test]
fn one_run_never_mixes_two_models_of_the_same_name() {
    static UPGRADED: AtomicBool = AtomicBool::new(false);
    let endpoint = Endpoint::start(|asked| {
        sensible(asked).with("/model", if UPGRADED.load(SeqCst) { "m-2026" } else { "m-2025" })
    });
    let sandbox = Sandbox::with(ward_comments(3));
    sandbox.classify(&endpoint, "").exits(0).says("m-2025");

    UPGRADED.store(true, SeqCst);
    sandbox.write("in.csv", ward_comments(6));
    sandbox.classify(&endpoint, "").exits(1).says("m-2025").says("m-2026");
    assert_eq!(sandbox.records("run").len(), 3, "the earlier results stand");

    let before = endpoint.count();
    sandbox.classify(&endpoint, "").exits(0).says("m-2026").says("0 answers from the cache");
    assert_eq!(endpoint.requests()[before..].iter().map(Asked::comment).collect::<HashSet<_>>().len(), 6);
}

#[test]
fn an_unrelated_folder_or_run_is_left_untouched() {
    let (sandbox, endpoint) = (Sandbox::with(ward_comments(3)), Endpoint::start(sensible));
    sandbox.write("thesis/manifest.json", "{\"name\": \"mine\"}");
    sandbox.write("notes/answers/1.txt", "mine");
    for flags in ["--out thesis", "--out thesis --overwrite", "--out in.csv"] {
        sandbox.classify(&endpoint, flags).exits(1).says("left untouched");
    }
    sandbox.classify(&endpoint, "--cache notes").exits(1).says("holds something else");
    assert_eq!((sandbox.files("thesis").len(), sandbox.files("notes/answers").len(), endpoint.count()), (1, 1, 0));

    sandbox.write("run/.DS_Store", "left by the Finder in an empty folder");
    sandbox.classify(&endpoint, "").exits(0);
    let results = sandbox.read("run/results.jsonl");
    sandbox.classify(&endpoint, "--method sca").exits(1).says("another method");
    sandbox.classify(&endpoint, "--temperature 1").exits(1).says("temperature");
    sandbox.write("in.csv", ward_comments(3).replace("jour", "soir"));
    sandbox.classify(&endpoint, "").exits(1).says("other input").says("--overwrite");
    assert_eq!(sandbox.read("run/results.jsonl"), results);
    sandbox.classify(&endpoint, "--overwrite").exits(0);
    assert_ne!(sandbox.read("run/results.jsonl"), results);
}

#[test]
fn a_run_or_cache_from_a_later_release_is_refused() {
    let (sandbox, endpoint) = (Sandbox::with(ward_comments(1)), Endpoint::start(sensible));
    sandbox.classify(&endpoint, "").exits(0);
    sandbox.write("cache/slca-cache-version", "3");
    sandbox.classify(&endpoint, "").exits(1).says("a newer slca wrote this cache");
    sandbox.write("run/manifest.json", r#"{"format": "slca-run", "format_version": 2}"#);
    sandbox.slca("explain run r0").exits(1).says("a newer slca wrote this run");
}
