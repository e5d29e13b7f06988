//! The study's log: the work done in this browser, plus the labels in its files.
//!
//! It is worked out afresh from the files, so removing one takes its labels back. Merging is a
//! union, with one exception. A labels table states where a rater stands and holds no history, so
//! it corrects what was added before it.

use crate::files::File;
use crate::protocol::RaterMerge;
use groundsheet_labels::{Action, Event, Log, rater_key, same_content};
use std::collections::{BTreeMap, BTreeSet};

/// The log, and for each file what it did to each of its raters' labels.
pub fn merge(own: &Log, files: &[File]) -> (Log, Vec<Vec<RaterMerge>>) {
    let mut raters = BTreeMap::<String, RaterHistory>::new();
    for event in own.events() {
        let history = raters.entry(rater_key(&event.rater)).or_default();
        history.add(event.clone(), None);
    }
    let mut reports = vec![Vec::new(); files.len()];
    let mut in_order = Vec::from_iter(files.iter().zip(&mut reports));
    in_order.sort_by_key(|(file, _)| file.info.added);
    for (file, report) in in_order {
        for (key, events) in by_rater(file) {
            report.push(raters.entry(key).or_default().take_in(file, events));
        }
    }
    let known = raters
        .into_values()
        .flat_map(|it| it.sessions.into_values());
    let standing = known.flatten().filter(|(_, known)| known.stands);
    let log = Vec::from_iter(standing.map(|(event, _)| event)).into();
    (log, reports)
}

fn by_rater(file: &File) -> BTreeMap<String, BTreeSet<Event>> {
    let mut raters = BTreeMap::<_, BTreeSet<_>>::new();
    for event in &file.reading.events {
        let mut event = event.clone();
        for (old, new) in &file.info.renames {
            if rater_key(old) == rater_key(&event.rater) {
                event.rater.clone_from(new);
            }
        }
        raters
            .entry(rater_key(&event.rater))
            .or_default()
            .insert(event);
    }
    raters
}

/// Every event of one rater so far, by session.
#[derive(Default)]
struct RaterHistory<'a> {
    sessions: BTreeMap<String, BTreeMap<Event, Known<'a>>>,
}

struct Known<'a> {
    /// False once a table has corrected it.
    stands: bool,
    /// `None` for work done in this browser.
    file: Option<&'a File>,
}

impl<'a> Known<'a> {
    fn is_before(&self, file: &File) -> bool {
        self.stands
            && self.file.is_none_or(|own| {
                own.info.added.0 < file.info.added.0 && !is_another_batch(own, file)
            })
    }

    /// The table that it came from, if that was added before `file`.
    fn earlier_table(&self, file: &File) -> Option<&'a File> {
        self.file
            .filter(|own| own.reading.is_table && self.is_before(file))
    }
}

impl<'a> RaterHistory<'a> {
    /// Says whether that changed anything.
    fn add(&mut self, event: Event, file: Option<&'a File>) -> bool {
        let history = self.sessions.entry(event.session_id.clone()).or_default();
        // Only a table brings a corrected row back: an adjudication file may just be passing it on.
        let revives = file.is_some_and(|file| file.reading.is_table);
        let is_news = history.get(&event).is_none_or(|it| revives && !it.stands);
        if is_news {
            history.insert(event, Known { stands: true, file });
        }
        is_news
    }

    /// The events on the same session, which a namesake with other content is not.
    fn beside(&self, event: &Event) -> impl Iterator<Item = (&Event, &Known<'a>)> + use<'_, 'a> {
        let hash = event.content_hash.clone();
        let history = self.sessions.get(&event.session_id).into_iter().flatten();
        history.filter(move |(old, _)| match (&old.content_hash, &hash) {
            (Some(old), Some(new)) => same_content(old, new) || same_content(new, old),
            _ => true,
        })
    }

    fn take_in(&mut self, file: &'a File, mut events: BTreeSet<Event>) -> RaterMerge {
        let is_dated_alike = |new: &Event| self.beside(new).any(|(old, _)| old.time == new.time);
        let mut report = RaterMerge {
            rater: events
                .first()
                .map(|it| it.rater.clone())
                .unwrap_or_default(),
            is_known: !self.sessions.is_empty(),
            continues: events.iter().any(|new| new.time > 0 && is_dated_alike(new)),
            ..RaterMerge::default()
        };
        if file.reading.is_table && self.is_outdated(file, &events) {
            events.retain(|new| self.beside(new).all(|(old, _)| old.time < new.time));
        } else if file.reading.is_table {
            self.correct(file, &events, &mut report);
        }
        events.retain(|event| self.add(event.clone(), Some(file)));
        // However often the rater changed their mind, a session has one label in a round.
        let labelled = events
            .iter()
            .filter_map(|it| Some((&it.session_id, round(it)?)));
        report.labels = BTreeSet::from_iter(labelled).len();
        let is_annotation =
            |it: &&Event| !matches!(it.action, Action::Label { .. } | Action::Undo { .. });
        report.annotations = events.iter().filter(is_annotation).count();
        report
    }

    /// Whether the table was exported before one that is here already.
    fn is_outdated(&self, table: &File, rows: &BTreeSet<Event>) -> bool {
        let mut labels = rows
            .iter()
            .filter(|row| row.time > 0 && round(row).is_some());
        labels.any(|row| {
            self.beside(row).any(|(old, known)| {
                known.earlier_table(table).is_some()
                    && round(old) == round(row)
                    && old.time > row.time
            })
        })
    }

    fn correct(&mut self, table: &File, rows: &BTreeSet<Event>, report: &mut RaterMerge) {
        let mut corrected = BTreeSet::new();
        let mut versions = BTreeMap::new();
        for row in rows {
            for (old, known) in self.beside(row) {
                let earlier = known.earlier_table(table);
                versions.extend(earlier.map(|file| (&file.info.key, file)));
                let is_rival =
                    earlier.is_some() || (known.is_before(table) && old.time == row.time);
                if is_rival && is_in_tables(old) && !rows.contains(old) {
                    corrected.insert(old.clone());
                }
            }
        }
        // A label that a later one follows is history: it may be the blind label.
        for row in rows.iter().filter(|row| round(row).is_some()) {
            for (old, _) in self.beside(row) {
                if round(old) == round(row) && (1..row.time).contains(&old.time) {
                    corrected.remove(old);
                }
            }
        }
        report.corrected = sessions(&corrected).len();

        let named = sessions(rows);
        let known = self
            .sessions
            .iter()
            .filter(|(id, _)| !named.contains(id.as_str()));
        let is_from_version = |known: &Known| {
            let file = known.earlier_table(table);
            file.is_some_and(|file| versions.contains_key(&file.info.key))
        };
        let lacking: BTreeSet<Event> = match versions.is_empty() {
            true => BTreeSet::new(),
            false => known
                .flat_map(|(_, history)| history)
                .filter(|(_, known)| is_from_version(known))
                .map(|(event, _)| event.clone())
                .collect(),
        };
        report.lacking = sessions(&lacking).len();
        // A few corrected rows, or a copy that was cut short, withdraw nothing unless the user says so.
        let is_same_sheet =
            report.continues || versions.values().any(|it| it.info.name == table.info.name);
        let has_news = !corrected.is_empty()
            || rows
                .iter()
                .any(|row| self.beside(row).all(|(old, _)| old != row));
        let is_whole = is_same_sheet && has_news && report.lacking <= named.len();
        report.withdraws = table.info.withdraws.unwrap_or(is_whole);
        corrected.extend(lacking.into_iter().filter(|_| report.withdraws));

        for event in &corrected {
            let history = self.sessions.get_mut(&event.session_id);
            if let Some(known) = history.and_then(|history| history.get_mut(event)) {
                known.stands = false;
            }
        }
    }
}

/// A rerun has the same ids, and only the folder says which run a table is about.
fn is_another_batch(a: &File, b: &File) -> bool {
    let [a, b] = [a, b].map(|file| file.info.name.rsplit_once('/'));
    a.zip(b).is_some_and(|(a, b)| a.0 != b.0)
}

/// A label's round.
fn round(event: &Event) -> Option<u32> {
    match event.action {
        Action::Label { round, .. } => Some(round),
        _ => None,
    }
}

fn is_in_tables(event: &Event) -> bool {
    matches!(
        event.action,
        Action::Label { .. } | Action::Note { .. } | Action::Tag { .. }
    )
}

fn sessions(events: &BTreeSet<Event>) -> BTreeSet<&str> {
    events.iter().map(|event| &*event.session_id).collect()
}
