//! The bar above the transcript: finding text, and the way to the end.

use crate::browser::dom;
use crate::state::App;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

pub fn find_bar() -> impl IntoView {
    let app = App::get();
    let sheet = app.sheet;
    let on_key = move |event: KeyboardEvent| {
        if event.key() == "Enter" && !event.is_composing() {
            app.show_next_hit(event.shift_key());
        } else if event.key() == "Escape" {
            // The browser would empty the box, and the hits are still wanted.
            event.prevent_default();
        }
    };
    let tally = move || {
        Some(
            sheet
                .hits
                .read()
                .as_ref()?
                .tally(sheet.focus.read().highlight.as_ref()),
        )
    };
    let arrow = move |sign: &'static str, title: &'static str, backwards: bool| {
        view! {
            <button
                class="quiet" title=title aria-label=title data-repeats="" hidden=move || sheet.find.read().is_empty()
                on:click=move |_| app.show_next_hit(backwards)
            >{sign}</button>
        }
    };
    view! {
        <div class="find">
            <input
                id="find" type="search" placeholder="Find in this session (s)" aria-label="Find in this session" autocomplete="off"
                prop:value=sheet.find on:input=move |event| sheet.find.set(event_target_value(&event)) on:keydown=on_key
            />
            <span class="hint" role="status">{tally}</span>
            {arrow("↑", "Previous match (<)", true)}
            {arrow("↓", "Next match (>)", false)}
            <button class="quiet to-answer" on:click=move |_| app.show_answer()>"Answer" <kbd aria-hidden="true">"z"</kbd></button>
        </div>
    }
}

pub fn begin_find() {
    dom::focus("#find");
    if let Some(input) = dom::find("#find") {
        wasm_bindgen::JsCast::unchecked_ref::<web_sys::HtmlInputElement>(&input).select();
    }
}
