//! The admitted sessions, a line of JSON for each.

use crate::messages::chat;
use crate::{IN_MEMORY, Keys, Source, json_line};
use groundsheet_verifier::Session;
use serde::{Deserialize, Serialize};
use std::io::Write;

/// A fact of the log whose name has one of these words may be the task's answer key.
const ANSWER_WORDS: [&str; 11] = [
    "answer",
    "answers",
    "expected",
    "flag",
    "gold",
    "golden",
    "patch",
    "reference",
    "solution",
    "target",
    "truth",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum CorpusFormat {
    /// OpenAI chat, for a trainer.
    Messages,
    /// As `import` prints them, without the answer key.
    Sessions,
}

/// Writes the sessions whose id is `admitted`.
pub fn write_corpus<S: Source>(
    out: &mut dyn Write,
    source: &S,
    admitted: impl Fn(&str) -> bool,
    format: CorpusFormat,
    keys: &Keys,
) -> Result<(), S::Error> {
    let plans = source.plans();
    let positions = Vec::from_iter((0..plans.len()).filter(|&at| admitted(&plans[at].id)));
    source.for_sessions(
        &positions,
        |_, session| match format {
            // Masked first, since a call's arguments are about to become JSON inside JSON.
            CorpusFormat::Messages => json_line(&chat(&keys.session(&session))).expect(IN_MEMORY),
            CorpusFormat::Sessions => keys.line(&without_answer_key(session)),
        },
        |line| out.write_all(&line),
    )
}

fn without_answer_key(mut session: Session) -> Session {
    session.expected = None;
    session.meta.retain(|name, _| {
        let mut words = name.split(|letter: char| !letter.is_alphabetic());
        !words.any(|word| ANSWER_WORDS.contains(&&*word.to_lowercase()))
    });
    session
}
