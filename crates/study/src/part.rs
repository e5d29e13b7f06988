//! What the join needs to know about a transcript: everything but its text.

use crate::trials::trial_of_step;
use groundsheet_formats::{Item, Origin, Record, session_of_saved_output};
use groundsheet_verifier::{Session, Step, Verdict};
use std::hash::Hash;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64};

/// Stands for one session or continuation, as it was read.
#[derive(Clone, Debug)]
pub struct Part {
    pub(crate) id: String,
    pub(crate) origin: Origin,
    pub(crate) continuation: Option<u32>,
    pub(crate) fingerprint: u128,
    /// Only in a trial of several steps: a hash of the objective, then one of each command.
    pub(crate) history: Vec<u64>,
    pub(crate) facts: Facts,
    /// Saves a second reading, where it is known early that a verdict will ask for it.
    pub content_hash: Option<String>,
    /// The verdicts that its log stores beside it.
    pub(crate) verdicts: Vec<Verdict>,
}

impl Part {
    /// Splits a session or a continuation from its text. Any other item is handed back.
    pub fn split(item: Item) -> Result<(Self, Session), Item> {
        let Item::Record(origin, record) = item else {
            return Err(item);
        };
        let (session, verdicts, continuation) = match *record {
            Record::Session(session, verdicts) => (session, verdicts, None),
            Record::Continuation(session, number) => (session, Vec::new(), Some(number)),
            _ => return Err(Item::Record(origin, record)),
        };
        let part = Self {
            id: session.id.clone(),
            history: trial_of_step(&origin.file).map_or(Vec::new(), |_| history(&session)),
            origin,
            continuation,
            fingerprint: fingerprint(&session),
            facts: Facts::of(&session),
            content_hash: None,
            verdicts,
        };
        Ok((part, session))
    }

    /// Whether it is only the whole text of an output that its session shows the start of.
    pub(crate) fn is_saved_output(&self) -> bool {
        session_of_saved_output(&self.origin.file).is_some()
    }

    pub fn is_continuation(&self) -> bool {
        self.continuation.is_some()
    }

    /// Whether this is the same text as another part, such as its own second reading.
    pub fn same_text(&self, other: &Self) -> bool {
        self.id == other.id && self.fingerprint == other.fingerprint
    }
}

/// The fields of a session that another file may supply.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Facts {
    pub success_criterion: Option<String>,
    pub skill: Option<String>,
    pub outcome: Option<String>,
}

impl Facts {
    fn of(session: &Session) -> Self {
        let stated = |field: &Option<String>| field.clone().filter(|text| !text.trim().is_empty());
        Self {
            success_criterion: stated(&session.success_criterion),
            skill: stated(&session.skill),
            outcome: stated(&session.outcome),
        }
    }

    pub fn fields(&self) -> [Option<&str>; 3] {
        [&self.success_criterion, &self.skill, &self.outcome].map(Option::as_deref)
    }
}

fn history(session: &Session) -> Vec<u64> {
    let commands = session.steps.iter().map(|step| &step.command);
    let texts = [&session.objective].into_iter().chain(commands);
    texts.map(|text| xxh3_64(text.as_bytes())).collect()
}

/// A hash of all but the id and the [`Facts`]. It is never stored, so it can be a fast one.
fn fingerprint(session: &Session) -> u128 {
    // No `..`: whoever adds a field has to decide whether it tells two sessions apart.
    let Session {
        id: _,
        success_criterion: _,
        skill: _,
        outcome: _,
        objective,
        anchors,
        system,
        submission,
        expected,
        meta: _,
        tools: _,
        steps,
        turns: _,
    } = session;
    let mut hasher = Xxh3Default::new();
    (objective, anchors, system, submission, expected).hash(&mut hasher);
    for step in steps {
        let Step {
            command,
            full_output,
            exit_code,
            prose,
            user,
            after,
            call: _,
        } = step;
        (command, full_output, exit_code, prose, user, after).hash(&mut hasher);
    }
    hasher.digest128()
}
