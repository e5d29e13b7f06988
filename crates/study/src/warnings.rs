//! Tells the user what was read but counts nowhere, in a bounded number of messages.

use crate::counted;
use crate::identity::Miss;
use crate::variant::group_by;
use crate::{Entry, Join, merge};
use groundsheet_formats::{Diagnostic, Evaluation, Origin, Severity};
use groundsheet_labels::Log;
use std::sync::LazyLock;

/// Files that get a message of their own, for each kind of warning. The rest share one.
pub(crate) const FILES_NAMED: usize = 5;
const IDS_NAMED: usize = 3;
const ID_CHARACTERS: usize = 120;

/// For events that were made in the page, not read from a file.
static STORED_LABELS: LazyLock<Origin> = LazyLock::new(|| Origin {
    file: "stored labels".to_owned(),
    place: None,
});

/// A record's place, and the id that it names.
pub(crate) type Case<'a> = (&'a Origin, &'a str);

impl Join {
    /// What could not be read, then what did not join, as of the last [`settle`](Self::settle).
    /// Labels are compared with the content of the `entries` given.
    pub fn diagnostics(&self, log: &Log, entries: &[Entry]) -> Vec<Diagnostic> {
        let mut found = Warnings::new(Severity::Warning);
        found.diagnostics = fold_skipped(&self.read_diagnostics);
        self.report_collisions(&mut found);
        self.report_strays(&mut found, log);
        self.report_left_out(&mut found);
        self.report_contradictions(&mut found);
        let changed = entries.iter().filter(|entry| {
            !log.review_session(&entry.id, &entry.content_hash)
                .stale
                .is_empty()
        });
        found.add(
            changed.map(|entry| self.label_case_of(entry)),
            "session",
            "changed after being labelled; a fail still bars it, and other labels count nowhere until confirmed in the page",
        );
        found.diagnostics
    }

    fn report_collisions(&self, found: &mut Warnings) {
        const QUALIFIED: &str = "shared an id with a different one, so the path was added";
        let seats = self.roster.seats.iter().enumerate();
        let sessions = seats
            .map(|(position, seat)| (self.roster.head(position), &*seat.id))
            .filter(|(head, id)| head.id != *id)
            .map(|(head, id)| (&head.origin, id));
        found.add(sessions, "session", QUALIFIED);
        let answers = &self.answers;
        let shared = answers.namesakes.values().filter(|all| all.len() > 1);
        let case = |&at: &usize| (&answers.record_origins[at], &*answers.records[at].id);
        found.add(shared.flatten().map(case), "answer record", QUALIFIED);
    }

    fn report_strays(&self, found: &mut Warnings, log: &Log) {
        let answer_ids = self.answers.ids();
        let is_session = |id: &str| self.position(id).is_some();
        let is_answer = |id: &str| answer_ids.contains(id);
        let strays = || {
            self.filing
                .records
                .iter()
                .filter_map(|it| Some((it, it.miss?)))
        };
        let verdicts = strays()
            .filter_map(|(it, miss)| Some(((&it.origin, &*it.verdict()?.session_id), miss)));
        found.add_strays(verdicts.collect(), "verdict", "session");
        let rows =
            strays().filter_map(|(it, miss)| Some(((&it.origin, &*it.row()?.session_id), miss)));
        found.add_strays(rows.collect(), "benchmark row", "session");
        let miss = |id: &str| {
            let answers = self.answers.namesakes.get(id).map_or(0, Vec::len);
            let is_shared = answers > 1 || self.roster.namesakes(id).len() > 1;
            if is_shared {
                Miss::SeveralSessions
            } else {
                Miss::NoSession
            }
        };
        let grades = self.answers.grade_origins.iter().zip(self.grades());
        let grades = grades.filter(|(_, grade)| !is_answer(&grade.id));
        let grades = grades.map(|(origin, grade)| ((origin, &*grade.id), miss(&grade.id)));
        found.add_strays(grades.collect(), "grade", "answer record");
        let labelled = log.session_ids();
        let labels = labelled
            .filter(|id| !is_session(id) && !is_answer(id) && log.standing(id).next().is_some())
            .map(|id| (self.label_case(id), miss(id)));
        found.add_strays(labels.collect(), "labelled id", "session");
        let outcomes = self
            .evaluations
            .all
            .iter()
            .filter_map(|(origin, evaluation)| {
                let Evaluation { folder, ids, .. } = evaluation;
                let is_joined = folder
                    .iter()
                    .any(|it| !self.roster.trials.ids_in(it).is_empty())
                    || ids.iter().any(|id| !self.roster.namesakes(id).is_empty());
                (!is_joined).then_some((origin, ids.first().or(folder.as_ref())?.as_str()))
            });
        found.add(outcomes, "outcome", "matched no session");
    }

    fn report_left_out(&self, found: &mut Warnings) {
        let parts = self.roster.parts.iter();
        let mut left_out = parts.filter(|part| self.roster.trials.leaves_out(part));
        if let Some(first) = left_out.next() {
            let logs = counted(left_out.count() + 1, "log");
            found.diagnostics.push(Diagnostic {
                severity: Severity::Note,
                file: first.origin.file.clone(),
                place: None,
                cause: format!("left out, {logs} in all: a Harbor trial is one session, which another log holds"),
            });
        }
    }

    fn report_contradictions(&self, found: &mut Warnings) {
        const TWO_VERDICTS: &str = "got two different verdicts from one judge, a JUDGE_ERROR";
        let torn = self.roster.seats.iter().filter_map(|seat| {
            let copies = Vec::from_iter(seat.variant.copies.iter().map(|&it| self.part(it)));
            let verdicts = self.verdicts_of(&copies, &seat.records);
            let judge = merge::contradicted(verdicts.iter().map(|(_, verdict)| *verdict))?;
            let (origin, _) = verdicts
                .iter()
                .rfind(|(_, verdict)| verdict.judge == judge)?;
            Some((*origin, &*seat.id))
        });
        found.add(torn, "session", TWO_VERDICTS);
        found.add(self.answers.contradictions(), "answer record", TWO_VERDICTS);
        let overruled = self.roster.seats.iter().filter_map(|seat| {
            let rows = self
                .filing
                .get(&seat.records)
                .filter_map(|it| Some((&it.origin, it.row()?)));
            rows.clone().nth(1)?;
            let merged = merge::rows(&seat.id, &Vec::from_iter(rows.clone().map(|(_, row)| row)))?;
            let (origin, _) = { rows }.find(|(_, row)| merge::overrules(&merged, row))?;
            Some((origin, &*seat.id))
        });
        let cause = "gave way to a different row for the same session";
        found.add(overruled, "benchmark row", cause);
    }

    /// Its labels may give any of its names.
    fn label_case_of<'a>(&'a self, entry: &'a Entry) -> Case<'a> {
        let names = entry.identity().names();
        let first = names
            .iter()
            .find_map(|name| self.filing.get(self.filing.labels(name)).next());
        (first.map_or(&STORED_LABELS, |it| &it.origin), &entry.id)
    }

    pub(crate) fn label_case<'a>(&'a self, id: &'a str) -> Case<'a> {
        let first = self.filing.get(self.filing.labels(id)).next();
        (first.map_or(&STORED_LABELS, |it| &it.origin), id)
    }

    pub(crate) fn row_origin(&self, id: &str) -> Option<&Origin> {
        let records = &self.roster.seats[self.position(id)?].records;
        let row = self.filing.get(records).find(|it| it.row().is_some())?;
        Some(&row.origin)
    }
}

/// Names the first few unrelated files, and counts the rest.
fn fold_skipped(read: &[Diagnostic]) -> Vec<Diagnostic> {
    let (mut skipped, mut kept): (Vec<_>, Vec<_>) = read.iter().cloned().partition(|diagnostic| {
        diagnostic.severity == Severity::Note && diagnostic.cause.starts_with("skipped")
    });
    let rest = skipped.split_off(skipped.len().min(FILES_NAMED));
    let total = skipped.len() + rest.len();
    kept.append(&mut skipped);
    let others = rest.len().saturating_sub(1);
    if let Some(mut next) = rest.into_iter().next() {
        if others > 0 {
            next.file += &format!(" and {}", counted(others, "more file"));
            next.cause = format!("skipped, {total} in all: no part of a study");
        }
        kept.push(next);
    }
    kept
}

pub(crate) struct Warnings {
    severity: Severity,
    pub diagnostics: Vec<Diagnostic>,
}

impl Warnings {
    pub fn new(severity: Severity) -> Self {
        Self {
            severity,
            diagnostics: Vec::new(),
        }
    }

    fn add_strays(&mut self, strays: Vec<(Case, Miss)>, noun: &str, owner: &str) {
        for (kind, cause) in [
            (Miss::NoSession, format!("matched no {owner}")),
            (
                Miss::SeveralSessions,
                format!("could belong to more than one {owner}, and joined none"),
            ),
            (
                Miss::OtherContent,
                format!("judged another run or an earlier state of the {owner}"),
            ),
        ] {
            let cases = strays.iter().filter(|(_, miss)| *miss == kind);
            self.add(cases.map(|(case, _)| *case), noun, &cause);
        }
    }

    pub fn add<'a>(&mut self, cases: impl IntoIterator<Item = Case<'a>>, noun: &str, cause: &str) {
        self.add_all(cases.into_iter().collect(), noun, cause);
    }

    /// Not generic, so that the page holds it once.
    fn add_all(&mut self, mut cases: Vec<Case>, noun: &str, cause: &str) {
        cases.sort_by_key(|&(origin, id)| (&origin.file, id));
        let mut by_file = group_by(cases, |&(origin, _)| &origin.file);
        let rest = by_file.split_off(by_file.len().min(FILES_NAMED));
        for cases in &by_file {
            self.diagnostics
                .push(warning(self.severity, cases, noun, cause));
        }
        if !rest.is_empty() {
            let mut warning = warning(self.severity, &rest.concat(), noun, cause);
            if rest.len() > 1 {
                warning.file += &format!(" and {}", counted(rest.len() - 1, "more file"));
                warning.place = None;
            }
            self.diagnostics.push(warning);
        }
    }
}

/// `cases` is never empty.
fn warning(severity: Severity, cases: &[Case], noun: &str, cause: &str) -> Diagnostic {
    let mut ids: Vec<&str> = cases.iter().map(|&(_, id)| id).collect();
    ids.dedup();
    let quoted = |id: &&str| format!("\"{id:.ID_CHARACTERS$}\"");
    let named: Vec<String> = ids.iter().take(IDS_NAMED).map(quoted).collect();
    let mut list = named.join(", ");
    if ids.len() > IDS_NAMED {
        list += &format!(" and {} more", ids.len() - IDS_NAMED);
    }
    let (origin, _) = cases[0];
    Diagnostic {
        severity,
        file: origin.file.clone(),
        place: origin.place.clone(),
        cause: format!("{} {cause}: {list}", counted(cases.len(), noun)),
    }
}
