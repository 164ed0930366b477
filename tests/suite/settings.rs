//! `slca.yaml` holds flags, and the command line wins over it.

use crate::support::*;

#[test]
fn a_quarters_run_is_one_short_command_and_flags_win() {
    let (sandbox, endpoint) =
        (Sandbox::with("ref,q1,q2\n7,repas froids,trop de bruit chez Zorglub\n"), Endpoint::start(sensible));
    sandbox.write(
        "slca.yaml",
        format!(
            "id: ref\nnegative: q1\nendpoint: {}\nmodel: m\ntemperature: 0.9\nno_report: true\ncache: answers\n",
            endpoint.url
        ),
    );
    sandbox.slca("classify in.csv --out a").exits(0).says("Settings from slca.yaml");
    assert_eq!(labels(&sandbox.records("a")[0]), ["meals:negative"]);
    assert!(sandbox.path("answers").exists() && !sandbox.path("a/results.xlsx").exists());

    sandbox.slca("classify in.csv --out b --text q2 --temperature 0.5").exits(0);
    assert_eq!(labels(&sandbox.records("b")[0]), ["noise:negative"]);
    let temperatures: Vec<_> =
        endpoint.requests().iter().map(|asked| asked.body["temperature"].as_f64().unwrap()).collect();
    assert_eq!(temperatures, [0.9, 0.9, 0.5, 0.5]);

    sandbox.slca("erase --before 2000-01-01 a").exits(0).says("answers: 0 answer(s)");
    sandbox.slca("erase --id 7 a").exits(0).says("answers: 6 answer(s)");
    sandbox.slca("pseudonymise in.csv --no-settings").exits(1).says("--text");
}

#[test]
fn paths_are_relative_to_the_file() {
    let sandbox = Sandbox::with("id,commentaire\n1,merci à zorglub\n");
    sandbox.write("hospital/settings.yaml", "names: staff.txt");
    sandbox.write("hospital/staff.txt", "Zorglub");
    sandbox.slca("pseudonymise in.csv --settings hospital/settings.yaml").exits(0).says("merci à [NOM]");
}

#[test]
fn a_file_is_read_as_notepad_or_powershell_saves_it() {
    let sandbox = Sandbox::with("id,q1,réponse\n1,bien,repas froids\n");
    let settings = "\u{feff}text: réponse\r\n";
    for bytes in [settings.as_bytes().to_vec(), settings.encode_utf16().flat_map(u16::to_le_bytes).collect()] {
        sandbox.write("slca.yaml", bytes);
        sandbox.slca("pseudonymise in.csv").exits(0).says("repas froids");
    }
    sandbox.write("slca.yaml", b"text: r\xe9ponse");
    sandbox.slca("pseudonymise in.csv").exits(1).says("slca.yaml").says("Save it again as UTF-8");
}

#[test]
fn a_faulty_setting_is_named() {
    for (settings, message) in [
        ("endpiont: x", "\"endpiont\" is not a setting"),
        ("api_key: sk-secret", "\"api-key\" is not a setting"),
        ("overwrite: true", "\"overwrite\" is not a setting"),
        ("no-report: perhaps", "takes true or false"),
        ("rpm: 1\nrpm: 2", "duplicate entry"),
        ("rpm: lots", "--rpm"),
    ] {
        let sandbox = Sandbox::with(ward_comments(1));
        sandbox.write("slca.yaml", settings);
        sandbox.slca("classify in.csv --out run").exits(2).says(message).never_says("sk-secret");
    }
}

#[test]
fn the_taxonomy_that_is_checked_is_the_one_that_would_be_used() {
    let sandbox = Sandbox::new();
    sandbox.write("slca.yaml", "taxonomy: complaints\n");
    sandbox.slca("taxonomy check").exits(0).says("4 categories");
}
