//! Trained classifiers on the NHS comments: their speed beside scikit-learn, and their F1.

use std::collections::BTreeSet;
use std::path::Path;

use slca::feedback::{Input, Privacy};
use slca::learn::model::{Grams, Learner, Reader};
use slca::learn::training::{Balance, Example, Examples, Holdout, LabelColumns, Search, Training};
use slca::stats::Confusion;

use crate::bench::Bench;
use crate::data::{export, nhs, rows, to_csv};
use crate::support::{Sandbox, shared};

/// Each with the strength that both sides are given.
const LEARNERS: [(Learner, f32); 3] = [(Learner::Svm, 0.5), (Learner::Logistic, 10.0), (Learner::Bayes, 20.0)];
/// In micro F1. Any further below scikit-learn, and we would not be doing the same work.
const MOST_SHORTFALL: f64 = 0.02;

type Labels = BTreeSet<String>;

pub fn time(bench: &Bench) {
    bench.write("known.csv", thinned("topics-train", bench.rows));
    bench.write("in.csv", thinned("topics-dev", bench.rows));
    beside_scikit_learn(bench);
    bench.cli("`train`, with its search and report", "train known.csv --text comment --label labels --out model");
    bench.cli("`predict`", "predict model in.csv --out labels.csv");

    // Only a model that has our categories can be an engine.
    bench.slca("classify known.csv --engine keywords --out teacher --no-report").exits(0);
    bench.cli("`train --learner svm`, from a run", "train teacher --learner svm --no-evaluation --out pupil");
    bench.cli("`classify --trained`", "classify in.csv --trained pupil --out run --no-report");
}

/// Both sides start from texts in memory.
fn beside_scikit_learn(bench: &Bench) {
    let [known, new] = ["known.csv", "in.csv"].map(|file| examples(&bench.path(file)));
    let texts = Vec::from_iter(new.iter().map(|row| &row.texts));
    let truth = Vec::from_iter(new.iter().map(|row| Labels::from_iter(row.labels.iter().cloned())));
    for (learner, strength) in LEARNERS {
        let training = Training {
            reader: Reader::new(vec![Grams::Words, Grams::Bigrams, Grams::Characters]),
            learners: vec![learner],
            balance: Balance::None,
            search: Search::None,
            strength: Some(strength),
            contrast: Some(0.0),
            seed: 0,
        };
        let theirs = bench.python("train.py", &[&learner.to_string(), &strength.to_string(), "known.csv", "in.csv"]);
        let beside = |step: &str| theirs.iter().for_each(|theirs| bench.beside("scikit-learn", &theirs[step]));
        let run = || training.run(&known, Holdout::None, None).unwrap();
        let (model, _) = bench.library(&format!("`Training::run`, {learner}"), run);
        beside("training");
        let given = bench.library(&format!("`Model::predict`, {learner}"), || model.predict(&texts));
        beside("prediction");

        if let Some(theirs) = theirs.and_then(|theirs| theirs["f1"].as_f64()) {
            let named = |classes: &[usize]| classes.iter().map(|&class| model.classes()[class].clone()).collect();
            let [ours, _] = f1(&Vec::from_iter(given.iter().map(|given| named(&given.labels))), &truth);
            assert!(ours > theirs - MOST_SHORTFALL, "{learner}: F1 {ours:.3} against {theirs:.3}");
        }
    }
}

/// Trains on each training file, and scores on its development file.
pub fn scores() {
    let sandbox = Sandbox::new();
    for name in ["themes", "topics"] {
        for part in ["train", "dev"] {
            let file = shared(&format!("data/nhs/{name}-{part}.csv"));
            sandbox.write(&format!("{part}.csv"), std::fs::read(file).unwrap());
        }
        for flags in ["", "--embeddings"] {
            let cost =
                sandbox.measure(&format!("train train.csv --text text --label labels --out m --no-report {flags}"));
            sandbox.slca("predict m dev.csv --text text --id id --out given.csv").exits(0);
            let [micro, mean] = f1(&labels(&sandbox.path("given.csv")), &labels(&sandbox.path("dev.csv")));
            println!("  {name} {flags:<12} micro F1 {micro:.3}, macro F1 {mean:.3}; {:.1} s of CPU", cost.cpu);
        }
    }
}

/// An export in which each copy of a comment lacks some words at random, so that it is no duplicate.
fn thinned(file: &str, rows: usize) -> Vec<u8> {
    let (comments, mut random) = (nhs(&[file]), fastrand::Rng::with_seed(0));
    let thin = |[text, labels]: &[String; 2]| {
        let words = text.split_whitespace().enumerate().filter(|(at, _)| *at == 0 || random.u8(..5) > 0);
        [Vec::from_iter(words.map(|(_, word)| word)).join(" "), labels.clone()]
    };
    to_csv(export(&Vec::from_iter(comments.iter().cycle().take(rows).map(thin)), rows))
}

fn examples(file: &Path) -> Vec<Example> {
    let columns = LabelColumns { label: "labels".into(), group: None, blank_is_none: false };
    Examples::read(Input { files: vec![file.into()], ..Input::default() }, &Privacy::default(), &columns).unwrap().rows
}

fn labels(file: &Path) -> Vec<Labels> {
    rows(file).iter().map(|row| row["labels"].split_terminator('|').map(String::from).collect()).collect()
}

/// Micro and macro.
fn f1(given: &[Labels], truth: &[Labels]) -> [f64; 2] {
    assert_eq!(given.len(), truth.len());
    let confusion = |class: &String| {
        let rows = given.iter().zip(truth).map(|(given, truth)| (given.contains(class), truth.contains(class)));
        rows.map(|(given, truly)| Confusion::from_totals(1, truly.into(), given.into(), (given && truly).into())).sum()
    };
    let each: Vec<Confusion> =
        BTreeSet::from_iter(given.iter().chain(truth).flatten()).into_iter().map(confusion).collect();
    let mean = each.iter().filter_map(|class| class.f1()).sum::<f64>() / each.len() as f64;
    [each.into_iter().sum::<Confusion>().f1().unwrap(), mean]
}
