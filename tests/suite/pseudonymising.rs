//! What the pseudonymiser masks, and what it must leave. Every example is model-written.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use slca::feedback::pseudonymise::{Pseudonymiser, main_language, unmaskable_language};
use slca::taxonomy::Language;
use unicode_normalization::UnicodeNormalization;

fn mask(text: &str) -> String {
    Pseudonymiser::default().mask(text).as_str().to_owned()
}

/// Each line is a text, with `{identifier=PLACEHOLDER}` or `{name}` around what must be masked.
#[track_caller]
fn check_with(pseudonymiser: &Pseudonymiser, name: &str, lines: &str) {
    let mut wrong = Vec::new();
    for line in lines.lines().map(str::trim) {
        let (mut text, mut expected) = (String::new(), String::new());
        for (index, piece) in line.split(['{', '}']).enumerate() {
            let (secret, placeholder) = piece.split_once('=').unwrap_or((piece, name));
            text += secret;
            expected += &if index % 2 == 0 { piece.to_owned() } else { format!("[{placeholder}]") };
        }
        let masked = pseudonymiser.mask(&text);
        if masked.as_str() != expected {
            wrong.push(format!("{} instead of {expected}", masked.as_str()));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[track_caller]
fn check_french(lines: &str) {
    check_with(&Pseudonymiser::default(), "NOM", lines);
}

#[track_caller]
fn check_english(lines: &str) {
    check_with(&Pseudonymiser::default(), "NAME", lines);
}

fn sample(lines: &str) -> Vec<String> {
    lines.lines().map(|line| line.trim().to_owned()).collect()
}

#[test]
fn a_title_stays_and_the_name_goes() {
    check_french(
        "Dr {Lemoine} très à l'écoute
        le dr {petit} ne passe jamais
        MERCI AU DOCTEUR {BOULANGER} POUR TOUT
        Opérée par le Pr {de La Rochefordière} en mars.
        Le Dr. {J.-P. Ben Abdallah} et Mme {N'Diaye} sont venus.",
    );
    check_english("Mr {O'Sullivan} and dr {green} explained everything.");
}

#[test]
fn a_missing_space_hides_neither_a_name_nor_a_number() {
    check_french(
        "rappelez le tel{06 12 34 56 78=TEL} demain
        voir Mme {Martin}{06.12.34.56.78=TEL} demain
        mon numéro est le {06,12,34,56,78=TEL}
        vu le Dr {Martin}1er étage
        merci à lʼinfirmière {Sophie}
        testé pour le Covid19 en Chambre12",
    );
    check_english("my hosp no. {K123456=NUMBER} was wrong");
}

#[test]
fn names_need_no_title() {
    check_french(
        "Merci à {Oumou}, {Rose} et {Wojciech}.
        {Kowalczyk} m'a opéré.
        heureusement que {karim} était là
        La gentillesse d'{Anne-Élodie} m'a touchée.
        Très bon séjour. Signé {Aurélien Vasseur-Pichot}
        La maladie de {Julie} a été bien expliquée.",
    );
    check_english("{Sue} was brilliant, and {Harpreet}'s manner was so calm.");
}

#[test]
fn words_that_only_look_like_names_stay() {
    check_french(
        "Parkinson, Doliprane, une pierre au rein et une chambre claire.
        Docteur gentil, infirmière aimable. Le docteur passe vite.
        Transféré à l'hôpital Édouard Herriot, puis à Nancy.
        Mon fils s'est marié à Noël 2023.
        Acceuil chalereux. Nouriture imangeable.",
    );
    check_english("The Dr said I will need an X-ray in May, on Byron Ward, for Crohn's disease.");
}

#[test]
fn contact_details_and_numbers_go() {
    check_french(
        "Appelez le {06 39 98 12 34=TEL}, le {01.99.00.12.34=TEL} ou le {+33 (0)6 39 98 12 34=TEL}.
        mon tel {0639981234=TEL} et mon mail {rené.o@example.org=EMAIL}.
        Ma sécu : {2 51 02 2A 114 023 45=NUMERO}, dossier n° {2024-55871=NUMERO}, IPP {80012345=NUMERO}
        Le dossier n°{48213=NUMERO} est perdu.
        Je suis au {14 bis rue des Tanneurs, 34000 Montpellier=ADRESSE} depuis peu.
        j'habite {impasse des lilas=ADRESSE} sans ascenseur
        Je suis née le {3 février 1951=DATE}, et lui né le {01/02/49=DATE}.
        Date de naissance : {12.03.1960=DATE}",
    );
    check_english(
        "Call me on {07700 900123=PHONE} or {(020) 7946 0123=PHONE}, or write to {a.b@example.org=EMAIL}
        My NHS number is {943 476 5919=NUMBER} and my hospital number is {K123456=NUMBER}.
        I am at {27 Acacia Road, Leeds LS1 4AB=ADDRESS} and was born on {4th July 1962=DATE}.
        My D.O.B. is {04/07/1962=DATE} and my postcode is {ng5 1pb=ADDRESS}.",
    );
}

#[test]
fn ordinary_figures_stay() {
    check_french(
        "Entré le 12/03/2024 à 14h30, sorti le 2024-03-15 après 72 h, chambre 214 à 28 °C.
        Facture 1250 € et 12,50 € pour 1 place de parking, séjour 2024, 1000 mg 3 fois par jour.
        du 01.02.2024 10 h au 03-02-2024 12 h, note 10/10",
    );
    check_english("A 2 hour drive, 10 minutes down the road, £4.50 to park, B12 2nd dose at 10.30.");
}

#[test]
fn the_hospital_list_is_masked_in_any_spelling() {
    let listed = ["DUPONT Marie", "Dr Petit", "Élan-Vital", "Trézorier", "MOREAU", "", "  ", "Dr"];
    check_with(
        &Pseudonymiser::new(listed),
        "NOM",
        "j'ai vu {marie dupont}, puis {TREZORIER} et le fameux {moreau}
        la trésorerie du groupe {elan vital} est vide
        Vu {Petit} hier. Le dr {petit} aussi.
        Petit déjeuner froid, lit trop petit, un petit bémol.",
    );
}

#[test]
fn off_changes_nothing() {
    let text = "Dr Lemoine, 06 39 98 12 34";
    assert_eq!(Pseudonymiser::off().mask(text).as_str(), text);
}

#[test]
fn a_text_that_shows_no_language_takes_the_one_assumed() {
    assert_eq!(mask("Dr Okafor"), "Dr [NOM]");
    let english = Pseudonymiser::default().assuming(Language::En);
    assert_eq!(english.mask("Dr Okafor").as_str(), "Dr [NAME]");
    assert_eq!(english.mask("Merci au Dr Okafor").as_str(), "Merci au Dr [NOM]");
}

#[test]
fn the_main_language_is_that_of_most_texts() {
    assert_eq!(main_language(&sample("very good\nkind staff\nmerci")), Language::En);
    assert_eq!(main_language(&sample("très bien\nRAS\nthanks")), Language::Fr);
}

#[test]
fn other_languages_are_named() {
    for (language, lines) in [
        (
            "Spanish",
            "La comida estaba fría y la habitación era muy ruidosa.\nLas enfermeras fueron muy amables con mi madre.\nTuvimos que esperar muchas horas en urgencias.",
        ),
        ("German", "Das Essen war kalt und das Zimmer sehr laut.\nDie Schwestern waren immer freundlich zu mir."),
        (
            "Italian",
            "Il personale è stato molto gentile e disponibile.\nLa stanza era sporca e il cibo freddo.\nHo aspettato troppe ore al pronto soccorso.",
        ),
        ("Mandarin", "医生态度很好\n排队时间太长了\nok"),
    ] {
        assert_eq!(unmaskable_language(&sample(lines)), Some(language));
    }
}

#[test]
fn short_or_misspelt_answers_are_no_other_language() {
    let french = "RAS\nok\n/\ntré bien akeuil\nmersi bocou\npa asé manjé\ninfirmiere jantille\nnikel\nbouf degeu\ntro de brui la nui\nMamadou Diallo";
    let english = "gud\nthx\nv gud servis\nnurces luvly\nn/a\nexelent\nfab\nwatin 2 long\nevryfink grate\nbrill";
    for answers in [sample(french), sample(english)] {
        for first in 0..answers.len() {
            for last in first..=answers.len() {
                assert_eq!(unmaskable_language(&answers[first..last]), None);
            }
        }
    }
    let mostly_french =
        sample("Le personnel a été très gentil avec moi.\nLes repas étaient froids.\nMuchas gracias a todos");
    assert_eq!(unmaskable_language(&mostly_french), None);
}

#[test]
fn a_huge_comment_is_masked_to_its_end() {
    for piece in ["Julie et ", "de la ", "A. ", "1 ", "Dr "] {
        let masked = mask(&(piece.repeat(5_000) + ". Merci au Dr Lemoine"));
        assert!(masked.ends_with("Dr [NOM]") && !masked.contains("Julie"), "{piece}");
    }
}

/// Jumbles of the words and marks that the rules react to.
fn jumble() -> impl Strategy<Value = String> {
    let words = "Dr M Mme docteur merci à et de la Le d l O N Hélène rose Rose PETIT petit Zébulon kwame infirmière \
        was the ward service A. J née le 12/03/1950 06 39 98 1234 4 rue a@b.fr [NOM] [NAME] [DATE] dossier Saint marié";
    let word = prop::sample::select(words.split_whitespace().collect::<Vec<_>>());
    let gap = prop::sample::select(vec![" ", " ", " ", " ", ", ", ". ", "-", "'", "\n", " : "]);
    prop::collection::vec((word, gap), 0..20)
        .prop_map(|pieces| pieces.into_iter().flat_map(|(word, gap)| [word, gap]).collect())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_unicode_is_accepted(text in "(\\PC|[ .'@0-9\u{301}-]|Dr |\\p{Cc}){0,40}", entry in "\\PC{0,8}") {
        let pseudonymiser = Pseudonymiser::new([&entry, &text]);
        let once = pseudonymiser.mask(&format!("{text} {entry}"));
        prop_assert!(pseudonymiser.mask(once.as_str()) == once);
        unmaskable_language(&[text, entry]);
    }

    #[test]
    fn masking_twice_is_masking_once(text in jumble()) {
        let once = mask(&text);
        prop_assert_eq!(mask(&once), once);
    }

    #[test]
    fn decomposed_accents_change_nothing(text in jumble()) {
        let decomposed: String = text.nfd().collect();
        prop_assert_eq!(mask(&decomposed), mask(&text).nfd().collect::<String>());
    }

    #[test]
    fn what_is_not_masked_stays_in_order(text in jumble()) {
        let mut rest = text.as_str();
        for kept in mask(&text).split(['[', ']']).step_by(2) {
            let at = rest.find(kept);
            prop_assert!(at.is_some());
            rest = &rest[at.unwrap_or_default() + kept.len()..];
        }
    }
}

#[test]
fn a_comment_in_another_language_keeps_its_words_and_loses_its_plain_names() {
    for (text, expected) in [
        ("Das Essen war kalt und die Schwestern waren unfreundlich", None),
        ("Leider war das Zimmer sehr laut und nicht sauber", None),
        (
            "Frau Obermeier und Dr. Hinterseer waren sehr freundlich",
            Some("Frau [NAME] und Dr. [NAME] waren sehr freundlich"),
        ),
        ("La cama estaba sucia pero el dolor fue muy fuerte", None),
        (
            "Muchas gracias a Inmaculada, las enfermeras fueron muy amables",
            Some("Muchas gracias a [NAME], las enfermeras fueron muy amables"),
        ),
    ] {
        let masked = Pseudonymiser::default().mask(text);
        assert_eq!(masked.as_str().replace("[NOM]", "[NAME]"), expected.unwrap_or(text));
    }
}
