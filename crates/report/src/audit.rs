//! An audit of the corpus itself: a random sample of what would be admitted, labelled blind, and
//! the bound on bad sessions that those labels earn.
//!
//! A draw has an id, which is a hash of the whole corpus, the size and the seed. The id seeds the
//! shuffle and heads the audit's column in its CSV. So a bound is only ever stated for the corpus
//! that was drawn from, and a corpus that has lost its known fails gets a fresh sample, not the old
//! one less those fails.

use crate::figure::{CONFIDENCE, Sessions};
use crate::scope::ScopedSession;
use crate::{Corpus, Document, Scope, SettingsError, wording};
use groundsheet_exchange::rows_csv;
use groundsheet_formats::{AUDIT_COLUMN, BenchmarkRow};
use groundsheet_labels::Label;
use groundsheet_stats::Share;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct AuditSettings {
    pub size: usize,
    pub seed: u64,
}

impl Default for AuditSettings {
    /// The fewest clean labels that show under 5%.
    fn default() -> Self {
        Self { size: 59, seed: 0 }
    }
}

/// The sessions to label.
#[derive(Clone, Debug, PartialEq)]
pub struct AuditSample {
    pub rows: Vec<BenchmarkRow>,
    pub(crate) population: usize,
}

impl AuditSample {
    pub fn new(
        scope: &Scope,
        corpus: &Corpus,
        settings: AuditSettings,
    ) -> Result<Self, SettingsError> {
        let admitted = scope.rows.iter().filter(|row| corpus.admits(&row.id));
        let admitted: Vec<_> = admitted.collect();
        let (population, seed) = (admitted.len(), settings.seed);
        let size = match settings.size.min(population) {
            _ if scope.blind > 0 => return Err(SettingsError::AuditWhileBlind),
            0 if population == 0 => return Err(SettingsError::EmptyCorpus),
            0 => return Err(SettingsError::EmptySample),
            size => size,
        };
        let (id, drawn) = draw(admitted, AuditSettings { size, seed });
        let mark = (
            format!("{AUDIT_COLUMN}{id}"),
            format!("{size} of {population} with seed {seed}"),
        );
        let rows = drawn.into_iter().map(|row| BenchmarkRow {
            session_id: row.entry.id.clone(),
            extra: vec![mark.clone()],
            ..BenchmarkRow::default()
        });
        let rows = rows.collect();
        Ok(Self { rows, population })
    }

    pub fn document(&self) -> Document {
        wording::audit_sample(self)
    }

    pub fn csv(&self) -> Vec<u8> {
        rows_csv(&self.rows)
    }
}

type Rows<'a> = Vec<&'a ScopedSession<'a>>;

/// The draw's id, and its sessions in the scope's order. Only content counts, since a session's id
/// depends on what else was read with it.
fn draw(mut population: Rows, settings: AuditSettings) -> (String, Rows) {
    population.sort_by_key(|row| (&row.entry.content_hash, row.position));
    let mut hasher = blake3::Hasher::new();
    hasher.update(format!("audit:{}:{}", settings.size, settings.seed).as_bytes());
    for row in &population {
        hasher
            .update(b":")
            .update(row.entry.content_hash.as_bytes());
    }
    let id = hasher.finalize();
    let lot = |place: u64| *blake3::keyed_hash(id.as_bytes(), &place.to_le_bytes()).as_bytes();
    let shuffled = (0..).map(lot).zip(population).sorted_by_key(|it| it.0);
    let drawn = shuffled.take(settings.size).map(|(_, row)| row);
    let drawn = drawn.sorted_by_key(|row| row.position).collect();
    (id.to_hex()[..12].to_owned(), drawn)
}

/// What the labels on a draw show.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Audit {
    pub status: Status,
    pub statement: String,
    /// The share of the corpus that may be bad. Only a complete audit has one.
    pub upper_bound: Option<f64>,
    pub confidence: f64,
    pub method: &'static str,
    pub id: String,
    pub seed: u64,
    pub drawn: usize,
    pub drawn_from: usize,
    /// They count in the bound although most have left the corpus by now.
    #[serde(serialize_with = "Sessions::ids")]
    pub bad: Sessions,
    /// With no blind label yet.
    #[serde(serialize_with = "Sessions::ids")]
    pub waiting: Sessions,
    /// Those of `waiting` that were labelled in sight of the verdicts.
    pub sighted: Sessions,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Complete,
    Unfinished,
    /// The reader cannot see the whole corpus, so it cannot be compared with the draw.
    StillBlind,
    CorpusChanged,
}

impl Audit {
    /// The best of the audits among the input. Those of this corpus share the chance of error, or
    /// drawing again and again would in the end flatter any corpus.
    pub fn best(scope: &Scope, admits: impl Fn(&ScopedSession) -> bool) -> Option<Self> {
        let mut draws = BTreeMap::<String, (&str, Rows)>::new();
        for row in &scope.rows {
            for (id, terms) in row.entry.row.iter().flat_map(BenchmarkRow::audits) {
                draws.entry(id).or_insert((terms, Vec::new())).1.push(row);
            }
        }
        let read = |(id, (terms, marked))| Self::read(scope, &admits, id, terms, marked);
        let mut audits: Vec<Self> = draws.into_iter().map(read).collect();
        let tries = audits.iter().filter(|it| it.status <= Status::Unfinished);
        let risk = (1.0 - CONFIDENCE) / tries.count().max(1) as f64;
        for audit in &mut audits {
            let bound =
                Share::counted(audit.bad.len(), audit.drawn).clopper_pearson(1.0 - 2.0 * risk);
            let bound = bound.ok().filter(|_| audit.status == Status::Complete);
            audit.upper_bound = bound.map(|bound| bound.high);
            audit.statement = wording::audit_statement(audit);
        }
        let bound = |audit: &Self| audit.upper_bound.unwrap_or(1.0);
        let audits = audits.into_iter();
        audits.min_by(|a, b| a.status.cmp(&b.status).then(bound(a).total_cmp(&bound(b))))
    }

    fn read<'a>(
        scope: &'a Scope,
        admits: impl Fn(&ScopedSession) -> bool,
        id: String,
        terms: &str,
        marked: Rows<'a>,
    ) -> Self {
        let numbers = terms.split(' ').filter_map(|word| word.parse::<u64>().ok());
        let (size, drawn_from, seed) = numbers.collect_tuple().unwrap_or_default();
        let size = size as usize;
        // The corpus as it was drawn from: the audit's own labels may have barred some since.
        let gone = marked.iter().copied().filter(|row| !admits(row));
        let population = scope.rows.iter().filter(|row| admits(row)).chain(gone);
        let (id_now, drawn) = draw(population.collect(), AuditSettings { size, seed });
        let positions = |rows: &Rows| rows.iter().map(|row| row.position).collect_vec();
        let is_same = id_now == id && positions(&drawn) == positions(&marked);

        let [mut bad, mut waiting, mut sighted] = <[Sessions; 3]>::default();
        for row in marked {
            let blind = || row.review.ratings.iter().filter_map(|it| it.blind_label);
            if !admits(row) || blind().any(|label| label != Label::Pass) {
                bad.push(row);
            } else if blind().next().is_none() {
                waiting.push(row);
                if !row.review.ratings.is_empty() {
                    sighted.push(row);
                }
            }
        }
        let status = match () {
            () if scope.blind > 0 => Status::StillBlind,
            () if !is_same => Status::CorpusChanged,
            () if !waiting.is_empty() => Status::Unfinished,
            () => Status::Complete,
        };
        Self {
            status,
            statement: String::new(),
            upper_bound: None,
            confidence: CONFIDENCE,
            method: wording::AUDIT_METHOD,
            id,
            seed,
            drawn: size,
            drawn_from: drawn_from as usize,
            bad,
            waiting,
            sighted,
        }
    }
}
