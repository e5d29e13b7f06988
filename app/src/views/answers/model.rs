//! Whether a model is in use, and the dialog that loads one.

use crate::browser::{dom, files};
use crate::state::{App, Dialog, ModelState};
use groundsheet_answers::{MODEL_FILES, SUGGESTED_MODEL, model_note};
use groundsheet_desk::words::grouped;
use leptos::ev::SubmitEvent;
use leptos::prelude::*;

#[component]
pub fn ModelStatus() -> impl IntoView {
    let app = App::get();
    let (left, state) = (app.answers.model.left, app.answers.model.state);
    let status = move || match state.get() {
        ModelState::Absent => model_note(None),
        ModelState::Loading { megabytes: 0 } => "Loading the model…".to_owned(),
        ModelState::Loading { megabytes } => format!("Fetching the model… {megabytes} MB"),
        ModelState::Loaded { name } => match left.get() {
            0 => model_note(Some(&name)),
            left => format!("Asking the model… {} to go", grouped(left)),
        },
    };
    let is_absent = move || *state.read() == ModelState::Absent;
    let act = move |_| {
        if untrack(is_absent) {
            app.dialog.set(Some(Dialog::Model))
        } else {
            app.put_model_away()
        }
    };
    view! {
        <span class="hint model-status">{status}</span>
        <button on:click=act>{move || if is_absent() { "Use a model…" } else { "Rules only" }}</button>
    }
}

#[component]
pub fn ModelDialog() -> impl IntoView {
    let app = App::get();
    let name = RwSignal::new(SUGGESTED_MODEL.to_owned());
    let fetch = move |event: SubmitEvent| {
        event.prevent_default();
        app.download_model(&name.get_untracked());
        app.close_dialog();
    };
    let pick = move |_| {
        files::pick_folder(move |picked| {
            app.close_dialog();
            app.open_model(&picked);
        });
    };
    let hub = (!dom::is_one_file()).then(|| view! {
        <form on:submit=fetch>
            <h3>"From Hugging Face"</h3>
            <div class="buttons"><input aria-label="The model’s name" required bind:value=name /><button class="primary">"Fetch"</button></div>
            <p class="hint">"About 380 MB for this one, fetched again on each visit."</p>
        </form>
    });
    view! {
        <p>"A model of natural language inference must support each answer that the rules accept, and vouches for rewording. It runs in this browser: no answer leaves it."</p>
        {hub}
        <div class="stack">
            <h3>"From this computer"</h3>
            <p><button on:click=pick>"Choose a model’s folder"</button></p>
            <p class="hint">"It holds " {MODEL_FILES.join(", ")} ", as in " {SUGGESTED_MODEL} "."</p>
        </div>
    }
}
