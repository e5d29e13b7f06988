//! What a file holds.

use crate::words::count;
use groundsheet_formats::Record;
use groundsheet_labels::{Action, Event, Log};
use groundsheet_study::Library;
use std::collections::HashSet;
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Each noun with its count, in the order first met.
    counts: Vec<(&'static str, usize)>,
    identities: HashSet<String>,
}

impl Tally {
    pub fn count(&mut self, record: &Record) {
        let noun = match record {
            Record::Session(..) => "session",
            Record::Continuation(..) => "continuation",
            Record::Outcome(_) => "outcome",
            Record::Verdict(_) => "verdict",
            Record::Benchmark(_) => "benchmark row",
            Record::Event(event) => event_noun(event),
            Record::Answer(_) => "answer",
            Record::Grade(_) => "grade",
        };
        self.add(noun, 1);
        self.identities.extend(identity(record));
        if let Record::Session(_, verdicts) = record {
            self.add("verdict", verdicts.len());
        }
    }

    /// What a link or a pack of the `chosen` ids holds.
    pub fn of_share(
        library: &Library,
        log: &Log,
        chosen: impl Fn(&str) -> bool,
        blind: bool,
    ) -> Self {
        let entries = library.entries().iter().filter(|entry| chosen(&entry.id));
        let mut tally = Self::default();
        tally.add("whole session", entries.clone().count());
        tally.add(
            "answer",
            library
                .answers()
                .iter()
                .filter(|answer| chosen(&answer.id))
                .count(),
        );
        if !blind {
            tally.add("verdict", entries.map(|entry| entry.judged.len()).sum());
            library
                .rejoined(log)
                .events()
                .filter(|event| chosen(&event.session_id))
                .for_each(|event| tally.add(event_noun(event), 1));
        }
        tally
    }

    fn add(&mut self, noun: &'static str, number: usize) {
        match self.counts.iter_mut().find(|(known, _)| *known == noun) {
            Some((_, total)) => *total += number,
            None if number > 0 => self.counts.push((noun, number)),
            None => {}
        }
    }

    /// Whether both speak of some of the same things, as two versions of one file do.
    pub fn overlaps(&self, other: &Self) -> bool {
        !self.identities.is_disjoint(&other.identities)
    }

    pub fn is_empty(&self) -> bool {
        self.counts.is_empty()
    }
}

fn event_noun(event: &Event) -> &'static str {
    match event.action {
        Action::Label { .. } => "label",
        _ => "annotation",
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts: Vec<String> = self
            .counts
            .iter()
            .map(|&(noun, number)| count(number, noun))
            .collect();
        formatter.write_str(&counts.join(", "))
    }
}

/// What a record is about. Labels have none: a newer file adds to them and never replaces them.
fn identity(record: &Record) -> Option<String> {
    match record {
        Record::Session(session, _) | Record::Continuation(session, _) => {
            Some(format!("session\n{}", session.id))
        }
        Record::Verdict(verdict) => Some(format!(
            "verdict\n{}\n{}",
            verdict.judge, verdict.session_id
        )),
        Record::Benchmark(row) => Some(format!("row\n{}", row.session_id)),
        Record::Outcome(it) => Some(format!("outcome\n{:?}\n{:?}", it.folder, it.ids)),
        Record::Answer(answer) => Some(format!("answer\n{}", answer.id)),
        Record::Grade(grade) => Some(format!("grade\n{}\n{}", grade.judge, grade.id)),
        Record::Event(_) => None,
    }
}
