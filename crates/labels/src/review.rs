//! What the events of one session add up to.

use crate::{Action, Event, FIRST_ROUND, KEEP_OUT, Label};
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
    /// Pairs of step and quote.
    pub attached: BTreeSet<(usize, String)>,
}

/// The humans' answer for a session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Unlabelled,
    /// No label has a majority, and nobody has settled it.
    Unresolved,
    Labelled(Label),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    /// The labels that count, by rater, then round.
    pub ratings: Vec<Rating>,
    /// Labels made on other content. They count nowhere until someone confirms them.
    pub stale: Vec<Rating>,
    pub settlement: Option<Settlement>,
    /// The content hashes that a confirmation would have to name.
    pub stale_hashes: BTreeSet<String>,
    /// By rater.
    pub annotations: BTreeMap<String, Annotations>,
}

type Ratings = BTreeMap<(String, u32), Rating>;

impl Review {
    pub(crate) fn replay(events: &[&Event], content_hash: &str) -> Self {
        let valid = confirmed_hashes(events, content_hash);
        let mut review = Self::default();
        let (mut current, mut stale) = (Ratings::new(), Ratings::new());
        let mut stale_settlement = None;
        for &event in events {
            let hash = event.content_hash.as_deref();
            let is_current = hash.is_none_or(|hash| valid.contains(hash));
            match &event.action {
                &Action::Label {
                    label,
                    round,
                    blind,
                } => {
                    let ratings = if is_current { &mut current } else { &mut stale };
                    rate(ratings, event, label, round, blind);
                }
                Action::Settle { label, note } if is_current => {
                    review.settlement = Some(Settlement {
                        rater: event.rater.clone(),
                        label: *label,
                        note: note.clone(),
                    });
                }
                Action::Settle { .. } => stale_settlement = event.content_hash.clone(),
                Action::Confirm { .. } | Action::Undo { .. } => {}
                action => {
                    let own = review.annotations.entry(event.rater.clone()).or_default();
                    own.apply(action);
                }
            }
        }
        stale.retain(|key, _| !current.contains_key(key));
        review.ratings = current.into_values().collect();
        review.stale = stale.into_values().collect();
        let hashes = review
            .stale
            .iter()
            .filter_map(|rating| rating.content_hash.clone());
        let unsettled = stale_settlement.filter(|_| review.settlement.is_none());
        review.stale_hashes = hashes.chain(unsettled).collect();
        review
    }

    pub fn rating(&self, rater: &str, round: u32) -> Option<&Rating> {
        let mut ratings = self.ratings.iter();
        ratings.find(|rating| rating.rater == rater && rating.round == round)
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

    /// Whether any rater barred the session from the corpus.
    pub fn keep_out(&self) -> bool {
        self.annotations
            .values()
            .any(|own| own.tags.contains(KEEP_OUT))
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

impl Annotations {
    fn apply(&mut self, action: &Action) {
        match action.clone() {
            Action::Note { text } => self.note = text,
            Action::Tag { tag, on } => switch(&mut self.tags, tag, on),
            Action::Reject { judge, quote, on } => switch(&mut self.rejected, (judge, quote), on),
            Action::Attach { step, quote, on } => switch(&mut self.attached, (step, quote), on),
            _ => {}
        }
    }
}

fn switch<T: Ord>(set: &mut BTreeSet<T>, item: T, on: bool) {
    if on {
        set.insert(item);
    } else {
        set.remove(&item);
    }
}

fn rate(ratings: &mut Ratings, event: &Event, label: Label, round: u32, blind: bool) {
    let key = (event.rater.clone(), round);
    let earlier = ratings.get(&key);
    // Two labels with no order between them: neither may win, least of all a pass.
    let clashes = earlier.is_some_and(|rating| rating.time == event.time && rating.label != label);
    let label = if clashes { Label::Ambiguous } else { label };
    // Whoever labelled it in sight of the verdicts cannot be blind to it afterwards.
    let blind = blind && earlier.is_none_or(|rating| rating.blind);
    let earlier_blind_label = earlier.and_then(|rating| rating.blind_label);
    let rating = Rating {
        rater: event.rater.clone(),
        round,
        label,
        blind,
        blind_label: blind.then_some(label).or(earlier_blind_label),
        time: event.time,
        content_hash: event.content_hash.clone(),
    };
    ratings.insert(key, rating);
}

/// The present hash, and every hash that a chain of confirmations leads back to.
fn confirmed_hashes<'a>(events: &[&'a Event], content_hash: &'a str) -> BTreeSet<&'a str> {
    let mut valid = BTreeSet::from([content_hash]);
    for event in events.iter().rev() {
        if let (Action::Confirm { previous }, Some(hash)) = (&event.action, &event.content_hash)
            && valid.contains(hash.as_str())
        {
            valid.insert(previous);
        }
    }
    valid
}
