//! The layouts that training data comes in, and calls and results that are written as text.

use crate::support::*;
use groundsheet_formats::Severity::{Error, Warning};
use groundsheet_verifier::Session;
use serde_json::{Value, json};

/// A task, then turns of the agent and of the user by turns.
pub fn dialogue(turns: &[&str]) -> Value {
    let roles = ["user", "assistant"].into_iter().cycle();
    let texts = ["Mind the kiln."].iter().chain(turns);
    roles
        .zip(texts)
        .map(|(role, text)| json!({"role": role, "content": text}))
        .collect()
}

#[track_caller]
fn check(session: &Session, want: &[(&str, &str)]) {
    let steps = session.steps.iter();
    assert_eq!(
        Vec::from_iter(steps.map(|step| (&*step.command, step.full_output.trim()))),
        want
    );
    assert!(session.turns_fit_steps());
}

const READ: &str = r#"{"name": "bash", "arguments": {"command": "kiln read"}}"#;
const HEAT: &str = r#"{"name": "heat", "arguments": {"to": 900}}"#;

#[test]
fn one_call_in_each_notation() {
    let hermes = format!("Checking.\n<tool_call>\n{READ}\n</tool_call>");
    let drafted = format!("<think><tool_call>{HEAT}</tool_call></think><tool_call>{READ}");
    let react = format!("Thought:\nLook.\nAction:\n{READ}");
    let tagged = "<tool_response>\n840 degrees\n</tool_response>";
    for (call, result) in [
        (&*hermes, tagged),
        (
            "<invoke name=\"bash\">\n<parameter name=\"command\">kiln read</parameter>\n</invoke>",
            tagged,
        ),
        (
            "<execute_bash>\nkiln read\n</execute_bash>",
            "OBSERVATION:\n840 degrees",
        ),
        (
            &format!("<tool>{READ}</tool>"),
            "<result>\n840 degrees\n</result>",
        ),
        (&drafted, "<tool_response>840 degrees</tool_response>"),
        (
            &hermes,
            r#"<tool_response>{"name": "bash", "content": "840 degrees"}</tool_response>"#,
        ),
        (
            "<tool_call>{'name': 'bash', 'arguments': {'command': 'kiln read'}}</tool_call>",
            tagged,
        ),
        (
            "<tool_call>bash\n<arg_key>command</arg_key><arg_value>kiln read</arg_value></tool_call>",
            tagged,
        ),
        (&react, "API output: 840 degrees"),
        (
            "Action: bash\nAction Input: kiln read",
            "Observation: 840 degrees",
        ),
        (
            "Act: bash\n```bash\nkiln read\n```",
            "The output of the OS:\n840 degrees",
        ),
        (
            "<execute>\nkiln read\n</execute>",
            "Observation:\n840 degrees",
        ),
        (
            "<execute_command>\n<command>kiln read</command>\n</execute_command>",
            "[execute_command for 'kiln read'] Result:\n840 degrees\n<environment_details>x</environment_details>",
        ),
        (
            r#"<think>{"commands": [{"keystrokes": "no"}]}</think>{"commands": [{"keystrokes": "kiln read"}]}"#,
            "New Terminal Output:\n840 degrees",
        ),
        ("Look.\n```\nkiln read\n```", "840 degrees\nbash-$"),
    ] {
        let messages = dialogue(&[call, result]);
        let speaker = |it: &Value| if it["role"] == "user" { "human" } else { "gpt" };
        let share_gpt = messages
            .as_array()
            .unwrap()
            .iter()
            .map(|it| json!({"from": speaker(it), "value": it["content"]}));
        let share_gpt = Value::from_iter(share_gpt);
        let want = session("x", messages.to_string());
        let output = if result.ends_with('$') {
            result
        } else {
            "840 degrees"
        };
        check(&want, &[("kiln read", output)]);
        assert_eq!(
            session("x", json!({"conversations": share_gpt}).to_string()),
            want
        );
        assert_eq!(session("x", share_gpt.to_string()), want);
    }
}

#[test]
fn a_persons_words_are_no_result() {
    let respond = r#"Action: {"name": "respond", "arguments": {"content": "Hot?"}}"#;
    for turns in [
        ["Try:\n```\nkiln read\n```", "Output:\n840 degrees"],
        [respond, "API output: yes"],
    ] {
        let found = read("x", dialogue(&turns).to_string());
        check(&found.says(Warning, "no steps").sessions()[0], &[]);
    }
}

#[test]
fn several_results_in_one_turn() {
    let calls = format!("<tool_call>{READ}</tool_call><tool_call>{HEAT}</tool_call>");
    let block = |text: &str| format!("<tool_response>\n{text}\n</tool_response>\n");
    for results in [
        block("cold") + &block("heating"),
        block(r#"{"name": "heat", "content": "heating"}"#)
            + &block(r#"{"name": "bash", "content": "cold"}"#),
        "EXECUTION RESULT of [bash]:\ncold\nEXECUTION RESULT of [heat]:\nheating".to_owned(),
    ] {
        let session = session("x", dialogue(&[&calls, &results]).to_string());
        check(
            &session,
            &[("kiln read", "cold"), ("heat\nto: 900", "heating")],
        );
    }
    let found = read(
        "x",
        dialogue(&[&calls, &block("hot").repeat(3)]).to_string(),
    );
    found.says(Warning, "more or fewer results");
    assert!(
        found.sessions()[0]
            .steps
            .iter()
            .all(|step| step.full_output.is_empty())
    );
}

#[test]
fn a_broken_call_keeps_its_result_and_a_tag_may_be_an_argument() {
    let calls = r#"<tool_call>{"name": </tool_call><tool_call>{"name": "bash", "arguments": {"command": "echo </tool_call>"}}</tool_call>"#;
    let results = "<tool_response>bad</tool_response><tool_response>said</tool_response>";
    let session = session("x", dialogue(&[calls, results]).to_string());
    check(
        &session,
        &[
            ("tool_call\n{\"name\": ", "bad"),
            ("echo </tool_call>", "said"),
        ],
    );
}

#[test]
fn one_call_in_each_layout() {
    let task = json!({"role": "user", "content": "Mind the kiln."});
    let asks = |calls: Value| json!({"role": "assistant", "tool_calls": calls});
    let answers = |key: &str| json!({"role": "tool", key: "c", "content": "840 degrees"});
    let flat = json!({"id": "c", "name": "bash", "arguments": {"command": "kiln read"}});
    let run = json!({"status": "done", "result": {"output": "840 degrees", "exitCode": 0}});
    for row in [
        json!({"conversations": [{"from": "human", "value": "Mind the kiln."}, {"from": "function_call", "value": READ}, {"from": "observation", "value": "840 degrees"}]}),
        json!({"prompt": [task], "completion": [asks(json!([flat.to_string()])), answers("tool_call_id")]}),
        json!({"prompt": "Mind the kiln.", "completion": [asks(json!([flat])), answers("id")]}),
        json!([
            task,
            asks(json!([{"id": "c", "function": "bash", "arguments": {"cmd": "kiln read"}}])),
            answers("tool_call_id")
        ]),
        json!([task, {"role": "assistant", "content": format!("<tool_call>{READ}</tool_call>")}, answers("tool_call_id")]),
        json!({"trajectory": [{"role": "user", "text": "Mind the kiln."}, {"role": "ai", "text": "```\nkiln read\n```"}, {"role": "user", "text": "840 degrees"}]}),
        json!({"messages": [
            task,
            {"role": "assistant", "content": [{"type": "tool_use", "id": "c", "name": "Bash", "input": {"cmd": "kiln read"}}]},
            {"role": "user", "content": [{"type": "tool_result", "toolUseID": "c", "run": run}]},
        ]}),
    ] {
        let session = session("x", row.to_string());
        check(&session, &[("kiln read", "840 degrees")]);
        assert_eq!(session.objective, "Mind the kiln.");
    }
}

#[test]
fn tau2_results() {
    let simulation = json!({"id": "u", "task_id": "7", "trial": 1,
        "reward_info": {"reward": 0.0, "action_checks": [{"action": {"name": "heat", "arguments": {}}}]},
        "messages": [
            {"role": "user", "content": "It is cold."},
            {"role": "assistant", "tool_calls": [{"id": "", "name": "heat", "arguments": {}}]},
            {"role": "tool", "id": "", "requestor": "assistant", "content": "heating"},
            {"role": "user", "tool_calls": [{"id": "", "name": "look", "arguments": {}}]},
            {"role": "tool", "id": "", "requestor": "user", "content": "glowing"},
    ]});
    let results =
        json!({"info": {"agent_info": {"llm": "m1"}}, "tasks": [], "simulations": [simulation]});
    let mut found = session("results.json", results.to_string());
    check(&found, &[("heat", "heating")]);
    assert_eq!(
        json!([
            found.id,
            found.outcome,
            found.expected,
            found.meta.remove("model")
        ]),
        json!(["7/1", "failure", "heat {}", "m1"])
    );
    assert!(found.steps[0].after.contains("glowing"));
    assert_eq!(found, session("u.json", simulation.to_string()));
    let damaged = json!({"info": {}, "simulations": [{}, simulation]});
    assert_eq!(
        read("x", damaged.to_string())
            .says(Error, "simulation 1")
            .ids(),
        ["7/1"]
    );
}

#[test]
fn an_outcome_beside_a_session_is_never_in_its_meta() {
    for (beside, want) in [
        (json!({"success": false}), Some("failure")),
        (json!({"resolved": "True"}), Some("success")),
        (json!({"reward": 0.5}), Some("reward 0.5")),
        (json!({"reward": 1, "passed": 0}), Some("failure")),
        (json!({"outcome": "success", "reward": 0}), Some("failure")),
        (
            json!({"outcome": "timed out", "reward": 1}),
            Some("timed out"),
        ),
        (
            json!({"meta": {"reward": 0, "isCorrect": false, "gold_answer": "4"}}),
            Some("failure"),
        ),
        (
            json!({"instance_id": "i", "target": false}),
            Some("failure"),
        ),
        (json!({"passed": 1, "failed": 3}), None),
        (
            json!({"success": true, "success_explanation": "I think so."}),
            None,
        ),
    ] {
        for (key, body) in [("messages", dialogue(&[])), ("steps", json!([]))] {
            let mut row = beside.clone();
            row[key] = body;
            let session = session("x", row.to_string());
            assert_eq!(session.outcome.as_deref(), want, "{row}");
            assert!(session.meta.keys().all(|key| key == "task"), "{row}");
        }
    }
}

#[test]
fn a_tag_that_leaked_from_a_model_with_tool_calling_is_no_step() {
    let mut messages = dialogue(&[&format!("<tool_call>{HEAT}</tool_call>"), "Go on.", ""]);
    messages[3]["tool_calls"] = json!([READ]);
    check(&session("x", messages.to_string()), &[("kiln read", "")]);
}

#[test]
fn one_message_for_several_calls_is_split_or_is_no_one_s() {
    let log = |result: &str| {
        json!({"conversations": [{"from": "human", "value": "Mind the kiln."},
            {"from": "function_call", "value": format!("[{READ}, {HEAT}]")},
            {"from": "observation", "value": result}, {"from": "gpt", "value": "Done."}]})
        .to_string()
    };
    for result in [
        r#"["840 degrees", "heating"]"#,
        r#"[{"name": "heat", "content": "heating"}, {"name": "bash", "content": "840 degrees"}]"#,
        "840 degrees\n</tool_response>\n<tool_response>\nheating",
    ] {
        let want = [("kiln read", "840 degrees"), ("heat\nto: 900", "heating")];
        check(&session("x", log(result)), &want);
    }
    for result in [
        "840 degrees\nheating",
        "<tool_response>840 degrees\nheating</tool_response>",
    ] {
        let found = read("x", log(result));
        found.says(Warning, "more or fewer results");
        check(
            &found.sessions()[0],
            &[("kiln read", ""), ("heat\nto: 900", "")],
        );
    }
}

#[test]
fn an_action_in_free_text_is_a_call_if_an_observation_follows() {
    for (action, command) in [
        ("gauge[top shelf]", "gauge\ntop shelf"),
        ("gauge(2)", "gauge\n2"),
        ("read the gauge", "action\nread the gauge"),
    ] {
        let said = format!("Thought: Look.\nAction: {action}");
        let log = dialogue(&[&said, "Observation: 840 degrees"]).to_string();
        check(&session("x", log), &[(command, "840 degrees")]);
    }
}

#[test]
fn a_call_s_own_message_may_spell_it_in_tags() {
    let call = "Look.\n<function=bash>\n<parameter=command>kiln read</parameter>\n</function>";
    let log = json!({"conversations": [{"from": "human", "value": "Mind the kiln."},
        {"from": "function_call", "value": call},
        {"from": "observation", "value": "EXECUTION RESULT of [bash]:\n840 degrees"}]});
    check(
        &session("x", log.to_string()),
        &[("kiln read", "840 degrees")],
    );
}

#[test]
fn an_outcome_may_stand_beside_a_log_of_any_harness() {
    for (key, value) in [
        ("Success", json!(false)),
        ("outcome", json!(0)),
        ("status", json!("Failed")),
    ] {
        let log = json!({"messages": dialogue(&["Done."]), key: value});
        let outcome = session("x", log.to_string()).outcome;
        assert!(outcome.unwrap().starts_with("failure"), "{key}");
    }
    let logs = [
        json!({"messages": dialogue(&["Done."])}),
        json!({"trajectory": [{"action": "ls", "observation": "a"}]}),
        json!({"schema_version": "ATIF-v1.6", "steps": [{"source": "user", "message": "Go."}]}),
        json!({"responses_create_params": {"input": "Go."}}),
        json!({"instance_id": "a", "instruction": "Go.", "history": []}),
    ];
    for log in logs {
        for (key, value, want) in [
            ("resolved", json!(true), "success"),
            ("resolved", json!("timeout"), "failure: resolved timeout"),
            ("reward", json!(0), "failure"),
            (
                "test_result",
                json!({"report": {"resolved": false}}),
                "failure",
            ),
        ] {
            let mut log = log.clone();
            log[key] = value;
            let outcome = session("x", log.to_string()).outcome;
            assert_eq!(outcome.as_deref(), Some(want), "{log}");
        }
    }
}
