//! Where the words go that no call follows.

use super::{PARAGRAPH, append};
use groundsheet_verifier::{Session, Turn};

/// What the agent and the user said after the last call follows that call. With no calls, only the
/// task and the answer remain.
pub fn place(session: &mut Session, prose: String, user: &str, mut answer: Option<String>) {
    match session.steps.last_mut() {
        Some(step) if user.is_empty() => append(&mut step.after, PARAGRAPH, &prose),
        Some(step) => append(
            &mut step.after,
            PARAGRAPH,
            &closing_dialogue(&session.turns),
        ),
        None if !user.is_empty() => {
            append(&mut session.objective, PARAGRAPH, user);
            answer = answer.map(|_| prose);
        }
        None => {}
    }
    session.submission = session.submission.take().or(answer);
}

/// The turns after the last call, each under its speaker's name.
fn closing_dialogue(turns: &[Turn]) -> String {
    let calls = |turn: &Turn| matches!(turn, Turn::Assistant { steps, .. } if !steps.is_empty());
    let mut dialogue = String::new();
    let mut add = |speaker: &str, text: &str| {
        if !text.trim().is_empty() {
            append(
                &mut dialogue,
                PARAGRAPH,
                &format!("{speaker}: {}", text.trim()),
            );
        }
    };
    for turn in turns.rsplit(calls).next().unwrap_or_default() {
        match turn {
            Turn::User { content } => add("User", content),
            Turn::Note { content } => add("Harness", content),
            Turn::Assistant {
                content, reasoning, ..
            } => {
                add("Agent", reasoning);
                add("Agent", content.as_deref().unwrap_or_default());
            }
            _ => {}
        }
    }
    dialogue
}
