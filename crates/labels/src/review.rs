//! What the events of one session add up to.

use crate::{Attachment, FIRST_ROUND, Label, means_keep_out, same_rater};
use std::collections::{BTreeMap, BTreeSet};

/// One rater's label in one round.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rating {
    pub rater: String,
    pub round: u32,
    pub label: Label,
    pub blind: bool,
    /// What the rater said while blind, even if they changed it after the reveal.
    pub blind_label: Option<Label>,
    pub time: u64,
    pub content_hash: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settlement {
    pub rater: String,
    pub label: Label,
    pub note: String,
}

/// What one rater added beside their label.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Annotations {
    pub note: String,
    pub tags: BTreeSet<String>,
    /// Pairs of judge and quote.
    pub rejected: BTreeSet<(String, String)>,
    pub attached: BTreeSet<Attachment>,
}

/// The humans' answer for a session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Unlabelled,
    /// No label has a majority, and nobody has settled it.
    Unresolved,
    Labelled(Label),
}

/// What the humans' work means for the corpus. Only `Pass` admits, and no judge overrules any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Pass,
    Fail,
    KeepOut,
    Ambiguous,
    /// A fail stands beside other labels, or none has a majority, and nobody has settled it.
    Disputed,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    /// The labels that count, by rater, then round.
    pub ratings: Vec<Rating>,
    /// Labels made on other content. Until someone confirms them, a fail among them bars the
    /// session and the others count nowhere.
    pub stale: Vec<Rating>,
    /// `None` again once a later label disagrees with it.
    pub settlement: Option<Settlement>,
    /// The content hashes that a confirmation would have to name.
    pub stale_hashes: BTreeSet<String>,
    /// By rater.
    pub annotations: BTreeMap<String, Annotations>,
    /// Somebody failed the session, in any round and on any content, and has not taken it back.
    pub(crate) has_fail: bool,
}

impl Review {
    pub fn rating(&self, rater: &str, round: u32) -> Option<&Rating> {
        let mut ratings = self.ratings.iter();
        ratings.find(|rating| same_rater(&rating.rater, rater) && rating.round == round)
    }

    pub fn first_round(&self) -> impl Iterator<Item = &Rating> {
        self.ratings
            .iter()
            .filter(|rating| rating.round == FIRST_ROUND)
    }

    /// The settled label if there is one, else the majority of first-round labels.
    pub fn decision(&self) -> Decision {
        match &self.settlement {
            Some(settlement) => Decision::Labelled(settlement.label),
            None => Decision::by_majority(self.first_round().map(|rating| rating.label)),
        }
    }

    /// Whether first-round labels differ, settled or not.
    pub fn raters_disagree(&self) -> bool {
        let mut labels = self.first_round().map(|rating| rating.label);
        let first = labels.next();
        labels.any(|label| Some(label) != first)
    }

    /// Whether there is something to settle, or was: the raters disagree, or a fail from a relabel
    /// or from before a change stands against a pass.
    pub fn is_disputed(&self) -> bool {
        let has_pass = || self.ratings.iter().any(|it| it.label == Label::Pass);
        self.raters_disagree() || (self.has_fail && has_pass())
    }

    /// Whether any rater barred the session from the corpus.
    pub fn keep_out(&self) -> bool {
        let mut tags = self.annotations.values().flat_map(|own| &own.tags);
        tags.any(|tag| means_keep_out(tag))
    }

    pub fn annotations_of(&self, rater: &str) -> Option<&Annotations> {
        let mut all = self.annotations.iter();
        all.find_map(|(name, own)| same_rater(name, rater).then_some(own))
    }

    /// The quotes that ground nothing, whichever rater rejected them and whichever judge gave them.
    pub fn rejected_quotes(&self) -> impl Iterator<Item = &str> {
        let rejected = self.annotations.values().flat_map(|own| &own.rejected);
        rejected.map(|(_, quote)| quote.as_str())
    }

    /// `None` leaves the session to the judge.
    pub fn stance(&self) -> Option<Stance> {
        let is_objected = self.has_fail && self.settlement.is_none();
        Some(match self.decision() {
            Decision::Labelled(label) if label.is_no() => Stance::Fail,
            _ if self.keep_out() => Stance::KeepOut,
            _ if is_objected && self.is_disputed() => Stance::Disputed,
            _ if is_objected => Stance::Fail,
            Decision::Labelled(Label::Pass) => Stance::Pass,
            Decision::Labelled(_) => Stance::Ambiguous,
            Decision::Unresolved => Stance::Disputed,
            // A relabel whose first label was withdrawn decides nothing, but no judge overrules it.
            _ if self.ratings.iter().any(|it| it.label != Label::Pass) => Stance::Disputed,
            Decision::Unlabelled => return None,
        })
    }

    /// Whether a fail or a "keep out" bars the session.
    pub fn has_no(&self) -> bool {
        let is_failed = match &self.settlement {
            Some(settlement) => settlement.label.is_no(),
            None => self.has_fail,
        };
        is_failed || self.keep_out()
    }
}

impl Decision {
    pub fn by_majority(labels: impl IntoIterator<Item = Label>) -> Self {
        let votes: Vec<Label> = labels.into_iter().collect();
        let count = |label| votes.iter().filter(|&&vote| vote == label).count();
        let mut all = Label::FOR_SESSIONS.into_iter().chain(Label::FOR_ANSWERS);
        match all.find(|&label| 2 * count(label) > votes.len()) {
            Some(label) => Self::Labelled(label),
            None if votes.is_empty() => Self::Unlabelled,
            None => Self::Unresolved,
        }
    }
}
