//! Scoring reviews against a codebook, and drafting one.

use serde_json::json;

use super::*;

const REVIEWS: &str = "id,rating,comment\na,1,\"The nurse was rude and the soup was cold, call 06 12 34 56 78\"\nb,2,Something unreadable happened\n";
const CODEBOOK: &str = "codes:\n- {id: rude_staff, name: {en: Rude}}\n- {id: food, name: {en: Food}}\n- {id: parking, name: {en: Parking}}\n";

fn coder() -> Endpoint {
    Endpoint::start(|asked| {
        let codes =
            [("rude_staff", "nurse was rude", 3), ("food", "the soup was cold", 1), ("parking", "no parking space", 4)];
        let codes = codes.map(|(code, quote, score)| json!({"code": code, "quote": quote, "score": score}));
        let is_unreadable = asked.comment().contains("unreadable");
        asked.answer(
            if is_unreadable { json!({"codes": [{"code": "food", "score": 9}]}) } else { json!({"codes": codes}) }
                .to_string(),
        )
    })
}

#[test]
fn a_score_needs_a_real_quote_and_a_failure_is_not_a_zero() {
    let (sandbox, endpoint) = (Sandbox::with(REVIEWS), coder());
    sandbox.write("mine.yaml", CODEBOOK);
    sandbox.slca(&format!("code in.csv --out run --codebook mine.yaml --threshold 2 {}", endpoint.flags())).exits(3);
    let scores = "\u{feff}id,status,rating,rude_staff,food,parking,alerts\na,ok,1,3,1,0,\nb,failed,2,,,,\n";
    assert_eq!(sandbox.read("run/codes.csv"), scores);
    let record = &sandbox.records("run")[0];
    assert_eq!(record["labels"].as_array().unwrap().len(), 1);
    assert_eq!(record["labels"][0]["premise"], "nurse was rude");
    assert_eq!(record["rejected"][0]["reason"], "premise_not_in_text");
    let about_a: Vec<_> = endpoint.requests().into_iter().filter(|asked| asked.comment().contains("soup")).collect();
    assert!(about_a.len() == 1 && !about_a[0].comment().contains("06 12"));

    sandbox.slca("erase --id a run").exits(0);
    assert_eq!(sandbox.holding("", "nurse was rude").len(), 1, "only the input");
    assert!(!sandbox.path("run/codes.csv").exists() && sandbox.records("run")[0].get("scores").is_none());
}

#[test]
fn the_papers_way_asks_once_for_each_code_and_is_cached() {
    let (sandbox, endpoint) = (Sandbox::with("id,comment\na,The nurse was rude\n"), coder());
    for _ in 0..2 {
        sandbox.slca(&format!("code in.csv --out run --per-code {}", endpoint.flags())).exits(0);
        assert_eq!(endpoint.requests().iter().filter(|asked| asked.comment().contains("nurse")).count(), 41);
    }
    assert_eq!(sandbox.records("run")[0]["scores"], json!({"rude_staff": 3}));
}

fn drafter() -> Endpoint {
    Endpoint::start(|asked| match asked.body["response_format"]["json_schema"]["name"].as_str() {
        Some("merger") => {
            asked.answer(r#"{"codes":[{"name":"Rude staff","scope":"rudeness: any"},{"name":"rude  staff!"}]}"#)
        }
        _ => asked.answer(r#"{"issues":[{"name":"Rude nurse"}]}"#),
    })
}

#[test]
fn an_erasure_removes_the_drafts_that_read_the_comment_unless_they_were_edited() {
    let (sandbox, drafter) = (Sandbox::with("id,comment\na,The nurse was rude\nb,Cold soup\n"), drafter());
    sandbox.write("other.csv", "id,comment\nc,Noisy ward\n");
    let draft = |from, to| sandbox.slca(&format!("codebook {from}.csv --out {to}.yaml {}", drafter.flags())).exits(0);
    for (from, to) in [("in", "fresh"), ("in", "edited"), ("other", "unrelated")] {
        draft(from, to);
    }
    sandbox.write("edited.yaml", sandbox.read("edited.yaml") + "# mine\n");
    let ended = sandbox.slca("erase --id a --cache cache").exits(0).says("fresh.yaml: removed");
    ended.says("edited.yaml (written by slca, but changed since").never_says("unrelated");
    let exists = |name| sandbox.path(format!("{name}.yaml")).exists();
    assert_eq!(["fresh", "edited", "unrelated"].map(exists), [false, true, true]);
    draft("in", "fresh").says("1 review(s) read");
}

#[test]
fn a_drafted_codebook_can_be_used_as_it_is() {
    let drafter = drafter();
    let (sandbox, command) = (Sandbox::with(REVIEWS), format!("codebook in.csv --out mine.yaml {}", drafter.flags()));
    sandbox.slca(&command).exits(0).says("1 issue(s) merged into 1 code(s)");
    let merger = drafter.requests().pop().unwrap();
    assert!(merger.comment().contains("2 rude nurse") && !merger.comment().contains("soup"));
    sandbox.slca(&command).exits(1).says("left untouched");
    let coder = coder();
    sandbox.slca(&format!("code in.csv --out run --codebook mine.yaml {}", coder.flags())).exits(3);
    assert_eq!(sandbox.records("run")[0]["scores"], json!({"rude_staff": 3}));
    assert!(sandbox.slca("codebook --built-in").exits(0).stdout.contains("id: rude_staff"));
}

#[test]
fn a_likely_fake_is_excluded_only_on_request_and_keeps_its_alert() {
    let sandbox =
        Sandbox::with("id,comment\na,Amazing luxury experience until I fell\nb,The nurse was rude on the ward\n");
    let examples =
        (0..20).map(|n| format!("fake,Amazing luxury experience number {n}\nreal,The nurse on the ward on day {n}\n"));
    sandbox.write("known.csv", format!("verdict,comment\n{}", String::from_iter(examples)));
    sandbox
        .slca("train known.csv --text comment --label verdict --learner svm --no-evaluation --out fake.model")
        .exits(0);
    let answer =
        r#"{"codes":[{"code":"nursing_care","quote":"I fell","score":4}],"alerts":[{"kind":"fall","quote":"I fell"}]}"#;
    let endpoint = Endpoint::start(move |asked| asked.answer(answer));
    let code = |flags: &str| sandbox.slca(&format!("code in.csv --out run {} {flags}", endpoint.flags()));

    code("").exits(0).says("2 ok");
    code("--fake-filter fake.model --fake-label spam").exits(1).says("fake, real");
    code("--fake-filter fake.model").exits(0).says("1 ok").says("likely_fake");
    let record = &sandbox.records("run")[0];
    assert_eq!(
        [&record["status"], &record["labels"], &record["alerts"][0]["kind"]],
        [&json!("excluded"), &json!([]), &json!("fall")]
    );
}

#[test]
fn a_coding_run_uses_your_prompt_and_keeps_a_copy() {
    let (sandbox, endpoint) = (Sandbox::with("id,comment\na,The nurse was rude\n"), coder());
    sandbox.slca("taxonomy export --out mine").exits(0);
    let code = format!("code in.csv --out run --prompts mine/prompts {}", endpoint.flags());
    let prompt = sandbox.read("mine/prompts/coding.system.jinja") + "Ours is a hospice.";
    sandbox.write("mine/prompts/coding.system.jinja", &prompt);
    sandbox.slca(&code).exits(0);
    assert!(endpoint.requests().last().unwrap().prompt().contains("Ours is a hospice."));
    assert_eq!(sandbox.read("run/prompts/coding.system.jinja"), prompt);
    assert!(!sandbox.path("run/prompts/identification.system.jinja").exists());

    sandbox.write("mine/prompts/coding.system.jinja", "{{ unknown }}");
    sandbox.slca(&format!("{code} --overwrite")).exits(1).says("coding.system.jinja");
}
