//! The ways in which particular providers say no.

use crate::faults::long_study;
use crate::mock::{Mock, Reply, Request, verdict};
use crate::{Finished, KEY, Study};
use serde_json::{Value, json};

fn completion(finish_reason: &str, error: Value) -> Value {
    let message = json!({"content": verdict(true, "published 7 pages")});
    json!({"choices": [{"finish_reason": finish_reason, "message": message, "error": error}]})
}

#[test]
fn a_filtered_session_gets_a_verdict_and_the_run_goes_on() {
    let moderated = json!({
        "code": 403,
        "message": "m requires moderation on P. Your input was flagged for \"violence\".",
        "metadata": {"reasons": ["violence"], "flagged_input": "api key, context length"},
    });
    let error = |code: &str, message: &str| json!({"error": {"code": code, "message": message}});
    for (status, body) in [
        (403, json!({"error": moderated})),
        (200, json!({"error": moderated})),
        (200, completion("error", moderated.clone())),
        (400, error("content_filter", "No.")),
        (400, error("", "Output blocked by content filtering policy")),
    ] {
        let mock = Mock::start(
            move |request| match request.transcript().contains("book s0") {
                true => Reply::json(status, body.clone()),
                false => request.pass(),
            },
        );
        let study = Study::of(2);
        study.judge(&mock, "openai", "").expect(0, "refused");
        study.judge(&mock, "openai", "").expect(0, "2 already");
        assert_eq!(study.gates(), ["JUDGE_ERROR", "GROUNDED_PASS"]);
        assert_eq!(mock.requests().len(), 2);
    }
}

#[test]
fn a_firewall_that_dislikes_one_session_does_not_stop_the_rest() {
    let mock = Mock::start(|request| match request.transcript().contains("book s0") {
        true => Reply::text(403, "<html>Request blocked</html>"),
        false => request.pass(),
    });
    let study = Study::of(2);
    study.judge(&mock, "openai", "").expect(2, "1 missing");
    assert_eq!(study.files(), ["s1.tier2.local.json"]);
}

#[test]
fn each_way_of_saying_too_long_shortens_the_prompt() {
    let gemini = "The input token count (9) exceeds the maximum number of tokens allowed (8).";
    let vllm = "The decoder prompt (length 9) is longer than the maximum model length of 8.";
    let relayed = |raw: Value| json!({"code": 400, "message": "Error", "metadata": {"raw": raw}});
    let upstream = json!({"error": {"message": "prompt is too long: 9 tokens > 8 maximum"}});
    for (status, body) in [
        (400, json!([{"error": {"code": 400, "message": gemini}}])),
        (400, json!({"object": "error", "message": vllm})),
        (400, json!({"error": relayed(upstream.to_string().into())})),
        (200, json!({"error": relayed(upstream)})),
    ] {
        let mock = Mock::start(move |request| match request.number {
            0 => Reply::json(status, body.clone()),
            _ => request.pass(),
        });
        let study = long_study();
        study.judge(&mock, "openai", "").expect(0, "from a digest");
        assert_eq!(study.gates(), ["GROUNDED_PASS"]);
    }
}

#[test]
fn a_prompt_that_ollama_halved_is_shortened() {
    for (tokens, fingerprint, is_cut) in [
        (2_051, "", true),
        (4_098, "", true),
        (2_503, "fp_ollama", true),
        (5_000, "fp_ollama", false),
    ] {
        let mock = Mock::start(move |request| {
            let mut body = completion("stop", Value::Null);
            body["usage"]["prompt_tokens"] = json!([tokens, 3_000][request.number]);
            body["system_fingerprint"] = json!(fingerprint);
            Reply::json(200, body)
        });
        let study = long_study();
        study.judge(&mock, "openai", "").expect(0, "");
        assert_eq!(study.verdict("s0")["run"]["calls"][0]["digest"], is_cut);
    }
}

#[test]
fn a_reply_that_the_server_broke_off_is_asked_for_again() {
    for error in [Value::Null, json!({"code": 502, "message": "Disconnected"})] {
        let mock = Mock::start(move |request| match request.number {
            0 => Reply::json(200, completion("error", error.clone())).with("retry-after: 0"),
            _ => request.answer(&verdict(false, "published 7 pages")),
        });
        let study = Study::of(1);
        study.judge(&mock, "openai", "").expect(0, "trying again");
        assert_eq!(study.gates(), ["FAIL_grounded"]);
    }
}

#[test]
fn the_schema_is_not_dropped_for_a_word_that_holds_format() {
    for backend in ["ollama", "openai"] {
        let mock = Mock::start(|_| Reply::error(400, "See the manual for more information."));
        Study::of(1).judge(&mock, backend, "").expect(2, "manual");
        assert_eq!(mock.requests().len(), 1);
    }
}

#[test]
fn azure_gets_its_version_and_its_own_header() {
    let (study, mock) = (Study::of(1), Mock::start(Request::pass));
    let mut command = study.groundsheet();
    command.args(["judge", "sessions.jsonl", "--out", "out", "--model", "m"]);
    command.args(["--backend", "openai", "--key-env", "MOCK_KEY", "--url"]);
    Finished::of(command.arg(format!("{}/v1?api-version=2024-10-21", mock.url))).expect(0, "");
    let request = &mock.requests()[0];
    assert_eq!(request.path, "/v1/chat/completions?api-version=2024-10-21");
    assert_eq!(request.headers["api-key"], KEY);
}
