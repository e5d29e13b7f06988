//! What the page may show of a session's row and its labels. Nothing blind gets past here.

use super::{Desk, Risk, Round};
use crate::words;
use groundsheet_answers::FinalVerdict;
use groundsheet_labels::{
    Action, Annotations, Event, FIRST_ROUND, Label, Rating, Settlement, same_rater,
};
use groundsheet_verifier::{FindingKind, Gate, Policy};
use std::collections::BTreeSet;

/// One row of the queue.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Listing {
    /// As it may be shown.
    pub id: String,
    pub title: String,
    /// `None` while the session is hidden.
    pub risk: Option<Risk>,
    pub learnt_risk: Option<f32>,
    pub findings: Vec<FindingKind>,
    pub outcome: Option<String>,
    pub gates: Vec<(String, Gate)>,
    /// Of an answer that is in sight.
    pub final_verdict: Option<FinalVerdict>,
    pub label: Option<Label>,
    /// The session changed after it was labelled.
    pub changed: bool,
    /// Hidden only until the files have been read.
    pub pending: bool,
}

/// The human work on one session.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HumanWork {
    pub label: Option<Label>,
    /// `None` when even this rater's own notes would give their earlier label away.
    pub own: Option<Annotations>,
    /// Every label but this rater's in this round, with its rater's note and tags.
    pub others: Vec<(Rating, Annotations)>,
    pub stale: Vec<Rating>,
    pub settlement: Option<Settlement>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Dispute {
    pub id: String,
    pub title: String,
    /// Each label and each fail from before a change, with its rater's note.
    pub ratings: Vec<(Rating, String)>,
    pub settlement: Option<Settlement>,
    pub history: Vec<HistoryLine>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HistoryLine {
    pub time: u64,
    pub text: String,
}

impl Desk {
    pub fn listing(&self, position: usize, policy: Policy) -> Option<Listing> {
        let row = self.rows.get(position)?;
        let visible = !self.is_hidden(position);
        let marks = if visible { row.marks(policy) } else { &[] };
        Some(Listing {
            id: self.shown_id(position)?.into_owned(),
            title: row.title.clone(),
            risk: visible.then(|| row.risk(policy)),
            learnt_risk: self.learnt_risk(position),
            findings: self.findings(position).iter().map(|it| it.kind).collect(),
            outcome: row.outcome.clone().filter(|_| visible),
            gates: marks
                .iter()
                .map(|mark| (mark.judge.clone(), mark.gate))
                .collect(),
            label: self.own_rating(position).map(|rating| rating.label),
            final_verdict: self.final_verdict(position),
            changed: self.has_changed(position),
            pending: self.provisional,
        })
    }

    pub fn human_work(&self, position: usize) -> Option<HumanWork> {
        let review = self.reviews.get(position)?;
        let annotations = |rater: &str| review.annotations_of(rater).cloned().unwrap_or_default();
        let own_rating = self.own_rating(position);
        if self.is_hidden(position) {
            let first_round = self.round() == Round::First;
            let stale = review
                .stale
                .iter()
                .filter(|rating| first_round && same_rater(&rating.rater, self.rater()));
            return Some(HumanWork {
                own: first_round.then(|| annotations(self.rater())),
                stale: stale.cloned().collect(),
                ..HumanWork::default()
            });
        }
        let others = review
            .ratings
            .iter()
            .filter(|&rating| Some(rating) != own_rating);
        Some(HumanWork {
            label: own_rating.map(|rating| rating.label),
            own: Some(annotations(self.rater())),
            others: others
                .map(|rating| (rating.clone(), annotations(&rating.rater)))
                .collect(),
            stale: review.stale.clone(),
            settlement: review.settlement.clone(),
        })
    }

    /// What each rater added beside their label.
    pub fn annotations(&self, position: usize) -> Vec<(String, Annotations)> {
        let review = self
            .reviews
            .get(position)
            .filter(|_| !self.is_hidden(position));
        review
            .into_iter()
            .flat_map(|review| review.annotations.clone())
            .collect()
    }

    /// The tags that this rater has used, to offer again.
    pub fn own_tags(&self) -> BTreeSet<String> {
        let own = self
            .reviews
            .iter()
            .filter_map(|review| review.annotations_of(self.rater()));
        own.flat_map(|annotations| annotations.tags.iter().cloned())
            .collect()
    }

    /// The sessions on which raters disagree, in input order.
    pub fn disputed(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len())
            .filter(|&position| self.reviews[position].is_disputed() && !self.is_hidden(position))
    }

    pub fn open_disputes(&self) -> usize {
        self.disputed()
            .filter(|&position| self.reviews[position].settlement.is_none())
            .count()
    }

    pub fn dispute(&self, position: usize) -> Option<Dispute> {
        let review = self
            .reviews
            .get(position)
            .filter(|_| !self.is_hidden(position))?;
        let row = &self.rows[position];
        let note = |rater| {
            review
                .annotations
                .get(rater)
                .map(|own| own.note.clone())
                .unwrap_or_default()
        };
        Some(Dispute {
            id: row.id.clone(),
            title: row.title.clone(),
            ratings: (review.ratings.iter())
                .chain(review.stale.iter().filter(|it| it.label.is_no()))
                .map(|rating| (rating.clone(), note(&rating.rater)))
                .collect(),
            settlement: review.settlement.clone(),
            history: self
                .joined_log()
                .history(&row.id)
                .map(HistoryLine::of)
                .collect(),
        })
    }
}

impl HistoryLine {
    pub fn of(event: &Event) -> Self {
        let verb = |on: bool, did: &'static str, undid: &'static str| if on { did } else { undid };
        let act = match &event.action {
            Action::Label {
                label,
                round,
                blind,
            } => format!(
                "{} it {}{}",
                verb(*round == FIRST_ROUND, "labelled", "relabelled"),
                label.name(),
                verb(*blind, ", blind", ""),
            ),
            Action::Note { text } => format!("noted “{text}”"),
            Action::Tag { tag, on } => format!(
                "{} “{}”",
                verb(*on, "tagged it", "removed the tag"),
                words::tag(tag)
            ),
            Action::Reject { judge, quote, on } => format!(
                "{} {judge}’s quote “{quote}”",
                verb(*on, "rejected", "restored")
            ),
            Action::Attach { quote, on, .. } => format!(
                "{} the evidence “{quote}”",
                verb(*on, "attached", "removed")
            ),
            Action::Settle { label, note } if note.is_empty() => {
                format!("settled it as {}", label.name())
            }
            Action::Settle { label, note } => format!("settled it as {}: “{note}”", label.name()),
            Action::Confirm { .. } => "confirmed the labels after the session changed".to_owned(),
            Action::Undo { .. } => "undid their latest act".to_owned(),
        };
        Self {
            time: event.time,
            text: format!("{} {act}", event.rater),
        }
    }
}
