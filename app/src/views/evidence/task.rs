//! What the agent was asked to do, and what it handed in.

use crate::state::App;
use crate::views::widgets::{Fold, chip};
use groundsheet_desk::sheet::{Sighted, Worksheet};
use groundsheet_desk::words::{count, opening};
use groundsheet_verifier::Outcome;
use leptos::prelude::*;

/// How much of a folded text shows.
pub const OPENING_BYTES: usize = 240;
/// Of the submission and the answer key, when the judges' quotes need the room.
const GLIMPSE_BYTES: usize = 64;

pub fn heading(worksheet: &Worksheet) -> AnyView {
    let outcome = |sighted: &Sighted| {
        let tone = match sighted.outcome {
            Outcome::Success => "good",
            Outcome::Failure => "bad",
            Outcome::Unknown => "plain",
        };
        let recorded = sighted.recorded_outcome.as_ref();
        chip(
            tone,
            recorded.map_or("No outcome recorded".to_owned(), |outcome| {
                format!("Recorded outcome: {outcome}")
            }),
        )
    };
    let id = crate::state::App::get().shown_id(&worksheet.id);
    view! {
        <header class="session-heading">
            <h2>{id}</h2>
            <p>
                {worksheet.sighted.as_ref().map_or_else(|| chip("blind", "Blind"), outcome)}
                {worksheet.skill.clone().map(|skill| chip("plain", skill))}
            </p>
        </header>
    }
    .into_any()
}

pub fn task(worksheet: &Worksheet) -> AnyView {
    let unfolded = App::get().sheet.objective_unfolded;
    let objective = if worksheet.objective.trim().is_empty() {
        view! { <p class="hint">"The log does not say."</p> }.into_any()
    } else {
        long_text("prose", &worksheet.objective, OPENING_BYTES, unfolded)
    };
    let anchors = match worksheet.anchors.as_slice() {
        [] => ().into_any(),
        anchors => view! {
            <p class="anchors">
                <span class="hint">"Looked for"</span>
                {anchors.iter().map(|anchor| view! { <code>{anchor.clone()}</code> }).collect_view()}
            </p>
        }
        .into_any(),
    };
    view! {
        <section>
            <h3>"Objective"</h3>
            {objective}
        </section>
        <section>
            {worksheet.criterion.as_ref().map(|criterion| view! { <h3>"Success criterion"</h3> {long_text("prose", criterion, OPENING_BYTES, RwSignal::new(false))} })}
            {anchors}
        </section>
    }
    .into_any()
}

pub fn answer(worksheet: &Worksheet) -> AnyView {
    let shown = match worksheet.judges() {
        [] => OPENING_BYTES,
        _ => GLIMPSE_BYTES,
    };
    let part = |title: &'static str, text: &Option<String>| {
        text.as_ref().map(|text| view! { <section><h3>{title}</h3> {long_text("verbatim", text, shown, RwSignal::new(false))}</section> })
    };
    view! { <div class="columns">{part("The agent submitted", &worksheet.submission)} {part("Expected", &worksheet.expected)}</div> }.into_any()
}

pub fn background(worksheet: &Worksheet) -> AnyView {
    let system = worksheet.system.clone().map(|system| view! { <Fold title="System prompt"><p class="verbatim">{system.clone()}</p></Fold> });
    let facts = worksheet.sighted.as_ref().map(|sighted| {
        let columns = sighted
            .columns
            .iter()
            .map(|(header, cell)| format!("{header}: {cell}"));
        let facts: Vec<String> = [
            count(worksheet.step_count, "step"),
            format!("from {}", sighted.source),
        ]
        .into_iter()
        .chain(columns)
        .collect();
        view! { <p class="hint facts">{facts.join(" · ")}</p> }
    });
    (system, facts).into_any()
}

/// A text that shows only its opening until it is unfolded.
pub fn long_text(
    class: &'static str,
    text: &str,
    shown_bytes: usize,
    unfolded: RwSignal<bool>,
) -> AnyView {
    let whole = text.trim().to_owned();
    let Some(start) = opening(&whole, shown_bytes) else {
        return view! { <p class=class>{whole}</p> }.into_any();
    };
    let size = count(whole.chars().count(), "character");
    view! {
        <p class=class>{move || if unfolded.get() { whole.clone() } else { start.clone() }}</p>
        <button class="link" title=size aria-expanded=move || unfolded.get().to_string() on:click=move |_| unfolded.update(|open| *open = !*open)>
            {move || if unfolded.get() { "Show less" } else { "Show all" }}
        </button>
    }
    .into_any()
}
