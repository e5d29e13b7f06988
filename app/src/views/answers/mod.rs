//! The tabs for answer records: the answer with its verdicts and its source, and the disagreements.

mod disagreements;
mod model;
mod sheet;
mod text;

use super::keys::{KeyGroup, key};
use super::queue::QueuePane;
use super::widgets::Switch;
use crate::browser::dom;
use crate::state::{App, Tab};
use groundsheet_desk::queue::{BlindMode, Facet};
use groundsheet_desk::words::{self, grouped};
use groundsheet_labels::Label;
use groundsheet_worker::questions::SaveAnswers;
use leptos::prelude::*;

pub use disagreements::Disagreements;
pub use model::ModelDialog;

pub const MOVE_KEYS: KeyGroup = KeyGroup {
    title: "Move",
    tab: Some(Tab::Answers),
    repeats: true,
    keys: &[
        key("j", "Next answer", |app| app.move_by(1)),
        key("k", "Previous answer", |app| app.move_by(-1)),
        key("n", "Next unlabelled answer", App::move_on),
        key("/", "Search", |_| dom::focus("#search")),
    ],
};

pub const DECIDE_KEYS: KeyGroup = KeyGroup {
    title: "Decide",
    tab: Some(Tab::Answers),
    repeats: false,
    keys: &[
        key("1", "Correct and grounded", |app| {
            app.label(Label::CorrectGrounded)
        }),
        key("2", "Wrong", |app| app.label(Label::Wrong)),
        key("3", "Fabricated", |app| app.label(Label::Fabricated)),
        key("4", "Abstained", |app| app.label(Label::Abstained)),
        key("5", "Undecided", |app| app.label(Label::JudgeError)),
        key("u", "Undo", |app| drop(app.undo())),
        key("e", "Write a note", |_| dom::focus("#note")),
    ],
};

/// The sign that stands for a verdict in the queue, and its tone.
pub fn look(verdict: Label) -> (&'static str, &'static str) {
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
    view! { <Tools /> <div class="worksheet answers"><QueuePane /><sheet::Sheet /><text::Source /></div> }
}

#[component]
fn Tools() -> impl IntoView {
    let app = App::get();
    let counts = Memo::new(move |_| app.desk.read().verdict_counts());
    let is_blind = Memo::new(move |_| app.desk.read().blind_mode() == BlindMode::All);
    let set_blind = move |on: bool| {
        app.set_blind_mode(if on {
            BlindMode::All
        } else {
            BlindMode::default()
        })
    };
    let filter = move |index: usize| {
        let (verdict, count) = (counts.read_untracked()[index].0, move || {
            counts.read()[index].1
        });
        let is_on = move || {
            let query = app.list.query.read();
            query
                .filters
                .get(&Facet::Verdict)
                .is_some_and(|it| it == verdict.name())
        };
        view! {
            <button
                class="chip toggle" hidden=move || is_blind.get() || (count() == 0 && !is_on()) aria-pressed=move || is_on().to_string()
                on:click=move |_| app.toggle_filter(Facet::Verdict, verdict.name().to_owned())
            >{words::label(verdict)} " " <b>{move || grouped(count())}</b></button>
        }
    };
    let can_save = Memo::new(move |_| app.can_save_answers());
    view! {
        <div class="answer-tools">
            <Switch title="Blind" on=is_blind on_change=set_blind />
            {[0, 1, 2, 3, 4].map(filter)}
            <model::ModelStatus />
            <button
                title="Save the answers that nobody has decided as JSON Lines, for another judge"
                hidden=move || !can_save.get() || counts.read()[0].1 == 0 on:click=move |_| app.save_answers(SaveAnswers::Residue)
            >"Export residue"</button>
            <button
                title="Save each answer’s final verdict, and who decided it, as CSV"
                hidden=move || !can_save.get() on:click=move |_| app.save_answers(SaveAnswers::Verdicts)
            >"Export verdicts"</button>
        </div>
    }
}
