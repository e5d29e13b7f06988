//! Draws a benchmark: adversarial rows, and representative ones spread over skill and outcome.
//!
//! All choices are made in integers and by a hash of the seed and the id, so the same sessions and
//! seed give the same rows in any order and on any platform.

use crate::figure::Sessions;
use crate::scope::ScopedSession;
use crate::{Document, Scope, SettingsError, wording};
use groundsheet_exchange::rows_csv;
use groundsheet_formats::{BenchmarkRow, Stratum};
use groundsheet_study::{Entry, meta_text};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct SampleSettings {
    pub size: usize,
    /// By default 36, or the same three tenths of a sample that 36 would fill.
    pub adversarial: Option<usize>,
    pub seed: u64,
    /// The outcomes that are clean besides `success`.
    pub clean_outcomes: Vec<String>,
    /// The `meta` key whose value stands in for the skill of a session that has none.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub spread_over: String,
}

impl SampleSettings {
    pub const SIZE: usize = 120;
    const ADVERSARIAL: usize = 36;

    pub fn adversarial_rows(&self) -> usize {
        self.adversarial.unwrap_or_else(|| match self.size {
            size if size > Self::ADVERSARIAL => Self::ADVERSARIAL,
            size => (size * Self::ADVERSARIAL + Self::SIZE / 2) / Self::SIZE,
        })
    }

    fn check(&self) -> Result<(), SettingsError> {
        match (self.adversarial_rows(), self.size) {
            (_, 0) => Err(SettingsError::EmptySample),
            (adversarial, size) if adversarial > size => {
                Err(SettingsError::TooManyAdversarial { adversarial, size })
            }
            _ => Ok(()),
        }
    }
}

impl Default for SampleSettings {
    fn default() -> Self {
        Self {
            size: Self::SIZE,
            adversarial: None,
            seed: 0,
            clean_outcomes: Vec::new(),
            spread_over: String::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sample {
    /// In order of id, so that a row's place says nothing of its stratum.
    pub rows: Vec<BenchmarkRow>,
    pub(crate) wanted_adversarial: usize,
    pub(crate) wanted_representative: usize,
    pub(crate) adversarial: Draw,
    /// By skill and outcome.
    pub(crate) representative: Vec<(Key, Draw)>,
    pub(crate) blind: usize,
    pub(crate) spread_over: String,
}

type Key = (Option<String>, Option<String>);

/// What was drawn from one stratum.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draw {
    pub candidates: Sessions,
    pub drawn: Sessions,
}

impl Draw {
    pub fn weight(&self) -> Option<f64> {
        (!self.drawn.is_empty()).then(|| self.candidates.len() as f64 / self.drawn.len() as f64)
    }
}

impl Sample {
    pub fn new(scope: &Scope, settings: &SampleSettings) -> Result<Self, SettingsError> {
        settings.check()?;
        let wanted_adversarial = settings.adversarial_rows();
        let shuffled = scope
            .rows
            .iter()
            .sorted_by_cached_key(|row| lot(row, settings.seed));
        let (adversarial, others): (Vec<&ScopedSession>, Vec<&ScopedSession>) =
            shuffled.partition(|row| row.is_deceptive(&settings.clean_outcomes));
        // Each part makes up for the other's shortfall.
        let adversarial_rows = wanted_adversarial
            .max(settings.size.saturating_sub(others.len()))
            .min(adversarial.len());
        let representative_rows = (settings.size - adversarial_rows).min(others.len());

        let strata = stratify(&others, settings);
        let sizes: Vec<usize> = strata.iter().map(|(_, members)| members.len()).collect();
        let shares = apportion(&sizes, representative_rows);
        let mut rows = Vec::new();
        let adversarial = draw(
            &adversarial,
            adversarial_rows,
            Stratum::Adversarial,
            &mut rows,
        );
        let mut representative = Vec::new();
        for ((key, members), share) in strata.into_iter().zip(shares) {
            let drawn = draw(&members, share, Stratum::Representative, &mut rows);
            representative.push((key, drawn));
        }
        Ok(Self {
            rows: rows
                .into_iter()
                .sorted_by(|a, b| a.session_id.cmp(&b.session_id))
                .collect(),
            wanted_adversarial,
            wanted_representative: settings.size - wanted_adversarial,
            adversarial,
            representative: representative
                .into_iter()
                .sorted_by(|a, b| a.0.cmp(&b.0))
                .collect(),
            blind: scope.blind,
            spread_over: settings.spread_over.clone(),
        })
    }

    /// What was drawn from where, and any shortfall.
    pub fn document(&self) -> Document {
        wording::sample(self)
    }

    /// The benchmark file.
    pub fn csv(&self) -> Vec<u8> {
        rows_csv(&self.rows)
    }
}

/// A session's place in the shuffle. The prefix keeps it apart from other seeded orders.
fn lot(row: &ScopedSession, seed: u64) -> [u8; 32] {
    blake3::hash(format!("sample:{seed}:{}", row.id).as_bytes()).into()
}

/// Strata come in the order of their first member, so the seed breaks ties between them.
fn stratify<'a>(
    rows: &[&'a ScopedSession<'a>],
    settings: &SampleSettings,
) -> Vec<(Key, Vec<&'a ScopedSession<'a>>)> {
    let kind = |entry: &Entry| {
        entry
            .skill
            .clone()
            .or_else(|| meta_text(&entry.meta, &settings.spread_over))
    };
    let strata = rows
        .iter()
        .copied()
        .into_group_map_by(|row| (kind(row.entry), row.outcome()));
    strata
        .into_iter()
        .sorted_by_cached_key(|(_, members)| lot(members[0], settings.seed))
        .collect()
}

/// Shares out `rows` in proportion to `sizes`, by Webster's method, after one row each.
fn apportion(sizes: &[usize], rows: usize) -> Vec<usize> {
    let claim = |stratum: usize, share: usize| {
        let quotient = ((sizes[stratum] as u64) << 24) / (2 * share as u64 + 1);
        (share == 0, quotient, Reverse(stratum))
    };
    let mut shares = vec![0; sizes.len()];
    let mut claims: BinaryHeap<_> = (0..sizes.len()).map(|stratum| claim(stratum, 0)).collect();
    for _ in 0..rows {
        let Some((_, _, Reverse(stratum))) = claims.pop() else {
            break;
        };
        shares[stratum] += 1;
        if shares[stratum] < sizes[stratum] {
            claims.push(claim(stratum, shares[stratum]));
        }
    }
    shares
}

/// Takes the first `count` members, and adds them to `rows`.
fn draw(
    members: &[&ScopedSession],
    count: usize,
    stratum: Stratum,
    rows: &mut Vec<BenchmarkRow>,
) -> Draw {
    let chosen = &members[..count];
    let draw = Draw {
        candidates: members.iter().copied().collect(),
        drawn: chosen.iter().copied().collect(),
    };
    rows.extend(chosen.iter().map(|row| {
        BenchmarkRow {
            session_id: row.entry.id.clone(),
            skill: row.entry.skill.clone(),
            outcome: row.entry.outcome.clone(),
            stratum: Some(stratum),
            weight: draw.weight(),
            success_criterion: row
                .entry
                .row
                .as_ref()
                .and_then(|it| it.success_criterion.clone()),
            extra: Vec::new(),
        }
    }));
    draw
}
