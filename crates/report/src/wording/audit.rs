//! What an audit drew, and what it shows.

use super::cells::{count, table};
use super::next::{PACK_AUDIT, step};
use super::{note, section};
use crate::audit::{Audit, AuditSample, Status};
use crate::{Cell, Document, Section};
use groundsheet_study::counted;

pub const AUDIT_METHOD: &str = "A simple random sample of the admitted sessions, labelled blind. A \
    session is bad unless every blind label on it is a pass and it is still admitted; bad ones \
    count although they have left the corpus. The bound is the one-sided Clopper-Pearson limit, \
    with its 5% risk shared among the audits of this corpus that were read.";

pub fn audit_sample(sample: &AuditSample) -> Document {
    let corpus = counted(sample.population, "admitted session");
    Document {
        title: "Audit".to_owned(),
        answer: format!("The audit draws {} of the {corpus}.", sample.rows.len()),
        next_step: Some(step(
            "Have them labelled blind, then export with this file and the labels among the input.",
            Some(PACK_AUDIT),
        )),
        ..Document::default()
    }
}

pub fn audit_statement(audit: &Audit) -> String {
    let (drawn, waiting) = (counted(audit.drawn, "session"), audit.waiting.len());
    let why_not = match (audit.upper_bound, audit.status) {
        (Some(bound), _) => {
            // Rounded up, so that it is still a bound.
            let (percent, bad) = ((1000.0 * bound).ceil() / 10.0, audit.bad.len());
            return format!(
                "At most {percent}% of this corpus is bad, with 95% confidence: a blind audit \
                 found {bad} bad in {drawn} drawn at random."
            );
        }
        (_, Status::StillBlind) => "some sessions are still blind to you".to_owned(),
        (_, Status::CorpusChanged) => {
            "the corpus, or the audit's file, has changed since the draw".to_owned()
        }
        _ => match audit.sighted.len() {
            0 => format!("a blind label is missing for {waiting} of its {drawn}"),
            sighted => format!(
                "a blind label is missing for {waiting} of its {drawn}, and sighted labels, as \
                 on {sighted} of those, do not count"
            ),
        },
    };
    format!("The audit gives no bound: {why_not}.")
}

pub fn details(audit: &Audit) -> Option<Section> {
    // Of another corpus, the counts would mean nothing.
    (audit.status <= Status::Unfinished).then(|| {
        let good = audit.drawn - audit.bad.len() - audit.waiting.len();
        let row = [Cell::new(good), count(&audit.bad), count(&audit.waiting)];
        let caption = format!(
            "{} of {}, with seed {}",
            audit.drawn,
            counted(audit.drawn_from, "session"),
            audit.seed
        );
        let columns = ["Good", "Bad", "Waiting for a blind label"];
        let blocks = [
            table(caption, &[], &columns, [row]).into(),
            note(AUDIT_METHOD),
        ];
        section(
            "Audit",
            "A random sample of the corpus, labelled blind",
            blocks,
        )
    })
}
