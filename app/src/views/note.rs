//! The note field. What is typed is stored without being asked for.

use crate::browser::dom;
use crate::state::App;
use gloo::timers::callback::Timeout;
use groundsheet_labels::Action;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

/// A note is stored once typing has paused this long, and when its field is left.
const PAUSE_MS: u32 = 800;

/// `subject` is the id and content hash of what the note is about.
#[component]
pub fn Note(
    #[prop(into)] subject: Signal<Option<(String, String)>>,
    #[prop(into)] stored: Signal<String>,
) -> impl IntoView {
    let app = App::get();
    // The subject when the typing began, and the text so far.
    let draft = RwSignal::new(None::<((String, String), String)>);
    let timer = StoredValue::new_local(None::<Timeout>);
    let save = move || {
        if let Some(((id, content_hash), text)) = draft.try_update(Option::take).flatten() {
            app.record(id, content_hash, Action::Note { text });
        }
    };
    let on_input = move |event| {
        draft.set(
            subject
                .get_untracked()
                .map(|subject| (subject, event_target_value(&event))),
        );
        // With no rater yet, saving would open a dialog in the middle of a word.
        let named = !app.desk.read_untracked().rater().is_empty();
        timer.set_value(named.then(|| Timeout::new(PAUSE_MS, save)));
    };
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.shift_key() && !event.is_composing() {
            event.prevent_default();
            dom::blur();
        }
    };
    Effect::new(move || {
        subject.track();
        save();
    });
    let text = move || draft.get().map_or_else(|| stored.get(), |(_, text)| text);
    view! {
        <textarea
            id="note" rows="1" aria-label="Note" placeholder="Add a note (e)"
            prop:value=text on:input=on_input on:blur=move |_| save() on:keydown=on_key
        />
    }
}
