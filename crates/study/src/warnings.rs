//! Tells the user what was read but counts nowhere, in a bounded number of messages.

use crate::counted;
use crate::join::{Filed, filed};
use crate::qualify::longer_ids;
use crate::variant::group_by;
use crate::{Entry, Join, merge};
use groundsheet_formats::{Diagnostic, Evaluation, Origin, Severity};
use groundsheet_labels::Log;
use std::sync::LazyLock;

/// Files that get a message of their own, for each kind of warning. The rest share one.
const FILES_NAMED: usize = 5;
const IDS_NAMED: usize = 3;
const ID_CHARACTERS: usize = 120;

/// For events that were made in the page, not read from a file.
static STORED_LABELS: LazyLock<Origin> = LazyLock::new(|| Origin {
    file: "stored labels".to_owned(),
    place: None,
});

/// A record's place, and the id that it names.
type Case<'a> = (&'a Origin, &'a str);

impl Join {
    /// What could not be read, then what did not join, as of the last [`settle`](Self::settle).
    /// Labels are compared with the content of the `entries` given.
    pub fn diagnostics(&self, log: &Log, entries: &[Entry]) -> Vec<Diagnostic> {
        let mut found = Warnings(fold_skipped(&self.read_diagnostics));
        self.report_collisions(&mut found);
        self.report_strays(&mut found, log);
        self.report_left_out(&mut found);
        self.report_contradictions(&mut found);
        let changed = entries
            .iter()
            .filter(|entry| !log.review(&entry.id, &entry.content_hash).stale.is_empty());
        found.add(
            changed.map(|entry| self.changed_case(entry)),
            "session",
            "changed after being labelled; such labels count nowhere until confirmed in the page",
        );
        found.0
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
        let verdicts = cases(&self.verdicts).filter(|(_, id)| !is_session(id));
        self.add_strays(found, verdicts, "verdict", "session");
        let rows = cases(&self.rows).filter(|(_, id)| !is_session(id));
        self.add_strays(found, rows, "benchmark row", "session");
        let grades = self.answers.grade_origins.iter().zip(self.grades());
        let grades = grades.map(|(origin, grade)| (origin, &*grade.id));
        let grades = grades.filter(|(_, id)| !is_answer(id));
        self.add_strays(found, grades, "grade", "answer record");
        let labelled = log.session_ids();
        let labels = labelled
            .filter(|id| !is_session(id) && !is_answer(id) && log.standing(id).next().is_some())
            .map(|id| self.label_case(id));
        self.add_strays(found, labels, "labelled id", "session");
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
            found.0.push(Diagnostic {
                severity: Severity::Note,
                file: first.origin.file.clone(),
                place: None,
                cause: format!("left out, {logs} in all: a Harbor trial is one session, which another log holds"),
            });
        }
    }

    fn add_strays<'a>(
        &self,
        found: &mut Warnings,
        strays: impl Iterator<Item = Case<'a>>,
        noun: &str,
        owner: &str,
    ) {
        let (torn, unknown): (Vec<_>, Vec<_>) = strays.partition(|&(_, id)| {
            let answers = self.answers.namesakes.get(id).map_or(0, Vec::len);
            answers > 1 || self.roster.namesakes(id).len() > 1
        });
        found.add(unknown, noun, &format!("matched no {owner}"));
        let cause = format!("could belong to more than one {owner}, and joined none");
        found.add(torn, noun, &cause);
    }

    fn report_contradictions(&self, found: &mut Warnings) {
        const TWO_VERDICTS: &str = "got two different verdicts from one judge, a JUDGE_ERROR";
        let seats = self.roster.seats.iter().enumerate();
        let torn = seats.filter_map(|(position, seat)| {
            let copies = seat.variant.copies.iter();
            let beside = copies.flat_map(|&number| &self.part(number).verdicts);
            let judge = merge::contradicted(beside.chain(filed(&self.verdicts, &seat.id)))?;
            let mut loose = self.verdicts.get(&seat.id).into_iter().flatten();
            let culprit = loose.rfind(|(_, verdict)| verdict.judge == judge);
            let origin = culprit.map_or(&self.roster.head(position).origin, |(origin, _)| origin);
            Some((origin, &*seat.id))
        });
        found.add(torn, "session", TWO_VERDICTS);
        found.add(self.answers.contradictions(), "answer record", TWO_VERDICTS);
        let repeated = self.rows.iter().filter(|(_, rows)| rows.len() > 1);
        let overruled = repeated.filter_map(|(id, rows)| {
            let merged = merge::rows(id, &filed(&self.rows, id).collect::<Vec<_>>())?;
            let mut rows = rows.iter();
            let (origin, _) = rows.find(|(_, row)| merge::overrules(&merged, row))?;
            Some((origin, id.as_str()))
        });
        let cause = "gave way to a different row for the same session";
        found.add(overruled, "benchmark row", cause);
    }

    fn changed_case<'a>(&'a self, entry: &'a Entry) -> Case<'a> {
        let names = longer_ids(&entry.id, &entry.source);
        let rejoined = names.iter().find_map(|id| self.labelled.get(id));
        rejoined.map_or_else(|| self.label_case(&entry.id), |origin| (origin, &entry.id))
    }

    fn label_case<'a>(&'a self, id: &'a str) -> Case<'a> {
        (self.labelled.get(id).unwrap_or(&STORED_LABELS), id)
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

fn cases<T>(by_id: &Filed<T>) -> impl Iterator<Item = Case<'_>> {
    by_id.iter().flat_map(|(id, records)| {
        let origins = records.iter().map(|(origin, _)| origin);
        origins.map(move |origin| (origin, id.as_str()))
    })
}

struct Warnings(Vec<Diagnostic>);

impl Warnings {
    fn add<'a>(&mut self, cases: impl IntoIterator<Item = Case<'a>>, noun: &str, cause: &str) {
        self.add_all(cases.into_iter().collect(), noun, cause);
    }

    /// Not generic, so that the page holds it once.
    fn add_all(&mut self, mut cases: Vec<Case>, noun: &str, cause: &str) {
        cases.sort_by_key(|&(origin, id)| (&origin.file, id));
        let mut by_file = group_by(cases, |&(origin, _)| &origin.file);
        let rest = by_file.split_off(by_file.len().min(FILES_NAMED));
        for cases in &by_file {
            self.0.push(warning(cases, noun, cause));
        }
        if !rest.is_empty() {
            let mut warning = warning(&rest.concat(), noun, cause);
            if rest.len() > 1 {
                warning.file += &format!(" and {}", counted(rest.len() - 1, "more file"));
                warning.place = None;
            }
            self.0.push(warning);
        }
    }
}

/// `cases` is never empty.
fn warning(cases: &[Case], noun: &str, cause: &str) -> Diagnostic {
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
        severity: Severity::Warning,
        file: origin.file.clone(),
        place: origin.place.clone(),
        cause: format!("{} {cause}: {list}", counted(cases.len(), noun)),
    }
}
