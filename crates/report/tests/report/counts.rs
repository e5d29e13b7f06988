//! Who is compared with whom, and on which sessions.

use crate::study::*;
use groundsheet_formats::Stratum::{Adversarial, Representative};
use groundsheet_labels::{Action, Label};
use groundsheet_report::{CorpusSettings, Format, Report, Scope, Settings};
use groundsheet_study::Study;
use groundsheet_verifier::Hold;
use serde_json::{Value, json};
use strum::VariantArray;

fn counts(result: &Value) -> Value {
    let keys = [
        "n",
        "false_passes",
        "reference_fails",
        "false_fails",
        "reference_passes",
    ];
    keys.map(|key| result[key].clone()).into_iter().collect()
}

#[test]
fn a_pass_is_what_the_policy_admits_and_the_undecided_are_counted_apart() {
    let study = &mut Study::default();
    add(study, 4).judge("gold", PASS).judge("local", PASS);
    add(study, 1).judge("gold", PASS).judge("local", UNGROUNDED);
    add(study, 1)
        .judge("gold", FAIL)
        .scored("local", PASS, None, &[Hold::OutcomeFailed]);
    add(study, 4).judge("gold", FAIL).judge("local", UNGROUNDED);
    add(study, 2).judge("gold", UNGROUNDED).judge("local", PASS);
    add(study, 1).judge("gold", ERROR).judge("local", PASS);
    add(study, 3).judge("gold", PASS).judge("local", ERROR);
    add(study, 5).judge("local", PASS);
    add(study, 6).judge("gold", PASS);
    let report = figures(study, &Settings::default());
    let strict = of(&report["judges"], "local");
    assert_eq!(counts(strict), json!([10, 1, 5, 1, 5]));
    assert_near(&strict["kappa"], 0.6);
    assert_eq!(
        strict["left_out"],
        json!({"no_verdict": 6, "judge_error": 3, "unlabelled": 5, "ambiguous": 0,
               "unresolved": 2, "reference_error": 1})
    );
    assert_eq!(report["judges"][3]["policy"], "loose");
    assert_eq!(counts(&report["judges"][3]), json!([10, 5, 5, 0, 5]));
}

#[test]
fn the_human_label_is_the_settled_one_else_the_majority() {
    let study = &mut Study::default();
    let tie = |study| add(study, 1).judge("local", PASS).label(Label::Pass);
    tie(study).rate("b", Label::Fail, 1, false);
    let settle = Action::Settle {
        label: Label::Fail,
        note: String::new(),
    };
    add(study, 1)
        .judge("local", PASS)
        .label(Label::Pass)
        .act("b", settle);
    add(study, 1)
        .judge("local", PASS)
        .blind(Label::Pass)
        .rate("c", Label::Fail, 1, true);
    add(study, 1).judge("local", PASS).label(Label::Ambiguous);
    let report = figures(study, &against_humans());
    let local = of(&report["judges"], "local");
    assert_eq!(counts(local), json!([2, 1, 1, 0, 1]));
    assert_eq!(local["false_pass_sessions"], json!(["s1"]));
    assert_eq!(
        [
            &local["left_out"]["unresolved"],
            &local["left_out"]["ambiguous"]
        ],
        [1, 1]
    );
    assert_eq!(report["provisional"], false);
}

#[test]
fn only_weights_turn_an_enriched_benchmark_into_a_corpus_wide_rate() {
    let leniency = |heavy, light| {
        let study = &mut Study::default();
        add(study, 2)
            .label(Label::Fail)
            .judge("local", PASS)
            .row(Adversarial, light);
        add(study, 2)
            .label(Label::Fail)
            .judge("local", FAIL)
            .row(Representative, heavy);
        add(study, 9).label(Label::Fail).judge("local", PASS);
        let report = figures(study, &against_humans());
        let local = of(&report["judges"], "local");
        assert_eq!(local["false_passes"], 11);
        assert_eq!(local["adversarial"]["leniency"]["k"], 2);
        local["corpus_wide"]["leniency"].clone()
    };
    let weighted = leniency(Some(9.0), Some(1.0));
    assert_near(&weighted["estimate"]["value"], 0.1);
    assert_near(&weighted["effective_n"], 400.0 / 164.0);
    assert_eq!(leniency(None, None)["estimate"], Value::Null);
}

#[test]
fn a_partly_labelled_benchmark_is_provisional() {
    let study = &mut Study::default();
    add(study, 5)
        .label(Label::Pass)
        .judge("local", PASS)
        .row(Representative, None);
    add(study, 5)
        .label(Label::Fail)
        .judge("local", FAIL)
        .row(Representative, None);
    add(study, 50).judge("local", PASS);
    assert_eq!(figures(study, &against_humans())["provisional"], false);
    add(study, 1).judge("local", PASS).row(Representative, None);
    let document = report(study, &against_humans()).document();
    let finding = document.finding.as_deref().unwrap();
    assert!(finding.starts_with("Provisionally"), "{finding}");
    assert!(
        tables(&document)
            .next()
            .unwrap()
            .caption
            .ends_with("(provisional)")
    );
}

#[test]
fn nothing_about_a_blind_session_changes_the_report() {
    let file = |gate, label, outcome, format| {
        let study = &mut Study::default();
        add(study, 3)
            .judge("gold", PASS)
            .judge("local", PASS)
            .row(Representative, Some(2.0));
        add(study, 3)
            .judge("gold", FAIL)
            .judge("local", FAIL)
            .row(Representative, Some(2.0));
        let blind = add(study, 1).judge("gold", gate).judge("local", UNGROUNDED);
        blind.rate("b", label, 1, true).outcome(outcome).token();
        let scope = Scope::without(study, |entry| entry.id == "s6");
        let text = Report::new(&scope, &Settings::default(), &CorpusSettings::default())
            .unwrap()
            .file(format);
        let labels = figures(study, &Settings::default())["labels_blake3"].clone();
        text.replace(labels.as_str().unwrap(), "")
    };
    for &format in Format::VARIANTS {
        let passed = file(PASS, Label::Pass, "success", format);
        assert_eq!(passed, file(FAIL, Label::Fail, "failure", format));
        assert!(!passed.contains("s6"));
    }
    assert!(file(PASS, Label::Pass, "", Format::Markdown).contains("1 session still blind"));
}

#[test]
fn bad_settings_are_named() {
    let study = &mut Study::default();
    add(study, 1).judge("local", PASS).judge("qwen3:32b", PASS);
    let error = |change: fn(&mut Settings)| {
        let mut settings = Settings::default();
        change(&mut settings);
        Report::new(&Scope::whole(study), &settings, &CorpusSettings::default())
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        error(|it| it.reference = Some("glod".into())),
        "the reference is a judge, \"human\" or \"outcome\", and no judge is named \"glod\"; \
         the study has local, qwen3:32b"
    );
    assert_eq!(
        error(|it| it.false_pass_cost = f64::NAN),
        "the false-pass cost must be from 0.01 to 1000"
    );
    assert_eq!(
        error(|it| it.arms = vec!["qwen3:32b:loose".parse().unwrap()]),
        "an A/B needs at least two arms"
    );
}
