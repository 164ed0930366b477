//! A language model's run is distilled into a model that `classify` then uses.

use super::*;

/// Calls a comment about soup a matter of management, and any other one of communication.
fn teacher(asked: &Asked) -> Reply {
    let is_meal = TOPICS[0].1.iter().any(|word| asked.comment().contains(word));
    let category = if is_meal { "management" } else { "communication" };
    asked.answer(format!(r#"{{"findings":[{{"reasoning":"So it says.","category":"{category}"}}]}}"#))
}

#[test]
fn the_four_complaint_classes_are_learned_from_a_run_and_erasing_reaches_the_model() {
    let (sandbox, endpoint) = (Sandbox::with(table(&planted(45, false, 1))), Endpoint::start(teacher));
    sandbox.classify(&endpoint, "--taxonomy complaints --method standalone").exits(0);
    assert!(endpoint.requests().iter().any(|asked| asked.prompt().contains("diagnosis_treatment")));
    sandbox.slca("train run --out m").exits(0).says("45 labelled");

    sandbox.write("new.csv", "id,text\nn1,the soup on my tray\nn2,a loud alarm. Then I fell out of bed\n");
    sandbox.slca("classify new.csv --trained m --out second").exits(1).says("not in the taxonomy");
    sandbox.slca("classify new.csv --trained m --taxonomy complaints --out second").exits(0).says("word list");
    let given = Vec::from_iter(sandbox.records("second").iter().map(|record| record["labels"][0]["category"].clone()));
    assert_eq!(given, ["management", "communication"]);
    let alerts = Vec::from_iter(sandbox.records("second").iter().map(|record| record["alerts"].clone()));
    assert_eq!(alerts[0], serde_json::json!([]));
    assert_eq!([&alerts[1][0]["kind"], &alerts[1][0]["quote"]], ["fall", "Then I fell out of bed"]);

    sandbox.slca("erase --id r0 run").exits(0);
    assert!(!sandbox.path("m").exists() && !sandbox.path("m.html").exists());
}

#[test]
fn some_words_raise_an_alert_only_together_and_in_one_sentence() {
    let taught = planted(30, false, 1)
        .into_iter()
        .map(|(text, label)| (text, if label == "meals" { "management" } else { "communication" }.to_owned()));
    let sandbox = Sandbox::with(table(&Vec::from_iter(taught)));
    sandbox.slca(&format!("{TRAIN} --search none")).exits(0);
    let comments = [
        ("By mistake I got two injections", Some("wrong_drug")),
        ("Les cachets étaient périmés", Some("wrong_drug")),
        ("The injections were painless. I took the lift by mistake", None),
        ("Opérée du mauvais œil", Some("wrong_side")),
        ("Un service très performant", None),
        ("老人在厕所摔了", Some("fall")),
    ];
    sandbox.write("new.csv", format!("text\n{}\n", comments.map(|(text, _)| text).join("\n")));
    sandbox.slca("classify new.csv --trained m --taxonomy complaints --out run").exits(0);
    let records = sandbox.records("run");
    let kinds = Vec::from_iter(records.iter().map(|record| record["alerts"][0]["kind"].as_str()));
    assert_eq!(kinds, comments.map(|(_, kind)| kind));
}
