//! Questions about answer records. An `index` is a record's place among them.

use super::{Download, Question};
use crate::OpenStudy;
use groundsheet_answers::{Disagreement, GradedAnswer, Judgement, Piece, Results, references};
use groundsheet_desk::queue::SessionSummary;
use groundsheet_exchange::Keys;
use groundsheet_formats::AnswerRecord;
use groundsheet_labels::Label;
use groundsheet_study::blind_id;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GetAnswerSheet {
    pub index: usize,
    pub content_hash: String,
    pub hidden: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct AnswerSheet {
    /// As it may be shown.
    pub id: String,
    pub question: String,
    pub answer: Vec<Piece>,
    pub source: Vec<Piece>,
    /// `None` for a hidden answer, whose texts have no marks either.
    pub verdicts: Option<GradedAnswer>,
}

impl Question for GetAnswerSheet {
    /// `None` if the files have been read again since the page asked.
    type Answer = Option<AnswerSheet>;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let row = study.grading.rows.get(self.index);
        let unchanged = row.filter(|row| row.content_hash == self.content_hash);
        Ok(unchanged.map(|row| {
            let record = &study.library.answers()[self.index];
            let judgement = study.grading.judgement(record);
            let mut sheet = AnswerSheet {
                id: row.id.clone(),
                question: record.question.clone(),
                answer: judgement.answer(record),
                source: judgement.source(record),
                verdicts: (!self.hidden).then(|| row.clone()),
            };
            if self.hidden {
                sheet.id = blind_id(&row.id).into_owned();
                let pieces = sheet.answer.iter_mut().chain(&mut sheet.source);
                pieces.for_each(Piece::unmark);
            }
            sheet
        }))
    }
}

/// Compares the code judge with a reference, or with the first that there is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CompareAnswers {
    pub reference: String,
    pub examples: usize,
    /// The indexes to leave out, in order.
    pub hidden: Vec<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Comparison {
    pub references: Vec<String>,
    pub found: Disagreement,
}

impl CompareAnswers {
    fn rows<'a>(&self, study: &'a OpenStudy) -> Vec<&'a GradedAnswer> {
        let rows = study.grading.rows.iter().enumerate();
        let visible = rows.filter(|(index, _)| self.hidden.binary_search(index).is_err());
        visible.map(|(_, row)| row).collect()
    }
}

impl Question for CompareAnswers {
    /// `None` if there is nothing to compare with.
    type Answer = Option<Comparison>;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let rows = self.rows(study);
        let references = references(&rows, &study.log);
        let chosen = references.iter().find(|name| **name == self.reference);
        let found = (chosen.or(references.first()))
            .map(|name| Disagreement::analyse(&rows, name, &study.log, self.examples));
        Ok(found.map(|found| Comparison { references, found }))
    }
}

/// The ids in one cell of a comparison's matrix.
#[derive(Debug, Serialize, Deserialize)]
pub struct GetAnswerCell {
    pub comparison: CompareAnswers,
    pub code: Label,
    pub theirs: Label,
}

impl Question for GetAnswerCell {
    type Answer = Vec<String>;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let is_in_cell = |row: &&GradedAnswer| {
            let opinion = row.opinion_of(&self.comparison.reference, &study.log);
            row.verdict() == self.code && opinion.is_some_and(|it| it.verdict == self.theirs)
        };
        let rows = self.comparison.rows(study).into_iter();
        Ok(rows.filter(is_in_cell).map(|row| row.id.clone()).collect())
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub enum SaveAnswers {
    Verdicts,
    Residue,
}

impl Question for SaveAnswers {
    type Answer = Download;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let (records, keys) = (study.library.answers(), Keys::masked());
        let results = Results::new(records, &study.grading.rows, &study.log, None);
        let file = match self {
            Self::Verdicts => Download::new("final-verdicts.csv", results.verdicts_csv(&keys)),
            Self::Residue => Download::new("residue.jsonl", results.residue_file(&keys)),
        };
        Ok(file.with_masked(&keys))
    }
}

/// The next record that the model has not seen, from an index on and going round the end.
#[derive(Debug, Serialize, Deserialize)]
pub struct NextForModel {
    pub from: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct ForModel {
    pub index: usize,
    pub record: AnswerRecord,
    /// How many wait, this one included.
    pub left: usize,
}

impl Question for NextForModel {
    type Answer = Option<ForModel>;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let rows = &study.grading.rows;
        let from = self.from.min(rows.len());
        let round = (from..rows.len()).chain(0..from);
        let mut unseen = round.filter(|&index| rows[index].model.is_none());
        Ok(unseen.next().map(|index| ForModel {
            index,
            record: study.library.answers()[index].clone(),
            left: 1 + unseen.count(),
        }))
    }
}

/// Keeps what the model made of a record.
#[derive(Debug, Serialize, Deserialize)]
pub struct TakeJudgement {
    pub index: usize,
    pub content_hash: String,
    pub judgement: Judgement,
}

impl Question for TakeJudgement {
    /// The record's new row, unless the files have been read again meanwhile.
    type Answer = Option<SessionSummary>;

    fn answer(self, study: &mut OpenStudy) -> Result<Self::Answer, String> {
        let row = study.grading.rows.get_mut(self.index);
        let row = row.filter(|row| row.content_hash == self.content_hash);
        let summary = row.map(|row| {
            row.take_verdict(&self.judgement);
            SessionSummary::of_answer(row)
        });
        (study.grading.by_model).insert(self.content_hash, self.judgement);
        Ok(summary)
    }
}
