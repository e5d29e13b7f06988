//! The set of events.

use crate::names::rater_key;
use crate::replay::replay;
use crate::{Action, Event, Label, Review, content_key, content_keys, same_rater};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

/// Copies share their events until one of them changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Event>", into = "Vec<Event>")]
pub struct Log {
    events: Arc<BTreeSet<Event>>,
    /// Each rater's one name, by its key: of the spellings in use, the one that sorts first.
    raters: BTreeMap<String, String>,
    latest_time: u64,
}

impl Log {
    /// Adds an event, and says whether it was new.
    pub fn insert(&mut self, event: Event) -> bool {
        self.note(&event);
        Arc::make_mut(&mut self.events).insert(event)
    }

    fn note(&mut self, Event { time, rater, .. }: &Event) {
        self.latest_time = self.latest_time.max(*time);
        let name = self.raters.entry(rater_key(rater));
        let name = name.or_insert_with(|| rater.clone());
        if rater < name {
            name.clone_from(rater);
        }
    }

    /// The name under which reviews list a rater.
    pub fn rater_name<'a>(&'a self, spelling: &'a str) -> &'a str {
        let name = self.raters.get(&rater_key(spelling));
        name.map_or(spelling, String::as_str)
    }

    /// The time for a new event: `now`, unless a clock that ran ahead has written a later one.
    pub fn next_time(&self, now: u64) -> u64 {
        now.max(self.latest_time.saturating_add(1))
    }

    pub fn is_empty(&self) -> bool {
        self.events.is_empty()
    }

    /// Every event, in an order that does not depend on how the log was put together.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.events.iter()
    }

    pub fn session_ids(&self) -> impl Iterator<Item = &str> {
        let mut previous = None;
        let ids = self.events().map(|event| event.session_id.as_str());
        ids.filter(move |&id| previous.replace(id) != Some(id))
    }

    /// A session's events, oldest first, undone ones included.
    pub fn history(&self, session_id: &str) -> impl Iterator<Item = &Event> + use<'_> {
        let least = Event {
            session_id: session_id.to_owned(),
            time: 0,
            rater: String::new(),
            content_hash: None,
            action: Action::Label {
                label: Label::Pass,
                round: 0,
                blind: false,
            },
        };
        let onwards = self.events.range(&least..);
        onwards.take_while(move |event| event.session_id == least.session_id)
    }

    /// A session's events that still stand, oldest first.
    pub fn standing(&self, session_id: &str) -> impl Iterator<Item = &Event> + use<'_> {
        let undone: HashSet<(&str, u64)> = self
            .history(session_id)
            .filter_map(|event| match event.action {
                Action::Undo { time } => Some((self.rater_name(&event.rater), time)),
                _ => None,
            })
            .collect();
        self.history(session_id).filter(move |event| {
            let is_undone = || undone.contains(&(self.rater_name(&event.rater), event.time));
            !matches!(event.action, Action::Undo { .. }) && (undone.is_empty() || !is_undone())
        })
    }

    /// All that the log says now under this id, for content with this hash.
    pub fn review(&self, id: &str, content_hash: &str) -> Review {
        self.review_without(&[], id, content_hash)
    }

    /// The review of a session, without the work on an answer that has the same id.
    pub fn review_session(&self, id: &str, content_hash: &str) -> Review {
        self.review_without(&Label::FOR_ANSWERS, id, content_hash)
    }

    /// The review of an answer, without the work on a session that has the same id.
    pub fn review_answer(&self, id: &str, content_hash: &str) -> Review {
        self.review_without(&Label::FOR_SESSIONS, id, content_hash)
    }

    /// Leaves out any other content that the page gave a `foreign` label. A label made elsewhere
    /// stays, since `wrong` typed in a table may be a no to a session.
    fn review_without(&self, foreign: &[Label], id: &str, content_hash: &str) -> Review {
        fn key(event: &Event) -> Option<&str> {
            event.content_hash.as_deref().map(content_key)
        }
        let is_foreign = |event: &&Event| {
            let has_label =
                matches!(event.action, Action::Label { label, .. } if foreign.contains(&label));
            has_label && event.time > 0
        };
        let mut namesakes: BTreeSet<&str> = self
            .history(id)
            .filter(is_foreign)
            .filter_map(key)
            .collect();
        namesakes.retain(|it| !content_keys(content_hash).contains(it));
        let is_own = |event: &&Event| key(event).is_none_or(|it| !namesakes.contains(it));
        let events = self.standing(id).filter(is_own);
        let events = events.map(|event| (self.rater_name(&event.rater), event));
        replay(&Vec::from_iter(events), content_hash)
    }

    /// The events that an undo by this rater would withdraw: those of their latest standing act.
    /// Labels made elsewhere have no time, so none of them is the latest.
    pub fn latest_act(&self, rater: &str) -> Vec<&Event> {
        let standing = self.session_ids().flat_map(|id| self.standing(id));
        let own = standing.filter(|event| event.time > 0 && same_rater(&event.rater, rater));
        let mut own = Vec::from_iter(own);
        let latest = own.iter().map(|event| event.time).max();
        own.retain(|event| Some(event.time) == latest);
        own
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
        events.iter().for_each(|event| log.note(event));
        log.events = Arc::new(events.into_iter().collect());
        log
    }
}

impl From<Log> for Vec<Event> {
    fn from(log: Log) -> Self {
        Arc::unwrap_or_clone(log.events).into_iter().collect()
    }
}
