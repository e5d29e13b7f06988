//! The code judge's verdicts on the study's answer records.

use groundsheet_answers::{GradedAnswer, Judgement, attach_grades, grade};
use groundsheet_desk::queue::SessionSummary;
use groundsheet_formats::AnswerRecord;
use groundsheet_study::Library;
use std::collections::HashMap;

#[derive(Default)]
pub(crate) struct Grading {
    /// Beside the library's answers, as far as those have been graded.
    pub rows: Vec<GradedAnswer>,
    /// By content hash, so that they outlast a new reading of the files.
    pub by_model: HashMap<String, Judgement>,
}

impl Grading {
    pub fn judgement(&self, record: &AnswerRecord) -> Judgement {
        let known = self.by_model.get(&record.content_hash()).cloned();
        known.unwrap_or_else(|| grade(record, None))
    }

    /// Grades one more record, if one is left.
    pub fn advance(&mut self, library: &Library) -> bool {
        let next = library.answers().get(self.rows.len());
        let row = next.map(|record| GradedAnswer::new(record, &self.judgement(record)));
        row.map(|row| self.rows.push(row)).is_some()
    }

    /// The rows for the desk. Later files may have brought namesakes, and other judges' verdicts.
    pub fn finish(&mut self, library: &Library) -> Vec<SessionSummary> {
        for (row, record) in self.rows.iter_mut().zip(library.answers()) {
            row.id.clone_from(&record.id);
            row.others.clear();
        }
        attach_grades(&mut self.rows, library.grades());
        self.rows.iter().map(SessionSummary::of_answer).collect()
    }
}
