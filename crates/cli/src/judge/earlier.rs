//! Verdicts whose sessions have since got longer ids, because a rerun with the same ids was added.

use super::folder::Folder;
use groundsheet_judge::{Judge, VerdictFile};
use groundsheet_verifier::Session;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::PathBuf;

/// One judge's files that bear no present session's name, by their `content_hash`.
pub struct Earlier(HashMap<String, Vec<(String, PathBuf)>>);

impl Earlier {
    pub fn find<'a>(folder: &Folder, judge: &Judge, ids: impl Iterator<Item = &'a str>) -> Self {
        let named: HashSet<PathBuf> = ids.map(|id| folder.path(id, &judge.name)).collect();
        let mut by_hash = HashMap::<_, Vec<_>>::new();
        for path in folder
            .files_of(&judge.name)
            .filter(|it| !named.contains(it))
        {
            let bytes = fs::read(&path).unwrap_or_default();
            if let Ok(VerdictFile { verdict, .. }) = serde_json::from_slice(&bytes)
                && let Some(hash) = verdict.content_hash
            {
                (by_hash.entry(hash).or_default()).push((verdict.session_id, path));
            }
        }
        Self(by_hash)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The id under which this very session was judged, and the file.
    pub fn of(&self, session: &Session) -> Option<&(String, PathBuf)> {
        let stem = |id: &str| id.split('@').next().map(str::to_owned);
        let same_content = self.0.get(&session.content_hash())?;
        same_content
            .iter()
            .find(|(id, _)| stem(id) == stem(&session.id))
    }
}
