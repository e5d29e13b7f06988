use crate::study::*;
use fastrand::Rng;
use groundsheet_formats::Stratum::{Adversarial, Representative};
use groundsheet_labels::Label;
use groundsheet_report::Settings;
use groundsheet_study::Study;
use serde_json::{Value, json};

/// Judges in order, each with its rank.
fn order(report: &Value) -> Value {
    let standings = report["ranking"]["standings"].as_array().unwrap().iter();
    standings
        .map(|it| json!([it["judge"], it["rank"]]))
        .collect()
}

/// `count` sessions that both judges get right, half of them passes.
fn agreed(study: &mut Study, count: usize) {
    for gate in [PASS, FAIL] {
        add(study, count / 2)
            .judge("gold", gate)
            .judge("x", gate)
            .judge("y", gate);
    }
}

#[test]
fn an_always_pass_judge_never_ranks_on_a_corpus_that_is_nine_tenths_good() {
    let mut rng = Rng::with_seed(11);
    let mut honest_first = 0;
    for _ in 0..100 {
        let study = &mut Study::default();
        for _ in 0..120 {
            let good = rng.f64() < 0.9;
            let honest = if good == (rng.f64() < 0.85) {
                PASS
            } else {
                FAIL
            };
            let label = if good { Label::Pass } else { Label::Fail };
            add(study, 1)
                .label(label)
                .judge("honest", honest)
                .judge("lenient", PASS);
        }
        let report = figures(study, &against_humans());
        let standings = &report["ranking"]["standings"];
        assert_eq!(of(standings, "lenient")["rank"], Value::Null);
        honest_first += usize::from(of(standings, "honest")["rank"] == 1);
    }
    // It agrees less often than the lenient judge does, and still wins.
    assert!(honest_first >= 95, "first in {honest_first} of 100");
}

#[test]
fn a_false_pass_costs_five_false_fails_unless_told_otherwise() {
    let study = &mut Study::default();
    agreed(study, 96);
    add(study, 1)
        .judge("gold", FAIL)
        .judge("x", PASS)
        .judge("y", FAIL);
    add(study, 3)
        .judge("gold", PASS)
        .judge("x", PASS)
        .judge("y", FAIL);
    let report = figures(study, &Settings::default());
    assert_eq!(order(&report), json!([["y", 1], ["x", 2]]));
    assert_near(
        &report["ranking"]["standings"][1]["weighted_error"]["value"],
        0.05,
    );
    assert_near(&report["ranking"]["lead"]["value"], 0.02);
    assert!(
        report["answer"]
            .as_str()
            .unwrap()
            .contains("too close to call")
    );
    let even = Settings {
        false_pass_cost: 1.0,
        ..Settings::default()
    };
    assert_eq!(order(&figures(study, &even)), json!([["x", 1], ["y", 2]]));
}

#[test]
fn a_clear_lead_is_called() {
    let study = &mut Study::default();
    agreed(study, 200);
    add(study, 12)
        .judge("gold", FAIL)
        .judge("x", PASS)
        .judge("y", FAIL);
    assert_eq!(
        figures(study, &Settings::default())["answer"],
        "No judge is validated yet, so the corpus is empty. Against gold, y does best: it passes 0 \
         of 112 bad sessions and fails 0 of 100 good ones."
    );
}

#[test]
fn rows_count_by_their_weight() {
    let study = &mut Study::default();
    for (gold, x, y, count, stratum, weight) in [
        (PASS, PASS, PASS, 40, Representative, 20.0),
        (FAIL, FAIL, FAIL, 40, Representative, 20.0),
        (FAIL, PASS, FAIL, 1, Representative, 20.0),
        (FAIL, FAIL, PASS, 4, Adversarial, 1.0),
    ] {
        let group = add(study, count)
            .judge("gold", gold)
            .judge("x", x)
            .judge("y", y);
        group.row(stratum, Some(weight));
    }
    let report = figures(study, &Settings::default());
    assert_eq!(order(&report), json!([["y", 1], ["x", 2]]));
    assert_near(
        &report["ranking"]["standings"][0]["weighted_error"]["value"],
        20.0 / 1624.0,
    );
}

#[test]
fn kappa_on_the_reference_s_marginal_band_breaks_a_tie() {
    let study = &mut Study::default();
    agreed(study, 20);
    for (gold, score, x, y) in [
        (PASS, 2.0, PASS, PASS),
        (FAIL, 1.0, FAIL, FAIL),
        (PASS, 2.0, FAIL, PASS),
        (PASS, 2.1, PASS, FAIL),
        (FAIL, 0.9, FAIL, FAIL),
    ] {
        add(study, 1)
            .scored("gold", gold, Some(score), &[])
            .judge("x", x)
            .judge("y", y);
    }
    let report = figures(study, &Settings::default());
    assert_eq!(report["ranking"]["marginal_band"], 3);
    assert_eq!(order(&report), json!([["y", 1], ["x", 2]]));
}

#[test]
fn judges_face_the_same_sessions_and_a_broken_judge_blocks_nobody() {
    let study = &mut Study::default();
    agreed(study, 20);
    add(study, 5)
        .judge("gold", FAIL)
        .judge("x", PASS)
        .judge("y", ERROR)
        .judge("z", ERROR);
    let report = figures(study, &Settings::default());
    assert_eq!(order(&report), json!([["x", 1], ["y", 1]]));
    assert_eq!(report["ranking"]["not_shared"], 5);
    assert_eq!(report["ranking"]["unscored"], json!(["z"]));
    let only_x = Settings {
        candidates: vec!["x".into()],
        ..Settings::default()
    };
    assert_eq!(figures(study, &only_x)["ranking"]["compared"], 25);
}

#[test]
fn what_a_third_judge_leaves_out_never_changes_how_two_others_stand() {
    for third in [Some(ERROR), None] {
        let study = &mut Study::default();
        for (count, gold, good, worst) in [
            (40, PASS, PASS, PASS),
            (40, FAIL, FAIL, FAIL),
            (2, PASS, FAIL, PASS),
        ] {
            let group = add(study, count).judge("gold", gold).judge("third", good);
            group.judge("good", good).judge("worst", worst);
        }
        let group = add(study, 6)
            .judge("gold", FAIL)
            .judge("good", FAIL)
            .judge("worst", PASS);
        if let Some(gate) = third {
            group.judge("third", gate);
        }
        let order = order(&figures(study, &Settings::default()));
        let others = order
            .as_array()
            .unwrap()
            .iter()
            .filter(|it| it[0] != "third");
        assert_eq!(
            json!(Vec::from_iter(others)),
            json!([["good", 1], ["worst", 2]])
        );
    }
}

#[test]
fn a_stray_judge_shrinks_the_comparison_only_when_it_is_named() {
    let study = &mut Study::default();
    agreed(study, 100);
    let few = add(study, 2).judge("gold", FAIL).judge("stray", FAIL);
    few.judge("x", FAIL).judge("y", FAIL);
    let report = figures(study, &Settings::default());
    assert_eq!(order(&report), json!([["x", 1], ["y", 1]]));
    assert_eq!(report["ranking"]["compared"], 102);
    assert_eq!(report["ranking"]["unscored"], json!(["stray"]));
    let named = Settings {
        candidates: vec!["x".into(), "stray".into()],
        ..Settings::default()
    };
    assert_eq!(figures(study, &named)["ranking"]["compared"], 2);

    // Twenty sessions are a trial of a dear judge, however many the others scored.
    let more = add(study, 18).judge("gold", PASS).judge("stray", PASS);
    more.judge("x", PASS).judge("y", PASS);
    let report = figures(study, &Settings::default());
    assert_eq!(report["ranking"]["compared"], 20);
}

#[test]
fn a_judge_of_sessions_outside_the_benchmark_blocks_nobody() {
    let study = &mut Study::default();
    for gate in [PASS, FAIL] {
        let group = add(study, 10).judge("gold", gate).judge("x", gate);
        group.row(Representative, Some(3.0));
    }
    add(study, 40).judge("gold", PASS).judge("y", PASS);
    let report = figures(study, &Settings::default());
    assert_eq!(order(&report), json!([["x", 1]]));
}

#[test]
fn what_is_missing_is_said_and_no_figure_is_made_up() {
    let study = &mut Study::default();
    let answer = |study: &Study| figures(study, &Settings::default())["answer"].to_string();
    add(study, 1);
    assert!(answer(study).contains("there are no verdicts"));
    add(study, 4).judge("local", PASS);
    assert!(answer(study).contains("no session has a human label"));
    add(study, 4).judge("local", PASS).label(Label::Pass);
    assert!(answer(study).contains("every compared session is a pass"));
    let report = figures(study, &Settings::default());
    let local = of(&report["judges"], "local");
    let undefined = [
        &local["kappa"],
        &local["all"]["leniency"]["estimate"],
        &report["ranking"]["standings"][0]["weighted_error"],
        &report["ranking"]["standings"][0]["marginal_kappa"],
        &report["reliability"]["between"][0]["cohen_kappa"],
        &report["governance"]["validation"][0]["upper_bound"],
        &report["governance"]["pass_rates"][0]["corrected"],
    ];
    assert_eq!(undefined, [&Value::Null; 7]);
    assert_eq!(local["n"], 4);
}
