//! The set of events.

use crate::{Action, Event, Review};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashSet};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Event>", into = "Vec<Event>")]
pub struct Log {
    by_session: BTreeMap<String, BTreeSet<Event>>,
    latest_time: u64,
}

impl Log {
    /// Adds an event, and says whether it was new.
    pub fn insert(&mut self, event: Event) -> bool {
        self.latest_time = self.latest_time.max(event.time);
        let history = self.by_session.entry(event.session_id.clone()).or_default();
        history.insert(event)
    }

    /// The time for a new event: `now`, unless a clock that ran ahead has written a later one.
    pub fn next_time(&self, now: u64) -> u64 {
        now.max(self.latest_time.saturating_add(1))
    }

    pub fn is_empty(&self) -> bool {
        self.by_session.is_empty()
    }

    /// Every event, in an order that does not depend on how the log was put together.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.by_session.values().flatten()
    }

    pub fn session_ids(&self) -> impl Iterator<Item = &str> {
        self.by_session.keys().map(String::as_str)
    }

    /// A session's events, oldest first, undone ones included.
    pub fn history(&self, session_id: &str) -> impl Iterator<Item = &Event> + use<'_> {
        self.by_session.get(session_id).into_iter().flatten()
    }

    /// A session's events that still stand, oldest first.
    pub fn standing(&self, session_id: &str) -> impl Iterator<Item = &Event> + use<'_> {
        let undone: HashSet<(&str, u64)> = self
            .history(session_id)
            .filter_map(|event| match event.action {
                Action::Undo { time } => Some((event.rater.as_str(), time)),
                _ => None,
            })
            .collect();
        self.history(session_id).filter(move |event| {
            !matches!(event.action, Action::Undo { .. })
                && !undone.contains(&(event.rater.as_str(), event.time))
        })
    }

    /// What the log says now about a session whose content has this hash.
    pub fn review(&self, session_id: &str, content_hash: &str) -> Review {
        Review::replay(&self.standing(session_id).collect::<Vec<_>>(), content_hash)
    }

    /// The events that an undo by this rater would withdraw: those of their latest standing act.
    /// Labels made elsewhere have no time, so none of them is the latest.
    pub fn latest_act(&self, rater: &str) -> Vec<&Event> {
        let own = || {
            let standing = self.session_ids().flat_map(|id| self.standing(id));
            standing.filter(|event| event.rater == rater && event.time > 0)
        };
        let latest = own().map(|event| event.time).max();
        own().filter(|event| Some(event.time) == latest).collect()
    }
}

impl Extend<Event> for Log {
    fn extend<I: IntoIterator<Item = Event>>(&mut self, events: I) {
        for event in events {
            self.insert(event);
        }
    }
}

impl From<Vec<Event>> for Log {
    fn from(events: Vec<Event>) -> Self {
        let mut log = Self::default();
        log.extend(events);
        log
    }
}

impl From<Log> for Vec<Event> {
    fn from(log: Log) -> Self {
        log.by_session.into_values().flatten().collect()
    }
}
