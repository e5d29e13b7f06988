//! The desk for answer records: the queue, the answer with its verdict, and its source.

mod disagreements;
mod model;
mod queue;
mod sheet;
mod text;

use super::keys::{KeyGroup, key};
use super::widgets::Switch;
use crate::browser::dom;
use crate::state::{App, Tab};
use groundsheet_desk::queue::BlindMode;
use groundsheet_labels::Label;
use leptos::prelude::*;

pub use model::ModelDialog;

pub const MOVE_KEYS: KeyGroup = KeyGroup {
    title: "Move",
    tab: Some(Tab::Answers),
    repeats: true,
    keys: &[
        key("j", "Next answer", |app| app.answers.move_by(1)),
        key("k", "Previous answer", |app| app.answers.move_by(-1)),
        key(
            "n",
            "Next unlabelled answer",
            App::open_next_unlabelled_answer,
        ),
        key("/", "Search", |_| dom::focus("#search")),
    ],
};

pub const DECIDE_KEYS: KeyGroup = KeyGroup {
    title: "Decide",
    tab: Some(Tab::Answers),
    repeats: false,
    keys: &[
        key("1", "Correct and grounded", |app| label(app, 0)),
        key("2", "Wrong", |app| label(app, 1)),
        key("3", "Fabricated", |app| label(app, 2)),
        key("4", "Abstained", |app| label(app, 3)),
        key("5", "Undecided", |app| label(app, 4)),
        key("u", "Undo", App::undo_on_answers),
        key("e", "Write a note", |_| dom::focus("#note")),
    ],
};

/// Only an answer that is on screen takes a label.
fn label(app: App, index: usize) {
    if !app.answers.comparing.get_untracked() {
        app.label_answer(Label::FOR_ANSWERS[index]);
    }
}

/// The sign that stands for a verdict in the queue, and its tone.
fn look(verdict: Label) -> (&'static str, &'static str) {
    match verdict {
        Label::CorrectGrounded => ("✓", "good"),
        Label::Wrong => ("✕", "bad"),
        Label::Fabricated => ("!", "bad"),
        Label::Abstained => ("–", "plain"),
        _ => ("?", "warn"),
    }
}

fn verdict_chip(verdict: Label) -> AnyView {
    let words = match verdict {
        // The only verdict whose word in the list does not suggest its name.
        Label::JudgeError => "Undecided · JUDGE_ERROR",
        _ => verdict.name(),
    };
    super::widgets::chip(look(verdict).1, words)
}

#[component]
pub fn AnswersDesk() -> impl IntoView {
    let answers = App::get().answers;
    let page = move || {
        if answers.comparing.get() {
            disagreements::Disagreements().into_any()
        } else {
            view! { <div class="worksheet answers"><queue::Queue /><sheet::Sheet /><text::Source /></div> }.into_any()
        }
    };
    view! { <Tools /> {page} }
}

#[component]
fn Tools() -> impl IntoView {
    let app = App::get();
    let answers = app.answers;
    let mode = move |title: &'static str, comparing: bool| {
        view! {
            <button
                aria-pressed=move || (answers.comparing.get() == comparing).to_string()
                disabled=move || comparing && answers.blind.get()
                on:click=move |_| answers.comparing.set(comparing)
            >{title}</button>
        }
    };
    let set_blind = move |on: bool| {
        answers.comparing.set(false);
        app.set_blind_mode(if on {
            BlindMode::All
        } else {
            BlindMode::default()
        });
    };
    let has_residue = Memo::new(move |_| answers.rows.read().iter().any(|row| row.is_residue()));
    view! {
        <div class="answer-tools">
            <div class="segmented" role="group" aria-label="View">{mode("Review", false)}{mode("Disagreements", true)}</div>
            <Switch title="Blind" on=answers.blind on_change=set_blind />
            <model::ModelStatus />
            <button
                title="Save the undecided answers as JSON Lines, for another judge"
                disabled=move || answers.blind.get() || answers.grading.get() || !has_residue.get()
                on:click=move |_| app.save_residue()
            >"Export residue"</button>
        </div>
    }
}
