//! From one session's events to its [`Review`].

use crate::{Action, Annotations, Attachment, Event, Label, Rating, Review, Settlement};
use crate::{content_key, content_keys};
use std::collections::{BTreeMap, BTreeSet};

/// A rater, a round, and the content if it is not the present one.
type Ballot<'a> = (&'a str, u32, Option<&'a str>);

/// Each rater's last word on one ballot.
struct Vote {
    rating: Rating,
    /// Not always its label: a fail that clashed with a pass is still a fail.
    is_fail: bool,
}

/// `events` stand, oldest first, and come with their rater's one name.
pub(crate) fn replay(events: &[(&str, &Event)], content_hash: &str) -> Review {
    let valid = confirmed_keys(events, content_hash);
    let mut review = Review::default();
    let mut votes = BTreeMap::<Ballot, Vote>::new();
    let (mut settled, mut stale_settlement, mut settled_as_fail) = (None, None, None);
    for &(rater, event) in events {
        let hash = event.content_hash.as_deref();
        let other_content = hash.map(content_key).filter(|key| !valid.contains(key));
        match &event.action {
            &Action::Label {
                label,
                round,
                blind,
            } => {
                let ballot = (rater, round, other_content);
                let vote = Vote::new(votes.get(&ballot), ballot, event, label, blind);
                votes.insert(ballot, vote);
            }
            Action::Settle { label, note } => {
                if other_content.is_some() {
                    stale_settlement = hash;
                } else {
                    let (rater, label, note) = (rater.to_owned(), *label, note.clone());
                    settled = Some((event.time, Settlement { rater, label, note }));
                }
                // Only a settlement of the present content takes back an earlier one.
                let earlier = other_content.and(settled_as_fail);
                settled_as_fail = label.is_no().then_some(event.time).or(earlier);
            }
            Action::Confirm { .. } | Action::Undo { .. } => {}
            action => annotate(
                review.annotations.entry(rater.to_owned()).or_default(),
                action,
            ),
        }
    }
    let mut last_fail = settled_as_fail;
    for (&(rater, round, other_content), vote) in &votes {
        let present = other_content.and_then(|_| votes.get(&(rater, round, None)));
        // A label on the present content replaces one on other content, but a fail only if later.
        if present
            .is_some_and(|it| !vote.is_fail || it.is_fail || it.rating.time > vote.rating.time)
        {
            continue;
        }
        last_fail = last_fail.max(vote.is_fail.then_some(vote.rating.time));
        match other_content {
            None => review.ratings.push(vote.rating.clone()),
            Some(_) => review.stale.push(vote.rating.clone()),
        }
    }
    let stands = |(time, Settlement { label, .. }): &(u64, Settlement)| {
        let disagrees = |rating: &Rating| rating.time > *time && rating.label != *label;
        !review.ratings.iter().any(disagrees) && (label.is_no() || last_fail <= Some(*time))
    };
    review.settlement = settled.filter(stands).map(|(_, settlement)| settlement);
    review.has_fail = last_fail.is_some();
    let hashes = review
        .stale
        .iter()
        .filter_map(|it| it.content_hash.as_deref());
    let unsettled = stale_settlement.filter(|_| review.settlement.is_none());
    review.stale_hashes = hashes.chain(unsettled).map(str::to_owned).collect();
    review
}

impl Vote {
    fn new(
        earlier: Option<&Self>,
        (rater, round, _): Ballot,
        event: &Event,
        label: Label,
        blind: bool,
    ) -> Self {
        // Two labels with no order between them: neither may win, least of all a pass.
        let rival = earlier.filter(|it| it.rating.time == event.time && it.rating.label != label);
        let is_fail = label.is_no() || rival.is_some_and(|it| it.is_fail);
        let label = rival.map_or(label, |_| Label::Ambiguous);
        // Whoever labelled it in sight of the verdicts cannot be blind to it afterwards.
        let blind = blind && earlier.is_none_or(|it| it.rating.blind);
        let earlier_blind_label = earlier.and_then(|it| it.rating.blind_label);
        let rating = Rating {
            rater: rater.to_owned(),
            round,
            label,
            blind,
            blind_label: blind.then_some(label).or(earlier_blind_label),
            time: event.time,
            content_hash: event.content_hash.clone(),
        };
        Self { rating, is_fail }
    }
}

fn annotate(own: &mut Annotations, action: &Action) {
    match action.clone() {
        Action::Note { text } => own.note = text,
        Action::Tag { tag, on } => switch(&mut own.tags, tag, on),
        Action::Reject { judge, quote, on } => switch(&mut own.rejected, (judge, quote), on),
        Action::Attach {
            step,
            quote,
            place,
            on,
        } => switch(&mut own.attached, Attachment { step, quote, place }, on),
        _ => {}
    }
}

fn switch<T: Ord>(set: &mut BTreeSet<T>, item: T, on: bool) {
    if on {
        set.insert(item);
    } else {
        set.remove(&item);
    }
}

/// The present content, and all that a chain of confirmations leads back to.
fn confirmed_keys<'a>(events: &[(&str, &'a Event)], content_hash: &'a str) -> BTreeSet<&'a str> {
    let mut valid = BTreeSet::from(content_keys(content_hash));
    for (_, event) in events.iter().rev() {
        if let (Action::Confirm { previous }, Some(hash)) = (&event.action, &event.content_hash)
            && valid.contains(content_key(hash))
        {
            valid.insert(content_key(previous));
        }
    }
    valid
}
