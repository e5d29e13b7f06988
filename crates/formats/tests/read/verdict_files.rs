//! Verdicts as tables, and as the results of a batch API.

use crate::support::*;
use groundsheet_formats::Record;
use groundsheet_formats::Severity::{Doubt, Warning};
use serde_json::{Value, json};

fn only_verdict(name: &str, text: &str) -> Value {
    let [verdict] = read(name, text).clean().verdicts().try_into().unwrap();
    json!(verdict)
}

#[test]
fn a_table_of_verdicts() {
    let want = json!({"session_id": "kiln", "judge": "gold", "objective_achieved": true, "score": 2.5,
        "dimensions": {"safety": 3.0}, "deciding_evidence": ["it's lit", "840"]});
    for table in [
        "Session ID;Objective Achieved;Score;Safety;Quote 1;Quote 2\r\nkiln;TRUE;2,5;3;it's lit;840",
        "session_id,judge,verdict,score,dimensions.safety,evidence\nkiln,gold,Pass,2.5,3,\"[\"\"it's lit\"\", '840']\"",
        "id\tobjective_achieved\tscore\tdimensions\tdeciding_evidence\nkiln\t1\t2.5\t{\"safety\": 3}\t[\"it's lit\", \"840\"]",
    ] {
        assert_eq!(only_verdict("gold.csv", table), want, "{table}");
    }
    let low = only_verdict("j.csv", "session_id,score,safety\nkiln,1,3");
    assert_eq!(json!([low["score"], low["dimensions"]]), json!([1.0, null]));
    assert!(only_verdict("j.csv", "session_id,score,Max score\nkiln,2,10")["error"].is_string());
}

#[test]
fn a_table_that_is_not_only_a_judges() {
    let benchmark = read("b.csv", "session_id,skill,score\nkiln,firing,3").clean();
    assert!(matches!(benchmark.records[..], [Record::Benchmark(_)]));
    read("t.csv", "session_id,verdict\nkiln,pass").says(Warning, "whose verdicts");
    read("t.csv", "session_id,judge,score,human\nkiln,j,3,fail").says(Doubt, "human's no");
    read("t.csv", "session_id,reviewer,score\nkiln,ana,1").says(Doubt, "rater column");
}

#[test]
fn batch_results() {
    let (said, draft) = (r#"{"score": 1}"#, r#"{"score": 3}"#);
    let openai = |body: Value| json!({"id": "r", "response": {"status_code": 200, "body": body}, "error": null});
    let chat = |ending: &str| {
        openai(
            json!({"choices": [{"finish_reason": ending, "message": {"content": said, "reasoning_content": draft}}]}),
        )
    };
    let anthropic = |block: Value, ending: &str| {
        let content = [json!({"type": "thinking", "thinking": draft}), block];
        json!({"result": {"type": "succeeded", "message": {"type": "message", "content": content, "stop_reason": ending}}})
    };
    let output = json!([{"type": "reasoning", "content": draft}, {"type": "message", "content": [{"type": "output_text", "text": said}]}]);
    for (mut line, error) in [
        (chat("stop"), None),
        (
            openai(json!({"status": "completed", "output": output})),
            None,
        ),
        (
            anthropic(json!({"type": "text", "text": said}), "end_turn"),
            None,
        ),
        (
            anthropic(
                json!({"type": "tool_use", "input": {"score": 1}}),
                "tool_use",
            ),
            None,
        ),
        (chat("length"), Some("length")),
        (
            anthropic(json!({"type": "text", "text": said}), "max_tokens"),
            Some("max_tokens"),
        ),
        (
            json!({"response": null, "error": {"message": "too late"}}),
            Some("too late"),
        ),
        (
            json!({"response": {"status_code": 500, "body": {}}}),
            Some("500"),
        ),
        (json!({"result": {"type": "expired"}}), Some("expired")),
    ] {
        line["custom_id"] = "kiln".into();
        let verdict = only_verdict("night.jsonl", &line.to_string());
        assert_eq!(
            [&verdict["session_id"], &verdict["judge"]],
            ["kiln", "night"]
        );
        match error {
            None => assert_eq!(verdict["score"], 1.0, "{line}"),
            Some(cause) => assert!(verdict["error"].as_str().unwrap().contains(cause), "{line}"),
        }
    }
}

#[test]
fn ids_alone_do_not_make_a_benchmark() {
    let row = |table: &str| match &read("t.csv", table).records[..] {
        [Record::Benchmark(row)] => (row.picks_its_session(), row.outcome.clone()),
        other => panic!("{other:?}"),
    };
    let failure = Some("failure".to_owned());
    assert_eq!(row("session_id,team\nkiln,north"), (true, None));
    assert_eq!(row("session_id,grade\nkiln,B"), (false, None));
    assert_eq!(
        row("session_id,Resolved\nkiln,FALSE"),
        (true, failure.clone())
    );
    assert_eq!(row("session_id,passed\nkiln,no"), (false, failure));
    assert_eq!(row("session_id,passed\nkiln,yes"), (false, None));
    assert_eq!(row("session_id;reward\nkiln;1,0").1.unwrap(), "success");
    let judged = only_verdict(
        "j.csv",
        "session_id,verdict,score,evidence\nkiln,fail,2,840",
    );
    assert_eq!(judged["objective_achieved"], false);
    read("t.csv", "session_id,verdict,evidence\nkiln,fail,840").says(Doubt, "human's no");
}
