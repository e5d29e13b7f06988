//! Decides which records belong together. It holds no transcript text.

use crate::answers::Answers;
use crate::evaluations::Evaluations;
use crate::part::Facts;
use crate::roster::Roster;
use crate::{Entry, InputFile, Part, Plan, Study, merge};
use groundsheet_formats::{
    AnswerRecord, BenchmarkRow, Diagnostic, Evaluation, Grade, Item, Origin, Record,
};
use groundsheet_labels::{Event, Log};
use groundsheet_verifier::{GateSettings, Session, Verdict};
use std::collections::{BTreeSet, HashMap};
use std::mem;
use std::sync::Arc;

/// Records of one kind, by what they name.
pub(crate) type Filed<T> = HashMap<String, Vec<(Origin, T)>>;

/// Add records in any order, [`settle`](Self::settle), then ask for each position's
/// [`plan`](Self::plan). Parts are numbered from 0 as they are added.
#[derive(Debug, Default)]
pub struct Join {
    pub(crate) roster: Roster,
    pub(crate) verdicts: Filed<Verdict>,
    pub(crate) rows: Filed<BenchmarkRow>,
    /// For each id that a record names with a path added, the sessions that took such records.
    pub(crate) refiled: HashMap<String, Vec<String>>,
    pub(crate) evaluations: Evaluations,
    pub(crate) answers: Answers,
    /// Where the first event for each id was read.
    pub(crate) labelled: HashMap<String, Origin>,
    pub(crate) read_diagnostics: Vec<Diagnostic>,
    settings: Arc<GateSettings>,
    events: Vec<Event>,
    touched: BTreeSet<usize>,
}

impl Join {
    /// Adds an item. If that made a new part, its text is handed back for the caller to keep.
    pub fn add(&mut self, item: Item) -> Option<Session> {
        match Part::split(item) {
            Ok((part, session)) => {
                self.add_part(part);
                return Some(session);
            }
            Err(Item::Record(origin, record)) => self.file(origin, *record),
            Err(Item::Diagnostic(diagnostic)) => self.read_diagnostics.push(diagnostic),
        }
        None
    }

    pub fn settings(&self) -> &GateSettings {
        &self.settings
    }

    /// Every session's plan changes with the settings.
    pub fn set_settings(&mut self, settings: GateSettings) {
        self.settings = Arc::new(settings);
        self.touched.extend(0..self.sessions());
    }

    pub fn add_part(&mut self, part: Part) {
        self.reconsider(&part.id);
        self.roster.add(part);
    }

    fn file(&mut self, origin: Origin, record: Record) {
        match record {
            Record::Verdict(verdict) => {
                let id = verdict.session_id.clone();
                self.reconsider(&id);
                self.touched.extend(self.roster.position(&id));
                // A study has few judges, and many sessions to keep the spare room of.
                let verdicts = self
                    .verdicts
                    .entry(id)
                    .or_insert_with(|| Vec::with_capacity(2));
                verdicts.push((origin, verdict));
            }
            Record::Benchmark(row) => {
                let id = row.session_id.clone();
                self.reconsider(&id);
                self.touched.extend(self.roster.position(&id));
                self.rows.entry(id).or_default().push((origin, row));
            }
            Record::Outcome(evaluation) => {
                let in_trial = evaluation
                    .folder
                    .iter()
                    .flat_map(|it| self.roster.trials.ids_in(it));
                let ids: Vec<String> = in_trial.chain(&evaluation.ids).cloned().collect();
                ids.iter().for_each(|id| self.roster.revisit(id));
                self.evaluations.add(origin, evaluation);
            }
            Record::Event(event) => {
                let id = event.session_id.clone();
                self.labelled.entry(id).or_insert(origin);
                self.events.push(event);
            }
            Record::Answer(record) => self.answers.add_record(origin, record),
            Record::Grade(grade) => self.answers.add_grade(origin, grade),
            // `add` has made parts of these.
            Record::Session(..) | Record::Continuation(..) => {}
        }
    }

    /// Merges and names what arrived since the last call, and says which positions may have changed.
    pub fn settle(&mut self) -> BTreeSet<usize> {
        self.answers.settle();
        let unfiled = self.unfile_unsettled();
        self.roster.settle(&mut self.touched);
        unfiled.into_iter().for_each(|id| self.refile_for(id));
        mem::take(&mut self.touched)
    }

    /// About how many sessions and answer records the next [`settle`](Self::settle) will touch.
    pub fn unsettled(&self) -> usize {
        self.roster.unsettled_ids().len() + self.answers.unsettled.len() + self.touched.len()
    }

    pub fn sessions(&self) -> usize {
        self.roster.seats.len()
    }

    /// The sessions' ids, by position.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.roster.seats.iter().map(|seat| seat.id.as_str())
    }

    /// Whether any benchmark row was read, joined or not.
    pub fn has_benchmark(&self) -> bool {
        !self.rows.is_empty()
    }

    pub fn position(&self, id: &str) -> Option<usize> {
        self.roster.position(id)
    }

    pub fn part(&self, number: usize) -> &Part {
        &self.roster.parts[number]
    }

    /// The numbers of the parts whose steps make up this session, in order. All but the first are
    /// continuations.
    pub fn chain(&self, position: usize) -> &[usize] {
        &self.roster.seats[position].variant.chain
    }

    pub fn plan(&self, position: usize) -> Plan {
        let seat = &self.roster.seats[position];
        let copies = seat.variant.copies.iter();
        let copies: Vec<&Part> = copies.map(|&number| self.part(number)).collect();
        let source = |seat: usize| self.roster.seats[seat].variant.source(&self.roster.parts);
        let namesakes = self.roster.namesakes(&copies[0].id).iter();
        let rivals = namesakes
            .filter(|&&other| other != position)
            .map(|&other| source(other));
        let evaluations = copies
            .iter()
            .flat_map(|part| self.evaluations.of(part, rivals.clone()));
        self.plan_for(&seat.id, source(position), &copies, evaluations.collect())
    }

    /// The plan that this part will get if nothing more arrives for it and its id is its own.
    pub fn foresee(&self, part: &Part) -> Plan {
        let evaluations = self.evaluations.of(part, [].into_iter());
        self.plan_for(&part.id, &part.origin.file, &[part], evaluations)
    }

    /// How many records bear on the plan that is foreseen for this part. Records are only ever
    /// added, so the same count means the same plan.
    pub fn records_for(&self, part: &Part) -> usize {
        filed(&self.verdicts, &part.id).count()
            + filed(&self.rows, &part.id).count()
            + self.evaluations.count_for(part)
    }

    /// Whether a session is one part, and has the plan that is foreseen for that part.
    pub fn is_as_foreseen(&self, position: usize) -> bool {
        let seat = &self.roster.seats[position];
        let head = self.roster.head(position);
        let is_alone = seat.variant.copies.len() == 1 && seat.id == head.id;
        is_alone || (seat.variant.chain.len() == 1 && self.foresee(head) == self.plan(position))
    }

    fn plan_for(
        &self,
        id: &str,
        source: &str,
        copies: &[&Part],
        mut evaluations: Vec<&Evaluation>,
    ) -> Plan {
        // A trial's own result knows more than its folder's name, so it comes last.
        evaluations.sort_by_key(|it| (it.meta.len(), &it.folder, &it.ids));
        let row = merge::rows(id, &filed(&self.rows, id).collect::<Vec<_>>());
        let stated = |field: fn(&Facts) -> &Option<String>| {
            let texts = copies.iter().map(move |part| field(&part.facts));
            texts.filter_map(Option::as_deref)
        };
        let outcome_among = |counts: &dyn Fn(&&str) -> bool| {
            merge::outcome([
                merge::worst(stated(|facts| &facts.outcome).filter(counts)),
                merge::worst(
                    evaluations
                        .iter()
                        .filter_map(|it| it.outcome.as_deref())
                        .filter(counts),
                ),
                row.as_ref()
                    .and_then(|row| row.outcome.as_deref().filter(counts)),
            ])
        };
        // An outcome that the user calls clean gives way to one that says something.
        let outcome = outcome_among(&|outcome| !self.settings.is_clean(outcome))
            .or_else(|| outcome_among(&|_| true));
        let own = |field| stated(field).min().map(str::to_owned);
        let facts = Facts {
            success_criterion: own(|facts| &facts.success_criterion)
                .or_else(|| row.as_ref()?.success_criterion.clone()),
            skill: own(|facts| &facts.skill).or_else(|| row.as_ref()?.skill.clone()),
            outcome: outcome.map(str::to_owned),
        };
        let beside = copies.iter().flat_map(|part| &part.verdicts);
        Plan {
            id: id.to_owned(),
            source: source.to_owned(),
            verdicts: merge::verdicts(id, beside.chain(filed(&self.verdicts, id))),
            settings: Arc::clone(&self.settings),
            meta: evaluations.iter().flat_map(|it| it.meta.clone()).collect(),
            row,
            facts,
        }
    }

    pub fn answers(&self) -> &[AnswerRecord] {
        &self.answers.records
    }

    /// One for each id and judge.
    pub fn grades(&self) -> &[Grade] {
        &self.answers.grades
    }

    /// The events that were read since the last call. They keep their ids, joined or not.
    pub fn take_events(&mut self) -> Vec<Event> {
        mem::take(&mut self.events)
    }

    pub fn study(&self, entries: Vec<Entry>, log: Log, inputs: Vec<InputFile>) -> Study {
        Study {
            diagnostics: self.diagnostics(&log, &entries),
            answers: self.answers().to_vec(),
            grades: self.grades().to_vec(),
            suspects: BTreeSet::new(),
            entries,
            log,
            inputs,
        }
    }
}

pub(crate) fn filed<'a, T>(
    by_id: &'a Filed<T>,
    id: &str,
) -> impl Iterator<Item = &'a T> + use<'a, T> {
    let records = by_id.get(id).into_iter().flatten();
    records.map(|(_, record)| record)
}
