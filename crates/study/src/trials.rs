//! The folders in which a harness keeps one trial, and which of the logs there is the session.

use crate::Part;
use std::collections::{HashMap, HashSet};

/// The folders of a trial that may hold logs, in Harbor and in Terminal-Bench.
const LOG_FOLDERS: [&str; 7] = [
    "agent",
    "user-agent",
    "verifier",
    "artifacts",
    "steps",
    "agent-logs",
    "sessions",
];
/// Those that lie beside a trajectory.
const HARBOR_FOLDERS: &[&str] = LOG_FOLDERS.split_at(4).0;
const TRAJECTORY: &str = "agent/trajectory.json";
/// What Claude Code printed. Its session file holds the same run, and the task too.
const STREAM: &str = "agent/claude-code.txt";

#[derive(Debug, Default)]
pub(crate) struct Trials {
    /// The ids of the parts that were read from each folder that may be a trial's.
    ids: HashMap<String, Vec<String>>,
    with_trajectory: HashSet<String>,
    with_session_file: HashSet<String>,
}

impl Trials {
    /// Gives the ids of the parts that this one may have made second copies.
    pub fn add(&mut self, part: &Part) -> Vec<String> {
        let mut affected = Vec::new();
        for (trial, path) in trials(&part.origin.file) {
            let ids = self.ids.entry(trial.to_owned()).or_default();
            ids.push(part.id.clone());
            let holders = match path {
                _ if path.starts_with(TRAJECTORY) => &mut self.with_trajectory,
                _ if path.starts_with("agent/sessions/") => &mut self.with_session_file,
                _ => continue,
            };
            if holders.insert(trial.to_owned()) {
                affected.extend_from_slice(ids);
            }
        }
        affected
    }

    pub fn ids_in(&self, trial: &str) -> &[String] {
        self.ids.get(trial).map_or(&[], Vec::as_slice)
    }

    /// Beside its trajectory, a Harbor trial keeps the agent's own log of the same run, and the
    /// conversations of its helpers.
    pub fn leaves_out(&self, part: &Part) -> bool {
        let is_main =
            |path: &str| path.starts_with(TRAJECTORY) || path.starts_with("agent/trajectory.cont-");
        let is_copy = |(trial, path): (&str, &str)| {
            let is_beside = HARBOR_FOLDERS.iter().any(|folder| path.starts_with(folder));
            (is_beside && self.with_trajectory.contains(trial))
                || (path == STREAM && self.with_session_file.contains(trial))
        };
        let places = || trials(&part.origin.file);
        places().any(is_copy) && !places().any(|(_, path)| is_main(path)) && !part.is_saved_output()
    }
}

/// Each folder that may be the file's trial, with the file's path inside it.
pub(crate) fn trials(file: &str) -> impl Iterator<Item = (&str, &str)> {
    let below = file
        .match_indices('/')
        .map(|(at, _)| (&file[..at], &file[at + 1..]));
    [("", file)]
        .into_iter()
        .chain(below)
        .filter(|(_, path)| match path.split_once('/') {
            Some((folder, _)) => LOG_FOLDERS.contains(&folder),
            None => *path == "trajectory.json",
        })
}

/// The trial, if the file is from one step of a trial that has several.
pub(crate) fn trial_of_step(file: &str) -> Option<&str> {
    let is_step =
        |path: &str| path.starts_with("steps/") && path.split('/').nth(2) == Some("agent");
    trials(file)
        .find(|(_, path)| is_step(path))
        .map(|(trial, _)| trial)
}
