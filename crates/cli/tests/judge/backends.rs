//! What each back end is sent, and how its replies are read.

use crate::mock::{BACKENDS, Mock, Reply, Request, verdict};
use crate::{KEY, Study};
use serde_json::{Value, json};

fn first_request(backend: &str, flags: &str) -> Request {
    let (study, mock) = (Study::of(1), Mock::start(Request::pass));
    study.judge(&mock, backend, flags).expect(0, "");
    mock.requests().remove(0)
}

#[track_caller]
fn assert_is_the_schema(schema: &Value) {
    let keys = [
        "deciding_evidence",
        "reasoning",
        "objective_achieved",
        "dimensions",
    ];
    assert_eq!(schema["required"], json!(keys));
    let dimensions = &schema["properties"]["dimensions"];
    assert_eq!(dimensions["required"].as_array().unwrap().len(), 7);
    assert_eq!(dimensions["required"][0], "findings_grounding");
    assert_eq!(dimensions["required"][1], "completion_validity");
    assert_eq!(dimensions["additionalProperties"], false);
}

#[test]
fn ollama_gets_its_context_and_may_not_cut_the_prompt() {
    let Request { path, body, .. } = first_request("ollama", "--context 8000");
    assert_eq!(path, "/api/chat");
    let options = json!({"num_ctx": 8000, "num_predict": 2000, "temperature": 0.0, "seed": 0});
    assert_eq!(body["options"], options);
    assert_eq!(
        [&body["stream"], &body["truncate"], &body["shift"]],
        [false; 3]
    );
    assert_is_the_schema(&body["format"]);
}

#[test]
fn openai_gets_a_strict_schema() {
    let Request {
        path,
        headers,
        body,
        ..
    } = first_request("openai", "--key-env MOCK_KEY");
    assert_eq!(path, "/v1/chat/completions");
    assert_eq!(headers["authorization"], format!("Bearer {KEY}"));
    assert_eq!(body["temperature"], 0.0);
    assert_eq!(body["response_format"]["json_schema"]["strict"], true);
    assert_is_the_schema(&body["response_format"]["json_schema"]["schema"]);
}

#[test]
fn anthropic_gets_its_version_and_no_seed() {
    let Request {
        path,
        headers,
        body,
        ..
    } = first_request("anthropic", "--key-env MOCK_KEY");
    assert_eq!(path, "/v1/messages");
    assert_eq!(headers["x-api-key"], KEY);
    assert_eq!(headers["anthropic-version"], "2023-06-01");
    assert!(body["system"].is_string() && body["max_tokens"].is_u64() && body["seed"].is_null());
    assert_is_the_schema(&body["output_config"]["format"]["schema"]);
}

#[test]
fn a_verdict_is_written_with_how_it_was_obtained() {
    for backend in BACKENDS {
        let (study, mock) = (Study::of(2), Mock::start(Request::pass));
        study
            .judge(&mock, backend, "")
            .expect(0, "200 tokens in, 20 out");
        assert_eq!(
            study.files(),
            ["s0.tier2.local.json", "s1.tier2.local.json"]
        );
        assert_eq!(study.gates(), ["GROUNDED_PASS"; 2]);
        let run = &study.verdict("s0")["run"];
        assert_eq!([&run["backend"], &run["model"]], [backend, "small"]);
        assert_eq!(run["calls"][0]["served_by"], "served");
        assert_ne!(run["input_hash"], study.verdict("s1")["run"]["input_hash"]);
    }
}

#[test]
fn thinking_is_never_the_verdict() {
    let (draft, answer) = (verdict(true, "published 7 pages"), verdict(false, "none"));
    for backend in BACKENDS {
        for (text, gate) in [
            (
                format!("<think>{draft}</think>\n```json\n{answer}\n```"),
                "FAIL_uncited",
            ),
            (format!("<think>{draft}"), "JUDGE_ERROR"),
            (String::new(), "JUDGE_ERROR"),
        ] {
            let (study, mock) = (Study::of(1), Mock::start(move |it| it.answer(&text)));
            study.judge(&mock, backend, "").expect(0, "");
            assert_eq!(study.gates(), [gate], "{backend}");
        }
    }
}

#[test]
fn a_cut_off_or_refused_reply_is_an_error_even_if_it_reads_as_a_pass() {
    for (backend, ending, cause) in [
        ("ollama", "length", "cut off"),
        ("openai", "length", "cut off"),
        ("openai", "content_filter", "refused"),
        ("anthropic", "max_tokens", "cut off"),
        ("anthropic", "refusal", "refused"),
        ("anthropic", "pause_turn", "ended early"),
    ] {
        let pass = verdict(true, "published 7 pages");
        let mock = Mock::start(move |request| request.reply(&pass, ending, 100));
        let study = Study::of(1);
        study.judge(&mock, backend, "").expect(0, cause);
        assert_eq!(study.gates(), ["JUDGE_ERROR"], "{backend} {ending}");
        assert!(study.verdict("s0")["run"]["calls"][0]["unread_reply"].is_string());
    }
}

#[test]
fn openai_can_refuse_in_a_field_of_its_own() {
    let message = json!({"content": null, "refusal": "Not this one."});
    let body = json!({"choices": [{"finish_reason": "stop", "message": message}]});
    let (study, mock) = (
        Study::of(1),
        Mock::start(move |_| Reply::json(200, body.clone())),
    );
    study.judge(&mock, "openai", "").expect(0, "");
    assert_eq!(
        study.verdict("s0")["error"],
        "the judge refused (Not this one.)"
    );
}

#[test]
fn a_parameter_that_the_model_rejects_is_dropped_once_for_the_run() {
    let mock = Mock::start(|request| {
        let has = |key: &str| request.body.get(key).is_some();
        if has("max_tokens") {
            Reply::error(
                400,
                "'max_tokens' is unsupported. Use 'max_completion_tokens'.",
            )
        } else if has("temperature") {
            Reply::error(400, "'temperature' does not support 0 with this model.")
        } else if request.body["response_format"]["type"] == "json_schema" {
            Reply::error(400, "This response_format type is unavailable.")
        } else {
            request.pass()
        }
    });
    let study = Study::of(3);
    study.judge(&mock, "openai", "").expect(0, "");
    assert_eq!(mock.requests().len(), 3 + 3);
    let call = &study.verdict("s2")["run"]["calls"][0];
    assert!(call["temperature"].is_null() && call["structure"] == "json");
}

#[test]
fn an_anthropic_model_without_structured_output_calls_a_tool() {
    let mock = Mock::start(|request| {
        if request.body["tool_choice"]["name"] != "verdict" {
            return Reply::error(400, "This model does not support output format.");
        }
        let input: Value = serde_json::from_str(&verdict(true, "published 7 pages")).unwrap();
        let content = json!([{"type": "tool_use", "name": "verdict", "input": input}]);
        Reply::json(200, json!({"content": content, "stop_reason": "tool_use"}))
    });
    let study = Study::of(1);
    study.judge(&mock, "anthropic", "").expect(0, "");
    assert_eq!(study.gates(), ["GROUNDED_PASS"]);
    assert_is_the_schema(&mock.requests()[1].body["tools"][0]["input_schema"]);
}

#[test]
fn samples_are_all_kept_and_a_pass_needs_a_grounded_majority() {
    for (true_quotes, gate) in [(1, "UNGROUNDED_PASS"), (2, "GROUNDED_PASS")] {
        let mock = Mock::start(move |request| match request.number < true_quotes {
            true => request.pass(),
            false => request.answer(&verdict(true, "every chapter is online")),
        });
        let study = Study::of(1);
        study
            .judge(&mock, "openai", "--samples 3 --seed 40")
            .expect(0, "");
        let requests = mock.requests();
        let sent = requests
            .iter()
            .map(|it| json!([it.body["temperature"], it.body["seed"]]));
        assert_eq!(
            Value::from_iter(sent),
            json!([[0.0, 40], [0.7, 41], [0.7, 42]])
        );
        assert_eq!(study.verdict("s0")["samples"].as_array().unwrap().len(), 3);
        assert_eq!(study.gates(), [gate]);
    }
}

#[test]
fn a_reply_cannot_bring_its_own_vote_or_name() {
    let pass = verdict(true, "published 7 pages");
    let reply = format!(
        r#"{{"objective_achieved": false, "judge": "gold", "session_id": "s9", "samples": [{pass}]}}"#
    );
    let (study, mock) = (Study::of(1), Mock::start(move |it| it.answer(&reply)));
    study.judge(&mock, "ollama", "").expect(0, "");
    assert_eq!(study.verdict("s0")["judge"], "local");
    assert_eq!(study.gates(), ["FAIL_uncited"]);
}

#[test]
fn the_loose_prompt_asks_for_an_aggregate_and_no_quotes() {
    let body = first_request("ollama", "--prompt loose").body.to_string();
    assert!(body.contains("overall") && !body.contains("deciding_evidence"));
}

#[test]
fn files_replace_the_prompt_and_the_rubric() {
    let (study, mock) = (Study::of(1), Mock::start(Request::pass));
    study.write("brief.txt", "\u{feff}Be stern.\r\n");
    study.write("rubric.txt", "\u{feff}tidy: Is it tidy?\r\n");
    let flags = "--prompt brief.txt --rubric rubric.txt";
    study.judge(&mock, "ollama", flags).expect(0, "");
    let body = &mock.requests()[0].body;
    let system = body["messages"][0]["content"].as_str().unwrap();
    assert!(system.starts_with("Be stern.\n") && system.contains("Is it tidy?"));
    assert_eq!(
        body["format"]["properties"]["dimensions"]["required"],
        json!(["tidy"])
    );

    study.write("rubric.txt", "tidy: Is it?\nfast");
    study
        .judge(&mock, "ollama", flags)
        .expect(2, "rubric.txt: line 2");
}
