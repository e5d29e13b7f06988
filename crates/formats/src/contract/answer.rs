//! Answer records, and other judges' grades of them.

use super::required;
use crate::file::Sink;
use crate::json::Json;
use crate::{AnswerRecord, Grade, Record};
use groundsheet_labels::Label;
use serde_json::Value;

/// The judge whose grades are the `label`s that came with the records.
const LABEL_JUDGE: &str = "label";

pub fn read_answer(object: &Value, sink: &mut Sink) {
    let id = object["id"].id().unwrap_or_else(|| sink.default_id());
    let gold = match &object["gold"] {
        Value::Array(passages) => passages
            .iter()
            .map(Json::text)
            .collect::<Vec<_>>()
            .join("\n\n"),
        gold => gold.text(),
    };
    sink.record(Record::Answer(AnswerRecord {
        id: id.clone(),
        question: object["question"].text(),
        answer: object["answer"].text(),
        gold,
    }));
    if let Some(verdict) = answer_verdict(&object["label"]) {
        sink.record(Record::Grade(Grade {
            id,
            judge: LABEL_JUDGE.to_owned(),
            verdict,
            rationale: String::new(),
        }));
    }
}

pub fn read_grade(object: &Value, sink: &mut Sink) {
    let grade = grade(object, sink.file.stem());
    sink.record_or_error(grade.map(Record::Grade));
}

fn grade(object: &Value, default_judge: &str) -> Result<Grade, String> {
    let expected = format!("one of {}", Label::FOR_ANSWERS.map(Label::name).join(", "));
    Ok(Grade {
        id: required(object, "id", "text", Json::id)?,
        judge: object["judge"]
            .id()
            .unwrap_or_else(|| default_judge.to_owned()),
        verdict: required(object, "verdict", &expected, answer_verdict)?,
        rationale: object.first_of(&["rationale", "reasoning", "rule"]).text(),
    })
}

fn answer_verdict(value: &Value) -> Option<Label> {
    super::label::label(value).filter(|label| Label::FOR_ANSWERS.contains(label))
}
