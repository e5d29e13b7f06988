//! The left pane: the answers, the residue first.

use super::look;
use crate::browser::dom;
use crate::state::App;
use crate::views::widgets::chip;
use crate::views::windowed::Windowed;
use groundsheet_answers::{Row, labelled, verdict_counts};
use groundsheet_desk::words::grouped;
use groundsheet_labels::Label;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

#[component]
pub fn Queue() -> impl IntoView {
    let answers = App::get().answers;
    let length = Memo::new(move |_| answers.order.read().len());
    let current = Memo::new(move |_| answers.index());
    let empty = move || {
        if answers.grading.get() {
            "Grading…"
        } else {
            "No answer matches."
        }
    };
    view! {
        <section class="queue" aria-label="Queue">
            <div class="queue-tools">
                <input
                    id="search" type="search" placeholder="Search (/)" aria-label="Search ids, questions and rules" autocomplete="off"
                    prop:value=move || answers.filter.read().search.clone()
                    on:input=move |event| answers.narrow(|filter| filter.search = event_target_value(&event))
                    on:keydown=move |event: KeyboardEvent| if event.key() == "Enter" { dom::blur() }
                />
            </div>
            <div class="active-filters">{move || (!answers.blind.get()).then(VerdictFilter)}</div>
            <Windowed title="Answers" length current row=move |index| view! { <QueueRow index current /> }.into_any() />
            <Show when=move || length.get() == 0><p class="empty">{empty}</p></Show>
            <Footer />
        </section>
    }
}

#[component]
fn VerdictFilter() -> impl IntoView {
    let answers = App::get().answers;
    let counts = Memo::new(move |_| verdict_counts(&answers.rows.read()));
    let toggle = move |index: usize| {
        let verdict = Label::FOR_ANSWERS[index];
        let (count, on) = (
            move || counts.read()[index].1,
            move || answers.filter.read().verdict == Some(verdict),
        );
        view! {
            <button
                class="chip toggle" hidden=move || count() == 0 && !on() aria-pressed=move || on().to_string()
                on:click=move |_| answers.narrow(|filter| filter.verdict = Some(verdict).filter(|_| filter.verdict != Some(verdict)))
            >{look(verdict).0} " " <b>{move || grouped(count())}</b></button>
        }
    };
    // In the order of the list.
    [4, 1, 2, 0, 3].map(toggle)
}

/// The row draws whichever answer stands at its index.
#[component]
fn QueueRow(index: usize, current: Memo<Option<usize>>) -> impl IntoView {
    let app = App::get();
    let answers = app.answers;
    let position = move || answers.order.read().get(index).copied();
    let row = Memo::new(move |_| answers.rows.read().get(position()?).cloned());
    let label = Memo::new(move |_| app.answer_label(row.read().as_ref()?));
    view! {
        <div
            role="row" aria-rowindex=index + 1
            aria-selected=move || (current.get() == Some(index)).to_string()
            data-label=move || label.get().map(Label::name)
            on:click=move |_| untrack(position).into_iter().for_each(|position| answers.open_at(position))
        >
            {move || row.get().map(|row| cell(app.hides_verdict(&row), row, label.get()))}
        </div>
    }
}

fn cell(is_hidden: bool, row: Row, label: Option<Label>) -> impl IntoView {
    let (status, tone, sign) = if is_hidden {
        ("Blind", "blind", "?")
    } else {
        look(row.verdict())
    };
    let label = label
        .map(look)
        .map(|(word, tone, _)| chip(&format!("solid {tone}"), word));
    view! {
        <div role="gridcell" class=tone>
            <span class="sign" aria-hidden="true" data-sign=sign></span>
            <b class="row-id">{row.id}</b> " "
            <span class="row-label">{label}</span> " "
            <span class="row-status"><span>{status}</span> " · " {row.question}</span>
        </div>
    }
}

#[component]
fn Footer() -> impl IntoView {
    let app = App::get();
    let total = move || app.answers.rows.read().len();
    let done = Memo::new(move |_| {
        let desk = app.desk.read();
        labelled(&app.answers.rows.read(), desk.log(), desk.rater())
    });
    view! {
        <footer>
            <p class="tally">{move || format!("{} of {} labelled", grouped(done.get()), grouped(total()))}</p>
            <progress aria-label="Labelled" value=done max=move || total().max(1) />
        </footer>
    }
}
