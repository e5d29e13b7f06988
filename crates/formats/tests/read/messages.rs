//! OpenAI chat, Anthropic messages, Responses and Codex.

use crate::support::*;
use groundsheet_formats::Severity::Warning;
use serde_json::{Value, json};

fn calls(calls: &[(&str, &str)]) -> Value {
    let call = |&(id, command): &(&str, &str)| json!({"id": id, "function": {"name": "bash", "arguments": json!({"cmd": command}).to_string()}});
    json!({"role": "assistant", "content": null, "tool_calls": calls.iter().map(call).collect::<Vec<_>>()})
}

fn tool(id: &str, content: &str) -> Value {
    json!({"role": "tool", "tool_call_id": id, "content": content})
}

pub fn chat() -> Value {
    json!([
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": "Check the disk."}]},
        calls(&[("c", "df")]),
        {"role": "user", "content": "Use -h."},
        calls(&[("c", "df -h"), ("d", "du")]),
        tool("d", r#"{"output": "4K\t.\n", "exit_code": 0, "error": null}"#),
        tool("c", "9G free"),
    ])
}

#[test]
fn chat_in_every_layout() {
    let want = session("run.json", chat().to_string());
    assert_steps(
        &want,
        &[
            ("df", "", None),
            ("df -h", "9G free", None),
            ("du", "4K\t.\n", Some(0)),
        ],
    );
    assert_eq!((&*want.id, &*want.objective), ("run", "Check the disk."));
    assert_eq!(
        (want.system.as_deref(), &*want.steps[1].user),
        (Some("Be brief."), "Use -h.")
    );
    for text in [
        lines(&chat()),
        json!({"messages": chat()}).to_string(),
        json!({"messages": chat().to_string()}).to_string(),
    ] {
        assert_eq!(session("run.json", text), want);
    }
    for text in [
        json!([chat(), chat()]).to_string(),
        lines(&json!([chat(), chat()])),
    ] {
        assert_eq!(read("run.json", text).clean().ids(), ["run/0", "run/1"]);
    }
}

#[test]
fn a_long_run_of_rubbish_does_not_end_the_file() {
    let text = format!("{0}\n{1}{0}", chat(), "oops\n".repeat(2000));
    assert_eq!(read("run", text).ids(), ["run/0", "run/1"]);
}

#[test]
fn a_tau_bench_trial() {
    let task = json!({"instruction": "You want a refund.", "actions": [{"name": "refund", "kwargs": {"order": 4}}]});
    let trial =
        json!({"task_id": 3, "trial": 0, "reward": 1.0, "info": {"task": task}, "traj": chat()});
    let session = session("x", trial.to_string());
    assert_eq!(
        (&*session.id, &*session.objective),
        ("3/0", "You want a refund.")
    );
    assert_eq!(session.outcome.as_deref(), Some("success"));
    assert_eq!(session.expected.as_deref(), Some("refund {\"order\":4}"));
    assert_eq!(session.steps[0].user, "Check the disk.");
}

#[test]
fn results_with_no_id_answer_in_order_and_strays_are_never_output() {
    let messages = json!([
        calls(&[("", "a"), ("", "b")]),
        tool("", "1"),
        tool("", "2"),
        tool("z", "all good")
    ]);
    let found = read("x", messages.to_string());
    let session = &found.says(Warning, "result with no call (1)").sessions()[0];
    assert_steps(session, &[("a", "1", None), ("b", "2", None)]);
    assert_eq!(session.steps[1].after, "all good");
}

#[test]
fn calls_written_into_the_text() {
    let call = "Look.\n<function=execute_bash>\n<parameter=command>ls</parameter>\n</function>";
    let messages = json!([
        {"role": "user", "content": "List."},
        {"role": "assistant", "content": call},
        {"role": "user", "content": "EXECUTION RESULT of [execute_bash]:\na\n[Command finished with exit code 0]"},
        {"role": "assistant", "content": call},
        {"role": "user", "content": "Stop, it\nworks."},
    ]);
    let found = read("x", messages.to_string());
    assert_steps(
        &found
            .says(Warning, "1 of 2 calls have no answer")
            .sessions()[0],
        &[
            ("ls", "a\n[Command finished with exit code 0]", Some(0)),
            ("ls", "", None),
        ],
    );
}

#[test]
fn a_conversation_with_no_calls_keeps_its_words() {
    let turns = [
        ("user", "Two and two?"),
        ("assistant", "Five."),
        ("user", "Sure?"),
        ("assistant", "Four."),
    ];
    let messages = turns.map(|(role, content)| json!({"role": role, "content": content}));
    let found = read("x", json!(messages).to_string());
    let session = &found.says(Warning, "4 turns but no steps").sessions()[0];
    assert_eq!(session.objective, "Two and two?\n\nSure?");
    assert_eq!(
        (session.submission.as_deref(), session.steps.len()),
        (Some("Five.\n\nFour."), 0)
    );
}

pub fn anthropic() -> Value {
    json!({"system": [{"type": "text", "text": "Be brief."}], "messages": [
        {"role": "user", "content": "Add them."},
        {"role": "assistant", "content": [
            {"type": "text", "text": "Adding."},
            {"type": "server_tool_use", "id": "s", "name": "bash_code_execution", "input": {"command": "expr 1 + 1"}},
            {"type": "bash_code_execution_tool_result", "tool_use_id": "s",
             "content": {"stdout": "2", "stderr": "", "return_code": 0}},
            {"type": "tool_use", "id": "t", "name": "save", "input": {"text": "say \"2\""}},
        ]},
        {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "t", "content": "saved"}]},
    ]})
}

#[test]
fn anthropic_messages() {
    let session = session("x", anthropic().to_string());
    assert_steps(
        &session,
        &[
            ("expr 1 + 1", "2", Some(0)),
            ("save\ntext: say \"2\"", "saved", None),
        ],
    );
    assert_eq!(
        (session.system.as_deref(), &*session.steps[0].prose),
        (Some("Be brief."), "Adding.")
    );
}

fn items() -> Value {
    json!([
        {"type": "reasoning", "summary": [{"type": "summary_text", "text": "Build first."}]},
        {"type": "shell_call", "call_id": "1", "action": {"commands": ["make", "true"]}},
        {"type": "shell_call_output", "call_id": "1", "output": [
            {"stdout": "", "stderr": "no rule", "outcome": {"type": "exit", "exit_code": 2}},
            {"stdout": "", "stderr": "", "outcome": {"type": "exit", "exit_code": 0}},
        ]},
        {"type": "local_shell_call", "call_id": "2", "action": {"command": ["bash", "-lc", "cat f"]}},
        {"type": "function_call_output", "call_id": "2", "output": "Exit code: 0\nOutput:\nExit code 9"},
        {"type": "custom_tool_call", "call_id": "3", "name": "apply_patch", "input": "+x"},
        {"type": "custom_tool_call_output", "call_id": "3", "output": r#"{"output":"A f","metadata":{"exit_code":0}}"#},
    ])
}

const ITEM_STEPS: [(&str, &str, Option<i64>); 3] = [
    ("make\ntrue", "no rule", Some(2)),
    ("cat f", "Exit code: 0\nOutput:\nExit code 9", Some(0)),
    ("apply_patch\n+x", "A f", Some(0)),
];

#[test]
fn responses() {
    assert_steps(&session("x", items().to_string()), &ITEM_STEPS);
    let request = json!({"input": [], "metadata": {"problem_statement": "Fix the build."}});
    let rollout =
        json!({"responses_create_params": request, "response": {"output": items()}, "reward": 0});
    let session = session("x", rollout.to_string());
    assert_steps(&session, &ITEM_STEPS);
    assert_eq!(
        (&*session.objective, session.outcome.as_deref()),
        ("Fix the build.", Some("failure"))
    );
    assert_eq!(session.steps[0].prose, "Build first.");
}

pub fn codex(with_user_events: bool) -> String {
    let item = |payload: &Value| json!({"type": "response_item", "payload": payload});
    let user = |text| {
        item(
            &json!({"type": "message", "role": "user", "content": [{"type": "input_text", "text": text}]}),
        )
    };
    let event =
        |kind, text| json!({"type": "event_msg", "payload": {"type": kind, "message": text}});
    let mut rollout = vec![
        json!({"type": "session_meta", "payload": {"id": "r1"}}),
        user("<cwd>/</cwd>"),
        user("Fix it."),
    ];
    rollout.extend(with_user_events.then(|| event("user_message", "Fix it.")));
    rollout.push(event("agent_reasoning", "Build first."));
    rollout.extend(items().as_array().unwrap().iter().map(item));
    lines(&rollout.into())
}

#[test]
fn a_codex_rollout() {
    for with_user_events in [true, false] {
        let session = session("x", codex(with_user_events));
        assert_steps(&session, &ITEM_STEPS);
        assert_eq!((&*session.id, &*session.objective), ("r1", "Fix it."));
        assert_eq!(
            (&*session.steps[0].prose, &*session.steps[0].user),
            ("Build first.", "")
        );
    }
}
