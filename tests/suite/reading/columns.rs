//! Headers, and the role of each column.

use slca::feedback::NoticeKind;

use super::Export;

#[test]
fn usual_names_need_no_flag() {
    let export = Export::csv(
        "N°;NOM;Date de naissance;Date d'entrée;DATE DE SORTIE;UF;Service;Note (/10);Q1 - Points positifs;points_negatifs\n\
         1;Dupont;01/01/1970;01/03/2025;04/03/2025;1204;Urgences;8;bien;froid\n",
    );
    let summary = export.survey().files[0].to_string();
    assert_eq!(
        summary.split_once(": ").unwrap().1,
        "1 row, read with --positive \"Q1 - Points positifs\" --negative \"points_negatifs\" \
         --id \"N°\" --date \"DATE DE SORTIE\" --ward \"Service\" --rating \"Note (/10)\" \
         --date-order day-first. Left out: NOM, Date de naissance, Date d'entrée, UF."
    );
    assert!(export.comments()[0].kept.is_empty());
}

#[test]
fn a_question_column_is_not_the_comment() {
    let export = Export::csv("id,question,text\n1,What went well?,Kind staff\n");
    assert_eq!(export.texts(), ["Kind staff"]);
}

#[test]
fn a_question_may_be_the_columns_name() {
    let export = Export::csv("Qu’avez-vous retenu de positif au cours de votre séjour ?;id\nTout;1\n");
    assert_eq!(export.comments()[0].texts.positive.as_ref().unwrap().as_str(), "Tout");
}

#[test]
fn one_box_is_not_read_without_the_other() {
    let export = Export::csv("service;Points positifs;Ce qui vous a déplu\nCardio;;je suis tombé du lit\n");
    assert!(export.error().contains("\"Points positifs\" is one of two boxes"), "{}", export.error());
    assert_eq!(export.with(|input| input.columns.negative = Some("3".into())).texts(), ["|je suis tombé du lit"]);
    let three = Export::csv("Points positifs;Points négatifs;Autres commentaires\nbien;froid;bruit\n");
    assert_eq!(three.texts(), ["bruit|bien|froid"]);
}

#[test]
fn a_patients_number_is_an_id_only_when_asked() {
    assert_eq!(Export::csv("N° patient;avis\n8001234567;bien\n").columns().id, None);
}

#[test]
fn a_column_of_scores_is_not_the_comment() {
    assert_eq!(Export::csv("avis,commentaire\n4,bien\n").texts(), ["bien"]);
}

#[test]
fn equal_candidates_need_a_flag() {
    let export = Export::csv("id;Commentaire;Verbatim\n1;bien;mal\n");
    assert_eq!(
        export.error(),
        "avis.csv: several columns could be meant: Commentaire, Verbatim. \
         Columns: id, Commentaire, Verbatim. Choose one with --text."
    );
    assert_eq!(export.text_column("VERBATIM").texts(), ["mal"]);
}

#[test]
fn a_possible_column_of_comments_is_not_left_out_in_silence() {
    let export = Export::csv("pros,cons,remarks\nkind,cold,checked\nquick,loud,\n");
    assert_eq!(export.texts(), ["kind|cold", "quick|loud"]);
    assert_eq!(export.notices(), [(NoticeKind::CommentsLeftOut, vec![2])]);
}

#[test]
fn a_missing_column_lists_the_others() {
    assert_eq!(
        Export::csv("Date;Service;Points positifs\n").text_column("Commentaire").error(),
        "avis.csv: no column \"Commentaire\". Columns: Date, Service, Points positifs. \
         Choose one with --text."
    );
}

#[test]
fn two_columns_of_one_name_are_told_apart_by_number() {
    let table = "id,avis,avis\n1,bien,mal\n";
    assert!(Export::csv(table).text_column("avis").error().contains("columns 2 and 3"));
    assert_eq!(Export::csv(table).text_column("3").texts(), ["mal"]);
}

#[test]
fn an_empty_name_turns_recognition_off() {
    let export = Export::csv("id,avis\n1,bien\n").with(|input| input.columns.id = Some(String::new()));
    assert_eq!(export.columns().id, None);
}

#[test]
fn a_first_row_of_data_is_neither_shown_nor_lost() {
    for table in [
        "1;Dupont est odieux\n2;bien\n",
        "A1,Dupont est odieux,negative\nA2,bien,positive\n",
        "Service 1\tDupont est odieux\nService 2\tbien\n",
    ] {
        for export in [Export::csv(table), Export::csv(table).text_column("avis")] {
            let error = export.error();
            assert!(error.contains("No header row") && !error.contains("Dupont"), "{error}");
        }
        assert_eq!(Export::csv(table).text_column("2").texts(), ["[NOM] est odieux", "bien"]);
    }
}

#[test]
fn an_unusual_name_over_a_single_column_is_not_classified() {
    let table = "Ressenti\nRepas froid\n";
    assert!(Export::csv(table).error().contains("row 1 could be the column's name"));
    assert_eq!(Export::csv(table).text_column("ressenti").texts(), ["Repas froid"]);
    assert_eq!(Export::csv(table).text_column("1").texts(), ["Ressenti", "Repas froid"]);
}

#[test]
fn kept_columns_are_carried_as_they_are_but_comments_cannot_be_kept() {
    let keeping =
        |name: &str| Export::csv("Médecin,avis\nDupont,bien\n").with(|input| input.columns.keep = vec![name.into()]);
    assert_eq!(keeping("medecin").comments()[0].kept["Médecin"], "Dupont");
    assert!(keeping("avis").error().contains("without pseudonymising"));
}

#[test]
fn each_file_has_its_own_columns() {
    let export = Export::csv("id;avis\n1;bien\n").and("b.tsv", "review\tid\nkind\t2\n");
    assert_eq!(export.texts(), ["bien", "kind"]);
}
