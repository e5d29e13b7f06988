//! Records that were made while a session had other namesakes.

use crate::support::*;
use groundsheet_formats::{Item, Record};
use groundsheet_labels::{Action, Decision, Event, Log};
use groundsheet_study::blind_id;
use groundsheet_verifier::{Gate, Session, Step, Verdict, content_hash};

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
    let written = session("pack", "t@mon/run.json", UP);
    assert_eq!(joined("t@mon/run.json", &[MONDAY], &[written]), ["pack"]);
}

#[test]
fn a_verdict_repeated_under_another_id_stands_unless_it_decided_otherwise() {
    for (passed, gate) in [(true, Gate::GroundedPass), (false, Gate::JudgeError)] {
        let mut earlier = opinion("t@mon/run.json", passed);
        earlier.reasoning = "Put another way.".into();
        let earlier = item("earlier.json", Record::Verdict(earlier));
        let study = study(&[session(MONDAY, "t", UP), earlier, verdict("t", true)]);
        assert_eq!(gold(&study, 0).unwrap().gate, gate);
    }
}

fn monday() -> Session {
    transcript("t", MONDAY)
}

/// Monday's commands and outputs, with another answer.
fn twin() -> Item {
    let twin = Session {
        submission: Some("another answer".into()),
        ..monday()
    };
    item(TUESDAY, Record::Session(twin, Vec::new()))
}

/// The hash that the first release stored.
fn v1(session: &Session) -> String {
    let Step {
        command,
        full_output,
        ..
    } = &session.steps[0];
    content_hash([&*session.objective, command, full_output])
}

fn from(file: &str, record: Item) -> Item {
    let Item::Record(_, record) = record else {
        panic!()
    };
    item(file, *record)
}

fn labelled(label: Item, sessions: &[Item]) -> Vec<String> {
    let study = study(&[&[label], sessions].concat());
    let entries = study.entries.iter();
    let entries = entries.filter(|entry| study.review(entry).decision() != Decision::Unlabelled);
    entries.map(|entry| entry.source.clone()).collect()
}

fn judged(verdicts: &[Item], sessions: &[Item]) -> Vec<String> {
    let study = study(&[verdicts, sessions].concat());
    let passed =
        (0..study.entries.len()).filter(|&at| gold(&study, at).is_some_and(|it| it.claims_pass()));
    passed.map(|at| study.entries[at].source.clone()).collect()
}

#[test]
fn the_content_hash_settles_an_id_that_namesakes_now_share() {
    for hash in [monday().content_hash(), v1(&monday())] {
        for id in ["t", "t@run.json", "t@mon/run.json"] {
            let both = sessions(&[MONDAY, TUESDAY]);
            assert_eq!(
                labelled(label(id, Some(&hash)), &both),
                [MONDAY],
                "{id} {hash}"
            );
        }
    }
}

#[test]
fn only_the_new_hash_follows_a_session_to_another_path() {
    let (old, new) = (v1(&monday()), monday().content_hash());
    let moved = [session("moved.json", "t", MONDAY)];
    assert_eq!(
        labelled(label("t@mon/run.json", Some(&new)), &moved),
        ["moved.json"]
    );
    assert_eq!(
        labelled(label("t@mon/run.json", Some(&old)), &moved),
        [""; 0]
    );
    let packed = [session("pack", "t@mon/run.json", MONDAY)];
    assert_eq!(labelled(label("t", Some(&old)), &packed), ["pack"]);
}

#[test]
fn a_pass_never_goes_to_a_run_with_another_answer() {
    let (old, new) = (v1(&monday()), monday().content_hash());
    let both = [twin(), session(MONDAY, "t", MONDAY)];
    assert_eq!(labelled(label("t", Some(&new)), &[twin()]), [""; 0]);
    assert_eq!(labelled(label("t", Some(&new)), &both), [MONDAY]);
    assert_eq!(labelled(label("t", Some(&old)), &both), [""; 0]);
    assert_eq!(
        labelled(from("runs/mon/a.json", label("t", Some(&old))), &both),
        [MONDAY]
    );
}

#[test]
fn a_record_joins_the_only_namesake_under_the_nearest_folder() {
    let both = sessions(&[MONDAY, TUESDAY]);
    for (file, want) in [
        (MONDAY, &[MONDAY][..]),
        ("runs/mon/notes.csv", &[MONDAY]),
        ("runs/tue/judged/deep/t.json", &[TUESDAY]),
        ("runs/monday/notes.csv", &[]),
        ("runs/notes.csv", &[]),
        ("notes.csv", &[]),
    ] {
        assert_eq!(
            labelled(from(file, label("t", None)), &both),
            want,
            "{file}"
        );
        assert_eq!(
            judged(&[from(file, verdict("t", true))], &both),
            want,
            "{file}"
        );
    }
}

#[test]
fn the_same_row_in_two_folders_labels_both_and_is_stored_so() {
    let rows = ["runs/mon/l.csv", "runs/tue/l.csv"].map(|file| from(file, label("t", None)));
    let mut library = library(&[&rows[..], &sessions(&[MONDAY, TUESDAY])].concat(), 1);
    let log = Log::from(library.take_events());
    let stored = library.pinned(&log);
    assert_eq!(
        Vec::from_iter(stored.session_ids()),
        ["t@mon/run.json", "t@tue/run.json"]
    );
    assert_eq!(library.rejoined(&log), stored);
}

#[test]
fn an_undo_and_a_confirmation_follow_their_label() {
    let both = sessions(&[MONDAY, TUESDAY]);
    let act = |action, hash: &str| {
        let (session_id, rater, content_hash) = ("t".into(), "a".into(), Some(hash.into()));
        item(
            "page",
            Record::Event(Event {
                session_id,
                time: 2,
                rater,
                content_hash,
                action,
            }),
        )
    };
    let undo = act(Action::Undo { time: 1 }, &v1(&monday()));
    let placed = from("runs/mon/a.json", label("t", Some(&v1(&monday()))));
    assert_eq!(labelled(placed, &[undo, twin(), both[0].clone()]), [""; 0]);
    let confirm = act(
        Action::Confirm {
            previous: "v1:old".into(),
        },
        &monday().content_hash(),
    );
    assert_eq!(
        labelled(
            label("t", Some("v1:old")),
            &[&[confirm], &both[..]].concat()
        ),
        [MONDAY]
    );
}

#[test]
fn a_verdict_with_a_hash_joins_that_content_and_no_other() {
    let content_hash = Some(monday().content_hash());
    let hashed = [item(
        "v.json",
        Record::Verdict(Verdict {
            content_hash,
            ..opinion("t", true)
        }),
    )];
    assert_eq!(judged(&hashed, &sessions(&[MONDAY, TUESDAY])), [MONDAY]);
    assert_eq!(judged(&hashed, &[twin()]), [""; 0]);
    assert_says(
        &study(&[hashed[0].clone(), twin()]),
        "1 verdict judged another run",
    );
}

#[test]
fn an_identical_rerun_that_was_judged_in_other_words_keeps_its_verdict() {
    let again = Verdict {
        reasoning: "Put another way.".into(),
        ..opinion("t", true)
    };
    let verdicts = [
        from("runs/mon/v.json", verdict("t", true)),
        item("runs/tue/v.json", Record::Verdict(again)),
    ];
    assert_eq!(
        judged(
            &verdicts,
            &[MONDAY, TUESDAY].map(|file| session(file, "t", UP))
        ),
        [MONDAY]
    );
}

#[test]
fn a_label_under_a_blind_id_joins() {
    let both = sessions(&[MONDAY, TUESDAY]);
    let hidden = blind_id("t@tue/run.json");
    assert_eq!(labelled(label(&hidden, None), &both), [TUESDAY]);
    assert_eq!(labelled(label(&hidden, None), &both[1..]), [TUESDAY]);
    let numbered = [
        session("failed.jsonl", "failed/0", UP),
        session("good.jsonl", "good/0", UP),
    ];
    assert_eq!(
        labelled(label(&blind_id("good/0"), None), &numbered),
        ["good.jsonl"]
    );
}

#[test]
fn many_namesakes_each_get_their_own_records() {
    let run = |n| {
        [
            session(&format!("{n}/t.json"), "t", &format!("{UP}, {n}")),
            from(&format!("{n}/v.json"), verdict("t", n % 2 == 0)),
        ]
    };
    let study = sorted(library(&Vec::from_iter((0..2000).flat_map(run)), 1000));
    for (at, entry) in study.entries.iter().enumerate() {
        let number: usize = entry
            .source
            .strip_suffix("/t.json")
            .unwrap()
            .parse()
            .unwrap();
        assert_eq!(
            gold(&study, at).unwrap().claims_pass(),
            number.is_multiple_of(2)
        );
    }
}
