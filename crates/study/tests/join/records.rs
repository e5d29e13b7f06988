use crate::support::*;
use groundsheet_formats::{Diagnostic, Item, Record, Severity, Stratum};
use groundsheet_study::InputFile;
use groundsheet_verifier::{Gate, Hold, Session};

#[test]
fn a_verdict_in_a_file_of_its_own_keeps_its_model_and_its_session() {
    let hash = transcript("t", UP).content_hash();
    let text = format!(
        r#"{{"session_id": "t", "judge": "j", "score": 3, "content_hash": "{hash}", "run": {{"model": "m"}}}}"#
    );
    let options = groundsheet_formats::Options::default();
    let verdict = groundsheet_formats::read("t.tier2.j.json", text.as_bytes(), &options);
    let sessions = [session("a/t.json", "t", UP), session("b/t.json", "t", DOWN)];
    let study = study(&[&verdict[..], &sessions].concat());
    assert_eq!(study.entries[0].judged[0].setup["model"], "m");
    assert!(study.entries[1].judged.is_empty());
}

#[test]
fn a_repeated_verdict_counts_once_and_a_contradicted_one_is_an_error() {
    let (session, pass, fail) = (
        session("s.json", "s", UP),
        verdict("s", true),
        verdict("s", false),
    );
    let repeated = study(&[session.clone(), pass.clone(), pass.clone()]);
    assert_eq!(gold(&repeated, 0).unwrap().gate, Gate::GroundedPass);
    let torn = study(&[session, pass.clone(), fail, pass]);
    assert_eq!(gold(&torn, 0).unwrap().gate, Gate::JudgeError);
    assert_says(
        &torn,
        "verdicts.jsonl: 1 session got two different verdicts",
    );
}

#[test]
fn one_name_with_two_setups_is_two_judges_and_a_bare_copy_is_neither() {
    let made_by = |model: &str, passes| {
        let mut verdict = opinion("s", passes);
        verdict.setup.insert("model".into(), model.into());
        item("verdicts.jsonl", Record::Verdict(verdict))
    };
    let both = study(&[
        session("s.json", "s", UP),
        made_by("small", true),
        made_by("large", false),
        verdict("s", true),
    ]);
    let judged = both.entries[0].judged.iter();
    let said = judged.map(|it| (&*it.setup["model"], it.results[0].claims_pass()));
    assert_eq!(Vec::from_iter(said), [("large", false), ("small", true)]);
}

#[test]
fn a_failure_from_any_source_holds_a_pass() {
    let file = "trial/agent/logs/t.json";
    let failed_row = || row("s", |row| row.outcome = Some("failure".into()));
    let passed_row = || row("s", |row| row.outcome = Some("success".into()));
    for sources in [
        vec![
            with_outcome(file, "s", "failure"),
            passed_row(),
            reward("trial", "success", true),
        ],
        vec![with_outcome(file, "s", "success"), failed_row()],
        vec![
            with_outcome(file, "s", "success"),
            reward("trial", "failure", false),
        ],
        vec![session(file, "s", UP), passed_row(), failed_row()],
        vec![
            session("copy.json", "s", UP),
            session(file, "s", UP),
            reward("trial", "failure", false),
        ],
    ] {
        let study = study(&[sources, vec![verdict("s", true)]].concat());
        assert_eq!(gold(&study, 0).unwrap().holds, [Hold::OutcomeFailed]);
    }
}

#[test]
fn rewards_join_by_folder_and_json_wins() {
    let study = study(&[
        session("t/agent/log.json", "a", UP),
        session("agent/log.json", "b", UP),
        session("t/sub-agent/log.json", "c", UP),
        reward("t", "failure", false),
        reward("t", "success", true),
        reward("", "failure", false),
        reward("elsewhere", "success", false),
    ]);
    let outcomes: Vec<_> = study
        .entries
        .iter()
        .map(|entry| entry.outcome.as_deref())
        .collect();
    assert_eq!(outcomes, [Some("success"), Some("failure"), None]);
    assert_says(
        &study,
        "elsewhere/verifier/reward: 1 outcome matched no session",
    );
}

#[test]
fn a_rows_criterion_serves_a_session_that_has_none() {
    let stated = Session {
        success_criterion: Some("It prints `port 8080`".into()),
        ..transcript("own", UP)
    };
    let criterion = |id| {
        row(id, |row| {
            row.success_criterion = Some("It prints `port 9090`".into())
        })
    };
    let items = [
        session("a", "none", UP),
        item("b", Record::Session(stated, Vec::new())),
        criterion("none"),
        criterion("own"),
    ];
    let library = library(&items, 1);
    let criterion = |at: usize| library.session(at).success_criterion.clone().unwrap();
    assert_eq!(
        [criterion(0), criterion(1)],
        ["It prints `port 9090`", "It prints `port 8080`"]
    );
}

#[test]
fn rows_from_two_tables_fill_each_other_in() {
    let column = |header: &str| (header.to_owned(), "x".to_owned());
    let study = study(&[
        session("s.json", "s", UP),
        row("s", |row| {
            (row.weight, row.extra) = (Some(2.0), vec![column("team")])
        }),
        row("s", |row| {
            (row.stratum, row.extra) = (Some(Stratum::Adversarial), vec![column("model")])
        }),
    ]);
    let row = study.entries[0].row.as_ref().unwrap();
    assert_eq!(
        (row.weight, row.stratum),
        (Some(2.0), Some(Stratum::Adversarial))
    );
    assert_eq!(row.extra, [column("model"), column("team")]);
    assert_eq!(study.diagnostics, []);
}

#[test]
fn a_label_on_other_content_is_reported() {
    let study = study(&[session("s.json", "s", UP), label("s", Some("v1:earlier"))]);
    assert_says(&study, "labels.csv: 1 session changed after being labelled");
}

#[test]
fn a_thousand_strays_and_unrelated_files_cost_a_few_messages() {
    let stray = |number| {
        item(
            &format!("{number:03}.json"),
            Record::Verdict(opinion(&format!("s{number}"), true)),
        )
    };
    let skipped = |number| {
        let (file, cause) = (format!("{number:03}.png"), "skipped: not text".into());
        Item::Diagnostic(Diagnostic {
            severity: Severity::Note,
            file,
            place: None,
            cause,
        })
    };
    let items: Vec<Item> = (0..1000).map(stray).chain((0..1000).map(skipped)).collect();
    let study = sorted(library(&items, 100));
    assert_eq!(study.diagnostics.len(), 12);
    assert_says(&study, "005.png and 994 more files: skipped, 1000 in all");
    assert_says(
        &study,
        "005.json and 994 more files: 995 verdicts matched no session: \"s5\", \"s6\", \"s7\" and 992 more",
    );
}

#[test]
fn a_later_file_changes_only_the_entries_that_it_touches() {
    let sessions = ["a", "b", "c"].map(|id| session("all.jsonl", id, UP));
    let mut library = library(&sessions, 3);
    library.add(verdict("b", true));
    library.add(session("again.jsonl", "c", DOWN));
    library.add(session("all.jsonl", "a", UP));
    assert!(library.pending() > 0);
    let changed = library.verify_pending(10).into_iter();
    let changed: Vec<_> = changed
        .map(|(position, entry)| format!("{position} {}", entry.id))
        .collect();
    assert_eq!(changed, ["1 b", "2 c@all.jsonl", "3 c@again.jsonl"]);
    assert_eq!((library.pending(), library.position("c")), (0, None));
}

#[test]
fn inputs_are_hashed_with_sha_256() {
    let input = InputFile::hash("abc.txt", &b"abc"[..]).unwrap();
    assert_eq!(
        input.sha256,
        "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    );
}
