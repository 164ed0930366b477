//! What needs no model: reading tables, masking, and the keywords engine.

use std::hint::black_box;

use slca::feedback::pseudonymise::Pseudonymiser;
use slca::feedback::table::Table;

use crate::bench::Bench;
use crate::data::{export, nhs, to_csv};

const KEYWORDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/lexicon/keywords/en.yaml");

pub fn time(bench: &Bench) {
    // The masking rules were tuned on the training files.
    let comments = nhs(&["themes-dev", "topics-dev"]);
    bench.write("in.csv", to_csv(export(&comments, bench.rows)));
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet_with_low_memory().unwrap();
    (0..).zip(export(&comments, bench.rows)).for_each(|(row, cells)| _ = sheet.write_row(row, 0, cells).unwrap());
    book.save(bench.path("in.xlsx")).unwrap();

    for (format, peer) in [("csv", "Polars"), ("xlsx", "python-calamine")] {
        let file = format!("in.{format}");
        let read =
            || Table::open(&bench.path(&file), None, &[]).unwrap().rows().map(Result::unwrap).map(black_box).count();
        assert_eq!(bench.library(&format!("`Table::rows`, {format}"), read), bench.rows);
        beside(bench, peer, &["reading.py", &file]);
        bench.cli(&format!("`pseudonymise`, {format}"), &format!("pseudonymise {file} --out {format}.csv"));
    }
    bench.library("`Pseudonymiser::mask`", || {
        let pseudonymiser = Pseudonymiser::default();
        comments.iter().cycle().take(bench.rows).for_each(|[text, _]| _ = black_box(pseudonymiser.mask(text)));
    });
    beside(bench, "scrubadub", &["masking.py", "in.csv"]);
    bench.cli("`classify --engine keywords`", "classify in.csv --engine keywords --out run --no-report");
    beside(bench, "Hyperscan", &["keywords.py", "in.csv", KEYWORDS]);
}

fn beside(bench: &Bench, peer: &'static str, command: &[&str]) {
    if let Some(theirs) = bench.python(command[0], &command[1..]) {
        assert_eq!(theirs["rows"], bench.rows);
        bench.beside(peer, &theirs);
    }
}
