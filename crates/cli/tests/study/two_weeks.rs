//! Two weeks of rollouts with the same ids, from logs to a corpus.

use crate::support::*;
use groundsheet_verifier::Session;
use serde_json::{Value, json};

/// Enough of the humans' fails to validate a judge that misses none.
const FAILURES: usize = 60;
const SUCCESSES: usize = 3;
const EXPORT: &str = "export corpus runs labels --format messages -o corpus.jsonl";

fn chat_log(id: &str, output: &str, answer: &str) -> Value {
    let function = json!({"name": "bash", "arguments": r#"{"command": "systemctl status app"}"#});
    json!({"id": id, "messages": [
        {"role": "user", "content": "Start the service."},
        {"role": "assistant", "content": null, "tool_calls": [{"id": "c1", "type": "function", "function": function}]},
        {"role": "tool", "tool_call_id": "c1", "content": output},
        {"role": "assistant", "content": answer},
    ]})
}

/// The tasks from `first_success` on succeed, a few of them. The judge gets all right.
fn roll_out(folder: &Folder, week: &str, first_success: usize) {
    let mut verdicts = Vec::new();
    for task in 0..FAILURES + SUCCESSES {
        let id = format!("task-{task}");
        let succeeded = (first_success..first_success + SUCCESSES).contains(&task);
        let (sorted_into, output) = match succeeded {
            true => ("passed", UP),
            false => ("failed", "service exited with status 3"),
        };
        let log = chat_log(&id, output, &format!("That is {id} of {week}."));
        folder.records(&format!("runs/{week}/{sorted_into}/{id}.json"), &[log]);
        verdicts.push(json!({"session_id": id, "judge": "local", "objective_achieved": succeeded, "deciding_evidence": [output]}));
    }
    folder.records(&format!("runs/{week}/verdicts/local.jsonl"), &verdicts);
}

/// The sessions as a blind rater gets them.
fn blind_sessions(folder: &Folder, inputs: &str) -> Vec<Session> {
    folder
        .run(&format!("export bundle {inputs} --blind -o blind.gz"))
        .exits(0);
    let sessions = folder.run("import blind.gz").exits(0).records().into_iter();
    sessions
        .map(|it| serde_json::from_value(it).unwrap())
        .collect()
}

/// Each admitted session's last words.
fn corpus(folder: &Folder) -> Vec<String> {
    let lines = String::from_utf8(folder.read("corpus.jsonl")).unwrap();
    let answer = |line| {
        let line: Value = serde_json::from_str(line).unwrap();
        assert_eq!(
            line["messages"][1]["tool_calls"][0]["function"]["name"],
            "bash"
        );
        line["messages"][3]["content"].as_str().unwrap().to_owned()
    };
    lines.lines().map(answer).collect()
}

#[test]
fn a_judge_validated_in_one_week_admits_the_next_week_s_rerun() {
    let folder = Folder::new();
    roll_out(&folder, "week1", FAILURES);
    let mut events = Vec::new();
    for session in blind_sessions(&folder, "runs") {
        let label = if session.steps[0].full_output == UP {
            "pass"
        } else {
            "fail"
        };
        events.extend(["ann", "bo"].map(|rater| {
            let action = json!({"label": {"label": label, "round": 1, "blind": true}});
            json!({"session_id": session.id, "time": 1, "rater": rater, "content_hash": session.content_hash(), "action": action})
        }));
    }
    let file = json!({"format": "groundsheet-adjudication", "version": 1, "events": events});
    folder.records("labels/adjudication.json", &[file]);
    folder.run(EXPORT).exits(0);
    let first_week = corpus(&folder);
    assert_eq!(
        first_week,
        [60, 61, 62].map(|n| format!("That is task-{n} of week1."))
    );

    // Tasks that the raters failed last week now succeed, and those that they passed fail.
    roll_out(&folder, "week2", 0);
    let blind = blind_sessions(&folder, "runs");
    assert!(
        blind
            .iter()
            .all(|it| !it.id.contains("failed") && !it.id.contains("passed"))
    );
    let is_unwanted = |it: &&Session| it.submission.as_deref() == Some("That is task-1 of week2.");
    let unwanted = &blind.iter().find(is_unwanted).unwrap().id;
    folder.write(
        "labels/second.csv",
        format!("Session ID;Reviewer;Verdict\n{unwanted};Ann;keep out\n"),
    );
    folder.run(EXPORT).exits(0);
    let second_week = [0, 2].map(|n| format!("That is task-{n} of week2."));
    assert_eq!(corpus(&folder), [&first_week[..], &second_week].concat());
    let manifest: Value = serde_json::from_slice(&folder.read("corpus.manifest.json")).unwrap();
    assert_eq!(manifest["judge"]["validated"], true);

    // Nothing says which week this fail is about.
    folder.write(
        "labels/third.csv",
        "session_id,rater,label\ntask-2,bo,fail\n",
    );
    folder.run(EXPORT).exits(2).says("labels/third.csv, line 2");
    folder.run(&format!("{EXPORT} --allow-unreadable")).exits(0);
    assert_eq!(
        corpus(&folder),
        [&first_week[..], &second_week[..1]].concat()
    );
}
