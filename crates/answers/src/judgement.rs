//! Grades one record.

use crate::case::Case;
use crate::highlight::{self, Mark, Piece};
use crate::nli::{Examiner, Nli};
use crate::text::Text;
use crate::{Rule, envelope, pipeline};
use groundsheet_formats::AnswerRecord;
use groundsheet_labels::Label;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    pub rule: Rule,
    pub rationale: String,
    /// The NLI model that the rules could ask.
    pub model: Option<String>,
    /// Spans of the answer once it is out of its envelope.
    answer_marks: Vec<Mark>,
    source_marks: Vec<Mark>,
}

impl Judgement {
    pub fn verdict(&self) -> Label {
        self.rule.verdict()
    }

    /// The answer of the record that was graded, with its highlights.
    pub fn answer(&self, record: &AnswerRecord) -> Vec<Piece> {
        highlight::pieces(&envelope::unwrap(&record.answer), &self.answer_marks)
    }

    /// The source of the record that was graded, with its highlights.
    pub fn source(&self, record: &AnswerRecord) -> Vec<Piece> {
        highlight::pieces(&record.gold, &self.source_marks)
    }
}

pub fn grade(record: &AnswerRecord, model: Option<&dyn Nli>) -> Judgement {
    let question = Text::read(&record.question);
    let answer = Text::read(&envelope::unwrap(&record.answer));
    let source = Text::read(&record.gold);
    let case = Case::read(&question, &answer, &source);
    let ruling = pipeline::decide(&case, model.map(|model| Examiner::new(&case, model)));
    Judgement {
        rule: ruling.rule,
        rationale: ruling.rationale,
        model: model.map(|model| model.name().to_owned()),
        answer_marks: highlight::answer_marks(&case),
        source_marks: highlight::source_marks(&case, ruling.against),
    }
}
