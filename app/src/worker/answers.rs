//! Grades answer records by rule, a batch at a time.

use crate::protocol::{AnswerRows, AnswerSheet};
use groundsheet_answers::{GradedAnswer, Judgement, grade, residue_file};
use groundsheet_formats::AnswerRecord;

/// How much text one question covers, so that other questions get in between.
const BATCH_BYTES: usize = 1 << 20;

pub fn rows(records: &[AnswerRecord], from: usize) -> AnswerRows {
    let (mut rows, mut bytes) = (Vec::new(), 0);
    for record in records.iter().skip(from) {
        if bytes > BATCH_BYTES {
            break;
        }
        bytes += record.answer.len() + record.gold.len();
        rows.push(GradedAnswer::new(record, &grade(record, None)));
    }
    AnswerRows {
        is_last: from + rows.len() >= records.len(),
        rows,
    }
}

/// `None` if the files have been read again since the page asked.
pub fn find<'a>(
    records: &'a [AnswerRecord],
    position: usize,
    content_hash: &str,
) -> Option<&'a AnswerRecord> {
    records
        .get(position)
        .filter(|record| record.content_hash() == content_hash)
}

pub fn sheet(record: &AnswerRecord, by_model: Option<Judgement>) -> AnswerSheet {
    let judgement = by_model.unwrap_or_else(|| grade(record, None));
    AnswerSheet {
        id: record.id.clone(),
        question: record.question.clone(),
        answer: judgement.answer(record),
        source: judgement.source(record),
    }
}

pub fn residue(records: &[AnswerRecord], undecided: &[(usize, String)]) -> Result<Vec<u8>, String> {
    let lines = undecided
        .iter()
        .filter_map(|(position, why)| Some((records.get(*position)?, why.as_str())));
    residue_file(lines).map_err(|error| error.to_string())
}
