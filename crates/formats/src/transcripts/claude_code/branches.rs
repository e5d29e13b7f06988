//! Tells the conversation that stands from the branches that the user rewound.

use super::line::{Kind, Line, Parent};
use std::collections::HashMap;

/// For each line, whether it is on a branch that was given up. The results of parallel calls fork
/// the chain too, so a branch counts only if it starts with a prompt, or with a reply that another
/// replaced.
pub fn abandoned(lines: &[Line]) -> Vec<bool> {
    let parents = parents(lines);
    let mut stands = vec![false; lines.len()];
    // For each line that stands, the next such line that says something.
    let mut successors: Vec<Option<&Line>> = vec![None; lines.len()];
    let speaks = |line: &Line| matches!(line.kind, Kind::User | Kind::Agent) && !line.is_sub_agent;
    let (mut at, mut successor) = (lines.iter().rposition(speaks), None);
    while let Some(index) = at {
        (stands[index], successors[index]) = (true, successor);
        successor = Some(&lines[index])
            .filter(|line| speaks(line))
            .or(successor);
        at = parents[index];
    }
    let mut abandoned = vec![false; lines.len()];
    for (index, line) in lines.iter().enumerate() {
        let parent = parents[index];
        let is_replaced = || {
            let other = parent.and_then(|parent| successors[parent]);
            other.is_some_and(|other| {
                other.kind == Kind::Agent && other.message_id != line.message_id
            }) && parent.is_some_and(|parent| lines[parent].is_prompt())
        };
        let forks = match line.kind {
            _ if line.is_sub_agent || line.uuid.is_none() => false,
            Kind::User => line.is_prompt(),
            Kind::Agent => is_replaced(),
            _ => false,
        };
        abandoned[index] =
            !stands[index] && (forks || parent.is_some_and(|parent| abandoned[parent]));
    }
    abandoned
}

/// Always an earlier line. One whose parent is not known follows the main thread's latest.
fn parents(lines: &[Line]) -> Vec<Option<usize>> {
    let (mut indexes, mut latest, mut is_chained) = (HashMap::new(), None, false);
    let parent_of = |(index, line): (usize, _)| {
        let line: &Line = line;
        let parent = match &line.parent {
            Parent::Line(uuid) => {
                is_chained = true;
                indexes.get(uuid).copied().or(latest)
            }
            // The user went back to before the first prompt.
            Parent::None if is_chained && !line.is_sub_agent && line.is_prompt() => None,
            _ => latest,
        };
        indexes.extend(line.uuid.as_ref().map(|uuid| (uuid, index)));
        if !line.is_sub_agent {
            latest = Some(index);
        }
        parent
    };
    lines.iter().enumerate().map(parent_of).collect()
}
