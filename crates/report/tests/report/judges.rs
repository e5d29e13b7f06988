//! Who counts as one judge, and which judge admits.

use crate::study::*;
use groundsheet_labels::Label;
use groundsheet_report::{Corpus, CorpusSettings, Scope, Settings};
use groundsheet_study::Study;
use serde_json::{Value, json};

const LARGE: &[(&str, &str)] = &[("model", "large"), ("prompt_hash", "1")];

fn manifest(study: &Study, judge: Option<&str>) -> Value {
    let corpus = CorpusSettings {
        judge: judge.map(str::to_owned),
        ..CorpusSettings::default()
    };
    let corpus = Corpus::new(&Scope::whole(study), &Settings::default(), &corpus);
    serde_json::from_str(&corpus.unwrap().manifest()).unwrap()
}

/// `gold` as the large model: validated, and admitting three sessions.
fn validated() -> Study {
    let mut study = Study::default();
    add(&mut study, 59)
        .blind(Label::Fail)
        .judge("gold", FAIL)
        .set_up(LARGE);
    add(&mut study, 3).judge("gold", PASS).set_up(LARGE);
    study
}

#[test]
fn another_setup_under_a_validated_name_admits_nothing() {
    for (setup, name) in [
        (
            &[("model", "small"), ("prompt_hash", "1")][..],
            "gold@small",
        ),
        (&[("model", "large"), ("prompt_hash", "2")], "gold@large+"),
        (&[LARGE[0], LARGE[1], ("served_by", "tiny")], "gold@tiny"),
        (&[], "gold@unstated"),
    ] {
        let study = &mut validated();
        add(study, 100).judge("gold", PASS).set_up(setup);
        assert_eq!(manifest(study, None)["admitted"], 3, "{name}");
        let by_name = manifest(study, Some("gold"));
        assert_eq!(
            [&by_name["admitted"], &by_name["judge"]["run"]["model"]],
            [&json!(3), &json!("large")]
        );
        let newcomer = by_name["shared_names"][0]["judges"][1].as_str().unwrap();
        assert!(newcomer.starts_with(name), "{newcomer}");
        assert_eq!(manifest(study, Some(newcomer))["admitted"], 0);
        let report = report(study, &Settings::default());
        assert_eq!(report.is_validated("gold"), Ok(false));
        assert!(report.document().caveats[0].contains("each validated on its own"));
    }
}

#[test]
fn a_request_that_no_model_served_makes_no_new_judge() {
    let study = &mut validated();
    add(study, 2).judge("gold", ERROR).set_up(&LARGE[..1]);
    let report = figures(study, &against_humans());
    assert_eq!(of(&report["judges"], "gold")["left_out"]["judge_error"], 2);
    assert_eq!(report["shared_names"], json!([]));
}

#[test]
fn the_corpus_uses_the_judge_that_the_report_names() {
    let study = &mut Study::default();
    add(study, 59)
        .blind(Label::Fail)
        .judge("gold", FAIL)
        .judge("local", FAIL);
    add(study, 30)
        .blind(Label::Pass)
        .judge("gold", PASS)
        .judge("local", PASS);
    add(study, 2)
        .blind(Label::Pass)
        .judge("gold", PASS)
        .judge("local", FAIL);
    let unlabelled = study.entries.len();
    add(study, 78).judge("local", PASS);
    let check = |study: &Study, judge: &str| {
        assert_eq!(manifest(study, None)["judge"]["judge"], judge);
        for settings in [Settings::default(), against_humans()] {
            assert_eq!(
                report(study, &settings).document().answer,
                format!("Use {judge}: it is validated, and the corpus admits 110 of 169 sessions.")
            );
        }
    };
    check(study, "local");
    // Once it has been run on everything, the one with fewer errors takes over.
    study.entries.truncate(unlabelled);
    add(study, 78).judge("gold", PASS).judge("local", PASS);
    check(study, "gold");
}

#[test]
fn two_prompts_are_the_default_a_b_and_two_models_are_not() {
    let arms = |first: &[(&str, &str)], second: &[(&str, &str)]| {
        let study = &mut Study::default();
        for (gold, old) in [(PASS, PASS), (FAIL, FAIL), (FAIL, PASS)] {
            let group = add(study, 10).judge("old", old).set_up(first);
            group.judge("new", gold).set_up(second).judge("gold", gold);
        }
        let arms = figures(study, &Settings::default())["ab"]["arms"].take();
        let arms = arms.as_array().unwrap().iter();
        let words = arms.flat_map(|arm| ["judge", "policy"].map(|key| arm[key].as_str().unwrap()));
        Vec::from_iter(words).join(" ")
    };
    let reworded = [LARGE[0], ("prompt_hash", "2")];
    assert_eq!(arms(LARGE, &reworded), "old strict new strict");
    assert_eq!(arms(&[], &[]), "old strict new strict");
    assert_eq!(
        arms(&[LARGE[0], ("prompt", "loose")], LARGE),
        "old loose new strict"
    );
    assert_eq!(
        arms(&[("model", "small")], LARGE),
        "new loose new literal new strict"
    );
}
