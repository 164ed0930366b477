//! An audit for the terminal.

use super::grid::{CROWDED, agreement, count, grid, is_crowded, mcnemar, percent, sections, share};
use crate::analysis::audit::{Argument, Checked, Checks, Drawn, Rate, Rated, Rater, Rates, Signs};

const SIGNS: [&str; 5] = ["labels", "invented quotes", "unapproved implications", "no implication", "runs disagree"];
const APART: &str = "A label that is absent from the gold standard may still be soundly argued.";

pub fn of_checks(Checks { systems, .. }: &Checks) -> String {
    let row = |name: &String, signs: &Signs| {
        let shares = [signs.invented_quotes, signs.unapproved_implications, signs.no_implication, signs.runs_disagree];
        [&[name.clone(), count(signs.labels)][..], &shares.map(share)].concat()
    };
    let runs =
        systems.chunk_by(|a, b| a.source == b.source).map(|methods| row(&methods[0].source, &methods[0].claimed));
    let kept = |system: &Checked| {
        [row(&system.name, &system.kept), vec![system.absent_from_gold.map(share).unwrap_or_default()]].concat()
    };
    sections([
        grid(&[&["claimed"][..], &SIGNS].concat(), runs),
        grid(&[&["kept"][..], &SIGNS, &["absent from gold"]].concat(), systems.iter().map(kept)),
        "For claimed labels, the quotes and implications are counted over every chain that the model wrote.\n\
         These are signs, not a hallucination rate. For the rate, have people read a sample: `slca audit draw`."
            .into(),
    ])
}

pub fn of_draw(drawn: &Drawn) -> String {
    let rows = drawn.systems.iter().map(|(name, drawn, labels)| vec![name.clone(), count(*drawn), count(*labels)]);
    let shown = match drawn.argument {
        Argument::Chain => "reasoning, quote and implication",
        Argument::Reasoning => "reasoning. Chains are not shown, since they would give the method away",
    };
    let workbooks: Vec<_> = drawn.workbooks.iter().map(|path| path.display().to_string()).collect();
    format!(
        "{}\n\n{} item(s) to rate, each with the model's {shown}.\nHand out   {}\nKeep back  {}\n\
         When the workbooks are back in their place, run `slca audit score {}`.",
        grid(&["system", "drawn", "of"], rows),
        count(drawn.items),
        workbooks.join(", "),
        drawn.key.display(),
        drawn.key.parent().unwrap_or(&drawn.key).display(),
    )
}

pub fn of_rates(rates: &Rates) -> String {
    let rated = || rates.agents.iter().chain(&rates.systems);
    let unless_zero = |number: usize| if number > 0 { count(number) } else { String::new() };
    let overall = |system: &Rated| {
        let bounds =
            system.hallucinations.ci.map(|ci| format!("[{}, {}]", percent(Some(ci.low)), percent(Some(ci.high))));
        let at_most = if system.undecided > 0 { percent(system.rate_at_most) } else { String::new() };
        let (undecided, unrated) = (unless_zero(system.undecided), unless_zero(system.unrated));
        vec![system.name.clone(), share(system.hallucinations), bounds.unwrap_or_default(), undecided, at_most, unrated]
    };
    let crossed = rated().filter_map(|system| {
        let gold = system.gold?;
        let shares = [gold.absent, gold.hallucinated_if_absent, gold.hallucinated_if_present];
        Some([&[system.name.clone()][..], &shares.map(share)].concat())
    });
    let crossed = grid(&["system", "absent from gold", "hallucinated if absent", "hallucinated if present"], crossed);
    let by = |title, rates: fn(&Rated) -> &Vec<Rate>| {
        let rows = rated().flat_map(|system| {
            let found = rates(system).iter().filter(|rate| rate.hallucinations.count > 0);
            found.map(|rate| vec![format!("{}: {}", system.name, rate.id), share(rate.hallucinations)])
        });
        grid(&[title, "hallucinations"], rows)
    };
    let is_crowded = is_crowded(rates.mcnemar.len(), rates.agents_mcnemar.len());
    let singles = rates.mcnemar.iter().filter(|_| !is_crowded);
    let rater = |rater: &Rater| {
        [&[rater.name.clone()][..], &[rater.yes, rater.no, rater.unsure, rater.blank].map(count)].concat()
    };
    sections([
        grid(&["system", "hallucinations", "95%", "undecided", "at most", "not rated"], rated().map(overall)),
        if crossed.is_empty() { crossed } else { format!("{crossed}\n{APART}") },
        by("by category", |system| &system.categories),
        by("by implication", |system| &system.implications),
        mcnemar(
            "McNemar",
            rates.agents_mcnemar.iter().chain(singles).map(|pair| (&*pair.a, &*pair.b, pair.test, None)),
        ),
        if is_crowded { CROWDED.into() } else { String::new() },
        grid(&["rater", "yes", "no", "unsure", "blank"], rates.raters.iter().map(rater)),
        agreement("raters", rates.alpha, &rates.kappa),
        disagreements(rates),
    ])
}

fn disagreements(rates: &Rates) -> String {
    let open: Vec<_> = rates.disagreements.iter().filter(|disagreement| disagreement.settled.is_none()).collect();
    let rows = open.iter().map(|open| {
        [&[open.item.to_string()][..], &[&open.yes, &open.no, &open.unsure].map(|raters| raters.join(", "))].concat()
    });
    let advice = rates.to_settle.as_ref().map(|path| {
        format!(
            "\n{} disagreement(s) to settle: give each a verdict in {}, then score again. \
             Meanwhile the majority decides, and ties are left out.",
            count(open.len()),
            path.display()
        )
    });
    grid(&["disagreement", "yes", "no", "unsure"], rows) + &advice.unwrap_or_default()
}
