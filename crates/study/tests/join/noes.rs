//! Noes that join no session, from the files that people really hand in.

use crate::support::*;
use groundsheet_formats::{Item, Options, read};
use groundsheet_labels::Stance;
use groundsheet_study::{Study, without_rejected};
use groundsheet_verifier::Gate;

/// A study of sessions with these ids, and of one file in its folder.
fn with_file(ids: &[&str], name: &str, text: &str) -> Study {
    let options = Options {
        found_in_folder: true,
        ..Options::default()
    };
    let sessions = ids.iter().map(|id| session("all.jsonl", id, id));
    let items: Vec<Item> = sessions
        .chain(read(name, text.as_bytes(), &options))
        .collect();
    sorted(library(&items, usize::MAX))
}

/// Whether the export stops, and the sessions that no judge may admit.
fn effect(study: &Study) -> (bool, Vec<&str>) {
    let is_barred = |entry: &&_| study.stance(entry).is_some_and(|it| it != Stance::Pass);
    let barred = study.entries.iter().filter(is_barred);
    (
        study.unread().next().is_some(),
        barred.map(|it| &*it.id).collect(),
    )
}

fn failed(ids: &[&str], typed: &str) -> Study {
    with_file(
        ids,
        "l.csv",
        &format!("session_id,rater,label\n\"{typed}\",ann,fail\n"),
    )
}

#[test]
fn a_fail_under_a_rewritten_id_stops_the_export_and_bars_the_session() {
    for (id, typed) in [
        ("7", "7.0"),
        ("0042", "42"),
        ("1.10", "1.1"),
        ("12e3", "12000"),
        ("5/2", "02-May"),
        ("5/2", "5/2/2031"),
        ("5/2", "2031-05-02 00:00:00"),
        ("5/2", "47970"),
        ("5/2", "02. Mai"),
        ("1:30", "0.0625"),
        ("1234567", "1,234,567"),
        ("1234", "1 234"),
        ("shop__shop-1109", "shop-1109"),
        ("7c1de0b94a52f8e63d07", "7c1de0b"),
        ("web", "web, db"),
        ("web", "web/1"),
        ("sep-4", "04-Sep"),
        ("98765432109876543210", "98765432109876500000"),
        ("12345678901234567890", "12345678901234500000"),
        ("true", "TRUE"),
        ("crème-1", "crÃ¨me-1"),
        ("crème-1", "creme-1"),
        ("fix-login-07", "Fix Login 7"),
        ("fix-login-07", "fix-lgoin-07"),
        ("fix-login-07", "fix-logn-07"),
        ("fix-login-07", "logs/fix-login-07.json"),
        ("fix-login__h7Kq", "fix-login"),
        ("deploy", "deploy@mon/run.json"),
    ] {
        assert_eq!(
            effect(&failed(&[id, "other"], typed)),
            (true, vec![id]),
            "{typed}"
        );
    }
}

#[test]
fn a_fail_under_an_id_that_is_past_recovery_stops_the_export() {
    for typed in [
        "9.87654E+19",
        "9,87654E+19",
        "#NAME?",
        "#N/A",
        "11-Dec",
        "??-1",
        "ä»»",
    ] {
        assert_eq!(
            effect(&failed(&["other"], typed)),
            (true, vec![]),
            "{typed}"
        );
    }
}

#[test]
fn a_fail_that_is_plainly_another_batch_s_stops_nothing() {
    let ids = [
        "cron-07",
        "1/11",
        "3/1",
        "41",
        "run-a",
        "week1/web",
        "98765432109876543210",
    ];
    for typed in [
        "cron-08",
        "cron-070",
        "11/1",
        "1/3",
        "4/1",
        "42",
        "run-b",
        "week2/web",
        "billing",
    ] {
        assert_eq!(effect(&failed(&ids, typed)), (false, vec![]), "{typed}");
    }
    let passed = with_file(&["7"], "l.csv", "session_id,rater,label\n7.0,ann,pass\n");
    assert_eq!(effect(&passed), (false, vec![]));
}

#[test]
fn a_fail_of_7_may_be_one_of_007() {
    assert_eq!(
        effect(&failed(&["007", "7"], "7")),
        (true, vec!["007", "7"])
    );
    assert_eq!(effect(&failed(&["007", "7"], "007")), (false, vec!["007"]));
    assert_eq!(effect(&failed(&["007", "7"], "'007")), (false, vec!["007"]));
}

#[test]
fn a_no_is_read_under_the_usual_names_of_its_columns() {
    for text in [
        "session_id,rater,verdict\nweb,ann,fail",
        "Session,Reviewer,Final label\nweb,ann,FAILED",
        "id;annotator;decision\nweb;ann;reject",
        "session_id,rater,label\nweb,ann,Keep out",
        "session_id,rater,label,keep_out\nweb,ann,pass,x\ndb,ann,pass,FALSE",
        "session_id,rater,label,Tag\nweb,ann,pass,\"slow, do not train\"",
        "session_id,rater,tags\nweb,ann,Keep-Out",
        "session_id,rater,label,tags\nweb,ann,pass,slow keep_out",
        "session_id,rater,label,Do not train\nweb,ann,pass,1",
    ] {
        let study = with_file(&["db", "web"], "sheet.csv", text);
        assert_eq!(effect(&study), (false, vec!["web"]), "{text}");
    }
}

#[test]
fn a_no_that_may_be_in_what_was_not_read_stops_the_export() {
    for (name, text) in [
        ("a.csv", "session_id,final_label\nweb,fail"),
        (
            "a.csv",
            "session_id,weight,ann,bo\nweb,1,pass,FAIL - wrong port",
        ),
        ("a.csv", "session_id,ann\ndb,pass\nweb,durchgefallen"),
        ("a.csv", "session_id,gold_label\nweb,fail"),
        ("a.csv", "session_id,human_score\nweb,0"),
        ("a.csv", "session_id,comment\nweb,please keep this out"),
        ("a.csv", "task,label\nweb,0"),
        ("do_not_train.txt", "web"),
        ("a.yaml", "db: pass\nweb: fail"),
        ("human.csv", "session_id,score\nweb,0"),
        (
            "a.json",
            r#"{"session_id": "web", "reviewer": "ann", "objective_achieved": false}"#,
        ),
        ("a.csv", "session_id,passed\nweb,no"),
        ("a.csv", "session_id,keep_out\nWEB,true"),
        ("a.csv", "session_id,rater,urteil\nweb,ann,schlecht"),
        ("a.csv", "session_id,rater,label\nweb,ann,no"),
        (
            "a.csv",
            "session_id,rater,label,second_look\nweb,ann,pass,fail",
        ),
        ("a.csv", "id,verdict\nweb,wrong"),
        ("a.csv", "task,thoughts\nweb,fail"),
        ("a.tsv", "web\tann\tfail"),
        ("a.txt", "task_id,label\nweb,fail"),
        ("a.md", "| Session | Verdict |\n|---|---|\n| web | ❌ |"),
        ("a.jsonl", r#"{"session_id": "web", "label": "fail"}"#),
        ("labels.json", r#"{"web": false}"#),
        ("keep-out.txt", "web"),
        ("a.xls", "\0"),
        ("a.7z", "\0"),
    ] {
        assert!(
            effect(&with_file(&["db", "web"], name, text)).0,
            "{name}: {text}"
        );
    }
}

#[test]
fn other_files_and_columns_stop_nothing() {
    for (name, text) in [
        (
            "a.csv",
            "session_id,gate_gold,final_label,keep_out\nweb,FAIL_grounded,pass,false",
        ),
        ("a.csv", "session_id,flaky,topic\nweb,no,failure handling"),
        ("a.csv", "session_id,final_label\nbilling,fail"),
        (
            "a.csv",
            "session_id,rater,label,outcome\nweb,ann,pass,failure",
        ),
        ("costs.csv", "model,dollars\nsmall,3"),
        ("test-stdout.txt", "test_port: FAILED\n1 failed"),
        (
            "ctrf.json",
            r#"{"tests": [{"name": "port", "status": "failed"}]}"#,
        ),
        ("labels.py", "LABELS = ['pass', 'fail']"),
    ] {
        assert_eq!(
            effect(&with_file(&["db", "web"], name, text)),
            (false, vec![]),
            "{name}: {text}"
        );
    }
}

#[test]
fn a_fail_with_a_hash_bars_its_content_under_any_id_and_no_other_run() {
    let row = |id: &str, content: &str| {
        let hash = transcript("", content).content_hash();
        let text = format!("session_id,rater,label,content_hash\n{id},ann,fail,{hash}");
        with_file(&["all/0", "all/1"], "l.csv", &text)
    };
    assert_eq!(
        effect(&row("all/0", "all/1")),
        (false, vec!["all/0", "all/1"])
    );
    assert_eq!(effect(&row("renamed", "all/1")), (true, vec!["all/1"]));
    assert_eq!(
        effect(&row("all/0@old/all.jsonl", "last week")),
        (false, vec![])
    );
}

#[test]
fn a_fail_that_could_be_either_namesake_s_bars_both() {
    let fail = read(
        "l.csv",
        b"session_id,rater,label\nt,ann,fail",
        &Options::default(),
    );
    let sessions = [session("a/t.json", "t", UP), session("b/t.json", "t", DOWN)];
    let study = study(&[&fail[..], &sessions].concat());
    assert_eq!(effect(&study), (true, vec!["t@a/t.json", "t@b/t.json"]));
}

#[test]
fn a_rejected_quote_grounds_nothing() {
    let event = format!(
        r#"{{"session_id": "t", "time": 1, "rater": "ann",
            "action": {{"reject": {{"judge": "local", "quote": "{UP}", "on": true}}}}}}"#
    );
    let rejection = read("a.json", event.as_bytes(), &Options::default());
    let study = study(
        &[
            &rejection[..],
            &[session("t.json", "t", UP), verdict("t", true)],
        ]
        .concat(),
    );
    let (checked, review) = (gold(&study, 0).unwrap(), study.review(&study.entries[0]));
    assert_eq!(checked.gate, Gate::GroundedPass);
    assert_eq!(
        without_rejected(checked, &review).gate,
        Gate::UngroundedPass
    );
}
