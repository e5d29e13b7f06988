//! Records that were made while a session had other namesakes.

use crate::support::*;
use groundsheet_formats::{Item, Record};
use groundsheet_labels::Decision;
use groundsheet_verifier::Gate;

const MONDAY: &str = "runs/mon/run.json";
const TUESDAY: &str = "runs/tue/run.json";

fn sessions(files: &[&str]) -> Vec<Item> {
    files.iter().map(|file| session(file, "t", file)).collect()
}

/// The files whose session got a verdict, a row and a label that name `id`.
#[track_caller]
fn joined(id: &str, files: &[&str], others: &[Item]) -> Vec<String> {
    let records = [verdict(id, true), row(id, |_| {}), label(id, None)];
    let study = study(&[&records, others, &sessions(files)].concat());
    let mut sources = Vec::new();
    for entry in &study.entries {
        let passed = entry.checked("gold", Default::default());
        let passed = passed.is_some_and(|checked| checked.claims_pass());
        if others.is_empty() {
            let labelled = study.review(entry).decision() != Decision::Unlabelled;
            let row_id = entry.row.as_ref().map(|row| &row.session_id);
            assert_eq!((labelled, row_id), (passed, passed.then_some(&entry.id)));
        }
        sources.extend(passed.then(|| entry.source.clone()));
    }
    let warns = messages(&study).concat().contains("1 verdict");
    assert_eq!(warns, sources.is_empty(), "{:?}", messages(&study));
    sources
}

#[test]
fn an_id_joins_the_one_session_whose_path_it_ends() {
    for (id, files, joins) in [
        ("t@mon/run.json", &[MONDAY][..], true),
        ("t@run.json", &[MONDAY], true),
        ("t@mon/run.json", &[MONDAY, "other.json"], true),
        ("t@mon/run.json", &[MONDAY, TUESDAY], true),
        ("t@runs/mon/run.json", &[MONDAY, TUESDAY], true),
        ("t@run.json", &[MONDAY, TUESDAY], false),
        ("t@tue/run.json", &[MONDAY], false),
        ("t@on/run.json", &[MONDAY], false),
        ("t@run.json#2", &[MONDAY], false),
        ("u@mon/run.json", &[MONDAY], false),
    ] {
        let want = Vec::from_iter(joins.then_some(MONDAY));
        assert_eq!(joined(id, files, &[]), want, "{id} among {files:?}");
    }
}

#[test]
fn a_name_that_may_be_another_s_is_not_taken() {
    let longer = verdict("t@mon/run.json", false);
    assert_eq!(joined("t@run.json", &[MONDAY], &[longer]), [""; 0]);
    let written = session("pack", "t@mon/run.json", UP);
    assert_eq!(joined("t@mon/run.json", &[MONDAY], &[written]), ["pack"]);
}

#[test]
fn a_verdict_under_the_present_id_stands_unless_the_earlier_one_decided_otherwise() {
    for (passed, gate) in [(true, Gate::GroundedPass), (false, Gate::JudgeError)] {
        let mut earlier = opinion("t@mon/run.json", passed);
        earlier.reasoning = "Put another way.".into();
        let earlier = item("earlier.json", Record::Verdict(earlier));
        let study = study(&[session(MONDAY, "t", UP), earlier, verdict("t", true)]);
        assert_eq!(gold(&study, 0).unwrap().gate, gate);
    }
}

/// Which sessions count these labels, all made on Monday's content unless they have no hash.
fn labelled(labels: &[(&str, bool)], sessions: Vec<Item>) -> Vec<String> {
    let hash = transcript("t", MONDAY).content_hash();
    let labels = labels
        .iter()
        .map(|&(id, hashed)| label(id, hashed.then_some(&hash)));
    let study = study(&Vec::from_iter(labels.chain(sessions)));
    let entries = study.entries.iter();
    let entries = entries.filter(|entry| study.review(entry).decision() != Decision::Unlabelled);
    entries.map(|entry| entry.source.clone()).collect()
}

#[test]
fn the_content_hash_settles_an_id_that_namesakes_now_share() {
    for id in ["t", "t@run.json"] {
        assert_eq!(
            labelled(&[(id, true)], sessions(&[MONDAY, TUESDAY])),
            [MONDAY]
        );
    }
    let mixed = [("t", true), ("t", false)];
    assert_eq!(labelled(&mixed, sessions(&[MONDAY, TUESDAY])), [""; 0]);
}

#[test]
fn a_label_never_goes_to_a_run_that_only_looks_the_same() {
    let mut twin = transcript("t", MONDAY);
    twin.submission = Some("another answer".into());
    let twin = item(TUESDAY, Record::Session(twin, Vec::new()));
    assert_eq!(
        labelled(&[("t@mon/run.json", true)], vec![twin.clone()]),
        [""; 0]
    );
    let both = vec![twin, session(MONDAY, "t", MONDAY)];
    assert_eq!(labelled(&[("t", true)], both), [MONDAY]);
}
