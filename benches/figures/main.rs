//! Measures what `docs/figures.md` reports, which also tells what must be installed.
//!
//! `cargo bench -- [NAME…]` runs some of the parts below; `--million` times a million rows.

mod accuracy;
mod barometer;
mod bench;
mod corpus;
mod data;
mod drivers;
mod embedded;
mod endpoint;
mod evaluate;
mod latency;
mod masking;
mod quota;
mod reading;
mod runs;
mod serve;
mod setup;
#[path = "../../tests/suite/support/mod.rs"]
mod support;
mod table;
mod train;
mod workers;

use bench::Bench;

/// A small input, a usual one, and ten times that.
type Sizes = [usize; 3];
type Timing = (&'static str, Sizes, fn(&Bench));
type Study = (&'static str, fn());

const LARGE: Sizes = [100, 10_000, 100_000];

/// Lines of the table.
const TIMINGS: [Timing; 13] = [
    ("reading", LARGE, reading::time),
    ("embedded", [20, 200, 2_000], embedded::time),
    ("endpoint", LARGE, endpoint::time),
    ("requests", [100, 2_000, 20_000], endpoint::time_others),
    ("batch", [100, 500, 5_000], setup::time_batch),
    ("setup", LARGE, setup::time),
    ("runs", LARGE, runs::time),
    ("evaluate", LARGE, evaluate::time),
    ("barometer", LARGE, barometer::time),
    ("serve", [500, 10_000, 100_000], serve::time),
    ("upload", [20, 200, 2_000], serve::time_embedded),
    ("train", [100, 3_000, 30_000], train::time),
    ("drivers", [500, 10_000, 100_000], drivers::time),
];
/// Speeds that are no matter of size.
const LIMITS: [Study; 4] = [
    ("long", embedded::long_comments),
    ("page", barometer::page),
    ("quota", quota::measure),
    ("workers", workers::measure),
];
/// They run only by name.
const OTHERS: [Study; 9] = [
    ("latency", latency::measure),
    ("accuracy", accuracy::measure),
    ("learning", train::scores),
    ("agreement", drivers::agreement),
    ("masking", masking::measure),
    ("tokens", endpoint::tokens),
    ("faults", endpoint::faults),
    ("flags", barometer::flags),
    ("screenshot", barometer::screenshot),
];

fn main() {
    let named = Vec::from_iter(std::env::args().skip(1).filter(|word| word.chars().all(char::is_alphabetic)));
    let known = [&TIMINGS.map(|part| part.0)[..], &LIMITS.map(|part| part.0), &OTHERS.map(|part| part.0)].concat();
    if let Some(unknown) = named.iter().find(|name| !known.contains(&name.as_str())) {
        eprintln!("No part is named {unknown:?}. The names are {}.", known.join(", "));
        std::process::exit(2);
    }
    let is_named = |name: &str| named.iter().any(|named| named == name);
    let is_wanted = |name: &str| named.is_empty() || is_named(name);
    let million = std::env::args().any(|word| word == "--million");

    let is_large = |sizes: &Sizes| sizes[1..] == LARGE[1..];
    let timings = TIMINGS.into_iter().filter(|(name, sizes, _)| is_wanted(name) && (!million || is_large(sizes)));
    for (index, (name, sizes, time)) in timings.enumerate() {
        if index == 0 {
            println!("{}", table::HEADER);
        }
        let sizes = if million { [sizes[0], 100_000, 1_000_000] } else { sizes };
        table::print(name, sizes, sizes.map(|rows| Bench::run(rows, rows > sizes[0], time)));
    }
    let limits = LIMITS.into_iter().filter(|(name, _)| is_wanted(name) && !million);
    for (name, measure) in limits.chain(OTHERS.into_iter().filter(|(name, _)| is_named(name))) {
        println!("\n{name}");
        measure();
    }
}
