//! Modal dialogs.

use super::answers::ModelDialog;
use super::keys::{GROUPS, Key, KeyGroup};
use super::share::{ExportChoices, LinkMaker};
use crate::state::{App, Dialog};
use leptos::ev::SubmitEvent;
use leptos::html;
use leptos::prelude::*;
use wasm_bindgen::UnwrapThrowExt;

#[component]
pub fn Dialogs() -> impl IntoView {
    let app = App::get();
    let element = NodeRef::<html::Dialog>::new();
    let dialog = Memo::new(move |_| app.dialog.get());
    Effect::new(move || match (element.get(), dialog.get()) {
        (Some(element), Some(_)) if !element.open() => element.show_modal().unwrap_throw(),
        (Some(element), None) => element.close(),
        _ => {}
    });
    let contents = move || {
        let (title, body) = match dialog.get()? {
            Dialog::Keys => ("Keys", Keys().into_any()),
            Dialog::Rater => ("Who is labelling?", RaterForm().into_any()),
            Dialog::Link => ("Share by link", LinkMaker().into_any()),
            Dialog::Model => ("Use a model", ModelDialog().into_any()),
            Dialog::Export => ("Export", ExportChoices().into_any()),
        };
        Some(view! {
            <h2 id="dialog-title">{title}</h2>
            {body}
            <button class="quiet close" aria-label="Close" on:click=move |_| app.close_dialog()>"×"</button>
        })
    };
    view! {
        <dialog
            node_ref=element aria-labelledby="dialog-title" class:wide=move || dialog.get() == Some(Dialog::Keys)
            on:cancel=move |_: leptos::ev::Event| app.close_dialog()
        >
            {contents}
        </dialog>
    }
}

#[component]
fn Keys() -> impl IntoView {
    let tab = untrack(|| App::get().tab_shown());
    let key = |key: &Key| view! { <li><kbd>{key.key}</kbd> {key.does}</li> };
    let group = |group: &KeyGroup| view! { <section><h3>{group.title}</h3><ul>{group.keys.iter().map(key).collect_view()}</ul></section> };
    let has_own_keys = GROUPS.iter().any(|group| group.tab == Some(tab));
    let shown = Some(tab).filter(|_| has_own_keys).unwrap_or_default();
    view! {
        <div class="keys">{GROUPS.iter().filter(|group| group.tab.is_none_or(|tab| tab == shown)).map(group).collect_view()}</div>
        <p class="hint"><kbd>"Esc"</kbd> " leaves a field, and closes panels and messages. In the list, the arrows move and " <kbd>"Enter"</kbd> " goes to the evidence."</p>
    }
}

#[component]
fn RaterForm() -> impl IntoView {
    let app = App::get();
    let name = RwSignal::new(app.desk.read_untracked().rater().to_owned());
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        app.dialog.set(None);
        app.set_rater(&name.get_untracked());
    };
    view! {
        <form on:submit=submit>
            <p class="hint">"Your name goes with each label, so that a team’s files can be merged. This browser remembers it."</p>
            <p class="buttons">
                <input aria-label="Rater name" placeholder="Your name or initials" required pattern=".*\\S.*" autofocus bind:value=name />
                <button class="primary">"Continue"</button>
            </p>
        </form>
    }
}
