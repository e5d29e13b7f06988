use crate::support::*;
use groundsheet_formats::Record;
use groundsheet_formats::Severity::{Error, Warning};
use serde_json::{Value, json};

fn line(role: &str, content: Value, more: Value) -> Value {
    let mut line =
        json!({"type": role, "sessionId": "s1", "message": {"role": role, "content": content}});
    line.as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    line
}

fn call(id: &str, name: &str, input: Value) -> Value {
    line(
        "assistant",
        json!([{"type": "tool_use", "id": id, "name": name, "input": input}]),
        json!({"uuid": id}),
    )
}

fn result(id: &str, content: Value) -> Value {
    let block = json!({"type": "tool_result", "tool_use_id": id, "content": content});
    line(
        "user",
        json!([block]),
        json!({"toolUseResult": {"stdout": "a second copy"}}),
    )
}

pub fn log() -> String {
    lines(&json!([
        {"type": "summary", "summary": "Earlier work"},
        line("user", json!("A caveat."), json!({"isMeta": true})),
        line("user", json!("Rotate the logs."), json!({})),
        line("assistant", json!([{"type": "thinking", "thinking": "Try a dry run."}]), json!({})),
        call("t1", "Bash", json!({"command": "logrotate -d", "description": "Dry run"})),
        call("t1", "Bash", json!({"command": "logrotate -d"})),
        result("t1", json!("Exit code 1\nno config")),
        call("t2", "Task", json!({"prompt": "Find it."})),
        line("user", json!("Find it."), json!({"isSidechain": true})),
        call("t3", "Read", json!({"file_path": "/a.png"})),
        result("t3", json!([{"type": "image", "source": {"data": "AAAA"}}, {"type": "text", "text": "1 image"}])),
        result("t2", json!([{"type": "text", "text": "All logs rotated."}])),
        line("user", json!("Thanks."), json!({})),
        line("assistant", json!([{"type": "text", "text": "Done."}]), json!({})),
    ]))
}

#[test]
fn a_session_file() {
    let session = session("x.jsonl", log());
    assert_steps(
        &session,
        &[
            ("logrotate -d", "Exit code 1\nno config", Some(1)),
            ("Task\nprompt: Find it.", "", None),
            ("Read\nfile_path: /a.png", "1 image", None),
        ],
    );
    assert_eq!(
        (&*session.id, &*session.objective),
        ("s1", "Rotate the logs.")
    );
    assert_eq!(session.steps[0].prose, "Try a dry run.");
    let after: Vec<_> = session.steps.iter().map(|step| &step.after).collect();
    assert_eq!(
        after,
        ["", "All logs rotated.", "User: Thanks.\n\nAgent: Done."]
    );
    assert_eq!(session.submission.as_deref(), Some("Done."));
}

#[test]
fn what_the_user_says_in_a_result_is_not_output() {
    let answer = "User has answered your questions: it works";
    let log = lines(&json!([
        call("t", "AskUserQuestion", json!({})),
        result("t", json!(answer))
    ]));
    assert_eq!(
        session("x", log).steps[0].full_output,
        format!("<tool_use_error>{answer}</tool_use_error>")
    );
}

#[test]
fn verdicts_may_follow_a_log_in_one_stream() {
    let found = read(
        "-",
        log() + r#"{"session_id": "s1", "judge": "j", "score": 3}"#,
    )
    .clean();
    assert_eq!((found.ids().len(), found.verdicts().len()), (1, 1));
}

#[test]
fn faults_in_a_log_leave_its_session() {
    let want = read("x", log()).records;
    let cut = read("x", log() + "{\"type\": \"assis");
    assert_eq!(
        cut.says(Error, "line 15: the JSON is cut off").records,
        want
    );
    let noisy = read("x.txt", format!("[warn] an update is out\n{}", log()));
    assert_eq!(noisy.says(Warning, "line 1: skipped").records, want);
    let newer = read("x", log() + &"{\"type\": \"hologram\"}\n".repeat(2));
    assert_eq!(newer.says(Warning, "hologram (2)").records, want);
}

#[test]
fn a_new_id_starts_a_new_session_unless_it_resumes_one() {
    let stream = |id| json!({"type": "assistant", "session_id": id, "message": {"content": "Hi."}});
    assert_eq!(
        read("x", lines(&json!([stream("a"), stream("b")])))
            .clean()
            .ids(),
        ["a", "b"]
    );
    let resumed = line(
        "user",
        json!("Go on."),
        json!({"sessionId": "s2", "parentUuid": "t3"}),
    );
    assert_eq!(
        read("x", format!("{}{resumed}", log())).clean().ids(),
        ["s2"]
    );
}

#[test]
fn a_sub_agent_in_its_own_file_continues_its_parent() {
    let prompt = line(
        "user",
        json!("Find it."),
        json!({"isSidechain": true, "agentId": "a7"}),
    );
    let found = read("agent-a7.jsonl", prompt.to_string()).clean();
    assert!(matches!(&found.records[..], [Record::Continuation(session, _)] if session.id == "s1"));
}
