//! The events that a rater's acts become.

use super::{Desk, Round};
use groundsheet_labels::{Action, Event, Label, same_rater};

impl Desk {
    pub fn label_action(&self, position: usize, label: Label) -> Action {
        let (round, blind) = (self.round().number(), self.would_be_blind(position));
        Action::Label {
            label,
            round,
            blind,
        }
    }

    /// What an act on this session is about: its id, and the hash of its content.
    pub fn subject(&self, position: usize) -> Option<(String, String)> {
        let row = self.rows.get(position)?;
        Some((row.id.clone(), row.content_hash.clone()))
    }

    /// An event by this rater, not yet merged.
    pub fn event(&self, id: &str, content_hash: &str, action: Action, now: u64) -> Event {
        Event {
            session_id: id.to_owned(),
            time: self.log().next_time(now),
            rater: self.rater().to_owned(),
            content_hash: Some(content_hash.to_owned()),
            action,
        }
    }

    /// The events that withdraw this rater's latest act, not yet merged.
    pub fn undo_events(&self, now: u64) -> Vec<Event> {
        let undo = |event: &Event| Event {
            time: self.log().next_time(now),
            action: Action::Undo { time: event.time },
            ..event.clone()
        };
        let act = self.log().latest_act(self.rater()).into_iter();
        act.filter(|event| self.is_of_this_round(event))
            .map(undo)
            .collect()
    }

    fn is_of_this_round(&self, event: &Event) -> bool {
        let began = match self.round() {
            Round::First => 0,
            Round::Relabel { since, .. } => since,
        };
        let is_elsewhere = matches!(event.action, Action::Label { round, .. }
            if round != self.round().number() && self.position(&event.session_id).is_some());
        event.time >= began && !is_elsewhere
    }

    /// The sessions that changed after they were labelled, as far as this rater may know.
    pub fn changed_sessions(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len()).filter(|&position| self.has_changed(position))
    }

    pub(super) fn has_changed(&self, position: usize) -> bool {
        let review = &self.reviews[position];
        let own = || {
            review
                .stale
                .iter()
                .any(|rating| same_rater(&rating.rater, self.rater()))
        };
        !review.stale_hashes.is_empty() && (!self.is_hidden(position) || own())
    }

    /// The events that confirm the labels of these changed sessions, as one act.
    pub fn confirm_events(
        &self,
        positions: impl IntoIterator<Item = usize>,
        now: u64,
    ) -> Vec<Event> {
        let confirm = |position: usize| {
            let row = &self.rows[position];
            self.reviews[position]
                .stale_hashes
                .iter()
                .map(move |previous| {
                    let action = Action::Confirm {
                        previous: previous.clone(),
                    };
                    self.event(&row.id, &row.content_hash, action, now)
                })
        };
        let known = positions
            .into_iter()
            .filter(|&position| position < self.rows.len());
        known.flat_map(confirm).collect()
    }
}
