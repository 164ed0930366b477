//! Opt-outs and the length limit.

use slca::feedback::{Exclusion, NoticeKind, Standing, Texts};

use super::Export;

const TABLE: &str = "id,service,avis\n0042,A,bien\nAb 7,A,mal\n43,A,froid\n123456789012345678,A,long\n";

fn listing(table: &str, list: &str) -> Export {
    let export = Export::csv(table);
    let path = export.write("refus.csv", list);
    export.with(|input| input.opt_out_ids = Some(path))
}

fn opted_out(export: &Export) -> Vec<bool> {
    export.each(|comment| comment.standing == Standing::Excluded(Exclusion::OptedOut))
}

#[test]
fn a_list_matches_however_it_was_saved() {
    for list in [
        "0042\nAb 7\n",
        "42\n AB7 \n",
        "42.0\nab-7",
        "ID\n42\nab7\n",
        "Patients opposés\n42\nab7\n",
        "42, ab7",
        "Nom;IPP\nDupont;42\nMartin;ab7\n",
        "ab7;refus\n42;courrier\n",
        "id,lit\n42,43\nab7,1\n",
    ] {
        assert_eq!(opted_out(&listing(TABLE, list)), [true, true, false, false], "{list:?}");
    }
    assert_eq!(opted_out(&listing(TABLE, "123456789012345000")), [false, false, false, true]);
}

#[test]
fn an_opted_out_row_carries_no_text_date_or_ward() {
    let export = listing("id,date,service,note,avis,lit\n1,2025-03-04,A,4,bien,12\n", "1")
        .with(|input| input.columns.keep = vec!["lit".into()]);
    let comment = export.comments().remove(0);
    assert_eq!((comment.id.0.as_str(), comment.source.row), ("1", 2));
    assert_eq!((comment.date, comment.ward, comment.rating), (None, None, None));
    assert_eq!((comment.texts, comment.kept.len()), (Texts::default(), 0));
}

#[test]
fn what_a_list_cannot_settle_is_reported() {
    assert_eq!(
        listing("id,avis\n1,bien\n,mal\n", "id\n1\n99\n").notices(),
        [
            (NoticeKind::MissingId, vec![3]),
            (NoticeKind::OptOutUnchecked, vec![3]),
            (NoticeKind::OptOutUnmatched, vec![3]),
        ]
    );
}

#[test]
fn a_list_that_cannot_be_applied_stops_the_job() {
    assert!(listing("avis\nbien\n", "1").error().contains("--id"));
    assert!(listing(TABLE, "1,23457E+11").error().starts_with("refus.csv, row 1: a spreadsheet"));
    assert!(listing(TABLE, "").error().contains("empty"));
}

#[test]
fn in_a_column_anything_but_no_is_a_refusal() {
    let export = Export::csv("avis,Opposition\na,\nb,NON\nc,oui\nd,x\n");
    assert_eq!(opted_out(&export), [false, false, true, true]);
    assert_eq!(export.notices(), [(NoticeKind::UnclearOptOut, vec![5])]);
}

#[test]
fn in_a_consent_column_anything_but_yes_is_a_refusal() {
    let export = Export::csv("avis,Consentement\na,\nb,non\nc,oui\n")
        .with(|input| input.columns.opt_out = Some("consentement".into()));
    assert_eq!(opted_out(&export), [true, true, false]);
}

#[test]
fn an_overlong_comment_is_set_aside_whole() {
    let export = Export::csv("avis\nété\nétés\n").with(|input| input.max_chars = Some(3));
    assert_eq!(export.each(|c| c.standing), [Standing::Ready, Standing::Excluded(Exclusion::TooLong)]);
    assert_eq!(export.texts(), ["été", "étés"]);
    assert_eq!(export.notices(), [(NoticeKind::TooLong, vec![3])]);
}
