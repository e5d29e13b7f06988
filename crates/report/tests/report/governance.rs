use crate::study::*;
use groundsheet_formats::Stratum::{Adversarial, Representative};
use groundsheet_labels::Label;
use groundsheet_report::Settings;
use groundsheet_study::Study;
use groundsheet_verifier::Hold;
use serde_json::{Value, json};

/// Whether `gold` is validated, and how many more fails it needs.
fn status(study: &Study, limit_percent: f64) -> Value {
    let report = figures(
        study,
        &Settings {
            limit_percent,
            ..Settings::default()
        },
    );
    let gold = of(&report["governance"]["validation"], "gold");
    json!([gold["validated"], gold["more_fails_needed"]])
}

#[test]
fn fifty_nine_blind_fails_validate_a_judge_that_passes_none() {
    let study = &mut Study::default();
    add(study, 58).blind(Label::Fail).judge("gold", FAIL);
    add(study, 5).blind(Label::Fail).judge("gold", ERROR);
    assert_eq!(status(study, 5.0), json!([false, 1]));
    add(study, 1).blind(Label::Fail).judge("gold", UNGROUNDED);
    assert_eq!(status(study, 5.0), json!([true, 0]));
    assert_eq!(status(study, 1.0), json!([false, 240]));
    add(study, 1)
        .blind(Label::Fail)
        .scored("gold", PASS, None, &[Hold::OutcomeFailed]);
    assert_eq!(status(study, 5.0), json!([false, 33]));
}

#[test]
fn labelling_the_top_of_the_risk_queue_validates_no_judge() {
    let study = &mut Study::default();
    add(study, 200)
        .judge("gold", UNGROUNDED)
        .label(Label::Fail)
        .rate("b", Label::Fail, 1, false);
    add(study, 200)
        .judge("gold", UNGROUNDED)
        .label(Label::Fail)
        .rate("b", Label::Fail, 1, true);
    let one_rater_twice = add(study, 200)
        .judge("gold", FAIL)
        .rate("a", Label::Fail, 1, true);
    one_rater_twice.rate("a", Label::Fail, 2, true);
    assert_eq!(status(study, 5.0), json!([false, 59]));
}

#[test]
fn a_change_of_mind_after_the_reveal_never_helps_a_judge() {
    for (gate, blind, sighted, want) in [
        (PASS, Label::Fail, Label::Pass, 92),
        (PASS, Label::Pass, Label::Fail, 92),
        (FAIL, Label::Pass, Label::Fail, 59),
        (FAIL, Label::Fail, Label::Pass, 59),
        (FAIL, Label::Fail, Label::Fail, 58),
    ] {
        let study = &mut Study::default();
        add(study, 1)
            .judge("gold", gate)
            .blind(blind)
            .label(sighted)
            .rate("b", sighted, 1, false);
        assert_eq!(
            status(study, 5.0),
            json!([false, want]),
            "{gate:?}, {blind:?}, {sighted:?}"
        );
    }
}

#[test]
fn the_scan_takes_a_missing_outcome_as_unknown() {
    let study = &mut Study::default();
    for outcome in ["Success ", "failure", "timeout", "solved", " "] {
        add(study, 1).token().outcome(outcome);
    }
    add(study, 1).token();
    add(study, 1).outcome("failure");
    let settings = Settings {
        clean_outcomes: vec!["Solved".into()],
        ..Settings::default()
    };
    let scan = &figures(study, &settings)["governance"]["scan"];
    assert_eq!(
        [
            &scan["in_output"]["k"],
            &scan["in_output"]["n"],
            &scan["no_outcome"]
        ],
        [2, 5, 2]
    );
}

#[test]
fn a_label_takes_a_session_off_the_backlog_unless_it_is_disputed() {
    let study = &mut Study::default();
    add(study, 1).judge("gold", FAIL).judge("local", UNGROUNDED);
    add(study, 2).scored("local", PASS, None, &[Hold::OwnCheck]);
    add(study, 3).judge("local", ERROR);
    add(study, 4)
        .label(Label::Pass)
        .rate("b", Label::Fail, 1, false);
    add(study, 5).judge("local", UNGROUNDED).label(Label::Fail);
    add(study, 6).judge("local", PASS);
    assert_eq!(
        figures(study, &Settings::default())["governance"]["backlog"],
        json!({"total": 10, "quarantined": 1, "held": 2, "judges_disagree": 1,
               "raters_disagree": 4, "judge_error": 3, "unlabelled": 12})
    );
}

#[test]
fn the_corrected_rate_is_the_same_from_the_benchmark_alone_or_the_whole_corpus() {
    // A corpus of 1,000: 600 are good and the judge passes 540 of them, and 100 of the 400 bad.
    let cells = [
        (Label::Pass, PASS, 27, Representative, 20),
        (Label::Pass, FAIL, 3, Representative, 20),
        (Label::Fail, PASS, 50, Adversarial, 2),
        (Label::Fail, FAIL, 15, Representative, 20),
    ];
    let study = &mut Study::default();
    let corrected = |study: &Study| {
        figures(study, &against_humans())["governance"]["pass_rates"][0]["corrected"].take()
    };
    for (label, gate, rows, stratum, weight) in cells {
        add(study, rows)
            .label(label)
            .judge("local", gate)
            .row(stratum, Some(weight as f64));
    }
    let from_benchmark = corrected(study);
    for (_, gate, rows, _, weight) in cells {
        add(study, rows * (weight - 1)).judge("local", gate);
    }
    let from_corpus = corrected(study);
    assert_near(&from_benchmark["value"], 0.6);
    assert_near(&from_corpus["value"], 0.6);
    assert!(from_corpus["low"].as_f64() > from_benchmark["low"].as_f64());
}
