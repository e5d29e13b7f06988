//! The rater's acts. Each becomes an event, and is stored as it happens.

use super::App;
use super::storage::Work;
use crate::browser::{engine, now, selection};
use groundsheet_labels::{Action, Annotations, Event, Label};
use groundsheet_worker::protocol::Request;
use groundsheet_worker::questions::{CheckSelection, TextRange};
use leptos::prelude::*;
use leptos::task::spawn_local;

impl App {
    /// Records an act on a session or an answer record, as its content stands now.
    pub fn record(self, id: String, content_hash: String, action: Action) {
        self.as_rater(move || {
            let event = self
                .desk
                .read_untracked()
                .event(&id, &content_hash, action, now());
            self.commit(vec![event]);
        });
    }

    /// Records an act on a session of the queue.
    pub fn record_at(self, position: usize, action: Action) {
        let subject = self.desk.with_untracked(|desk| desk.subject(position));
        if let Some((id, content_hash)) = subject {
            self.record(id, content_hash, action);
        }
    }

    fn commit(self, events: Vec<Event>) {
        let events = self.desk.write().merge(events);
        self.undownloaded.write().extend(events.iter().cloned());
        engine::send(&Request::Events(events.clone()), []);
        self.keep(events.into_iter().map(Work::Event), false);
    }

    /// Takes in work that is stored already: from the last visit, or from another tab.
    pub(super) fn take_in(self, work: Vec<(Work, bool)>) {
        let mut events = Vec::new();
        for (work, downloaded) in work {
            match work {
                Work::Seen {
                    rater,
                    content_hash,
                } => {
                    self.desk.write_untracked().mark_seen(&rater, &content_hash);
                }
                Work::Event(event) => {
                    self.undownloaded.update(|undownloaded| {
                        if downloaded {
                            undownloaded.remove(&event)
                        } else {
                            undownloaded.insert(event.clone())
                        };
                    });
                    events.push(event);
                }
            }
        }
        if !events.is_empty() {
            engine::send(&Request::Events(events.clone()), []);
            self.desk.write().merge(events);
            self.refresh_viewpoint();
        }
    }

    /// Labels the open session. The page moves on, unless it has something to show or ask first.
    pub fn label(self, label: Label) {
        let Some(position) = self.list.open.get_untracked() else {
            return;
        };
        self.as_rater(move || {
            let (reveals, action) = self.desk.with_untracked(|desk| {
                // Saying it again must not turn a blind label into a sighted one.
                let is_new = desk
                    .own_rating(position)
                    .is_none_or(|rating| rating.label != label);
                // Every answer has a verdict to reveal, and a pause at each would teach the rater the rules.
                let reveals = desk.is_hidden(position)
                    && desk.has_secrets(position)
                    && desk.answer_index(position).is_none();
                (reveals, is_new.then(|| desk.label_action(position, label)))
            });
            let id = self.desk.read_untracked().id(position).map(str::to_owned);
            let worksheet = self
                .sheet
                .worksheet
                .get_untracked()
                .filter(|worksheet| Some(&worksheet.id) == id.as_ref());
            let own = self.own_annotations().unwrap_or_default();
            let doubted = label == Label::Pass
                && worksheet.is_some_and(|worksheet| worksheet.doubt_about_pass(&own).is_some());
            action
                .into_iter()
                .for_each(|action| self.record_at(position, action));
            let asked_already = *self.sheet.questioned.read_untracked() == id;
            let pauses = reveals || (doubted && !asked_already);
            self.sheet.questioned.set(id.clone().filter(|_| pauses));
            let stays = self
                .study
                .read_untracked()
                .as_ref()
                .is_some_and(|record| record.stay);
            if !pauses && !stays {
                let done = if self.open_next_unlabelled() {
                    String::new()
                } else {
                    format!(" {}", self.all_labelled())
                };
                self.say(format!(
                    "{}: {}.{done}",
                    id.unwrap_or_default(),
                    label.name()
                ));
            }
        });
    }

    /// Withdraws the rater's latest act, and returns the id of what it was about.
    pub fn undo(self) -> Option<String> {
        let events = self.desk.read_untracked().undo_events(now());
        let Some(id) = events.first().map(|event| event.session_id.clone()) else {
            self.say("Nothing to undo.");
            return None;
        };
        self.commit(events);
        let shown = self.shown_id(&id);
        self.say(format!("Undid your latest change to {shown}."));
        match self.desk.with_untracked(|desk| desk.position(&id)) {
            Some(position) if untrack(|| self.tab_shown()).lists().is_some() => {
                self.go_to_row(position)
            }
            Some(position) => self.open_at(position),
            None => {}
        }
        Some(id)
    }

    /// Confirms the labels of changed sessions: these, or with none given, all.
    pub fn confirm_changed(self, only: Option<usize>) {
        self.as_rater(move || {
            let positions: Vec<usize> = match only {
                Some(position) => vec![position],
                None => self.desk.read_untracked().changed_sessions().collect(),
            };
            let events = self
                .desk
                .read_untracked()
                .confirm_events(positions.iter().copied(), now());
            self.commit(events);
            self.refresh_viewpoint();
            self.say(format!(
                "Confirmed the labels of {}.",
                self.desk.with_untracked(|desk| desk.count_of(&positions))
            ));
        });
    }

    pub fn toggle_tag(self, tag: &str) {
        self.annotate(|own| Action::Tag {
            tag: tag.to_owned(),
            on: !own.tags.contains(tag),
        });
    }

    pub fn toggle_rejection(self, citation: usize) {
        let Some(worksheet) = self.sheet.worksheet.get_untracked() else {
            return;
        };
        let Some((card, quote)) = worksheet.citations().nth(citation) else {
            return;
        };
        let (judge, quote) = (card.judge.clone(), quote.text.clone());
        self.annotate(|own| Action::Reject {
            on: !own.rejected.contains(&(judge.clone(), quote.clone())),
            judge,
            quote,
        });
    }

    /// It goes to the session that is on screen now, even if the rater moves on before the worker answers.
    pub fn attach(self, range: TextRange) {
        let focus = self.sheet.focus.get_untracked();
        let position = focus.position;
        if self.own_annotations().is_none() || self.list.open.get_untracked() != Some(position) {
            return;
        }
        self.sheet.selection.set(None);
        spawn_local(async move {
            let checked = engine::ask(CheckSelection(focus, range.clone())).await;
            if let Some(quote) = self.or_complain(checked) {
                let attachment = quote.attachment(range.step, range.field, range.bytes);
                self.record_at(position, attachment.action(true));
            }
        });
    }

    /// Attaches the selected text or, with none selected, the highlighted text.
    pub fn attach_in_view(self) {
        let highlighted = || {
            self.sheet
                .focus
                .get_untracked()
                .highlight
                .map(TextRange::from)
        };
        match selection::selected().or_else(highlighted) {
            Some(range) => self.attach(range),
            None => {
                self.say("Select some text in the transcript first, or move to a line with J or K.")
            }
        }
    }

    /// Acts on the session whose worksheet is on screen.
    pub fn annotate(self, action: impl FnOnce(&Annotations) -> Action) {
        let position = self.sheet.focus.read_untracked().position;
        if let Some(own) = self
            .own_annotations()
            .filter(|_| self.list.open.get_untracked() == Some(position))
        {
            self.record_at(position, action(&own));
        }
    }

    fn own_annotations(self) -> Option<Annotations> {
        let position = self.list.open.get_untracked()?;
        self.desk.read_untracked().human_work(position)?.own
    }
}
