//! What other people said about the session, and labels that no longer count.

use super::standing;
use crate::state::App;
use crate::views::ratings::{other_labels, rating_line, stale_labels};
use groundsheet_desk::words;
use leptos::prelude::*;

pub fn raters() -> AnyView {
    let (app, standing) = (App::get(), standing());
    let others = move || {
        let standing = standing.get();
        let ratings = standing
            .others
            .iter()
            .map(|(rating, own)| rating_line(rating, words::remark(own)));
        other_labels(ratings.collect(), standing.settlement, ().into_any())
    };
    let confirm = move || {
        if let Some(open) = app.list.open.get_untracked() {
            app.confirm_changed(Some(open));
        }
    };
    let stale = move || {
        let stale = &standing.read().stale;
        (!stale.is_empty()).then(|| stale_labels("session", stale, Box::new(confirm)))
    };
    (others, stale).into_any()
}
