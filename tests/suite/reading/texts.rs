//! Boxes, escapes and fillers.

use proptest::prelude::*;
use slca::feedback::{Field, Standing};

use super::{Export, seeded};

#[test]
fn fillers_depend_on_the_box() {
    let export = Export::csv(
        "points positifs;points négatifs\nR.A.S.;néant\n/;n/a\nRien;Rien !\nNothing;\n👍;RAS sauf le bruit\n",
    );
    let fields = export.each(|c| c.texts.passages().map(|(field, _)| field).collect::<Vec<_>>());
    let (positive, both) = (vec![Field::Positive], vec![Field::Positive, Field::Negative]);
    assert_eq!(fields, [vec![], vec![], positive.clone(), positive, both]);
    assert_eq!(export.each(|c| c.standing)[..3], [Standing::Empty, Standing::Empty, Standing::Ready]);
    assert_eq!(export.texts()[0], "R.A.S.|néant");
}

#[test]
fn the_one_column_form_reads_as_two_boxes() {
    let lines = "Points positifs : accueil,repas Points négatifs : bruit<LF>froid\n\
                 \"POINTS NEGATIFS: attente, bruit Points positifs: RAS\"\n\
                 Points positifs : tout\n";
    for name in ["avis.csv", "avis.txt"] {
        let texts = Export::new(name, lines).texts();
        assert_eq!(texts, ["accueil,repas|bruit\nfroid", "RAS|attente, bruit", "tout|"]);
    }
}

#[test]
fn other_headings_open_a_box_too() {
    assert_eq!(
        Export::csv("avis\nPoints forts : RAS Points à améliorer : repas froids\n").texts(),
        ["RAS|repas froids"]
    );
}

#[test]
fn a_web_forms_letters_are_decoded_and_its_markup_is_not() {
    let export = Export::csv("id,avis\n1,Ren&eacute;e l&#39;a vu &lt;b&gt; &amp; R&D;\n");
    assert_eq!(export.texts(), ["Renée l'a vu &lt;b&gt; &amp; R&D;"]);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn escapes_are_decoded(text in "a[a-zé<>;\"\n ]{0,30}z") {
        let escaped = text.replace('\n', "<LF>").replace(';', "<SEP>").replace('"', "<QT>");
        prop_assert_eq!(Export::csv(format!("id;avis\n1;{escaped}\n")).texts(), [text]);
    }
}
