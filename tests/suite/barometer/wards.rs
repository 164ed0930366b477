//! Wards: their names, their table and their own files.

use super::*;

#[test]
fn a_wards_file_holds_no_other_wards_comments_or_name() {
    let sandbox = reported(&[(10, Q1, "Cardio", MEALS), (10, Q1, "Ortho", NOISE), (1, Q1, "Ortho", "je suis tombé")]);
    let own = sandbox.read("out/internal/ward-cardio.html");
    assert!(own.contains(MEALS) && own.contains("More often: 100%, against 0% elsewhere"));
    assert!(["Ortho", NOISE, "tombé"].iter().all(|words| !own.contains(words)));
    shows(&sandbox, INTERNAL, &[r#"href="ward-cardio.html""#]);
}

#[test]
fn a_wards_name_is_only_ever_a_name() {
    let names = ["all", "<script>alert(1)</script>", "../../etc/passwd", "=HYPERLINK(\"x\")", "(no ward)", ""];
    let sandbox = reported(&names.map(|name| (10, Q1, name, MEALS)));
    let wards: Vec<_> = rows(&sandbox, "meals:negative").iter().map(|row| row[8..row.len() - 6].to_owned()).collect();
    let expected =
        ["all", "all (ward)", "../../etc/passwd", "'=HYPERLINK(\"x\")", "(no ward) (ward)", names[1], "(no ward)"];
    assert_eq!(wards, expected);
    assert!(sandbox.path("out/internal/ward-etc-passwd.html").exists());
    assert_eq!(sandbox.files("out").len(), 3 + 2 + 5);
    assert_eq!(sandbox.holding("out", "<script>alert"), [sandbox.path("out/barometer.csv")]);
    assert!(sandbox.holding("out", "<f>").is_empty(), "the workbook has no formula");
}

#[test]
fn a_patients_words_in_the_ward_cell_stay_out_of_the_reports() {
    let typed = ["Autre : celui du Dr Lemarchand", "je ne sais plus lequel mais c'était pour mon VIH"];
    let named = "Unité Louis Pasteur";
    let sandbox = classified(&[
        (30, Q1, "Cardio", MEALS),
        (1, Q1, named, MEALS),
        (1, Q1, typed[0], MEALS),
        (1, Q1, typed[1], MEALS),
    ]);
    sandbox.slca("barometer run --out out").exits(0).says("2 ward cell(s) hold free text").never_says("VIH");
    assert!(["Lemarchand", "VIH"].iter().all(|word| sandbox.holding("out", word).is_empty()));
    assert!(sandbox.read("out/barometer.csv").contains(named));
}

#[test]
fn a_runs_own_report_keeps_its_options_through_an_erasure() {
    let sandbox = Sandbox::with(export(&[(15, Q1, "Cardio", MEALS), (16, Q1, "Ortho", NOISE)]));
    sandbox.write("slca.yaml", "min-comments: 20\nperiod: year\n");
    sandbox.slca("classify in.csv --out runs/2025/Q1 --engine keywords").exits(0);
    let hides_wards = || sandbox.read("runs/2025/Q1/report/barometer.csv").contains("2025,Cardio,meals,negative,,,,,");
    assert!(hides_wards());
    sandbox.slca("erase --id r20 runs --no-settings").exits(0).says("made again").never_says("not written by slca");
    assert!(hides_wards());
    sandbox.slca("explain runs r0").exits(1).says("a folder of runs");
}

#[test]
fn a_table_turns_unit_codes_into_wards_and_wards_into_divisions() {
    let sandbox =
        classified(&[(6, Q1, "0101", MEALS), (6, Q1, "0102", NOISE), (10, Q1, "0201", KIND), (10, Q1, "999", KIND)]);
    sandbox.write(
        "uf.csv",
        "UF;Service;Pôle\n101;Cardiologie;Médecine\n102;cardiologie ;MEDECINE\n201;Gériatrie;Médecine\n",
    );
    sandbox.slca("barometer run --out out --wards uf.csv --lang fr").exits(0).says("shown as they are: \"999\"");
    assert_eq!(
        rows(&sandbox, "meals:negative")[1..],
        ["2025-Q1 Cardiologie 6/12", "2025-Q1 Gériatrie 0/10", "2025-Q1 999 0/10"]
    );
    shows(&sandbox, "out/report.html", &["Médecine (pôle) <small>(22)</small>"]);

    for (table, message) in [
        ("unit,ward\n101,A\n101,B\n", "uf.csv: row 3, column \"unit\": \"101\" is already in another ward"),
        ("ward,division\nA,North\na,South\n", "row 3, column \"division\": \"a\" is already in \"North\""),
        ("unit,ward\n101,\n102,B\n", "row 2, column \"ward\": no ward"),
        ("unit,ward\n", "a header and no ward"),
        ("unit,place\n101,A\n", "expected a column \"ward\""),
    ] {
        sandbox.write("uf.csv", table);
        sandbox.slca("barometer run --out out --wards uf.csv").exits(1).says(message);
    }
}
