//! How far the raters agree with each other and with themselves.
//!
//! Blind and sighted labels are never pooled: raters who saw one verdict are not independent.

use crate::Scope;
use crate::figure::{Coefficient, Figure, Rate, Sessions};
use crate::scope::ScopedSession;
use groundsheet_labels::{FIRST_ROUND, Label, Rating};
use groundsheet_stats::{Credit, Level, cohen_kappa, fleiss_kappa, krippendorff_alpha};
use itertools::Itertools;
use serde::Serialize;

const LEVELS: usize = Label::FOR_SESSIONS.len();

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reliability {
    /// For blind labels and for sighted ones, where there are any.
    pub between: Vec<Between>,
    pub within: Vec<Within>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Between {
    pub blind: bool,
    pub raters: Vec<String>,
    /// Over the sessions that two raters or more labelled.
    pub disagreements: Rate,
    /// For exactly two raters, on the sessions that they share.
    pub cohen_kappa: Figure<Coefficient>,
    pub krippendorff_alpha: Figure<Coefficient>,
    /// For three raters or more, with no gaps.
    pub fleiss_kappa: Figure<Coefficient>,
}

/// A rater's first labels against their own blind relabels.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Within {
    pub rater: String,
    pub first_label_blind: bool,
    pub changed: Rate,
    pub cohen_kappa: Figure<Coefficient>,
}

/// A session and the levels that it was given, in order of rater or of round.
type Unit<'a> = (&'a ScopedSession<'a>, Vec<usize>);

impl Reliability {
    pub fn new(scope: &Scope) -> Self {
        let between = [true, false].map(|blind| Between::new(scope, blind));
        Self {
            between: between.into_iter().flatten().collect(),
            within: within(scope),
        }
    }
}

impl Between {
    fn new(scope: &Scope, blind: bool) -> Option<Self> {
        let mut raters = Vec::new();
        let mut units: Vec<Unit> = Vec::new();
        for row in &scope.rows {
            let mut levels = Vec::new();
            for rating in row.review.first_round() {
                if let Some(level) = level_given(rating, blind) {
                    raters.push(rating.rater.as_str());
                    levels.push(level);
                }
            }
            units.extend((levels.len() > 1).then_some((row, levels)));
        }
        let raters = raters.into_iter().sorted().dedup().collect_vec();
        let counts: Vec<[usize; LEVELS]> = units.iter().map(|(_, levels)| tally(levels)).collect();
        let unshared = match raters.len() {
            0 => return None,
            1 => "only one rater",
            _ => "the raters share no session",
        };
        let figure = |result: Result<f64, _>| Figure::over(result.map(Into::into), unshared);
        let has_gaps = units.iter().any(|(_, levels)| levels.len() < raters.len());
        Some(Self {
            blind,
            disagreements: disagreements(&units, unshared),
            cohen_kappa: match raters.len() {
                ..=2 => kappa(&units, unshared),
                _ => Figure::missing("more than two raters"),
            },
            krippendorff_alpha: figure(krippendorff_alpha(&counts, Level::Nominal)),
            fleiss_kappa: match raters.len() {
                ..=2 => Figure::missing("under three raters"),
                _ if has_gaps => Figure::missing("the labels have gaps"),
                _ => figure(fleiss_kappa(&counts)),
            },
            raters: raters.into_iter().map(str::to_owned).collect(),
        })
    }
}

fn within(scope: &Scope) -> Vec<Within> {
    let mut relabelled: Vec<((&str, bool), Unit)> = Vec::new();
    for row in &scope.rows {
        for first in row.review.first_round() {
            let blind = first.blind_label.is_some();
            if let Some(levels) = level_given(first, blind).zip(relabel(row, &first.rater)) {
                relabelled.push(((&first.rater, blind), (row, vec![levels.0, levels.1])));
            }
        }
    }
    let groups = relabelled
        .into_iter()
        .into_group_map()
        .into_iter()
        .sorted_by_key(|&(key, _)| key);
    let results = groups.map(|((rater, first_label_blind), units)| Within {
        rater: rater.to_owned(),
        first_label_blind,
        changed: disagreements(&units, "no relabels"),
        cohen_kappa: kappa(&units, "no relabels"),
    });
    results.collect()
}

fn relabel(row: &ScopedSession, rater: &str) -> Option<usize> {
    let ratings = row.review.ratings.iter();
    let mut later = ratings.filter(|it| it.rater == rater && it.round > FIRST_ROUND);
    later.find_map(|rating| level_given(rating, true))
}

/// What the rater said while blind, or else with the verdicts in sight.
fn level_given(rating: &Rating, blind: bool) -> Option<usize> {
    let sighted = (!rating.blind).then_some(rating.label);
    let label = if blind { rating.blind_label } else { sighted }?;
    Label::FOR_SESSIONS.iter().position(|&it| it == label)
}

fn tally(levels: &[usize]) -> [usize; LEVELS] {
    let mut counts = [0; LEVELS];
    levels.iter().for_each(|&level| counts[level] += 1);
    counts
}

fn disagreements(units: &[Unit], when_empty: &str) -> Rate {
    let split = |(_, levels): &&Unit| levels.iter().any(|&level| level != levels[0]);
    let sessions: Sessions = units.iter().filter(split).map(|&(row, _)| row).collect();
    Rate::of_sessions(sessions, units.len(), when_empty)
}

fn kappa(pairs: &[Unit], when_empty: &str) -> Figure<Coefficient> {
    let mut table = [[0; LEVELS]; LEVELS];
    for (_, levels) in pairs {
        table[levels[0]][levels[1]] += 1;
    }
    Figure::over(
        cohen_kappa(&table, Credit::None).map(Into::into),
        when_empty,
    )
}
