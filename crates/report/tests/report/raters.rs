use crate::study::*;
use groundsheet_labels::Label::{self, Fail, Pass};
use groundsheet_study::Study;
use serde_json::{Value, json};

const PAIRS: [(usize, Label, Label); 4] = [
    (4, Pass, Pass),
    (1, Pass, Fail),
    (1, Fail, Pass),
    (4, Fail, Fail),
];

fn reliability(study: &Study) -> Value {
    figures(study, &against_humans())["reliability"].take()
}

#[test]
fn blind_and_sighted_labels_are_never_pooled() {
    let study = &mut Study::default();
    for (count, a, b) in PAIRS {
        // After the reveal, b comes round to a's view.
        add(study, count)
            .rate("a", a, 1, true)
            .rate("b", b, 1, true)
            .rate("b", a, 1, false);
    }
    let between = &reliability(study)["between"];
    assert_eq!(between[0]["blind"], true);
    assert_near(&between[0]["cohen_kappa"]["value"], 0.6);
    assert_eq!(between[1]["raters"], json!(["b"]));
    assert_eq!(between[1]["cohen_kappa"], Value::Null);
}

#[test]
fn three_raters_with_gaps_get_alpha_alone() {
    let study = &mut Study::default();
    for ((count, first, second), other) in PAIRS.into_iter().zip(["b", "c", "b", "c"]) {
        add(study, count).label(first).rate(other, second, 1, false);
    }
    let sighted = &reliability(study)["between"][0];
    assert_near(&sighted["krippendorff_alpha"]["value"], 0.62);
    assert_eq!(
        [&sighted["cohen_kappa"], &sighted["fleiss_kappa"]],
        [&Value::Null; 2]
    );
}

#[test]
fn only_a_blind_relabel_measures_a_rater_against_themselves() {
    let study = &mut Study::default();
    for (count, first, again) in PAIRS {
        add(study, count).label(first).rate("a", again, 2, true);
    }
    add(study, 30).label(Pass).rate("a", Pass, 2, false);
    let within = &reliability(study)["within"][0];
    assert_eq!([&within["changed"]["k"], &within["changed"]["n"]], [2, 10]);
    assert_near(&within["cohen_kappa"]["value"], 0.6);
}
