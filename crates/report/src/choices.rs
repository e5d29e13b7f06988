//! What a settings form can offer for a study.

use crate::{Arm, Report, Scope};
use groundsheet_verifier::Outcome;
use itertools::Itertools;
use serde::{Deserialize, Serialize};

/// More than anyone scrolls through. The command line takes any name.
const MOST_OFFERED: usize = 300;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices {
    pub judges: Vec<String>,
    /// Every judge under every policy.
    pub arms: Vec<String>,
    /// Those that are not clean already.
    pub outcomes: Vec<String>,
    pub skills: Vec<String>,
    /// Of the sessions that have no skill.
    pub meta_keys: Vec<String>,
    /// Files and the folders above them, outermost first.
    pub sources: Vec<String>,
    pub has_unreadable_input: bool,
    pub default_reference: String,
    /// The default arms depend on the ranking, so they are known only after [`Self::follow`].
    pub arms_used: Vec<String>,
}

impl Choices {
    pub fn new(scope: &Scope) -> Self {
        let entries = || scope.rows.iter().map(|row| row.entry);
        let judges = scope.judges.names();
        let arms = judges.iter().flat_map(|judge| Arm::each_policy(judge));
        let outcomes = scope.rows.iter().filter_map(|row| row.outcome());
        let paths = entries()
            .flat_map(|entry| paths(&entry.source))
            .sorted()
            .dedup();
        let sources = paths.map(|(_, path)| path.to_owned());
        Self {
            arms: arms.map(|arm| arm.to_string()).collect(),
            judges,
            outcomes: offer(outcomes.filter(|it| Outcome::of(Some(it)) == Outcome::Failure)),
            skills: offer(entries().filter_map(|entry| entry.skill.clone())),
            meta_keys: offer(
                entries()
                    .filter(|entry| entry.skill.is_none())
                    .flat_map(|entry| entry.meta.keys().cloned()),
            ),
            sources: sources.take(MOST_OFFERED).collect(),
            has_unreadable_input: scope.unreadable() > 0,
            default_reference: scope.default_reference().to_owned(),
            arms_used: Vec::new(),
        }
    }

    pub fn follow(&mut self, report: &Report) {
        self.arms_used = report.ab.arms.iter().map(Arm::to_string).collect();
    }
}

fn offer(names: impl Iterator<Item = String>) -> Vec<String> {
    names.sorted().dedup().take(MOST_OFFERED).collect()
}

/// A file's folders and the file itself, each with its depth.
fn paths(source: &str) -> impl Iterator<Item = (usize, &str)> {
    let folders = source.match_indices('/').map(|(at, _)| &source[..at]);
    folders
        .chain([source])
        .filter(|path| !path.is_empty())
        .enumerate()
}
