//! The bound on a corpus, and all the ways of not earning it.

use crate::study::*;
use groundsheet_labels::{Action, Event, Label};
use groundsheet_report::{
    AuditSample, AuditSettings, Corpus, CorpusSettings, Scope, Settings, SettingsError,
};
use groundsheet_study::Study;
use serde_json::{Value, json};

/// A validated judge, and the 200 sessions that it admits.
fn judged() -> Study {
    let mut study = Study::default();
    add(&mut study, 200).judge("local", PASS);
    add(&mut study, 59).blind(Label::Fail).judge("local", FAIL);
    study
}

fn corpus(scope: &Scope) -> Corpus {
    Corpus::new(scope, &Settings::default(), &CorpusSettings::default()).unwrap()
}

/// Draws an audit and adds its file to the study. Gives the ids.
fn draw(study: &mut Study, size: usize, seed: u64) -> Vec<String> {
    let scope = Scope::whole(study);
    let sample = AuditSample::new(&scope, &corpus(&scope), AuditSettings { size, seed });
    let rows = sample.unwrap().rows;
    for row in &rows {
        let mut entries = study.entries.iter_mut();
        let entry = entries.find(|entry| entry.id == row.session_id).unwrap();
        entry
            .row
            .get_or_insert_default()
            .extra
            .extend(row.extra.clone());
    }
    rows.into_iter().map(|row| row.session_id).collect()
}

fn label(study: &mut Study, ids: &[String], rater: &str, label: Label, blind: bool) {
    for id in ids {
        study.log.insert(Event {
            session_id: id.clone(),
            time: study.log.next_time(1),
            rater: rater.to_owned(),
            content_hash: None,
            action: Action::Label {
                label,
                round: 1,
                blind,
            },
        });
    }
}

fn audit(study: &Study) -> Value {
    let manifest = corpus(&Scope::whole(study)).manifest();
    serde_json::from_str::<Value>(&manifest).unwrap()["audit"].take()
}

#[track_caller]
fn assert_no_bound(study: &Study, status: &str) {
    let audit = audit(study);
    assert_eq!(
        [&audit["status"], &audit["upper_bound"]],
        [&json!(status), &Value::Null]
    );
    assert!(!audit["statement"].as_str().unwrap().contains('%'));
}

#[test]
fn fifty_nine_clean_blind_labels_show_five_percent_and_no_fewer_do() {
    let study = &mut judged();
    assert_eq!(audit(study), Value::Null);
    let ids = draw(study, 59, 0);
    label(study, &ids[1..], "a", Label::Pass, true);
    assert_no_bound(study, "unfinished");
    label(study, &ids[..1], "a", Label::Pass, false);
    assert_no_bound(study, "unfinished");
    assert_eq!(audit(study)["sighted"], 1);
    label(study, &ids[..1], "b", Label::Pass, true);
    let audit = audit(study);
    assert_near(&audit["upper_bound"], 1.0 - 0.05_f64.powf(1.0 / 59.0));
    assert!(
        audit["statement"]
            .as_str()
            .unwrap()
            .starts_with("At most 5% of this corpus is bad")
    );
    assert!(
        audit["method"]
            .as_str()
            .unwrap()
            .contains("Clopper-Pearson")
    );
}

#[test]
fn what_the_audit_found_leaves_the_corpus_and_still_counts() {
    let study = &mut judged();
    let ids = draw(study, 59, 0);
    label(study, &ids[..1], "a", Label::Fail, true);
    label(study, &ids[1..2], "a", Label::Ambiguous, true);
    label(study, &ids[2..], "a", Label::Pass, true);
    assert!(!corpus(&Scope::whole(study)).admits(&ids[0]));
    let found = audit(study);
    assert_eq!(found["bad"], json!(ids[..2]));
    assert!(
        found["statement"]
            .as_str()
            .unwrap()
            .starts_with("At most 10.3%")
    );
    // Nor does a change of mind in sight of the verdict help.
    label(study, &ids[1..2], "a", Label::Pass, false);
    assert_eq!(audit(study)["upper_bound"], found["upper_bound"]);
}

#[test]
fn a_corpus_or_a_file_that_changed_since_the_draw_has_no_bound() {
    let audited = &mut judged();
    let ids = draw(audited, 59, 0);
    label(audited, &ids, "a", Label::Pass, true);
    let place = |is_drawn: bool| {
        audited
            .entries
            .iter()
            .position(|it| it.row.is_some() == is_drawn)
            .unwrap()
    };
    let (drawn, other) = (place(true), place(false));
    let changes: [&dyn Fn(&mut Study); 6] = [
        &|study| _ = add(study, 1).judge("local", PASS),
        &|study| _ = study.entries.remove(other),
        &|study| _ = study.entries.remove(drawn),
        &|study| study.entries[other].content_hash += "0",
        &|study| study.entries[drawn].row = None,
        &|study| study.entries[other].row = study.entries[drawn].row.take(),
    ];
    for change in changes {
        let mut study = audited.clone();
        change(&mut study);
        assert_no_bound(&study, "corpus_changed");
    }
    // What is not admitted is no part of it, and neither is the order of the input.
    add(audited, 5).judge("local", FAIL);
    audited.entries.reverse();
    assert_eq!(audit(audited)["status"], "complete");
}

#[test]
fn drawing_again_without_the_fails_gives_a_fresh_sample_and_shares_the_risk() {
    let study = &mut judged();
    let first = draw(study, 59, 0);
    assert_eq!(first, draw(&mut judged(), 59, 0));
    label(study, &first[..3], "a", Label::Fail, true);
    label(study, &first[3..], "a", Label::Pass, true);
    let second = draw(study, 59, 0);
    let again = second.iter().filter(|id| first.contains(id)).count();
    assert!(again < 30, "{again} of the clean sessions were drawn again");
    label(study, &second, "a", Label::Pass, true);
    assert_near(
        &audit(study)["upper_bound"],
        1.0 - 0.025_f64.powf(1.0 / 59.0),
    );
}

#[test]
fn the_bound_covers_what_is_still_bad_nineteen_times_in_twenty() {
    // 20 of the 200 are bad: a little more than a clean audit of 29 would allow.
    let is_bad = |id: &String| id.ends_with('7');
    let judged = judged();
    let misses = (0..120).filter(|&seed| {
        let study = &mut judged.clone();
        let (bad, good): (Vec<_>, Vec<_>) = draw(study, 29, seed).into_iter().partition(is_bad);
        label(study, &bad, "a", Label::Fail, true);
        label(study, &good, "a", Label::Pass, true);
        let left = (20 - bad.len()) as f64 / (200 - bad.len()) as f64;
        audit(study)["upper_bound"].as_f64().unwrap() < left
    });
    let misses = misses.count();
    assert!(misses <= 9, "too low in {misses} of 120");
}

#[test]
fn an_audit_needs_the_whole_corpus_in_sight_and_joins_no_benchmark() {
    let study = &mut judged();
    let before = figures(study, &against_humans())["unlabelled"].take();
    let ids = draw(study, 59, 0);
    assert_eq!(figures(study, &against_humans())["unlabelled"], before);
    label(study, &ids, "a", Label::Pass, true);
    let scope = Scope::without(study, |entry| entry.id == "s258");
    let partial = corpus(&scope);
    assert!(partial.manifest().contains("\"upper_bound\": null"));
    let refused = AuditSample::new(&scope, &partial, AuditSettings::default());
    assert_eq!(refused, Err(SettingsError::AuditWhileBlind));
}
