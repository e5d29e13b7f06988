//! The note field. What is typed is stored without being asked for.

use crate::browser::dom;
use crate::state::App;
use leptos::ev::{FocusEvent, KeyboardEvent};
use leptos::prelude::*;

/// `subject` is the id and content hash of what the note is about.
#[component]
pub fn Note(
    #[prop(into)] subject: Signal<Option<(String, String)>>,
    #[prop(into)] stored: Signal<String>,
) -> impl IntoView {
    let app = App::get();
    let on_input = move |event| {
        let text = Some(event_target_value(&event)).filter(|text| *text != stored.get_untracked());
        if let Some(subject) = subject.get_untracked() {
            app.set_draft(subject, text);
        }
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.shift_key() && !event.is_composing() {
            event.prevent_default();
            dom::blur();
        }
    };
    // The field keeps the focus while another window is in front, and the typing may yet go on.
    // A label button asks for the name itself, and a question now would swallow its click.
    let on_blur = move |event: FocusEvent| {
        let to_label = dom::is_within(event.related_target(), ".verdicts");
        app.finish_notes(!dom::is_focused("#note") && !to_label);
    };
    let subject = Memo::new(move |_| subject.get());
    Effect::watch(
        move || subject.get(),
        move |_, _, _| app.finish_notes(false),
        false,
    );
    let text = move || {
        let draft = subject.get().and_then(|(id, _)| app.draft(&id));
        draft.unwrap_or_else(|| stored.get())
    };
    view! {
        <textarea
            id="note" rows="1" aria-label="Note" placeholder="Add a note (e)"
            prop:value=text on:input=on_input on:blur=on_blur on:keydown=on_key
        />
    }
}

/// Stands in for a note that the rater may not see, so that their typing is not taken for keys.
pub fn withheld_note() -> impl IntoView {
    view! { <textarea id="note" rows="1" readonly aria-label="Note" placeholder="Notes and tags return after your label" /> }
}
