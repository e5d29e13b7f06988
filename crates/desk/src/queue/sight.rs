//! What a rater has seen, and so whether a label of theirs is blind.

use super::{BlindMode, Desk, Round};
use groundsheet_labels::{Action, FIRST_ROUND, content_key, content_keys, rater_key, same_rater};
use groundsheet_verifier::Policy;
use std::collections::BTreeSet;

impl Desk {
    /// Notes that a rater has had this session's verdicts on screen, and says whether that is news.
    pub fn mark_seen(&mut self, rater: &str, content_hash: &str) -> bool {
        self.seen
            .insert((rater_key(rater), content_key(content_hash).to_owned()))
    }

    /// Whether this rater has had on screen what was said of this content.
    pub fn has_seen(&self, content_hash: &str) -> bool {
        let saw = |rater: &str| {
            let mut keys = content_keys(content_hash).into_iter();
            keys.any(|key| self.seen.contains(&(rater_key(rater), key.to_owned())))
        };
        // Whoever looked before giving a name may be this rater.
        saw(self.rater()) || saw("")
    }

    /// Whether the session has a verdict, an outcome, a stratum or another's label that blindness
    /// would hide. In a blind pack, none has.
    pub fn has_secrets(&self, position: usize) -> bool {
        self.rows.get(position).is_some_and(|row| {
            row.outcome.is_some()
                || row.grading.is_some()
                || row.stratum.is_some()
                || self.risks.get(position).is_some()
                || !row.marks(Policy::Strict).is_empty()
                || self.has_other_labels(position)
        })
    }

    /// Any but this rater's own in this round.
    fn has_other_labels(&self, position: usize) -> bool {
        let (review, own) = (&self.reviews[position], self.own_rating(position));
        review.settlement.is_some() || review.ratings.iter().any(|rating| Some(rating) != own)
    }

    /// What to [`mark_seen`](Self::mark_seen) if all that is now hidden is shown, or only its labels.
    pub fn secrets(&self, labels_only: bool) -> Vec<String> {
        let mut secrets = Vec::new();
        for (position, row) in self.rows.iter().enumerate() {
            let is_secret = match labels_only {
                true => self.has_other_labels(position),
                false => self.has_secrets(position),
            };
            if is_secret && self.awaits_blind_label(position) {
                secrets.push(row.content_hash.clone());
            }
            if self.awaits_relabel(position) {
                secrets.push(first_label_key(&row.content_hash));
            }
        }
        secrets
    }

    /// Changes how much is blind, and returns the [`secrets`](Self::secrets) that come into view.
    pub fn change_viewpoint(&mut self, mode: BlindMode, round: Round) -> Vec<String> {
        let mut revealed = self.secrets(false);
        let rater = self.rater().to_owned();
        self.set_viewpoint(&rater, mode, round);
        let still_hidden = BTreeSet::from_iter(self.secrets(false));
        // A relabel round of another size lists no first label.
        let is_shown = |key: &String| round == Round::First || !key.starts_with(FIRST_LABEL);
        revealed.retain(|key| is_shown(key) && !still_hidden.contains(key));
        revealed
    }

    /// Whether a label made now is blind: the session is in the blind set, and nothing about it was
    /// ever revealed. A label reveals what there is to reveal, even if it is undone.
    pub fn would_be_blind(&self, position: usize) -> bool {
        let Some(row) = self.rows.get(position) else {
            return false;
        };
        if self.round() != Round::First {
            return self.is_hidden(position)
                && !self.has_seen(&first_label_key(&row.content_hash))
                && !self.has_ever_labelled(&row.id, self.round().number());
        }
        let told_nothing = |blind: bool| blind && !self.has_secrets(position);
        self.in_blind_block(position)
            && !self.has_seen(&row.content_hash)
            && self.past_labels(&row.id, FIRST_ROUND).all(told_nothing)
    }

    /// An undone label counts too.
    fn has_ever_labelled(&self, id: &str, round: u32) -> bool {
        self.past_labels(id, round).next().is_some()
    }

    /// For each label that this rater ever gave in a round, whether it was blind.
    fn past_labels(&self, id: &str, in_round: u32) -> impl Iterator<Item = bool> + use<'_> {
        let history = self.joined_log().history(id);
        let own = history.filter(|event| same_rater(&event.rater, self.rater()));
        own.filter_map(move |event| match event.action {
            Action::Label { round, blind, .. } if round == in_round => Some(blind),
            _ => None,
        })
    }
}

const FIRST_LABEL: &str = "first label of ";

/// Stands in the place of a content hash for the rater's own first label, which a relabel hides.
fn first_label_key(content_hash: &str) -> String {
    format!("{FIRST_LABEL}{}", content_key(content_hash))
}
