//! Erasure reaches everything that a server holds.

use super::*;

/// In the text, the search index and a reviewer's note.
const TRACES: [&str; 3] = ["tombée", "tombee", "zinzolin"];

fn with_a_note() -> Ward {
    let ward = Ward::open("");
    ward.server.decide("fall", json!({"action": "alert", "status": "open", "note": "zinzolin"}));
    ward.server.api.get("/api/v1/barometer/internal.html").says("tombée");
    assert!(!ward.sandbox.holding("data", "tombée").is_empty() && !ward.sandbox.holding("data", "zinzolin").is_empty());
    ward
}

#[track_caller]
fn leaves_no_trace(sandbox: &Sandbox) {
    for trace in TRACES {
        assert_eq!(sandbox.holding("", trace), Vec::<std::path::PathBuf>::new(), "{trace}");
    }
}

#[test]
fn a_comment_erased_in_the_app_is_gone_and_stays_out_of_later_uploads() {
    let Ward { server, sandbox, .. } = &with_a_note();
    server.label("id,date,service,commentaire\nfall,2024-05-15,Urgences,trop de bruit\n");
    server.api.post("/api/v1/erasures", json!({"id": "fall"})).is(409).says("several_comments");
    let page = format!("/comments/{}", key(&server.api.get("/api/v1/comments?q=tombée").items()[0]));
    server.browser().submit(&format!("{page}/erase"), "").is(200).says("avis.csv, row 26");

    leaves_no_trace(sandbox);
    server.browser().get(&page).is(404);
    server.api.get("/api/v1/barometer/internal.html").never_says("tombée");
    assert_eq!(server.api.get("/api/v1/comments?q=bruit").ids(), ["fall"]);
    server.label(&export());
    leaves_no_trace(sandbox);
    assert_eq!(counted(server, "meals:negative"), (12, 26));
}

#[test]
fn the_same_row_read_with_other_columns_goes_too_and_no_preview_shows_it() {
    let Ward { server, sandbox, .. } = &Ward::open("");
    server.api.upload("/api/v1/jobs", "avis.csv", export()).is(201);
    server.api.post("/api/v1/jobs/2/start", json!({"ward": ""})).is(200);
    server.wait_for(2, "finished");
    let copies = server.api.get("/api/v1/comments?q=c10").items();
    assert_eq!(
        (copies.len(), &server.api.delete(&format!("/api/v1/comments/{}", key(&copies[0]))).json()["rows"]),
        (2, &json!(2))
    );
    assert!(sandbox.holding("data", "le 10 en cardio").is_empty());
    server.api.upload("/api/v1/jobs", "avis.csv", export()).is(201);
    server.api.get("/api/v1/jobs/3/preview").says("le 11 en cardio").never_says("le 10 en cardio");
}

#[test]
fn an_erasure_and_a_deletion_that_a_crash_cut_short_are_finished_at_the_next_start() {
    let Ward { server, sandbox, endpoint } = with_a_note();
    server.label("id,commentaire\nother,gloubiboulga\n");
    drop(server);
    let database = rusqlite::Connection::open(sandbox.path("data/slca.db")).unwrap();
    let begun = r#"INSERT INTO erasures (selection) VALUES ('{"before": "2025-02-01"}');
        UPDATE jobs SET state = '"deleting"', manifest = NULL WHERE id = 2"#;
    database.execute_batch(begun).unwrap();
    drop(database);
    let server = Server::start(&sandbox, &endpoint.flags());
    leaves_no_trace(&sandbox);
    assert_eq!((server.api.get("/api/v1/jobs").items().len(), sandbox.holding("data", "gloubiboulga").len()), (1, 0));
}

#[test]
fn a_rerun_sends_nothing_of_those_who_opted_out_since_and_makes_no_comment_younger() {
    let Ward { server, sandbox, endpoint } = Ward::open("");
    server.label("id,opposition,commentaire\nc10,oui,repas froids\nundated,non,trop de bruit\n");
    drop(server);
    let manifest = "data/runs/upload-2/manifest.json";
    let mut dated = sandbox.json(manifest);
    dated["first_read"] = "2020-06-15T12:00:00Z".into();
    sandbox.write(manifest, dated.to_string());
    sandbox.write("refusals.txt", "c11\n");

    let (server, asked) = (
        Server::start(&sandbox, &format!("{} --replicate 2 --opt-out refusals.txt", endpoint.flags())),
        endpoint.count(),
    );
    for job in [1, 2] {
        server.api.post(&format!("/api/v1/jobs/{job}/rerun"), json!({})).is(200);
        server.wait_for(job, "finished");
    }
    let was_sent =
        |day| endpoint.requests()[asked..].iter().any(|asked| asked.comment().contains(&format!("le {day} en cardio")));
    assert_eq!([10, 11, 12].map(was_sent), [false, false, true]);
    assert_eq!(server.api.post("/api/v1/erasures", json!({"before": "2021-01-01"})).json()["rows"], 2);
}

#[test]
fn the_command_reaches_the_database_whether_or_not_the_server_is_running() {
    let Ward { server, sandbox, endpoint } = with_a_note();
    sandbox.slca("erase --id fall data/runs/upload-1").exits(0).says("1 row(s) erased");
    leaves_no_trace(&sandbox);
    server.api.get("/api/v1/barometer/internal.html").never_says("tombée");

    drop(server);
    sandbox.write("in.csv", "id,commentaire\nsplit,trop de bruit\n");
    sandbox.classify(&endpoint, "--out data/runs/old").exits(0);
    assert!(!sandbox.holding("cache", "trop de bruit").is_empty());
    sandbox.slca("erase --id split --all data").exits(0);
    assert!(sandbox.holding("cache", "trop de bruit").is_empty());
    assert_eq!(sandbox.holding("data", "chambre sonore"), Vec::<std::path::PathBuf>::new());
    assert_eq!(Server::start(&sandbox, &endpoint.flags()).api.get("/api/v1/review").ids(), ["marked", "broken"]);
}

#[test]
fn the_command_leaves_another_patient_with_that_id_in_a_masked_file() {
    let Ward { sandbox, endpoint, .. } = &Ward::open("");
    sandbox.write("in.csv", "id,date,commentaire\nfall,2025-06-01,trop de bruit\n");
    sandbox.classify(endpoint, "").exits(0);
    sandbox.slca("pseudonymise in.csv --out masked.csv").exits(0);
    sandbox.slca("erase --id fall --date 2025-01-13 data").exits(0).says("1 row(s) erased");
    assert!(sandbox.read("masked.csv").contains("trop de bruit"));
}

#[test]
fn a_job_that_is_under_way_is_erased_too_and_then_goes_on() {
    let (endpoint, let_go) = holding(|asked| asked.comment().contains("SAMU"));
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &endpoint.flags());
    server.api.upload("/api/v1/jobs", "avis.csv", export()).is(201);
    server.api.post("/api/v1/jobs/1/start", json!({})).is(200);
    wait_until(|| endpoint.requests().iter().any(|asked| asked.comment().contains("SAMU")));
    sandbox.slca("erase --id fall data").exits(1).says("another slca");

    assert_eq!(server.api.post("/api/v1/erasures", json!({"id": "fall"})).is(200).json()["rows"], 1);
    let_go();
    assert_eq!(server.wait_for(1, "finished")["manifest"]["reasons"]["erased"], 1);
    leaves_no_trace(&sandbox);

    server.api.post("/api/v1/erasures", json!({"before": "2025-03-01"})).is(200);
    assert_eq!(server.api.get("/api/v1/comments").ids(), ["split", "marked", "broken"]);
}

#[test]
fn an_opt_out_in_a_later_export_hides_a_comment_and_erasing_it_takes_the_words() {
    let Ward { server, sandbox, .. } = &with_a_note();
    let refusal = "id,opposition,commentaire\nfall,oui,repas froids\n";
    server.label(refusal);
    assert_eq!(server.comment("fall")["record"]["reason"], "opted_out");
    assert_eq!(counted(server, "meals:negative"), (12, 26));

    // It was a mistake. The decisions come back with the comment, whatever else was deleted meanwhile.
    server.api.delete(&format!("/api/v1/jobs/{}", server.label("id,commentaire\nother,bof\n"))).is(204);
    server.api.delete("/api/v1/jobs/2").is(204);
    assert_eq!(server.comment("fall")["alert"]["note"], "zinzolin");

    server.label(refusal);
    server.api.delete(&format!("/api/v1/comments/{}", key(&server.comment("fall")))).is(200);
    leaves_no_trace(sandbox);
    assert_eq!(counted(server, "meals:negative"), (12, 26));
}

#[test]
fn where_ids_restart_an_opt_out_and_its_erasure_leave_the_other_patient_alone() {
    let Ward { server, sandbox, .. } = &Ward::open("");
    let header = "id,date,service,opposition,commentaire";
    server.label(&format!("{header}\nc10,2025-05-10,Cardiologie,oui,bof\nc11,2025-02-11,Cardiologie,oui,\n"));
    assert_eq!(counted(server, "meals:negative"), (12, 26));
    server.browser().get("/barometer?lang=en").says("since their date, ward or words differ: 1.");

    for refusal in server.api.get("/api/v1/comments?only=excluded").items() {
        server.api.delete(&format!("/api/v1/comments/{}", key(&refusal))).is(200);
    }
    let is_held = |day| !sandbox.holding("data", &format!("le {day} en cardio")).is_empty();
    assert_eq!(([10, 11].map(is_held), counted(server, "meals:negative")), ([true, false], (12, 26)));
}
