//! From an upload to a run, through cancellations, failures and crashes.

use super::*;

fn start(server: &Server, export: &str) -> u64 {
    let id = server.api.upload("/api/v1/jobs", "avis.csv", export).is(201).json()["id"].as_u64().unwrap();
    Answer::to(server.api.request("POST", &format!("/api/v1/jobs/{id}/start"))).is(200);
    id
}

#[test]
fn an_upload_is_previewed_for_nothing_then_gives_the_run_that_the_command_line_would() {
    let (sandbox, endpoint) = (Sandbox::new(), Endpoint::start(reader));
    let server = Server::start(&sandbox, &format!("{} --price-input 2 --price-output 8", endpoint.flags()));
    server.api.upload("/api/v1/jobs", "../../avis.csv", export()).is(201).says(r#""name":"avis.csv""#);

    let preview = server.api.get("/api/v1/jobs/1/preview").is(200).json();
    assert_eq!(preview["survey"]["files"][0]["columns"]["ward"], "service");
    assert_eq!((&preview["estimate"]["to_ask"], endpoint.count()), (&json!(28), 0));
    assert!(preview["estimate"]["expected"]["cost"].as_f64().unwrap() > 0.0);
    server.browser().get("/files/1").is(200).says("29 rows").says("Not read and not kept: nom").never_says("Dupont");

    server.api.post("/api/v1/jobs/1/start", json!({})).is(200);
    assert_eq!(sandbox.files("data/uploads"), Vec::<std::path::PathBuf>::new());
    server.wait_for(1, "finished");
    for identity in ["Dupont", "Lemarchand"] {
        assert_eq!(sandbox.holding("", identity), Vec::<std::path::PathBuf>::new());
    }
    sandbox.write("avis.csv", export());
    sandbox.slca(&format!("classify avis.csv --out run {}", endpoint.flags())).exits(3);
    assert_eq!(server.api.get("/api/v1/jobs/1/files/results.jsonl").text(), sandbox.read("run/results.jsonl"));
    sandbox.slca("explain data/runs/upload-1 split").exits(0).says("the runs disagree");
    assert_eq!(server.api.get("/api/v1/barometer/barometer.csv").text(), sandbox.read("run/report/barometer.csv"));
    server.api.get("/api/v1/jobs/1/files/..%2F..%2Fslca.db").is(404);
    server.api.post("/api/v1/jobs/1/start", json!({})).is(409);
}

#[test]
fn a_file_that_is_unclear_asks_for_its_columns_and_one_that_is_no_table_is_not_kept() {
    let sandbox = Sandbox::new();
    let (server, odd) = (
        Server::start(&sandbox, "--engine keywords"),
        "a;b;jour\n1;cold food;01/02/2025\n2;too much noise;03/04/2025\n",
    );
    let browser = server.browser();
    assert_eq!(browser.upload("/files", "odd.csv", odd).is(303).header("location"), "/files/1");
    browser.get("/files/1").is(200).says("Choose the column that holds the comments").never_says("uploads");
    browser.get("/files/1?text=:b&date=:jour&lang=fr").is(200).says("par le jour ou par le mois");
    browser.submit("/files/1/start", "text=:b&id=:b").is(422).says("second role");
    browser.submit("/files/1/start", "text=:b&id=:a&date=:jour&ward=-&date_order=:month-first").is(303);
    server.wait_for(1, "finished");
    assert_eq!(server.comment("2")["record"]["date"], "2025-03-04");

    server.api.upload("/api/v1/jobs", "scan.pdf", "%PDF-1.7 Dupont").is(422).says("not_a_table").never_says("scratch");
    server.api.upload("/api/v1/jobs", "none.csv", "").is(422).says("empty_file");
    assert_eq!((server.api.get("/api/v1/jobs").items().len(), sandbox.holding("data", "Dupont").len()), (1, 0));
}

#[test]
fn a_job_is_cancelled_and_resumed_and_the_next_waits_its_turn() {
    let (sandbox, (endpoint, let_go)) = (Sandbox::new(), holding(|asked| asked.number >= 20));
    let server = Server::start(&sandbox, &format!("{} --concurrency 4", endpoint.flags()));
    let [first, second] = [60, 61].map(|rows| start(&server, &ward_comments(rows)));
    wait_until(|| endpoint.count() > 20);
    assert_eq!(server.wait_for(first, "running")["progress"]["total"], 60);
    server.browser().get("/files/2").is(200).says("Waiting for its turn");
    server.api.upload("/api/v1/jobs", "third.csv", ward_comments(5)).is(201);
    server.api.get("/api/v1/jobs/3/preview").is(200);

    server.api.post("/api/v1/jobs/1/cancel", json!({})).is(200).says("cancelled");
    let_go();
    server.wait_for(second, "finished");
    server.api.post("/api/v1/jobs/1/rerun", json!({})).is(409);
    let asked = endpoint.count();
    server.api.post("/api/v1/jobs/1/resume", json!({})).is(200);
    assert_eq!(server.wait_for(first, "finished")["manifest"]["counts"]["ok"], 60);
    assert_eq!(endpoint.count(), asked);

    let page = server.api.get("/api/v1/jobs?limit=2").json();
    assert_eq!(server.api.get(&format!("/api/v1/jobs?after={}", page["next"].as_str().unwrap())).items()[0]["id"], 1);
}

#[test]
fn kill_9_during_a_job_loses_neither_it_nor_an_upload_nor_a_session() {
    let (sandbox, (endpoint, let_go), port) = (Sandbox::new(), holding(|asked| asked.number >= 20), Port::reserve());
    let flags = format!("{} --concurrency 4 --port {}", endpoint.flags(), port.number());
    let server = Server::start(&sandbox, &flags);
    let (browser, running) = (server.browser(), start(&server, &ward_comments(60)));
    let queued = start(&server, &export());
    server.api.upload("/api/v1/jobs", "later.csv", ward_comments(3)).is(201);
    wait_until(|| endpoint.count() > 20);
    drop(server);

    let_go();
    let server = Server::start(&sandbox, &flags);
    assert_eq!(server.wait_for(running, "finished")["manifest"]["counts"]["ok"], 60);
    assert_eq!(server.wait_for(queued, "finished")["manifest"]["counts"]["rows"], 29);
    assert_eq!(server.api.get("/api/v1/comments?job=1&limit=500").items().len(), 60);
    browser.get("/files/3").is(200).says("3 rows");
}

#[test]
fn a_job_that_stops_says_why_and_a_rerun_asks_only_for_failed_rows_and_keeps_decisions() {
    let stage = Arc::new(std::sync::atomic::AtomicU8::new(0));
    let now = stage.clone();
    let endpoint = Endpoint::start(move |asked| match now.load(SeqCst) {
        0 => Reply::error(401, "invalid_api_key", "Wrong key"),
        2 if asked.comment().contains("panne") => sensible(asked),
        _ => reader(asked),
    });
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, &endpoint.flags());
    assert!(server.wait_for(start(&server, &export()), "failed")["problem"].as_str().unwrap().contains("401"));
    server.api.post("/api/v1/classify", json!({"text": "repas froids"})).is(503);

    stage.store(1, SeqCst);
    server.browser().submit("/files/1/resume", "").is(303);
    assert_eq!(server.wait_for(1, "finished")["manifest"]["counts"]["failed"], 1);
    server.decide("c10", reject("meals:negative"));
    let (unread, asked) = (server.comment("broken"), endpoint.count());

    stage.store(2, SeqCst);
    server.api.post("/api/v1/jobs/1/rerun", json!({})).is(200);
    assert_eq!(server.wait_for(1, "finished")["manifest"]["counts"]["failed"], 0);
    assert_eq!((endpoint.count(), &server.comment("c10")["labels"]), (asked + 1, &json!([])));
    server.api.decide(&unread, json!({"action": "confirm"})).is(409);
}

#[test]
fn overlapping_exports_count_once_and_deleting_one_leaves_nothing_of_its_own() {
    let Ward { server, sandbox, endpoint: _endpoint } = Ward::open("");
    let second = "id,date,service,commentaire\nc10,2025-02-10,Cardiologie,repas froids le 10 en cardio\nnew,2025-02-22,Gériatrie,trop de bruit\n";
    server.label(second);
    assert_eq!(counted(&server, "meals:negative"), (13, 28));
    server.decide("c10", accept("fees:negative"));
    server.decide("fall", json!({"action": "alert", "status": "closed", "note": "zinzolin"}));

    server.api.delete("/api/v1/jobs/1").is(204);
    server.api.get("/api/v1/jobs/1").is(404);
    assert_eq!(server.api.get("/api/v1/comments").ids(), ["new", "c10"]);
    assert_eq!(server.comment("c10")["labels"], json!(["fees:negative", "meals:negative"]));
    server.browser().get("/comments").says("Gériatrie").never_says("Urgences");
    for words in ["tombée", "tombee", "zinzolin", "longue attente"] {
        assert_eq!(sandbox.holding("data", words), Vec::<std::path::PathBuf>::new(), "{words}");
    }
}

#[test]
fn a_run_of_the_command_line_is_taken_in_and_a_copy_of_the_folder_is_a_backup() {
    let Ward { server, sandbox, endpoint } = Ward::open("");
    sandbox.write("in.csv", ward_comments(4));
    sandbox.classify(&endpoint, "--out data/runs/old").exits(0);
    assert_eq!(server.wait_for(2, "finished")["name"], "old");
    server.decide("r0", accept("fees:negative"));
    sandbox.slca("serve --data data --port 0 --engine keywords").exits(1).says("another slca is serving");
    drop(server);

    let elsewhere = Sandbox::new();
    for file in sandbox.files("data") {
        let name = file.strip_prefix(sandbox.path("")).unwrap();
        elsewhere.write(name.to_str().unwrap(), std::fs::read(&file).unwrap());
    }
    drop(sandbox);
    let server = Server::start(&elsewhere, &endpoint.flags());
    assert_eq!(server.comment("r0")["labels"], json!(["fees:negative", "meals:negative"]));
    assert_eq!(counted(&server, "meals:negative"), (13, 27));
}

#[test]
fn a_folder_of_something_else_or_of_a_later_release_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/uploads/photo.jpg", "mine");
    sandbox.slca("serve --data mine --port 0 --engine keywords").exits(1).says("left untouched");
    assert_eq!(sandbox.files("mine").len(), 1);

    std::fs::create_dir(sandbox.path("later")).unwrap();
    rusqlite::Connection::open(sandbox.path("later/slca.db")).unwrap().pragma_update(None, "user_version", 99).unwrap();
    sandbox.slca("serve --data later --port 0 --engine keywords").exits(1).says("a newer slca");
}

#[test]
fn an_upload_that_nobody_starts_is_deleted_after_a_day() {
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "--engine keywords");
    server.api.upload("/api/v1/jobs", "avis.csv", export()).is(201);
    let database = rusqlite::Connection::open(sandbox.path("data/slca.db")).unwrap();
    database.execute("UPDATE jobs SET added = '\"2020-01-01T00:00:00Z\"'", []).unwrap();
    server.wait_for(1, "expired");
    wait_until(|| {
        ["data/uploads", "data/scratch"].iter().all(|folder| sandbox.path(folder).read_dir().unwrap().count() == 0)
    });
}

#[test]
fn one_comment_is_tried_on_the_engine_or_a_trained_model_and_not_kept() {
    let sandbox = Sandbox::new();
    let rows = (0..40).map(|row| {
        [format!("soupe froide et fade {row},food\n"), format!("voisin bruyant la nuit {row},noise\n")].concat()
    });
    sandbox.write("labelled.csv", format!("text,label\n{}", String::from_iter(rows)));
    sandbox.slca("train labelled.csv --text text --label label --out own.model --learner bayes").exits(0);
    sandbox.write("slca.yaml", "try-model: own.model\nmax-chars: 100\n");
    let endpoint = Endpoint::start(sensible);
    let server = Server::start(&sandbox, &endpoint.flags());
    let classify = |body| server.api.post("/api/v1/classify", body);

    let record =
        classify(json!({"text": "Dr Lemarchand absent, repas froids zinzolin", "endpoint": "ignored"})).is(200).json();
    assert_eq!((labels(&record), &record["labels"][0]["start"]), (vec!["meals:negative".to_owned()], &json!(17)));
    assert_eq!(record["texts"]["text"], "Dr [NOM] absent, repas froids zinzolin");
    assert!(endpoint.requests().iter().all(|asked| !asked.prompt().contains("Lemarchand")));
    assert_eq!(
        classify(json!({"positive": "RAS", "negative": "trop de bruit"})).json()["labels"][0]["field"],
        "negative"
    );
    assert_eq!(classify(json!({"text": " "})).json()["status"], "empty");
    assert_eq!(classify(json!({"text": "long ".repeat(30)})).json()["reason"], "too_long");
    classify(json!({})).is(422);

    let guess = server.api.post("/api/v1/predict", json!({"model": "own", "text": "soupe fade"})).is(200).json();
    assert_eq!(guess["labels"][0]["label"], "food");
    server.browser().submit("/try", "text=repas+froids+%3Cb%3E").is(200).says("<mark>repas froids</mark> &lt;b&gt;");
    server.browser().submit("/try", "text=voisin+bruyant&model=own").is(200).says(">Noise and quiet</span>");
    assert_eq!(sandbox.holding("", "zinzolin"), Vec::<std::path::PathBuf>::new());
}

/// The offline engines keep no answers, so each stop starts the file again, wherever it comes.
#[test]
fn a_job_of_an_offline_engine_that_is_paused_then_killed_has_each_row_once() {
    const ROWS: usize = 3000;
    let rows = (0..ROWS).map(|row| format!("r{row},2025-02-10,repas froids {row} fois\n"));
    let sandbox = Sandbox::new();
    let server = Server::start(&sandbox, "--engine keywords");
    let job = start(&server, &format!("id,date,commentaire\n{}", String::from_iter(rows)));
    server.api.post("/api/v1/erasures", json!({"id": "r7"})).is(200);
    drop(server);

    let server = Server::start(&sandbox, "--engine keywords");
    server.wait_for(job, "finished");
    let records = sandbox.records("data/runs/upload-1");
    assert!(records.len() == ROWS && records.iter().zip(0..).all(|(record, row)| record["id"] == format!("r{row}")));
    assert_eq!((&records[7]["reason"], counted(&server, "meals:negative").1), (&json!("erased"), ROWS as u32 - 1));
}
