//! A study as one gzipped file of JSON Lines: what a link or a pack carries.

use crate::gzip::Gzip;
use crate::keys::Dossier;
use crate::{Favour, IN_MEMORY, Keys, Source, adjudication, json_line};
use flate2::bufread::GzDecoder;
use groundsheet_formats::{BenchmarkRow, Stratum};
use groundsheet_study::{Plan, blind_id};
use groundsheet_verifier::{GateSettings, Policy, Session, content_hash};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeSet, HashSet};
use std::io::Write;

/// The gzip comment of a blind bundle. It goes wherever the bundle goes, in a link, a pack or a file.
const BLIND: &[u8] = b"blind";

/// What goes into a bundle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// Ids of sessions and answer records. `None` is all, with even the labels that joined nothing.
    pub ids: Option<BTreeSet<String>>,
    /// Only the sessions, without outcomes and `meta`, the benchmark's ids and the answer records.
    pub blind: bool,
    /// Asks the page to show every mark, under this policy. A blind bundle ignores it.
    pub shown_under: Option<Policy>,
}

impl Choice {
    pub fn has(&self, id: &str) -> bool {
        self.ids.as_ref().is_none_or(|ids| ids.contains(id))
    }
}

#[derive(Serialize)]
struct RowLine<'a> {
    benchmark: &'a BenchmarkRow,
}

/// Each session follows all that is said about it, so that a reader knows that when it arrives.
pub fn write_bundle<S: Source>(
    out: &mut dyn Write,
    source: &S,
    choice: &Choice,
    keys: &Keys,
    favour: Favour,
) -> Result<(), S::Error> {
    let policy = choice.shown_under.map(|policy| policy.name().as_bytes());
    let comment = choice.blind.then_some(BLIND).or(policy);
    let mut gzip = Gzip::new(out, comment, favour, S::compress)?;
    let (plans, log) = (source.plans(), source.log());
    let rows = plans.iter().filter_map(|plan| plan.row.as_ref());
    let mut chosen = Vec::from_iter((0..plans.len()).filter(|&at| choice.has(&plans[at].id)));
    let mut answers = Vec::from_iter(source.answers().iter().filter(|it| choice.has(&it.id)));
    if choice.blind {
        chosen.sort_by_cached_key(|&at| blind_rank(&plans[at].id));
        answers.sort_by_cached_key(|answer| blind_rank(&answer.id));
        for benchmark in &blind_rows(rows.collect(), choice) {
            gzip.add(&keys.line(&RowLine { benchmark }))?;
        }
    } else {
        for benchmark in rows.filter(|row| choice.has(&row.session_id)) {
            gzip.add(&keys.line(&RowLine { benchmark }))?;
        }
        let sessions: HashSet<&str> = plans.iter().map(|plan| &*plan.id).collect();
        let is_left = |id: &str| choice.has(id) && !sessions.contains(id);
        let events = log.events().filter(|event| is_left(&event.session_id));
        let settings = plans
            .first()
            .map_or(GateSettings::NONE, |plan| &plan.settings);
        gzip.add(&keys.json(adjudication::object(events, settings, "")))?;
        for grade in source.grades().iter().filter(|grade| choice.has(&grade.id)) {
            gzip.add(&keys.line(grade))?;
        }
    }
    for answer in answers {
        gzip.add(&keys.line(answer))?;
    }
    let add = |lines: Vec<u8>| gzip.add(&lines);
    if choice.blind {
        source.for_shuffled_sessions(&chosen, |_, it| keys.line(&blinded(it)), add)?;
    } else {
        let work = |plan: &Plan, session| lines(&keys.dossier(plan, session, log));
        source.for_sessions(&chosen, work, add)?;
    }
    gzip.finish()?;
    Ok(())
}

fn lines(dossier: &Dossier) -> Vec<u8> {
    let mut lines = Vec::new();
    if !dossier.events.is_empty() {
        lines = adjudication::object(dossier.events.iter(), GateSettings::NONE, "").into();
    }
    for verdict in &dossier.verdicts {
        lines.append(&mut json_line(verdict).expect(IN_MEMORY));
    }
    lines.append(&mut json_line(&dossier.session).expect(IN_MEMORY));
    lines
}

/// Any fact may tell the outcome: a run named `failures`, a cost at the limit, a weak model.
fn blinded(mut session: Session) -> Session {
    session.id = blind_id(&session.id).into_owned();
    session.outcome = None;
    session.meta.clear();
    session
}

/// Says which sessions are in the benchmark, unless that alone would tell their stratum. The ids
/// are sorted, because the rows' order may follow their strata.
fn blind_rows(mut rows: Vec<&BenchmarkRow>, choice: &Choice) -> Vec<BenchmarkRow> {
    // That a session was drawn for an audit says that it would be admitted.
    rows.retain(|row| !row.is_only_audited());
    if (rows.iter()).all(|row| row.stratum == Some(Stratum::Adversarial)) {
        return Vec::new();
    }
    rows.retain(|row| choice.has(&row.session_id));
    let ids = BTreeSet::from_iter(rows.iter().map(|row| blind_id(&row.session_id)));
    let bare = ids.into_iter().map(|id| BenchmarkRow {
        session_id: id.into_owned(),
        ..BenchmarkRow::default()
    });
    bare.collect()
}

/// A sort key that owes nothing to the input's order, which may follow strata or outcomes.
fn blind_rank(id: &str) -> String {
    content_hash(["blind order", id])
}

/// Whether a bundle asks to be labelled blind. Only its first few bytes are read.
pub fn is_blind(bundle: &[u8]) -> bool {
    let decoder = GzDecoder::new(bundle);
    decoder.header().and_then(|header| header.comment()) == Some(BLIND)
}

/// The policy under which a bundle's sender asks for every mark to be shown.
pub fn shown_under(bundle: &[u8]) -> Option<Policy> {
    let decoder = GzDecoder::new(bundle);
    str::from_utf8(decoder.header()?.comment()?)
        .ok()?
        .parse()
        .ok()
}
