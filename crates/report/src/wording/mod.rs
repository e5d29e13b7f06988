//! Figures to sentences and tables. Every word of a [`Document`] is written here, once.

mod answer;
mod cells;
mod corpus;
mod errors;
mod governance;
mod humans;
mod number;
mod provenance;
mod quotes;
mod ranking;
mod sample;
mod trial;

pub use answer::answer;
pub use corpus::corpus;
pub use provenance::provenance;
pub use sample::sample;

use crate::analysis::Reference;
use crate::provenance::Provenance;
use crate::{Block, Document, Report, Section};
use groundsheet_study::counted;
use std::sync::Arc;

pub fn report(report: &Report) -> Document {
    let sections = [
        ranking::section(report),
        trial::section(report),
        governance::validation(report),
        errors::rates(report),
        errors::matrices(report),
        errors::skills(report),
        quotes::section(report),
        humans::section(&report.reliability),
        governance::corpus(report),
    ];
    Document {
        title: "Judge report".to_owned(),
        answer: report.answer.clone(),
        caveats: answer::caveats(report),
        sections: sections.into_iter().flatten().collect(),
    }
}

fn section(title: &str, blocks: impl IntoIterator<Item = Block>) -> Section {
    Section {
        title: title.to_owned(),
        blocks: blocks.into_iter().collect(),
    }
}

fn note(text: &str) -> Block {
    Block::Note(text.to_owned())
}

fn reference(report: &Report) -> &str {
    match &report.reference {
        Reference::Human => "the human labels",
        Reference::Judge(name) => name,
    }
}

/// A caption for figures that depend on the reference.
fn against(report: &Report, subject: &str) -> String {
    let mark = if report.provisional {
        " (provisional)"
    } else {
        ""
    };
    format!("{subject} against {}{mark}", reference(report))
}

pub fn first_ids(ids: &[Arc<str>], at_most: usize) -> String {
    match ids.split_at(ids.len().min(at_most)) {
        (all, []) => all.join(", "),
        (first, rest) => format!("{} and {} more", first.join(", "), rest.len()),
    }
}

fn unreadable_caveat(provenance: &Provenance) -> Option<String> {
    (provenance.unreadable_count > 0).then(|| {
        let places = counted(provenance.unreadable_count, "place");
        format!("The input could not be read in {places}; what is there counts nowhere.")
    })
}

fn blind_caveat(blind: usize) -> Option<String> {
    (blind > 0).then(|| {
        let sessions = counted(blind, "session");
        format!("Left out until you label them: {sessions} still blind to you.")
    })
}
