//! The list of comments.

use proptest::prelude::*;

use super::*;

#[test]
fn words_and_filters_narrow_the_list_which_pages_from_the_newest() {
    let sandbox = Sandbox::new();
    sandbox.write("wards.csv", "uf,service\n0042,Cardiologie\nUrgences,Pédiatrie\n2101,Urgences\n");
    let Ward { server, .. } = &Ward::within(sandbox, "--wards wards.csv");
    server.label(
        "id,date,service,commentaire\nunit,2025-04-15,42,mon cœur a été bien soigné\nzh,2025-04-16,,护士态度很好\n",
    );
    let found = |query: &str| server.api.get(&format!("/api/v1/comments?{query}")).is(200).ids();

    assert_eq!(found("q=TOMBEE+lit"), ["fall"]);
    assert_eq!(
        [found("q=sono"), found("q=chambre+sonore"), found("q=soignées")],
        [vec!["split"], vec!["split"], vec![]]
    );
    assert_eq!(found("q=urgencesxyz").len(), 12);
    assert_eq!([found("q=coeur"), found("q=态度"), found("q=U17")], [["unit"], ["zh"], ["u17"]]);
    assert_eq!(found("q=lemarchand"), Vec::<String>::new());
    assert_eq!(found("ward=CARDIOLOGIE&from=2025-02-21"), ["unit", "broken", "c21"]);
    assert_eq!(found("category=meals&tone=negative&to=2025-02-10"), ["c10", "fall"]);
    assert_eq!(found("tone=positive"), Vec::<String>::new());
    assert_eq!([found("only=alerts"), found("only=failed"), found("only=empty")], [["fall"], ["broken"], ["blank"]]);
    assert_eq!([found("ward=Urgences&q=SAMU").len(), found("ward=Pédiatrie&q=SAMU").len()], [0, 1]);
    assert_eq!(found("job=2"), ["zh", "unit"]);

    let (mut paged, mut after) = (Vec::new(), String::new());
    loop {
        let page = server.api.get(&format!("/api/v1/comments?limit=7{after}"));
        paged.extend(page.ids());
        let Some(next) = page.json()["next"].as_str().map(str::to_owned) else { break };
        after = format!("&after={next}");
    }
    assert_eq!((paged.len(), paged), (30, found("")));

    let page = server.browser().get("/comments?q=sonore&ward=&job=&from=").is(200);
    page.says("<mark>longue attente</mark>").says("dropped: the runs disagree").says("1 comment.");
}

#[test]
fn nothing_typed_is_query_syntax_or_markup() {
    let Ward { server, .. } = &Ward::open("");
    let name = "<img src=x onerror=alert(1)>";
    let id = server
        .api
        .upload(
            "/api/v1/jobs",
            &format!("{name}.csv"),
            format!("id,service,commentaire\n{name},{name},{name} repas froids\n"),
        )
        .json()["id"]
        .take();
    let browser = server.browser();
    browser.get(&format!("/files/{id}")).is(200).never_says("<img");
    server.api.post(&format!("/api/v1/jobs/{id}/start"), json!({})).is(200);
    server.wait_for(2, "finished");
    server.decide(
        "fall",
        json!({"action": "alert", "status": "open", "owner": name, "note": format!("</textarea>{name}")}),
    );
    let comment = server.api.get("/api/v1/comments?job=2").items().remove(0);
    let pages = [&comment, &server.comment("fall")].map(|comment| format!("/comments/{}", key(comment)));
    for page in ["/", "/files/2", "/comments?q=%22%3E%3Cimg", "/review", "/barometer", &pages[0], &pages[1]] {
        browser.get(page).is(200).says("&lt;img").never_says("<img");
    }
    server.api.decide(&comment, json!({"action": "confirm"})).is(200);

    proptest!(seeded(60), |(typed in r#"(["*^():{}+\-_ \\\x00]|NEAR|OR|NOT|AND|\u{f0000}|terms|\PC){1,12}"#)| {
        let mut url = reqwest::Url::parse("http://host/api/v1/comments").unwrap();
        url.query_pairs_mut().append_pair("q", &typed).append_pair("ward", "Urgences");
        let found = server.api.get(&url.as_str()["http://host".len()..]).is(200).items();
        prop_assert!(found.iter().all(|comment| comment["record"]["ward"] == "Urgences"));
    });
}

#[test]
fn pages_follow_the_browsers_language_until_another_is_chosen() {
    let Ward { server, .. } = &Ward::open("");
    let french = server.browser().with("accept-language", "de-DE, fr-FR;q=0.8, en;q=0.5");
    french.get("/review").says("Lectures divergentes").says("Les repas");
    let chosen = french.get("/review?lang=en").says("Runs disagree");
    assert_eq!(chosen.cookies(), "slca-language=en");
    server.stranger().with("accept-language", "fr").with("cookie", &chosen.cookies()).get("/").is(401).says("Sign in");
}

/// A page that lacked one would fail only on the day that a file brought it.
#[test]
fn every_notice_cause_and_reason_has_its_words() {
    let words = include_str!("../../../src/web/words.yaml");
    let kinds = [("manifest", "NoticeKind", "notice"), ("record", "Cause", "cause"), ("record", "Reason", "dropped")];
    for (format, name, prefix) in kinds {
        let schema = Sandbox::new().slca(&format!("schema {format}")).exits(0).json();
        for value in schema["$defs"][name]["oneOf"].as_array().unwrap() {
            let key = format!("\n{prefix}.{}:", value["const"].as_str().unwrap());
            assert!(words.contains(&key), "{key}");
        }
    }
}
