//! Hashes that name what a rater or a judge saw. Users store them, so a version never changes.

use crate::{Session, Turn, mask};
use foldhash::HashSet;
use std::borrow::Cow;

impl Session {
    /// `v2:OLD-NEW`. `NEW` covers the task, the steps, the submission and the dialogue, with keys
    /// masked, so that a masked copy is the same content. `OLD` is the digest of `v1`, which covered
    /// only the objective, the commands and the outputs; stored `v1` labels are compared with it.
    pub fn content_hash(&self) -> String {
        let steps = self.steps.iter();
        let texts = steps.flat_map(|step| [step.command.as_str(), &step.full_output]);
        let actions = [self.objective.as_str()].into_iter().chain(texts);
        let old = digest(actions.clone());
        let masked = Vec::from_iter(actions.map(mask));
        let actions = match masked.iter().all(|it| matches!(it, Cow::Borrowed(_))) {
            true => old.clone(),
            false => digest(masked.iter().map(|it| &**it)),
        };
        let exit_codes = self.steps.iter().map(|step| step.exit_code);
        let exit_codes = exit_codes.map(|code| code.map_or(String::new(), |it| it.to_string()));
        let exit_codes = Vec::from_iter(exit_codes).join(",");
        let said = Vec::from_iter(self.said().map(mask));
        let turns = Vec::from_iter(self.turns.iter().flat_map(texts_of).map(mask));
        // Turns mostly repeat the steps' words, and how a log splits them up is no part of the content.
        let known: HashSet<&str> = said
            .iter()
            .chain(&masked[..1])
            .flat_map(|it| lines(it))
            .collect();
        let unsaid = turns
            .iter()
            .flat_map(|it| lines(it))
            .filter(|it| !known.contains(it));
        let dialogue = said.iter().map(|it| it.trim()).chain(unsaid);
        let new = digest([&*actions, &exit_codes].into_iter().chain(dialogue));
        format!("v2:{old}-{new}")
    }

    fn said(&self) -> impl Iterator<Item = &str> {
        let framing = [&self.system, &self.submission].map(|it| it.as_deref().unwrap_or_default());
        let steps = self.steps.iter();
        let around = steps.flat_map(|step| [step.user.as_str(), &step.prose, &step.after]);
        framing.into_iter().chain(around)
    }
}

fn texts_of(turn: &Turn) -> [&str; 2] {
    match turn {
        Turn::System { content }
        | Turn::Developer { content }
        | Turn::User { content }
        | Turn::Note { content } => [content, ""],
        Turn::Assistant {
            content, reasoning, ..
        } => [reasoning, content.as_deref().unwrap_or_default()],
        Turn::Tool { .. } => ["", ""],
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(str::trim).filter(|line| !line.is_empty())
}

/// A versioned hash of any texts.
pub fn content_hash<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    format!("v1:{}", digest(texts))
}

/// Each text is prefixed by its length, so that no two lists collide.
fn digest<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    // Only a long stretch is hashed with vector instructions.
    let mut bytes = Vec::new();
    for text in texts {
        bytes.extend_from_slice(&(text.len() as u64).to_le_bytes());
        bytes.extend_from_slice(text.as_bytes());
    }
    blake3::hash(&bytes).to_hex()[..32].to_owned()
}
