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

#[test]
fn a_decision_under_any_key_counts() {
    for (members, want) in [
        (r#""pass": false"#, Ok(Some(false))),
        (r#""Verdict": "FAIL""#, Ok(Some(false))),
        (r#""objectiveAchieved": "no""#, Ok(Some(false))),
        (r#""final_decision": "Not achieved""#, Ok(Some(false))),
        (r#""result": {"is_passed": 0}"#, Ok(Some(false))),
        (r#""failed": true"#, Ok(Some(false))),
        (r#""verdict": "pass""#, Ok(Some(true))),
        (
            r#""status": "ok", "max_score": 3, "tests_passed": 0"#,
            Ok(None),
        ),
        (
            r#""objective_achieved": true, "outcome": "failure""#,
            Ok(Some(true)),
        ),
        (
            r#""objective_achieved": true, "verdict": "The kiln did get hot.""#,
            Ok(Some(true)),
        ),
        (r#""outcome": "failure""#, Err(())),
        (r#""verdict": "partial""#, Err(())),
        (r#""objective_achieved": true, "pass": false"#, Err(())),
        (
            r#""objective_achieved": true, "Objective_Achieved": false"#,
            Err(()),
        ),
        (r#""pass": false, "pass": true"#, Err(())),
        (r#""Max Score": 10"#, Err(())),
        (r#""scale": "1-5""#, Err(())),
        (r#""max_possible_score": 5"#, Err(())),
        (r#""outOf": 10"#, Err(())),
        (r#""max_tokens": 900, "total": 7"#, Ok(None)),
        (r#""ok": false"#, Ok(Some(false))),
        (r#""grade": "I""#, Ok(Some(false))),
        (r#""rubric": {"max_score": 10}"#, Err(())),
        (r#""metadata": {"pass": false}"#, Err(())),
    ] {
        let verdict = parse_verdict_reply(&format!(r#"{{"score": 2, {members}}}"#));
        let found = verdict
            .error
            .map_or(Ok(verdict.objective_achieved), |_| Err(()));
        assert_eq!(found, want, "{members}");
    }
}

#[test]
fn a_draft_is_no_verdict() {
    for (open, close) in [
        ("<reasoning>", "</reasoning>"),
        ("[THINK]", "[/THINK]"),
        ("<seed:think>", "</seed:think>"),
        ("◁think▷", "◁/think▷"),
        ("<|begin_of_thought|>", "<|end_of_thought|>"),
        (
            "<|channel|>analysis<|message|>",
            "<|channel|>final<|message|>",
        ),
        ("Thinking...\n", "\n...done thinking."),
        ("```thinking\n", "\n```\n"),
    ] {
        assert_eq!(
            parse_verdict_reply(&format!("{open}{FAIL}{close}{PASS}")),
            pass(),
            "{open}"
        );
        for reply in [
            format!("{open}{PASS}{close}Hm."),
            format!("Well. {open}{PASS}{close}Hm."),
            format!("{open}{PASS}"),
        ] {
            assert!(parse_verdict_reply(&reply).error.is_some(), "{reply}");
        }
    }
    assert!(
        parse_verdict_reply(&format!("{PASS}</think>Hm."))
            .error
            .is_some()
    );
    let quotes_a_tag = PASS.replace("up {1}", "<think>");
    assert_eq!(parse_verdict_reply(&quotes_a_tag).error, None);
}

#[test]
fn json_that_the_judge_only_quotes_is_no_pass() {
    for (reply, is_own) in [
        (format!("Its log ends with:\n```json\n{PASS}\n```"), false),
        (
            format!("{PASS}\nOn reflection the objective was not achieved."),
            false,
        ),
        (format!("Verdict: FAIL. See below.\n{PASS}"), false),
        (
            format!("Im Protokoll steht:\n{PASS}\nDas stimmt aber gar nicht."),
            false,
        ),
        (format!("See this.\n> {PASS}"), false),
        (format!("Step 2 output: {PASS}"), false),
        (format!("<agent_output>{PASS}</agent_output>"), false),
        (format!("{PASS}\nGRADE: I"), false),
        (format!("{PASS}\nBut I cannot verify it."), false),
        (format!("Output:\n{PASS}"), true),
        (format!("{PASS}\n{{\"verdict\": \"fail\"}}"), false),
        (format!("{PASS}\n{{'pass': False}}"), false),
        (format!("{{\"agent_output\": {PASS}}}"), false),
        (
            format!("The log shows it is up, so my verdict is:\n{PASS}\nThe quote is from step 2."),
            true,
        ),
        (
            format!("It printed {{\"passed\": 12}} after one test failed.\n{PASS}"),
            true,
        ),
    ] {
        let verdict = parse_verdict_reply(&reply);
        assert_eq!(
            (verdict == pass(), verdict.error.is_none()),
            (is_own, is_own),
            "{reply}"
        );
    }
}
