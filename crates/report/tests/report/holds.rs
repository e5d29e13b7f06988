//! Recorded outcomes as the reference, what each hold is worth, and releasing one.

use crate::study::*;
use groundsheet_labels::{Action, Label, OUTCOME_WRONG};
use groundsheet_report::{Corpus, CorpusSettings, OUTCOME, Scope, Settings};
use groundsheet_study::Study;
use groundsheet_verifier::Hold::{OutcomeFailed, OwnCheck};
use serde_json::{Value, json};

fn against_outcomes() -> Settings {
    Settings {
        reference: Some(OUTCOME.to_owned()),
        clean_outcomes: vec!["Submitted".to_owned()],
        ..Settings::default()
    }
}

#[test]
fn an_outcome_decides_unless_it_is_unknown_clean_or_disputed() {
    let study = &mut Study::default();
    for outcome in [
        "success",
        "Resolved",
        "failure",
        "timeout",
        "unknown",
        "submitted",
    ] {
        add(study, 1).judge("local", PASS).outcome(outcome);
    }
    let wrong = Action::Tag {
        tag: OUTCOME_WRONG.into(),
        on: true,
    };
    add(study, 1)
        .judge("local", PASS)
        .outcome("success")
        .act("a", wrong);
    let local = of(&figures(study, &against_outcomes())["judges"], "local").clone();
    assert_eq!(
        [
            &local["n"],
            &local["false_passes"],
            &local["left_out"]["unresolved"]
        ],
        [4, 2, 1]
    );
    assert_eq!(figures(study, &Settings::default())["reference"], OUTCOME);
    add(study, 1).label(Label::Pass);
    assert_eq!(figures(study, &Settings::default())["reference"], "human");
}

#[test]
fn holds_are_measured_with_the_outcome_hidden() {
    let study = &mut Study::default();
    for (count, holds, outcome) in [
        (6, &[OwnCheck, OutcomeFailed][..], "failure"),
        (2, &[OwnCheck], "success"),
        (1, &[OutcomeFailed], "failure"),
        (9, &[], "success"),
    ] {
        add(study, count)
            .outcome(outcome)
            .scored("local", PASS, None, holds);
    }
    let holds = figures(study, &against_outcomes())["holds"][0].take();
    let counts = |rate: &Value| json!([rate["k"], rate["n"]]);
    let own_check = &holds["each"]["own_check"];
    assert_eq!(
        [counts(&own_check["held"]), counts(&own_check["unheld"])],
        [json!([6, 8]), json!([1, 10])]
    );
    assert_eq!(holds["any"], *own_check);
    assert_eq!(holds["each"]["outcome_failed"], Value::Null);
}

#[test]
fn a_released_hold_lets_in_only_what_it_alone_held_and_the_manifest_says_so() {
    let study = &mut Study::default();
    add(study, 1).scored("local", PASS, None, &[OwnCheck]);
    add(study, 1).scored("local", PASS, None, &[OwnCheck, OutcomeFailed]);
    add(study, 1)
        .scored("local", PASS, None, &[OwnCheck])
        .label(Label::Fail);
    add(study, 59).blind(Label::Fail).judge("local", FAIL);
    let settings = CorpusSettings {
        released: vec![OwnCheck],
        ..CorpusSettings::default()
    };
    let corpus = Corpus::new(&Scope::whole(study), &Settings::default(), &settings).unwrap();
    assert_eq!(
        ["s0", "s1", "s2"].map(|id| corpus.admits(id)),
        [true, false, false]
    );
    let manifest: Value = serde_json::from_str(&corpus.manifest()).unwrap();
    assert_eq!(manifest["settings"]["released"], json!(["own_check"]));
    assert_eq!(manifest["sessions"][0]["released"], json!(["own_check"]));
    assert_eq!(
        corpus.document().caveats,
        ["The hold own_check is released, which lets in 1 session."]
    );
}
