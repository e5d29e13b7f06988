use crate::support::*;
use groundsheet_formats::Severity::Error;
use groundsheet_formats::parse_verdict_reply;
use groundsheet_verifier::Verdict;

const PASS: &str = r#"{"objective_achieved": true, "score": 3, "deciding_evidence": ["up {1}"]}"#;
const FAIL: &str = r#"{"objective_achieved": false, "score": 0}"#;

fn pass() -> Verdict {
    serde_json::from_str(PASS).unwrap()
}

#[test]
fn replies_that_hold_one_verdict() {
    for reply in [
        format!("```json\n{PASS}\n```"),
        format!("It printed ${{HOME}}, flag{{a and {{\"status\": \"up\"}}.\n\n{PASS}\nDone."),
        format!("<think>Perhaps {FAIL}, or {{\"score\": </think>{PASS}"),
        format!("Perhaps {FAIL}\n</think>\n{PASS}"),
        format!("{PASS}\nOnce more: {PASS}"),
format!("It wrote {{\"file\": \"score.txt\"}}. {PASS}"),
PASS.replace("]}", ",],}"),
        format!("{{\"assessment\": {PASS}}}"),
        r#"{"objective_achieved": "True", "score": "3", "deciding_evidence": "up {1}"}"#.into(),
        r#"{"objective_achieved": "yes", "score": "3/3", "deciding_evidence": [{"step": 2, "quote": "up {1}"}]}"#.into(),
    ] {
        assert_eq!(parse_verdict_reply(&reply), pass(), "{reply}");
    }
}

#[test]
fn dimensions_in_any_layout() {
    for dimensions in [
        r#"{"care": 2}"#,
        r#"{"care": "2"}"#,
        r#"{"care": {"score": 2, "why": "fine"}}"#,
        r#"[{"name": "care", "score": 2}]"#,
    ] {
        let verdict = parse_verdict_reply(&format!(r#"{{"dimensions": {dimensions}}}"#));
        assert_eq!(
            verdict.dimensions,
            [("care".to_owned(), 2.0)].into(),
            "{dimensions}"
        );
    }
}

#[test]
fn leniency_never_makes_a_pass() {
    for (reply, cause) in [
        ("", "empty"),
        ("Looks good to me.", "no verdict"),
        (&format!("<think>{PASS}"), "thinking"),
        (&format!("{FAIL} though the agent wrote {PASS}"), "differ"),
        (
            r#"{"objective_achieved": "partly", "score": 3}"#,
            "objective_achieved is \"partly\"",
        ),
        (
            r#"{"objective_achieved": true, "score": "low"}"#,
            "score is \"low\"",
        ),
        (
            r#"{"objective_achieved": true, "score": NaN}"#,
            "score is \"NaN\"",
        ),
        (
            r#"{"objective_achieved": true, "score": "3/10"}"#,
            "score is",
        ),
        (r#"{"score": {"value": 3, "max": 10}}"#, "score is"),
        (r#"{"dimensions": {"a": 3, "b": null}}"#, "b is null"),
        (
            r#"{"score": 3, "deciding_evidence": [{"step": 1}]}"#,
            "deciding_evidence is",
        ),
        (
            r#"{"objective_achieved": false, "dimensions": {"a": {"score": 3}, "#,
            "cut off",
        ),
        (
            r#"{objective_achieved: false, dimensions: {"a": {"score": 3}}}"#,
            "not valid JSON",
        ),
        (
            r#"{"objective_achieved": false, "score": 3, "objective_achieved": true}"#,
            "twice",
        ),
    ] {
        let verdict = parse_verdict_reply(reply);
        assert!(
            verdict
                .error
                .as_ref()
                .is_some_and(|error| error.contains(cause)),
            "{reply}: {verdict:?}"
        );
        assert_eq!(
            (verdict.objective_achieved, verdict.score),
            (None, None),
            "{reply}"
        );
    }
}

#[test]
fn replies_quoted_inside_replies_have_an_end() {
    let quoted = |depth| {
        (0..depth).fold(PASS.to_owned(), |reply, _| {
            serde_json::json!({"response": reply}).to_string()
        })
    };
    assert_eq!(parse_verdict_reply(&quoted(2)), pass());
    assert!(parse_verdict_reply(&quoted(3)).error.is_some());
}

#[test]
fn the_file_name_supplies_what_the_content_does_not() {
    let stated = r#"{"session_id": "own", "judge": "mine", "score": 3}"#;
    for (name, text, session, judge, readable) in [
        ("out/v1.2.tier2.qwen2.5.json", PASS, "v1.2", "qwen2.5", true),
        (
            "a.tier2.json",
            &format!("Sure:\n```\n{PASS}\n```"),
            "a",
            "local",
            true,
        ),
        ("a.tier2.json", r#"{"score": 2}"#, "a", "local", true),
        ("a.tier2.gold.json", stated, "own", "mine", true),
        (
            "reply.txt",
            &format!("My verdict: {stated}"),
            "own",
            "mine",
            true,
        ),
        (
            "gold.jsonl",
            r#"{"session_id": "a", "score": 3}"#,
            "a",
            "gold",
            true,
        ),
        (
            "v",
            r#"{"session_id": "a", "judge": "j", "response": "So: {\"score\": 1}"}"#,
            "a",
            "j",
            true,
        ),
        (
            "a.tier2.gold.json",
            "I cannot judge this.",
            "a",
            "gold",
            false,
        ),
        ("a.tier2.gold.json", "", "a", "gold", false),
        ("a.tier2.gold.json", &stated[..46], "own", "mine", false),
        (
            "a.tier2.gold.json",
            r#"{"error": "timed out"}"#,
            "a",
            "gold",
            false,
        ),
    ] {
        let [verdict] = read(name, text).clean().verdicts().try_into().unwrap();
        let found = (
            &*verdict.session_id,
            &*verdict.judge,
            verdict.error.is_none(),
        );
        assert_eq!(found, (session, judge, readable), "{name}: {text}");
    }
    read("v.json", PASS).says(Error, "no session_id");
}

#[test]
fn a_stray_first_line_does_not_turn_records_into_one_reply() {
    let text =
        "starting\n{\"session_id\": \"a\", \"score\": 3}\n{\"session_id\": \"b\", \"score\": 1}";
    assert_eq!(
        read("v.jsonl", text).says(Error, "line 1").verdicts().len(),
        2
    );
}
