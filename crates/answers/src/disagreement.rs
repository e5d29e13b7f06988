//! Where the code judge and a reference differ, largest kind of difference first.

use crate::final_verdict::is_decisive;
use crate::{GradedAnswer, Opinion, Rule};
use groundsheet_labels::{Label, Log};
use groundsheet_stats::{Credit, cohen_kappa};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Disagreement {
    pub reference: String,
    /// The NLI model that the code judge used.
    pub model: Option<String>,
    /// The records that both decided.
    pub compared: usize,
    /// The records that either left undecided, which is no disagreement.
    pub undecided: usize,
    /// The records on which the reference has no verdict.
    pub left_out: usize,
    pub agreed: usize,
    pub kappa: Option<f64>,
    /// Those of the `reference_rejects` that the code judge accepted.
    pub false_accepts: usize,
    /// The records that the reference calls wrong or fabricated.
    pub reference_rejects: usize,
    /// The code judge's verdicts down, the reference's across, as in [`Label::FOR_ANSWERS`].
    pub matrix: [[usize; 5]; 5],
    /// The cells in which two decided verdicts differ, by size.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cell {
    pub code: Label,
    pub reference: Label,
    pub count: usize,
    /// The rules that decided, commonest first.
    pub rules: Vec<(Rule, usize)>,
    pub examples: Vec<Example>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Example {
    pub id: String,
    pub question: String,
    pub answer: String,
    pub rule: Rule,
    pub code_rationale: String,
    pub reference_rationale: String,
}

impl Disagreement {
    /// `reference` is a judge or [`crate::HUMAN`]. Each cell keeps its first few `examples`.
    pub fn analyse(rows: &[&GradedAnswer], reference: &str, log: &Log, examples: usize) -> Self {
        let opinions = rows
            .iter()
            .filter_map(|&row| Some((row, row.opinion_of(reference, log)?)));
        let groups = opinions.into_group_map_by(|(row, opinion)| (row.verdict(), opinion.verdict));
        let groups = Vec::from_iter(groups.into_iter().sorted_by_key(|(verdicts, _)| *verdicts));
        let count = |code, theirs| {
            let group = groups
                .iter()
                .find(|(verdicts, _)| *verdicts == (code, theirs));
            group.map_or(0, |(_, group)| group.len())
        };
        let labels = Label::FOR_ANSWERS;
        let matrix = labels.map(|code| labels.map(|theirs| count(code, theirs)));
        let rejected = |code| count(code, Label::Wrong) + count(code, Label::Fabricated);
        let [decisive @ .., _undecided] = labels;
        let decided = decisive.map(|code| decisive.map(|theirs| count(code, theirs)));
        let differing = groups.iter().filter(|&&((code, theirs), _)| {
            code != theirs && is_decisive(code) && is_decisive(theirs)
        });
        let mut cells: Vec<_> = differing
            .map(|(verdicts, group)| Cell::of(*verdicts, group, examples))
            .collect();
        cells.sort_by_key(|cell| Reverse(cell.count));
        let compared = decided.iter().flatten().sum();
        let graded: usize = matrix.iter().flatten().sum();
        Self {
            reference: reference.to_owned(),
            model: rows.iter().find_map(|row| row.model.clone()),
            compared,
            undecided: graded - compared,
            left_out: rows.len() - graded,
            agreed: decisive.iter().map(|&label| count(label, label)).sum(),
            kappa: cohen_kappa(&decided, Credit::None)
                .ok()
                .map(|kappa| kappa.value),
            false_accepts: rejected(Label::CorrectGrounded),
            reference_rejects: labels.into_iter().map(rejected).sum(),
            matrix,
            cells,
        }
    }

    pub fn summary(&self) -> String {
        let Self {
            reference,
            compared,
            agreed,
            false_accepts,
            reference_rejects,
            ..
        } = self;
        let kappa = self
            .kappa
            .map_or_else(String::new, |kappa| format!(" (kappa {kappa:.2})"));
        let agreement = match compared {
            0 => format!("No answer is decided by both the code judge and “{reference}”"),
            _ => {
                format!("The code judge agrees with “{reference}” on {agreed} of {compared}{kappa}")
            }
        };
        let undecided = match self.undecided {
            0 => String::new(),
            count => format!(" Not compared, as one of the two is undecided: {count}."),
        };
        let left_out = match self.left_out {
            0 => String::new(),
            count => format!(" Left out, with no verdict from “{reference}”: {count}."),
        };
        let accepts = match reference_rejects {
            0 => format!(
                "No false accept could show, since “{reference}” calls none wrong or fabricated"
            ),
            rejects => format!(
                "It accepts {false_accepts} of the {rejects} that “{reference}” calls wrong or \
                 fabricated"
            ),
        };
        match compared {
            0 => format!("{agreement}.{undecided}{left_out}"),
            _ => format!("{agreement}. {accepts}.{undecided}{left_out}"),
        }
    }
}

impl Cell {
    fn of(
        (code, reference): (Label, Label),
        group: &[(&GradedAnswer, Opinion)],
        examples: usize,
    ) -> Self {
        let rules = group
            .iter()
            .map(|(row, _)| row.rule)
            .sorted()
            .dedup_with_count();
        let mut rules: Vec<_> = rules.map(|(count, rule)| (rule, count)).collect();
        rules.sort_by_key(|&(_, count)| Reverse(count));
        let example = |(row, opinion): &(&GradedAnswer, Opinion)| Example {
            id: row.id.clone(),
            question: row.question.clone(),
            answer: row.answer.clone(),
            rule: row.rule,
            code_rationale: row.rationale.clone(),
            reference_rationale: opinion.rationale.clone(),
        };
        Self {
            code,
            reference,
            count: group.len(),
            rules,
            examples: group.iter().take(examples).map(example).collect(),
        }
    }

    /// Such as `hybrid 12, reversed 3`.
    pub fn rule_summary(&self) -> String {
        let rules = self
            .rules
            .iter()
            .map(|(rule, count)| format!("{} {count}", rule.name()));
        rules.collect::<Vec<_>>().join(", ")
    }
}
