//! The closing summary of a run, and of a dry run. Neither holds a patient's words.

use std::cmp::Reverse;
use std::fmt::Display;

use indicatif::HumanCount;

use crate::Run;
use crate::consistency::Reason;
use crate::engine::embedded::Workload;
use crate::engine::endpoint::{Estimate, Load};
use crate::engine::{Description, Forecast};
use crate::run::{Cause, Counts, Manifest, Tally};

/// Past this share of claimed labels lost, counts are likely to be too low.
const HEAVY_LOSS: f64 = 0.5;
const COMMONEST: usize = 3;

pub fn of_run(run: &Run) -> String {
    let Manifest { tally, report, plan, .. } = &run.manifest;
    let mut lines = Vec::new();
    if tally.alerted > 0 {
        lines.push(format!(
            "ALERTS   {} for a person to read: {}",
            rows(tally.alerted),
            commonest(&tally.alerts, usize::MAX)
        ));
    }
    let Counts { rows: total, ok, empty, excluded, failed } = tally.counts;
    let [ok, empty, excluded, failed] = [ok, empty, excluded, failed].map(HumanCount);
    let reasons =
        if tally.reasons.is_empty() { String::new() } else { format!(" ({})", commonest(&tally.reasons, usize::MAX)) };
    lines.push(format!(
        "Rows     {}: {ok} ok, {empty} empty, {excluded} excluded, {failed} failed{reasons}",
        HumanCount(total)
    ));
    match &report.engine {
        Description::Endpoint { models, .. } => {
            let models: Vec<_> =
                models.iter().map(|model| model.served.as_ref().unwrap_or(&model.name).as_str()).collect();
            lines.push(format!(
                "Engine   {}; method {}, {} of {} runs",
                models.join(" and ").escape_debug(),
                plan.method(),
                plan.votes(),
                plan.runs()
            ));
        }
        Description::Keywords { .. } => lines.push("Engine   keywords: regular expressions, with no check".into()),
        Description::Trained { .. } => lines.push("Engine   trained: your own classifier, with no check".into()),
        Description::Embedded { .. } => lines.push(format!(
            "Engine   embedded: small classifiers on this machine, {} of {} agreeing{}",
            plan.votes(),
            plan.runs(),
            if plan.has_chains() { ", with a quote" } else { "" }
        )),
    }
    lines.extend(losses(tally));
    lines.extend(spending(&run.manifest));
    lines.extend(report.notes.iter().chain(&advice(tally)).map(|note| format!("Note     {note}")));
    let main = ["results.xlsx", "results.csv"].map(|name| run.path().join(name)).into_iter().find(|path| path.exists());
    lines.extend(main.map(|path| format!("Results  {}", path.display())));
    lines.join("\n")
}

fn losses(tally: &Tally) -> Vec<String> {
    let claimed = tally.claimed();
    let share = |count: u64| format!("{} ({:.1}%)", HumanCount(count), 100.0 * count as f64 / claimed as f64);
    if claimed == 0 {
        return vec!["Labels   none claimed".to_owned()];
    }
    let mut lines =
        vec![format!("Labels   {} claimed, {} kept", HumanCount(claimed), share(tally.kept.values().sum()))];
    let stage = |reason: &Reason| match reason {
        Reason::UnknownLabel => "identification",
        Reason::RunsDisagree => "agreement",
        Reason::PremiseNotInText => "the quote check",
        _ => "justification",
    };
    lines.extend(
        tally.rejected.iter().map(|(reason, &count)| {
            format!("         {} lost at {}: {}", share(count), stage(reason), reason.describe())
        }),
    );
    if !tally.kept.is_empty() {
        lines.push(format!("Top      {}", commonest(&tally.kept, COMMONEST)));
    }
    lines
}

fn spending(manifest: &Manifest) -> Option<String> {
    let usage = manifest.report.usage;
    let [requests, prompt, completion, cached] =
        [usage.requests, usage.tokens.prompt, usage.tokens.completion, manifest.cached_answers].map(HumanCount);
    let unanswered =
        if usage.unanswered > 0 { format!(" ({} unanswered)", HumanCount(usage.unanswered)) } else { String::new() };
    let cost = manifest.prices.map(|prices| format!(", cost {}", money(prices.of(usage.tokens)))).unwrap_or_default();
    (usage.requests + manifest.cached_answers > 0)
        .then(|| format!("Spent    {requests} requests{unanswered}, {prompt} prompt and {completion} completion tokens{cost}; {cached} answers from the cache"))
}

fn advice(tally: &Tally) -> Vec<String> {
    let lost = tally.rejected.values().sum::<u64>() as f64 / tally.claimed() as f64;
    let [too_long, foreign] =
        [Cause::TooLong, Cause::UnknownLanguage].map(|cause| tally.reasons.get(&cause).copied().unwrap_or(0));
    [
        (
            foreign > 0,
            format!(
                "{} in a language that this engine can't read, so in no figure: a person should read what is marked \
                 unknown_language, or use a language model with --endpoint.",
                rows(foreign)
            ),
        ),
        (
            tally.counts.failed > foreign,
            "Failed rows count in no figure. Run the same command again to retry them.".to_owned(),
        ),
        (
            too_long > 0,
            format!("{} too long to classify: a person should read what is marked too_long.", rows(too_long)),
        ),
        (
            tally.to_review > 0,
            format!("{} label(s) rest on an implication marked for review.", HumanCount(tally.to_review)),
        ),
        (
            tally.claimed() >= 20 && lost > HEAVY_LOSS,
            "Most claimed labels were lost, so counts will be too low.".to_owned(),
        ),
    ]
    .into_iter()
    .filter_map(|(applies, note)| applies.then_some(note))
    .collect()
}

pub fn of_forecast(forecast: &Forecast) -> String {
    match forecast {
        Forecast::Endpoint(estimate) => of_estimate(estimate),
        Forecast::Keywords { comments } | Forecast::Trained { comments } => {
            format!("Dry run   {} comments, on this machine: no request and no cost", HumanCount(*comments))
        }
        Forecast::Embedded(Workload { comments, clauses, needs_download }) => format!(
            "Dry run   {} comments, {} clauses, for the embedded engine: no request and no cost{}",
            HumanCount(*comments),
            HumanCount(*clauses),
            if *needs_download { "\nIts encoder (480 MB) would first be downloaded from Hugging Face." } else { "" }
        ),
    }
}

fn of_estimate(estimate: &Estimate) -> String {
    let line = |name: &str, load: &Load| {
        let [requests, prompt, completion] =
            [load.requests, load.tokens.prompt, load.tokens.completion].map(HumanCount);
        let cost = load.cost.map(|cost| format!(", cost {}", money(cost))).unwrap_or_default();
        let time = load.minutes.map_or(String::new(), |minutes| match minutes {
            ..120.0 => format!(", {} min at your limits", minutes.ceil()),
            _ => format!(", {:.1} h at your limits", minutes / 60.0),
        });
        format!("{name:<9} {requests} requests, {prompt} prompt tokens, {completion} completion tokens{cost}{time}")
    };
    let mut lines = vec![
        format!(
            "Dry run   {} distinct comments to ask about, {} already in the cache",
            HumanCount(estimate.to_ask),
            HumanCount(estimate.cached)
        ),
        line("Expected", &estimate.expected),
        line("High", &estimate.high),
        "Expected assumes two labels a comment; high, five that every run must justify. Tokens are o200k_base."
            .to_owned(),
    ];
    lines.extend(
        estimate.expected.cost.is_none().then(|| "For a cost, add --price-input and --price-output.".to_owned()),
    );
    lines.join("\n")
}

fn commonest<'a, Key: Display + 'a>(counts: impl IntoIterator<Item = (&'a Key, &'a u64)>, most: usize) -> String {
    let mut counts: Vec<_> = counts.into_iter().collect();
    counts.sort_by_key(|(_, count)| Reverse(**count));
    let items: Vec<_> = counts.iter().take(most).map(|(key, count)| format!("{key} {}", HumanCount(**count))).collect();
    items.join(", ")
}

fn rows(count: u64) -> String {
    format!("{} row{}", HumanCount(count), if count == 1 { "" } else { "s" })
}

pub fn money(amount: f64) -> String {
    format!("{amount:.*}", if amount < 1.0 { 4 } else { 2 })
}
