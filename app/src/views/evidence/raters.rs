//! What other people said about the session, and labels that no longer count.

use super::standing;
use crate::state::App;
use crate::views::disputes::{rating_line, settlement_line};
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
        let lines: Vec<AnyView> = ratings
            .chain(standing.settlement.map(settlement_line))
            .collect();
        (!lines.is_empty()).then(
            || view! { <section><h3>"Other labels"</h3><ul class="ratings">{lines}</ul></section> },
        )
    };
    let stale = move || {
        let lines: Vec<AnyView> = standing
            .read()
            .stale
            .iter()
            .map(|rating| rating_line(rating, String::new()))
            .collect();
        (!lines.is_empty()).then(|| view! {
            <section class="aside warn stack">
                <b>"The session has changed since these labels were made."</b>
                <ul class="ratings">{lines}</ul>
                <p><button on:click=move |_| app.list.open.get_untracked().into_iter().for_each(|open| app.confirm_changed(Some(open)))>"They still hold"</button></p>
            </section>
        })
    };
    (others, stale).into_any()
}
