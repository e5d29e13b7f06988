//! The labels CSV: each rater's present label in each round.

use super::csv;
use groundsheet_labels::{Annotations, Log, Rating};
use groundsheet_study::Study;
use std::collections::{HashMap, HashSet};

const HEADER: [&str; 9] = [
    "session_id",
    "rater",
    "label",
    "blind",
    "round",
    "note",
    "tags",
    "time",
    "content_hash",
];

/// Rows keep their event's time and hash, so reading them beside the adjudication file changes no
/// label. Labels that joined nothing, or whose session has changed, are written too.
pub fn labels_csv(study: &Study) -> Vec<u8> {
    let sessions = study.entries.iter();
    let answers = study.answers.iter();
    let hashes: HashMap<&str, String> = answers
        .map(|answer| (&*answer.id, answer.content_hash()))
        .chain(sessions.map(|entry| (&*entry.id, entry.content_hash.clone())))
        .collect();
    let rows = study.log.session_ids().flat_map(|id| {
        let content_hash = hashes.get(id).map_or("", String::as_str);
        session_rows(&study.log, id, content_hash)
    });
    csv([HEADER.map(String::from)].into_iter().chain(rows))
}

type LabelCells = [String; HEADER.len()];

fn session_rows(log: &Log, id: &str, content_hash: &str) -> Vec<LabelCells> {
    let review = log.review(id, content_hash);
    let ratings: Vec<&Rating> = review.ratings.iter().chain(&review.stale).collect();
    let none = Annotations::default();
    let labelled = ratings.iter().map(|rating| {
        let own = review.annotations.get(&rating.rater).unwrap_or(&none);
        let label = [
            rating.label.name().to_owned(),
            rating.blind.to_string(),
            rating.round.to_string(),
        ];
        row(
            id,
            &rating.rater,
            label,
            own,
            rating.time,
            &rating.content_hash,
        )
    });
    // A note, or "keep out", counts even with no label. Its row is dated by the rater's last act.
    let raters: HashSet<&String> = ratings.iter().map(|rating| &rating.rater).collect();
    let acts = log.standing(id);
    let last_acts: HashMap<_, _> = acts.map(|act| (log.rater_name(&act.rater), act)).collect();
    let unlabelled = review.annotations.iter().filter_map(|(rater, own)| {
        let is_due = !(raters.contains(rater) || own.note.is_empty() && own.tags.is_empty());
        let act = last_acts.get(rater.as_str()).filter(|_| is_due)?;
        Some(row(
            id,
            rater,
            Default::default(),
            own,
            act.time,
            &act.content_hash,
        ))
    });
    labelled.chain(unlabelled).collect()
}

fn row(
    id: &str,
    rater: &str,
    [label, blind, round]: [String; 3],
    own: &Annotations,
    time: u64,
    content_hash: &Option<String>,
) -> LabelCells {
    let tags: Vec<&str> = own.tags.iter().map(String::as_str).collect();
    [
        id.to_owned(),
        rater.to_owned(),
        label,
        blind,
        round,
        own.note.clone(),
        tags.join(";"),
        if time == 0 {
            String::new()
        } else {
            time.to_string()
        },
        content_hash.clone().unwrap_or_default(),
    ]
}
