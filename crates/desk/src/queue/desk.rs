//! A study as one rater sees it.

use super::blind::{benchmark_stands_apart, blind_set, relabel_set};
use super::{BlindMode, Round, SessionSummary};
use groundsheet_labels::{
    Action, Event, FIRST_ROUND, Label, Log, RELABEL_ROUND, Rating, Review, content_key,
    content_keys, rater_key, same_rater,
};
use groundsheet_study::{blind_id, rejoin_labels};
use groundsheet_verifier::Policy;
use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::mem;

/// Sessions are addressed by their position in the input.
#[derive(Debug, Default)]
pub struct Desk {
    pub(super) rows: Vec<SessionSummary>,
    positions: HashMap<String, usize>,
    pub(super) reviews: Vec<Review>,
    log: Log,
    /// The log as it counts, if some events name a session by an id that it once had.
    rejoined: Option<Log>,
    /// Empty until the rater gives a name.
    rater: String,
    mode: BlindMode,
    round: Round,
    /// The keys of each rater and content whose verdicts have been on screen, in any study.
    seen: BTreeSet<(String, String)>,
    /// Files that may yet make any row blind are still being read.
    pub(super) provisional: bool,
    benchmark_stands_apart: bool,
    in_blind_set: Vec<bool>,
    /// Empty in the first round.
    in_relabel_set: Vec<bool>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Progress {
    pub labelled: usize,
    pub total: usize,
}

impl Desk {
    /// Adds or replaces rows, and keeps the first `total`. New positions follow on from the known ones.
    pub fn put_rows(
        &mut self,
        rows: Vec<(usize, SessionSummary)>,
        total: usize,
        provisional: bool,
    ) {
        for (position, row) in rows {
            let review = self.log.review(&row.id, &row.content_hash);
            let position = position.min(self.rows.len());
            self.positions.insert(row.id.clone(), position);
            self.positions
                .insert(blind_id(&row.id).into_owned(), position);
            put(&mut self.rows, position, row);
            put(&mut self.reviews, position, review);
        }
        self.rows.truncate(total);
        self.reviews.truncate(total);
        self.rejoin();
        self.provisional = provisional;
        self.benchmark_stands_apart = !provisional && benchmark_stands_apart(&self.rows);
        self.choose_blind_block();
    }

    /// An empty desk for the same rater.
    pub fn cleared(&self) -> Self {
        Self {
            rater: self.rater.clone(),
            seen: self.seen.clone(),
            ..Self::default()
        }
    }

    /// Adds events, and returns those that were new.
    pub fn merge(&mut self, mut events: Vec<Event>) -> Vec<Event> {
        events.retain(|event| self.log.insert(event.clone()));
        let mut has_strays = false;
        let mut touched = BTreeSet::new();
        for event in &events {
            let position = self.position(&event.session_id);
            has_strays |= position.is_none();
            touched.extend(position);
        }
        if let Some(rejoined) = &mut self.rejoined {
            rejoined.extend(events.iter().cloned());
        }
        if has_strays {
            self.rejoin();
        }
        touched
            .into_iter()
            .for_each(|position| self.review_again(position));
        events
    }

    fn rejoin(&mut self) {
        let sessions = Vec::from_iter(self.rows.iter().map(SessionSummary::identity));
        let before = mem::replace(&mut self.rejoined, rejoin_labels(&self.log, &sessions));
        if before.is_some() || self.rejoined.is_some() {
            (0..self.rows.len()).for_each(|position| self.review_again(position));
        }
    }

    fn review_again(&mut self, position: usize) {
        let row = &self.rows[position];
        self.reviews[position] = self.joined_log().review(&row.id, &row.content_hash);
    }

    pub(super) fn joined_log(&self) -> &Log {
        self.rejoined.as_ref().unwrap_or(&self.log)
    }

    /// A rater's own acts do not move the block, so merging leaves this to the next change of viewpoint.
    fn choose_blind_block(&mut self) {
        let rated =
            |position: usize, round| self.reviews[position].rating(&self.rater, round).is_some();
        let doubted = |position: usize| {
            let mut ratings = self.reviews[position].first_round();
            ratings.any(|rating| {
                !same_rater(&rating.rater, &self.rater) && rating.label == Label::Ambiguous
            })
        };
        self.in_blind_set = blind_set(&self.rows, self.mode, doubted);
        self.in_relabel_set = match self.round {
            Round::First => Vec::new(),
            Round::Relabel { percent } => relabel_set(
                &self.rows,
                percent,
                |position| rated(position, FIRST_ROUND),
                |position| rated(position, RELABEL_ROUND),
            ),
        };
    }

    pub fn set_viewpoint(&mut self, rater: &str, mode: BlindMode, round: Round) {
        (self.rater, self.mode, self.round) = (rater.to_owned(), mode, round);
        self.choose_blind_block();
    }

    /// Notes that a rater has had this session's verdicts on screen, and says whether that is news.
    pub fn mark_seen(&mut self, rater: &str, content_hash: &str) -> bool {
        self.seen
            .insert((rater_key(rater), content_key(content_hash).to_owned()))
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    pub fn rater(&self) -> &str {
        &self.rater
    }

    pub fn round(&self) -> Round {
        self.round
    }

    pub fn session_count(&self) -> usize {
        self.rows.len()
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        // A position may since have gone to another id.
        self.positions.get(id).copied().filter(|&at| {
            self.id(at)
                .is_some_and(|own| own == id || blind_id(own) == id)
        })
    }

    /// The id without a path that could tell the outcome, for as long as the session is hidden.
    pub fn shown_id(&self, position: usize) -> Option<Cow<'_, str>> {
        let id = self.id(position)?;
        Some(if self.is_hidden(position) {
            blind_id(id)
        } else {
            id.into()
        })
    }

    pub fn id(&self, position: usize) -> Option<&str> {
        Some(&self.rows.get(position)?.id)
    }

    pub fn content_hash(&self, position: usize) -> Option<&str> {
        Some(&self.rows.get(position)?.content_hash)
    }

    /// This rater's label in this round.
    pub fn own_rating(&self, position: usize) -> Option<&Rating> {
        self.reviews
            .get(position)?
            .rating(&self.rater, self.round.number())
    }

    /// Whether everything but the transcript and the task must stay out of sight.
    pub fn is_hidden(&self, position: usize) -> bool {
        let Some(review) = self.reviews.get(position) else {
            return true;
        };
        let awaits = |round| review.rating(&self.rater, round).is_none();
        let blind = self.provisional || self.in_blind_set[position];
        (blind && awaits(FIRST_ROUND))
            || (self.in_relabel_set.get(position) == Some(&true) && awaits(RELABEL_ROUND))
    }

    /// Whether a session of this round stands in the shuffled block, revealed or not.
    pub(super) fn in_blind_block(&self, position: usize) -> bool {
        self.provisional || self.round != Round::First || self.in_blind_set[position]
    }

    /// Whether a session is in the benchmark; `None` if the list does not set one apart.
    pub(super) fn in_benchmark(&self, position: usize) -> Option<bool> {
        self.benchmark_stands_apart
            .then(|| self.rows[position].in_benchmark)
    }

    /// Whether the session has a verdict, an outcome or another's label that blindness would hide.
    pub fn has_secrets(&self, position: usize) -> bool {
        let known = self.rows.get(position).zip(self.reviews.get(position));
        known.is_some_and(|(row, review)| {
            row.outcome.is_some()
                || !row.marks(Policy::Strict).is_empty()
                || !review.ratings.is_empty()
        })
    }

    pub fn hidden_ids(&self) -> BTreeSet<String> {
        let hidden = (0..self.rows.len()).filter(|&position| self.is_hidden(position));
        hidden
            .map(|position| self.rows[position].id.clone())
            .collect()
    }

    /// Whether a label made now is blind: the session is hidden, and was never revealed.
    pub fn would_be_blind(&self, position: usize) -> bool {
        self.is_hidden(position) && {
            let row = &self.rows[position];
            let peeked = self.round == Round::First && self.has_seen(&row.content_hash);
            !peeked && !self.has_ever_labelled(&row.id, self.round.number())
        }
    }

    /// Whether this rater has had on screen what was said of this content.
    pub fn has_seen(&self, content_hash: &str) -> bool {
        let saw = |rater: &str| {
            let mut keys = content_keys(content_hash).into_iter();
            keys.any(|key| self.seen.contains(&(rater_key(rater), key.to_owned())))
        };
        // Whoever looked before giving a name may be this rater.
        saw(&self.rater) || saw("")
    }

    /// An undone label counts too, since it revealed the verdicts.
    pub fn has_ever_labelled(&self, id: &str, in_round: u32) -> bool {
        self.joined_log().history(id).any(|event| {
            same_rater(&event.rater, &self.rater)
                && matches!(event.action, Action::Label { round, .. } if round == in_round)
        })
    }

    pub(super) fn in_round(&self) -> impl Iterator<Item = usize> {
        (0..self.rows.len())
            .filter(|&position| self.round == Round::First || self.in_relabel_set[position])
    }

    pub fn progress(&self) -> Progress {
        self.progress_of(&|_| true)
    }

    /// `None` unless the first round has other sessions beside the benchmark's.
    pub fn benchmark_progress(&self) -> Option<Progress> {
        (self.benchmark_stands_apart && self.round == Round::First)
            .then(|| self.progress_of(&|row| row.in_benchmark))
    }

    fn progress_of(&self, counts: &dyn Fn(&SessionSummary) -> bool) -> Progress {
        let mut progress = Progress::default();
        for position in self.in_round().filter(|&at| counts(&self.rows[at])) {
            progress.total += 1;
            progress.labelled += usize::from(self.own_rating(position).is_some());
        }
        progress
    }
}

fn put<T>(list: &mut Vec<T>, position: usize, item: T) {
    match list.get_mut(position) {
        Some(slot) => *slot = item,
        None => list.push(item),
    }
}
