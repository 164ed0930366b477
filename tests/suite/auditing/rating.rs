//! From verdicts to rates.

use super::{rate, rows, run_of, save, share};
use crate::support::{Endpoint, Sandbox, sensible, ward_comments};

const A: &str = "audit/raters/a.xlsx";
const B: &str = "audit/raters/b.xlsx";

fn drawn(comments: usize) -> Sandbox {
    let sandbox = run_of(comments);
    sandbox.slca("audit draw run --out audit --raters a,b --lang en").exits(0);
    sandbox
}

#[test]
fn the_papers_counts_give_its_rates() {
    let endpoint = Endpoint::forgetful(sensible);
    for (hallucinated, labels, rate_printed) in
        [(168, 1063, "15.80%"), (4, 786, "0.51%"), (51, 711, "7.17%"), (10, 599, "1.67%")]
    {
        let sandbox = Sandbox::with(ward_comments(labels));
        sandbox.classify(&endpoint, "--method standalone --no-pseudonymise").exits(0);
        sandbox.slca("audit draw run --out audit --all --raters a").exits(0);
        let mut verdicts = (0..).map(|row| if row < hallucinated { "yes" } else { "no" });
        rate(&sandbox, A, |_| verdicts.next().unwrap());
        sandbox.slca("audit score audit").exits(0).says(&format!("{rate_printed} ({hallucinated}/{labels})"));
    }
}

#[test]
fn rates_are_given_by_method_category_and_implication_apart_from_the_gold_standard() {
    // The gold standard has noise, which raters find invented, and lacks fees, which they find sound.
    let sandbox = drawn(4);
    rate(&sandbox, A, |row| if row[2].starts_with("Noise") { "Yes" } else { "no" });
    rate(&sandbox, B, |row| if row[2].starts_with("Noise") { "Halluciné" } else { "NON" });
    let rates =
        sandbox.slca("audit score audit --gold in.csv --json --html page.html").exits(0).never_says("repas").json();

    let each = |pointer| [0, 1, 2, 3].map(|system| share(rates["systems"][system].pointer(pointer).unwrap()));
    assert_eq!(each("/hallucinations"), [[4, 12], [0, 8], [4, 8], [0, 4]]);
    assert_eq!(each("/gold/hallucinated_if_absent"), [[0, 4], [0, 4], [0, 0], [0, 0]]);
    assert_eq!(each("/gold/hallucinated_if_present"), [[4, 8], [0, 4], [4, 8], [0, 4]]);
    let lca = &rates["systems"][2];
    assert_eq!([&lca["categories"][0]["id"], &lca["implications"][0]["id"]], ["noise", "noise.1"]);
    assert_eq!((&rates["mcnemar"][2]["only_b_right"], &rates["mcnemar"][2]["p_exact"]), (&4.into(), &0.125.into()));
    assert_eq!([&rates["alpha"], &rates["kappa"][0]["kappa"]], [1.0, 1.0]);
    assert!(sandbox.read("page.html").contains("33.3%") && !sandbox.path("audit/disagreements.xlsx").exists());
}

#[test]
fn a_disagreement_counts_once_it_is_settled_and_stays_settled() {
    let sandbox = drawn(2);
    rate(&sandbox, A, |row| if row[2].starts_with("Noise") { "oui" } else { "non" });
    rate(&sandbox, B, |_| "non");
    sandbox.slca("audit score audit").exits(0).says("2 disagreement(s) to settle");
    let standalone = || sandbox.slca("audit score audit --json").exits(0).json()["systems"][0].clone();
    assert_eq!((share(&standalone()["hallucinations"]), &standalone()["undecided"]), ([0, 4], &2.into()));
    assert_eq!(standalone()["rate_at_most"], 2.0 / 6.0);

    let mut verdicts = ["oui", "non"].into_iter();
    rate(&sandbox, "audit/disagreements.xlsx", |_| verdicts.next().unwrap());
    assert_eq!(share(&standalone()["hallucinations"]), [1, 6]);

    rate(&sandbox, B, |row| if row[2].starts_with("Costs") { "oui" } else { "non" });
    for _ in 0..2 {
        assert_eq!(share(&standalone()["hallucinations"]), [1, 4]);
    }
    assert_eq!(rows(&sandbox, "audit/disagreements.xlsx").len(), 5);
}

#[test]
fn a_copy_of_a_workbook_is_not_another_rater() {
    let sandbox = drawn(2);
    std::fs::copy(sandbox.path(A), sandbox.path("audit/raters/a (1).xlsx")).unwrap();
    sandbox.slca("audit score audit").exits(1).says("a (1).xlsx").says("would vote twice");
}

#[test]
fn verdicts_are_read_as_people_spell_them_and_a_blank_is_not_a_no() {
    let sandbox = drawn(6);
    let yes = [" OUI ", "y", "1", "VRAI", "x", "inventé", "oui, pas dans le texte"];
    let no = ["Non.", "0", "FALSE", "pas d’hallucination", "non halluciné", "Justifié", "ok"];
    let mut verdicts = yes.into_iter().chain(no).chain(["?", "je ne sais pas", "oui ?", ""]);
    rate(&sandbox, A, |_| verdicts.next().unwrap());
    let lines: Vec<_> = rows(&sandbox, A).iter().map(|row| format!("{};{}\n", row[4], row[0].to_lowercase())).collect();
    sandbox.write("returned.csv", lines.concat());
    for workbook in [A, "returned.csv"] {
        let rates = sandbox.slca(&format!("audit score audit {workbook} --json")).exits(0).json();
        assert_eq!(["yes", "no", "unsure", "blank"].map(|key| &rates["raters"][0][key]), [7, 7, 3, 1]);
        assert_eq!(
            (share(&rates["systems"][0]["hallucinations"]), &rates["systems"][0]["unrated"]),
            ([7, 14], &1.into())
        );
    }
}

#[test]
fn a_workbook_that_cannot_be_trusted_is_refused_with_its_row() {
    let sandbox = drawn(2);
    sandbox.slca("audit score audit").exits(1).says("no workbook has a verdict yet");
    rate(&sandbox, A, |_| "no");
    let sound = rows(&sandbox, A);
    let refused = |change: fn(&mut Vec<Vec<String>>), words| {
        let mut rows = sound.clone();
        change(&mut rows);
        save(&sandbox, A, &rows);
        sandbox.slca("audit score audit").exits(1).says(words).never_says("Martin");
    };
    refused(|rows| rows[2][4] = "voir Mme Martin".into(), "row 3, column \"Verdict: hallucination?\" is not a verdict");
    refused(|rows| rows[2][4] = "0,1".into(), "is not a verdict");
    refused(|rows| rows[1][0] = "BBBBBBBBBBBB".into(), "row 2 has a verdict but no item");
    refused(|rows| rows[1][0] = rows[6][0].clone(), "only some columns are sorted");
    refused(|rows| rows.push([&rows[1][..4], &["yes".to_owned()]].concat()), "row 8 contradicts");
    sandbox.slca("audit score audit in.csv").exits(1).says("in.csv: no sheet has the columns");
    sandbox.slca("audit score run").exits(1).says("not an audit");
}

#[test]
fn runs_with_one_name_are_pooled_and_are_scored_even_after_they_move() {
    let sandbox = run_of(3);
    sandbox
        .classify(&Endpoint::start(crate::evaluating::four_verdicts), "--method all --replicate 2 --out again")
        .exits(0);
    sandbox.slca("audit draw model=run model=again --only standalone,slca --out audit --raters a --lang en").exits(0);
    rate(&sandbox, A, |row| if row[2].starts_with("Noise") { "yes" } else { "no" });
    sandbox.slca("audit draw model=run model=again --out all --raters a --lang en").exits(0);
    rate(&sandbox, "all/raters/a.xlsx", |_| "no");
    sandbox.slca("audit score all").exits(0).says("model/sca vs model/slca").never_says("#1 vs");
    std::fs::rename(sandbox.path("again"), sandbox.path("elsewhere")).unwrap();
    let rates = sandbox.slca("audit score audit --json --html page.html").exits(0).json();
    let agent = &rates["agents"][0];
    assert_eq!(rates["agents_mcnemar"][0]["only_b_right"], 6);
    assert_eq!((&agent["name"], share(&agent["hallucinations"])), (&"model/standalone".into(), [6, 18]));
}
