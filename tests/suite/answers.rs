//! Answers in odd wrappings are read. Answers that say nothing are failures, never "no label".

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

const MEALS: &str =
    r#"{"findings":[{"reasoning":"cold {meals}","category":"meals","tone":"negative","confidence":0.9}]}"#;

/// One row for each reply, which its comment picks by number. Justifications are sensible.
fn classify(replies: Vec<Script>) -> (Sandbox, Endpoint, Ended) {
    let rows: String = (0..replies.len()).map(|index| format!("{index},repas froids #{index}#\n")).collect();
    let endpoint = Endpoint::start(move |asked| match asked.comment().split('#').nth(1) {
        Some(index) if !asked.is_justification() => replies[index.parse::<usize>().unwrap()](asked),
        _ => sensible(asked),
    });
    let sandbox = Sandbox::with(format!("id,commentaire\n{rows}"));
    let ended = sandbox.classify(&endpoint, "");
    (sandbox, endpoint, ended)
}

#[test]
fn prose_fences_thoughts_and_missing_extras_are_forgiven() {
    let (sandbox, _, ended) = classify(vec![
        |asked| asked.answer(format!("Sure! Here it is:\n```json\n{MEALS}\n```\nHope this helps {{:}}")),
        |asked| asked.answer(format!("<think>maybe {{\"findings\":[]}} or {{ not</think>\n{MEALS}")),
        |asked| asked.answer(format!("The format is {{\"findings\":[]}}, so: {MEALS}")),
        |asked| asked.answer(format!("{{\"identification\":{MEALS}}}")),
        |asked| asked.answer(MEALS).with("/usage", Value::Null).with("/model", Value::Null),
        |asked| asked.answers([MEALS]),
        |asked| asked.answer(MEALS.replace("negative", "Négatif")),
        |asked| asked.answer(format!("{MEALS}\n{MEALS}")),
        |asked| asked.answer(format!("{}\n{MEALS}", MEALS.replace("cold {meals}", "…"))),
        |asked| {
            asked.answers([""]).with(
                "/choices/0/message/content",
                json!([{"type": "thinking", "thinking": []}, {"type": "text", "text": MEALS}]),
            )
        },
    ]);
    ended.exits(0);
    for record in sandbox.records("run") {
        assert_eq!(labels(&record), ["meals:negative"], "{}", record["id"]);
    }
}

#[test]
fn an_unusable_answer_is_asked_for_again_then_fails_its_row_and_is_never_cached() {
    let replies: Vec<Script> = vec![
        |asked| asked.answer("I think this is about meals."),
        |asked| asked.answer("{}"),
        |asked| asked.answer(r#"{"findings":null}"#),
        |asked| asked.answer(r#"{"findings":[{"category":"meals"}]}"#),
        |asked| asked.answer(&MEALS[..MEALS.len() - 2]),
        |asked| asked.answer(format!("Draft: {{\"findings\":[]}} Final: {}", &MEALS[..30])),
        |asked| asked.answer(format!("{MEALS} With nothing to say, it would be {{\"findings\": []}}.")),
        |asked| asked.answer(format!("{MEALS}\n{}", MEALS.replace("\"meals", "\"noise"))),
        |asked| asked.answer("<think>so {\"findings\":[]} perhaps"),
        |asked| asked.answers([MEALS]).with("/choices/0/finish_reason", "length"),
        |asked| asked.answers([""]).with("/choices/0/message/content", Value::Null),
    ];
    let (sandbox, endpoint, ended) = classify([&replies[..], &[sensible]].concat());
    ended.exits(3).says("11 failed");
    let records = sandbox.records("run");
    for record in &records[..replies.len()] {
        assert_eq!((&record["status"], &record["reason"]), (&json!("failed"), &json!("unusable_answer")), "{record}");
    }
    assert_eq!(labels(&records[replies.len()]), ["meals:negative"]);
    sandbox.slca("explain run 0").says("I think this is about meals.");

    let first_time = endpoint.count();
    assert!(first_time > 2 * replies.len());
    sandbox.classify(&endpoint, "").exits(3);
    assert_eq!(endpoint.count(), 2 * first_time - 2, "all but the good row are asked again");
}

#[test]
fn only_the_unusable_sample_is_asked_for_again() {
    let (sandbox, endpoint, ended) =
        classify(vec![|asked| if asked.n() == 2 { asked.answers(["oops", MEALS]) } else { asked.answer(MEALS) }]);
    ended.exits(0);
    assert_eq!(endpoint.requests().iter().map(Asked::n).collect::<Vec<_>>(), [2, 1, 1]);
    assert_eq!(labels(&sandbox.records("run")[0]), ["meals:negative"]);
}

#[test]
fn a_cut_off_answer_is_asked_for_again_with_more_room_and_bounded_lists() {
    let (_, endpoint, ended) = classify(vec![|asked| match asked.body.to_string().contains("maxItems") {
        true => asked.answer(MEALS),
        false => asked.answers([&MEALS[..40]]).with("/choices/0/finish_reason", "length"),
    }]);
    ended.exits(0);
    let room: Vec<_> = endpoint.requests().iter().map(|asked| asked.body["max_tokens"].as_u64().unwrap()).collect();
    assert!(room[1] >= 3 * room[0], "{room:?}");
}

#[test]
fn a_justification_without_chains_fails_the_row_and_keeps_its_alerts() {
    let alerted = MEALS.replace("]}", r#"],"alerts":["il est tombé",{"kind":"tombé du lit"}]}"#);
    let endpoint =
        Endpoint::start(move |asked| asked.answer(if asked.is_justification() { r#"{"links":[]}"# } else { &alerted }));
    let sandbox = Sandbox::with("id,commentaire\n1,repas froids et il est tombé\n");
    sandbox.classify(&endpoint, "").exits(3).says("unspecified").never_says("tombé");
    let record = &sandbox.records("run")[0];
    assert_eq!(
        (&record["status"], &record["rejected"], &record["alerts"][0]["start"]),
        (&json!("failed"), &json!([]), &json!(16))
    );
}

#[test]
fn an_alert_is_kept_wherever_it_stands_and_a_word_for_none_is_no_alert() {
    const FALL: &str = r#""alerts":[{"kind":"fall","quote":"repas froids"}]"#;
    let (sandbox, _, ended) = classify(vec![
        |asked| asked.answer(format!(r#"{{"findings":null,{FALL}}}"#)),
        |asked| asked.answer(format!(r#"{{"findings":[{{"category":"meals"}}],{FALL}}}"#)),
        |asked| asked.answer(MEALS.replace(r#""confidence":0.9"#, FALL)),
        |asked| asked.answer(format!("{MEALS}\n{{{FALL}}}")),
        |asked| asked.answer(MEALS.replace("]}", r#"],"alerts":[{"kind":"none","quote":""},"Aucune"]}"#)),
        |asked| asked.answer(MEALS.replace("]}", r#"],"alerts":"None"}"#)),
    ]);
    ended.exits(3).says("2 failed");
    let alerts = Vec::from_iter(sandbox.records("run").iter().map(|record| record["alerts"].as_array().unwrap().len()));
    assert_eq!(alerts, [1, 1, 1, 1, 0, 0]);
}

#[test]
fn signs_around_an_implication_are_skipped() {
    for implication in [json!("meals.2."), json!("[meals.2]"), json!(["meals.2"]), json!("meals.2, meals.1")] {
        let chain =
            json!({"premise": "repas froids", "implication": implication, "category": "meals", "tone": "negative"});
        let chains = json!({"chains": [chain]}).to_string();
        let endpoint =
            Endpoint::start(move |asked| asked.answer(if asked.is_justification() { &chains } else { MEALS }));
        let sandbox = Sandbox::with("id,commentaire\n1,repas froids\n");
        sandbox.classify(&endpoint, "").exits(0);
        assert_eq!(sandbox.records("run")[0]["labels"][0]["implication"], "meals.2", "{implication}");
    }
}

#[test]
fn a_comment_that_a_filter_or_a_model_refuses_is_failed_and_an_alert() {
    let (sandbox, endpoint, ended) = classify(vec![
        |_| Reply::error(400, "content_filter", "The response was filtered"),
        |asked| asked.answers([""]).with("/choices/0/finish_reason", "content_filter"),
        |asked| {
            asked
                .answers([""])
                .with("/choices/0/message", json!({"content": null, "refusal": "I can't help with that."}))
        },
    ]);
    ended.exits(3).says("ALERTS   3 rows");
    for (record, reason) in sandbox.records("run").iter().zip(["content_filter", "content_filter", "unusable_answer"]) {
        assert_eq!(
            (&record["status"], &record["reason"], &record["alerts"][0]["kind"]),
            (&json!("failed"), &json!(reason), &json!("content_filter"))
        );
    }
    assert_eq!(
        endpoint.requests().iter().filter(|asked| asked.comment().contains("#0#")).count(),
        1,
        "a filter is not retried"
    );
}

#[test]
fn any_prose_around_an_answer_is_skipped_and_any_cut_of_it_fails() {
    let mut runner = proptest::test_runner::TestRunner::new(seeded(1));
    let cases = prop::collection::vec(("[^\"<]{0,30}", "[^\"<]{0,30}", 1..MEALS.len() * 2), 120);
    let cases = proptest::strategy::ValueTree::current(&cases.new_tree(&mut runner).unwrap());
    let answers: Vec<_> = cases
        .iter()
        .map(|(before, after, end)| {
            MEALS.get(..*end).map_or(format!("{before}{MEALS}{after}"), |cut| format!("{before}{cut}"))
        })
        .collect();
    let sandbox = Sandbox::with(ward_comments(cases.len()));
    let endpoint = Endpoint::start(move |asked| {
        asked.answer(&answers[asked.comment().split(['\n', ' ']).find_map(|word| word.parse::<usize>().ok()).unwrap()])
    });
    sandbox.classify(&endpoint, "--method standalone").exits(3);
    for (record, (.., end)) in sandbox.records("run").iter().zip(&cases) {
        let whole = *end >= MEALS.len();
        assert_eq!((record["status"] == "ok", labels(record).len()), (whole, usize::from(whole)), "{record}");
    }
}
