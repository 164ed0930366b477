//! Which quotes are found in a comment, and what is reported as the premise.

use proptest::prelude::*;
use slca::consistency::Quotable;
use slca::feedback::{Field, Texts};

use crate::support::{seeded, texts};

fn premise(comment: &str, quote: &str) -> Option<String> {
    let span = Quotable::new(&texts(comment)).find(quote, None)?;
    assert_eq!(comment.chars().skip(span.start).take(span.end - span.start).collect::<String>(), span.text);
    Some(span.text)
}

#[test]
fn a_tidied_quote_gives_the_patients_own_characters() {
    for (comment, quote, expected) in [
        ("😀 REPAS   Froids le soir", "repas froids", "REPAS   Froids"),
        ("equipe tres a l ecoute", "équipe très à l’écoute", "equipe tres a l ecoute"),
        ("e\u{301}quipe de\u{301}voue\u{301}e !", "équipe dévouée", "e\u{301}quipe de\u{301}voue\u{301}e"),
        ("je trouve quil fait froid", "qu'il fait froid", "quil fait froid"),
        ("les sages femmes au top", "sages-femmes", "sages femmes"),
        ("un grand coeur", "grand cœur", "grand coeur"),
        ("bon acceuil le matin", "bon accueil", "bon acceuil"),
        (
            "une infirmierre gentile et très douce",
            "infirmière gentille et très douce",
            "infirmierre gentile et très douce",
        ),
        ("atente trop longue", "attente trop longue", "atente trop longue"),
        ("attendu 9h au total", "attendu 9 h", "attendu 9h"),
        ("they didnt listen", "didn't listen", "didnt listen"),
        ("La télé coûte 5,90 € par jour", "coûte 5.90 €", "coûte 5,90 €"),
        ("Chambre sale. Voilà", "« Chambre sale. »", "Chambre sale"),
        ("Chambre sale. Voilà", "Chambre sale.", "Chambre sale."),
        (
            "La chambre, au fond du couloir, était sale",
            "La chambre … était sale",
            "La chambre, au fond du couloir, était sale",
        ),
        (
            "repas froids et, le soir, trop salés",
            "repas froids [...] trop salés",
            "repas froids et, le soir, trop salés",
        ),
        ("bon... mais repas froids", "bon... mais repas", "bon... mais repas"),
        ("le thé", "thé", "thé"),
        ("facture de 1 500 euros", "1500 euros", "1 500 euros"),
        ("c'était pa bon du tout", "c'était pas bon du tout", "c'était pa bon du tout"),
        ("an in-patient stay", "in patient stay", "in-patient stay"),
        ("Rien de bon.", "Rien", "Rien"),
        ("护士态度很好，但是饭菜太凉了", "饭菜太凉", "饭菜太凉"),
        ("อาหารเย็นมาก", "อาหารเย็น", "อาหารเย็น"),
        ("Еда была ХОЛОДНАЯ", "еда была холодная", "Еда была ХОЛОДНАЯ"),
    ] {
        assert_eq!(premise(comment, quote).unwrap_or_default(), expected, "{quote:?} in {comment:?}");
    }
}

#[test]
fn a_quote_that_changes_the_sense_is_not_found() {
    for (comment, quote) in [
        ("repas corrects", "repas froids"),
        ("le personnel est aimable", "le personnel n'est pas aimable"),
        ("le personnel n'est pas aimable", "le personnel est aimable"),
        ("le personnel n'est pas aimable", "le personnel … aimable"),
        ("le médecin ne passe jamais le matin", "le médecin ne passe … le matin"),
        ("I can't walk any more", "I can walk any more"),
        ("staff were notable", "staff were not able"),
        ("médecin incompétent", "compétent"),
        ("médecin compétent", "médecin incompétent"),
        ("un délai anormal ici", "un délai normal ici"),
        ("très inintéressant", "très intéressant"),
        ("crise d'hypotension sévère", "crise d'hypertension sévère"),
        ("beaucoup de douceur", "beaucoup de douleur"),
        ("attendu 12 heures", "2 heures"),
        ("attendu 2 heures", "attendu 3 heures"),
        ("attendu 1,5 heure", "5 heure"),
        ("attendu 1,5 heure", "attendu 15 heure"),
        ("attendu six heures", "attendu dix heures"),
        ("waited sixty minutes", "waited sixth minutes"),
        ("facture de 1 500 euros", "500 euros"),
        ("the nurse was un-helpful", "helpful"),
        ("the food was not served hot", "the food ... hot"),
        ("les repas n'étaient pas servis chauds", "les repas ... chauds"),
        ("la salle", "sale"),
        ("repas froids", "repas fro"),
        ("et la chambre", "et la"),
        ("it was very good", "it was very"),
        ("merci Dr [NOM]", "[NOM]"),
        ("repas froids", ""),
        ("repas froids ...", "..."),
        ("chambre propre, repas froids", "repas froids … chambre propre"),
        ("饭菜不好", "饭菜好"),
    ] {
        assert_eq!(premise(comment, quote), None, "{quote:?} in {comment:?}");
    }
}

#[test]
fn a_negation_beside_the_quote_joins_the_premise() {
    for (comment, quote, expected) in [
        ("personnel pas aimable", "aimable", "pas aimable"),
        ("ce n'était pas du tout propre", "propre", "pas du tout propre"),
        ("sans douleur", "douleur", "sans douleur"),
        ("je n'ai plus de douleur", "douleur", "n'ai plus de douleur"),
        ("j'ai été mal accueillie", "accueillie", "mal accueillie"),
        ("the nurse wasn’t very helpful", "helpful", "wasn’t very helpful"),
        ("服务不太满意", "满意", "不太满意"),
        ("la sonnette ne marche plus du tout", "la sonnette ne marche", "la sonnette ne marche plus"),
        ("je recommande pas.", "je recommande", "je recommande pas"),
        ("la télé marche pas dans la chambre", "la télé marche", "la télé marche pas"),
        ("la télé marche plus", "la télé marche", "la télé marche plus"),
        ("le wifi fonctionne mal", "le wifi fonctionne", "le wifi fonctionne mal"),
        ("Plus de repas chaud le soir", "repas chaud", "Plus de repas chaud"),
        ("Personne est venu", "est venu", "Personne est venu"),
        ("pas pu dormir", "dormir", "pas pu dormir"),
        ("I was never once given pain relief", "given pain relief", "never once given pain relief"),
        ("Staff did'nt listen", "listen", "did'nt listen"),
        ("c'était pa bon", "bon", "pa bon"),
        ("une personne aimable", "aimable", "aimable"),
        ("Repas nul – chambre propre", "chambre propre", "chambre propre"),
        ("rien - personnel aimable", "personnel aimable", "personnel aimable"),
        ("Je ne sais pas. Chambre propre", "chambre propre", "Chambre propre"),
        ("personnel gentil pas de bruit", "personnel gentil", "personnel gentil"),
    ] {
        assert_eq!(premise(comment, quote).as_deref(), Some(expected), "{quote:?} in {comment:?}");
    }
}

#[test]
fn a_quote_in_both_boxes_is_taken_from_the_box_of_its_tone_and_never_spans_them() {
    let texts: Texts =
        serde_json::from_str(r#"{"positive":"les repas chauds","negative":"bruit, les repas"}"#).unwrap();
    let comment = Quotable::new(&texts);
    let span = comment.find("les repas", Some("negative")).unwrap();
    assert_eq!((span.field, span.start, span.end), (Field::Negative, 7, 16));
    assert_eq!(comment.find("les repas", Some("positive")).unwrap().field, Field::Positive);
    assert_eq!(comment.find("repas chauds bruit", None), None);
}

#[test]
fn a_long_repetitive_comment_is_searched_to_its_end() {
    let comment = "bla ".repeat(100_000) + "repas froids";
    assert!(premise(&comment, &("bla ".repeat(2_000) + "repas froids")).unwrap().ends_with("bla repas froids"));
    assert_eq!(premise(&comment, &("bla ".repeat(2_000) + "repas chauds")), None);
}

proptest! {
    #![proptest_config(seeded(600))]

    /// `premise` itself checks the offsets.
    #[test]
    fn any_text_and_quote_give_a_true_slice_or_nothing(comment in "\\PC{0,40}", from in 0..40usize, length in 0..20usize, noise in "\\PC{0,2}") {
        let quote: String = comment.chars().skip(from).take(length).chain(noise.chars()).collect();
        prop_assert!(premise(&comment, &quote).is_none_or(|premise| comment.contains(&premise)));
    }

    #[test]
    fn whole_words_are_found_in_any_case_and_spacing(words in prop::collection::vec("z[a-zéè]{3,8}", 1..12), from in 0..12usize, gap in "[ \n\u{a0}]{1,3}") {
        let quoted = &words[from % words.len()..];
        prop_assert_eq!(premise(&words.join(" "), &quoted.join(&gap).to_uppercase()).map(|found| found.split(' ').count()), Some(quoted.len()));
    }
}
