//! Puts each label event under the present id of its session.

use crate::Identity;
use crate::identity::{Directory, Mention};
use crate::names::family;
use groundsheet_labels::{Action, Event, Log, content_key};
use std::collections::{HashMap, HashSet};
use std::hash::BuildHasher;
use xxhash_rust::xxh3::Xxh3DefaultBuilder;

/// The log as it counts for these sessions. Events that join none keep their ids.
pub fn join_labels(log: &Log, sessions: &[Identity]) -> Log {
    let ids: HashSet<&str> = sessions.iter().map(|session| session.id).collect();
    let qualified = ids.iter().filter(|&&id| id != family(id));
    let shared: HashSet<&str> = qualified.map(|id| family(id)).collect();
    let is_open = |&id: &&str| match family(id) {
        plain if shared.contains(plain) => true,
        plain => plain != id && ids.contains(plain),
    };
    let open: HashSet<&str> = log.session_ids().filter(is_open).collect();
    relocate(log, sessions, &open, &Directory::new(sessions, &open))
}

/// The log as it is stored: ids stay as written, but for what would be lost with an event's folder.
pub fn pin_labels(log: &Log, sessions: &[Identity]) -> Log {
    relocate(
        log,
        sessions,
        &log.session_ids().collect(),
        &Directory::default(),
    )
}

/// Stands for an event in a [`Trail`](crate::Trail). It is never stored.
pub(crate) fn digest(event: &Event) -> u64 {
    Xxh3DefaultBuilder.hash_one(event)
}

fn relocate(log: &Log, sessions: &[Identity], open: &HashSet<&str>, directory: &Directory) -> Log {
    let mut by_folder = HashMap::<u64, Vec<usize>>::new();
    for (index, session) in sessions.iter().enumerate() {
        for &label in &session.trail.labels {
            by_folder.entry(label).or_default().push(index);
        }
    }
    let mut moved = HashMap::new();
    for &name in open {
        let present_hashes = confirmations(log, name);
        let mut acts = HashMap::<(&str, u64), Vec<usize>>::new();
        for event in log.history(name) {
            let written = event.content_hash.as_deref();
            let confirmed = written.and_then(|it| present_hashes.get(content_key(it)).copied());
            let find = |content_hash| {
                directory
                    .find(Mention {
                        name,
                        content_hash,
                        file: None,
                    })
                    .ok()
            };
            let rater = log.rater_name(&event.rater);
            let homes = match event.action {
                // An undo goes wherever what it withdraws went.
                Action::Undo { time } => acts.get(&(rater, time)),
                _ => by_folder.get(&digest(event)),
            };
            let found = || Vec::from_iter(find(written).or_else(|| find(confirmed.or(written))));
            let homes = homes.cloned().unwrap_or_else(found);
            acts.entry((rater, event.time)).or_default().extend(&homes);
            if homes.iter().any(|&home| sessions[home].id != name) {
                moved.insert(event, homes);
            }
        }
    }
    if moved.is_empty() {
        return log.clone();
    }
    let mut events = Vec::new();
    for event in log.events() {
        match moved.get(event) {
            Some(homes) => events.extend(homes.iter().map(|&home| rename(event, &sessions[home]))),
            None => events.push(event.clone()),
        }
    }
    events.into()
}

/// For each content whose labels were confirmed, the hash that they were last confirmed for.
fn confirmations<'a>(log: &'a Log, name: &str) -> HashMap<&'a str, &'a str> {
    let mut latest = HashMap::new();
    for event in Vec::from_iter(log.standing(name)).into_iter().rev() {
        if let (Action::Confirm { previous }, Some(hash)) = (&event.action, &event.content_hash) {
            let last = latest.get(content_key(hash)).copied();
            latest
                .entry(content_key(previous))
                .or_insert(last.unwrap_or(hash.as_str()));
        }
    }
    latest
}

fn rename(event: &Event, session: &Identity) -> Event {
    // Once it is exported, only the hash keeps it from joining a namesake.
    let hash = || Some(session.content_hash.to_owned());
    Event {
        session_id: session.id.to_owned(),
        content_hash: event.content_hash.clone().or_else(hash),
        ..event.clone()
    }
}
