//! CSV, plain text and JSON Lines.

use proptest::prelude::*;
use slca::feedback::table::Table;
use slca::feedback::{Feedback, NoticeKind};

use super::{Export, mask, seeded};

#[test]
fn every_usual_encoding_gives_the_same_text() {
    let table = "id;commentaire\r\n1;Même l’accueil coûte 5 £\r\n";
    let utf16: Vec<u8> = format!("\u{feff}{table}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let legacy = encoding_rs::WINDOWS_1252.encode(table).0.into_owned();
    for bytes in [table.into(), format!("\u{feff}{table}").into(), utf16, legacy] {
        assert_eq!(Export::csv(bytes).texts(), ["Même l’accueil coûte 5 £"]);
    }
    assert_eq!(Export::csv(b"id,text\n1,\xA35 parking\n").texts(), ["£5 parking"]);
    let gbk = encoding_rs::GBK.encode("编号,投诉内容\n1,等待时间太长了，医生态度差\n").0;
    assert_eq!(Export::csv(gbk).texts(), ["等待时间太长了，医生态度差"]);
}

#[test]
fn an_accent_far_into_the_file_decides_its_encoding() {
    let bytes = [b"id;avis\n".as_slice(), &b"1;rapide\n".repeat(30_000), b"2;tr\xE8s bien\n"].concat();
    assert_eq!(Export::csv(bytes).texts().last().unwrap(), "très bien");
}

#[test]
fn garbled_text_is_reported() {
    let export = Export::csv("id;avis\n1;trop Ã©levÃ©\n2;#NAME?\n3;bien\n");
    assert_eq!(export.notices(), [(NoticeKind::DamagedText, vec![2, 3])]);
}

#[test]
fn rows_are_numbered_as_in_a_spreadsheet() {
    let export = Export::csv("Enquête 2025\r\n\r\nid;avis\r\n1;\"a\r\nb\"\r\n\r\n;\r\n2;c");
    assert_eq!(export.each(|comment| comment.source.row), [4, 7]);
    assert_eq!(export.texts(), ["a\nb", "c"]);
    assert_eq!(export.notices(), [(NoticeKind::TitleRows, vec![1])]);
}

#[test]
fn a_single_column_is_never_cut() {
    let lines =
        ["Service, accueil parfaits", "Froid, bruyant", "Staff, service, ward, all brilliant", "Bien; merci, à tous"];
    for name in ["avis.txt", "avis.csv"] {
        for header in ["", "Commentaire\n", "# Export\n# Mars\nVerbatim\n"] {
            let export = Export::new(name, format!("{header}{}", lines.join("\n")));
            assert_eq!(export.texts(), lines, "{name} with {header:?}");
        }
    }
}

#[test]
fn plain_text_keeps_its_quotation_marks() {
    let lines = ["\"Parfait", "Repas froid", "dit-il\""];
    assert_eq!(Export::new("avis.txt", lines.join("\n")).texts(), lines);
}

#[test]
fn a_text_file_with_tabs_is_a_table() {
    assert_eq!(Export::new("avis.txt", "N°\tAvis\n1\tFroid, bruyant\n").texts(), ["Froid, bruyant"]);
}

#[test]
fn a_repeated_header_is_not_a_comment() {
    assert_eq!(Export::csv("id,avis\n1,bien\n\u{feff}id,avis\n2,mal\n").texts(), ["bien", "mal"]);
}

#[test]
fn an_unbalanced_quote_stops_the_job() {
    for rest in ["\n3,bien\n", "\n3,\"bien, merci\"\n", ""] {
        let error = Export::csv(format!("id,avis\n1,bien\n2,\"Dupont{rest}")).error();
        assert!(error.starts_with("avis.csv: row 3, column 2: a quotation mark"), "{error}");
    }
}

#[test]
fn two_stray_quotes_that_pair_up_are_reported() {
    let export = Export::csv("id,avis,note\n1,\"bien,4\n2,mal,1\n3,écran de 12\",3\n");
    assert_eq!(export.notices(), [(NoticeKind::RowsInsideCell, vec![2])]);
}

#[test]
fn a_patients_own_quotation_marks_are_kept() {
    let export = Export::csv("id, avis\n1,\"Parfait\" dit-elle\n2, \"froid, fade\"\n");
    assert_eq!(export.texts(), ["\"Parfait\" dit-elle", "froid, fade"]);
}

#[test]
fn a_row_with_too_many_cells_stops_the_job() {
    for row in ["2,froid, fade,Urgences", "2,froid, fade,"] {
        let error = Export::csv(format!("id,avis,service\n1,bien,Urgences\n{row}\n")).error();
        assert!(error.starts_with("avis.csv: row 3 has 4 cells for 3 columns."), "{error}");
    }
    assert_eq!(Export::csv("id,avis\n1,bien,\n2,mal,\n").texts(), ["bien", "mal"]);
}

#[test]
fn a_row_with_too_few_cells_is_reported() {
    let export = Export::csv("id,avis,service\n1,bien,Urgences\n2,mal\n");
    assert_eq!(export.notices(), [(NoticeKind::ShortRow, vec![3])]);
}

#[test]
fn the_rest_of_a_comment_is_never_taken_for_a_ward_or_an_id() {
    for file in [
        "service;avis;date\nCardio;bien;14/03/2025\nCardio;froid\nMme Durand est tombée;14/03/2025\n",
        "id;avis;service\n1;bien;Cardio\n2;merci à\nDurand;Cardio\n",
        "id;service;avis\n1;Cardio;bien\n2;Cardio;froid\n3 chutes de Mme Durand\n",
    ] {
        let error = Export::csv(file).error();
        assert!(error.starts_with("avis.csv: row 4 seems to be the rest of the comment above it"), "{error}");
    }
    for blanks_left_out in [
        "id;avis;service\n1;bien;Cardio\n2;froid\n3;bruit\n4;bien;Cardio\n",
        "service;avis;date\nSoins de suite;bien;14/03/2025\nCardio;froid\nSoins de suite;bruit\nCardio;bien;14/03/2025\n",
        "service;avis;date\nSoins de suite;bien\nCardio;froid\nNeuro;bruit\nORL;bien\n",
    ] {
        assert_eq!(Export::csv(blanks_left_out).texts(), ["bien", "froid", "bruit", "bien"]);
    }
}

#[test]
fn json_lines_may_add_a_key_on_any_line() {
    let lines = "{\"text\":\"bien\",\"id\":7}\n\n{\"id\":\"008\",\"text\":null,\"ward\":\"A\"}\n";
    let rows = Export::new("avis.jsonl", lines).each(|c| (c.id.0, c.ward, c.source.row));
    assert_eq!(rows, [("7".into(), None, 1), ("008".into(), Some("A".into()), 3)]);
    let error = Export::new("avis.jsonl", "{\"text\":\"bien\"}\n\"Dupont\"\n").error();
    assert!(error.contains("line 2") && !error.contains("Dupont"), "{error}");
}

#[test]
fn other_files_are_refused_for_what_they_are() {
    assert!(Export::new("avis.xls", "<html><table>").error().contains("a web page"));
    assert!(Export::csv([1, 0, 2, 0, 3, 0]).error().contains("binary data"));
    assert!(Export::csv("\n \n").error().contains("empty"));
    assert_eq!(Export::csv("id,avis\n").notices(), [(NoticeKind::NoRows, vec![])]);
}

#[test]
fn comments_can_be_streamed_again_until_the_file_changes() {
    fn shared<T: Send + Sync>(value: T) -> T {
        value
    }
    let export = Export::csv("avis\nbien\nbien\n");
    let feedback = shared(Feedback::open(&export.input).unwrap());
    let read = || feedback.comments(&mask).collect::<Result<Vec<_>, _>>();
    assert_eq!(read().unwrap(), read().unwrap());
    export.write("avis.csv", "avis\nautre chose\n");
    assert!(read().unwrap_err().to_string().contains("changed"));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn what_a_csv_writer_writes_is_read_back(
        rows in prop::collection::vec(["[aé,;\t\"\r\n ]{0,12}", "[aé,;\t\"\r\n ]{0,12}"], 1..8),
        separator in prop::sample::select(b",;\t".as_slice()),
    ) {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        writer.write_record(["left", "n", "right"]).unwrap();
        for [left, right] in &rows {
            writer.write_record([left, "1", right]).unwrap();
        }
        let export = Export::csv(writer.into_inner().unwrap());
        let table = Table::open(&export.input.files[0], None, &["left"]).unwrap();
        let read: Vec<_> = table.rows().map(Result::unwrap).collect();
        prop_assert_eq!(read.len(), rows.len());
        for ((row, [left, right]), number) in read.iter().zip(&rows).zip(2..) {
            prop_assert_eq!((row.number(), row.get(0), row.get(2)), (number, left.trim(), right.trim()));
        }
    }
}
