//! Questions about answer records.

use super::{Download, Question};
use crate::OpenStudy;
use groundsheet_answers::{GradedAnswer, Judgement, Piece, grade, residue_file};
use groundsheet_formats::{AnswerRecord, Grade};
use serde::{Deserialize, Serialize};

/// How much text one question covers, so that other questions get in between.
const BATCH_BYTES: usize = 1 << 20;

/// Grades some of the records by rule, starting at a position.
#[derive(Debug, Serialize, Deserialize)]
pub struct GradeAnswers {
    pub from: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct AnswerRows {
    pub rows: Vec<GradedAnswer>,
    pub is_last: bool,
}

impl Question for GradeAnswers {
    type Answer = AnswerRows;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let records = study.library.answers();
        let (mut rows, mut bytes) = (Vec::new(), 0);
        for record in records.iter().skip(self.from) {
            if bytes > BATCH_BYTES {
                break;
            }
            bytes += record.answer.len() + record.gold.len();
            rows.push(GradedAnswer::new(record, &grade(record, None)));
        }
        let is_last = self.from + rows.len() >= records.len();
        Ok(AnswerRows { rows, is_last })
    }
}

/// Other judges' grades, from the study's files.
#[derive(Debug, Serialize, Deserialize)]
pub struct GetGrades;

impl Question for GetGrades {
    type Answer = Vec<Grade>;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        Ok(study.library.grades().to_vec())
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct GetAnswerRecord {
    pub position: usize,
    pub content_hash: String,
}

impl Question for GetAnswerRecord {
    /// `None` if the files have been read again since the page asked.
    type Answer = Option<AnswerRecord>;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let record = study.library.answers().get(self.position);
        let unchanged = record.filter(|record| record.content_hash() == self.content_hash);
        Ok(unchanged.cloned())
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct GetAnswerSheet {
    pub record: GetAnswerRecord,
    pub by_model: Option<Judgement>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AnswerSheet {
    pub id: String,
    pub question: String,
    pub answer: Vec<Piece>,
    pub source: Vec<Piece>,
}

impl Question for GetAnswerSheet {
    type Answer = Option<AnswerSheet>;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        Ok(self.record.answer(study)?.map(|record| {
            let judgement = self.by_model.unwrap_or_else(|| grade(&record, None));
            AnswerSheet {
                answer: judgement.answer(&record),
                source: judgement.source(&record),
                id: record.id,
                question: record.question,
            }
        }))
    }
}

/// The undecided records: each position, with why it is undecided.
#[derive(Debug, Serialize, Deserialize)]
pub struct SaveResidue(pub Vec<(usize, String)>);

impl Question for SaveResidue {
    type Answer = Download;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let records = study.library.answers();
        let undecided = self.0.iter();
        let lines = undecided.filter_map(|(at, why)| Some((records.get(*at)?, why.as_str())));
        let bytes = residue_file(lines).map_err(|error| error.to_string())?;
        Ok(Download::new("residue.jsonl", bytes))
    }
}
