//! The left pane: the sessions, riskiest first.

mod filters;
mod row;

use super::list::{List, ProgressBar, Search};
use crate::browser::dom;
use crate::state::App;
use filters::{ActiveFilters, FilterPanel};
use groundsheet_desk::queue::{Kind, Round};
use groundsheet_desk::words::{count, grouped};
use leptos::ev;
use leptos::prelude::*;

#[component]
pub fn QueuePane() -> impl IntoView {
    let app = App::get();
    let list = app.list;
    let kind = untrack(|| app.tab_shown()).lists().unwrap_or_default();
    let (title, searched, no_match) = match kind {
        Kind::Session => (
            "Sessions",
            "Search ids and transcripts",
            "No session matches.",
        ),
        Kind::Answer => (
            "Answers",
            "Search ids, questions and answers",
            "No answer matches.",
        ),
    };
    let length = Memo::new(move |_| list.queue.read().positions.len());
    let current = Memo::new(move |_| list.queue.read().index_of(list.open.get()?));
    let entry = move |index: usize| app.listing_at(index).map(row::entry);
    let open = move |index: usize| {
        list.open_id
            .set(app.listing_at(index).map(|listing| listing.id))
    };
    let empty = move || {
        let relabelling =
            app.desk.read().round() != Round::First && app.desk.read().progress().total == 0;
        match () {
            () if app.loading.read().is_some() => "Reading…",
            () if list.searching.get() => "Searching…",
            () if relabelling => "Label some in the first round, then relabel them here.",
            () => no_match,
        }
    };
    let elsewhere = window_event_listener(ev::click, move |event| {
        if !dom::is_within(event.target(), ".filters, .queue-tools") {
            list.filters_open.set(false);
        }
    });
    on_cleanup(|| elsewhere.remove());
    view! {
        <section class="queue" aria-label="Queue">
            <div class="queue-tools">
                <Search
                    title=searched value=Signal::derive(move || list.query.read().search.clone())
                    on_input=move |text: String| list.query.write().search = text on_enter=move || app.open_first_listed()
                />
                <button aria-expanded=move || list.filters_open.get().to_string() on:click=move |_| list.filters_open.update(|open| *open = !*open)>
                    "Filters"
                </button>
            </div>
            <Show when=move || list.filters_open.get()><FilterPanel /></Show>
            <ActiveFilters />
            <List title length current entry open empty=Signal::derive(empty) />
            <Footer length />
        </section>
    }
}

#[component]
fn Footer(length: Memo<usize>) -> impl IntoView {
    let app = App::get();
    let progress = Memo::new(move |_| app.desk.read().progress());
    let verb = move || match app.desk.read().round() {
        Round::First => "labelled",
        Round::Relabel { .. } => "relabelled",
    };
    let aside = move || match &*app.loading.read() {
        Some(loading) => format!("reading {}", loading.file),
        None if app.list.searching.get() => "searching…".to_owned(),
        None if length.get() < progress.get().total => format!("{} listed", grouped(length.get())),
        None => String::new(),
    };
    let hint = move || match app.list.queue.read().withheld {
        0 => app.desk.read().benchmark_progress().map(|benchmark| {
            let [labelled, total] = [benchmark.labelled, benchmark.total].map(grouped);
            format!("Benchmark: {labelled} of {total} labelled")
        }),
        withheld => Some(format!(
            "These filters leave out {}.",
            count(
                withheld,
                &format!("blind {}", app.desk.read().listed().noun())
            )
        )),
    };
    view! {
        <footer>
            {move || hint().map(|hint| view! { <p class="hint">{hint}</p> })}
            <ProgressBar progress verb=Signal::derive(verb) aside=Signal::derive(aside) />
        </footer>
    }
}
