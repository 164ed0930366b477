//! From one run's opinions of a comment's stretches to the labels and alerts that it claims.
//!
//! The constants were chosen by cross-validation on `training/`.

use super::heads::Opinion;
use super::outline::Stretch;
use crate::consistency::{AlertClaim, Chain, Finding, Identification};
use crate::feedback::Field;
use crate::taxonomy::{CategoryId, ImplicationId, Label, LabelsPerComment, Taxonomy, ToneId};

/// A run names a category from this probability on.
const NAMED: f32 = 0.35;
/// How much of that probability comes from the clause's whole sentence.
const SENTENCE_SHARE: f32 = 0.4;
/// An implication fits from this probability on.
const FITS: f32 = 0.1;
/// A run raises an alert from this probability of harm in a sentence on, whatever its kind. It is the
/// lowest at which three held-out alerts in five are real.
const HARM: f32 = 0.15;
/// The same for one clause among several, which lacks its context.
const CLAUSE_HARM: f32 = 0.3;
/// Beside the likeliest kind, those that are this likely.
const FURTHER_HARM: f32 = 0.3;
/// What a box adds to the log-probability of its own tone.
const BOX: f32 = 2.5;
/// In a single box, the weight of the comment's mean tone.
const MOOD: f32 = 1.0;

/// How likely a stretch is to speak of a category, and the approved implication that fits.
struct Subject<'a> {
    category: CategoryId,
    probability: f32,
    implication: Option<&'a ImplicationId>,
}

/// A label, with the clause that shows it best.
struct Claim<'a> {
    label: Label,
    premise: &'a str,
    implication: Option<&'a ImplicationId>,
    probability: f32,
}

/// The run's identification, and a chain for each of its labels.
pub(super) fn claims(taxonomy: &Taxonomy, outline: &[Stretch], opinions: &[Opinion]) -> (Identification, Vec<Chain>) {
    let mood = mood(opinions);
    let mut claims = Vec::new();
    for sentence in outline.chunk_by(|a, b| a.sentence == b.sentence) {
        let opinions = &opinions[sentence[0].sentence..][..sentence.len()];
        let subjects: Vec<_> = opinions.iter().map(|opinion| subjects(taxonomy, opinion)).collect();
        let clauses = usize::from(!sentence[0].is_clause)..sentence.len();
        for (rank, of_sentence) in subjects[0].iter().enumerate() {
            // What the whole sentence says of a category goes to the clauses that speak of it most.
            let most =
                clauses.clone().map(|clause| subjects[clause][rank].probability).fold(f32::MIN_POSITIVE, f32::max);
            let support = 1.0 - SENTENCE_SHARE + SENTENCE_SHARE * of_sentence.probability / most;
            for clause in clauses.clone() {
                let Subject { category, probability, implication } = &subjects[clause][rank];
                if probability * support >= NAMED {
                    let tone = tone(sentence[clause].field, &opinions[clause], &mood);
                    claims.push(Claim {
                        label: Label {
                            category: category.clone(),
                            tone: tone.filter(|_| !taxonomy.tones().is_empty()).cloned(),
                        },
                        premise: sentence[clause].text,
                        implication: implication.or(of_sentence.implication),
                        probability: probability * support,
                    });
                }
            }
        }
    }
    claims.retain(|claim| taxonomy.rank(&claim.label).is_some());
    let strength = |claim: &Claim| claim.probability + f32::from(claim.implication.is_some());
    claims.sort_by(|a, b| strength(b).total_cmp(&strength(a)));
    if taxonomy.labels_per_comment() == LabelsPerComment::One {
        claims.truncate(1);
    }
    claims.sort_by_key(|claim| taxonomy.rank(&claim.label));
    claims.dedup_by(|a, b| a.label == b.label);

    let (findings, chains) = (claims.into_iter())
        .map(|Claim { label, premise, implication, probability }| {
            let finding =
                Finding { reasoning: format!("score {probability:.2} for \"{premise}\""), label: label.clone() };
            (finding, Chain { premise: premise.to_owned(), implication: implication.cloned(), label })
        })
        .unzip();
    (Identification { findings, alerts: alerts(taxonomy, outline, opinions) }, chains)
}

/// Every category that the heads know, always in the same order.
fn subjects<'a>(taxonomy: &Taxonomy, opinion: &Opinion<'a>) -> Vec<Subject<'a>> {
    let subject = |implications: &[(&'a ImplicationId, f32)]| {
        let fitting =
            implications.iter().filter(|(id, probability)| *probability >= FITS && taxonomy.implication(id).is_some());
        Subject {
            category: implications[0].0.category(),
            probability: implications.iter().map(|(_, probability)| probability).sum::<f32>().min(1.0),
            implication: likeliest(fitting.copied()).map(|(id, _)| id),
        }
    };
    opinion.implications.chunk_by(|a, b| a.0.category_name() == b.0.category_name()).map(subject).collect()
}

/// The words decide where they are clear. Where they are not, the box does, or else the rest of the text.
fn tone<'a>(field: Field, clause: &Opinion<'a>, mood: &[f32]) -> Option<&'a ToneId> {
    let scores = leanings(clause).zip(mood).map(|((tone, probability), mood)| {
        let hint = match field {
            Field::Text => MOOD * mood,
            _ => BOX * f32::from(field.as_str() == tone.as_str()),
        };
        (tone, probability.ln() + hint)
    });
    likeliest(scores).map(|(tone, _)| tone)
}

/// Each tone's probability, that of having none being shared among them.
fn leanings<'a>(opinion: &Opinion<'a>) -> impl Iterator<Item = (&'a ToneId, f32)> {
    let toneless = 1.0 - opinion.tones.iter().map(|(_, probability)| probability).sum::<f32>();
    let share = toneless.max(f32::EPSILON) / opinion.tones.len() as f32;
    opinion.tones.iter().map(move |&(tone, probability)| (tone, probability + share))
}

/// Each tone's mean probability over the comment.
fn mood(opinions: &[Opinion]) -> Vec<f32> {
    let tones = opinions.first().map_or(0, |opinion| opinion.tones.len());
    let mean = |tone: usize| opinions.iter().map(|opinion| opinion.tones[tone].1).sum::<f32>() / opinions.len() as f32;
    (0..tones).map(mean).collect()
}

/// Harm is often told across clauses, so sentences are read too. Each kind quotes its likeliest sentence.
fn alerts(taxonomy: &Taxonomy, outline: &[Stretch], opinions: &[Opinion]) -> Vec<AlertClaim> {
    let mut raised = Vec::new();
    for (stretch, opinion) in outline.iter().zip(opinions) {
        let listed =
            || opinion.harms.iter().copied().filter(|(kind, _)| taxonomy.harms().iter().any(|harm| harm.id == **kind));
        let harm = if stretch.is_clause && !outline[stretch.sentence].is_clause { CLAUSE_HARM } else { HARM };
        if listed().map(|(_, probability)| probability).sum::<f32>() >= harm {
            let kinds =
                likeliest(listed()).into_iter().chain(listed().filter(|(_, probability)| *probability >= FURTHER_HARM));
            raised.extend(kinds.map(|(kind, probability)| (kind, probability, outline[stretch.sentence].text)));
        }
    }
    raised.sort_by(|a, b| a.0.cmp(b.0).then(b.1.total_cmp(&a.1)));
    raised.dedup_by_key(|(kind, ..)| *kind);
    raised.into_iter().map(|(kind, _, quote)| AlertClaim { kind: kind.clone(), quote: quote.to_owned() }).collect()
}

pub(super) fn likeliest<T>(scored: impl Iterator<Item = (T, f32)>) -> Option<(T, f32)> {
    scored.max_by(|a, b| a.1.total_cmp(&b.1))
}
