//! The order in which a person reviews answers.

use crate::GradedAnswer;
use groundsheet_labels::{Label, Log};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Filter {
    pub verdict: Option<Label>,
    pub search: String,
}

/// The positions of the rows that pass a filter: the residue first, then the answers that were
/// turned down, then the rest. Labels do not move a row, so the list holds still under a rater.
/// For a `blind` rater, no verdict or rule affects the result.
pub fn review_order(rows: &[GradedAnswer], filter: &Filter, blind: bool) -> Vec<usize> {
    let search = filter.search.trim().to_lowercase();
    let matches = |row: &GradedAnswer| {
        let rule = if blind { "" } else { row.rule.name() };
        let mut fields = [row.id.as_str(), &row.question, &row.answer, rule].into_iter();
        (blind
            || filter
                .verdict
                .is_none_or(|verdict| row.verdict() == verdict))
            && (search.is_empty() || fields.any(|field| field.to_lowercase().contains(&search)))
    };
    let rank = |row: &GradedAnswer| match row.verdict() {
        _ if blind => 0,
        Label::JudgeError => 0,
        Label::Wrong | Label::Fabricated => 1,
        _ => 2,
    };
    let ranked = |wanted| (0..rows.len()).filter(move |&at| rank(&rows[at]) == wanted);
    (0..3)
        .flat_map(ranked)
        .filter(|&at| matches(&rows[at]))
        .collect()
}

/// How many rows have the rater's label.
pub fn labelled(rows: &[GradedAnswer], log: &Log, rater: &str) -> usize {
    rows.iter()
        .filter(|row| row.label_by(rater, log).is_some())
        .count()
}

/// How many rows have each verdict, in the order of [`Label::FOR_ANSWERS`].
pub fn verdict_counts(rows: &[GradedAnswer]) -> [(Label, usize); 5] {
    let count = |label| rows.iter().filter(|row| row.verdict() == label).count();
    Label::FOR_ANSWERS.map(|label| (label, count(label)))
}
