use groundsheet_formats::{Item, Options, read};
use groundsheet_labels::Log;
use groundsheet_study::Library;
use serde_json::{Value, json};

/// Markup, a formula, a fence, a script's end and a terminal command, all of which must stay text.
pub const HOSTILE: &str = "=1+1 </script><img src=x onerror=alert(1)> [a](javascript:b) | \"q\",\n````\n# h \u{1b}]0;t\u{7} \u{202e}end";

pub const APP: &str =
    r#"<!doctype html><script id="groundsheet-study" type="application/gzip"></script><p>app"#;

pub struct Opened {
    pub library: Library,
    pub log: Log,
}

/// Reads files that must have nothing wrong with them.
#[track_caller]
pub fn open(files: &[(&str, &[u8])]) -> Opened {
    let mut library = Library::new();
    for (name, bytes) in files {
        for item in read(name, bytes, &Options::default()) {
            assert!(matches!(item, Item::Record(..)), "{item:?}");
            library.add(item);
        }
    }
    library.verify_pending(usize::MAX);
    let log = library.take_events().into();
    Opened { library, log }
}

#[track_caller]
pub fn open_records(records: &[Value]) -> Opened {
    let lines: String = records.iter().map(|record| format!("{record}\n")).collect();
    open(&[("study.jsonl", lines.as_bytes())])
}

pub fn event(id: &str, time: u64, rater: &str, action: Value) -> Value {
    json!({"session_id": id, "time": time, "rater": rater, "action": action})
}

pub fn labelling(label: &str, blind: bool) -> Value {
    json!({"label": {"label": label, "round": 1, "blind": blind}})
}

/// Two sessions and an answer record, with every kind of record that joins them.
pub fn small_study() -> Vec<Value> {
    vec![
        json!({"id": "up", "objective": "Start it.", "outcome": "failure",
               "steps": [{"command": "status", "full_output": "booting\nlistening on 8080\nready"}]}),
        json!({"id": "down", "objective": "Start it.",
               "steps": [{"command": "grep 'service started' log", "full_output": "", "exit_code": 1}]}),
        json!({"session_id": "up", "judge": "gold", "objective_achieved": true, "score": 3,
               "deciding_evidence": ["listening on 8080"]}),
        json!({"session_id": "down", "judge": "local", "objective_achieved": true, "score": 2,
               "deciding_evidence": ["service started", "all 14 checks green"]}),
        json!({"benchmark": {"session_id": "down", "skill": "ops", "outcome": "timeout", "stratum": "adversarial",
               "weight": 1.5, "success_criterion": "It runs.", "extra": [["team", "red"]]}}),
        json!({"id": "q1", "question": "Capital?", "answer": "Oslo", "gold": "Oslo is the capital."}),
        json!({"id": "q1", "judge": "llm", "verdict": "WRONG"}),
        event("up", 10, "a", labelling("pass", true)),
        event("up", 11, "a", json!({"note": {"text": "checked the port"}})),
        event("down", 12, "a", labelling("fail", false)),
        event("down", 13, "b", labelling("pass", false)),
        event(
            "down",
            14,
            "c",
            json!({"tag": {"tag": "keep_out", "on": true}}),
        ),
        event("gone", 15, "a", labelling("ambiguous", false)),
    ]
}

/// A study with this text in every field that holds text.
pub fn study_of(text: &str) -> Vec<Value> {
    vec![
        json!({"id": text, "objective": text, "success_criterion": text, "anchors": [text], "skill": text,
               "outcome": text, "system": text, "submission": text, "expected": text,
               "steps": [{"command": text, "full_output": text, "prose": text, "user": text}]}),
        json!({"session_id": text, "judge": text, "objective_achieved": true, "dimensions": {text: 3},
               "deciding_evidence": [text], "reasoning": text}),
        json!({"session_id": text, "judge": "broken", "deciding_evidence": [], "error": text}),
        json!({"benchmark": {"session_id": text, "success_criterion": text, "extra": [["=column", text]]}}),
        event(text, 1, text, labelling("pass", false)),
        event(text, 2, text, json!({"note": {"text": text}})),
        event(
            text,
            3,
            text,
            json!({"tag": {"tag": text.replace(';', ""), "on": true}}),
        ),
        event(
            text,
            4,
            text,
            json!({"settle": {"label": "fail", "note": text}}),
        ),
    ]
}
