//! Figures to sentences and tables. Every word of a [`Document`] is written here, once.

mod answer;
mod audit;
mod cells;
mod corpus;
mod errors;
mod governance;
mod holds;
mod humans;
mod next;
mod number;
mod pictures;
mod provenance;
mod quotes;
mod ranking;
mod risk;
mod sample;
mod trial;

pub use answer::{answer, finding};
pub use audit::{AUDIT_METHOD, audit_sample, audit_statement};
pub use corpus::corpus;
pub use next::for_report as next_step;
pub use provenance::provenance;
pub use sample::sample;

use crate::analysis::Reference;
use crate::provenance::Provenance;
use crate::{Block, Document, Report, Section};
use groundsheet_study::counted;
use std::borrow::Borrow;
use std::collections::HashMap;

pub fn report(report: &Report) -> Document {
    let audit = report.corpus.known().and_then(|it| it.audit.as_ref());
    let sections = [
        ranking::section(report),
        holds::section(report),
        risk::section(report),
        trial::section(report),
        governance::validation(report),
        audit.and_then(audit::details),
        errors::rates(report),
        errors::matrices(report),
        errors::skills(report),
        quotes::section(report),
        humans::section(&report.reliability),
        governance::corpus(report),
    ];
    Document {
        title: "Judge report".to_owned(),
        answer: answer(report),
        finding: Some(finding(report)),
        next_step: report.next_step.clone(),
        pictures: vec![
            pictures::judges(report),
            pictures::validation(report),
            pictures::corpus(&report.corpus),
        ],
        caveats: answer::caveats(report),
        sections: sections.into_iter().flatten().collect(),
    }
}

/// Where each judge stands in the ranking, so that every table lists them alike.
struct Order<'a>(HashMap<&'a str, usize>);

impl<'a> Order<'a> {
    fn of(report: &'a Report) -> Self {
        Self(report.ranking.order().zip(0..).collect())
    }

    fn place(&self, judge: &str) -> usize {
        self.0.get(judge).copied().unwrap_or(usize::MAX)
    }
}

fn section(title: &str, gist: &str, blocks: impl IntoIterator<Item = Block>) -> Section {
    Section {
        title: title.to_owned(),
        gist: gist.to_owned(),
        is_open: false,
        blocks: blocks.into_iter().collect(),
    }
}

fn note(text: &str) -> Block {
    Block::Note(text.to_owned())
}

fn reference(report: &Report) -> &str {
    match &report.reference {
        Reference::Human => "the human labels",
        Reference::Outcome => "the recorded outcomes",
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

pub fn first_ids(ids: &[impl Borrow<str>], at_most: usize) -> String {
    match ids.split_at(ids.len().min(at_most)) {
        (all, []) => all.join(", "),
        (first, rest) => format!("{} and {} more", first.join(", "), rest.len()),
    }
}

/// What qualifies anything that is made from this input.
fn input_caveats(provenance: &Provenance) -> impl Iterator<Item = String> {
    let unreadable = (provenance.unreadable_count > 0).then(|| {
        let places = counted(provenance.unreadable_count, "place");
        format!("The input could not be read in {places}; what is there counts nowhere.")
    });
    let shared = provenance.shared_names.iter().map(|shared| {
        format!(
            "The verdicts named {0} differ in {1}, so they are {2}, each validated on its own: \
             {3}. Alone, {0} means the first.",
            shared.name,
            shared.differ_in.join(", "),
            counted(shared.judges.len(), "judge"),
            first_ids(&shared.judges, 4),
        )
    });
    let blind = blind_caveat(provenance.blind_count);
    blind.into_iter().chain(unreadable).chain(shared)
}

fn blind_caveat(blind: usize) -> Option<String> {
    (blind > 0).then(|| {
        let sessions = counted(blind, "session");
        format!("Left out until you label them: {sessions} still blind to you.")
    })
}
