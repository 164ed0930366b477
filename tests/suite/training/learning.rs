//! Every learner finds a planted structure, and bad data gets a plain message.

use super::*;

#[test]
fn every_learner_finds_planted_topics_with_one_label_or_several() {
    for several in [false, true] {
        let sandbox = Sandbox::with(table(&planted(120, several, 1)));
        sandbox.write("test.csv", table(&planted(60, several, 2)));
        for learner in ["svm", "logistic", "bayes", "nmf-bayes --strength 12", "lstm --strength 4 --search none"] {
            let f1 = held_out(&sandbox, &format!("--test test.csv --features words --learner {learner}"), "micro_f1");
            assert!(f1 > 0.8, "{learner}, several: {several}: {f1}");
            sandbox.slca("predict m --comment soup").exits(0).says("meals").says("soup");
        }
    }
}

#[test]
fn smote_and_weights_recover_a_class_that_naive_bayes_would_drown() {
    let mut rare = 0;
    let mut few = planted(240, false, 1);
    few.retain(|(_, label)| {
        rare += usize::from(label == "noise");
        label != "noise" || rare <= 6
    });
    let sandbox = Sandbox::with(table(&few));
    sandbox.write("test.csv", table(&planted(60, false, 2)));
    let flags = "--test test.csv --learner bayes --strength 0.5 --features words --search none --balance";
    let [none, weights, smote] =
        ["none", "weights", "smote"].map(|how| held_out(&sandbox, &format!("{flags} {how}"), "macro_f1"));
    assert!(none < 0.7 && weights > 0.85 && smote > 0.85, "{none} {weights} {smote}");
}

#[test]
fn a_labels_own_name_teaches_it() {
    let sandbox = trained(false);
    for (label, _) in TOPICS {
        assert!(sandbox.slca(&format!("predict m --comment {label}")).exits(0).stdout.starts_with(label));
    }
}

#[test]
fn meanings_carry_a_model_to_words_that_it_never_saw_and_name_them() {
    // Common words, which the table holds.
    let unseen = [
        ("breakfast", "meals"),
        ("légumes", "meals"),
        ("午餐", "meals"),
        ("sound", "noise"),
        ("bruit", "noise"),
        ("声音", "noise"),
        ("slow", "waiting"),
        ("retard", "waiting"),
        ("等待", "waiting"),
    ];
    for several in [false, true] {
        let sandbox = Sandbox::with(table(&planted(90, several, 1)));
        sandbox.write("new.csv", table(&unseen.map(|(text, label)| (text.to_owned(), label.to_owned()))));
        let right = |flags| {
            sandbox.slca(&format!("{TRAIN} --no-evaluation --learner svm {flags}")).exits(0);
            let given = rows(&sandbox.slca("predict m new.csv").exits(0).stdout);
            given
                .iter()
                .zip(unseen)
                .filter(|(row, (word, label))| row["labels"] == *label && row["words"] == *word)
                .count()
        };
        let (with, without) = (right(""), right("--features words,characters"));
        assert!(with >= 7 && without <= 4, "several: {several}: {with} and {without}");
    }
}

#[test]
fn the_same_seed_gives_the_same_model_on_any_number_of_threads() {
    let sandbox = Sandbox::with(table(&planted(45, true, 1)));
    let model = |threads, seed| {
        let flags = format!(
            "{TRAIN} --search genetic --learner svm --features words,meanings --balance smote --no-evaluation --seed {seed}"
        );
        sandbox.slca_with(&[("RAYON_NUM_THREADS", threads)], &flags).exits(0);
        std::fs::read(sandbox.path("m")).unwrap()
    };
    let first = model("1", 7);
    assert!(first == model("3", 7) && first != model("1", 8));
}

#[test]
fn chinese_is_cut_into_words_and_its_names_are_masked() {
    let topics = [("沟通", ["态度", "解释", "语气"]), ("管理", ["排队", "挂号", "收费"])];
    let fillers = ["今天", "昨天", "上午", "下午", "晚上"];
    let rows = Vec::from_iter((0..30).map(|row| {
        let (label, words) = topics[row % 2];
        (format!("{}找王建国医生，{}有问题", fillers[row % 5], words[row % 3]), label.to_owned())
    }));
    let sandbox = Sandbox::with(table(&rows));
    assert!(held_out(&sandbox, "", "accuracy") > 0.8);
    assert!(sandbox.read("m.html").contains(">排队<"));

    sandbox.write("names.txt", "阿依古丽\n");
    sandbox.write(
        "new.csv",
        "text\n患者李小明投诉王建国医生，电话138 1234 5678，身份证33010619900101123X。阿依古丽说很多护士都很好\n",
    );
    sandbox
        .slca("pseudonymise new.csv --names names.txt")
        .exits(0)
        .says("患者[NOM]投诉[NOM]医生，电话[TEL]，身份证[NUMERO]。[NOM]说很多护士都很好");
}

#[test]
fn a_chinese_name_that_stands_alone_is_masked_and_words_like_one_are_not() {
    let named = ["张伟对我很凶", "昨天李秀英打针很疼", "感谢欧阳娜娜", "是周建华让我等的", "我和陈静、王小明一起来"];
    let plain =
        ["早高峰排队太久", "我有高血压和黄疸", "方法不对，过程很长", "一张小床，白天很吵", "从金华来，周一马上住院"];
    let sandbox = Sandbox::with(format!("text\n{}\n{}\n", named.join("\n"), plain.join("\n")));
    let masked = sandbox.slca("pseudonymise in.csv").exits(0).stdout;
    let wanted = ["[NOM]对我很凶", "昨天[NOM]打针很疼", "感谢[NOM]", "是[NOM]让我等的", "我和[NOM]、[NOM]一起来"];
    for text in wanted.into_iter().chain(plain) {
        assert!(masked.contains(text), "{text}: {masked}");
    }
}

#[test]
fn the_report_has_every_part_and_no_name_stop_word_or_markup_of_the_data() {
    let mut rows = planted(90, false, 1);
    for (text, label) in rows.iter_mut().filter(|(_, label)| label == "meals") {
        (*text, *label) = (format!("{text} said Dr Whitcombe"), "<img src=x>".into());
    }
    let sandbox = Sandbox::with(table(&rows));
    sandbox.write("stop.txt", "Soup\ntray\n");
    sandbox.slca(&format!("{TRAIN} --stop-words stop.txt")).exits(0);
    let page = sandbox.read("m.html");
    for part in ["Precision", "Naive Bayes", "AUC 1.00", "Rows are the right labels", ">bread<", "&lt;img"] {
        assert!(page.contains(part), "{part}");
    }
    for absent in ["hitcombe", ">name<", ">nom<", ">soup<", "<img"] {
        assert!(!page.contains(absent), "{absent}");
    }
    sandbox.slca(&format!("{TRAIN} --lang fr")).exits(0);
    assert!(sandbox.read("m.html").contains("Courbes ROC"));
}

#[test]
fn data_that_teaches_nothing_gets_a_plain_message() {
    let sandbox = Sandbox::with(table(&planted(9, false, 1)));
    sandbox.slca(TRAIN).exits(1).says("at least 10");
    sandbox.write("in.csv", table(&planted(30, false, 1)) + "x,soup,\ny,,meals\n");
    sandbox.slca(TRAIN).exits(0).says("30 labelled; left out: 1 unlabelled, 1 empty");
    sandbox.slca("train in.csv --out m").exits(2).says("--label");
    sandbox.slca("train in.csv --label kind --out m").exits(1).says("no column \"kind\"").says("--label");
    sandbox.slca("train in.csv --label id --out m").exits(1).says("too many");
    sandbox.write("in.csv", table(&Vec::from_iter(planted(30, false, 1).into_iter().map(|row| (row.0, "a".into())))));
    sandbox.slca(TRAIN).exits(1).says("at least 2");
    sandbox
        .write("in.csv", table(&Vec::from_iter(planted(30, false, 1).into_iter().map(|row| ("same".into(), row.1)))));
    sandbox.slca(TRAIN).exits(1).says("too few different texts");
}

#[test]
#[ignore = "needs the encoder"]
fn embeddings_carry_a_model_to_words_that_it_never_saw() {
    let sandbox = Sandbox::with(table(&planted(90, false, 1)));
    sandbox.slca(&format!("{TRAIN} --embeddings --learner svm")).exits(0);
    // Phrases, since a lone word can be carried off by the letters that it happens to share.
    let unseen = [
        ("la nourriture du déjeuner", "meals"),
        ("un plat de légumes et un fromage", "meals"),
        ("la viande et le pain", "meals"),
        ("un vacarme assourdissant", "noise"),
        ("beaucoup de bruit et de cris", "noise"),
        ("les voisins ronflent très fort", "noise"),
        ("une attente interminable", "waiting"),
        ("trois heures de retard", "waiting"),
        ("il faut patienter longtemps", "waiting"),
    ];
    sandbox.write("new.csv", table(&unseen.map(|(text, label)| (text.to_owned(), label.to_owned()))));
    sandbox.slca("predict m new.csv --out labels.csv").exits(0);
    let predicted = rows(&sandbox.read("labels.csv"));
    let right = predicted.iter().zip(unseen).filter(|(row, (_, label))| row["labels"] == *label).count();
    assert!(right >= 7, "chance gives 3 of 9: {predicted:?}");
}

#[test]
fn a_labels_letter_case_and_separator_do_not_count() {
    let rows = planted(90, true, 1);
    let respell = |(index, (text, labels)): (usize, &(String, String))| {
        (text.clone(), if index % 5 == 0 { labels.to_uppercase().replace('|', "; ") } else { labels.clone() })
    };
    let respelt = Vec::from_iter(rows.iter().enumerate().map(respell));
    let [clean, untidy] = [rows, respelt].map(|rows| {
        let sandbox = Sandbox::with(table(&rows));
        sandbox.slca(&format!("{TRAIN} --learner bayes --no-evaluation")).exits(0);
        std::fs::read(sandbox.path("m")).unwrap()
    });
    assert!(clean == untidy);
}
