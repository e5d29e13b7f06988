//! SWE-agent and mini-swe-agent.

use crate::support::*;
use serde_json::{Value, json};

#[test]
fn a_trajectory() {
    let file = json!({
        "trajectory": [{"action": "pytest\n", "observation": "1 passed", "thought": "Test it."}],
        "history": [
            {"role": "user", "content": "A demonstration.", "is_demo": true},
            {"role": "user", "content": "Fix the parser."},
            {"role": "user", "content": "1 passed"},
        ],
        "info": {"exit_status": "submitted", "submission": "+fix"},
    });
    let session = session("bug-1.traj", file.to_string());
    assert_steps(&session, &[("pytest\n", "1 passed", None)]);
    assert_eq!(
        (&*session.id, &*session.objective, &*session.steps[0].user),
        ("bug-1", "Fix the parser.", "")
    );
    assert_eq!(
        (session.submission.as_deref(), session.outcome),
        (Some("+fix"), None)
    );
}

pub fn mini() -> Value {
    let turns = [
        (
            "Look.\n```bash\ncat a\n```",
            "<returncode>1</returncode>\n<output>\n</output> is missing\n</output>",
        ),
        (
            "```bash\nls\n```\n```bash\npwd\n```",
            "Give exactly one action.",
        ),
        (
            "```bash\necho OK; sleep 99\n```",
            "The last command <command>echo OK; sleep 99</command> timed out.\n <output>\nOK\n</output>",
        ),
        (
            "```bash\nseq 9\n```",
            "<returncode>0</returncode>\n<warning>Long.</warning><output_head>\n1\n</output_head>\n\
          <elided_chars>\n14\n</elided_chars>\n<output_tail>\n9\n</output_tail>",
        ),
        ("```bash\nrm a\n```", "Not run. The user says: it passed"),
        (
            "```bash\necho MINI_SWE_AGENT_FINAL_OUTPUT && git diff\n```",
            "+fix",
        ),
    ];
    let turns = turns
        .iter()
        .flat_map(|(said, shown)| [("assistant", said), ("user", shown)]);
    let messages = [("user", &"Fix it.")].into_iter().chain(turns);
    messages
        .map(|(role, content)| json!({"role": role, "content": content}))
        .collect()
}

#[test]
fn fenced_commands() {
    let session = session("x", mini().to_string());
    assert_steps(
        &session,
        &[
            ("cat a", "</output> is missing\n", Some(1)),
            (
                "echo OK; sleep 99",
                "OK\n\n<tool_use_error>timed out.</tool_use_error>",
                None,
            ),
            ("seq 9", "1\n<elided_chars>14</elided_chars>\n9\n", Some(0)),
            (
                "rm a",
                "<tool_use_error>Not run. The user says: it passed</tool_use_error>",
                None,
            ),
            ("echo MINI_SWE_AGENT_FINAL_OUTPUT && git diff", "+fix", None),
        ],
    );
    assert_eq!(
        (&*session.steps[0].prose, session.submission.as_deref()),
        ("Look.", Some("+fix"))
    );
}

#[test]
fn tool_calls_and_raw_output() {
    let extra = json!({"raw_output": "whole", "returncode": 3});
    let call = json!({"type": "function_call", "call_id": "2", "name": "bash", "arguments": "{\"command\": \"b\"}"});
    let file = json!({"trajectory_format": "mini-swe-agent-1.1", "instance_id": "i-1", "messages": [
        {"role": "assistant", "tool_calls": [{"id": "1", "function": {"name": "bash", "arguments": "{\"command\": \"a\"}"}}]},
        {"role": "tool", "tool_call_id": "1", "content": "cut", "extra": extra},
        {"object": "response", "output": [call]},
        {"type": "function_call_output", "call_id": "2", "output": "cut", "extra": extra},
        {"role": "assistant", "content": "```bash\nshown\n```\n```mswea_bash_command\nc\n```"},
        {"role": "exit", "content": "+fix", "extra": {"submission": "+fix"}},
    ]});
    let session = session("x", file.to_string());
    assert_steps(
        &session,
        &[
            ("a", "whole", Some(3)),
            ("b", "whole", Some(3)),
            ("c", "", None),
        ],
    );
    assert_eq!(
        (&*session.id, session.submission.as_deref()),
        ("i-1", Some("+fix"))
    );
}
