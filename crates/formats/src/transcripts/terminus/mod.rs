//! Terminus, which types into a terminal and reads its screen. Its runs come as ATIF.

mod echo;
mod turn;

pub use turn::Turn;

use super::common::{Output, Transcript, append};
use crate::json::Json;
use echo::Typing;
use serde_json::Value;

const NEW_OUTPUT: &str = "New Terminal Output:";
/// Heads a screen that may show again what earlier ones did.
const WHOLE_SCREEN: &str = "Current Terminal Screen:";
const CONFIRMATION: &str = "Are you sure you want to mark the task as complete?";
const PARSING_ERRORS: &str = "Previous response had parsing errors:";
const TIMED_OUT: &str = "The previous command timed out";

/// Splits Terminus's first prompt into its instructions and the task. Any other is all task.
pub fn split_prompt(prompt: &str) -> (&str, &str) {
    let parts = prompt.rsplit_once("\nCurrent terminal state:");
    let parts = parts.and_then(|(before, _)| before.split_once("\nTask Description:\n"));
    parts.map_or(("", prompt), |(instructions, task)| {
        (instructions, task.trim())
    })
}

#[derive(Default)]
pub struct Terminal {
    typing: Typing,
}

impl Terminal {
    /// A batch of keystrokes and its screen make one step.
    pub fn follow(&mut self, turn: Turn, screens: Vec<String>, transcript: &mut Transcript) {
        transcript.say(&turn.prose);
        let has_step = turn.keystrokes.is_some() || !turn.other_calls.is_empty();
        if let Some(keystrokes) = turn.keystrokes {
            self.typing.add(&keystrokes);
            transcript.typed(&Value::Null, keystrokes);
        }
        for call in turn.other_calls {
            transcript.call(
                &Value::Null,
                call["function_name"].str(),
                &call["arguments"],
            );
        }
        if !has_step {
            return screens
                .iter()
                .for_each(|screen| self.wait(screen, transcript));
        }
        let mut text = String::new();
        for screen in &screens {
            append(&mut text, "\n", &self.output(screen).text);
        }
        transcript.result(&Value::Null, Output::plain(text));
    }

    /// What the screen shows while the agent types nothing is late output of its last command.
    /// An observation that is no screen has no command to belong to.
    pub fn wait(&mut self, observation: &str, transcript: &mut Transcript) {
        let observation = observation.split(CONFIRMATION).next().unwrap_or_default();
        match split_screen(observation) {
            Some(_) => transcript.more_output(self.output(observation)),
            None => transcript.prose(observation),
        }
    }

    fn output(&mut self, observation: &str) -> Output {
        if observation.starts_with(PARSING_ERRORS) {
            return Output::default().with_remark(observation);
        }
        let (feedback, screen, is_whole) =
            split_screen(observation).unwrap_or(("", observation, false));
        let timeout = feedback.lines().find(|line| line.starts_with(TIMED_OUT));
        Output::plain(self.typing.remove_echo(screen, is_whole))
            .with_remark(timeout.unwrap_or_default())
    }
}

/// The feedback above a screen, which may quote the agent, the screen, and whether it is whole.
fn split_screen(observation: &str) -> Option<(&str, &str, bool)> {
    let mut offset = 0;
    for line in observation.split_inclusive('\n') {
        let heading = line.trim_end();
        if heading == NEW_OUTPUT || heading == WHOLE_SCREEN {
            let (feedback, rest) = observation.split_at(offset);
            return Some((feedback, &rest[line.len()..], heading == WHOLE_SCREEN));
        }
        offset += line.len();
    }
    None
}
