use crate::support::{Found, read, read_in_folder};
use groundsheet_formats::Severity::{Note, Warning};
use groundsheet_formats::{Evaluation, Record};
use serde_json::{Value, json};

fn evaluations(found: &Found) -> Vec<&Evaluation> {
    let records = found.records.iter();
    records
        .map(|record| match record {
            Record::Outcome(evaluation) => evaluation,
            other => panic!("{other:?}"),
        })
        .collect()
}

/// Each as `folder or id: outcome`.
fn outcomes(name: &str, content: &Value) -> Vec<String> {
    let line = |it: &Evaluation| {
        let subject = it.folder.as_ref().unwrap_or_else(|| &it.ids[0]);
        format!("{subject}: {}", it.outcome.as_deref().unwrap_or("none"))
    };
    evaluations(&read(name, content.to_string()).clean())
        .into_iter()
        .map(line)
        .collect()
}

#[test]
fn a_metric_is_a_reward_only_if_its_name_says_so() {
    for (reward, want) in [
        (json!(1), "success"),
        (json!(0.5), "reward 0.5"),
        (json!({"speed": 1, "reward": 0}), "failure"),
        (json!({"seconds": 40, "reward": 1}), "success"),
        (json!({"accuracy": 1, "tidy": 1}), "success"),
        (json!({"accuracy": 0, "tidy": 1}), "failure"),
        (
            json!({"accuracy": 1, "tidy": 0}),
            "no reward: accuracy 1, tidy 0",
        ),
        (json!({"score": 40}), "no reward: score 40"),
        (json!({"crashes": 1}), "no reward: crashes 1"),
    ] {
        assert_eq!(
            outcomes("j/t/verifier/reward.json", &reward),
            [format!("j/t: {want}")]
        );
    }
}

#[test]
fn an_empty_reward_file_is_the_verifier_s_error() {
    let found = read("tidy-logs__a1B2c3D/verifier/reward.txt", "");
    let evaluation = evaluations(found.says(Warning, "empty"))[0];
    assert_eq!(
        evaluation.outcome.as_deref(),
        Some("error: unreadable reward")
    );
    assert_eq!(evaluation.meta["task"], "tidy-logs");
}

#[test]
fn harbor_s_result() {
    let rewards = |reward: f64| json!({"rewards": {"reward": reward}});
    let late = json!({"exception_type": "AgentTimeoutError"});
    for (mut result, want) in [
        (
            json!({"verifier_result": rewards(1.0), "exception_info": null}),
            "success",
        ),
        (json!({"verifier_result": null}), "none"),
        (json!({"exception_info": late}), "error: AgentTimeoutError"),
        (
            json!({"verifier_result": rewards(1.0), "exception_info": late}),
            "error: AgentTimeoutError, with full marks",
        ),
        (
            json!({"verifier_result": rewards(1.0), "step_results": [{"verifier_result": rewards(0.0)}]}),
            "failure",
        ),
    ] {
        result["trial_name"] = "t__1".into();
        assert_eq!(
            outcomes("job/t/result.json", &result),
            [format!("job/t: {want}")]
        );
        assert_eq!(
            outcomes("job/result.json", &json!({"trial_results": [result]})),
            [format!("job/t__1: {want}")]
        );
    }
    read_in_folder("job/t/config.json", r#"{"trial_name": "t", "task": {}}"#).says(Note, "skipped");
}

#[test]
fn swe_bench_s_reports() {
    let instance = json!({"a__b-1": {"patch_exists": true, "resolved": false}});
    assert_eq!(outcomes("report.json", &instance), ["a__b-1: failure"]);
    let run = json!({"completed_ids": ["a", "b"], "resolved_ids": ["a"], "error_ids": ["c"],
        "empty_patch_ids": ["d"], "incomplete_ids": ["e"]});
    assert_eq!(
        outcomes("m.run.json", &run),
        [
            "a: success",
            "b: failure",
            "c: error: not evaluated",
            "d: failure"
        ]
    );
}

#[test]
fn terminal_bench_s_results() {
    let trial = |resolved: Value, mode: &str| json!({"trial_name": "zip.1-of-1", "task_id": "zip", "is_resolved": resolved, "failure_mode": mode});
    assert_eq!(
        outcomes("r/zip/x/results.json", &trial(true.into(), "unset")),
        ["r/zip/x: success"]
    );
    let run = json!({"results": [trial(false.into(), "none"), trial(Value::Null, "parse_error")], "resolved_ids": []});
    assert_eq!(
        outcomes("r/results.json", &run),
        [
            "r/zip/zip.1-of-1: failure",
            "r/zip/zip.1-of-1: error: parse_error"
        ]
    );
}
