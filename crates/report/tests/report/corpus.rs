use crate::study::*;
use groundsheet_formats::{Diagnostic, Severity};
use groundsheet_labels::{Action, KEEP_OUT, Label};
use groundsheet_report::{Corpus, CorpusSettings, Format, Scope, Settings, SettingsError};
use groundsheet_study::Study;
use groundsheet_verifier::Hold;
use serde_json::{Value, json};

fn export(study: &Study, corpus: &CorpusSettings) -> Result<Corpus, SettingsError> {
    Corpus::new(&Scope::whole(study), &Settings::default(), corpus)
}

fn manifest(study: &Study, corpus: &CorpusSettings) -> Value {
    serde_json::from_str(&export(study, corpus).unwrap().manifest()).unwrap()
}

/// Checks the fates of the first sessions. A reason that starts with `+` admits.
#[track_caller]
fn check(study: &Study, settings: &CorpusSettings, reasons: &[&str]) {
    let (corpus, manifest) = (export(study, settings).unwrap(), manifest(study, settings));
    let fates = manifest["sessions"].as_array().unwrap();
    assert_eq!(fates.len(), study.entries.len());
    for (entry, reason) in study.entries.iter().zip(reasons) {
        let fate = fates
            .iter()
            .find(|it| it["session_id"] == *entry.id)
            .unwrap();
        assert_eq!(
            fate["reason"],
            reason.trim_start_matches('+'),
            "{}",
            entry.id
        );
        assert_eq!(fate["admitted"], reason.starts_with('+'), "{}", entry.id);
        assert_eq!(
            corpus.admits(&entry.id),
            reason.starts_with('+'),
            "{}",
            entry.id
        );
    }
}

fn validate(study: &mut Study, judge: &str) {
    add(study, 59).blind(Label::Fail).judge(judge, FAIL);
}

#[test]
fn humans_decide_first_and_a_validated_judge_only_on_clean_evidence() {
    let study = &mut Study::default();
    let keep_out = || Action::Tag {
        tag: KEEP_OUT.into(),
        on: true,
    };
    add(study, 1).judge("local", PASS);
    add(study, 1).judge("local", FAIL).label(Label::Pass);
    add(study, 1).judge("local", PASS).label(Label::Fail);
    add(study, 1)
        .judge("local", PASS)
        .label(Label::Pass)
        .act("b", keep_out());
    add(study, 1).judge("local", PASS).act("b", keep_out());
    add(study, 1).judge("local", PASS).label(Label::Ambiguous);
    add(study, 1)
        .judge("local", PASS)
        .label(Label::Pass)
        .rate("b", Label::Fail, 1, true);
    add(study, 1)
        .judge("local", PASS)
        .rate("a", Label::Fail, 2, true);
    add(study, 1).scored("local", PASS, None, &[Hold::OwnCheck]);
    add(study, 1)
        .scored("local", PASS, None, &[Hold::OwnCheck])
        .label(Label::Pass);
    add(study, 1).judge("local", UNGROUNDED);
    add(study, 1).judge("local", ERROR);
    add(study, 1).judge("local", FAIL);
    add(study, 1).judge("gold", PASS);
    validate(study, "local");
    let reasons = "+validated_judge_pass +human_pass human_fail keep_out keep_out human_ambiguous \
                   disputed human_fail held +human_pass ungrounded_pass judge_error judge_fail not_judged";
    check(
        study,
        &CorpusSettings::default(),
        &Vec::from_iter(reasons.split(' ')),
    );
}

#[test]
fn an_unvalidated_judge_needs_the_switch_and_the_manifest_says_so() {
    let study = &mut Study::default();
    add(study, 1).judge("gold", PASS).judge("local", PASS);
    let mut settings = CorpusSettings::default();
    check(study, &settings, &["no_validated_judge"]);
    settings.judge = Some("gold".into());
    check(study, &settings, &["judge_not_validated"]);
    assert_eq!(
        manifest(study, &settings)["unvalidated_judge_admitted"],
        false
    );
    settings.allow_unvalidated = true;
    check(study, &settings, &["+unvalidated_judge_pass"]);
    assert_eq!(
        manifest(study, &settings)["unvalidated_judge_admitted"],
        true
    );
    settings.judge = None;
    assert!(matches!(
        export(study, &settings),
        Err(SettingsError::UnnamedJudge(_))
    ));
}

#[test]
fn of_two_validated_judges_the_one_that_passes_good_work_admits() {
    let study = &mut Study::default();
    add(study, 59)
        .blind(Label::Fail)
        .judge("dour", FAIL)
        .judge("fair", FAIL);
    add(study, 20)
        .blind(Label::Pass)
        .judge("dour", FAIL)
        .judge("fair", PASS);
    assert_eq!(
        manifest(study, &CorpusSettings::default())["judge"]["judge"],
        "fair"
    );
}

#[test]
fn a_source_or_skill_can_be_left_out_and_a_misspelt_one_is_refused() {
    let study = &mut Study::default();
    for (source, skill) in [
        ("runs/old/a.json", "git"),
        ("runs/older/b.json", "git"),
        ("c.json", "SSH"),
    ] {
        add(study, 1)
            .label(Label::Pass)
            .skill(skill)
            .with(|it| it.source = source.into());
    }
    let mut settings = CorpusSettings {
        without_sources: vec!["./runs/old/".into()],
        without_skills: vec!["ssh".into()],
        ..CorpusSettings::default()
    };
    check(
        study,
        &settings,
        &["source_left_out", "+human_pass", "skill_left_out"],
    );
    settings.without_sources = vec!["runs/ol".into()];
    assert_eq!(
        export(study, &settings).unwrap_err().to_string(),
        "no session has the source \"runs/ol\", so nothing would be left out"
    );
}

#[test]
fn a_blind_session_is_neither_admitted_nor_listed() {
    let study = &mut Study::default();
    add(study, 2).rate("b", Label::Pass, 1, true);
    let scope = Scope::without(study, |entry| entry.id == "s1");
    let corpus = Corpus::new(&scope, &Settings::default(), &CorpusSettings::default()).unwrap();
    assert_eq!([corpus.admits("s0"), corpus.admits("s1")], [true, false]);
    let manifest: Value = serde_json::from_str(&corpus.manifest()).unwrap();
    assert_eq!(manifest["blind_count"], json!(1));
    assert_eq!(manifest["sessions"].as_array().unwrap().len(), 1);
}

#[test]
fn input_that_was_not_read_stops_the_export() {
    let study = &mut Study::default();
    let mut settings = CorpusSettings::default();
    study.diagnostics.push(Diagnostic {
        severity: Severity::Error,
        file: "labels.csv".into(),
        place: None,
        cause: "cut off".into(),
    });
    assert!(matches!(
        export(study, &settings),
        Err(SettingsError::Unreadable(_))
    ));
    settings.allow_unreadable = true;
    assert_eq!(manifest(study, &settings)["unreadable_count"], 1);
}

#[test]
fn a_false_pass_that_is_still_blind_cannot_validate_a_judge_by_its_absence() {
    let study = &mut Study::default();
    add(study, 1).judge("local", PASS);
    add(study, 1).judge("local", PASS).blind(Label::Fail);
    validate(study, "local");
    let scope = Scope::without(study, |entry| entry.id == "s1");
    let corpus = Corpus::new(&scope, &Settings::default(), &CorpusSettings::default()).unwrap();
    assert!(!corpus.admits("s0"));
}

#[test]
fn sessions_that_the_admitting_judge_never_saw_are_pointed_out() {
    let study = &mut Study::default();
    let caveats = |study: &Study| {
        let corpus = export(study, &CorpusSettings::default()).unwrap();
        corpus.document().caveats.concat()
    };
    validate(study, "local");
    add(study, 1).judge("local", PASS);
    assert_eq!(caveats(study), "");
    add(study, 3);
    assert!(caveats(study).contains("until local is run on them: 3 sessions"));
}

#[test]
fn no_judge_overrules_a_no_that_may_be_the_session_s() {
    let study = &mut Study::default();
    add(study, 1)
        .judge("local", PASS)
        .with(|it| it.id = "t".into());
    validate(study, "local");
    study.suspects.insert("t".into());
    check(study, &CorpusSettings::default(), &["disputed"]);
}

#[test]
fn a_namesake_s_fail_is_its_own() {
    let study = &mut Study::default();
    add(study, 1)
        .judge("local", PASS)
        .with(|it| it.id = "t@mon".into());
    add(study, 1)
        .with(|it| it.id = "t@tue".into())
        .label(Label::Fail);
    validate(study, "local");
    check(
        study,
        &CorpusSettings::default(),
        &["+validated_judge_pass", "human_fail"],
    );
}

#[test]
fn a_judge_that_passes_nothing_is_never_called_validated_and_no_more() {
    let study = &mut Study::default();
    let said = |study: &Study| {
        let corpus = export(study, &CorpusSettings::default())
            .unwrap()
            .document();
        let report = report(study, &against_humans()).file(Format::Markdown);
        [corpus.answer + &corpus.caveats.concat(), report].map(|it| it.contains("passes nothing"))
    };
    validate(study, "local");
    assert_eq!(said(study), [true, true]);
    add(study, 1).judge("local", PASS);
    assert_eq!(said(study), [false, false]);
}
