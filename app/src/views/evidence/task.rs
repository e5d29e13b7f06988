//! What the agent was asked to do, and what it handed in.

use super::reading::{long_text, whole_text};
use crate::state::App;
use crate::views::widgets::{Fold, chip};
use groundsheet_desk::sheet::{Form, Sighted, Worksheet};
use groundsheet_desk::words::count;
use groundsheet_verifier::Outcome;
use leptos::prelude::*;

/// How much of a folded text shows.
const OPENING_BYTES: usize = 280;
/// With no judges to make room for.
const ROOMY_BYTES: usize = 600;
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
    let shown = if worksheet.judges().is_empty() {
        ROOMY_BYTES
    } else {
        OPENING_BYTES
    };
    let objective = if worksheet.objective.trim().is_empty() {
        view! { <p class="hint">"The log does not say."</p> }.into_any()
    } else {
        long_text(&worksheet.objective, Form::Task, shown, unfolded)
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
            {worksheet.criterion.as_ref().map(|criterion| view! { <h3>"Success criterion"</h3> {long_text(criterion, Form::Prose, OPENING_BYTES, RwSignal::new(false))} })}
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
    let part = |title: &'static str, text: &Option<String>, form| {
        text.as_ref().map(|text| view! { <section><h3>{title}</h3> {long_text(text, form, shown, RwSignal::new(false))}</section> })
    };
    view! { <div class="columns" class:stacked=worksheet.judges().is_empty()>{part("The agent submitted", &worksheet.submission, Form::Answer)} {part("Expected", &worksheet.expected, Form::Verbatim)}</div> }.into_any()
}

pub fn background(worksheet: &Worksheet) -> AnyView {
    let system = worksheet
        .system
        .clone()
        .map(|system| view! { <Fold title="System prompt">{whole_text(&system)}</Fold> });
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
