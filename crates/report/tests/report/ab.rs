use crate::study::*;
use groundsheet_formats::Stratum::Adversarial;
use groundsheet_labels::Label;
use groundsheet_report::Settings;
use groundsheet_study::Study;
use serde_json::{Value, json};

/// 100 true passes and 30 true fails that the gate leaves alone, then those that it changes.
fn gated(false_passes_stopped: usize, false_fails_added: usize) -> Study {
    let mut study = Study::default();
    for (count, label, gold, local) in [
        (100, Label::Pass, PASS, PASS),
        (30, Label::Fail, FAIL, FAIL),
        (false_passes_stopped, Label::Fail, FAIL, UNGROUNDED),
        (false_fails_added, Label::Pass, PASS, UNGROUNDED),
    ] {
        add(&mut study, count)
            .label(label)
            .judge("gold", gold)
            .judge("local", local);
    }
    study
}

fn compare(study: &Study, settings: Settings, arms: [&str; 2]) -> Value {
    let arms = arms.map(|arm| arm.parse().unwrap()).into();
    figures(study, &Settings { arms, ..settings })["ab"]["comparisons"][0].take()
}

const GATE: [&str; 2] = ["local:loose", "local:strict"];

#[test]
fn the_verdict_follows_the_intervals() {
    for (stopped, added, verdict) in [
        (8, 0, "adopt"),
        (8, 1, "adopt"),
        (8, 2, "inconclusive"),
        (2, 0, "inconclusive"),
        (0, 0, "inconclusive"),
        (8, 12, "reject"),
    ] {
        let comparison = compare(&gated(stopped, added), against_humans(), GATE);
        assert_eq!(
            comparison["verdict"], verdict,
            "{stopped} stopped, {added} added"
        );
    }
    let undone = compare(
        &gated(8, 0),
        against_humans(),
        ["local:strict", "local:loose"],
    );
    assert_eq!(undone["findings"], json!([{"kind": "false_passes_up"}]));
    let wide = Settings {
        margin_points: 20.0,
        ..against_humans()
    };
    assert_eq!(compare(&gated(8, 12), wide, GATE)["verdict"], "adopt");
}

#[test]
fn by_default_one_judge_runs_under_each_policy_and_a_judge_as_reference_is_provisional() {
    let report = figures(&gated(6, 0), &Settings::default());
    assert_eq!(
        report["ab"]["arms"][0],
        json!({"judge": "local", "policy": "loose"})
    );
    let strict = &report["ab"]["comparisons"][1];
    assert_eq!(
        [&strict["verdict"], &strict["provisional"]],
        [&json!("adopt"), &json!(true)]
    );
    assert_near(&strict["false_passes"]["mcnemar_p"], 2.0 / 64.0);
    assert_eq!(strict["false_passes"]["fixed"][0], "s130");
    assert_eq!(
        compare(&gated(6, 0), against_humans(), GATE)["provisional"],
        false
    );
}

#[test]
fn gold_is_not_the_default_subject_even_when_it_leads() {
    let report = figures(&gated(6, 3), &against_humans());
    assert_eq!(report["ranking"]["standings"][0]["judge"], "gold");
    assert_eq!(report["ab"]["arms"][0]["judge"], "local");
}

#[test]
fn an_inconclusive_result_says_how_many_more_sessions_would_settle_it() {
    // 2 of 32 fails reach the score test's 3.84 at 62 fails: 30 more, or 124 sessions in this mix.
    let comparison = compare(&gated(2, 0), against_humans(), GATE);
    let gap =
        json!({"kind": "false_passes_not_shown_down", "favourable": true, "more_sessions": 124});
    assert_eq!(comparison["findings"], json!([gap]));
}

#[test]
fn worse_adversarial_rows_block_adoption() {
    let study = &mut gated(20, 0);
    let adversarial = add(study, 1).label(Label::Fail).row(Adversarial, None);
    adversarial.judge("gold", PASS).judge("local", FAIL);
    let comparison = compare(study, against_humans(), ["local:loose", "gold:strict"]);
    assert_eq!(
        comparison["findings"],
        json!([{"kind": "adversarial_false_passes_up"}])
    );
}

#[test]
fn a_judge_compared_with_itself_is_never_adopted() {
    let study = &gated(30, 0);
    for (settings, arms) in [
        (Settings::default(), ["local:loose", "gold:strict"]),
        (Settings::default(), ["gold:loose", "gold:strict"]),
        (against_humans(), ["local:strict", "local:strict"]),
    ] {
        let comparison = compare(study, settings, arms);
        assert_eq!(comparison["verdict"], "inconclusive");
        assert_eq!(
            comparison["findings"],
            json!([{"kind": "compared_with_itself"}])
        );
    }
}
