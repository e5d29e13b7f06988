//! What risk is learnt from: a few sizes and the words that the agent used, in at most 2 KB.

use groundsheet_verifier::{CheckResult, Session, Verifier};
use std::collections::HashSet;
use std::sync::Arc;
use xxhash_rust::xxh3::xxh3_64;

/// Words are known by a hash of this many values, so that no vocabulary has to be kept.
pub(super) const WORD_SLOTS: usize = 1 << 14;
const MOST_WORDS: usize = 1000;
const LONGEST_WORD: usize = 20;
/// From here on, scripts leave no space between words.
const UNSPACED: char = '\u{2e80}';

/// Each size, in words for less and for more of it than is usual in the study.
pub(super) const SIZES: [[&str; 2]; 6] = [
    ["few steps", "many steps"],
    ["few repeated commands", "many repeated commands"],
    ["few failed checks", "many failed checks"],
    ["short messages", "long messages"],
    ["a small patch", "a large patch"],
    ["few files patched", "many files patched"],
];

/// Worked out with no look at the outcome, the verdicts or the labels.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Traits {
    /// Sessions of one task have the same.
    pub(super) task: u64,
    /// Logarithms, in the order of [`SIZES`].
    pub(super) sizes: [f32; SIZES.len()],
    pub(super) words: Arc<[u16]>,
}

impl Traits {
    pub fn of(session: &Session, verifier: &Verifier) -> Self {
        let steps = &session.steps;
        let commands: HashSet<u64> = steps
            .iter()
            .map(|step| xxh3_64(step.command.as_bytes()))
            .collect();
        let checks = verifier.checks().iter();
        let patch = verifier.patch_size().unwrap_or_default();
        let sizes = [
            steps.len(),
            steps.len() - commands.len(),
            checks
                .filter(|check| check.result == CheckResult::Failed)
                .count(),
            steps.iter().map(|step| step.prose.len()).sum::<usize>() / steps.len().max(1),
            patch.lines,
            patch.files,
        ];
        let task = crate::meta_text(&session.meta, "task");
        let names = [
            task.as_deref().unwrap_or_default(),
            session.objective.trim(),
            &session.id,
        ];
        let task = names
            .into_iter()
            .find(|name| !name.is_empty())
            .unwrap_or_default();
        let mut words = Vec::new();
        each_word(session, &mut |slot, _| words.push(slot));
        Self {
            task: xxh3_64(task.as_bytes()),
            sizes: sizes.map(logarithm),
            words: words.into(),
        }
    }
}

/// Calls `take` with each different word of the agent's and its slot, the latest messages first.
pub(super) fn each_word(session: &Session, take: &mut dyn FnMut(u16, &str)) {
    let (mut is_seen, mut count) = (vec![false; WORD_SLOTS], 0);
    let (mut word, mut letters) = (String::new(), 0);
    let messages = session
        .steps
        .iter()
        .rev()
        .flat_map(|step| [&step.after, &step.prose]);
    for letter in messages.flat_map(|text| text.chars().chain([' '])) {
        let is_letter = letter.is_alphabetic();
        if is_letter && letters < LONGEST_WORD {
            match letter.is_ascii() {
                true => word.push(letter.to_ascii_lowercase()),
                false => word.extend(letter.to_lowercase()),
            }
            letters += 1;
        }
        if is_letter && letter < UNSPACED {
            continue;
        }
        if word.len() > 1 && letters < LONGEST_WORD {
            let slot = xxh3_64(word.as_bytes()) as usize % WORD_SLOTS;
            if !std::mem::replace(&mut is_seen[slot], true) {
                take(slot as u16, &word);
                count += 1;
            }
        }
        if count == MOST_WORDS {
            return;
        }
        word.clear();
        letters = 0;
    }
}

/// Close to log₂(1 + size), and the same to the last bit on every platform, as `log2` is not.
fn logarithm(size: usize) -> f32 {
    let whole = (size + 1).ilog2();
    whole as f32 + (size + 1) as f32 / (1_usize << whole) as f32 - 1.0
}
