//! The conversation behind a session's steps: who spoke, in which order, and what was called.

use crate::{Session, Step, ToolKind};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::borrow::Cow;

/// A tool call as the agent made it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Call {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    pub tool: String,
    /// An object, or text for a tool that takes free text.
    pub arguments: Value,
    /// Set where the log says more about the tool than its name does.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<ToolKind>,
}

/// One message. Calls and results are named by their step, which counts from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "role", rename_all = "snake_case")]
pub enum Turn {
    System {
        content: String,
    },
    /// OpenAI's newer name for a system message.
    Developer {
        content: String,
    },
    User {
        content: String,
    },
    Assistant {
        /// `None` where the log has null or nothing, rather than empty text.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        content: Option<String>,
        #[serde(default, skip_serializing_if = "String::is_empty")]
        reasoning: String,
        /// The calls that it made.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        steps: Vec<usize>,
    },
    Tool {
        step: usize,
        /// What the agent was shown, where that is not the step's `full_output`. It is no evidence.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        content: Option<String>,
    },
    /// Words of neither the user nor the agent, such as a summary of a full context.
    Note {
        content: String,
    },
}

impl Session {
    /// Every message in its true order. A session that came as steps alone gets turns made of them.
    ///
    /// Each step is called exactly once, in order, and answered at most once, after its call. So
    /// `steps[step - 1]` is safe, and no output can be kept from a reader.
    pub fn conversation(&self) -> Cow<'_, [Turn]> {
        match self.turns_fit_steps() {
            true => Cow::Borrowed(&self.turns),
            false => Cow::Owned(self.turns_from_steps()),
        }
    }

    /// Whether `turns` is what [`conversation`](Self::conversation) promises.
    pub fn turns_fit_steps(&self) -> bool {
        let mut answered = Vec::with_capacity(self.steps.len());
        let in_order = self.turns.iter().all(|turn| match turn {
            Turn::Assistant { steps, .. } => steps.iter().all(|&step| {
                answered.push(false);
                step == answered.len()
            }),
            Turn::Tool { step, .. } => answered
                .get_mut(step.wrapping_sub(1))
                .is_some_and(|answered| !std::mem::replace(answered, true)),
            _ => true,
        });
        let is_shown = |(step, &answered): (&Step, &bool)| answered || step.full_output.is_empty();
        in_order
            && !self.turns.is_empty()
            && answered.len() == self.steps.len()
            && self.steps.iter().zip(&answered).all(is_shown)
    }

    fn turns_from_steps(&self) -> Vec<Turn> {
        let said = |text: &str| (!text.trim().is_empty()).then(|| text.to_owned());
        let assistant = |content, steps| Turn::Assistant {
            content,
            reasoning: String::new(),
            steps,
        };
        let system = self.system.as_deref().and_then(said);
        let mut turns = Vec::from_iter(system.map(|content| Turn::System { content }));
        turns.extend(said(&self.objective).map(|content| Turn::User { content }));
        for (step, number) in self.steps.iter().zip(1..) {
            turns.extend(said(&step.user).map(|content| Turn::User { content }));
            turns.push(assistant(said(&step.prose), vec![number]));
            turns.push(Turn::Tool {
                step: number,
                content: None,
            });
            turns.extend(said(&step.after).map(|content| Turn::Note { content }));
        }
        let answer = self.submission.as_deref().and_then(said);
        turns.extend(answer.map(|answer| assistant(Some(answer), Vec::new())));
        turns
    }

    /// Adds the parts that continue this session, without the prompt and task that each opens with.
    pub fn continue_with(&mut self, parts: impl IntoIterator<Item = Self>) {
        let mut parts = parts.into_iter().peekable();
        if parts.peek().is_some() {
            self.turns = self.take_turns();
        }
        for mut next in parts {
            let (turns, before) = (next.take_turns(), self.steps.len());
            let is_opening = |turn: &Turn| match turn {
                Turn::System { .. } | Turn::Developer { .. } => true,
                Turn::User { content } => *content == next.objective,
                _ => false,
            };
            for mut turn in turns.into_iter().skip_while(is_opening) {
                match &mut turn {
                    Turn::Assistant { steps, .. } => steps.iter_mut().for_each(|it| *it += before),
                    Turn::Tool { step, .. } => *step += before,
                    _ => {}
                }
                self.turns.push(turn);
            }
            self.steps.extend(next.steps);
            self.submission = next.submission.or(self.submission.take());
            self.expected = self.expected.take().or(next.expected);
            if self.tools.is_empty() {
                self.tools = next.tools;
            }
        }
    }

    fn take_turns(&mut self) -> Vec<Turn> {
        match self.turns_fit_steps() {
            true => std::mem::take(&mut self.turns),
            false => self.turns_from_steps(),
        }
    }
}
