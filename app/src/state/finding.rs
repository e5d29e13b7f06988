//! Finding text within the open session.

use super::App;
use crate::browser::engine;
use groundsheet_desk::sheet::Hits;
use groundsheet_worker::questions::FindInSession;
use leptos::prelude::*;
use leptos::task::spawn_local;

impl App {
    /// The list's search carries over, so that its other hits in the session are a key away.
    pub(super) fn follow_find(self) {
        let sheet = self.sheet;
        let searched = Memo::new(move |_| self.list.query.read().search.trim().to_owned());
        Effect::new(move || sheet.find.set(searched.get()));
        let open = Memo::new(move |_| Some(sheet.worksheet.read().as_ref()?.content_hash.clone()));
        Effect::new(move |before: Option<String>| {
            open.track();
            let needle = sheet.find.get();
            let was_typed =
                before.is_some_and(|before| before != needle) && needle != searched.get_untracked();
            sheet.hits.set(None);
            if !needle.is_empty() {
                spawn_local(self.find(needle.clone(), was_typed));
            }
            needle
        });
    }

    async fn find(self, needle: String, shows_first: bool) {
        let sheet = self.sheet;
        let focus = sheet.focus.get_untracked();
        let position = focus.position;
        let hits: Option<Hits> = engine::ask(FindInSession(focus, needle.clone())).await.ok();
        if sheet.focus.read_untracked().position == position
            && *sheet.find.read_untracked() == needle
        {
            let first = hits.as_ref().and_then(|hits| hits.0.first()).cloned();
            sheet.hits.set(hits);
            if let Some(first) = first.filter(|_| shows_first) {
                self.show_span(first);
            }
        }
    }

    pub fn show_next_hit(self, backwards: bool) {
        let sheet = self.sheet;
        let (highlight, here) = (
            sheet.focus.get_untracked().highlight,
            sheet.here.get_untracked(),
        );
        let hit = sheet.hits.with_untracked(|hits| {
            hits.as_ref()?
                .next(highlight.as_ref(), here, backwards)
                .cloned()
        });
        if let Some(hit) = hit {
            self.show_span(hit);
        }
    }
}
