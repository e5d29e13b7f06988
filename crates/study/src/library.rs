//! A study in memory, transcripts included, that stays up to date as files arrive.

use crate::compressed::CompressedSession;
use crate::{Entry, Identity, InputFile, Join, Plan, Study, join_labels, pin_labels};
use groundsheet_formats::{AnswerRecord, Diagnostic, Grade, Item};
use groundsheet_labels::{Event, Log};
use groundsheet_verifier::{GateSettings, Policy, Session, Verdict};
use std::borrow::Cow;
use std::collections::BTreeSet;
use strum::VariantArray;

/// Add items, then call [`verify_pending`](Self::verify_pending) until it returns nothing. All else
/// describes the study as far as it has been verified.
#[derive(Debug, Default)]
pub struct Library {
    join: Join,
    /// By the number of the part.
    texts: Vec<CompressedSession>,
    entries: Vec<Entry>,
    /// Beside `entries`.
    shelves: Vec<Shelf>,
    queue: BTreeSet<usize>,
    inputs: Vec<InputFile>,
}

/// What an entry was made from.
#[derive(Debug, Default)]
struct Shelf {
    plan: Plan,
    chain: Vec<usize>,
    /// Only a session with continuations is copied. Any other is joined in place.
    extended: Option<CompressedSession>,
}

impl Library {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, item: Item) {
        self.texts
            .extend(self.join.add(item).map(CompressedSession::new));
    }

    pub fn settings(&self) -> &GateSettings {
        self.join.settings()
    }

    pub fn set_settings(&mut self, own: GateSettings) {
        self.join.set_settings(own);
    }

    pub fn add_input(&mut self, input: InputFile) {
        self.inputs.push(input);
    }

    /// Verifies up to `max` new or changed sessions under every policy, and returns them by position.
    ///
    /// New positions come in order. The list shrinks only when a stray continuation finds its start;
    /// the last entry then takes its position.
    pub fn verify_pending(&mut self, max: usize) -> Vec<(usize, Entry)> {
        let mut changed = Vec::new();
        while changed.len() < max {
            match self.queue.pop_first() {
                Some(position) if self.verify(position) => {
                    changed.push((position, self.entries[position].clone()));
                }
                Some(_) => {}
                None if changed.is_empty() && self.join.unsettled() > 0 => self.settle(),
                None => break,
            }
        }
        changed
    }

    fn settle(&mut self) {
        let unhashed = self.join.seat().into_iter();
        let hash = |position| {
            (
                position,
                self.assembled(position, &Plan::default()).content_hash(),
            )
        };
        let hashes = unhashed.map(hash).collect();
        self.queue = self.join.settle(hashes);
        let sessions = self.join.sessions();
        self.entries.truncate(sessions);
        self.shelves.truncate(sessions);
        self.queue.split_off(&sessions);
    }

    fn assembled(&self, position: usize, plan: &Plan) -> Session {
        let part = |&part: &usize| self.texts[part].open().into_owned();
        let chain = self.join.chain(position);
        let mut session = part(&chain[0]);
        plan.assemble(&mut session, chain[1..].iter().map(part));
        session
    }

    /// Brings one position up to date, and says whether that changed it.
    fn verify(&mut self, position: usize) -> bool {
        if position == self.entries.len() {
            self.entries.push(Entry::default());
            self.shelves.push(Shelf::default());
        }
        let (plan, chain) = (self.join.plan(position), self.join.chain(position));
        let shelf = &self.shelves[position];
        if shelf.plan == plan && shelf.chain == chain {
            return false;
        }
        if let &[whole] = chain {
            plan.assemble(&mut self.texts[whole].shell, []);
        }
        let extended = (chain.len() > 1).then(|| self.assembled(position, &plan));
        self.shelves[position].extended = extended.map(CompressedSession::new);
        self.shelves[position].chain = chain.to_vec();
        self.entries[position] = plan.scanned_entry(&self.session(position), Policy::VARIANTS);
        self.shelves[position].plan = plan;
        true
    }

    /// About how many sessions wait to be verified.
    pub fn pending(&self) -> usize {
        self.queue.len() + self.join.unsettled()
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        let is_verified = |&at: &usize| self.entries.get(at).is_some_and(|entry| entry.id == id);
        self.join.position(id).filter(is_verified)
    }

    /// The session as joined: under the study's id, extended, and with what other files supplied.
    pub fn session(&self, position: usize) -> Cow<'_, Session> {
        let shelf = &self.shelves[position];
        let head = &self.texts[shelf.chain[0]];
        shelf.extended.as_ref().unwrap_or(head).open()
    }

    pub fn plan(&self, position: usize) -> &Plan {
        &self.shelves[position].plan
    }

    /// One for each judge, by name.
    pub fn verdicts(&self, position: usize) -> &[Verdict] {
        &self.shelves[position].plan.verdicts
    }

    pub fn answers(&self) -> &[AnswerRecord] {
        self.join.answers()
    }

    pub fn grades(&self) -> &[Grade] {
        self.join.grades()
    }

    /// The events that were read since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.join.take_events()
    }

    /// The log as it counts for these sessions: see [`join_labels`].
    pub fn rejoined(&self, log: &Log) -> Log {
        join_labels(log, &self.identities())
    }

    /// The log as it is to be stored: see [`pin_labels`].
    pub fn pinned(&self, log: &Log) -> Log {
        pin_labels(log, &self.identities())
    }

    fn identities(&self) -> Vec<Identity<'_>> {
        self.entries.iter().map(Entry::identity).collect()
    }

    /// Without the warning about changed sessions: the desk flags those itself, as labels come and go.
    pub fn diagnostics(&self, log: &Log) -> Vec<Diagnostic> {
        let log = self.rejoined(log);
        let doubts = self.join.doubts(&log, &self.entries);
        [self.join.diagnostics(&log, &[]), doubts.diagnostics].concat()
    }

    pub fn study(&self, log: Log) -> Study {
        let log = self.rejoined(&log);
        self.join
            .study(self.entries.clone(), log, self.inputs.clone())
    }
}
