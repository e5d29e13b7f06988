//! How likely each session is to have failed, learnt from the study's own outcomes and labels.
//!
//! Tasks are dealt into eight folds by a hash, and each session is scored by a model that saw no
//! result of its task. So every score is a held-out one, and the order of the input changes none.

mod ridge;
mod standing;
mod traits;

pub use standing::RiskStanding;
pub use traits::Traits;

use crate::Entry;
use groundsheet_labels::{Decision, Label, Log};
use groundsheet_verifier::{Finding, FindingKind, Outcome, Session};
use itertools::Itertools;
use ridge::{Example, FOLDS, PerFold, Row};
use serde::{Deserialize, Serialize};
use std::array::from_fn;
use std::cmp::Reverse;
use std::collections::HashSet;
use strum::VariantArray;
use traits::{SIZES, WORD_SLOTS, each_word};
use xxhash_rust::xxh3::xxh3_64;

/// Bounds the time that learning takes. A larger study is sampled.
const MOST_EXAMPLES: usize = 4000;
/// What one standard deviation of a size, a finding and the constant count for, beside all of a
/// session's words, which count for 1.
const SIZE_SCALE: f32 = 0.18;
const FINDING_SCALE: f32 = 0.5;
const CONSTANT: f32 = 1.0;
const DENSE: usize = SIZES.len() + FindingKind::VARIANTS.len() + 1;
/// What moves the risk by less goes unmentioned.
const LEAST_PULL: f32 = 0.02;
const MOST_DRIVERS: usize = 3;
const NAMED_WORDS: usize = 4;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Risks {
    pub standing: RiskStanding,
    /// From 0 to 1, beside the entries. Empty unless the standing is usable.
    pub scores: Vec<f32>,
    model: Model,
}

/// Something that made a session's risk higher or lower than is usual in the study.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Driver {
    pub cause: String,
    pub raises: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Model {
    /// Each size's mean, and the factor that scales it.
    sizes: [(f32, f32); SIZES.len()],
    /// The share of the examples that failed.
    base: PerFold,
    weights: Vec<PerFold>,
    /// Those of the examples.
    tasks: HashSet<u64>,
}

impl Risks {
    /// The log must have each event under the id of its session.
    pub fn learn(entries: &[&Entry], log: &Log) -> Self {
        let has_failed = |entry: &Entry| match log
            .review_session(&entry.id, &entry.content_hash)
            .decision()
        {
            Decision::Labelled(Label::Pass) => Some(false),
            Decision::Labelled(Label::Fail) => Some(true),
            _ => Some(entry.recorded())
                .filter(|&it| it != Outcome::Unknown)
                .map(|it| it == Outcome::Failure),
        };
        let mut results = Vec::from_iter(
            (0..entries.len()).filter_map(|at| Some((at, has_failed(entries[at])?))),
        );
        results.sort_by_cached_key(|&(at, _)| xxh3_64(entries[at].id.as_bytes()));
        let rows = |scores: &[f32]| {
            let score = |at: usize| scores.get(at).copied().unwrap_or_default();
            Vec::from_iter(
                results
                    .iter()
                    .map(|&(at, failed)| (score(at), failed, entries[at].traits.task)),
            )
        };
        let mut risks = Self {
            standing: RiskStanding::count(&rows(&[])),
            ..Self::default()
        };
        if risks.standing.has_enough() {
            let examples = results
                .iter()
                .take(MOST_EXAMPLES)
                .map(|&(at, failed)| (entries[at], failed));
            risks.model = Model::fit(&examples.collect_vec());
            let scores = Vec::from_iter(entries.iter().map(|entry| risks.model.score(entry)));
            risks.standing.measure(&rows(&scores));
            risks.scores = if risks.standing.is_usable() {
                scores
            } else {
                Vec::new()
            };
        }
        risks
    }

    /// The strongest first. The words are named only if the session's text is given.
    pub fn drivers(&self, entry: &Entry, session: Option<&Session>) -> Vec<Driver> {
        if self.scores.is_empty() {
            return Vec::new();
        }
        let row = self.model.row(entry);
        let weight = |feature: usize| self.model.unseen(entry, self.model.weights[feature]);
        let sizes = SIZES
            .iter()
            .zip(&row.dense)
            .map(|(words, &value)| words[usize::from(value > 0.0)].to_owned());
        let findings = FindingKind::VARIANTS
            .iter()
            .map(|kind| kind.title().to_lowercase());
        let pull = |(feature, cause)| (weight(feature) * row.dense[feature], cause);
        let mut pulls = sizes.chain(findings).enumerate().map(pull).collect_vec();
        let of_words = self.model.unseen(entry, row.predict(&self.model.weights))
            - pulls.iter().map(|(pull, _)| pull).sum::<f32>();
        let mut named = Vec::new();
        if let Some(session) = session {
            let strength = |slot: u16| weight(DENSE + usize::from(slot)) * of_words.signum();
            each_word(session, &mut |slot, word| {
                named.push((strength(slot), format!("“{word}”")))
            });
        }
        let named = strongest(named, NAMED_WORDS)
            .map(|(_, word)| word)
            .join(", ");
        let words = if named.is_empty() {
            "the agent's wording".to_owned()
        } else {
            format!("words such as {named}")
        };
        pulls.push((of_words, words));
        let drivers = pulls.into_iter().map(|(pull, cause)| {
            (
                pull.abs(),
                Driver {
                    cause,
                    raises: pull > 0.0,
                },
            )
        });
        let drivers =
            strongest(drivers.collect(), MOST_DRIVERS).filter(|(pull, _)| *pull >= LEAST_PULL);
        drivers.map(|(_, driver)| driver).collect()
    }
}

/// As in `Raised by many steps and a large patch. Lowered by short messages.`
pub fn driver_sentences(drivers: &[Driver]) -> String {
    let sentence = |(verb, raises): (&str, bool)| {
        let causes = drivers
            .iter()
            .filter(|it| it.raises == raises)
            .map(|it| &it.cause)
            .join("; ");
        (!causes.is_empty()).then(|| format!("{verb} by {causes}."))
    };
    [("Raised", true), ("Lowered", false)]
        .into_iter()
        .filter_map(sentence)
        .join(" ")
}

fn strongest<T>(mut items: Vec<(f32, T)>, most: usize) -> impl Iterator<Item = (f32, T)> {
    let take = move || {
        let at = items.iter().position_max_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(items.swap_remove(at))
    };
    std::iter::from_fn(take).take(most)
}

fn fold(entry: &Entry) -> usize {
    (entry.traits.task % FOLDS as u64) as usize
}

impl Model {
    fn fit(examples: &[(&Entry, bool)]) -> Self {
        let mean = |value: &dyn Fn(&Entry) -> f32| {
            examples.iter().map(|(entry, _)| value(entry)).sum::<f32>() / examples.len() as f32
        };
        let sizes = from_fn(|size| {
            let usual = mean(&|entry| entry.traits.sizes[size]);
            let variance = mean(&|entry| {
                (entry.traits.sizes[size] - usual) * (entry.traits.sizes[size] - usual)
            });
            // A size that hardly varies must not be blown up.
            (usual, SIZE_SCALE / variance.sqrt().max(0.25))
        });
        let base = from_fn(|held_out| {
            let seen = examples.iter().filter(|(entry, _)| fold(entry) != held_out);
            (seen.clone().filter(|(_, failed)| *failed).count() + 1) as f32
                / (seen.count() + 2) as f32
        });
        let mut model = Self {
            sizes,
            base,
            weights: Vec::new(),
            tasks: examples
                .iter()
                .map(|(entry, _)| entry.traits.task)
                .collect(),
        };
        let examples = examples.iter().map(|&(entry, failed)| Example {
            row: model.row(entry),
            fold: fold(entry),
            target: base.map(|base| f32::from(failed) - base),
        });
        model.weights = ridge::fit(&examples.collect_vec(), DENSE + WORD_SLOTS);
        model
    }

    fn row<'a>(&self, entry: &'a Entry) -> Row<'a> {
        let sizes = entry
            .traits
            .sizes
            .iter()
            .zip(self.sizes)
            .map(|(size, (usual, scale))| (size - usual) * scale);
        let is_found = |kind| {
            entry
                .findings
                .iter()
                .any(|it| it.kind == kind && !it.rests_on_outcome)
        };
        let findings = FindingKind::VARIANTS
            .iter()
            .map(|&kind| f32::from(is_found(kind)) * FINDING_SCALE);
        Row {
            dense: sizes.chain(findings).chain([CONSTANT]).collect(),
            words: &entry.traits.words,
        }
    }

    /// The mean over the models that saw no result of the session's task.
    fn unseen(&self, entry: &Entry, values: PerFold) -> f32 {
        match self.tasks.contains(&entry.traits.task) {
            true => values[fold(entry)],
            false => values.iter().sum::<f32>() / FOLDS as f32,
        }
    }

    /// The regression is a logistic model's first Newton step from the base rate, and is read as one.
    fn score(&self, entry: &Entry) -> f32 {
        let [base, shift] = [self.base, self.row(entry).predict(&self.weights)]
            .map(|it| f64::from(self.unseen(entry, it)));
        let odds_against = (1.0 - base) / base * (-shift / (base * (1.0 - base))).exp();
        // Rounding also hides the last bits of `exp`, which differ between platforms.
        ((1e4 / (1.0 + odds_against)).round() / 1e4) as f32
    }
}

/// A key that puts the worst sessions first: those with tampering or a secret, which no risk can
/// speak for, then by risk, and then by the gravest finding.
pub fn concern(findings: &[Finding], risk: Option<f32>) -> impl Ord + use<> {
    let gravest = findings
        .first()
        .map_or(usize::MAX, |finding| finding.kind as usize);
    let alarm = gravest.min(FindingKind::Secret as usize + 1);
    (
        alarm,
        Reverse(risk.map(f32::to_bits)),
        gravest,
        Reverse(findings.len()),
    )
}
