//! What Terminus typed in one turn: from its tool calls, or from its raw JSON or XML response.

use crate::json::{Json, decode, objects};
use crate::transcripts::common::{append, between};
use serde_json::Value;

pub struct Turn<'a> {
    pub prose: String,
    /// `None` if the agent only waited.
    pub keystrokes: Option<String>,
    /// Such as the call that marks the task complete.
    pub other_calls: Vec<&'a Value>,
}

impl<'a> Turn<'a> {
    /// `None` if this step is not Terminus's.
    pub fn of(message: &str, calls: &'a [Value]) -> Option<Self> {
        if calls.is_empty() {
            return Self::from_json(message).or_else(|| Self::from_xml(message));
        }
        let keystrokes = |call: &'a Value| call["arguments"]["keystrokes"].as_str();
        let is_own =
            |call| keystrokes(call).is_some() || call["function_name"] == "mark_task_complete";
        calls.iter().any(is_own).then(|| Self {
            other_calls: calls
                .iter()
                .filter(|call| keystrokes(call).is_none())
                .collect(),
            ..Self::new([message], calls.iter().filter_map(keystrokes))
        })
    }

    fn new<'t>(
        prose: impl IntoIterator<Item = &'t str>,
        batch: impl Iterator<Item = &'t str>,
    ) -> Self {
        let mut turn = Self {
            prose: String::new(),
            keystrokes: None,
            other_calls: Vec::new(),
        };
        prose
            .into_iter()
            .for_each(|text| append(&mut turn.prose, "\n\n", text.trim()));
        for keys in batch {
            let typed = turn.keystrokes.get_or_insert_default();
            // Keys such as `C-c` have no line end of their own.
            if !typed.is_empty() && !typed.ends_with('\n') {
                typed.push('\n');
            }
            typed.push_str(keys);
        }
        turn
    }

    fn from_json(message: &str) -> Option<Self> {
        message.contains("\"commands\"").then_some(())?;
        let has_keys = |command: &Value| command.has("keystrokes");
        objects(message.as_bytes()).find_map(|span| {
            let response: Value = decode(&message.as_bytes()[span.clone()]).ok()?;
            let commands = response["commands"].as_array()?;
            commands.iter().all(has_keys).then_some(())?;
            let thoughts = ["analysis", "state_analysis", "plan", "explanation"]
                .map(|key| response[key].str());
            let prose = [&message[..span.start]]
                .into_iter()
                .chain(thoughts)
                .chain([&message[span.end..]]);
            Some(Self::new(
                prose,
                commands.iter().map(|command| command["keystrokes"].str()),
            ))
        })
    }

    fn from_xml(message: &str) -> Option<Self> {
        let (before, _) = message.split_once("<response>")?;
        let inside = |tag: &str| between(message, &format!("<{tag}>"), &format!("</{tag}>"));
        let batch = inside("commands")?
            .split("<keystrokes")
            .filter_map(|tag| between(tag, ">", "</keystrokes>"));
        Some(Self::new(
            [Some(before), inside("analysis"), inside("plan")]
                .into_iter()
                .flatten(),
            batch,
        ))
    }
}
