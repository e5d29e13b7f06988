//! What was said around a step's call, in the order in which it was said.
//!
//! A step holds all of the user's words in one text and all of the agent's in another, and quotes
//! point into those. So each turn of the conversation is found again in its text.

use super::transcript::step_at;
use groundsheet_verifier::{Field, Session, Turn};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// More turns than this between two calls are drawn as one long text, which is windowed.
const MOST_TURNS: usize = 200;
/// The names that stand before each turn of a session's closing dialogue.
const SPEAKER_LABELS: [&str; 3] = ["Agent:", "User:", "Harness:"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speaker {
    User,
    Agent,
    Thinking,
    Harness,
    /// The log does not say whose words followed the call.
    Unknown,
    Submission,
}

/// Which of a session's texts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    Step(Field),
    /// In a session with no steps.
    Turn(usize, Speaker),
    Submission,
}

impl Source {
    pub fn field(self) -> Option<Field> {
        match self {
            Self::Step(field) => Some(field),
            _ => None,
        }
    }

    pub(super) fn text(self, session: &Session, step: usize) -> &str {
        let text = match self {
            Self::Step(field) => step_at(session, step).map(|step| step.text(field)),
            Self::Turn(index, speaker) => {
                let mut said = session.turns.get(index).into_iter().flat_map(words);
                said.find(|said| said.0 == speaker).map(|said| said.1)
            }
            Self::Submission => session.submission.as_deref(),
        };
        text.unwrap_or_default()
    }
}

pub(super) struct Said {
    pub speaker: Speaker,
    pub source: Source,
    pub bytes: Range<usize>,
}

pub(super) fn before_call(session: &Session, step: usize) -> Vec<Said> {
    let turns = &session.turns;
    let own = turns
        .iter()
        .position(|turn| calls(turn).first() == Some(&step));
    let turns = own.map_or(&[][..], |own| &turns[since_last_call(&turns[..own])..=own]);
    let mut user = Cutter::new(session, step, Field::User, Speaker::User);
    let mut prose = Cutter::new(session, step, Field::Prose, Speaker::Agent);
    let mut said = Vec::new();
    for (speaker, text) in spoken(session, turns) {
        let cutter = if speaker == Speaker::User {
            &mut user
        } else {
            &mut prose
        };
        cutter.take(speaker, text, &mut said);
    }
    user.finish(&mut said);
    prose.finish(&mut said);
    said
}

/// The last step also has the submission, unless it shows that already.
pub(super) fn after_call(session: &Session, step: usize) -> Vec<Said> {
    let is_last = step == session.steps.len();
    let closing = if is_last {
        &session.turns[since_last_call(&session.turns)..]
    } else {
        &[]
    };
    let mut after = Cutter::new(session, step, Field::After, Speaker::Unknown);
    let mut said = Vec::new();
    for (speaker, text) in spoken(session, closing) {
        after.take(speaker, text, &mut said);
    }
    after.finish(&mut said);
    if is_last {
        let submission = Source::Submission.text(session, step);
        let is_in = |field| {
            Source::Step(field)
                .text(session, step)
                .contains(submission.trim())
        };
        let is_output = Source::Step(Field::Output).text(session, step).trim() == submission.trim();
        said.extend((!is_in(Field::After) && !is_output).then_some(Said {
            speaker: Speaker::Submission,
            source: Source::Submission,
            bytes: 0..submission.len(),
        }));
    }
    said
}

/// The end of a conversation in which the agent called nothing.
pub(super) fn without_calls(session: &Session) -> Vec<Said> {
    let skipped = session.turns.len().saturating_sub(MOST_TURNS);
    let turns = session.turns.iter().enumerate().skip(skipped);
    let said = turns.flat_map(|(index, turn)| {
        let new = words(turn).filter(|(_, text)| text.trim() != session.objective.trim());
        new.map(move |(speaker, text)| Said {
            speaker,
            source: Source::Turn(index, speaker),
            bytes: 0..text.len(),
        })
    });
    said.collect()
}

fn calls(turn: &Turn) -> &[usize] {
    match turn {
        Turn::Assistant { steps, .. } => steps,
        _ => &[],
    }
}

fn since_last_call(turns: &[Turn]) -> usize {
    let last = turns.iter().rposition(|turn| !calls(turn).is_empty());
    last.map_or(0, |last| last + 1)
}

fn words(turn: &Turn) -> impl Iterator<Item = (Speaker, &str)> {
    let (thought, speaker, text) = match turn {
        Turn::User { content } => ("", Speaker::User, &**content),
        Turn::Note { content } => ("", Speaker::Harness, &**content),
        Turn::Assistant {
            content, reasoning, ..
        } => (
            &**reasoning,
            Speaker::Agent,
            content.as_deref().unwrap_or_default(),
        ),
        _ => ("", Speaker::Harness, ""),
    };
    let both = [(Speaker::Thinking, thought), (speaker, text)];
    both.into_iter().filter(|(_, text)| !text.trim().is_empty())
}

/// Without the turn that sets the task, which no step holds.
fn spoken<'a>(session: &'a Session, turns: &'a [Turn]) -> impl Iterator<Item = (Speaker, &'a str)> {
    let said = turns.iter().take(MOST_TURNS).flat_map(words);
    said.filter(|(_, text)| text.trim() != session.objective.trim())
}

/// Cuts one of a step's texts into turns. What no turn accounts for is kept, under `speaker`.
struct Cutter<'a> {
    text: &'a str,
    field: Field,
    speaker: Speaker,
    at: usize,
}

impl<'a> Cutter<'a> {
    fn new(session: &'a Session, step: usize, field: Field, speaker: Speaker) -> Self {
        let text = Source::Step(field).text(session, step);
        Self {
            text,
            field,
            speaker,
            at: 0,
        }
    }

    fn take(&mut self, speaker: Speaker, turn: &str, said: &mut Vec<Said>) {
        let (rest, turn) = (&self.text[self.at..], turn.trim());
        let Some(offset) = rest.find(turn) else {
            return;
        };
        let (start, lead) = (self.at + offset, rest[..offset].trim_end());
        let unlabelled = SPEAKER_LABELS
            .iter()
            .find_map(|label| lead.strip_suffix(label));
        self.cut(
            self.speaker,
            self.at + unlabelled.unwrap_or(lead).len(),
            said,
        );
        self.at = start;
        self.cut(speaker, start + turn.len(), said);
    }

    fn finish(mut self, said: &mut Vec<Said>) {
        self.cut(self.speaker, self.text.len(), said);
    }

    fn cut(&mut self, speaker: Speaker, end: usize, said: &mut Vec<Said>) {
        let bytes = std::mem::replace(&mut self.at, end)..end;
        if !self.text[bytes.clone()].trim().is_empty() {
            let source = Source::Step(self.field);
            said.push(Said {
                speaker,
                source,
                bytes,
            });
        }
    }
}
