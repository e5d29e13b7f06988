//! How far a study's risks can be trusted.

use crate::{counted, grouped};
use groundsheet_stats::{Estimate, auroc};
use serde::Serialize;
use std::collections::HashSet;

/// Of failures, of successes and of tasks.
const FEWEST: usize = 10;
const CONFIDENCE: f64 = 0.95;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct RiskStanding {
    pub failures: usize,
    pub successes: usize,
    pub tasks: usize,
    /// Held out. `None` with too few results.
    pub auroc: Option<Estimate>,
}

/// A score, whether the session failed, and its task.
type Scored = (f32, bool, u64);

impl RiskStanding {
    pub(super) fn count(rows: &[Scored]) -> Self {
        let failures = rows.iter().filter(|(_, failed, _)| *failed).count();
        let tasks: HashSet<u64> = rows.iter().map(|&(_, _, task)| task).collect();
        Self {
            failures,
            successes: rows.len() - failures,
            tasks: tasks.len(),
            auroc: None,
        }
    }

    pub(super) fn has_enough(&self) -> bool {
        self.failures.min(self.successes).min(self.tasks) >= FEWEST
    }

    pub(super) fn measure(&mut self, rows: &[Scored]) {
        self.auroc = auroc(rows, CONFIDENCE).ok();
    }

    /// Whether the order is surely better than chance.
    pub fn is_usable(&self) -> bool {
        self.auroc.is_some_and(|auroc| auroc.low > 0.5)
    }

    /// What the risk was learnt from and how good it is, or why there is none.
    pub fn summary(&self) -> String {
        let (failures, tasks) = (
            counted(self.failures, "failure"),
            counted(self.tasks, "task"),
        );
        let successes = grouped(self.successes)
            + if self.successes == 1 {
                " success"
            } else {
                " successes"
            };
        let results = format!("{failures} and {successes} on {tasks}");
        let Some(Estimate { value, low, high }) = self.auroc else {
            return format!(
                "No risk yet. It is learnt from recorded outcomes and labels, and needs {FEWEST} failures, \
                 {FEWEST} successes and {FEWEST} tasks. This study has {results}."
            );
        };
        let figure =
            format!("AUROC on unseen tasks is {value:.2} (95% interval {low:.2} to {high:.2})");
        match self.is_usable() {
            true => format!(
                "Risk was learnt from {results}. Its {figure}, where 0.5 is chance and 1 is perfect."
            ),
            false => format!(
                "No risk is given. Learnt from {results}, its {figure}, which is not clearly better than chance."
            ),
        }
    }
}
