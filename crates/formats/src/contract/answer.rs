//! Answer records, and other judges' grades of them.

use super::required;
use crate::file::Sink;
use crate::json::{Json, brief};
use crate::{AnswerRecord, Grade, Record, Severity};
use groundsheet_labels::Label;
use serde_json::Value;

/// The judge whose grades are the `label`s that came with the records.
pub const LABEL_JUDGE: &str = "label";
/// The rationale of a `WRONG` that stands for the coarser label `NOT_GROUNDED`.
pub const WRONG_OR_FABRICATED: &str = "NOT_GROUNDED: wrong or fabricated.";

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
    read_own_label(id, &object["label"], sink);
}

/// Data sets use `label` for many things, so an unknown one is no error.
fn read_own_label(id: String, label: &Value, sink: &mut Sink) {
    let name = label.text().trim().replace([' ', '-'], "_");
    let (verdict, rationale) = match answer_verdict(label) {
        Some(verdict) => (verdict, ""),
        None if name.eq_ignore_ascii_case("NOT_GROUNDED") => (Label::Wrong, WRONG_OR_FABRICATED),
        None if name.is_empty() || sink.named_a_label => return,
        None => {
            sink.named_a_label = true;
            let (label, known) = (brief(label), verdict_names());
            let cause =
                format!("label {label} is left out, like any other but {known}, NOT_GROUNDED");
            return sink.report(Severity::Warning, cause);
        }
    };
    sink.record(Record::Grade(Grade {
        id,
        judge: LABEL_JUDGE.to_owned(),
        verdict,
        rationale: rationale.to_owned(),
    }));
}

fn verdict_names() -> String {
    Label::FOR_ANSWERS.map(Label::name).join(", ")
}

pub fn read_grade(object: &Value, sink: &mut Sink) {
    let grade = grade(object, sink.file.stem());
    sink.record_or_error(grade.map(Record::Grade));
}

fn grade(object: &Value, default_judge: &str) -> Result<Grade, String> {
    let expected = format!("one of {}", verdict_names());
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
