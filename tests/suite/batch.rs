//! Answers that come through a Batch API, or through files, give the same run as live ones.

use std::sync::Mutex;

use crate::support::*;

fn with_live_results(rows: usize) -> Sandbox {
    let sandbox = Sandbox::with(ward_comments(rows) + "twin,repas froids au jour 0\n");
    sandbox.classify(&Endpoint::start(sensible), "--out live --cache live-cache").exits(0);
    sandbox
}

#[track_caller]
fn assert_same_as_live(sandbox: &Sandbox, provider: &Mutex<Provider>) {
    assert_eq!(sandbox.read("run/results.jsonl"), sandbox.read("live/results.jsonl"));
    assert!(provider.lock().unwrap().files.is_empty(), "files are left at the provider");
    assert!(!sandbox.path("run/batch").exists());
}

#[test]
fn both_stages_go_through_batches_and_nothing_is_left_at_the_provider() {
    let (sandbox, (endpoint, provider)) =
        (with_live_results(12), Provider::default().start(|_, asked| Some(sensible(asked))));
    sandbox.classify(&endpoint, "--batch").exits(0).says("24 requests");
    assert_same_as_live(&sandbox, &provider);
    assert_eq!(provider.lock().unwrap().batches.len(), 2);
    let calls = endpoint.count();
    sandbox.classify(&endpoint, "--batch").exits(0);
    assert_eq!(endpoint.count(), calls);
}

#[test]
fn a_kill_or_a_lost_reply_never_makes_us_pay_twice() {
    let provider = Provider { holding: true, lose_reply_to: vec!["/files"], ..Provider::default() };
    let (sandbox, (endpoint, provider)) = (with_live_results(12), provider.start(|_, asked| Some(sensible(asked))));
    let mut child = sandbox
        .command(&format!("classify in.csv --out run --no-report --batch {}", endpoint.flags()))
        .spawn()
        .unwrap();
    wait_until(|| endpoint.requests().iter().any(|asked| asked.uri.ends_with("/batches/0")));
    child.kill().and_then(|()| child.wait()).unwrap();

    let mut state = provider.lock().unwrap();
    (state.holding, state.lose_reply_to) = (false, vec!["/batches"]);
    drop(state);
    sandbox.classify(&endpoint, "--batch").exits(0);
    assert_same_as_live(&sandbox, &provider);
    let state = provider.lock().unwrap();
    assert_eq!((state.uploads, state.batches.len(), state.billed), (2, 2, 24));
}

#[test]
fn what_expired_failed_or_was_unusable_goes_into_the_next_batch() {
    let (endpoint, provider) = Provider::default().start(|batch, asked| match (batch, asked.number % 4) {
        (0, 0) => None,
        (0, 1) => Some(Reply::error(500, "server_error", "")),
        (0, 2) => Some(asked.answers([
            "oops".to_owned(),
            sensible(asked).body["choices"][0]["message"]["content"].as_str().unwrap().to_owned(),
        ])),
        _ => Some(sensible(asked)),
    });
    let sandbox = with_live_results(12);
    sandbox.classify(&endpoint, "--batch").exits(0);
    assert_same_as_live(&sandbox, &provider);
    assert_eq!(provider.lock().unwrap().billed, 24 + 3);
}

#[test]
fn a_refused_parameter_and_a_small_queue_are_learned() {
    let (endpoint, provider) = Provider { most_queued: Some(5), ..Provider::default() }.start(|_, asked| {
        Some(if asked.body["max_tokens"].is_null() {
            sensible(asked)
        } else {
            Reply::error(400, "unsupported_parameter", "Use 'max_completion_tokens', not 'max_tokens'")
        })
    });
    let sandbox = with_live_results(8);
    sandbox.classify(&endpoint, "--batch").exits(0);
    assert_same_as_live(&sandbox, &provider);
}

#[test]
fn azure_is_given_time_to_process_a_file_and_may_refuse_a_batch_at_once() {
    let azure = Provider { is_azure: true, most_queued: Some(5), ..Provider::default() };
    let (sandbox, (endpoint, provider)) = (with_live_results(8), azure.start(|_, asked| Some(sensible(asked))));
    sandbox.classify(&endpoint, "--batch").exits(0);
    assert_same_as_live(&sandbox, &provider);
    assert_eq!(provider.lock().unwrap().billed, 16);
}

#[test]
fn an_upload_that_no_batch_can_use_is_taken_back() {
    let (endpoint, provider) = Provider { has_files_only: true, ..Provider::default() }.start(|_, _| None);
    let sandbox = Sandbox::with(ward_comments(2));
    sandbox.classify(&endpoint, "--batch").exits(1).says("404");
    let provider = provider.lock().unwrap();
    assert_eq!((provider.uploads, provider.files.len()), (1, 0));
    sandbox.classify(&Endpoint::start(sensible), "").exits(0);
    assert!(!sandbox.path("run/batch").exists());
}

#[test]
fn a_row_that_no_batch_answers_fails_and_a_budget_holds() {
    let (endpoint, provider) = Provider::default().start(|_, asked| match asked.comment() {
        comment if comment.contains("jour 0\n") => Some(Reply::error(400, "content_filter", "")),
        comment if comment.contains("jour 1\n") => Some(asked.answer("never JSON")),
        _ => Some(sensible(asked)),
    });
    let sandbox = Sandbox::with(ward_comments(10));
    sandbox.classify(&endpoint, "--batch --max-tokens-total 9000").exits(1).says("budget");
    assert!((1..8).contains(&provider.lock().unwrap().billed));
    sandbox.classify(&endpoint, "--batch").exits(3).says("8 ok").says("content_filter 1").says("unusable_answer 1");
}

#[test]
fn exported_requests_are_answered_elsewhere_and_imported() {
    let sandbox = with_live_results(12);
    let command = "classify in.csv --out run --no-report --offline --model llama";
    for stage in 0..2 {
        let ended = sandbox.slca(command).exits(4).says("12 requests wait");
        assert_eq!(sandbox.slca(command).exits(4).stdout, ended.stdout, "asking again changes nothing");
        let (requests, answers) = ended.stdout.trim().split_once('\t').unwrap();
        assert!(!sandbox.read(requests).contains("\"r1\""), "no id leaves the machine");
        assert_eq!(sandbox.read(requests).contains("justification"), stage == 1);
        sandbox.write(answers, "id,labels\n");
        sandbox.slca(command).exits(1).says(answers).says("line 1 is not an answer");
        sandbox.write(
            answers,
            answer_file(&sandbox.read(requests), |asked| Some(sensible(asked))).0.replace('\n', "\r\n"),
        );
    }
    sandbox.slca(command).exits(0);
    assert_same_as_live(&sandbox, &Mutex::default());
}
