//! A study as one gzipped file of JSON Lines: what a link or a pack carries.

use crate::gzip::Gzip;
use crate::{Favour, IN_MEMORY, Workers, adjudication, json_line};
use flate2::bufread::GzDecoder;
use groundsheet_formats::{AnswerRecord, BenchmarkRow, Grade, Stratum};
use groundsheet_labels::Log;
use groundsheet_verifier::{Session, Verdict, content_hash};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::io::{self, Write};

/// The gzip comment of a blind bundle. It goes wherever the bundle goes, in a link, a pack or a file.
const BLIND: &[u8] = b"blind";

/// What goes into a bundle.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choice {
    /// Ids of sessions and answer records. `None` is all, with even the labels that joined nothing.
    pub ids: Option<BTreeSet<String>>,
    /// Only the sessions, without their outcomes, the benchmark's ids and the answer records.
    pub blind: bool,
}

impl Choice {
    pub fn has(&self, id: &str) -> bool {
        self.ids.as_ref().is_none_or(|ids| ids.contains(id))
    }

    /// A joined session, whole, as the bundle holds it.
    pub fn line(&self, mut session: Session) -> Vec<u8> {
        if self.blind {
            session.outcome = None;
        }
        json_line(&session).expect(IN_MEMORY)
    }
}

/// All of a study but its sessions.
pub struct Records<'a> {
    pub rows: Vec<&'a BenchmarkRow>,
    pub verdicts: Vec<&'a Verdict>,
    pub answers: &'a [AnswerRecord],
    pub grades: &'a [Grade],
    pub log: &'a Log,
}

#[derive(Serialize)]
struct RowLine<'a> {
    benchmark: &'a BenchmarkRow,
}

/// Sessions come last, so that a reader knows all about each by the time it arrives.
pub struct BundleWriter<W: Write> {
    gzip: Gzip<W>,
}

impl<W: Write> BundleWriter<W> {
    /// Starts a bundle with the chosen records.
    pub fn new(
        out: W,
        choice: &Choice,
        records: &Records,
        favour: Favour,
        workers: Workers,
    ) -> io::Result<Self> {
        let mut writer = Self {
            gzip: Gzip::new(out, choice.blind.then_some(BLIND), favour, workers)?,
        };
        let answers = records.answers.iter();
        let mut answers: Vec<_> = answers.filter(|answer| choice.has(&answer.id)).collect();
        if choice.blind {
            answers.sort_by_cached_key(|answer| blind_rank(&answer.id));
            writer.benchmark_ids(choice, &records.rows)?;
        } else {
            writer.judgements(choice, records)?;
        }
        answers.iter().try_for_each(|answer| writer.line(answer))?;
        Ok(writer)
    }

    /// Says which sessions are in the benchmark, unless that alone would tell their stratum. The
    /// ids are sorted, because the rows' order may follow their strata.
    fn benchmark_ids(&mut self, choice: &Choice, rows: &[&BenchmarkRow]) -> io::Result<()> {
        let is_adversarial = |row: &&BenchmarkRow| row.stratum == Some(Stratum::Adversarial);
        if rows.iter().all(is_adversarial) {
            return Ok(());
        }
        let ids: BTreeSet<&str> = rows.iter().map(|row| &*row.session_id).collect();
        for id in ids.into_iter().filter(|id| choice.has(id)) {
            let benchmark = &BenchmarkRow {
                session_id: id.to_owned(),
                ..BenchmarkRow::default()
            };
            self.line(&RowLine { benchmark })?;
        }
        Ok(())
    }

    fn judgements(&mut self, choice: &Choice, records: &Records) -> io::Result<()> {
        for &benchmark in records
            .rows
            .iter()
            .filter(|row| choice.has(&row.session_id))
        {
            self.line(&RowLine { benchmark })?;
        }
        let events = records.log.events();
        let events = events.filter(|event| choice.has(&event.session_id));
        self.gzip.add(adjudication::object(events, "").as_bytes())?;
        for verdict in records
            .verdicts
            .iter()
            .filter(|verdict| choice.has(&verdict.session_id))
        {
            self.line(verdict)?;
        }
        let mut grades = records.grades.iter().filter(|grade| choice.has(&grade.id));
        grades.try_for_each(|grade| self.line(grade))
    }

    /// Adds a session's [`line`](Choice::line). For a blind bundle, add them in the order of [`blind_rank`].
    pub fn session(&mut self, line: &[u8]) -> io::Result<()> {
        self.gzip.add(line)
    }

    pub fn finish(self) -> io::Result<W> {
        self.gzip.finish()
    }

    fn line(&mut self, record: &impl Serialize) -> io::Result<()> {
        self.gzip.add(&json_line(record)?)
    }
}

/// A sort key that owes nothing to the input's order, which may follow strata or outcomes.
pub fn blind_rank(id: &str) -> String {
    content_hash(["blind order", id])
}

/// Whether a bundle asks to be labelled blind. Only its first few bytes are read.
pub fn is_blind(bundle: &[u8]) -> bool {
    let decoder = GzDecoder::new(bundle);
    decoder.header().and_then(|header| header.comment()) == Some(BLIND)
}
