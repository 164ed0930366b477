//! The features, classifier and model files, on data with a planted structure.

use super::classifier::{Classifier, Outputs, Sample, Training};
use super::features::{Features, Term, Vocabulary, n_grams};
use super::stored::{Error, Stored};
use serde::{Deserialize, Serialize};

#[derive(Debug, Serialize, Deserialize)]
struct Model(Classifier);

impl Stored for Model {
    const KIND: &'static str = "test-model";
    const VERSION: u32 = 1;
}

/// Points around four corners, in class 1 where the signs differ: no line separates them.
fn corners() -> Vec<(Features, usize)> {
    let mut rng = fastrand::Rng::with_seed(1);
    let point = |_| {
        let signs = [rng.bool(), rng.bool()];
        let dense = signs.repeat(4).iter().map(|&sign| if sign { 1.0 } else { -1.0 } + rng.f32() * 0.2).collect();
        (Features { dense, sparse: Vec::new() }, usize::from(signs[0] != signs[1]))
    };
    (0..400).map(point).collect()
}

fn fit(points: &[(Features, usize)], hidden: usize, seed: u64) -> Classifier {
    let samples = points.iter().map(|(features, class)| Sample { features, classes: vec![*class], weight: 1.0 });
    let training = Training { hidden, seed, dense_rate: 0.02, ..Training::default() };
    training.fit(Outputs::Grouped(vec![0, 1]), 0, &Vec::from_iter(samples))
}

fn right(classifier: &Classifier, points: &[(Features, usize)]) -> usize {
    let probabilities = classifier.predict(&Vec::from_iter(points.iter().map(|(features, _)| features)));
    points.iter().zip(probabilities).filter(|((_, class), probabilities)| probabilities[*class] > 0.5).count()
}

#[test]
fn a_hidden_layer_learns_what_no_line_separates() {
    let points = corners();
    assert_eq!(right(&fit(&points, 16, 1), &points), 400);
    assert!(right(&fit(&points, 0, 1), &points) < 330);
}

#[test]
fn the_seed_alone_sets_the_weights() {
    let points = corners();
    assert_eq!(fit(&points, 16, 1), fit(&points, 16, 1));
    assert_ne!(fit(&points, 16, 1), fit(&points, 16, 2));
}

#[test]
fn n_grams_carry_several_labels_over_to_a_misspelt_text() {
    let rows = [("repas froids", vec![0]), ("chambre bruyante", vec![1]), ("bonne journée", vec![])];
    let vocabulary = Vocabulary::fit(rows.iter().map(|(text, _)| n_grams(text).concat()), 1);
    let read = |text| Features { sparse: vocabulary.tf_idf(&n_grams(text)), dense: Vec::new() };
    let features = rows.each_ref().map(|(text, _)| read(text));
    let samples = features.iter().zip(&rows).map(|(features, (_, classes))| Sample {
        features,
        classes: classes.clone(),
        weight: 1.0,
    });
    let training = Training { epochs: 400, ..Training::default() };
    let classifier = training.fit(Outputs::Independent(2), vocabulary.size(), &Vec::from_iter(samples));

    let found = classifier.predict(&[&read("REPAS FROIDD, chambres bruyante"), &read("journee")]);
    assert!(found[0].iter().all(|&probability| probability > 0.3), "{found:?}");
    assert!(found[1].iter().all(|&probability| probability < 0.1), "{found:?}");
}

#[test]
fn tf_idf_is_scikit_learns() {
    #[derive(Deserialize)]
    struct Reference {
        rows: Vec<(String, String)>,
        new: Vec<String>,
        tf_idf: Vec<Vec<f32>>,
    }
    let reference: Reference =
        serde_json::from_str(include_str!("../../tests/fixtures/training/reference.json")).unwrap();
    let terms = |text: &str| Vec::from_iter(text.split(' ').map(|word| Term::new(0, &[word])));
    let vocabulary = Vocabulary::fit(reference.rows.iter().map(|(text, _)| terms(text)), 2);
    for (text, theirs) in reference.new.iter().zip(&reference.tf_idf) {
        let mut ours = Vec::from_iter(vocabulary.tf_idf(&[terms(text)]).into_iter().map(|(_, value)| value));
        ours.sort_by(f32::total_cmp);
        assert_eq!(ours.len(), theirs.len());
        assert!(ours.iter().zip(theirs).all(|(a, b)| (a - b).abs() < 1e-4), "{ours:?} {theirs:?}");
    }
}

#[test]
fn a_stored_model_reads_back_and_other_bytes_are_refused() {
    let points = corners();
    let bytes = Model(fit(&points, 16, 1)).to_bytes();
    assert_eq!(right(&Model::from_bytes(&bytes).unwrap().0, &points), 400);

    let refusal = |bytes: &[u8]| Model::from_bytes(bytes).unwrap_err();
    let altered = |at: usize| [&bytes[..at], &[bytes[at] ^ 2], &bytes[at + 1..]].concat();
    assert_eq!(refusal(b"id,text"), Error::OtherKind("test-model"));
    assert_eq!(refusal(&altered(Model::KIND.len())), Error::OtherVersion { expected: 1, found: 3 });
    assert_eq!(refusal(&altered(bytes.len() - 9)), Error::Damaged);
    assert_eq!(refusal(&bytes[..bytes.len() / 2]), Error::Damaged);
}
