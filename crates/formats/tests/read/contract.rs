use crate::support::*;
use groundsheet_formats::Severity::{Error, Note, Warning};
use groundsheet_formats::{AnswerRecord, BenchmarkRow, Grade, Record, Stratum};
use groundsheet_labels::Label;
use groundsheet_verifier::{Session, Step, Verdict};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

fn line(id: &str) -> String {
    json!({"id": id, "steps": [{"command": "pwd", "full_output": "/srv/é😀"}]}).to_string()
}

#[test]
fn every_layout_gives_the_same_sessions() {
    let (a, b) = (line("a"), line("b"));
    let pretty = |text: &str| format!("{:#}", text.parse::<serde_json::Value>().unwrap());
    let want = read("s", format!("{a}\n{b}\n")).clean();
    assert_eq!(want.ids(), ["a", "b"]);
    let marked = format!("\u{feff}{a}\r\n\r\n{b}");
    for bytes in [
        format!("[{a},{b}]").into_bytes(),
        pretty(&format!("[{a},{b}]")).into_bytes(),
        format!("{}\n{}", pretty(&a), pretty(&b)).into_bytes(),
        format!("{a}\n{}", pretty(&b)).into_bytes(),
        format!("{a}{b}").into_bytes(),
        format!("```json\n{a}\n// a remark\n{b}\n```\n").into_bytes(),
        format!("[{a}]\n[{b}]").into_bytes(),
        format!("\u{feff}{a}\n\u{feff}{b}\n").into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ] {
        assert_eq!(
            read("s", &bytes),
            want,
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn a_line_cut_anywhere_costs_only_itself() {
    let whole = line("cut");
    for end in 1..whole.len() {
        for place in 0..3 {
            let mut lines = vec![line("a").into_bytes(), line("b").into_bytes()];
            lines.insert(place, whole.as_bytes()[..end].to_vec());
            let found = read("s.jsonl", lines.join(&b'\n'));
            assert_eq!(found.ids(), ["a", "b"], "{end} {place}");
            found.says(Error, &format!("s.jsonl, line {}: ", place + 1));
        }
    }
}

#[test]
fn an_array_that_is_cut_off_keeps_its_whole_elements() {
    for tail in ["", ",", ", {\"id\": \"b"] {
        let found = read("s.json", format!("[{}{tail}", line("a")));
        assert_eq!(found.says(Error, "cut off").ids(), ["a"]);
    }
}

#[test]
fn lines_are_counted_across_pieces() {
    let text = format!("{}oops\n", format!("{}\n", line("a")).repeat(9000));
    let found = read("s.jsonl", text);
    assert_eq!(
        found.says(Error, "line 9001: not valid JSON").records.len(),
        9000
    );
}

#[test]
fn aliases_and_defaults() {
    let text = r#"{"session_id": 7, "outcome": false, "anchors": "x",
        "commands": [{"command": ["ls", "-l"], "output": "x", "exit_code": "2", "prose": null}]}"#;
    let read_back = session("s.json", text);
    assert_eq!(
        (read_back.id.as_str(), read_back.outcome.as_deref()),
        ("7", Some("failure"))
    );
    assert_eq!(read_back.anchors, ["x"]);
    let step = &read_back.steps[0];
    assert_eq!(
        (&*step.command, &*step.full_output, step.exit_code),
        ("ls -l", "x", Some(2))
    );
    assert_eq!(session("runs/v1.2.json", r#"{"steps": []}"#).id, "v1.2");
    assert_eq!(
        read("r.jsonl", "{\"steps\": []}\n".repeat(2)).ids(),
        ["r/0", "r/1"]
    );
}

#[test]
fn a_faulty_session_names_its_cause() {
    read("s", r#"{"objective": "x", "steps": "ls"}"#).says(Error, "expected a sequence");
    read("s", r#"{"steps": [{"command": "ls", "stdout": "x"}]}"#).says(Warning, "full_output");
    let step = r#"{"command": "ls", "full_output": "", "exit_code": "bad"}"#;
    read("s", format!(r#"{{"steps": [{step}]}}"#)).says(Error, "step 1: exit_code is \"bad\"");
    read("s", b"{\n\"steps\": [{\"command\": \"\xe9\"}]}").says(Error, "line 2: is not UTF-8");
}

#[test]
fn an_unrelated_file_is_an_error_only_when_it_was_picked() {
    for (name, bytes) in [
        ("package.json", &br#"{"name": "site", "private": true}"#[..]),
        ("pipeline.json", br#"{"steps": [{"name": "build"}]}"#),
        ("tsconfig.json", b"{\n// strict\n\"strict\": true}"),
        ("metrics.jsonl", b"{\"loss\": 1}\n{\"loss\": 2}\n"),
        ("numbers.json", b"[1, 2]"),
        ("notes.txt", b"[INFO] started\nall done\n"),
        ("prices.csv", b"item,price\ntea,2\n"),
        ("logo.png", b"\x89PNG\r\n\x1a\n\0\0\0\r"),
        ("index.html", b"<!doctype html><p>hello"),
        ("empty", b""),
    ] {
        assert_eq!(read(name, bytes).says(Error, name).records, []);
        assert_eq!(read_in_folder(name, bytes).says(Note, name).records, []);
    }
    let example = "Write:\n```json\n{\"session_id\": \"a\", \"score\": 3}\n```";
    read_in_folder("README.md", example).says(Note, "skipped");
    read_in_folder("run.py", "def run(\n  session_id,\n  rater,\n):").says(Note, "skipped");
    read_in_folder("s.json", r#"{"id": "a", "objec"#).says(Error, "cut off");
}

#[test]
fn an_adjudication_file_loses_only_its_bad_events() {
    let event =
        json!({"session_id": "a", "time": 5, "rater": "r", "action": {"note": {"text": "hm"}}});
    let file = |version| {
        let events = [&event, &json!({"time": "soon"}), &event];
        json!({"format": "groundsheet-adjudication", "version": version, "events": events})
            .to_string()
    };
    assert_eq!(
        read("a.json", file(1)).says(Error, "event 2").records.len(),
        2
    );
    assert_eq!(
        read("a.json", file(2))
            .says(Error, "update groundsheet")
            .records,
        []
    );
}

#[test]
fn a_labelled_answer_is_also_a_grade() {
    let text = r#"{"id": 1, "question": "q", "answer": "a", "gold": "g", "label": "WRONG"}
                  {"id": "1", "verdict": "abstained", "rule": "hedge"}"#;
    let grades: Vec<_> = read("code.jsonl", text).clean().records.split_off(1);
    let grade = |judge: &str, verdict, rationale: &str| {
        Record::Grade(Grade {
            id: "1".into(),
            judge: judge.into(),
            verdict,
            rationale: rationale.into(),
        })
    };
    assert_eq!(
        grades,
        [
            grade("label", Label::Wrong, ""),
            grade("code", Label::Abstained, "hedge")
        ]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn our_own_records_round_trip(id in "(?s).{1,8}", text in "(?s).{0,12}", number in 0.0..3.0f64) {
        let (some, text) = (|| Some(text.clone()), || text.clone());
        let step = Step { command: text(), full_output: text(), exit_code: Some(-1), prose: text(), user: text(), after: text(), call: None };
        let session = Session {
            id: id.clone(), objective: text(), success_criterion: some(), anchors: vec![text()],
            skill: some(), outcome: some(), system: some(), submission: some(), expected: some(),
            steps: vec![step, Step::default()], ..Session::default()
        };
        let sample = Verdict {
            objective_achieved: Some(true), score: Some(number), overall: Some(number),
            dimensions: [(text(), number)].into(), deciding_evidence: vec![text()], reasoning: text(),
            ..Verdict::default()
        };
        let broken = Verdict { error: Some(id.clone()), ..Verdict::default() };
        let samples = vec![sample.clone(), broken];
        let verdict = Verdict { session_id: id.clone(), judge: id.clone(), samples, ..sample };
        let row = BenchmarkRow {
            session_id: id.clone(), skill: some(), outcome: None, stratum: Some(Stratum::Adversarial),
            weight: Some(number), success_criterion: some(), extra: vec![(text(), text())],
        };
        let answer = AnswerRecord { id: id.clone(), question: text(), answer: text(), gold: text() };
        let grade = Grade { id: id.clone(), judge: id, verdict: Label::Wrong, rationale: text() };
        let lines = [json!({"benchmark": row}), json!(session), json!(verdict), json!(answer), json!(grade)];
        let found = read("study", lines.map(|line| line.to_string()).join("\n")).clean();
        prop_assert_eq!(found.records, [
            Record::Benchmark(row), Record::Session(session, Vec::new()), Record::Verdict(verdict),
            Record::Answer(answer), Record::Grade(grade),
        ]);
    }
}
