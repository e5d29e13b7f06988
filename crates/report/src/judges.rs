//! Who the judges of a study are. A judge is a name and a setup: validation belongs to the model,
//! prompt and rubric that earned it, so one name that was run with two setups is two judges.

use crate::SettingsError;
use crate::scope::ScopedSession;
use groundsheet_labels::Decision;
use groundsheet_study::{Judged, Study};
use groundsheet_verifier::{Checked, Gate, JudgeSetup, Policy};
use itertools::Itertools;
use serde::Serialize;
use std::collections::BTreeMap;

pub struct Judge<'a> {
    /// As given, or `given@model` where the given name has several setups.
    pub name: String,
    pub given_name: &'a str,
    pub setup: &'a JudgeSetup,
    /// By the session's position in the scope.
    pub verdicts: Vec<(usize, &'a Judged)>,
}

/// A name that stands for several judges.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SharedName {
    pub name: String,
    /// The name alone means the first: the one that humans have checked most.
    pub judges: Vec<String>,
    /// The settings in which they differ.
    pub differ_in: Vec<String>,
}

pub struct Judges<'a> {
    /// In order of name.
    pub all: Vec<Judge<'a>>,
    pub shared_names: Vec<SharedName>,
}

impl<'a> Judge<'a> {
    pub fn on(&self, row: &ScopedSession, policy: Policy) -> Option<&'a Checked> {
        let found = self.verdicts.binary_search_by_key(&row.position, |it| it.0);
        self.verdicts[found.ok()?].1.under(policy)
    }

    pub fn setting(&self, name: &str) -> Option<&'a str> {
        self.setup.get(name).map(String::as_str)
    }

    fn model(&self) -> Option<&'a str> {
        let mut names = ["served_by", "model", "name"].into_iter();
        names.find_map(|name| self.setting(name))
    }

    fn has_only_errors(&self) -> bool {
        let mut results = self.verdicts.iter().flat_map(|(_, it)| &it.results);
        !self.verdicts.is_empty() && results.all(|it| it.gate == Gate::JudgeError)
    }
}

impl<'a> Judges<'a> {
    pub fn new(study: &'a Study, rows: &[ScopedSession<'a>]) -> Self {
        // A judge's name is no secret, so it is known even if all of its sessions are blind.
        let mut index = BTreeMap::<(&str, &JudgeSetup), Vec<_>>::new();
        for judged in study.entries.iter().flat_map(|entry| &entry.judged) {
            index.entry((&judged.judge, &judged.setup)).or_default();
        }
        for row in rows {
            for judged in &row.entry.judged {
                let verdicts = index.entry((&judged.judge, &judged.setup)).or_default();
                verdicts.push((row.position, judged));
            }
        }
        let judges = index.into_iter().map(|((name, setup), verdicts)| Judge {
            name: name.to_owned(),
            given_name: name,
            setup,
            verdicts,
        });
        let (mut all, mut shared_names) = (Vec::new(), Vec::new());
        for (_, namesakes) in &judges.chunk_by(|judge| judge.given_name) {
            let mut namesakes = by_seniority(namesakes.collect(), rows);
            if namesakes.len() > 1 {
                shared_names.push(tell_apart(&mut namesakes));
            }
            all.append(&mut namesakes);
        }
        all.sort_by(|a, b| a.name.cmp(&b.name));
        Self { all, shared_names }
    }

    pub fn find(&self, name: &str) -> Option<&Judge<'a>> {
        let shared = self
            .shared_names
            .binary_search_by(|it| (*it.name).cmp(name));
        let name = shared.map_or(name, |at| &self.shared_names[at].judges[0]);
        let found = self.all.binary_search_by(|it| (*it.name).cmp(name));
        found.ok().map(|at| &self.all[at])
    }

    pub fn require(&self, name: &str) -> Result<&Judge<'a>, SettingsError> {
        self.find(name).ok_or_else(|| SettingsError::UnknownJudge {
            name: name.to_owned(),
            judges: self.names(),
        })
    }

    pub fn names(&self) -> Vec<String> {
        self.all.iter().map(|judge| judge.name.clone()).collect()
    }
}

/// The judges of one name, those with the most labelled sessions first.
fn by_seniority<'a>(mut judges: Vec<Judge<'a>>, rows: &[ScopedSession]) -> Vec<Judge<'a>> {
    judges.sort_by_cached_key(|judge| {
        let decisions = judge.verdicts.iter().map(|&(at, _)| rows[at].decision);
        let labelled = decisions.filter(|&it| it != Decision::Unlabelled).count();
        let weight = [labelled, judge.verdicts.len()].map(std::cmp::Reverse);
        (judge.has_only_errors(), weight)
    });
    // A request that failed was served by no model, and that alone must not make a judge of it.
    let broken = judges.iter().skip(1).filter(|it| it.has_only_errors());
    let broken = judges.split_off(judges.len() - broken.count());
    let senior = &mut judges[0].verdicts;
    senior.extend(broken.into_iter().flat_map(|judge| judge.verdicts));
    senior.sort_by_key(|&(position, _)| position);
    senior.dedup_by_key(|&mut (position, _)| position);
    judges
}

/// Names each after its model, and after a hash of its setup where that is not enough.
fn tell_apart(judges: &mut [Judge]) -> SharedName {
    let models = judges.iter().map(Judge::model).counts();
    for judge in judges.iter_mut() {
        let model = judge.model();
        judge.name = format!("{}@{}", judge.given_name, model.unwrap_or("unstated"));
        if models[&model] > 1 {
            let hash = blake3::hash(crate::provenance::json(judge.setup).as_bytes());
            judge.name += &format!("+{}", &hash.to_hex()[..6]);
        }
    }
    let settings = judges.iter().flat_map(|judge| judge.setup.keys());
    let differs = |name: &&String| !judges.iter().map(|it| it.setting(name)).all_equal();
    SharedName {
        name: judges[0].given_name.to_owned(),
        judges: judges.iter().map(|judge| judge.name.clone()).collect(),
        differ_in: settings.sorted().dedup().filter(differs).cloned().collect(),
    }
}
