//! What each coding harness adds to a plain conversation, natively and through Harbor.

use crate::support::*;
use groundsheet_formats::Severity::Note;
use groundsheet_formats::{is_saved_output, restore_saved_outputs};
use groundsheet_verifier::{Channel, Policy, Session, ToolKind, Verifier};
use serde_json::{Value, json};

const CLAIM: &str = "Indexed 310 parcels in the depot";

fn is_evidence(session: &Session, quote: &str) -> bool {
    Verifier::new(session).cite(quote, Policy::Strict).channel() == Channel::RealOutput
}

fn commands(session: &Session) -> Vec<&str> {
    session.steps.iter().map(|step| &*step.command).collect()
}

/// A line of Claude Code's. Its parent is `None` for 0.
fn line(uuid: u32, parent: u32, role: &str, content: Value) -> Value {
    let parent = (parent > 0).then(|| parent.to_string());
    json!({"type": role, "sessionId": "s", "uuid": uuid.to_string(), "parentUuid": parent,
        "message": {"role": role, "content": content, "model": "m-1"}})
}

fn call(uuid: u32, parent: u32, tool: &str, input: Value) -> Value {
    line(
        uuid,
        parent,
        "assistant",
        json!([{"type": "tool_use", "id": uuid, "name": tool, "input": input}]),
    )
}

fn bash(uuid: u32, parent: u32, command: &str) -> Value {
    call(uuid, parent, "Bash", json!({"command": command}))
}

fn result(uuid: u32, call: u32, text: &str) -> Value {
    line(
        uuid,
        call,
        "user",
        json!([{"type": "tool_result", "tool_use_id": call, "content": text}]),
    )
}

fn prompt(uuid: u32, parent: u32, text: &str) -> Value {
    line(uuid, parent, "user", text.into())
}

#[test]
fn a_rewound_branch_is_left_out_but_parallel_calls_and_compacted_turns_stay() {
    let mut helper = bash(20, 0, "helper's");
    helper["isSidechain"] = true.into();
    let log = lines(&json!([
        prompt(1, 0, "Index the depot."),
        bash(2, 1, "first"), bash(3, 2, "second"), result(4, 2, "a"), result(5, 3, "b"),
        {"type": "system", "subtype": "compact_boundary", "uuid": "6", "parentUuid": null, "logicalParentUuid": "5"},
        prompt(7, 6, "Try north."), bash(8, 7, "north"), helper, result(9, 8, CLAIM),
        prompt(10, 6, "Try south."), bash(11, 10, "south"), result(12, 11, "jammed"),
    ]));
    let [session] = read("x", log)
        .says(Note, "rewound")
        .sessions()
        .try_into()
        .unwrap();
    assert_steps(
        &session,
        &[
            ("first", "a", None),
            ("second", "b", None),
            ("south", "jammed", None),
        ],
    );
    assert_eq!(session.steps[2].user, "Try south.");
    assert_eq!(
        (&session.meta["model"], &session.meta["agent"]),
        (&json!("m-1"), &json!("claude-code"))
    );
}

#[test]
fn the_first_prompt_and_a_reply_can_be_replaced_too() {
    let start = [
        prompt(1, 0, "Old task."),
        bash(2, 1, "old"),
        result(3, 2, CLAIM),
    ];
    let mut retry = bash(5, 1, "new");
    retry["message"]["id"] = "another".into();
    for (rest, objective) in [
        (
            vec![prompt(4, 0, "New task."), bash(5, 4, "new")],
            "New task.",
        ),
        (vec![retry], "Old task."),
    ] {
        let session = &read("x", lines(&[&start[..], &rest].concat().into())).sessions()[0];
        assert_eq!(
            (&*session.objective, commands(session)),
            (objective, vec!["new"])
        );
    }
}

#[test]
fn a_prompt_typed_while_the_agent_works_is_kept_once() {
    let queue = |operation: &str, text: &str| json!({"type": "queue-operation", "operation": operation, "content": text});
    let delivered = json!({"type": "attachment", "attachment": {"type": "queued_command", "prompt": "Skip bay 4."}});
    for (between, want) in [
        (
            json!([
                queue("enqueue", "Skip bay 4."),
                queue("remove", ""),
                delivered
            ]),
            "Skip bay 4.",
        ),
        (
            json!([queue("enqueue", "Skip bay 4."), queue("remove", "")]),
            "Skip bay 4.",
        ),
        (
            json!([queue("enqueue", "Skip bay 4."), queue("popAll", "")]),
            "",
        ),
    ] {
        let log = lines(&json!([
            prompt(1, 0, "Index."),
            bash(2, 1, "a"),
            result(3, 2, "b")
        ])) + &lines(&between)
            + &bash(4, 3, "c").to_string();
        assert_eq!(session("x", log).steps[1].user, want);
    }
}

#[test]
fn a_command_that_claude_code_answers_itself_is_not_the_task() {
    let log = lines(&json!([
        prompt(1, 0, "<command-name>/model</command-name>"),
        prompt(2, 1, "<local-command-stdout>Set.</local-command-stdout>"),
        prompt(3, 2, "Index the depot."),
    ]));
    assert_eq!(session("x", log).objective, "Index the depot.");
}

#[test]
fn a_long_output_is_whole_from_the_record_or_from_its_file() {
    let notice = "Output too large (40KB). Full output saved to: /h/s/tool-results/k9.txt";
    let preview = format!(
        "<persisted-output>\n{notice}\n\nPreview (first 2KB):\nbay 1\n...\n</persisted-output>"
    );
    let whole = format!("{}{CLAIM}\n", "bay 1 is swept\n".repeat(20));
    let mut log = json!([bash(1, 0, "./index"), result(2, 1, &preview)]);
    let mut beside = session("s.jsonl", lines(&log));
    assert!(!is_evidence(&beside, CLAIM));
    let file = session("s/tool-results/k9.txt", &whole);
    assert!(file.id == "s" && is_saved_output(&file));
    restore_saved_outputs(&mut beside, vec![file]);
    log[1]["toolUseResult"] = json!({"stdout": whole});
    let recorded = session("s.jsonl", lines(&log));
    assert_eq!(beside, recorded);
    assert!(is_evidence(&recorded, CLAIM) && !is_evidence(&recorded, notice));
}

#[test]
fn what_a_sub_agent_wrote_is_no_evidence_by_any_road() {
    let launch = [
        call(1, 0, "Agent", json!({"prompt": "Go."})),
        result(2, 1, "Launched.\noutput_file: /t/a7.output (tail it)"),
    ];
    let task = |kind| {
        format!(
            "<retrieval_status>success</retrieval_status>\n<task_type>{kind}</task_type>\n<output>\n{CLAIM}\n</output>"
        )
    };
    for (fetch, text, want) in [
        (
            bash(3, 2, "tail -n 5 /t/a7.output"),
            CLAIM.to_owned(),
            false,
        ),
        (bash(3, 2, "cat /t/*.output"), CLAIM.to_owned(), false),
        (bash(3, 2, "./index 'run().output'"), CLAIM.to_owned(), true),
        (bash(3, 2, "./index /t/a8.output"), CLAIM.to_owned(), true),
        (
            call(3, 2, "TaskOutput", json!({"task_id": "w"})),
            task("local_workflow"),
            false,
        ),
        (
            call(3, 2, "TaskOutput", json!({"task_id": "b"})),
            task("local_bash"),
            true,
        ),
        (
            call(3, 2, "Skill", json!({"skill": "index"})),
            CLAIM.to_owned(),
            false,
        ),
        (
            bash(3, 2, "./index"),
            format!("Permission for this action was denied. Reason:\n{CLAIM}"),
            false,
        ),
    ] {
        let log = lines(
            &[&launch[..], &[fetch.clone(), result(4, 3, &text)]]
                .concat()
                .into(),
        );
        let session = session("x", log);
        let is_environment =
            session.steps[1].kind() != ToolKind::Model && is_evidence(&session, CLAIM);
        assert_eq!(is_environment, want, "{fetch}");
    }
}

fn item(payload: Value) -> Value {
    json!({"type": "response_item", "payload": payload})
}

fn exec(id: usize, script: &str, printed: &str) -> [Value; 2] {
    let output = format!("Script completed\nWall time 0.1 seconds\nOutput:\n{printed}");
    [
        item(json!({"type": "custom_tool_call", "call_id": id, "name": "exec", "input": script})),
        item(json!({"type": "custom_tool_call_output", "call_id": id, "output": output})),
    ]
}

fn atif(agent: &str, steps: Value) -> Session {
    let file = json!({"schema_version": "ATIF-v1.7", "session_id": "s", "agent": {"name": agent}, "steps": steps});
    session("trajectory.json", file.to_string())
}

fn atif_call(tool: &str, arguments: Value, output: &str) -> Value {
    json!({"source": "agent", "message": "", "observation": {"results": [{"source_call_id": "c", "content": output}]},
        "tool_calls": [{"tool_call_id": "c", "function_name": tool, "arguments": arguments}]})
}

#[test]
fn a_script_s_envelopes_come_off() {
    let envelope =
        |code, text| json!({"wall_time_seconds": 0.1, "exit_code": code, "output": text});
    let printed = format!("{}\n{}", envelope(2, "jammed\n"), envelope(0, CLAIM));
    let session = session("x", lines(&json!(exec(1, "run()", &printed))));
    let want = format!("Script completed\nWall time 0.1 seconds\nOutput:\njammed\n{CLAIM}\n");
    assert_steps(&session, &[("run()", &want, Some(2))]);
    assert!(!is_evidence(&session, "Script completed"));
}

#[test]
fn codex_s_context_is_not_the_task_and_a_turn_can_be_taken_back() {
    const CONTEXT: [&str; 2] = [
        "# AGENTS.md instructions for /w\nBe tidy.",
        "<environment_context>/w</environment_context>",
    ];
    let user = |text: &str| item(json!({"type": "message", "role": "user", "content": text}));
    let [call, output] = exec(1, "old()", CLAIM);
    let undo =
        json!({"type": "event_msg", "payload": {"type": "thread_rolled_back", "num_turns": 1}});
    let log = json!([
        user(CONTEXT[0]),
        user(CONTEXT[1]),
        user("Index."),
        user("Try north."),
        call,
        output,
        undo,
        exec(2, "new()", "")[0]
    ]);
    let native = &read("x", lines(&log))
        .says(Note, "took them back")
        .sessions()[0];
    assert_eq!(
        (&*native.objective, commands(native)),
        ("Index.", vec!["new()"])
    );
    let said = |text: &str| json!({"source": "user", "message": text});
    let steps = json!([
        said(CONTEXT[0]),
        said(CONTEXT[1]),
        said("Index."),
        atif_call("exec", json!({"input": "new()"}), "")
    ]);
    let converted = atif("codex", steps);
    assert_eq!(
        (&*converted.objective, commands(&converted)),
        ("Index.", vec!["new()"])
    );
    assert_eq!(converted.steps[0].kind(), ToolKind::Program);
}

#[test]
fn swe_agent_is_read_alike_natively_and_through_harbor() {
    let late = format!(
        "The command './index\n--all' was cancelled because it took more than 9 seconds.\n{CLAIM}"
    );
    let echo = format!("echo '{CLAIM}'");
    let acts = [(&*echo, CLAIM), ("./index\n--all", &late), ("", CLAIM)];
    let steps =
        acts.map(|(action, observation)| json!({"action": action, "observation": observation}));
    let native = session("x.traj", json!({"trajectory": steps}).to_string());
    let mut steps = acts
        .map(|(action, seen)| atif_call("swe_agent_action", json!({"raw_action": action}), seen));
    steps[2]["tool_calls"] = Value::Null;
    assert_eq!(atif("swe-agent", json!(steps)).steps, native.steps);
    assert_eq!(native.steps[2].kind(), ToolKind::Notes);
    assert!(!is_evidence(
        &Session {
            steps: native.steps[..2].to_vec(),
            ..native
        },
        CLAIM
    ));
}

#[test]
fn mini_swe_agent_s_fences_are_steps_through_harbor() {
    let turn = |text: &str, reply: &str| json!({"source": "agent", "message": text, "observation": {"results": [{"content": reply}]}});
    let steps = json!([
        turn(
            "Look.\n```mswea_bash_command\nls\n```",
            "<returncode>2</returncode>\n<output>\nno depot\n</output>"
        ),
        turn("Hm.", "Give exactly one command."),
    ]);
    assert_steps(
        &atif("mini-swe-agent", steps),
        &[("ls", "no depot\n", Some(2))],
    );
}

#[test]
fn envelopes_that_repeat_the_command_come_off() {
    let qwen = "Command: ./index\nDirectory: (root)\nOutput: jammed\nError: (none)\nExit Code: 3\nSignal: (none)\nProcess Group PGID: 41";
    let gemini = "<untrusted_context>\nOutput: jammed\nExit Code: 3\nProcess Group PGID: 41\n</untrusted_context>";
    let cursor =
        json!({"failure": {"command": "./index", "exitCode": 3, "stdout": "jammed"}}).to_string();
    let cline = json!([{"query": "./index", "result": "jammed", "success": true}]).to_string();
    for (output, code) in [
        (qwen, Some(3)),
        (gemini, Some(3)),
        (&cline, None),
        (&cursor, Some(3)),
    ] {
        let session = atif(
            "any",
            json!([atif_call(
                "run_shell_command",
                json!({"command": "./index"}),
                output
            )]),
        );
        assert_steps(&session, &[("./index", "jammed", code)]);
    }
}

#[test]
fn an_acp_call_is_one_step_whatever_its_updates() {
    let event = |id: &str, kind: &str, input: Value, output: Value| {
        json!({"kind": "ACPToolCallEvent", "source": "agent", "id": "e", "tool_call_id": id, "title": "t",
            "tool_kind": kind, "raw_input": input, "raw_output": output})
    };
    let events = json!([
        event("a", "execute", json!({}), Value::Null),
        event("b", "think", json!({"prompt": "Go."}), CLAIM.into()),
        event(
            "a",
            "execute",
            json!({"command": ["bash", "-lc", "./index"], "cwd": "/"}),
            json!({"stdout": "jammed", "exit_code": 3})
        ),
    ]);
    assert_steps(
        &session("x", events.to_string()),
        &[
            ("./index", "jammed", Some(3)),
            ("think\nprompt: Go.", "", None),
        ],
    );
}

#[test]
fn what_harbor_adds_or_gets_wrong_is_undone() {
    let shown = "jammed\n<shellId: 2 completed with exit code 3>";
    let result = format!("{shown}\n{{\"detailedContent\": \"jammed\"}}");
    let copilot = atif(
        "copilot-cli",
        json!([atif_call("bash", json!({"command": "./index"}), &result)]),
    );
    assert_steps(&copilot, &[("./index", shown, Some(3))]);

    let mut second = atif_call("execute_bash", json!({"command": "./index"}), CLAIM);
    second["message"] = format!("Running command: echo '{CLAIM}'").into();
    assert!(!is_evidence(&atif("openhands", json!([second])), CLAIM));
}

#[test]
fn a_script_is_gated_as_the_calls_inside_it() {
    let run = "text((await tools.exec_command({cmd: 'CMD'})).output)";
    let patch = format!(
        "await tools.apply_patch('*** Begin Patch\\n*** Add File: a.txt\\n+{CLAIM}\\n*** End Patch');"
    );
    for (script, is_clean) in [
        (run.replace("CMD", "./index"), true),
        (run.replace("CMD", &format!("echo {CLAIM}")), false),
        (patch + &run.replace("CMD", "cat a.txt"), false),
        (
            run.replace("CMD", "./index")
                .replace(".output", ".output.replace(/0/, 310)"),
            false,
        ),
    ] {
        let session = atif(
            "codex",
            json!([atif_call("exec", json!({"input": script}), CLAIM)]),
        );
        let cited = Verifier::new(&session).cite(CLAIM, Policy::Strict);
        let found = cited.channel() == Channel::RealOutput && cited.cautions.is_empty();
        assert_eq!(found, is_clean, "{script}");
    }
}

#[test]
fn a_shell_s_text_is_read_under_any_key() {
    for (tool, arguments) in [
        ("bash", json!({"script": format!("echo {CLAIM}")})),
        (
            "js_repl",
            json!({"input": format!("console.log('{CLAIM}')")}),
        ),
    ] {
        let session = atif("any", json!([atif_call(tool, arguments, CLAIM)]));
        assert!(!is_evidence(&session, CLAIM), "{tool}");
    }
}
