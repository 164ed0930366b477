//! Scales, rows that must not count, triage, and the barometer's chart.

use super::*;

const LABELLED: [(usize, &str); 4] =
    [(30, "1,ok,noise:negative"), (10, "5,ok,noise:negative"), (15, "2,ok,"), (60, "4,ok,")];

#[test]
fn failed_and_excluded_rows_are_not_rows_without_a_code() {
    let groups = [&LABELLED[..], &[(50, "1,failed,"), (7, "1,excluded,"), (5, "3,ok,")]].concat();
    let sandbox = Sandbox::with(table("rating,status,labels", &groups));
    let figures = sandbox.slca(QUICK).exits(0).says("50 with unknown codes").says("5 is the best").json();
    assert!((number(&figures, "/on_codes/terms/0/odds_ratio") - (10.0 / 30.0) / (60.0 / 15.0)).abs() < 1e-6);
    assert!((number(&figures, "/effects/0/effect") - (0.75 - 0.2)).abs() < 1e-6);
}

#[test]
fn a_rating_off_the_scale_is_an_error_and_a_reversed_scale_is_flagged() {
    let groups = [(30, "5,noise:negative"), (10, "1,noise:negative"), (15, "4,"), (60, "1,"), (1, "6,")];
    let sandbox = Sandbox::with(table("rating,labels", &groups));
    sandbox.slca(QUICK).exits(1).says("row 117, column \"rating\": the rating 6 is off the scale");
    sandbox.slca(&format!("{QUICK} --ignore-rating 6")).exits(0).says("may be reversed");
    let told = sandbox.slca(&format!("{QUICK} --ignore-rating 6 --best low")).exits(0).never_says("reversed");
    assert!(number(&told.says("1 is the best").json(), "/on_codes/terms/0/odds_ratio") < 0.1);
}

#[test]
fn triage_ranks_new_comments_and_keeps_those_it_cannot() {
    let sandbox = Sandbox::with(table("rating,status,labels", &LABELLED));
    sandbox.slca(&format!("{QUICK} --out out")).exits(0);
    sandbox.write("new.csv", "id,status,labels,alerts\na,failed,,\nb,ok,parking,fall\nc,ok,Noise:Negative,\n");
    sandbox.slca("triage out new.csv --out queue.csv").exits(0);
    let expected = "rank,id,probability,issues,alert,status,unweighed,row\n\
        1,c,0.7500,noise:negative,,ok,,4\n2,b,0.2000,,yes,ok,parking,3\n,a,,,,failed,,2\n";
    assert_eq!(sandbox.read("queue.csv"), expected);
}

#[test]
fn a_run_with_ratings_has_drivers_and_its_barometer_has_the_chart() {
    let groups = [
        (30, "1,trop de bruit"),
        (10, "5,trop de bruit"),
        (15, "2,séjour banal"),
        (60, "4,séjour banal"),
        (4, "1,repas froids"),
        (3, "5,repas froids"),
    ];
    let sandbox = Sandbox::with(table("note,commentaire", &groups));
    sandbox.classify(&Endpoint::start(sensible), "").exits(0);
    let figures = sandbox.slca("drivers run --rating note --no-network --json").exits(0).json();
    assert_eq!(figures["effects"][0]["code"], "noise:negative");

    let section = |flags: &str| {
        sandbox.slca(&format!("barometer run --out out --lang en {flags}")).exits(0);
        let page = sandbox.read("out/report.html");
        page.split_once("<section id=\"priorities\"")
            .map(|(_, rest)| rest.split_once("</section>").unwrap().0.to_owned())
    };
    let shown = section("").unwrap();
    assert!(shown.contains("1. Noise") && shown.contains("<circle") && !shown.contains("other code"));
    assert!(section("--scale 1-4").unwrap().contains("not used"));
    assert_eq!(section("--min-comments 50"), None);
}

#[test]
fn labels_and_ticks_are_read_as_people_write_them() {
    let figures = |header: &str, cells: [&str; 4]| {
        let rows = [[30, 10], [20, 20], [10, 40], [25, 5]].iter().zip(cells);
        let rows = Vec::from_iter(
            rows.flat_map(|(counts, cell)| [(counts[0], format!("1,{cell}")), (counts[1], format!("5,{cell}"))]),
        );
        let rows = Vec::from_iter(rows.iter().map(|(count, row)| (*count, row.as_str())));
        Sandbox::with(table(&format!("rating,{header}"), &rows)).slca(QUICK).exits(0).json()
    };
    assert_eq!(
        figures("labels", ["meals:negative", "noise:negative", "", "meals:negative|noise:negative"]),
        figures("labels", ["meals:negative", "noise:negative", "", "Meals:Negative; noise:negative"])
    );
    let clean = figures("meals,noise", ["1,0", "0,1", "0,0", "1,1"]);
    assert_eq!(figures("meals,noise", ["x,FAUX", ",VRAI", ",FAUX", "x,VRAI"]), clean);
    assert_eq!(figures("meals,noise", ["oui,0", "non,1", "non,0", "Oui,1"]), clean);
}
