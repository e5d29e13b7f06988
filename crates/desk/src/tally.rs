//! What a file holds.

use crate::words::count;
use groundsheet_formats::Record;
use groundsheet_labels::{Action, Event, Log};
use groundsheet_study::Library;

use std::fmt;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// Each noun with its count, in the order first met.
    counts: Vec<(&'static str, usize)>,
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
            Record::Settings(_) => "gate setting",
        };
        self.add(noun, 1);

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
