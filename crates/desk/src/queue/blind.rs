//! Which sessions a rater labels without seeing what anyone else said.

use super::SessionSummary;
use groundsheet_formats::{Record, Stratum};
use groundsheet_labels::{FIRST_ROUND, RELABEL_ROUND};
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray, IntoStaticStr,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum BlindMode {
    /// The hard rows, and as many ordinary ones again, so that being blind tells nothing.
    #[default]
    Some,
    All,
    None,
}

impl BlindMode {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn from_name(name: &str) -> Option<Self> {
        Self::VARIANTS
            .iter()
            .copied()
            .find(|mode| mode.name() == name)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Round {
    #[default]
    First,
    /// The rater labels this share of their own sessions again, blind.
    Relabel {
        percent: usize,
        /// When the round began. What came before cannot be undone from within it.
        #[serde(default)]
        since: u64,
    },
}

impl Round {
    pub fn number(self) -> u32 {
        match self {
            Self::First => FIRST_ROUND,
            Self::Relabel { .. } => RELABEL_ROUND,
        }
    }
}

/// Independent shuffles from a row's one draw. If the draw that picked the decoys also ordered
/// the block, they would all stand at its head.
#[derive(Clone, Copy)]
pub(super) enum Shuffle {
    PickDecoys = 0,
    OrderBlind = 16,
    PickRelabel = 32,
    OrderRelabel = 48,
}

impl Shuffle {
    pub fn rank(self, row: &SessionSummary) -> u64 {
        row.draw.rotate_left(self as u32)
    }

    /// The first `wanted` of the candidates.
    fn pick(
        self,
        rows: &[SessionSummary],
        mut candidates: Vec<usize>,
        wanted: usize,
    ) -> Vec<usize> {
        if wanted > 0 {
            candidates.sort_by_key(|&position| self.rank(&rows[position]));
        }
        candidates.truncate(wanted);
        candidates
    }
}

/// Whether a record could put sessions in the blind set.
pub fn may_blind(record: &Record) -> bool {
    match record {
        Record::Benchmark(row) => row.stratum == Some(Stratum::Adversarial),
        other => matches!(other, Record::Event(_)),
    }
}

/// Whether the study has a benchmark that may be set apart from its other sessions. One of
/// adversarial rows alone may not, since to be in it would give the stratum away.
pub(super) fn benchmark_stands_apart(rows: &[SessionSummary]) -> bool {
    let is_ordinary =
        |row: &SessionSummary| row.in_benchmark && row.stratum != Some(Stratum::Adversarial);
    rows.iter().any(is_ordinary) && rows.iter().any(|row| !row.in_benchmark)
}

/// For each row, whether it is in the first round's blind set.
pub(super) fn blind_set(
    rows: &[SessionSummary],
    mode: BlindMode,
    doubted: impl Fn(usize) -> bool,
) -> Vec<bool> {
    if mode != BlindMode::Some {
        return vec![mode == BlindMode::All; rows.len()];
    }
    let is_hard =
        |position: usize| rows[position].stratum == Some(Stratum::Adversarial) || doubted(position);
    let mut chosen: Vec<bool> = (0..rows.len()).map(is_hard).collect();
    // A rater can see who is in the benchmark, so a decoy has to come from its hard row's side.
    let apart = benchmark_stands_apart(rows);
    for inside in [true, false] {
        let side = (0..rows.len()).filter(|&at| (apart && rows[at].in_benchmark) == inside);
        let (hard, ordinary): (Vec<usize>, Vec<usize>) = side.partition(|&at| chosen[at]);
        for position in Shuffle::PickDecoys.pick(rows, ordinary, hard.len()) {
            chosen[position] = true;
        }
    }
    // An audit's sessions were all admitted, and its rater knows that, so they need no decoys.
    for (chosen, row) in chosen.iter_mut().zip(rows) {
        *chosen |= row.is_audited;
    }
    chosen
}

/// For each row, whether it is in the relabel round: a share of those that the rater has
/// `labelled`, and whatever they have `relabelled` already.
pub(super) fn relabel_set(
    rows: &[SessionSummary],
    percent: usize,
    labelled: impl Fn(usize) -> bool,
    relabelled: impl Fn(usize) -> bool,
) -> Vec<bool> {
    let candidates: Vec<usize> = (0..rows.len())
        .filter(|&position| labelled(position))
        .collect();
    let wanted = (candidates.len() * percent).div_ceil(100);
    let mut chosen: Vec<bool> = (0..rows.len()).map(relabelled).collect();
    for position in Shuffle::PickRelabel.pick(rows, candidates, wanted) {
        chosen[position] = true;
    }
    chosen
}
