//! An erased patient's words are in no file, and do not come back.

use serde_json::json;

use crate::support::*;

const EXPORT: &str = "id,date,service,commentaire
1,2024-01-05,A,repas froids et pamplemousse
2,2025-06-01,B,trop de bruit de trombone
2,2025-09-01,B,longue attente en kimono
";

/// Quotes the whole comment, so that its words are in every answer.
fn parrot() -> Endpoint {
    Endpoint::start(|asked| {
        let comment = asked.comment().lines().nth(1).unwrap();
        match asked.is_justification() {
            true => asked.answer(chains(&[(comment, "meals.2", "meals:negative")])),
            false => asked.answer(json!({"findings": [{"reasoning": comment, "category": "meals", "tone": "negative"}], "alerts": [{"kind": "fall", "quote": comment}]}).to_string()),
        }
    })
}

fn classify(sandbox: &Sandbox, endpoint: &Endpoint, run: &str, flags: &str) {
    sandbox.slca(&format!("classify in.csv --out out/{run} --cache out/cache {} {flags}", endpoint.flags())).exits(0);
}

#[test]
fn an_erased_row_leaves_no_byte_and_a_rerun_does_not_bring_it_back() {
    let (sandbox, endpoint) = (Sandbox::with(EXPORT), parrot());
    classify(&sandbox, &endpoint, "a", "--indicators");
    classify(&sandbox, &endpoint, "b", "--method all --temperature 1");
    sandbox.write("out/a/results.jsonl.part", "pamplemousse, left by a crash");
    sandbox.write("out/a/my notes.txt", "mine");
    assert!(sandbox.holding("out/cache", "pamplemousse").len() + sandbox.holding("out/a", "pamplemousse").len() > 5);
    let before = sandbox.records("out/a");

    sandbox
        .slca("erase --id 1 --cache out/cache out/a out/b")
        .exits(0)
        .says("1 row(s) erased")
        .says("in.csv (the export itself)")
        .says("my notes.txt");
    assert!(sandbox.holding("out", "pamplemousse").is_empty(), "{:?}", sandbox.holding("out", "pamplemousse"));
    let after = sandbox.records("out/a");
    assert_eq!(
        (&after[0]["status"], &after[0]["reason"], &after[0]["date"]),
        (&json!("excluded"), &json!("erased"), &json!(null))
    );
    assert_eq!(after[1..], before[1..]);
    assert_eq!(sandbox.json("out/a/manifest.json")["counts"]["excluded"], 1);
    assert_eq!(sandbox.sheet("out/a/results.xlsx", "Alerts").len(), 3);
    assert!(sandbox.path("out/a/indicators-positive.xlsx").exists());

    let asked = endpoint.count();
    classify(&sandbox, &endpoint, "a", "");
    sandbox.write("names.txt", "repas froids");
    sandbox.write("in.csv", EXPORT.replace(',', ";").replace("2025-09-01", "01/09/2025"));
    classify(&sandbox, &endpoint, "resaved", "");
    sandbox.write("in.csv", EXPORT);
    classify(&sandbox, &endpoint, "masked-otherwise", "--names names.txt");
    assert_eq!(endpoint.count(), asked, "the others are still cached");
    assert!(sandbox.holding("out", "pamplemousse").is_empty());
    sandbox.slca("erase --id 1 --cache out/cache out/a").exits(0);
}

#[test]
fn an_id_that_matches_different_comments_or_none_erases_nothing() {
    let (sandbox, endpoint) = (Sandbox::with(EXPORT), parrot());
    classify(&sandbox, &endpoint, "a", "");
    sandbox
        .slca("erase --id 2 --cache out/cache out/a")
        .exits(1)
        .says("--date 2025-06-01")
        .says("--row 4")
        .never_says("trombone");
    sandbox.slca("erase --id 9 --cache out/cache out/a").exits(1).says("no row has the id");
    assert!(sandbox.records("out/a").iter().all(|record| record["status"] == "ok"));

    sandbox.slca("erase --id 2 --date 2025-09-01 --cache out/cache out/a").exits(0);
    assert!(sandbox.holding("out", "kimono").is_empty() && !sandbox.holding("out/cache", "trombone").is_empty());
}

#[test]
fn old_rows_are_erased_by_their_date() {
    let (sandbox, endpoint) = (Sandbox::with(EXPORT), parrot());
    classify(&sandbox, &endpoint, "a", "");
    sandbox.slca("erase --older-than 18m --cache out/cache out/a").exits(2).says("18 months");
    sandbox.slca("erase --older-than 100y --cache out/cache out/a").exits(0).says("0 row(s)");
    sandbox.slca("erase --before 2025-07-01 --cache out/cache out/a").exits(0).says("2 row(s)");
    assert_eq!(
        ["pamplemousse", "trombone", "kimono"].map(|word| sandbox.holding("out", word).is_empty()),
        [true, true, false]
    );
}

#[test]
fn the_cached_answers_of_a_patient_who_later_opted_out_are_found_by_id() {
    let (sandbox, endpoint) = (Sandbox::with(EXPORT), parrot());
    classify(&sandbox, &endpoint, "a", "");
    sandbox.write("refusals.txt", "1\n");
    classify(&sandbox, &endpoint, "a", "--opt-out refusals.txt");
    sandbox.slca("erase --id 1 --cache out/cache out/a").exits(0);
    assert!(sandbox.holding("out", "pamplemousse").is_empty());
}

#[test]
fn what_pseudonymise_saved_loses_the_row_and_keeps_the_others() {
    let sandbox = Sandbox::with(EXPORT);
    sandbox.write("out/mine.txt", "");
    for file in ["masked.csv", "masked.jsonl", "edited.csv"] {
        sandbox.slca(&format!("pseudonymise in.csv --out out/{file}")).exits(0);
    }
    let before = sandbox.read("out/masked.csv");
    sandbox.write("out/edited.csv", "mine now");
    sandbox.slca("erase --id 2 --cache cache").exits(1).says("--date 2025-06-01").never_says("trombone");
    assert_eq!(sandbox.read("out/masked.csv"), before);

    classify(&sandbox, &parrot(), "a", "");
    let ended = sandbox.slca("erase --id 1 out/a").exits(0).says("masked.csv: 1 row(s) erased");
    ended.says("masked.jsonl: 1 row(s) erased").says("edited.csv (written by slca, but changed since");
    sandbox.slca("erase --id 2 --row 4 --cache cache").exits(0);
    for words in ["pamplemousse", "kimono"] {
        assert!(["out/masked.csv", "out/masked.jsonl"].iter().all(|file| !sandbox.read(file).contains(words)));
    }
    assert!(sandbox.read("out/masked.csv").contains("trombone") && sandbox.read("out/edited.csv") == "mine now");

    for format in ["csv", "jsonl"] {
        sandbox.slca(&format!("pseudonymise in.csv --out again.{format}")).exits(0);
        assert_eq!(sandbox.read(&format!("again.{format}")), sandbox.read(&format!("out/masked.{format}")));
    }
}

const NAMED: [&str; 2] =
    ["le pamplemousse de zorglub était froid, dit le Dr Lemoine", "Bidulon parlait de pamplemousse la nuit"];

/// [`NAMED`] after some other rows, and beside another patient's comment that has the same id, date and ward.
fn overlapping(ids: bool, other_rows: usize) -> String {
    let others = (0..other_rows).map(|row| format!("trop de bruit {row} fois"));
    let texts = others.chain(NAMED.map(String::from)).chain(["Bidulon parlait de trombone la nuit".into()]);
    let row = |text: String| format!("{}2025-06-01,A,\"{text}\"\n", if ids { "7," } else { "" });
    format!("{}date,service,commentaire\n{}", if ids { "id," } else { "" }, String::from_iter(texts.map(row)))
}

#[test]
fn an_erased_comment_stays_out_of_another_export_whichever_names_are_masked() {
    for (ids, [before, after]) in [true, false].into_iter().flat_map(|ids| {
        [["nobody", "Zorglub\nBidulon"], ["Bidulon", "nobody"], ["Zorglub", "Bidulon"]].map(|names| (ids, names))
    }) {
        let sandbox = Sandbox::with(overlapping(ids, 0));
        let classify = |run: &str, names: &str| {
            sandbox.write("names.txt", names);
            sandbox
                .slca(&format!("classify in.csv --engine keywords --no-report --names names.txt --out out/{run}"))
                .exits(0);
        };
        classify("a", before);
        for (record, row) in sandbox.records("out/a").iter().zip([2, 3]) {
            sandbox.slca(&format!("erase --id {} --row {row} out/a", record["id"].as_str().unwrap())).exits(0);
        }
        sandbox.write("in.csv", overlapping(ids, 1));
        classify("b", after);
        let statuses = Vec::from_iter(sandbox.records("out/b").iter().map(|record| record["status"].clone()));
        assert_eq!(statuses, ["ok", "excluded", "excluded", "ok"], "{ids} {before} {after}");
        assert!(["out", "cache"].iter().all(|folder| sandbox.holding(folder, "pamplemousse").is_empty()));
    }
}

#[test]
fn runs_that_masked_a_comment_differently_both_lose_it() {
    for named in ["a", "b"] {
        let (sandbox, endpoint) = (Sandbox::with(overlapping(false, 0)), parrot());
        classify(&sandbox, &endpoint, "a", "");
        sandbox.write("in.csv", overlapping(false, 1));
        sandbox.write("names.txt", "Bidulon");
        classify(&sandbox, &endpoint, "b", "--names names.txt");
        let records = sandbox.records(&format!("out/{named}"));
        let id = records[records.len() - 2]["id"].as_str().unwrap();
        sandbox.slca(&format!("erase --id {id} --cache out/cache out/a out/b")).exits(0);
        assert!(sandbox.holding("out", "pamplemousse la nuit").is_empty());
        assert!(["out/a", "out/b"].iter().all(|run| !sandbox.holding(run, "trombone").is_empty()));
    }
}
