//! Which session a verdict, a benchmark row or a label is about.

use crate::blind_id;
use crate::names::{endings, family};
use groundsheet_labels::{content_key, content_keys, same_content};
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};

/// Where a session came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Trail {
    /// The id in its log.
    pub written_id: String,
    /// The files that hold a copy of it.
    pub files: Vec<String>,
    /// Digests of the label events that only their file's folder gave to this session. A log does
    /// not know its events' files.
    pub labels: Vec<u64>,
}

/// What tells a session from its namesakes.
#[derive(Clone, Copy, Debug)]
pub struct Identity<'a> {
    pub id: &'a str,
    pub content_hash: &'a str,
    pub trail: &'a Trail,
}

impl Identity<'_> {
    /// Every id that the session has had, or would have among other namesakes.
    pub(crate) fn names(&self) -> Vec<String> {
        let Trail {
            written_id, files, ..
        } = self.trail;
        let number = self.id.rfind('#').filter(|_| self.id != written_id);
        let mut names = vec![self.id.to_owned(), written_id.clone()];
        for ending in files.iter().flat_map(|file| endings(file)) {
            names.push(format!("{written_id}@{ending}"));
            names.extend(number.map(|at| format!("{written_id}@{ending}{}", &self.id[at..])));
        }
        let blind = Vec::from_iter(names.iter().map(|name| blind_id(name).into_owned()));
        names.extend(blind);
        names.sort();
        names.dedup();
        names
    }

    /// The ids that it may have had before a pack or an import wrote a path into its id.
    fn shorter_names(&self) -> Vec<String> {
        let Some((plain, path)) = self.trail.written_id.split_once('@') else {
            return Vec::new();
        };
        let qualified = endings(path).map(|ending| format!("{plain}@{ending}"));
        qualified.chain([plain.to_owned()]).collect()
    }
}

/// What a record says about its session.
#[derive(Clone, Copy)]
pub(crate) struct Mention<'a> {
    pub name: &'a str,
    pub content_hash: Option<&'a str>,
    /// The record's own.
    pub file: Option<&'a str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Miss {
    NoSession,
    SeveralSessions,
    /// Only a verdict misses so. A label joins, and is flagged.
    OtherContent,
}

/// Sessions, each once for each of its files, in the order of the files.
type Candidates<'a> = Vec<(&'a str, usize)>;

/// Finds sessions in a time that hardly grows with the number of namesakes.
#[derive(Default)]
pub(crate) struct Directory<'a> {
    by_id: HashMap<&'a str, (usize, &'a str)>,
    /// By a name and a key of the content, or by the name and `""` for any content.
    by_name: HashMap<(&'a str, &'a str), Candidates<'a>>,
    /// By the family and the `v2` content, which is proof enough whatever the path.
    by_content: HashMap<(&'a str, &'a str), Candidates<'a>>,
}

impl<'a> Directory<'a> {
    /// Only the `asked` names can be found.
    pub fn new(sessions: &[Identity<'a>], asked: &HashSet<&'a str>) -> Self {
        let families: HashSet<&str> = asked.iter().map(|name| family(name)).collect();
        let mut directory = Self::default();
        for (index, session) in sessions.iter().enumerate() {
            if families.contains(family(session.id)) {
                directory.add(index, session, asked);
            }
        }
        let lists = directory.by_name.values_mut();
        lists
            .chain(directory.by_content.values_mut())
            .for_each(|list| list.sort());
        directory
    }

    fn add(&mut self, index: usize, session: &Identity<'a>, asked: &HashSet<&'a str>) {
        let copies = || {
            session
                .trail
                .files
                .iter()
                .map(|file| (file.as_str(), index))
        };
        let [whole, steps] = content_keys(session.content_hash);
        let names = [
            (session.names(), &["", whole, steps][..]),
            (session.shorter_names(), &[steps]),
        ];
        for (names, keys) in names {
            for &name in names.iter().filter_map(|name| asked.get(name.as_str())) {
                for &key in keys {
                    self.by_name
                        .entry((name, key))
                        .or_default()
                        .extend(copies());
                }
            }
        }
        let twins = self.by_content.entry((family(session.id), whole));
        twins.or_default().extend(copies());
        self.by_id.insert(session.id, (index, session.content_hash));
    }

    /// The hash narrows down those that answer to the name. Of what is left, it is the one whose
    /// present id that is, else the only one, else the only one in the nearest folder.
    pub fn find(
        &self,
        Mention {
            name,
            content_hash,
            file,
        }: Mention,
    ) -> Result<usize, Miss> {
        let key = content_hash.map(content_key);
        let twins = key.and_then(|key| self.by_content.get(&(family(name), key)));
        let hashed = key.and_then(|key| self.by_name.get(&(name, key))).or(twins);
        if let Some(&(index, present)) = self.by_id.get(name)
            && (hashed.is_none() || content_hash.is_some_and(|it| same_content(it, present)))
        {
            return Ok(index);
        }
        let candidates = hashed.or_else(|| self.by_name.get(&(name, "")));
        let candidates = candidates.ok_or(Miss::NoSession)?;
        let found = sole(candidates).or_else(|| sole(nearest(candidates, file?)));
        // Twins read the same to a rater or a judge, so one of them will do.
        let twin = || Some(candidates.first().filter(|_| twins.is_some())?.1);
        found.or_else(twin).ok_or(Miss::SeveralSessions)
    }
}

fn sole(candidates: &[(&str, usize)]) -> Option<usize> {
    let &(_, first) = candidates.first()?;
    candidates.iter().all(|it| it.1 == first).then_some(first)
}

/// Those in this very file, else those under the nearest folder above it that has any.
fn nearest<'c, 'a>(candidates: &'c [(&'a str, usize)], file: &str) -> &'c [(&'a str, usize)] {
    let within = |scope: &str| {
        let onwards = &candidates[candidates.partition_point(|it| it.0 < scope)..];
        let is_within = |path: &str| path == scope || (scope != file && path.starts_with(scope));
        &onwards[..onwards.partition_point(|it| is_within(it.0))]
    };
    let folders = file.rmatch_indices('/').map(|(at, _)| &file[..=at]);
    let mut scopes = [file].into_iter().chain(folders).map(within);
    scopes.find(|found| !found.is_empty()).unwrap_or_default()
}
