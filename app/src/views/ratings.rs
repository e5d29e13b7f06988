//! Labels, on a session or an answer: the buttons that give one, and those that others gave.

use super::widgets::{label_chip, label_tone};
use crate::state::App;
use groundsheet_labels::{Label, Rating, Settlement};
use leptos::prelude::*;

/// Each of the `choices` is a label, its title and its key.
pub fn label_buttons(
    choices: &[(Label, &'static str, &'static str)],
    own: Signal<Option<Label>>,
    give: fn(App, Label),
    undo: fn(App),
) -> AnyView {
    let app = App::get();
    let button = |&(label, title, key): &(Label, &'static str, &'static str)| {
        view! {
            <button
                class=format!("verdict {}", label_tone(label)) aria-keyshortcuts=key
                aria-pressed=move || (own.get() == Some(label)).to_string() on:click=move |_| give(app, label)
            >
                {title} <kbd aria-hidden="true">{key}</kbd>
            </button>
        }
    };
    view! {
        <div class="verdicts">
            {choices.iter().map(button).collect_view()}
            <button class="quiet" aria-keyshortcuts="u" on:click=move |_| undo(app)>"Undo" <kbd aria-hidden="true">"u"</kbd></button>
        </div>
    }
    .into_any()
}

/// `action` stands under the list.
pub fn other_labels(
    mut lines: Vec<AnyView>,
    settlement: Option<Settlement>,
    action: AnyView,
) -> Option<AnyView> {
    lines.extend(settlement.map(settlement_line));
    (!lines.is_empty()).then(|| {
        view! { <section class="stack"><h3>"Other labels"</h3><ul class="ratings">{lines}</ul>{action}</section> }.into_any()
    })
}

/// Labels that were made before the `subject` changed.
pub fn stale_labels(subject: &'static str, stale: &[Rating], confirm: Box<dyn Fn()>) -> AnyView {
    let lines = stale.iter().map(|it| rating_line(it, String::new()));
    view! {
        <section class="aside warn stack">
            <b>{format!("The {subject} has changed since these labels were made, so they do not count.")}</b>
            <ul class="ratings">{lines.collect_view()}</ul>
            <p><button on:click=move |_| confirm()>"They still hold"</button></p>
        </section>
    }
    .into_any()
}

pub fn rating_line(rating: &Rating, remark: String) -> AnyView {
    let round = if rating.round > 1 { ", relabel" } else { "" };
    let sight = if rating.blind { "blind" } else { "sighted" };
    view! {
        <li>
            {label_chip(rating.label)} <b>{rating.rater.clone()}</b> <span class="hint">{sight}{round}</span>
            <span class="remark">{remark}</span>
        </li>
    }
    .into_any()
}

pub fn settlement_line(Settlement { rater, label, note }: Settlement) -> AnyView {
    view! { <li>{label_chip(label)} <b>"Settled"</b> <span class="hint">"by " {rater}</span> <span class="remark">{note}</span></li> }.into_any()
}

/// Stands in the place of what others said. `seen` is whether the rater has seen that before.
pub fn blind_notice(evidence: &'static str, seen: bool) -> AnyView {
    view! {
        <p class="aside blind">
            <b>"Label this one blind. "</b>
            "Decide from the " {evidence} " alone. What others said shows once you have."
            {seen.then_some(" You have seen that before, so your label will be recorded as sighted.")}
        </p>
    }
    .into_any()
}
