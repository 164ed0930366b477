//! `slca serve` under load, by the clock: 20 users list and search, without a pause, while the embedded engine runs a job.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::data::{export, to_csv};
use crate::serve::{self, API, COMMENTS, Reading, UNLIMITED, Visitor};
use crate::support::{Caller, Sandbox, Server, wait_until};

const USERS: u64 = 20;
const LOAD_FOR: Duration = Duration::from_secs(10);
/// Enough to outlast the load.
const JOB_ROWS: usize = 100_000;
/// What a user asks for, over and over.
const MIX: [Reading; 7] =
    [Reading::List, Reading::Search, Reading::List, Reading::Search, Reading::List, Reading::Search, Reading::Queue];

pub fn measure() {
    for comments in [50_000, 500_000] {
        println!("  {comments} comments stored");
        with_stored(comments);
    }
}

fn with_stored(comments: usize) {
    let sandbox = Sandbox::new();
    serve::store(&sandbox, comments);
    let server = Server::start(&sandbox, UNLIMITED);
    let api = &server.api;
    once("taking the runs into the index", || serve::wait_for_index(api));
    let classify = |[text, _]: &[String; 2]| timed(|| serve::classify(api, text));
    classify(&COMMENTS[0]);
    show("one comment, idle", COMMENTS[..200].iter().map(classify).collect());

    let distinct = |(row, [text, _]): (usize, &[String; 2])| [format!("{text} {row}"), String::new()];
    let new = Vec::from_iter(COMMENTS.iter().cycle().take(JOB_ROWS).enumerate().map(distinct));
    let job = serve::start(api, &to_csv(export(&new, JOB_ROWS)));
    let done = || api.get(&job).json()["progress"]["done"].as_u64();
    wait_until(|| done() > Some(0));
    show("one comment, beside a job", COMMENTS[200..400].iter().map(classify).collect());
    for (interface, caller, root) in [("API", api, API), ("page", &server.browser(), "")] {
        let mut times = BTreeMap::<_, Vec<_>>::new();
        std::thread::scope(|scope| {
            let user = |seed| scope.spawn(move || browse(caller, root, Visitor::new(api, seed)));
            for (reading, took) in
                Vec::from_iter((0..USERS).map(user)).into_iter().flat_map(|user| user.join().unwrap())
            {
                times.entry(reading).or_default().push(took);
            }
        });
        times.into_iter().for_each(|(reading, times)| show(&format!("{}, {interface}", reading.name()), times));
    }
    let waiting = serve::waiting(api);
    show("a decision", waiting.iter().map(|comment| timed(|| serve::confirm(api, comment))).collect());
    assert!(done().is_some(), "the job ended before the load did");

    api.post(&format!("{job}/cancel"), json!({})).is(200);
    once("the barometer, after a change", || serve::barometer(api));
    once("an erasure", || serve::erase(api, &waiting[0]));
    let database = sandbox.path("data/slca.db").metadata().unwrap().len() / 1_000_000;
    println!("    peak memory {:.0} MB, database {database} MB", server.megabytes());
}

fn browse(caller: &Caller, root: &str, mut visitor: Visitor) -> Vec<(Reading, Duration)> {
    let start = Instant::now();
    let request = |reading| {
        let path = visitor.path(root, reading);
        (reading, timed(|| caller.get(&path).is(200)))
    };
    MIX.into_iter().cycle().take_while(|_| start.elapsed() < LOAD_FOR).map(request).collect()
}

fn timed<T>(request: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    request();
    start.elapsed()
}

fn once(what: &str, work: impl FnOnce()) {
    println!("    {what:<30} {:.1} s", timed(work).as_secs_f64());
}

fn show(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let [median, high] = [50, 95].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1000.0);
    println!("    {what:<30} median {median:.1} ms, 95th percentile {high:.1} ms, of {}", times.len());
}
