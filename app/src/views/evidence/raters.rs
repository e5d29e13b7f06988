//! What other people said about the session, and labels that no longer count.

use super::human_work;
use crate::state::App;
use crate::views::ratings::{other_labels, rating_line, stale_labels};
use groundsheet_desk::words;
use leptos::prelude::*;

pub fn raters() -> AnyView {
    let (app, human_work) = (App::get(), human_work());
    let others = move || {
        let human_work = human_work.get();
        let ratings = human_work
            .others
            .iter()
            .map(|(rating, own)| rating_line(rating, words::remark(own)));
        other_labels(ratings.collect(), human_work.settlement, ().into_any())
    };
    let confirm = move || {
        if let Some(open) = app.list.open.get_untracked() {
            app.confirm_changed(Some(open));
        }
    };
    let stale = move || {
        let stale = &human_work.read().stale;
        (!stale.is_empty()).then(|| stale_labels("session", stale, Box::new(confirm)))
    };
    (others, stale).into_any()
}
