//! `slca drivers` on simulated codes, beside statsmodels with factor_analyzer, whose figures it must equal.

use slca::analysis::drivers::{Coded, Columns, Drivers, Options};

use crate::bench::Bench;
use crate::support::{gaps, planted_scores};

const CODES: usize = 41;
const DRIVERS: &str = "drivers known.csv --rating rating";

pub fn time(bench: &Bench) {
    beside_peers(bench);
    let columns = Columns { rating: Some("rating".into()), ..Columns::default() };
    let coded = bench.library("`Coded::read`", || Coded::read(&bench.path("known.csv"), &columns).unwrap());
    let options = Options { no_network: true, ..Options::default() };
    bench.library("`Drivers::of`, no network", || Drivers::of(&coded, &options).unwrap());
    bench.cli("`drivers`, with its network and report", &format!("{DRIVERS} --out drivers"));
    bench.write("in.csv", planted_scores(bench.rows, CODES, 0.8, 2));
    bench.cli("`triage`", "triage drivers in.csv --out queue.csv");
}

pub fn agreement() {
    Bench::run(100_000, true, |bench| {
        let [regression, loadings] = beside_peers(bench).unwrap();
        println!("  largest gaps: {regression:.1e} in the regression, {loadings:.1e} in the loadings");
    });
}

/// The largest gaps between their figures and ours.
fn beside_peers(bench: &Bench) -> Option<[f64; 2]> {
    bench.write("known.csv", planted_scores(bench.rows, CODES, 0.8, 1));
    let ours = bench.cli("`drivers --no-network`, 41 codes", &format!("{DRIVERS} --no-network --json")).json();
    let theirs = bench.python("drivers.py", &["known.csv", "6", "varimax"])?;
    bench.beside("statsmodels + factor_analyzer", &theirs);
    bench.beside("their fits alone", &theirs["fits"]);
    let [regression, loadings] = gaps(&ours, &theirs);
    assert!(regression < 1e-4 && loadings < 0.01, "{regression} and {loadings}");
    Some([regression, loadings])
}
