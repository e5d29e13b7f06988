//! Finds the outcomes that evaluators recorded for a session.

use crate::Part;
use crate::trials::trials;
use groundsheet_formats::{Evaluation, Origin};
use groundsheet_verifier::Outcome;
use itertools::Itertools;
use std::collections::HashMap;

#[derive(Debug, Default)]
pub(crate) struct Evaluations {
    pub all: Vec<(Origin, Evaluation)>,
    by_folder: HashMap<String, Vec<usize>>,
    by_id: HashMap<String, Vec<usize>>,
}

impl Evaluations {
    pub fn add(&mut self, origin: Origin, evaluation: Evaluation) {
        let number = self.all.len();
        if let Some(folder) = &evaluation.folder {
            self.by_folder
                .entry(folder.clone())
                .or_default()
                .push(number);
        }
        for id in &evaluation.ids {
            self.by_id.entry(id.clone()).or_default().push(number);
        }
        self.all.push((origin, evaluation));
    }

    /// How many could bear on this part.
    pub fn count_for(&self, part: &Part) -> usize {
        let in_folders =
            trials(&part.origin.file).map(|(trial, _)| filed(&self.by_folder, trial).len());
        in_folders.sum::<usize>() + filed(&self.by_id, &part.id).len()
    }

    /// Those of the part's trial, or else those that name it. `rivals` are the files of other
    /// sessions with the same id.
    pub fn of<'a>(
        &self,
        part: &Part,
        rivals: impl Iterator<Item = &'a str> + Clone,
    ) -> Vec<&Evaluation> {
        let mut found = Vec::new();
        for (trial, _) in trials(&part.origin.file) {
            let of_trial = || {
                filed(&self.by_folder, trial)
                    .iter()
                    .map(|&number| &self.all[number].1)
            };
            let has_better = of_trial().any(|it| !it.is_fallback && it.ids.is_empty());
            found.extend(of_trial().filter(|it| !(it.is_fallback && has_better)));
        }
        if found.is_empty() {
            self.naming(part, rivals)
        } else {
            found
        }
    }

    /// Several runs may hold one id, so the paths decide. A failure in doubt counts for each session,
    /// and a success in doubt for none.
    fn naming<'a>(
        &self,
        part: &Part,
        rivals: impl Iterator<Item = &'a str> + Clone,
    ) -> Vec<&Evaluation> {
        let file = &part.origin.file;
        let named = filed(&self.by_id, &part.id)
            .iter()
            .map(|&number| &self.all[number]);
        let nearest = named.max_set_by_key(|(origin, _)| nearness(file, &origin.file));
        let is_own = |(origin, evaluation): &&(Origin, Evaluation)| {
            let is_success = Outcome::of(evaluation.outcome.as_deref()) == Outcome::Success;
            let own = nearness(file, &origin.file);
            let mut others = rivals.clone().map(|rival| nearness(rival, &origin.file));
            others.all(|other| other < own || (other == own && !is_success))
        };
        nearest
            .into_iter()
            .filter(is_own)
            .map(|(_, evaluation)| evaluation)
            .collect()
    }
}

fn filed<'a>(index: &'a HashMap<String, Vec<usize>>, key: &str) -> &'a [usize] {
    index.get(key).map_or(&[], Vec::as_slice)
}

/// How many of a session's folders the report's path names, as `logs/monday/report.json` and
/// `model.monday.json` do for `runs/monday/a.traj`.
fn nearness(session: &str, report: &str) -> usize {
    let is_edge = |neighbour: Option<char>| matches!(neighbour, None | Some('/' | '.'));
    let is_named = |folder: &&str| {
        report.match_indices(folder).any(|(at, _)| {
            is_edge(report[..at].chars().next_back())
                && is_edge(report[at + folder.len()..].chars().next())
        })
    };
    let folders = session
        .rsplit('/')
        .skip(1)
        .filter(|folder| !folder.is_empty());
    folders.filter(is_named).count()
}
