use crate::support::*;
use groundsheet_formats::Record;
use serde_json::{Value, json};

pub fn trajectory(steps: Value) -> Value {
    json!({"schema_version": "ATIF-v1.7", "session_id": "s1", "agent": {"name": "claude-code"}, "steps": steps})
}

fn step(tool: &str, command: &str, result: Value) -> Value {
    let call =
        json!({"tool_call_id": "c", "function_name": tool, "arguments": {"command": command}});
    json!({"source": "agent", "message": "", "tool_calls": [call], "observation": {"results": [result]}})
}

pub fn example() -> Value {
    let mut file = trajectory(json!([
        {"source": "system", "message": "Be brief."},
        {"source": "user", "message": [{"type": "text", "text": "Tidy up."}]},
        step("Bash", "cat x", json!({"content": "a\n\n[metadata]\nb\n\n[stdout]\na\n[exit_code] 3"})),
        step("Bash", "touch y", json!({"source_call_id": "c", "content": "[metadata] {\"content\": \"typed\"}"})),
        step("Helper", "look", json!({"content": "Tidy now.", "subagent_trajectory_ref": [{"trajectory_id": "h"}]})),
        {"source": "agent", "message": "<function=finish>\n<parameter=message>Done.</parameter>\n</function>"},
    ]));
    let steps =
        json!([{"source": "user", "message": "look"}, step("Bash", "ls", json!({"content": "y"}))]);
    file["subagent_trajectories"] = json!([{"trajectory_id": "h", "steps": steps}]);
    file
}

#[test]
fn steps_without_second_copies() {
    let session = session("x", example().to_string());
    assert_steps(
        &session,
        &[
            ("cat x", "a\n\n[metadata]\nb", Some(3)),
            ("touch y", "", None),
            ("Helper\ncommand: look", "", None),
            ("ls", "y", None),
            ("finish\nmessage: Done.", "", None),
        ],
    );
    assert_eq!(
        (&*session.id, &*session.objective, &*session.steps[2].after),
        ("s1", "Tidy up.", "Tidy now.")
    );
}

#[test]
fn a_continuation_skips_what_it_copied() {
    let mut copied = step("Bash", "old", json!({"content": "seen"}));
    copied["is_copied_context"] = true.into();
    let mut file = trajectory(json!([
        copied,
        step("Bash", "new", json!({"content": "fresh"}))
    ]));
    file["session_id"] = "s1-cont-2".into();
    file["agent"]["extra"] = json!({"continuation_index": 2});
    let [Record::Continuation(session, 2)] = &read("x", file.to_string()).clean().records[..]
    else {
        panic!()
    };
    assert_eq!(session.id, "s1");
    assert_steps(session, &[("new", "fresh", None)]);
}
