//! What a verdict's `run` says of the judge, as opposed to the one session that it was run on.

use crate::json::Json;
use groundsheet_verifier::{JudgeSetup, content_hash};
use serde_json::Value;
use std::collections::BTreeSet;

/// Another value of one of these makes another judge. Seeds, limits, token counts, times and
/// hashes of the input are not among them: they may differ from one session to the next.
const SETTINGS: [&str; 14] = [
    "backend",
    "digest_lines",
    "model",
    "name",
    "prompt",
    "prompt_hash",
    "prompt_version",
    "provider",
    "rubric",
    "rubric_hash",
    "rubric_version",
    "samples",
    "served_by",
    "temperature",
];

/// A longer value, such as the text of a prompt, is kept as its hash.
const LONGEST_VALUE: usize = 120;

pub fn judge_setup(verdict: &Value) -> JudgeSetup {
    let run = &verdict["run"];
    let mut setup = JudgeSetup::new();
    let mut state = |setting: &str, value: String| {
        let value = match value.len() {
            0 => return,
            1..=LONGEST_VALUE => value,
            _ => content_hash([value.as_str()]),
        };
        setup.insert(setting.to_owned(), value);
    };
    state("model", verdict["model"].text());
    if !run.is_object() {
        state("name", run.text());
        return setup;
    }
    for setting in SETTINGS {
        state(setting, run[setting].text());
    }
    // An alias, or a server that ignores the name, can put another model behind the same `model`.
    let served = run["calls"].list().iter().map(|it| it["served_by"].str());
    let served: BTreeSet<&str> = served.filter(|model| !model.is_empty()).collect();
    state("served_by", Vec::from_iter(served).join(", "));
    setup
}
