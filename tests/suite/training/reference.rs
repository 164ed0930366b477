//! Naive Bayes and AUC agree with scikit-learn. `make_reference.py` wrote its values.

use slca::stats::Roc;

use super::*;

#[derive(serde::Deserialize)]
struct Reference {
    rows: Vec<(String, String)>,
    new: Vec<String>,
    bayes: Vec<Vec<f32>>,
    scored: Vec<(f32, bool)>,
    auc: f64,
}

#[track_caller]
fn assert_close(ours: &[f32], theirs: &[f32]) {
    assert!(
        ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| (a - b).abs() < 1e-4),
        "{ours:?} {theirs:?}"
    );
}

#[test]
fn our_values_are_scikit_learns() {
    let reference: Reference = serde_json::from_str(include_str!("../../fixtures/training/reference.json")).unwrap();
    assert!((Roc::of(reference.scored).unwrap().area() - reference.auc).abs() < 1e-12);

    let sandbox = Sandbox::with(table(&reference.rows));
    sandbox.write("new.csv", format!("text\n{}\n", reference.new.join("\n")));
    sandbox
        .slca(&format!(
            "{TRAIN} --learner bayes --strength 2 --features words --balance none --search none --no-evaluation"
        ))
        .exits(0);
    let given = rows(&sandbox.slca("predict m new.csv").exits(0).stdout);
    assert_eq!(given.len(), reference.bayes.len());
    for (row, theirs) in given.iter().zip(&reference.bayes) {
        assert_close(&["p_meals", "p_noise", "p_waiting"].map(|class| row[class].parse().unwrap()), theirs);
    }
}
