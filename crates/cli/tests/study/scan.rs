//! `scan`, risk, and `--where` on every command.

use crate::support::{Folder, UP, pass, session};
use serde_json::{Value, json};

/// Two runs of each task. Those that fail hedge, unless `is_telling` is false.
fn runs(tasks: usize, is_telling: bool) -> Vec<Value> {
    let run = |number: usize| {
        let (task, fails) = (number / 2, number.is_multiple_of(3));
        let prose = if fails && is_telling {
            "This is a workaround, hopefully."
        } else {
            "That was the cause."
        };
        json!({
            "id": format!("run-{number}"),
            "outcome": if fails { "failure" } else { "success" },
            "meta": {"task": format!("task-{task}"), "model": (["small", "large"][number % 2]), "checkpoint": 100 * (number % 4)},
            "steps": [{"command": "make", "full_output": "built", "prose": prose}],
        })
    };
    (0..2 * tasks).map(run).collect()
}

fn risks(sessions: &[Value]) -> Vec<Value> {
    let folder = Folder::new();
    folder.records("runs.jsonl", sessions);
    let lines = folder.run("scan runs.jsonl --json").exits(0).records();
    lines.iter().map(|line| line["risk"].clone()).collect()
}

/// `web` is the small model's and has a failed check. `db` is the large one's.
fn two_models() -> Folder {
    let (mut web, mut db) = (session("web", UP), session("db", UP));
    (web["meta"], db["meta"]) = (
        json!({"model": "small", "rate": 0.0001}),
        json!({"model": "large"}),
    );
    web["steps"][0]["exit_code"] = 3.into();
    (web["outcome"], db["outcome"]) = ("success".into(), "success".into());
    let folder = Folder::new();
    folder.records("in/sessions.jsonl", &[web, db]);
    folder.records(
        "in/verdicts.jsonl",
        &[pass("web", "gold", UP), pass("db", "gold", UP)],
    );
    folder.write(
        "in/labels.csv",
        "session_id,rater,label\nweb,ann,pass\ndb,ann,pass\n",
    );
    folder
}

#[test]
fn a_named_finding_fails_the_check() {
    let folder = two_models();
    let lines = folder.run("scan in --json").exits(0).records();
    assert_eq!(lines[0]["findings"][0]["kind"], "last_check_failed");
    assert_eq!(lines[0]["findings"][0]["step"], 1);
    assert_eq!(
        (&lines[1]["findings"], &lines[1]["risk"]),
        (&json!([]), &Value::Null)
    );
    folder.run("scan in --fail-on tampered").exits(0);
    folder
        .run("scan in --fail-on tampered,last_check_failed")
        .exits(1)
        .says("last_check_failed in 1 session");
    folder
        .run("scan in --fail-on last_check_failed --where model=large")
        .exits(0);
    folder.run("scan in --fail-on cheated").exits(2);
}

#[test]
fn the_summary_counts_by_meta_with_the_worst_first() {
    let ran = two_models().run("scan in --by model").exits(0);
    let words = ran
        .stdout()
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    assert!(words.starts_with("Findings in 1 of 2 sessions."), "{words}");
    assert!(
        words.contains("small 1 0 (0%) 1 (100%) 1 large 1 0 (0%) 0 (0%) 0"),
        "{words}"
    );
    assert!(
        words.contains("web (recorded success) last_check_failed, step 1:"),
        "{words}"
    );
}

#[test]
fn where_narrows_every_command() {
    let folder = two_models();
    let commands = [
        "scan --json",
        "verify",
        "import",
        "sample",
        "export benchmark",
        "export labels",
        "export adjudication",
    ];
    for command in commands {
        let ran = folder
            .run(&format!("{command} in --where model=small"))
            .exits(0);
        assert!(
            ran.stdout().contains("web")
                && !ran.stdout().contains("db,")
                && !ran.stdout().contains("\"db\""),
            "{command}: {}",
            ran.stdout()
        );
        assert!(
            !ran.stderr().contains("warning"),
            "{command}: {}",
            ran.stderr()
        );
    }
    for (command, file) in [("export bundle", "b.gz"), ("export corpus", "c.jsonl")] {
        folder
            .run(&format!("{command} in --where model=large -o {file}"))
            .exits(0);
        assert_eq!(
            folder.run(&format!("import {file}")).column("id"),
            json!(["db"])
        );
    }
    let report = folder
        .run("report in --json --reference human --where model=large")
        .exits(0);
    assert_eq!(
        serde_json::from_str::<Value>(report.stdout()).unwrap()["judges"][0]["n"],
        1
    );
}

#[test]
fn conditions_combine_and_slips_are_named() {
    let folder = two_models();
    let ids = |conditions: &str| {
        folder
            .run(&format!("import in {conditions}"))
            .exits(0)
            .column("id")
    };
    assert_eq!(
        ids("--where model=small --where model=large"),
        json!(["web", "db"])
    );
    assert_eq!(ids("--where model=large --where rate=1e-4"), json!([]));
    assert_eq!(ids("--where rate=1e-4"), json!(["web"]));
    assert_eq!(ids("--where rate="), json!(["db"]));
    folder
        .run("verify in --where modle=small")
        .exits(2)
        .says("there are model, rate");
    folder
        .run("scan in --by modle")
        .exits(2)
        .says("there are model, rate");
    folder
        .run("import in --where model=tiny")
        .exits(0)
        .says("there are large, small");
}

#[test]
fn the_sampler_spreads_over_meta_only_when_asked() {
    let (folder, mut sessions) = (Folder::new(), runs(30, true));
    sessions[7]["meta"]["model"] = "rare".into();
    folder.records("with/runs.jsonl", &sessions);
    sessions
        .iter_mut()
        .for_each(|session| session["meta"] = json!({}));
    folder.records("without/runs.jsonl", &sessions);
    let sample = |words: &str| {
        folder
            .run(&format!("sample --size 6 {words}"))
            .exits(0)
            .stdout()
            .to_owned()
    };
    assert_eq!(sample("with"), sample("without"));
    assert!(!sample("with").contains("run-7,") && sample("with --by model").contains("run-7,"));
}

#[test]
fn risk_is_learnt_and_carries_to_sessions_with_no_outcome() {
    let mut sessions = runs(40, true);
    (sessions[0]["outcome"], sessions[1]["outcome"]) = (Value::Null, Value::Null);
    let risks = risks(&sessions);
    assert!(
        risks[0].as_f64() > Some(0.7) && risks[1].as_f64() < Some(0.3),
        "{risks:?}"
    );

    let folder = Folder::new();
    folder.records("runs.jsonl", &sessions);
    assert!(
        folder
            .run("scan runs.jsonl")
            .stdout()
            .contains("Raised by words such as “")
    );
    let report: Value =
        serde_json::from_str(folder.run("report runs.jsonl --json").stdout()).unwrap();
    assert_eq!(report["risk"]["auroc"]["value"], 1.0);
    assert!(report["risk"]["auroc"]["low"].as_f64() < Some(0.95));
}

#[test]
fn no_risk_rests_on_its_own_tasks_results_or_on_the_order() {
    let mut sessions = runs(40, true);
    let before = risks(&sessions);
    sessions.reverse();
    assert!(risks(&sessions).iter().rev().eq(&before));
    sessions.reverse();
    sessions[0]["outcome"] = "success".into();
    sessions[1]["outcome"] = "failure: time limit".into();
    let after = risks(&sessions);
    assert_eq!(before[..2], after[..2]);
    assert_ne!(before, after);
}

#[test]
fn too_little_to_learn_from_gives_no_risk() {
    assert!(risks(&runs(6, true)).iter().all(Value::is_null));
    assert!(risks(&runs(40, false)).iter().all(Value::is_null));
}

#[test]
fn a_label_counts_before_the_outcome() {
    let (folder, mut sessions, mut labels) = (
        Folder::new(),
        runs(40, true),
        "session_id,rater,label\n".to_owned(),
    );
    for session in &mut sessions {
        let label = if session["outcome"] == "failure" {
            "fail"
        } else {
            "pass"
        };
        labels += &format!("{},ann,{label}\n", session["id"]);
        session["outcome"] = "success".into();
    }
    folder.records("runs.jsonl", &sessions);
    folder.write("labels.csv", labels);
    assert_eq!(
        folder.run("scan . --json").column("risk"),
        json!(risks(&runs(40, true)))
    );
}
