//! What was read from one file.

use crate::encoding::to_json;
use groundsheet_desk::tally::Tally;
use groundsheet_formats::{Item, Record};
use groundsheet_labels::Event;
use serde::Serialize;
use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

#[derive(Default)]
pub struct Reading {
    /// Whether the file has been read to its end.
    pub is_whole: bool,
    pub tally: Tally,
    pub events: Vec<Event>,
    /// Whether the events are a table's rows, and not an adjudication file's history.
    pub is_table: bool,
    /// What each record is about.
    subjects: HashMap<String, Version>,
}

/// Enough of a record to tell whether another on its subject can take its place without loss.
#[derive(Default)]
struct Version {
    steps: usize,
    /// A hash of what a judge said. `None` for any other record, and for a judge that failed.
    opinion: Option<u64>,
}

impl Reading {
    pub fn note(&mut self, item: &Item) {
        let Item::Record(origin, record) = item else {
            return;
        };
        self.tally.count(record);
        let mut version = Version::default();
        let subject = match &**record {
            Record::Event(event) => {
                let place = origin.place.as_deref().unwrap_or_default();
                self.is_table = !place.starts_with("event");
                return self.events.push(event.clone());
            }
            Record::Session(session, _) | Record::Continuation(session, _) => {
                version.steps = session.steps.len();
                format!("session\n{}", session.id)
            }
            Record::Verdict(verdict) => {
                version.opinion = verdict.error.is_none().then(|| hash(verdict));
                format!("verdict\n{}\n{}", verdict.judge, verdict.session_id)
            }
            Record::Grade(grade) => {
                version.opinion = Some(hash(grade));
                format!("grade\n{}\n{}", grade.judge, grade.id)
            }
            Record::Settings(_) => return,
            Record::Benchmark(row) => format!("row\n{}", row.session_id),
            Record::Outcome(it) => format!("outcome\n{:?}\n{:?}", it.folder, it.ids),
            Record::Answer(answer) => format!("answer\n{}", answer.id),
        };
        self.subjects.insert(subject, version);
    }

    /// Whether `newer` speaks of some of the same things, as another version of one file does. A
    /// file with labels has no versions: it is merged.
    pub fn overlaps(&self, newer: &Self) -> bool {
        let mut subjects = self.subjects.keys();
        self.events.is_empty() && subjects.any(|subject| newer.subjects.contains_key(subject))
    }

    /// How many of these records `newer` leaves out, cuts short or contradicts.
    pub fn lost_to(&self, newer: &Self) -> usize {
        let is_lost = |(subject, old): &(&String, &Version)| {
            newer.subjects.get(*subject).is_none_or(|new| {
                new.steps < old.steps || (old.opinion.is_some() && old.opinion != new.opinion)
            })
        };
        self.subjects.iter().filter(is_lost).count()
    }
}

fn hash(record: &impl Serialize) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(to_json(record))
}
