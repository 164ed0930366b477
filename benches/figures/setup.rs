//! What comes before a run, and a run through a Batch API.

use crate::bench::Bench;
use crate::corpus::{CORPUS, instant};
use crate::support::{Endpoint, Provider};

/// Only `codebook` reads the comments, so the other lines do not grow.
pub fn time(bench: &Bench) {
    bench.write("in.csv", CORPUS.distinct(bench.rows));
    let answer = r#"{"issues":[{"name":"Rude nurse"}],"codes":[{"name":"Rude staff"}]}"#;
    let drafter = Endpoint::forgetful(move |asked| asked.answer(answer));
    bench.cli("`codebook`, from a sample of 200", &format!("codebook in.csv --out codes.yaml {}", drafter.flags()));
    // It knows none of the doctor's comments, and is found too weak.
    let unfit = instant();
    bench.cli("`doctor`", &format!("doctor {}", unfit.flags())).says("too weak");
    bench.cli("`taxonomy export`", "taxonomy export --out mine");
    bench.cli("`taxonomy check`", "taxonomy check --taxonomy mine");
    bench.cli("`taxonomy show`", "taxonomy show");
}

pub fn time_batch(bench: &Bench) {
    bench.write("in.csv", CORPUS.distinct(bench.rows));
    let (endpoint, _) = Provider::default().start(|_, asked| Some(CORPUS.answer(asked, 0.0)));
    bench.cli("`classify --batch`", &format!("classify in.csv --out run --no-report --batch {}", endpoint.flags()));
}
