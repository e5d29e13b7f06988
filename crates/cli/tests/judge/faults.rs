//! Servers that are busy, broken, or too small for the session.

use crate::mock::{BACKENDS, Mock, Reply, Request, stall, verdict};
use crate::{Study, session};
use serde_json::json;

pub fn long_study() -> Study {
    let filler = "typesetting a page\n".repeat(1_000);
    Study::new(&[session("s0", &format!("{filler}published 7 pages"))])
}

#[test]
fn passing_faults_are_retried() {
    for backend in BACKENDS {
        let mock = Mock::start(|request| match [429, 500, 503, 529].get(request.number) {
            Some(&status) => Reply::error(status, "busy").with("retry-after: 0"),
            None => request.pass(),
        });
        let study = Study::of(1);
        study
            .judge(&mock, backend, "")
            .expect(0, "again in 0s: HTTP 529: busy");
        assert_eq!(study.gates(), ["GROUNDED_PASS"]);
    }
}

#[test]
fn a_dropped_connection_or_a_timeout_is_retried() {
    for stalls in [false, true] {
        let mock = Mock::start(move |request| match request.number {
            0 if stalls => stall(),
            0 => Reply::hang_up(),
            _ => request.pass(),
        });
        let study = Study::of(1);
        study
            .judge(&mock, "openai", "--timeout 2")
            .expect(0, "again in 1s");
        assert_eq!(study.gates(), ["GROUNDED_PASS"]);
    }
}

#[test]
fn a_session_that_keeps_failing_is_left_for_the_next_run() {
    let mock = Mock::start(|request| match request.transcript().contains("book s0") {
        true => Reply::text(502, "<h1>Bad gateway</h1>").with("retry-after: 0"),
        false => request.pass(),
    });
    let study = Study::of(2);
    study
        .judge(&mock, "openai", "--retries 2")
        .expect(2, "s0, local: HTTP 502");
    assert_eq!(mock.requests().len(), 3 + 1);
    assert_eq!(study.files(), ["s1.tier2.local.json"]);

    study
        .judge(&Mock::start(Request::pass), "openai", "")
        .expect(0, "");
    assert_eq!(study.gates(), ["GROUNDED_PASS"; 2]);
}

#[test]
fn a_bad_key_or_model_stops_the_run_at_the_first_request() {
    for backend in BACKENDS {
        for (status, message) in [
            (401, "invalid key"),
            (403, "not allowed"),
            (404, "model 'small' not found"),
            (400, "invalid model ID"),
            (429, "insufficient_quota"),
        ] {
            let mock = Mock::start(move |_| Reply::error(status, message));
            let study = Study::of(9);
            study.judge(&mock, backend, "").expect(2, message);
            assert_eq!((mock.requests().len(), study.files().len()), (1, 0));
        }
    }
}

#[test]
fn a_very_long_pause_stops_the_run() {
    let mock = Mock::start(|_| Reply::error(429, "daily limit").with("retry-after: 86400"));
    Study::of(3)
        .judge(&mock, "openai", "")
        .expect(2, "a pause of 86400s");
    assert_eq!(mock.requests().len(), 1);
}

#[test]
fn a_server_that_answers_nothing_well_stops_the_run() {
    let mock = Mock::start(|_| Reply::text(200, "<p>Welcome</p>"));
    let finished = Study::of(40).judge(&mock, "ollama", "--jobs 1");
    finished
        .expect(2, "not a reply of this API")
        .expect(2, "10 sessions in a row");
    assert_eq!(mock.requests().len(), 10);
}

#[test]
fn an_error_inside_a_200_is_no_verdict() {
    let mock = Mock::start(|_| Reply::json(200, json!({"error": "upstream is down"})));
    let study = Study::of(1);
    study
        .judge(&mock, "openai", "--retries 0")
        .expect(2, "upstream is down");
    assert!(study.files().is_empty());
}

#[test]
fn a_prompt_that_the_server_finds_too_long_is_shortened() {
    for backend in BACKENDS {
        let mock = Mock::start(|request| match request.transcript().len() > 5_000 {
            true => Reply::error(400, "the input length exceeds the context length"),
            false => request.pass(),
        });
        let study = long_study();
        study.judge(&mock, backend, "").expect(0, "1 from a digest");
        assert!(
            mock.requests()
                .last()
                .unwrap()
                .transcript()
                .contains("published 7 pages")
        );
        assert_eq!(study.gates(), ["GROUNDED_PASS"]);
    }
}

#[test]
fn a_verdict_on_a_silently_cut_prompt_is_thrown_away() {
    for (backend, flags, window) in [
        ("ollama", "--context 9000", 9_000),
        ("openai", "", 4_096),
        // More than the estimate, as for a page of digits.
        ("anthropic", "", 8_192),
    ] {
        let mock = Mock::start(move |request| match request.number {
            0 => request.reply(
                &verdict(true, "published 7 pages"),
                request.usual_ending(),
                window,
            ),
            _ => request.answer(&verdict(false, "published 7 pages")),
        });
        let study = long_study();
        study.judge(&mock, backend, flags).expect(0, "");
        assert_eq!(study.gates(), ["FAIL_grounded"]);
        assert_eq!(study.verdict("s0")["run"]["calls"][0]["digest"], true);
    }
}

#[test]
fn a_server_that_takes_no_digest_gets_no_verdict() {
    let mock = Mock::start(|_| Reply::error(400, "prompt is too long"));
    let study = long_study();
    study
        .judge(&mock, "anthropic", "")
        .expect(2, "set --context");
    assert!(mock.requests().len() <= 12 && study.files().is_empty());
}

#[test]
fn a_fixed_digest_that_does_not_fit_is_a_judge_error() {
    let mock = Mock::start(|_| Reply::error(400, "prompt is too long"));
    let study = long_study();
    study
        .judge(&mock, "anthropic", "--digest-lines 20")
        .expect(0, "does not fit");
    assert_eq!(mock.requests().len(), 1);
    assert_eq!(study.gates(), ["JUDGE_ERROR"]);
}

#[test]
fn quotes_are_checked_against_what_the_digest_left_out() {
    let filler = "typesetting a page\n".repeat(100);
    let study = Study::new(&[session(
        "s0",
        &format!("{filler}published 7 pages\n{filler}"),
    )]);
    let mock = Mock::start(Request::pass);
    study
        .judge(&mock, "ollama", "--digest-lines 20")
        .expect(0, "");
    assert!(!mock.requests()[0].transcript().contains("published"));
    assert_eq!(study.gates(), ["GROUNDED_PASS"]);
}
