//! The results of `slca drivers`, for the terminal.

use super::grid::{figure, grid, sections, within};
use crate::analysis::drivers::{Drivers, Effect, Factor, Odds, Performance, Predictor};

pub fn of(Drivers { themes, effects, on_codes, on_factors, predictive, pseudo_r2, .. }: &Drivers) -> String {
    let odds = |terms: &[Odds], name: &str| {
        let term = terms.iter().find(|term| term.name == name).filter(|term| term.odds_ratio.is_some());
        term.map_or("too extreme to size".to_owned(), |term| within(term.odds_ratio, term.ci))
    };
    let effect = |Effect { code, frequency, effect, is_clear }: &Effect| {
        let (frequency, effect) = (format!("{:.1}%", frequency * 100.0), format!("{:+.1} points", effect * 100.0));
        vec![
            code.clone(),
            frequency,
            effect,
            odds(&on_codes.terms, code),
            if *is_clear { "clear" } else { "unclear" }.into(),
        ]
    };
    let factor = |Factor { name, cronbach_alpha, explained_variance, .. }: &Factor| {
        let odds = on_factors.as_ref().map(|regression| odds(&regression.terms, name));
        vec![name.clone(), figure(Some(*explained_variance)), figure(*cronbach_alpha), odds.unwrap_or_default()]
    };
    let items = themes.factors.iter().map(|factor| {
        format!("{}: {}", factor.name, factor.signed_items(|id| id.replace(char::is_control, " ")).join(", "))
    });
    let model = |one: &Performance| {
        let name = match one.model {
            Predictor::LogisticRegression => "logistic regression",
            Predictor::NeuralNetwork => "neural network",
            Predictor::MajorityBaseline => "majority baseline",
        };
        std::iter::once(name.to_owned()).chain([one.accuracy, one.precision, one.recall, one.f1].map(figure)).collect()
    };
    let p = |p: f64| if p < 0.001 { "< 0.001".to_owned() } else { figure(Some(p)) };
    let adequacy = themes.adequacy.map(|it| format!("KMO {}, Bartlett's p {}. ", figure(it.kmo), p(it.bartlett_p)));
    sections([
        grid(&["Code", "Comments", "Dissatisfied", "Odds of being satisfied", "Link"], effects.iter().map(effect)),
        grid(&["Factor", "Variance", "Alpha", "Odds of being satisfied"], themes.factors.iter().map(factor)),
        Vec::from_iter(items).join("\n"),
        format!(
            "{}Explained variance {:.3}. Pseudo-R² {pseudo_r2:.3} on the factors, {:.3} on the codes.",
            adequacy.unwrap_or_default(),
            themes.explained_variance,
            on_codes.pseudo_r2
        ),
        grid(&["Predicting the dissatisfied", "Accuracy", "Precision", "Recall", "F1"], predictive.iter().map(model)),
        "These are associations. They do not show that a code causes a rating.".to_owned(),
    ])
}
