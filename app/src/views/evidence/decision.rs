//! The label, the note and the tags.

use super::human_work;
use crate::browser::dom;
use crate::state::App;
use crate::views::note::{Note, withheld_note};
use crate::views::ratings::label_buttons;
use groundsheet_desk::words;
use groundsheet_labels::{Action, KEEP_OUT, Label, OUTCOME_WRONG};
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

#[component]
pub fn Decision(id: Memo<Option<String>>) -> impl IntoView {
    let (app, human_work) = (App::get(), human_work());
    let own = Signal::derive(move || human_work.read().label);
    // The note follows the open row, not its worksheet, which may arrive in the middle of a word.
    let subject = Memo::new(move |_| app.desk.read().subject(app.list.open.get()?));
    let note = Memo::new(move |_| {
        let work = app.desk.read().human_work(app.list.open.get()?)?;
        Some(work.own?.note)
    });
    let stored = Signal::derive(move || note.get().unwrap_or_default());
    let labels = [
        (Label::Pass, "Pass", "p"),
        (Label::Fail, "Fail", "f"),
        (Label::Ambiguous, "Ambiguous", "a"),
    ];
    view! {
        <div class="decision">
            <Pause id />
            {label_buttons(&labels, own, App::label, |app| drop(app.undo()))}
            <Show when=move || note.read().is_some() fallback=withheld_note><Note subject stored /><Tags /></Show>
        </div>
    }
}

/// Why the page has not moved on after a label: a doubt about a pass, or a reveal.
#[component]
fn Pause(id: Memo<Option<String>>) -> impl IntoView {
    let (app, human_work) = (App::get(), human_work());
    let pause = move || {
        let (human_work, worksheet) = (human_work.get(), app.sheet.worksheet.get()?);
        let label = human_work
            .label
            .filter(|_| app.sheet.questioned.get() == id.get())?;
        let doubt = worksheet
            .doubt_about_pass(&human_work.own?)
            .filter(|_| label == Label::Pass);
        Some(view! {
            <p class="aside pause" class:warn=doubt.is_some()>
                <span><b>"Saved as " {label.name()} ". "</b> {doubt.map(|doubt| doubt.question())}</span>
                <button on:click=move |_| app.move_on()>"Next" <kbd aria-hidden="true">"n"</kbd></button>
            </p>
        })
    };
    view! { <div class="live" role="status">{pause}</div> }
}

#[component]
fn Tags() -> impl IntoView {
    let (app, human_work) = (App::get(), human_work());
    let used = Memo::new(move |_| {
        let own = app
            .desk
            .read()
            .own_tags()
            .into_iter()
            .filter(|tag| ![KEEP_OUT, OUTCOME_WRONG].contains(&tag.as_str()));
        [KEEP_OUT, OUTCOME_WRONG]
            .map(str::to_owned)
            .into_iter()
            .chain(own)
            .collect::<Vec<_>>()
    });
    let toggle = move |tag: String| {
        let (title, tag) = (words::tag(&tag).to_owned(), StoredValue::new(tag));
        let on = move || {
            human_work
                .read()
                .own
                .as_ref()
                .is_some_and(|own| own.tags.contains(&*tag.read_value()))
        };
        view! { <button class="chip toggle" aria-pressed=move || on().to_string() on:click=move |_| app.toggle_tag(&tag.get_value())>{title}</button> }
    };
    let on_key = move |event: KeyboardEvent| {
        // The labels CSV separates tags with semicolons.
        let tag = event_target_value(&event).trim().replace(';', ",");
        if event.key() == "Enter" && !tag.is_empty() {
            app.annotate(|_| Action::Tag { tag, on: true });
            event_target::<web_sys::HtmlInputElement>(&event).set_value("");
            dom::blur();
        }
    };
    view! {
        <div class="tags">
            <For each=move || used.get() key=String::clone children=toggle />
            <input id="own-tag" aria-label="A tag of your own" placeholder="+ Tag" autocomplete="off" on:keydown=on_key />
        </div>
    }
}
