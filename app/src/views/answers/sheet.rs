//! The middle pane: the question, the answer, who said what of it, and the rater's decision.

use super::text::{legend, marked};
use super::verdict_chip;
use crate::state::App;
use crate::views::note::{Note, withheld_note};
use crate::views::ratings::{blind_notice, label_buttons, other_labels, rating_line, stale_labels};
use groundsheet_answers::{GradedAnswer, Opinion, model_note};
use groundsheet_desk::queue::HumanWork;
use groundsheet_desk::words;
use groundsheet_labels::Label;
use groundsheet_worker::questions::AnswerSheet;
use leptos::prelude::*;

#[component]
pub fn Sheet() -> impl IntoView {
    let app = App::get();
    let open = app.list.open;
    let work = Memo::new(move |_| {
        (open.get().and_then(|at| app.desk.read().human_work(at))).unwrap_or_default()
    });
    let is_sighted = Memo::new(move |_| {
        open.get()
            .is_some_and(|at| !app.desk.read().would_be_blind(at))
    });
    let body = move || {
        let sheet = app.answers.sheet.get()?;
        let said = match &sheet.verdicts {
            Some(row) => (verdicts(row), move || raters(app, work.get())).into_any(),
            None => (move || blind_notice("source", is_sighted.get())).into_any(),
        };
        Some(view! { <div class="evidence-body" tabindex="0">{texts(&sheet)}{said}</div> })
    };
    view! {
        <section aria-label="Answer">
            {body}
            <Show when=move || open.read().is_some()><Decision work /></Show>
        </section>
    }
}

fn texts(sheet: &AnswerSheet) -> AnyView {
    view! {
        <header class="session-heading"><h2>{sheet.id.clone()}</h2></header>
        <section><h3>"Question"</h3><p class="prose">{sheet.question.clone()}</p></section>
        <section>
            <h3>"Answer"</h3>
            {marked(&sheet.answer)}
            {legend(&sheet.answer)}
        </section>
    }
    .into_any()
}

fn verdicts(row: &GradedAnswer) -> AnyView {
    let other = |(judge, opinion): (&String, &Opinion)| {
        view! {
            <article class="judge">
                <header><h4>{judge.clone()}</h4>{verdict_chip(opinion.verdict)}</header>
                {(!opinion.rationale.is_empty()).then(|| view! { <p class="prose reasoning">{opinion.rationale.clone()}</p> })}
            </article>
        }
    };
    view! {
        <article class="judge ruling">
            <header><h4>"Code judge"</h4>{verdict_chip(row.verdict())}</header>
            <p class="prose reasoning">{row.rationale.clone()}</p>
            <p class="hint">"Rule " <code>{row.rule.name()}</code> ". " {model_note(row.model.as_deref())}</p>
        </article>
        {row.others.iter().map(other).collect_view()}
    }
    .into_any()
}

/// Other people's labels, and labels that no longer count.
fn raters(app: App, work: HumanWork) -> AnyView {
    let others = work.others.iter();
    let others = others.map(|(rating, own)| rating_line(rating, words::remark(own)));
    let confirm = move || app.confirm_changed(app.list.open.get_untracked());
    (
        other_labels(others.collect(), work.settlement, ().into_any()),
        (!work.stale.is_empty()).then(|| stale_labels("record", &work.stale, Box::new(confirm))),
    )
        .into_any()
}

#[component]
fn Decision(work: Memo<HumanWork>) -> impl IntoView {
    let app = App::get();
    let labels = Label::FOR_ANSWERS
        .into_iter()
        .zip(["1", "2", "3", "4", "5"]);
    let labels = Vec::from_iter(labels.map(|(label, key)| (label, words::label(label), key)));
    let own = Signal::derive(move || work.read().label);
    let subject = Memo::new(move |_| app.desk.read().subject(app.list.open.get()?));
    let stored = Signal::derive(move || work.get().own.unwrap_or_default().note);
    view! {
        <div class="decision">
            {label_buttons(&labels, own, App::label, |app| drop(app.undo()))}
            <Show when=move || work.read().own.is_some() fallback=withheld_note><Note subject stored /></Show>
        </div>
    }
}
