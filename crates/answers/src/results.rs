//! The files that a grading ends in.

use crate::{FinalVerdict, GradedAnswer};
use groundsheet_exchange::{Keys, csv};
use groundsheet_formats::AnswerRecord;
use groundsheet_labels::Log;
use serde::Serialize;

/// Every record with its grading and its final verdict, ready to be written out.
pub struct Results<'a>(Vec<(&'a AnswerRecord, &'a GradedAnswer, FinalVerdict)>);

impl<'a> Results<'a> {
    /// `rows` stand beside `records`. `resolver` is as in [`GradedAnswer::resolvers`].
    pub fn new(
        records: &'a [AnswerRecord],
        rows: &'a [GradedAnswer],
        log: &Log,
        resolver: Option<&str>,
    ) -> Self {
        let result = |(record, row): (_, &'a GradedAnswer)| {
            let last = FinalVerdict::of(row.verdict(), &row.review(log), row.resolvers(resolver));
            (record, row, last)
        };
        Self(records.iter().zip(rows).map(result).collect())
    }

    /// The records that nobody has decided, as JSON Lines that read back as answer records.
    pub fn residue_file(&self, keys: &Keys) -> Vec<u8> {
        #[derive(Serialize)]
        struct Line<'a> {
            #[serde(flatten)]
            record: &'a AnswerRecord,
            undecided_because: &'a str,
        }
        let undecided = self.0.iter().filter(|(.., last)| last.is_residue());
        let lines = undecided.flat_map(|(record, row, _)| {
            let undecided_because = match row.is_undecided() {
                true => &row.rationale,
                false => "Its raters came to no verdict.",
            };
            keys.line(&Line {
                record,
                undecided_because,
            })
        });
        lines.collect()
    }

    /// Each answer's final verdict, who decided it, and what the code judge had said.
    pub fn verdicts_csv(&self, keys: &Keys) -> Vec<u8> {
        let header = "id,final_verdict,decided_by,names,code_verdict,rule,model,question,answer";
        let rows = self.0.iter().map(|(record, row, last)| {
            vec![
                row.id.clone(),
                last.verdict.name().to_owned(),
                last.decided_by.kind().to_owned(),
                last.decided_by.names().unwrap_or_default(),
                row.verdict().name().to_owned(),
                row.rule.name().to_owned(),
                row.model.clone().unwrap_or_default(),
                keys.text(&record.question),
                keys.text(&record.answer),
            ]
        });
        let header = Vec::from_iter(header.split(',').map(str::to_owned));
        csv([header].into_iter().chain(rows))
    }
}
