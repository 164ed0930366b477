//! With labels that mean nothing, no figure rises above chance: nothing leaks across a split.

use super::*;

/// Each text has a word of its own and a label at random, and comes three times. A leak would score near 1.
fn meaningless(copy: impl Fn(&str, usize) -> String) -> Sandbox {
    let (mut rng, mut file) = (Rng::with_seed(3), "id,text,labels,author\n".to_owned());
    for author in 0..60 {
        let word: String = (0..9).map(|_| rng.lowercase()).collect();
        let label = ["a", "b", "b"][rng.usize(..3)];
        (0..3).for_each(|time| file += &format!("r{author}-{time},{},{label},w{author}\n", copy(&word, time)));
    }
    Sandbox::with(file)
}

#[test]
fn duplicates_never_straddle_a_split_even_with_oversampling() {
    let sandbox = meaningless(|word, time| format!("{word} stay{}", ["", "!", " ..."][time]));
    let auc = held_out(&sandbox, "--folds 3 --balance smote --learner svm", "macro_auc");
    assert!(auc < 0.65, "{auc}");
}

#[test]
fn nor_do_they_where_rows_have_several_labels_and_each_word_is_scored() {
    let sandbox = meaningless(|word, time| format!("{word} stay{}", ["", "!", " ..."][time]));
    sandbox.write("in.csv", sandbox.read("in.csv").replace(",a,", ",a|c,"));
    let auc = held_out(&sandbox, "--folds 3 --learner svm", "macro_auc");
    assert!(auc < 0.65, "{auc}");
}

#[test]
fn a_group_stays_on_one_side() {
    let sandbox = meaningless(|word, time| format!("{word} {}", FILLING[time]));
    let flags = "--folds 3 --learner svm --features words --search none";
    let (mixed, grouped) =
        (held_out(&sandbox, flags, "macro_auc"), held_out(&sandbox, &format!("{flags} --group author"), "macro_auc"));
    assert!(mixed > 0.65 && grouped < 0.6, "{mixed} {grouped}");
}

#[test]
fn a_test_file_shapes_nothing_and_its_repeats_and_new_labels_are_owned_up_to() {
    let taught = planted(60, false, 1);
    let sandbox = Sandbox::with(table(&taught));
    sandbox.slca(&format!("{TRAIN} --no-evaluation")).exits(0);
    let alone = std::fs::read(sandbox.path("m")).unwrap();

    sandbox.write(
        "test.csv",
        table(&[taught[0].clone(), ("soup".into(), "meals".into()), ("fee".into(), "bills".into())]),
    );
    let scores = &sandbox.slca(&format!("{TRAIN} --test test.csv")).exits(0).json()["evaluation"];
    assert_eq!(
        (&scores["rows"], &scores["seen_in_training"], &scores["accuracy"]),
        (&2.into(), &1.into(), &0.5.into())
    );
    assert_eq!((&scores["classes"][3]["name"], &scores["classes"][3]["recall"]), (&"bills".into(), &0.0.into()));
    assert!(alone == std::fs::read(sandbox.path("m")).unwrap());
}

#[test]
fn probabilities_are_as_sure_as_the_labels_allow() {
    // A third of the labels are drawn again, so the right probability is 2/3 + 1/9.
    let (mut rng, mut noisy) = (Rng::with_seed(5), planted(450, false, 1));
    for (_, label) in &mut noisy {
        if rng.u8(..3) == 0 {
            *label = TOPICS[rng.usize(..3)].0.into();
        }
    }
    let sandbox = Sandbox::with(table(&noisy));
    sandbox.write("new.csv", table(&planted(90, false, 2)));
    for learner in ["svm", "bayes"] {
        sandbox.slca(&format!("{TRAIN} --no-evaluation --features words --learner {learner}")).exits(0);
        let given = rows(&sandbox.slca("predict m new.csv").exits(0).stdout);
        let mean = given.iter().map(|row| row["probabilities"].parse::<f64>().unwrap()).sum::<f64>() / 90.0;
        assert!((0.68..0.86).contains(&mean), "{learner}: {mean}");
    }
}
