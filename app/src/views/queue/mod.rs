//! The left pane: the sessions, riskiest first.

mod filters;
mod row;

use super::windowed::Windowed;
use crate::browser::dom;
use crate::state::App;
use filters::{ActiveFilters, FilterPanel};
use groundsheet_desk::queue::Round;
use groundsheet_desk::words::{count, grouped};
use leptos::prelude::*;

#[component]
pub fn QueuePane() -> impl IntoView {
    let app = App::get();
    let list = app.list;
    let length = Memo::new(move |_| list.queue.read().positions.len());
    let current = Memo::new(move |_| list.queue.read().index_of(list.open.get()?));
    let on_search_key = move |event: leptos::ev::KeyboardEvent| {
        if event.key() == "Enter" {
            app.open_first_listed();
            dom::blur();
        }
    };
    let empty = move || {
        let relabelling =
            app.desk.read().round() != Round::First && app.desk.read().progress().total == 0;
        match () {
            () if app.loading.read().is_some() => "Reading…",
            () if list.searching.get() => "Searching…",
            () if relabelling => "Label some sessions in the first round, then relabel them here.",
            () => "No session matches.",
        }
    };
    view! {
        <section class="queue" aria-label="Queue">
            <div class="queue-tools">
                <input
                    id="search" type="search" placeholder="Search (/)" aria-label="Search ids and transcripts" autocomplete="off"
                    prop:value=move || list.query.read().search.clone()
                    on:input=move |event| list.query.write().search = event_target_value(&event)
                    on:keydown=on_search_key
                />
                <button aria-expanded=move || list.filters_open.get().to_string() on:click=move |_| list.filters_open.update(|open| *open = !*open)>
                    "Filters"
                </button>
            </div>
            <Show when=move || list.filters_open.get()><FilterPanel /></Show>
            <ActiveFilters />
            <Windowed title="Sessions" length current row=move |index| view! { <row::QueueRow index current /> }.into_any() />
            <Show when=move || length.get() == 0><p class="empty">{empty}</p></Show>
            <Footer length />
        </section>
    }
}

#[component]
fn Footer(length: Memo<usize>) -> impl IntoView {
    let app = App::get();
    let progress = Memo::new(move |_| app.desk.read().progress());
    let done = move || {
        let verb = if app.desk.read().round() == Round::First {
            "labelled"
        } else {
            "relabelled"
        };
        format!(
            "{} of {} {verb}",
            grouped(progress.get().labelled),
            grouped(progress.get().total)
        )
    };
    let aside = move || match &*app.loading.read() {
        Some(loading) => format!("reading {}", loading.file),
        None if app.list.searching.get() => "searching…".to_owned(),
        None if length.get() < progress.get().total => format!("{} listed", grouped(length.get())),
        None => String::new(),
    };
    let withheld = Memo::new(move |_| app.list.queue.read().withheld);
    view! {
        <footer>
            {move || (withheld.get() > 0).then(|| view! { <p class="hint">"These filters leave out " {count(withheld.get(), "blind session")} "."</p> })}
            <p class="tally"><span>{done}</span><span class="hint">{aside}</span></p>
            <progress aria-label="Labelled" value=move || progress.get().labelled max=move || progress.get().total.max(1) />
        </footer>
    }
}
