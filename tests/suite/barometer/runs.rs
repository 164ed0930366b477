//! Several runs in one barometer.

use super::*;

/// Classifies another export into a run of its own.
pub fn add_run(sandbox: &Sandbox, name: &str, export: &str, flags: &str) {
    sandbox.write("in.csv", export);
    sandbox.classify(&Endpoint::start(sensible), &format!("--out {name} {flags}")).exits(0);
}

#[test]
fn a_comment_in_two_runs_counts_once_but_a_restarted_id_is_another_comment() {
    let sandbox = classified(&[(12, Q1, "Soins intensifs", MEALS)]);
    add_run(
        &sandbox,
        "overlap",
        &export(&[(12, Q1, "SOINS  INTENSIFS", MEALS), (3, Q1, "soins intensifs", NOISE)]),
        "",
    );
    add_run(&sandbox, "next", &export(&[(20, Q2, "Soins intensifs", MEALS)]), "");
    sandbox
        .slca("barometer run overlap next --out out")
        .exits(0)
        .says("47: 35 ok, 0 empty, 0 excluded, 0 failed, 12 repeated");
    let expected =
        ["2025-Q1 all 12/15", "2025-Q1 Soins intensifs 12/15", "2025-Q2 all 20/20", "2025-Q2 Soins intensifs 20/20"];
    assert_eq!(rows(&sandbox, "meals:negative"), expected);
}

#[test]
fn a_comment_that_failed_in_the_newer_run_counts_from_the_older() {
    let sandbox = classified(&[(10, Q1, "A", MEALS), (1, Q1, "A", NOISE)]);
    let stubborn = |asked: &Asked| if asked.comment().contains(NOISE) { asked.answer("?") } else { sensible(asked) };
    sandbox.classify(&Endpoint::start(stubborn), "--out newer --cache other").exits(3);
    sandbox.slca("barometer run newer --out out").exits(0).says("11 ok, 0 empty, 0 excluded, 0 failed, 11 repeated");
    assert_eq!(rows(&sandbox, "noise:negative")[0], "2025-Q1 all 1/11");
}

#[test]
fn periods_labelled_in_different_ways_are_named_and_not_compared() {
    let sandbox = classified(&[(40, Q1, "A", MEALS)]);
    add_run(&sandbox, "same", &export(&[(40, Q2, "A", NOISE)]), "");
    sandbox.slca("barometer run same --out out --lang en").exits(0);
    shows(&sandbox, "out/report.html", &["Up from 0% to 100%"]);

    add_run(&sandbox, "other", &export(&[(40, Q2, "A", NOISE)]), "--method sca");
    sandbox
        .slca("barometer run other --out out --lang en")
        .exits(0)
        .says("2 different engines, models, methods or taxonomies");
    shows(
        &sandbox,
        "out/report.html",
        &["not all labelled in the same way", "Q2 2025: Language model", "no comparison"],
    );
    let page = sandbox.read("out/report.html");
    assert!(!page.contains("Up from") && !page.contains("<polygon"), "no change is flagged, and no line joins them");
}

#[test]
fn a_new_model_behind_the_same_name_is_another_way_of_labelling() {
    let sandbox = classified(&[(10, Q1, "A", MEALS)]);
    sandbox.write("in.csv", export(&[(10, Q2, "A", NOISE)]));
    let upgraded = Endpoint::start(|asked| sensible(asked).with("/model", "successor"));
    sandbox.classify(&upgraded, "--out next --cache other").exits(0);
    sandbox.slca("barometer run next --out out --lang en").exits(0);
    shows(&sandbox, "out/report.html", &["Q2 2025: Language model successor", "no comparison"]);
}

#[test]
fn a_patient_who_opted_out_of_one_run_does_not_come_back_through_another() {
    let groups = [(1, Q1, "A", "un secret"), (12, Q1, "A", MEALS)];
    let sandbox = classified(&groups);
    sandbox.write("refusals.csv", "id\nr0\n");
    add_run(&sandbox, "later", &export(&groups), "--opt-out refusals.csv");
    for runs in ["run later", "later run"] {
        sandbox.slca(&format!("barometer {runs} --out out")).exits(0).says("12 ok, 0 empty, 1 excluded");
        assert!(sandbox.holding("out", "un secret").is_empty());
    }
}

#[test]
fn a_folder_of_runs_stands_for_its_runs_whatever_else_it_holds() {
    let (sandbox, endpoint) = (Sandbox::new(), Endpoint::start(sensible));
    for (run, date) in [("q1", Q1), ("q2", Q2)] {
        sandbox.write("in.csv", export(&[(12, date, "A", MEALS)]));
        sandbox.classify(&endpoint, &format!("--out runs/{run}")).exits(0);
    }
    sandbox.write("runs/notes.txt", "mine");
    for _ in 0..2 {
        sandbox.slca("barometer runs --out runs/barometer").exits(0).says("24 ok");
    }
    sandbox.slca("erase --id r0 --all runs").exits(0).says("q1: 1 row(s)").says("q2: 1 row(s)");
    sandbox.slca("barometer in.csv --out out").exits(1).says("slca classify");
}

#[test]
fn where_ids_restart_an_opt_out_takes_no_other_patients_comment() {
    let sandbox = classified(&[(12, Q1, "A", MEALS)]);
    sandbox.write("refusals.csv", "id\nr0\n");
    add_run(&sandbox, "later", &export(&[(12, Q2, "A", MEALS)]), "--opt-out refusals.csv");
    let ended = sandbox.slca("barometer run later --out out").exits(0).says("23 ok, 0 empty, 1 excluded");
    ended.says("1 comment(s) are counted though their id opted out");
    assert!(rows(&sandbox, "meals:negative").contains(&"2025-Q1 all 12/12".to_owned()));

    sandbox.slca("erase --id r0 run later").exits(1).says("--date 2025-02-14").says("(opted out)");
    sandbox.slca(&format!("erase --id r0 --date {Q2} run later")).exits(0).says("run: 0 row(s)").says("later: 1 row");
}

#[test]
fn without_dates_the_words_tell_who_opted_out_and_a_doubt_is_said() {
    let sandbox = Sandbox::with("id,commentaire\n1,repas froids\n2,un secret\n3,autre secret\n");
    sandbox.classify(&Endpoint::start(sensible), "").exits(0);
    let later = "id,opposition,commentaire\n1,oui,trop de bruit\n2,oui,un secret\n3,oui,\n";
    add_run(&sandbox, "later", later, "");
    let ended = sandbox.slca("barometer run later --out out").exits(0).says("1 ok");
    ended.says("1 comment(s) are counted").says("1 comment(s) are left out");
    assert!(sandbox.holding("out", "secret").is_empty());
}
