//! A person's edit of a score is that person's label. The scorer's own word is in the history.

use super::Survey;
use super::scores::passes;
use crate::file::Sink;
use crate::json::Json;
use groundsheet_labels::{Action, Event, FIRST_ROUND, Label};
use groundsheet_verifier::Session;
use serde_json::Value;

/// The rater of an edit that names no author.
const UNNAMED: &str = "Inspect";

/// Puts back each score as its scorer gave it, and returns the latest edit of each one's value.
pub fn undo(scores: &mut Value) -> Vec<(String, Value)> {
    let mut edits = Vec::new();
    let Some(scores) = scores.as_object_mut() else {
        return edits;
    };
    scores.retain(|scorer, score| {
        let history = score["history"].list();
        let Some(first) = history.first() else {
            return true;
        };
        // A score that a person added has no original.
        let original = (history.len() > 1 && first["provenance"].is_null()).then(|| first.clone());
        let later = history[usize::from(original.is_some())..].iter();
        let edit = later
            .rev()
            .find(|edit| edit.get("value").is_some_and(|it| it != "UNCHANGED"));
        edits.extend(edit.map(|edit| (scorer.clone(), edit.clone())));
        original.map(|original| *score = original).is_some()
    });
    edits
}

/// A pass admits a session, so it counts only from a named person, and not on an invalidated sample.
pub fn labels(
    edits: Vec<(String, Value)>,
    session: &Session,
    is_invalid: bool,
    survey: Option<&Survey>,
    sink: &mut Sink,
) -> Vec<Event> {
    let mut events = Vec::new();
    let hash = (!edits.is_empty()).then(|| session.content_hash());
    for (scorer, edit) in edits {
        let author = edit["provenance"]["author"].id();
        let label = match passes(&scorer, &edit["value"], survey, &session.id, sink) {
            Some(true) if author.is_none() || is_invalid => continue,
            Some(true) => Label::Pass,
            Some(false) => Label::Fail,
            None => Label::Ambiguous,
        };
        let rater = author.unwrap_or_else(|| UNNAMED.to_owned());
        let label = Action::Label {
            label,
            round: FIRST_ROUND,
            blind: false,
        };
        let note = edit["provenance"]["reason"]
            .id()
            .map(|text| Action::Note { text });
        events.extend([label].into_iter().chain(note).map(|action| Event {
            session_id: session.id.clone(),
            time: 0,
            rater: rater.clone(),
            content_hash: hash.clone(),
            action,
        }));
    }
    events
}
