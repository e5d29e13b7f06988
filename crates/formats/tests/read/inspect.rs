use crate::support::*;
use groundsheet_formats::Options;
use groundsheet_formats::Severity::{Error, Warning};
use rawzip::CompressionMethod as Method;
use serde_json::{Value, json};

fn sample(id: usize, scores: Value) -> Value {
    json!({"id": id, "epoch": 1, "input": "Say hi.", "target": "hi", "messages": [], "scores": scores})
}

pub fn json_log(samples: &[Value]) -> String {
    format!(
        "{:#}",
        json!({"version": 2, "status": "success", "eval": {}, "samples": samples, "reductions": [{}]})
    )
}

fn eval_log(samples: &[Value], finished: bool) -> Vec<u8> {
    let member = |sample: &Value| {
        (
            format!("samples/{}_epoch_1.json", sample["id"]),
            sample.to_string(),
        )
    };
    let mut members: Vec<_> = samples.iter().map(member).collect();
    members.extend(finished.then(|| ("summaries.json".to_owned(), json!(samples).to_string())));
    members.push(("_journal/start.json".to_owned(), "{}".to_owned()));
    let members: Vec<_> = members
        .iter()
        .map(|(name, text)| (name.as_str(), text.as_bytes()))
        .collect();
    zip(Method::ZSTD, &members)
}

/// Reads a log in each of its layouts, which must agree.
fn read_log(samples: &[Value], options: &Options) -> Found {
    let found = read_with("log", json_log(samples), options);
    let samples_first = json!({"samples": samples, "eval": {}})
        .to_string()
        .into_bytes();
    for bytes in [
        eval_log(samples, true),
        eval_log(samples, false),
        gzip(json_log(samples)),
        samples_first,
    ] {
        let other = read_with("log", bytes, options);
        assert_eq!(
            (&other.records, other.diagnostics.len()),
            (&found.records, found.diagnostics.len())
        );
    }
    found
}

pub fn busy_sample() -> Value {
    let call = |id, function, arguments| json!({"role": "assistant", "content": "", "tool_calls": [{"id": id, "function": function, "arguments": arguments}]});
    let result = |id, content| json!({"role": "tool", "tool_call_id": id, "content": content});
    json!({
        "id": "db", "epoch": 2, "target": ["up", "running"],
        "input": [{"role": "user", "content": "Start it."}],
        "messages": [
            {"role": "system", "content": "Be brief."},
            {"role": "user", "content": "Start it."},
            {"role": "assistant", "content": [{"type": "reasoning", "reasoning": "Try."}]},
            call("a", "bash", json!({"cmd": "attachment://1"})), result("a", "attachment://2"),
            call("a", "bash", json!({"cmd": "sleep 99"})),
            {"role": "tool", "tool_call_id": "a", "content": "", "error": {"message": "</tool_use_error>Timed out."}},
            call("b", "resume", json!({})), result("b", "<target_response>It is up.</target_response>"),
            call("c", "researcher", json!({})), result("c", "Surely up."),
        ],
        "output": {"completion": "Up"},
        "scores": {"includes": {"value": "C", "answer": "up"}},
        "events": [
            {"event": "span_begin", "id": "s1", "type": "tool"},
            {"event": "tool", "id": "a"},
            {"event": "sandbox", "span_id": "s1", "action": "exec", "result": 4},
            {"event": "sandbox", "span_id": "scorer", "action": "exec", "result": 0},
            {"event": "span_begin", "id": "s2", "type": "tool"},
            {"event": "tool", "id": "c"},
            {"event": "span_begin", "id": "s3", "parent_id": "s2", "type": "agent"},
        ],
        "attachments": {"1": "db start", "2": "port in use"},
    })
}

#[test]
fn a_sample() {
    let found = read_log(&[busy_sample()], &Options::default()).clean();
    let session = &found.sessions()[0];
    assert_steps(
        session,
        &[
            ("db start", "port in use", Some(4)),
            (
                "sleep 99",
                "<tool_use_error></tool_use_error >Timed out.</tool_use_error>",
                None,
            ),
            ("resume", "", None),
            ("researcher", "", None),
        ],
    );
    assert_eq!(
        (&*session.id, &*session.objective, &*session.steps[0].prose),
        ("db/2", "Start it.", "Try.")
    );
    assert_eq!(
        (session.expected.as_deref(), session.submission.as_deref()),
        (Some("up\nrunning"), Some("Up"))
    );
    assert_eq!(
        (session.outcome.as_deref(), found.verdicts()),
        (Some("success"), vec![])
    );
}

#[test]
fn score_values() {
    for (value, achieved, outcome) in [
        ("\"C\"", Some(true), Some("success")),
        ("\"Yes\"", Some(true), Some("success")),
        ("1.0", Some(true), Some("success")),
        ("\"N\"", Some(false), Some("failure")),
        ("false", Some(false), Some("failure")),
        ("\"P\"", Some(false), Some("reward 0.5")),
        ("0.9", Some(false), Some("reward 0.9")),
        ("NaN", None, None),
        ("-1", None, None),
        ("\"great\"", None, None),
    ] {
        let scores = json!({"critic": {"value": "?"}, "match1": {"value": "?"}, "ratings": {"value": {"a": 9}}});
        let found = read(
            "log",
            json_log(&[sample(1, scores)]).replace("\"?\"", value),
        )
        .clean();
        let [verdict] = found.verdicts().try_into().unwrap();
        assert_eq!((&*verdict.judge, &*verdict.session_id), ("critic", "1/1"));
        assert_eq!(
            (verdict.objective_achieved, verdict.error.is_some()),
            (achieved, achieved.is_none()),
            "{value}"
        );
        assert_eq!(found.sessions()[0].outcome.as_deref(), outcome, "{value}");
    }
}

#[test]
fn evidence_is_stated_or_quoted_and_never_the_answer() {
    let score = json!({"value": "C", "answer": "mine", "explanation": "It shows `up`."});
    let mut stated = score.clone();
    stated["metadata"] = json!({"deciding_evidence": ["pid 7"]});
    let found = read(
        "log",
        json_log(&[sample(1, json!({"a": score, "b": stated}))]),
    )
    .clean();
    let evidence: Vec<_> = found
        .verdicts()
        .into_iter()
        .map(|verdict| verdict.deciding_evidence)
        .collect();
    assert_eq!(evidence, [["up"], ["pid 7"]]);
    assert_eq!(found.sessions()[0].outcome, None);
}

#[test]
fn a_one_is_no_pass_if_its_scorer_ever_goes_higher() {
    let mut samples = [1, 10, 9].map(|mark| sample(mark, json!({"stars": {"value": mark}})));
    // The higher marks are in a later piece.
    samples[0]["metadata"] = "x".repeat(300_000).into();
    assert_eq!(
        read_log(&samples, &Options::default())
            .says(Warning, "stars")
            .verdicts(),
        []
    );
    assert_eq!(
        read("1_epoch_1.json", samples[0].to_string())
            .says(Warning, "stars")
            .verdicts(),
        []
    );

    let options = Options {
        scales: [("stars".into(), 10.0)].into(),
        outcome_scorer: Some("stars".into()),
        ..Options::default()
    };
    let found = read_log(&samples, &options).clean();
    assert_eq!(found.verdicts()[1].score, Some(3.0));
    assert!(found.verdicts()[0].score.unwrap() < 1.0);
    assert_eq!(found.sessions()[1].outcome.as_deref(), Some("success"));
}

#[test]
fn a_log_cut_anywhere_keeps_its_whole_samples() {
    let log = json_log(&[sample(1, json!({})), sample(2, json!({}))]);
    let first_end = log.find("\n    }").unwrap() + 6;
    for end in 10..log.len() {
        let found = read("log.json", &log[..end]);
        assert_eq!(
            found.says(Error, "cut off").records.is_empty(),
            end < first_end,
            "{end}"
        );
    }
}

#[test]
fn logs_end_to_end_and_logs_without_samples() {
    let logs = [1, 2]
        .map(|id| json_log(&[sample(id, json!({}))]))
        .join("\n");
    assert_eq!(read("logs", logs).clean().ids(), ["1/1", "2/1"]);
    read_log(&[], &Options::default()).says(Warning, "no samples");
}
