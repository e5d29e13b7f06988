//! The noes that did not join a session, and may be about one all the same.

use crate::filing::Filed;
use crate::likeness::{
    abbreviations, date_key, keys, looks_mangled, may_be_date, mentions, number_key, slips,
};
use crate::names::{family, without_path};
use crate::warnings::{Case, FILES_NAMED, Warnings};
use crate::{Entry, Join};
use groundsheet_formats::{
    BenchmarkRow, Diagnostic, Severity, is_other_than_yes, may_say_no, says_pass,
};
use groundsheet_labels::{Event, Log, Stance, content_key, content_keys};
use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap, HashSet};

#[derive(Default)]
pub(crate) struct Doubts {
    /// Each stops the export of a corpus.
    pub diagnostics: Vec<Diagnostic>,
    /// The ids of the sessions that they may be about.
    pub suspects: BTreeSet<String>,
}

/// What a no that went astray may still share with its session.
#[derive(PartialEq, Eq, Hash)]
enum Clue<'a> {
    Name(String),
    Content(&'a str),
    /// A family and a content.
    Twin(&'a str, &'a str),
    Spelling(String),
    Slip(String),
    Date,
}

impl Join {
    pub(crate) fn doubts(&self, log: &Log, entries: &[Entry]) -> Doubts {
        let (mut found, mut clues) = (Warnings::new(Severity::Doubt), HashSet::new());
        let known = LazyCell::new(|| HashSet::<Clue>::from_iter(entries.iter().flat_map(clues_to)));
        let columns = LabelColumns::of(self.filing.records.iter().filter_map(Filed::row));
        let mut strays = self.stray_noes(log, &columns);
        strays.retain(|((_, id), hashes)| {
            let mut leads = clues_from(id, hashes);
            leads.retain(|clue| known.contains(clue));
            let is_near = !leads.is_empty();
            clues.extend(leads);
            is_near || (looks_mangled(id) && !entries.is_empty())
        });
        let has_strays = !clues.is_empty();
        let cause = "said no, and may mean a session that was read";
        found.add(
            strays.into_iter().map(|(case, _)| case),
            "unmatched id",
            cause,
        );

        let (mut unread, mut shortened) = (BTreeSet::new(), HashMap::new());
        let mut suspects = BTreeSet::new();
        for entry in entries {
            let review = log.review_session(&entry.id, &entry.content_hash);
            if review.has_no() {
                let noes = || log.standing(&entry.id).filter(|event| event.is_no());
                // An id that is a line's number moves on to another session when a line is added.
                let own = content_keys(&entry.content_hash);
                let moved = noes().filter_map(key_of).filter(|key| !own.contains(key));
                clues.extend(moved.map(Clue::Content));
                clues.insert(Clue::Twin(
                    family(&entry.id),
                    content_key(&entry.content_hash),
                ));
                let is_typed = noes().any(|event| event.content_hash.is_none());
                let number = number_key(&entry.id).filter(|it| is_typed && it[1..] == entry.id);
                shortened.extend(number.map(|number| (number, &*entry.id)));
            } else if review.stance().is_none_or(|it| it == Stance::Pass)
                && let Some(column) = entry.row.as_ref().and_then(|row| columns.with_no(row))
            {
                unread.extend(self.row_origin(&entry.id).map(|it| (&it.file, column)));
                suspects.insert(entry.id.clone());
            }
        }
        // It names no row, since that would tell a blind rater which sessions failed.
        let columns = unread.into_iter().take(FILES_NAMED);
        found
            .diagnostics
            .extend(columns.map(|(file, column)| Diagnostic {
                severity: Severity::Doubt,
                file: file.clone(),
                place: None,
                cause: format!("the column \"{column:.60}\" gives no labels, but may hold a no"),
            }));

        let mut doubled = Vec::new();
        for entry in entries
            .iter()
            .filter(|it| log.standing(&it.id).next().is_none())
        {
            if let Some(&id) = number_key(&entry.id).and_then(|it| shortened.get(&it)) {
                doubled.push(self.label_case(id));
                suspects.insert(entry.id.clone());
            }
        }
        found.add(
            doubled,
            "failed id",
            "may be another session's, less its zeros",
        );

        let is_suspect = |entry: &&Entry| match has_strays {
            true => clues_to(entry).iter().any(|clue| clues.contains(clue)),
            false => content_clues(entry).iter().any(|clue| clues.contains(clue)),
        };
        suspects.extend(
            entries
                .iter()
                .filter(is_suspect)
                .map(|entry| entry.id.clone()),
        );
        Doubts {
            diagnostics: found.diagnostics,
            suspects,
        }
    }

    /// Each with the keys of the contents that it is about, unless some of it names none.
    fn stray_noes<'a>(
        &'a self,
        log: &'a Log,
        columns: &LabelColumns,
    ) -> Vec<(Case<'a>, Option<Vec<&'a str>>)> {
        let answer_ids = self.answers.ids();
        let is_stray = |id: &str| self.position(id).is_none() && !answer_ids.contains(id);
        let labels = log
            .session_ids()
            .filter(|id| is_stray(id))
            .filter_map(|id| {
                let last_seen = log
                    .history(id)
                    .filter_map(|it| it.content_hash.as_deref())
                    .last();
                log.review(id, last_seen.unwrap_or_default())
                    .has_no()
                    .then_some(())?;
                let noes = log.standing(id).filter(|event| event.is_no());
                Some((self.label_case(id), noes.map(key_of).collect()))
            });
        let rows = self.filing.records.iter().filter(|it| it.miss.is_some());
        let rows = rows.filter_map(|it| {
            let row = it.row().filter(|row| columns.with_no(row).is_some())?;
            Some((&it.origin, &*row.session_id))
        });
        let grades = self.answers.grade_origins.iter().zip(self.grades());
        let grades =
            grades.filter(|(_, it)| it.verdict.is_no() && self.answers.namesakes.is_empty());
        let grades = grades.map(|(origin, grade)| (origin, &*grade.id));
        labels
            .chain(rows.chain(grades).map(|case| (case, None)))
            .collect()
    }
}

fn key_of(event: &Event) -> Option<&str> {
    event.content_hash.as_deref().map(content_key)
}

/// The headers of the benchmark's columns in which some row says pass.
struct LabelColumns<'a>(HashSet<&'a str>);

impl<'a> LabelColumns<'a> {
    fn of(rows: impl Iterator<Item = &'a BenchmarkRow>) -> Self {
        let passes = rows
            .flat_map(|row| &row.extra)
            .filter(|(header, cell)| says_pass(header, cell));
        Self(passes.map(|(header, _)| header.as_str()).collect())
    }

    /// The header of a cell that may hold a no.
    fn with_no<'r>(&self, row: &'r BenchmarkRow) -> Option<&'r str> {
        let (header, _) = row.extra.iter().find(|(header, cell)| {
            may_say_no(header, cell) || (self.0.contains(&**header) && is_other_than_yes(cell))
        })?;
        Some(header)
    }
}

fn content_clues(entry: &Entry) -> [Clue<'_>; 3] {
    let [whole, steps] = content_keys(&entry.content_hash);
    [
        Clue::Content(whole),
        Clue::Content(steps),
        Clue::Twin(family(&entry.id), whole),
    ]
}

fn clues_to(entry: &Entry) -> Vec<Clue<'_>> {
    let id = without_path(&entry.id);
    let mut clues = Vec::from(content_clues(entry));
    clues.extend(entry.identity().names().into_iter().map(Clue::Name));
    clues.extend(keys(id, true).into_iter().map(Clue::Spelling));
    clues.extend(
        slips(id)
            .into_iter()
            .chain(abbreviations(id))
            .map(Clue::Slip),
    );
    clues.extend(date_key(id).map(|_| Clue::Date));
    clues
}

fn clues_from<'a>(name: &str, contents: &Option<Vec<&'a str>>) -> Vec<Clue<'a>> {
    let id = without_path(name);
    let mut clues = vec![Clue::Name(name.to_owned())];
    clues.extend(contents.iter().flatten().copied().map(Clue::Content));
    // With another path and another content, it is plainly another run's.
    if id == name || contents.is_none() {
        clues.extend(keys(id, false).into_iter().map(Clue::Slip));
        clues.extend(
            keys(id, false)
                .into_iter()
                .chain(slips(id))
                .chain(mentions(id))
                .map(Clue::Spelling),
        );
        clues.extend(may_be_date(id).then_some(Clue::Date));
    }
    clues
}
