//! The labels that come with answer records.

use crate::support::*;
use serde_json::{Value, json};

/// Grades one record for each pair of question and label, against those labels.
fn compare(labelled: &[(&str, Value)], flags: &str) -> Ran {
    let record = |(question, label): &(&str, Value)| {
        json!({"question": question, "answer": "In 1914.", "label": label,
               "gold": "The Kiel Canal opened in 1895."})
    };
    let records: Vec<Value> = labelled.iter().map(record).collect();
    let folder = Folder::new();
    folder.records("a.jsonl", &records);
    folder.run(&format!("grade a.jsonl --reference label{flags}"))
}

const ON_SUBJECT: &str = "When did the Kiel Canal open?";
const OFF_SUBJECT: &str = "When was Tove Jansson born?";

#[test]
fn not_grounded_agrees_with_wrong_and_with_fabricated() {
    let labelled = [
        (ON_SUBJECT, json!("NOT_GROUNDED")),
        (OFF_SUBJECT, json!("Not grounded")),
        (OFF_SUBJECT, json!("WRONG")),
    ];
    let ran = compare(&labelled, " --json").exits(0);
    assert_eq!(ran.stderr(), "");
    let found = &ran.records()[0];
    assert_eq!([&found["agreed"], &found["reference_rejects"]], [2, 3]);
}

#[test]
fn an_unknown_label_is_named_and_its_record_still_graded() {
    let labels = [
        json!("ABSTAINED"),
        json!("so-so"),
        json!(0),
        json!(""),
        json!(null),
    ];
    let ran = compare(&labels.map(|label| (ON_SUBJECT, label)), "").exits(0);
    let ran = ran.says("a.jsonl, line 2: label \"so-so\" is left out");
    assert_eq!(ran.stderr().lines().count(), 1, "{}", ran.stderr());
    assert!(ran.stdout().contains("No false accept could show"));
    assert!(ran.stdout().contains("no verdict from “label”: 4."));
}
