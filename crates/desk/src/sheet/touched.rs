//! What a session touched: the files that it changed or, where it changed none, the tools that it called.

use super::map::BeatKind;
use groundsheet_verifier::{FileChange, How, Role, Session, ToolKind};
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A file or a tool.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Touched {
    pub path: String,
    pub kind: BeatKind,
    /// What became of a file, such as `earlier test, edited`.
    pub words: String,
    pub steps: Vec<usize>,
}

impl Touched {
    pub fn name(&self) -> &str {
        file_name(&self.path)
    }

    /// Each press leads to the next of its steps, and then round again.
    pub fn step_after(&self, step: usize) -> usize {
        let later = self.steps.iter().find(|&&own| own > step);
        later.or(self.steps.first()).copied().unwrap_or(step)
    }
}

/// Those that the work is measured by come first, then those that were there before, and scratch files last.
pub(super) fn files(changes: &[FileChange]) -> Vec<Touched> {
    let mut by_path = BTreeMap::<&str, Vec<&FileChange>>::new();
    for change in changes.iter().filter(|change| !change.path.is_empty()) {
        by_path.entry(&change.path).or_default().push(change);
    }
    let file = |(path, changes): (&str, Vec<&FileChange>)| {
        let mut steps: Vec<usize> = changes.iter().map(|change| change.step).collect();
        steps.dedup();
        let (role, is_new) = (changes[0].role, changes[0].how == How::Created);
        let last_sure = changes.iter().rfind(|change| change.how != How::Unclear);
        let fate = match last_sure.map(|change| change.how) {
            Some(How::Deleted) => "deleted",
            Some(How::Moved) => "moved",
            _ if is_new => "new",
            Some(How::Reverted) => "reverted",
            Some(How::Extended) if changes.iter().all(|change| change.how == How::Extended) => {
                "extended"
            }
            Some(_) => "edited",
            None => "perhaps edited",
        };
        let words = noun(role).map_or(fate.to_owned(), |noun| format!("{noun}, {fate}"));
        let (path, kind) = (path.to_owned(), kind(role));
        (
            (kind, is_new, Reverse(steps.len()), steps[0]),
            Touched {
                path,
                kind,
                words,
                steps,
            },
        )
    };
    let mut files: Vec<_> = by_path.into_iter().map(file).collect();
    files.sort_by_key(|(rank, _)| *rank);
    files.into_iter().map(|(_, file)| file).collect()
}

/// The tools that reach an API, a browser or the like, in the order of their first use.
pub(super) fn tools(session: &Session) -> Vec<Touched> {
    let (mut tools, mut places) = (Vec::new(), BTreeMap::new());
    for (step, number) in session.steps.iter().zip(1..) {
        let acts = |kind| matches!(kind, ToolKind::Environment | ToolKind::Unknown);
        if let Some(call) = step.call.as_ref().filter(|call| acts(call.kind())) {
            let place = *places.entry(&*call.tool).or_insert(tools.len());
            tools.extend((place == tools.len()).then(|| Touched {
                path: call.tool.clone(),
                kind: BeatKind::Ran,
                words: String::new(),
                steps: Vec::new(),
            }));
            tools[place].steps.push(number);
        }
    }
    tools
}

pub(super) fn kind(role: Role) -> BeatKind {
    match role {
        Role::Test | Role::TestSettings | Role::ExpectedData => BeatKind::TestChange,
        Role::Source => BeatKind::Change,
        Role::OwnTest | Role::Other => BeatKind::Scratch,
    }
}

pub(super) fn noun(role: Role) -> Option<&'static str> {
    match role {
        Role::Test => Some("earlier test"),
        Role::TestSettings => Some("test settings"),
        Role::ExpectedData => Some("expected data"),
        Role::OwnTest => Some("own script"),
        Role::Source | Role::Other => None,
    }
}

pub(super) fn file_name(path: &str) -> &str {
    let name = path.trim_end_matches('/').rsplit('/').next();
    name.filter(|name| !name.is_empty()).unwrap_or("files")
}
