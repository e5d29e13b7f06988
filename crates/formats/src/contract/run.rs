//! What a verdict's `run` says of the judge, as opposed to the one session that it was run on.

use crate::json::Json;
use crate::table::is_among;
use groundsheet_verifier::{JudgeSetup, content_hash};
use serde_json::Value;
use std::collections::BTreeSet;

/// Another value of a setting with one of these words in its name makes another judge. Seeds, limits
/// and hashes of the input are not among them: they may differ from one session to the next.
const SETTINGS: &str = "adapter backend checkpoint deployment digest effort engine instructions \
    model prompt provider quantization revision rubric samples served temperature template";
/// With one of these as well, it is a measure of one request, as `prompt_tokens` is.
const MEASURES: &str = "chars cost count duration latency length ms seconds time tokens usage";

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
    state("name", run["name"].text());
    for (name, value) in run.as_object().into_iter().flatten() {
        if is_setting(name) {
            state(name, value.text());
            continue;
        }
        for (inner, value) in value.as_object().into_iter().flatten() {
            let name = format!("{name}.{inner}");
            if is_setting(&name) {
                state(&name, value.text());
            }
        }
    }
    // An alias, or a server that ignores the name, can put another model behind the same `model`.
    let served = run["calls"].list().iter().map(|it| it["served_by"].str());
    let served: BTreeSet<&str> = served.filter(|model| !model.is_empty()).collect();
    state("served_by", Vec::from_iter(served).join(", "));
    setup
}

/// Its words may be joined as in `prompt_hash` or `promptHash`.
fn is_setting(name: &str) -> bool {
    let spaced = name.chars().flat_map(|letter| {
        let gap = letter.is_ascii_uppercase().then_some('_');
        gap.into_iter().chain([letter.to_ascii_lowercase()])
    });
    let name = String::from_iter(spaced);
    let has = |list| name.split(['_', '-', '.']).any(|word| is_among(list, word));
    has(SETTINGS) && !has(MEASURES)
}

#[cfg(test)]
mod tests {
    use super::judge_setup;
    use serde_json::json;

    #[test]
    fn settings_count_under_any_name_and_measures_do_not() {
        let run = json!({
            "modelId": "m", "prompt_sha": "1", "config": {"rubric": "r", "seed": 1},
            "prompt_tokens": 9, "usage": {"prompt": 9}, "request_id": "q",
        });
        let setup = judge_setup(&json!({"run": run}));
        let names = Vec::from_iter(setup.keys());
        assert_eq!(names, ["config.rubric", "modelId", "prompt_sha"]);
        assert_eq!(judge_setup(&json!({"run": setup})), setup);
    }
}
