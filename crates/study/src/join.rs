//! Decides which records belong together. It holds no transcript text.

use crate::answers::Answers;
use crate::evaluations::Evaluations;
use crate::filing::{About, Filed, Filing};
use crate::labelled::digest;
use crate::names::family;
use crate::part::Facts;
use crate::roster::Roster;
use crate::{Entry, Identity, InputFile, Part, Plan, Study, Trail, merge};
use groundsheet_formats::{AnswerRecord, Diagnostic, Evaluation, Grade, Item, Origin, Record};
use groundsheet_labels::{Event, Log};
use groundsheet_verifier::{GateSettings, Session, Verdict};
use std::collections::BTreeSet;
use std::mem;
use std::sync::Arc;

/// With more records under one id, they are likely those of many namesakes.
const MOST_FORESEEN_RECORDS: usize = 64;

/// Add records in any order, [`seat`](Self::seat) the sessions and [`settle`](Self::settle), then ask
/// for each position's [`plan`](Self::plan). Parts are numbered from 0 as they are added.
#[derive(Debug, Default)]
pub struct Join {
    pub(crate) roster: Roster,
    pub(crate) filing: Filing,
    pub(crate) evaluations: Evaluations,
    pub(crate) answers: Answers,
    pub(crate) read_diagnostics: Vec<Diagnostic>,
    /// Those of the files, overruled by the user's own.
    settings: Arc<GateSettings>,
    own_settings: GateSettings,
    filed_settings: GateSettings,
    /// How often `settings` has changed.
    revisions: usize,
    events: Vec<Event>,
    /// The families that are seated, and whose records are yet to join.
    seated: Vec<String>,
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

    /// The user's own choices, from flags or the page.
    pub fn set_settings(&mut self, settings: GateSettings) {
        self.own_settings = settings;
        self.revise_settings();
    }

    /// Every session's plan changes with the settings.
    fn revise_settings(&mut self) {
        let settings = self.filed_settings.overruled_by(&self.own_settings);
        if settings != *self.settings {
            self.settings = Arc::new(settings);
            self.revisions += 1;
            self.touched.extend(0..self.sessions());
        }
    }

    pub fn add_part(&mut self, part: Part) {
        self.roster.add(part);
    }

    fn file(&mut self, origin: Origin, record: Record) {
        let mut file = |id: &str, origin, about| {
            self.roster.mention(id);
            self.filing.add(id, origin, about);
        };
        match record {
            Record::Verdict(it) => file(&it.session_id.clone(), origin, About::Verdict(it.into())),
            Record::Benchmark(it) => file(&it.session_id.clone(), origin, About::Row(it.into())),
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
                let content_hash = event.content_hash.as_deref().map(Box::from);
                let digest = digest(&event);
                file(
                    &event.session_id,
                    origin,
                    About::Label {
                        digest,
                        content_hash,
                    },
                );
                self.events.push(event);
            }
            Record::Settings(settings) => {
                self.filed_settings.merge(settings);
                self.revise_settings();
            }
            Record::Answer(record) => self.answers.add_record(origin, record),
            Record::Grade(grade) => self.answers.add_grade(origin, grade),
            // `add` has made parts of these.
            Record::Session(..) | Record::Continuation(..) => {}
        }
    }

    /// Merges and names the sessions that arrived, and says which ones' content hashes it lacks.
    /// A large family may wait for a later call: see [`unsettled`](Self::unsettled).
    pub fn seat(&mut self) -> Vec<usize> {
        self.seated = self.roster.backlog.take();
        self.roster.settle(&self.seated, &mut self.touched);
        let roster = &self.roster;
        let hashed = self
            .seated
            .iter()
            .filter(|it| self.filing.needs_hashes(roster, it));
        let mut positions = Vec::from_iter(hashed.flat_map(|family| roster.positions(family)));
        positions.retain(|&position| {
            let seat = &mut self.roster.seats[position];
            if let (&[only], None) = (&seat.variant.chain[..], &seat.hash) {
                seat.hash.clone_from(&self.roster.parts[only].content_hash);
            }
            seat.hash.is_none()
        });
        positions.sort();
        positions
    }

    /// Takes those hashes by position, joins the records, and says which positions may have changed.
    pub fn settle(&mut self, hashes: Vec<(usize, String)>) -> BTreeSet<usize> {
        self.answers.settle();
        for (position, hash) in hashes {
            self.roster.seats[position].hash = Some(hash);
        }
        for family in mem::take(&mut self.seated) {
            let size = self.filing.join(&mut self.roster, &family);
            self.roster.backlog.rest(family, size);
        }
        mem::take(&mut self.touched)
    }

    /// About how many sessions and answer records are worth settling now; 0 only if none is left.
    pub fn unsettled(&self) -> usize {
        self.roster.backlog.len() + self.answers.unsettled.len() + self.touched.len()
    }

    /// Calls `work` with what tells the sessions apart, as far as the labels that were read need it.
    pub fn with_identities<T>(&self, work: impl FnOnce(&[Identity]) -> T) -> T {
        let trails = Vec::from_iter((0..self.sessions()).map(|at| self.roster.trail(at)));
        let seats = self.roster.seats.iter().zip(&trails);
        work(&Vec::from_iter(
            seats.map(|(seat, trail)| seat.identity(trail)),
        ))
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
        self.filing.records.iter().any(|it| it.row().is_some())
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
        let plan = self.plan_for(&seat.id, &copies, &seat.records, evaluations.collect());
        Plan {
            source: source(position).to_owned(),
            trail: self.roster.trail(position),
            ..plan
        }
    }

    /// The plan that this part will get if nothing more arrives for it and its id is its own.
    pub fn foresee(&self, part: &Part) -> Option<Plan> {
        (self.records_for(part) <= MOST_FORESEEN_RECORDS).then_some(())?;
        let evaluations = self.evaluations.of(part, [].into_iter());
        let plan = self.plan_for(
            &part.id,
            &[part],
            self.filing.numbers(&part.id),
            evaluations,
        );
        let trail = Trail {
            written_id: part.id.clone(),
            files: vec![part.origin.file.clone()],
            labels: Vec::new(),
        };
        Some(Plan {
            source: part.origin.file.clone(),
            trail,
            ..plan
        })
    }

    /// Whether the part's content hash will be asked for, as far as is known.
    pub fn expects_hash(&self, part: &Part) -> bool {
        let records = self.filing.get(self.filing.numbers(&part.id));
        records
            .take(MOST_FORESEEN_RECORDS)
            .any(|it| it.content_hash().is_some())
    }

    /// How many records bear on the plan that is foreseen for this part. Records are only ever
    /// added, so the same count means the same plan.
    pub fn records_for(&self, part: &Part) -> usize {
        self.filing.numbers(&part.id).len() + self.evaluations.count_for(part) + self.revisions
    }

    /// Whether a session is one part, and has the plan that is foreseen for that part.
    pub fn is_as_foreseen(&self, position: usize) -> bool {
        let seat = &self.roster.seats[position];
        let head = self.roster.head(position);
        let is_plain = seat.variant.copies.len() == 1
            && self.roster.is_alone(family(&head.id))
            && seat.records == self.filing.numbers(&head.id);
        let is_same = || {
            self.foresee(head)
                .is_some_and(|plan| plan == self.plan(position))
        };
        is_plain || (seat.id == head.id && seat.variant.chain.len() == 1 && is_same())
    }

    /// The verdicts that stand to be merged for a session.
    pub(crate) fn verdicts_of<'a>(
        &'a self,
        copies: &[&'a Part],
        records: &'a [usize],
    ) -> Vec<(&'a Origin, &'a Verdict)> {
        let beside = copies
            .iter()
            .flat_map(|part| part.verdicts.iter().map(|it| (&part.origin, it)));
        let filed = self
            .filing
            .get(records)
            .filter_map(|it| Some((&it.origin, it.verdict()?)));
        merge::without_repeats(beside.chain(filed).collect(), copies.len() > 1)
    }

    fn plan_for(
        &self,
        id: &str,
        copies: &[&Part],
        records: &[usize],
        mut evaluations: Vec<&Evaluation>,
    ) -> Plan {
        // A trial's own result knows more than its folder's name, so it comes last.
        evaluations.sort_by_key(|it| (it.meta.len(), &it.folder, &it.ids));
        let row = merge::rows(
            id,
            &Vec::from_iter(self.filing.get(records).filter_map(Filed::row)),
        );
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
        let verdicts = self
            .verdicts_of(copies, records)
            .into_iter()
            .map(|(_, it)| it);
        Plan {
            id: id.to_owned(),
            source: String::new(),
            trail: Trail::default(),
            verdicts: merge::verdicts(id, verdicts),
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
        let doubts = self.doubts(&log, &entries);
        Study {
            diagnostics: [self.diagnostics(&log, &entries), doubts.diagnostics].concat(),
            answers: self.answers().to_vec(),
            grades: self.grades().to_vec(),
            suspects: doubts.suspects,
            entries,
            log,
            inputs,
        }
    }
}
