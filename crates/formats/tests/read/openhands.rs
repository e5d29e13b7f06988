use crate::support::*;
use serde_json::{Value, json};

pub fn classic() -> Value {
    json!([
        {"id": 0, "source": "user", "action": "message", "args": {"content": "Start the server."}},
        {"id": 1, "source": "user", "action": "recall", "args": {}},
        {"id": 2, "cause": 1, "observation": "recall", "content": "Context added."},
        {"id": 3, "source": "agent", "action": "run", "args": {"command": "serve", "thought": "Starting."}},
        {"id": 4, "source": "agent", "action": "read", "args": {"path": "/log", "thought": ""}},
        {"id": 5, "cause": 4, "observation": "error", "content": "No such file."},
        {"id": 6, "cause": 3, "observation": "run", "content": "up", "extras": {"metadata": {"exit_code": -1}}},
        {"id": 7, "source": "agent", "action": "delegate", "args": {"agent": "Browser"}},
        {"id": 8, "cause": 7, "observation": "delegate", "content": "It works."},
        {"id": 9, "source": "agent", "action": "think", "args": {"thought": "Good."}},
        {"id": 10, "source": "agent", "action": "finish", "args": {"final_thought": "It is up."}},
    ])
}

#[test]
fn classic_events() {
    let want = [
        ("serve", "up", None),
        (
            "read\npath: /log",
            "<tool_use_error>No such file.</tool_use_error>",
            None,
        ),
        ("delegate\nagent: Browser", "", None),
    ];
    assert_steps(&session("x", classic().to_string()), &want);
    let output = json!({"instance_id": "i-1", "history": classic(), "report": {"resolved": false}, "success": true});
    let session = session("x", output.to_string());
    assert_steps(&session, &want);
    assert_eq!(
        (&*session.id, &*session.objective),
        ("i-1", "Start the server.")
    );
    assert_eq!(
        (session.outcome.as_deref(), session.submission.as_deref()),
        (Some("failure"), Some("It is up."))
    );
}

#[test]
fn the_oldest_events_are_flat_and_may_come_in_pairs() {
    let pair = json!([
        {"action": "run", "command": "make", "thought": "Build."},
        {"observation": "run", "content": "failed", "exit_code": 2},
    ]);
    for file in [
        pair.clone(),
        json!({"history": pair}),
        json!({"history": [pair]}),
    ] {
        assert_steps(
            &session("x", file.to_string()),
            &[("make", "failed", Some(2))],
        );
    }
}

#[test]
fn sdk_events() {
    let text = |text| json!([{"type": "text", "text": text}]);
    let events = json!([
        {"kind": "MessageEvent", "id": "0", "source": "user", "llm_message": {"content": text("Build.")}},
        {"kind": "ActionEvent", "tool_name": "terminal", "tool_call_id": "a", "thought": text("Go."),
         "action": {"kind": "TerminalAction", "command": "make", "is_input": false}},
        {"kind": "ObservationEvent", "tool_call_id": "a", "observation": {"content": text("built"), "exit_code": 0}},
        {"kind": "ActionEvent", "tool_name": "edit", "tool_call_id": "b", "action": null, "tool_call": {"arguments": "{\"x"}},
        {"kind": "AgentErrorEvent", "tool_call_id": "b", "error": "Bad call."},
        {"kind": "ActionEvent", "tool_name": "finish", "tool_call_id": "c", "action": {"kind": "FinishAction", "message": "Built."}},
        {"kind": "PauseEvent"},
    ]);
    for text in [lines(&events), json!({"history": events}).to_string()] {
        let session = session("x", text);
        assert_steps(
            &session,
            &[
                ("make", "built", Some(0)),
                (
                    "edit\n{\"x",
                    "<tool_use_error>Bad call.</tool_use_error>",
                    None,
                ),
                ("finish\nmessage: Built.", "", None),
            ],
        );
        assert_eq!(
            (&*session.objective, session.submission.as_deref()),
            ("Build.", Some("Built."))
        );
    }
}
