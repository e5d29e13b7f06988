use crate::support::*;
use groundsheet_formats::{Record, Severity};
use groundsheet_labels::{Decision, Label};

#[test]
fn identical_sessions_merge_without_a_word() {
    let study = study(&[
        session("b.json", "s", UP),
        session("a.json", "s", UP),
        verdict("s", true),
    ]);
    assert_eq!(
        (ids(&study), &*study.entries[0].source),
        (vec!["s"], "a.json")
    );
    assert!(gold(&study, 0).is_some());
    assert_eq!(study.diagnostics, []);
}

#[test]
fn a_copy_may_lack_an_outcome_but_not_contradict_it() {
    let failed = with_outcome("a.json", "s", "failure");
    let merged = study(&[session("b.json", "s", UP), failed.clone()]);
    assert_eq!(ids(&merged), ["s"]);
    assert_eq!(merged.entries[0].outcome.as_deref(), Some("failure"));
    let apart = study(&[with_outcome("b.json", "s", "success"), failed]);
    assert_eq!(ids(&apart), ["s@a.json", "s@b.json"]);
}

#[test]
fn names_use_no_more_of_the_path_than_they_need() {
    for root in ["", "runs/", "/srv/runs/"] {
        let files = ["mon/log.json", "tue/log.json", "tue/other.json"];
        let items = files.map(|file| session(&format!("{root}{file}"), "s", file));
        assert_eq!(
            ids(&study(&items)),
            ["s@mon/log.json", "s@other.json", "s@tue/log.json"]
        );
    }
}

#[test]
fn namesakes_in_one_file_are_numbered() {
    let items = [
        session("all.jsonl", "s", UP),
        session("all.jsonl", "s", DOWN),
    ];
    assert_eq!(
        ids(&sorted(library(&items, 1))),
        ["s@all.jsonl#1", "s@all.jsonl#2"]
    );
}

#[test]
fn a_written_id_outranks_a_qualified_one() {
    let study = study(&[
        session("a", "s", UP),
        session("b", "s", DOWN),
        session("c", "s@a", "other"),
    ]);
    assert_eq!(ids(&study), ["s@a", "s@a#1", "s@b"]);
    assert_eq!(study.entries[0].source, "c");
}

#[test]
fn what_could_belong_to_either_joins_neither() {
    let study = study(&[
        session("a.json", "s", UP),
        verdict("s", true),
        row("s", |row| row.skill = Some("ops".into())),
        label("s", None),
        session("b.json", "s", DOWN),
    ]);
    for entry in &study.entries {
        assert_eq!((entry.judged.len(), &entry.row), (0, &None));
        assert_eq!(study.review(entry).decision(), Decision::Unlabelled);
    }
    assert_eq!(study.log.history("s").count(), 1);
    assert_says(
        &study,
        "verdicts.jsonl: 1 verdict could belong to more than one session",
    );
    assert_says(&study, "benchmark.csv: 1 benchmark row could belong");
    assert_says(&study, "labels.csv: 1 labelled id could belong");
    assert!(
        study
            .diagnostics
            .iter()
            .all(|said| said.severity == Severity::Warning)
    );
}

#[test]
fn a_qualified_id_and_a_logs_own_verdict_still_join() {
    let scored = Record::Session(transcript("s", UP), vec![opinion("s", true)]);
    let study = study(&[
        item("a.eval", scored),
        session("b.eval", "s", DOWN),
        verdict("s@b.eval", false),
    ]);
    assert!(gold(&study, 0).unwrap().claims_pass());
    assert!(!gold(&study, 1).unwrap().claims_pass());
}

#[test]
fn answer_records_follow_the_same_rules() {
    let study = study(&[
        answer("a.jsonl", "1", "Paris"),
        answer("b.jsonl", "1", "Lyon"),
        answer("a.jsonl", "2", "Rome"),
        answer("b.jsonl", "2", "Rome"),
        grade("1", Label::Wrong),
        grade("2", Label::CorrectGrounded),
        grade("2", Label::Wrong),
        grade("2", Label::CorrectGrounded),
    ]);
    let ids: Vec<&str> = study.answers.iter().map(|answer| &*answer.id).collect();
    assert_eq!(ids, ["1@a.jsonl", "1@b.jsonl", "2"]);
    assert_eq!(study.grades[1].verdict, Label::JudgeError);
    assert_says(
        &study,
        "1 grade could belong to more than one answer record",
    );
    assert_says(&study, "1 answer record got two different verdicts");
}
