//! Labels that were made while a session had other namesakes, and so another id.

use crate::qualify::{longer_ids, plain_id, shorter_ids};
use groundsheet_labels::{Action, Event, Log};
use std::collections::{HashMap, HashSet};

/// What tells a session from its namesakes.
#[derive(Clone, Copy, Debug)]
pub struct Identity<'a> {
    pub id: &'a str,
    pub source: &'a str,
    pub content_hash: &'a str,
}

/// The log with such events under their session's present id, or `None` if it has none. The log
/// that users store keeps the ids as written.
///
/// An id with more of the session's path is that session's. One with less is settled by the content
/// hash. One with another path never joins: two runs can have the same commands and outputs, and so
/// the same hash, and still end in different answers.
pub fn rejoin_labels(log: &Log, sessions: &[Identity]) -> Option<Log> {
    let mut strays: HashSet<&str> = log.session_ids().collect();
    for session in sessions {
        strays.remove(session.id);
    }
    let claims = claims(&strays, sessions);
    if claims.is_empty() {
        return None;
    }
    let sole = |key: &str| match claims.get(key)?[..] {
        [only] => Some(sessions[only]),
        _ => None,
    };
    let mut joined = Log::default();
    for id in log.session_ids() {
        // Otherwise a pass could move and leave a fail behind.
        let by_content = log.history(id).all(stands_on_its_hash);
        for mut event in log.history(id).cloned() {
            let hash = event.content_hash.as_deref().filter(|_| by_content);
            if let Some(session) = sole(id).or_else(|| sole(&with_hash(id, hash?))) {
                event.session_id = session.id.to_owned();
                // Without its path, only the hash keeps an exported event from joining a namesake.
                let hash = || Some(session.content_hash.to_owned());
                event.content_hash = event.content_hash.or_else(hash);
            }
            joined.insert(event);
        }
    }
    Some(joined)
}

/// The sessions that answer to each stray id, alone or [`with_hash`].
fn claims(strays: &HashSet<&str>, sessions: &[Identity]) -> HashMap<String, Vec<usize>> {
    let plain_ids: HashSet<&str> = strays.iter().map(|id| plain_id(id)).collect();
    let is_stray = |id: &String| strays.contains(id.as_str());
    let mut claims = HashMap::<String, Vec<usize>>::new();
    for (index, session) in sessions.iter().enumerate() {
        if !plain_ids.contains(plain_id(session.id)) {
            continue;
        }
        let longest = longer_ids(session.id, session.source)
            .into_iter()
            .rfind(is_stray);
        let shorter = shorter_ids(session.id).into_iter().filter(is_stray);
        for key in shorter
            .map(|id| with_hash(&id, session.content_hash))
            .chain(longest)
        {
            claims.entry(key).or_default().push(index);
        }
    }
    claims
}

fn stands_on_its_hash(event: &Event) -> bool {
    event.content_hash.is_some() && !matches!(event.action, Action::Confirm { .. })
}

fn with_hash(id: &str, content_hash: &str) -> String {
    format!("{id}\n{content_hash}")
}
