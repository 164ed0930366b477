//! `slca predict` accounts for every row, and neither command harms a file.

use super::*;

#[test]
fn every_row_gets_its_labels_probabilities_and_words_or_a_reason() {
    let sandbox = trained(true);
    sandbox.write(
        "new.csv",
        "ref,said\nn1,the soup and bread in a long queue with a delay\nn2,\nn3,loud alarm\nn1,loud alarm\n",
    );
    sandbox.write("out.txt", "n3\n");
    sandbox.slca("predict m new.csv --text said --id ref --opt-out out.txt --out p.csv").exits(0);
    let given = rows(&sandbox.read("p.csv"));
    assert_eq!(
        Vec::from_iter(given.iter().map(|row| format!("{} {}", row["id"], row["status"]))),
        ["n1 ok", "n2 empty", "n3 excluded", "n1 ok"]
    );
    assert_eq!(
        [&given[1]["labels"], &given[2]["labels"], &given[2]["p_noise"], &given[3]["labels"]],
        ["", "", "", "noise"]
    );
    let why = BTreeMap::from_iter(given[0]["labels"].split('|').zip(given[0]["words"].split('|')));
    assert_eq!(Vec::from_iter(why.keys().copied()), ["meals", "waiting"]);
    assert!(["soup", "bread"].contains(&why["meals"].split(' ').next().unwrap()), "{why:?}");
    assert!(given[0]["p_noise"].parse::<f64>().unwrap() < 0.3);
}

#[test]
fn only_our_own_files_are_replaced_and_they_are_private() {
    let sandbox = trained(false);
    sandbox.write("gold.csv", "id,labels\nr0,meals\n");
    for command in
        ["predict m in.csv --out gold.csv", "predict m in.csv --out m", "train in.csv --label labels --out gold.csv"]
    {
        sandbox.slca(command).exits(1).says("left untouched");
    }
    assert_eq!(sandbox.read("gold.csv"), "id,labels\nr0,meals\n");
    for _ in 0..2 {
        sandbox.slca("predict m in.csv --out p.csv").exits(0);
    }
    #[cfg(unix)]
    for file in ["m", "m.html", "p.csv"] {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(sandbox.path(file).metadata().unwrap().permissions().mode() & 0o077, 0, "{file}");
    }
}

#[test]
fn a_damaged_newer_or_foreign_model_gets_a_clear_error() {
    let sandbox = trained(false);
    let model = std::fs::read(sandbox.path("m")).unwrap();
    let changed = |at: usize| [&model[..at], &[!model[at]], &model[at + 1..]].concat();
    for (bytes, message) in [
        (model[..model.len() / 2].to_vec(), "damaged"),
        (changed(model.len() - 9), "damaged"),
        (changed(slca::learn::model::Model::SIGNATURE.len()), "reads version 3"),
        (b"id,text\n".to_vec(), "not a file of the kind"),
    ] {
        sandbox.write("bad", bytes);
        sandbox.slca("predict bad in.csv --out p.csv").exits(1).says("bad: ").says(message);
    }
    assert!(!sandbox.path("p.csv").exists());
}

#[test]
fn a_model_whose_parts_do_not_fit_is_refused_even_with_a_right_checksum() {
    let sandbox = trained(false);
    let model = std::fs::read(sandbox.path("m")).unwrap();
    let (head, rest) = model.split_at(slca::learn::model::Model::SIGNATURE.len() + 4);
    // The file ends with the number of thresholds, and four bytes for each of the three.
    let body = [&rest[blake3::OUT_LEN..rest.len() - 13], &[4], &[0; 16]].concat();
    sandbox.write("m", [head, blake3::hash(&body).as_bytes(), &body].concat());
    sandbox.slca("predict m --comment soup").exits(1).says("damaged");
}
