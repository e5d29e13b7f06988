//! Long runs: resuming, files, limits and sweeps.

use crate::mock::{Mock, Reply, Request, stall, verdict};
use crate::{Study, session};
use std::collections::BTreeSet;
use std::fs;
use std::process::Stdio;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, mpsc};
use std::time::Duration;

#[test]
fn a_killed_run_resumes_where_it_stopped() {
    let (reached, has_reached) = mpsc::channel();
    let stalling = Mock::start(move |request| {
        if request.number == 3 {
            reached.send(()).unwrap();
            stall();
        }
        request.pass()
    });
    let study = Study::of(8);
    let mut command = study.command(&stalling, "ollama", "--jobs 1");
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let stalled = has_reached.recv_timeout(Duration::from_secs(120));
    child.kill().unwrap();
    child.wait().unwrap();
    stalled.unwrap();
    assert_eq!(study.files().len(), 3);

    let mock = Mock::start(|request| request.answer(&verdict(false, "none")));
    study
        .judge(&mock, "ollama", "")
        .expect(0, "3 already there");
    assert_eq!(mock.requests().len(), 5);
    let gates = study.gates();
    assert_eq!(gates[..3], ["GROUNDED_PASS"; 3]);
    assert_eq!(gates[3..], ["FAIL_uncited"; 5]);

    study
        .judge(&mock, "ollama", "")
        .expect(0, "8 already there");
    assert_eq!(mock.requests().len(), 5);
}

#[test]
fn jobs_bound_the_requests_in_flight() {
    let (now, most) = (AtomicUsize::new(0), Arc::new(AtomicUsize::new(0)));
    let (seen, together) = (most.clone(), Barrier::new(3));
    let mock = Mock::start(move |request| {
        seen.fetch_max(now.fetch_add(1, SeqCst) + 1, SeqCst);
        if request.number > 0 {
            together.wait();
        }
        now.fetch_sub(1, SeqCst);
        request.pass()
    });
    Study::of(10)
        .judge(&mock, "openai", "--jobs 3 --retries 0 --timeout 60")
        .expect(0, "");
    assert_eq!(most.load(SeqCst), 3);
}

#[test]
fn one_name_never_mixes_two_judges() {
    let (study, mock) = (Study::of(1), Mock::start(Request::pass));
    study.judge(&mock, "ollama", "").expect(0, "");
    study.set_sessions(&[session("s0", "published 7 pages"), session("s1", "")]);
    study
        .judge(&mock, "ollama", "--prompt loose")
        .expect(2, "another prompt or rubric");
    assert_eq!(mock.requests().len(), 1);

    study
        .judge(&mock, "ollama", "--prompt loose --overwrite")
        .expect(0, "");
    assert_eq!(study.verdict("s0")["run"]["prompt"], "loose");
}

#[test]
fn a_stale_or_foreign_file_is_kept_until_asked() {
    let (study, mock) = (Study::of(2), Mock::start(Request::pass));
    study.judge(&mock, "ollama", "").expect(0, "");
    let before = study.verdict("s0");
    study.write("out/s1.tier2.local.json", r#"{"score": 1}"#);
    study.set_sessions(&["s0", "s1", "s2"].map(|id| session(id, "published 8 pages")));
    let finished = study.judge(&mock, "ollama", "");
    finished
        .expect(2, "the session has changed")
        .expect(2, "--overwrite");
    assert_eq!((study.verdict("s0"), mock.requests().len()), (before, 3));
    assert_eq!(study.verdict("s1")["score"], 1);

    study
        .judge(&mock, "ollama", "--overwrite")
        .expect(0, "1 already there");
    assert_eq!(mock.requests().len(), 5);
}

#[test]
fn an_input_is_not_overwritten_even_when_asked() {
    let (study, mock) = (Study::of(1), Mock::start(Request::pass));
    let text = session("s0", "published 7 pages").to_string();
    fs::create_dir(study.path("out")).unwrap();
    study.write("out/s0.tier2.local.json", &text);
    study
        .judge(&mock, "ollama", "out --overwrite")
        .expect(2, "holds more than a verdict");
    assert_eq!(study.verdict("s0").to_string(), text);
}

#[test]
fn judge_errors_are_asked_again_only_on_request() {
    let mock = Mock::start(|request| match request.number {
        0 => request.answer("It went well, I think."),
        _ => request.pass(),
    });
    let study = Study::of(2);
    study.judge(&mock, "ollama", "").expect(0, "--retry-errors");
    study.judge(&mock, "ollama", "").expect(0, "--retry-errors");
    assert_eq!(study.gates(), ["JUDGE_ERROR", "GROUNDED_PASS"]);
    study
        .judge(&mock, "ollama", "--retry-errors --max-reply-tokens 900")
        .expect(0, "");
    assert_eq!(study.gates(), ["GROUNDED_PASS"; 2]);
    assert_eq!(mock.requests().len(), 3);
}

#[test]
fn any_id_gets_a_safe_file_of_its_own() {
    let long = "長".repeat(300);
    let ids = [
        "../up",
        "a/b",
        "a_b",
        "A_B",
        "a\\b",
        "CON",
        ".",
        ".dot",
        "x.tier2.gold",
        &long,
    ];
    let study = Study::new(&ids.map(|id| session(id, "published 7 pages")));
    study
        .judge(&Mock::start(Request::pass), "ollama", "")
        .expect(0, "");
    let folded: BTreeSet<_> = study.files().iter().map(|it| it.to_lowercase()).collect();
    assert_eq!(folded.len(), ids.len());
    assert_eq!(study.gates(), ["GROUNDED_PASS"; 10]);
    assert_eq!(fs::read_dir(study.path("")).unwrap().count(), 2);
}

#[test]
fn a_benchmark_limits_the_sessions_and_supplies_criteria() {
    let (study, mock) = (Study::of(3), Mock::start(Request::pass));
    study
        .judge(&mock, "ollama", "mistyped.csv")
        .expect(2, "mistyped.csv");
    study.write("other.csv", "session_id\nelsewhere\n");
    study
        .judge(&mock, "ollama", "other.csv")
        .expect(2, "no session");
    assert!(mock.requests().is_empty());

    study.write(
        "rows.csv",
        "session_id,outcome,success_criterion\ns1,went-badly,Seven pages\n",
    );
    study.judge(&mock, "ollama", "rows.csv").expect(0, "");
    assert_eq!(study.files(), ["s1.tier2.local.json"]);
    let sent = mock.requests()[0].body.to_string();
    assert!(sent.contains("Seven pages") && !sent.contains("went-badly"));

    study.judge(&mock, "ollama", "rows.csv --all").expect(0, "");
    assert_eq!(study.files().len(), 3);
}

#[test]
fn a_sweep_names_a_judge_for_each_model() {
    let (study, mock) = (Study::of(2), Mock::start(Request::pass));
    let lines = study
        .judge(&mock, "ollama", "--model big:8b --json")
        .expect(0, "")
        .lines();
    let judges: BTreeSet<_> = lines
        .iter()
        .map(|it| it["judge"].as_str().unwrap())
        .collect();
    assert_eq!(Vec::from_iter(judges), ["local-big:8b", "local-small"]);
    assert_eq!(study.gates(), ["GROUNDED_PASS"; 4]);
    study
        .judge(&mock, "ollama", "--model big --name local")
        .expect(2, "named local");
}

#[test]
fn a_sweep_finds_a_bad_model_before_the_long_work() {
    let mock = Mock::start(|request| match request.body["model"] == "small" {
        true => request.pass(),
        false => Reply::error(404, "no such model"),
    });
    Study::of(9)
        .judge(&mock, "ollama", "--model typo")
        .expect(2, "no such model");
    assert_eq!(mock.requests().len(), 2);
}

#[test]
fn a_dry_run_sends_and_writes_nothing() {
    let (study, mock) = (Study::of(2), Mock::start(Request::pass));
    study
        .judge(&mock, "ollama", "--dry-run --samples 3")
        .expect(0, "6 requests");
    let lines = study
        .judge(&mock, "ollama", "--dry-run --json")
        .expect(0, "")
        .lines();
    assert!(mock.requests().is_empty() && !study.path("out").exists());

    study.judge(&mock, "ollama", "").expect(0, "");
    assert_eq!(lines[0]["user"], mock.requests()[0].transcript());
}

#[test]
fn an_unreadable_line_costs_only_itself() {
    let (study, mock) = (Study::of(0), Mock::start(Request::pass));
    study.write(
        "sessions.jsonl",
        &format!("{}\n{{\"id\": \"s1", session("s0", "")),
    );
    study.judge(&mock, "ollama", "").expect(2, "line 2");
    assert_eq!(study.files(), ["s0.tier2.local.json"]);
}

#[test]
fn adding_a_rerun_with_the_same_ids_judges_only_the_rerun() {
    let (study, mock) = (Study::of(2), Mock::start(Request::pass));
    study.judge(&mock, "openai", "").expect(0, "");
    let rerun = session("s0", "published 7 pages\nand an index");
    study.write("rerun.jsonl", &rerun.to_string());
    let finished = study.judge(&mock, "openai", "rerun.jsonl");
    finished.expect(0, "1 verdict written, 2 already there");
    assert_eq!(mock.requests().len(), 3);
}

#[test]
fn a_verdict_names_its_model_and_tells_prompts_and_rubrics_apart() {
    let run_with = |flags| {
        let study = Study::of(1);
        study.write("brief.txt", "Be strict.");
        study.write("rubric.txt", "tidy: Is it tidy?");
        let mock = Mock::start(Request::pass);
        study.judge(&mock, "openai", flags).expect(0, "");
        study.verdict("s0")["run"].clone()
    };
    let [usual, again, prompt, rubric] =
        ["", "--seed 4", "--prompt brief.txt", "--rubric rubric.txt"].map(run_with);
    assert_eq!(usual["model"], "small");
    let is_same = [again, prompt, rubric].map(|run| run["prompt_hash"] == usual["prompt_hash"]);
    assert_eq!(is_same, [true, false, false]);
}
