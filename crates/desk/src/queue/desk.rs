//! A study as one rater sees it.

use super::blind::{benchmark_stands_apart, blind_set, relabel_set};
use super::{BlindMode, Kind, Round, SessionSummary};
use groundsheet_labels::{
    Event, FIRST_ROUND, Label, Log, RELABEL_ROUND, Rating, Review, same_rater,
};
use groundsheet_study::{blind_id, join_labels};
use std::borrow::Cow;
use std::collections::{BTreeSet, HashMap};
use std::mem;

/// Rows are addressed by their position: the sessions in the order of input, then the answers.
#[derive(Debug, Default)]
pub struct Desk {
    pub(super) rows: Vec<SessionSummary>,
    positions: HashMap<String, usize>,
    /// How many of the rows are answers, and where among those each id stands.
    pub(super) answers: usize,
    pub(super) answer_indexes: HashMap<String, usize>,
    pub(super) listed: Kind,
    pub(super) reviews: Vec<Review>,
    /// Learnt in the worker. Empty if the study has no risk.
    pub(super) risks: Vec<f32>,
    log: Log,
    /// The log as it counts, if some events name a session by an id that it once had.
    rejoined: Option<Log>,
    /// Empty until the rater gives a name.
    rater: String,
    mode: BlindMode,
    round: Round,
    /// The keys of each rater and content whose verdicts have been on screen, in any study.
    pub(super) seen: BTreeSet<(String, String)>,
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
        let sessions = self.session_count();
        let answers = (
            self.rows.split_off(sessions),
            self.reviews.split_off(sessions),
        );
        for (position, row) in rows {
            let review = self.log.review_session(&row.id, &row.content_hash);
            let position = position.min(self.rows.len());
            self.positions.insert(row.id.clone(), position);
            self.positions
                .insert(blind_id(&row.id).into_owned(), position);
            put(&mut self.rows, position, row);
            put(&mut self.reviews, position, review);
        }
        self.rows.truncate(total);
        self.reviews.truncate(total);
        self.rows.extend(answers.0);
        self.reviews.extend(answers.1);
        self.risks.truncate(total);
        self.rejoin();
        self.provisional = provisional;
        self.benchmark_stands_apart = !provisional && benchmark_stands_apart(self.sessions());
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
            // Among namesakes, the hash or the file's folder may name another than the id does.
            let hash = event.content_hash.as_deref();
            has_strays |= position.is_none_or(|at| {
                self.id(at) != Some(&event.session_id) || self.content_hash(at) != hash
            });
            // A session and an answer may have one id.
            touched.extend(self.session_position(&event.session_id));
            touched.extend(self.answer_position(&event.session_id));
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

    /// Takes out events that came from a file.
    pub fn forget(&mut self, events: Vec<Event>) {
        if events.is_empty() {
            return;
        }
        let gone = BTreeSet::from_iter(events);
        let mut kept: Vec<Event> = mem::take(&mut self.log).into();
        kept.retain(|event| !gone.contains(event));
        self.log = kept.into();
        self.rejoin();
        (0..self.rows.len()).for_each(|position| self.review_again(position));
    }

    fn rejoin(&mut self) {
        let sessions = Vec::from_iter(self.sessions().iter().map(SessionSummary::identity));
        let joined = Some(join_labels(&self.log, &sessions)).filter(|it| *it != self.log);
        let before = mem::replace(&mut self.rejoined, joined);
        if before.is_some() || self.rejoined.is_some() {
            (0..self.rows.len()).for_each(|position| self.review_again(position));
        }
    }

    fn review_again(&mut self, position: usize) {
        let (row, log) = (&self.rows[position], self.joined_log());
        self.reviews[position] = match self.kind_at(position) {
            Kind::Session => log.review_session(&row.id, &row.content_hash),
            Kind::Answer => log.review_answer(&row.id, &row.content_hash),
        };
    }

    pub(super) fn joined_log(&self) -> &Log {
        self.rejoined.as_ref().unwrap_or(&self.log)
    }

    /// A rater's own acts do not move the block, so merging leaves this to the next change of viewpoint.
    pub(super) fn choose_blind_block(&mut self) {
        let doubted = |position: usize| {
            let mut ratings = self.reviews[position].first_round();
            ratings.any(|rating| {
                !same_rater(&rating.rater, &self.rater) && rating.label == Label::Ambiguous
            })
        };
        self.in_blind_set = blind_set(self.sessions(), self.mode, doubted);
        // No answer is hard, so none needs decoys.
        self.in_blind_set
            .resize(self.rows.len(), self.mode == BlindMode::All);
        self.in_relabel_set = match self.round {
            Round::First => Vec::new(),
            // Labels that another tab adds meanwhile do not change the draw.
            Round::Relabel { percent, since } => relabel_set(
                &self.rows,
                percent,
                |at| {
                    self.rating(at, FIRST_ROUND)
                        .is_some_and(|first| since == 0 || first.time < since)
                },
                |at| self.rating(at, RELABEL_ROUND).is_some(),
            ),
        };
    }

    pub fn set_viewpoint(&mut self, rater: &str, mode: BlindMode, round: Round) {
        (self.rater, self.mode, self.round) = (rater.to_owned(), mode, round);
        self.choose_blind_block();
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

    pub fn blind_mode(&self) -> BlindMode {
        self.mode
    }

    /// A relabel round of this size. One that is under way keeps its start.
    pub fn relabel_round(&self, percent: usize, now: u64) -> Round {
        let since = match self.round {
            Round::First => self.log.next_time(now),
            Round::Relabel { since, .. } => since,
        };
        Round::Relabel { percent, since }
    }

    /// How many sessions and answers have anyone's label.
    pub fn reviewed(&self) -> usize {
        let reviews = self.reviews.iter();
        reviews.filter(|review| !review.ratings.is_empty()).count()
    }

    pub fn session_count(&self) -> usize {
        self.rows.len() - self.answers
    }

    fn sessions(&self) -> &[SessionSummary] {
        &self.rows[..self.session_count()]
    }

    /// If a session and an answer have this id, that of the listed kind.
    pub fn position(&self, id: &str) -> Option<usize> {
        let (session, answer) = (self.session_position(id), self.answer_position(id));
        match self.listed {
            Kind::Session => session.or(answer),
            Kind::Answer => answer.or(session),
        }
    }

    fn session_position(&self, id: &str) -> Option<usize> {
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
        self.rating(position, self.round.number())
    }

    fn rating(&self, position: usize, round: u32) -> Option<&Rating> {
        self.reviews.get(position)?.rating(&self.rater, round)
    }

    /// Whether everything but the transcript and the task must stay out of sight.
    pub fn is_hidden(&self, position: usize) -> bool {
        position >= self.rows.len()
            || self.awaits_blind_label(position)
            || self.awaits_relabel(position)
    }

    pub(super) fn awaits_blind_label(&self, position: usize) -> bool {
        (self.provisional || self.in_blind_set[position])
            && self.rating(position, FIRST_ROUND).is_none()
    }

    pub(super) fn awaits_relabel(&self, position: usize) -> bool {
        self.in_relabel_set.get(position) == Some(&true)
            && self.rating(position, RELABEL_ROUND).is_none()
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

    /// Of the sessions.
    pub fn hidden_count(&self) -> usize {
        self.positions_of(Kind::Session)
            .filter(|&position| self.is_hidden(position))
            .count()
    }

    pub fn hidden_ids(&self) -> BTreeSet<String> {
        let hidden = self
            .positions_of(Kind::Session)
            .filter(|&position| self.is_hidden(position));
        hidden
            .map(|position| self.rows[position].id.clone())
            .collect()
    }

    pub(super) fn in_round(&self) -> impl Iterator<Item = usize> {
        self.positions_of(self.listed)
            .filter(|&position| self.round == Round::First || self.in_relabel_set[position])
    }

    pub fn progress(&self) -> Progress {
        self.progress_of(&|_| true)
    }

    /// `None` unless the first round has other sessions beside the benchmark's.
    pub fn benchmark_progress(&self) -> Option<Progress> {
        (self.benchmark_stands_apart && self.round == Round::First && self.listed == Kind::Session)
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
