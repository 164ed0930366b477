//! An evaluation for the terminal.

use super::grid::{CROWDED, agreement, count, figure, grid, is_crowded, mcnemar, sections, within};
use crate::analysis::evaluate::{Agent, Comparison, Evaluation, Score, Scores, Slice, System};
use crate::cli::summary::money;
use crate::stats::{Power, SampleSize};

/// What the scores are broken down by.
#[derive(Clone, Copy, clap::ValueEnum)]
pub enum By {
    Tone,
    Category,
    Label,
}

pub fn of(study: &Evaluation, by: &[By]) -> String {
    let (comments, decisions) = (count(study.comments), count(study.comments * study.labels));
    let left_out =
        if study.left_out > 0 { format!("; {} row(s) left out", count(study.left_out)) } else { String::new() };
    let scored = || study.systems.iter().filter_map(|system| Some((system, system.scores.as_ref()?)));
    let is_shared = scored().any(|(system, _)| system.spending.is_some_and(|spending| spending.shared));
    let header = ["system", "precision [95%]", "recall [95%]", "F1", "macro F1", "tokens a comment", "cost"];
    let tests = |title, tests: &[Comparison]| {
        mcnemar(title, tests.iter().map(|pair| (&*pair.a, &*pair.b, pair.test, pair.f1_difference_ci)))
    };
    let is_crowded = is_crowded(study.mcnemar.len(), study.agents_mcnemar.len());
    let overall = [
        format!("{comments} comment(s) × {} labels = {decisions} decisions{left_out}", study.labels),
        grid(&header, scored().map(system)) + if is_shared { "\n* for the run's four methods together" } else { "" },
        grid(&["bootstrap", "precision [95%]", "recall [95%]", "F1 [95%]"], scored().filter_map(resampled)),
        grid(&["repeats, pooled", "precision [95%]", "recall [95%]", "F1", "alpha"], study.agents.iter().map(agent)),
        tests("McNemar, pooled", &study.agents_mcnemar),
        if is_crowded { String::new() } else { tests("McNemar", &study.mcnemar) },
        if is_crowded { CROWDED.into() } else { agreement("systems", study.alpha, &study.kappa) },
    ];
    sections(overall.into_iter().chain(by.iter().flat_map(|by| scored().map(|scored| breakdown(scored, *by)))))
}

fn cells(score: &Score) -> [String; 3] {
    [within(score.precision, score.precision_ci), within(score.recall, score.recall_ci), figure(score.f1)]
}

fn system((system, scores): (&System, &Scores)) -> Vec<String> {
    let spending = system.spending.map(|spending| {
        let mark = if spending.shared { "*" } else { "" };
        let tokens = spending.tokens_per_comment.map(|tokens| count(tokens.round() as usize));
        [tokens, spending.cost.map(money)].map(|cell| cell.map(|cell| cell + mark).unwrap_or_default())
    });
    let macro_f1 = figure(scores.macro_average.f1);
    [&[system.name.clone()][..], &cells(&scores.micro), &[macro_f1], &spending.unwrap_or_default()].concat()
}

fn resampled((system, Scores { micro, bootstrap, .. }): (&System, &Scores)) -> Option<Vec<String>> {
    let bounds = bootstrap.as_ref()?;
    let (precision, recall) = (within(micro.precision, bounds.precision_ci), within(micro.recall, bounds.recall_ci));
    Some(vec![system.name.clone(), precision, recall, within(micro.f1, bounds.f1_ci)])
}

fn agent(agent: &Agent) -> Vec<String> {
    let name = format!("{} ({})", agent.name, agent.systems.len());
    [&[name][..], &agent.score.as_ref().map(cells).unwrap_or_default(), &[figure(agent.alpha)]].concat()
}

fn breakdown((system, scores): (&System, &Scores), by: By) -> String {
    let slices = match by {
        By::Tone => &scores.tones,
        By::Category => &scores.categories,
        By::Label => &scores.labels,
    };
    let row = |Slice { id, score }: &Slice| {
        [&[id.clone(), count(score.counts.support() as usize)][..], &cells(score)].concat()
    };
    grid(&[&system.name, "in gold", "precision [95%]", "recall [95%]", "F1"], slices.iter().map(row))
}

pub fn of_sample_size(power: Power, labels: f64, size: SampleSize) -> String {
    let Power { baseline, difference, significance, tests, power } = power;
    format!(
        "{} comments ({} decisions, at {labels} labels a comment)\n\
         to detect a difference of {difference} from {baseline}, with power {power}, \
         at a significance of {significance} shared among {tests} test(s).\n\
         This counts every decision, as the paper does. Precision and recall rest on the labels given only: \
         to size a study of those, set --labels-per-comment to their mean.",
        count(size.comments as usize),
        count(size.decisions as usize),
    )
}
