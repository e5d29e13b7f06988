use crate::support::*;
use serde_json::{Value, json};

/// An ATIF trajectory with one step.
fn trajectory(id: &str, output: &str) -> Value {
    json!({"schema_version": "ATIF-v1.4", "session_id": id, "agent": {"name": "agent"}, "steps": [
        {"step_id": 1, "source": "user", "message": "Start it."},
        {"step_id": 2, "source": "agent", "message": "",
         "tool_calls": [{"tool_call_id": "1", "function_name": "bash", "arguments": {"command": "status"}}],
         "observation": {"results": [{"source_call_id": "1", "content": output}]}}]})
}

#[test]
fn import_gives_sessions_that_import_as_themselves() {
    let folder = Folder::new();
    let first = folder.run("import DEMO").exits(0);
    assert!(first.records().len() > 20);
    assert_eq!(
        folder
            .run_with_input("import -", first.stdout())
            .exits(0)
            .stdout(),
        first.stdout()
    );
}

#[test]
fn standard_input_joins_files_and_can_be_read_twice() {
    let input = lines(&[
        session("cache", UP),
        pass("cache", "gold", UP),
        pass("web", "a", UP),
    ]);
    let ran = Folder::with_study()
        .run_with_input("verify --json - .", &input)
        .exits(0);
    assert_eq!(
        ran.column("session_id"),
        json!(["cache", "web", "web", "db"])
    );
}

#[test]
fn all_that_is_readable_is_reported_before_exit_2() {
    let folder = Folder::with_study();
    folder.write(
        "cut.jsonl",
        lines(&[session("whole", UP)]) + r#"{"id": "cut", "steps": [{"comm"#,
    );
    let ran = folder
        .run("import absent.json cut.jsonl sessions.jsonl")
        .exits(2);
    let ran = ran
        .says("error: absent.json: ")
        .says("error: cut.jsonl, line 2: ");
    assert_eq!(ran.column("id"), json!(["whole", "web", "db"]));
}

#[test]
fn an_unrelated_file_is_skipped_in_a_folder_and_refused_by_name() {
    let folder = Folder::with_study();
    folder.write("notes.md", "Nothing here.\n");
    folder.records(".git/old.json", &[session("old", UP)]);
    let ran = folder
        .run("import .")
        .exits(0)
        .says("note: notes.md: skipped");
    assert_eq!(ran.column("id"), json!(["web", "db"]));
    for words in ["import notes.md", "import . notes.md"] {
        folder.run(words).exits(2).says("error: notes.md: ");
    }
}

#[test]
fn a_folder_is_read_in_the_order_of_its_paths() {
    let folder = Folder::new();
    for name in ["b/s.json", "a/z.json", "a/b/s.json", "c.json"] {
        folder.records(name, &[session(name, UP)]);
    }
    #[cfg(unix)]
    std::os::unix::fs::symlink("..", folder.path("a/loop")).unwrap();
    assert_eq!(
        folder.run("import .").exits(0).column("id"),
        json!(["a/b/s.json", "a/z.json", "b/s.json", "c.json"])
    );
}

#[test]
fn a_trajectory_brings_its_trial_s_result() {
    let folder = Folder::new();
    folder.records("trial/agent/trajectory.json", &[trajectory("t", UP)]);
    let result = json!({"trial_name": "trial", "task_name": "uptime", "exception_info": {"exception_type": "Late"}});
    folder.records("trial/result.json", &[result]);
    let ran = Ran(folder.command("import trial/agent").output().unwrap()).exits(0);
    assert_eq!(ran.column("outcome"), json!(["error: Late"]));
    assert_eq!(ran.column("meta")[0]["task"], "uptime");
}

#[test]
fn a_trajectory_finds_its_reward_from_anywhere() {
    let folder = Folder::new();
    folder.records("trial/agent/trajectory.json", &[trajectory("t", UP)]);
    folder.write("trial/verifier/reward.txt", "0\n");
    for (from, path) in [
        ("", "."),
        ("", "trial/agent"),
        ("", "./trial/agent/trajectory.json"),
        ("trial", "agent/trajectory.json"),
        ("trial/agent", "trajectory.json"),
        ("trial/agent", "."),
        ("trial/verifier", "../agent/"),
    ] {
        let mut command = folder.command(&format!("import {path}"));
        let ran = Ran(command.current_dir(folder.path(from)).output().unwrap()).exits(0);
        assert_eq!(
            (ran.column("outcome"), ran.stderr()),
            (json!(["failure"]), ""),
            "{path} from {from}"
        );
    }
}

#[test]
fn a_continuation_extends_its_session_in_either_order() {
    let folder = Folder::new();
    folder.records("t.json", &[trajectory("t", "starting")]);
    folder.records("t.cont-1.json", &[trajectory("t", UP)]);
    folder.records("verdicts.jsonl", &[pass("t", "gold", UP)]);
    for paths in [".", "t.json t.cont-1.json verdicts.jsonl"] {
        let records = folder
            .run(&format!("verify --json {paths}"))
            .exits(0)
            .records();
        assert_eq!(
            (records.len(), &records[0]["citations"][0]["step"]),
            (1, &json!(2))
        );
    }
}
