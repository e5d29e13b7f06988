//! What the queue of sessions and the queue of answers draw alike.

use super::widgets::label_chip;
use super::windowed::Windowed;
use crate::browser::dom;
use groundsheet_desk::queue::Progress;
use groundsheet_desk::words::grouped;
use groundsheet_labels::Label;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;

/// What one row shows.
#[derive(Clone, Default, PartialEq)]
pub struct ListItem {
    pub id: String,
    pub sign: &'static str,
    pub tone: &'static str,
    pub status: String,
    pub title: String,
    pub tooltip: String,
    pub label: Option<Label>,
}

#[component]
pub fn Search(
    title: &'static str,
    value: Signal<String>,
    #[prop(into)] on_input: Callback<(String,)>,
    #[prop(optional, into)] on_enter: Option<Callback<()>>,
) -> impl IntoView {
    let on_key = move |event: KeyboardEvent| {
        if matches!(&*event.key(), "Enter" | "ArrowDown") && !event.is_composing() {
            event.prevent_default();
            on_enter.iter().for_each(|act| act.run(()));
            dom::blur();
            dom::focus(".windowed");
        }
    };
    view! {
        <input
            id="search" type="search" placeholder="Search (/)" aria-label=title autocomplete="off"
            prop:value=value on:input=move |event| on_input.run((event_target_value(&event),)) on:keydown=on_key
        />
    }
}

/// `entry` and `open` take an index of the list. A row draws whatever stands at its index.
#[component]
pub fn List(
    title: &'static str,
    length: Memo<usize>,
    current: Memo<Option<usize>>,
    #[prop(into)] entry: Callback<(usize,), Option<ListItem>>,
    #[prop(into)] open: Callback<(usize,)>,
    /// Why the list is empty, when it is.
    empty: Signal<&'static str>,
) -> impl IntoView {
    let row = move |index: usize| {
        let entry = Memo::new(move |_| entry.run((index,)).unwrap_or_default());
        view! {
            <div
                role="row" id=format!("row-{index}") aria-rowindex=index + 1
                aria-selected=move || if current.get() == Some(index) { "true" } else { "false" }
                data-label=move || entry.read().label.map(Label::name)
                on:click=move |_| untrack(|| open.run((index,)))
            >
                {move || cell(entry.get())}
            </div>
        }
        .into_any()
    };
    view! {
        <Windowed title length current row open />
        <Show when=move || length.get() == 0><p class="empty">{empty}</p></Show>
    }
}

fn cell(entry: ListItem) -> impl IntoView {
    view! {
        <div role="gridcell" class=entry.tone title=entry.tooltip>
            <span class="sign" aria-hidden="true" data-sign=entry.sign></span>
            <b class="row-id"><bdi>{entry.id}</bdi></b>
            " "
            <span class="row-label">{entry.label.map(label_chip)}</span>
            " "
            <span class="row-title">{entry.title}</span>
            " "
            <span class="row-status">{entry.status}</span>
        </div>
    }
}

/// Such as `3 of 120 labelled`, above a bar.
#[component]
pub fn ProgressBar(
    progress: Memo<Progress>,
    #[prop(into)] verb: Signal<&'static str>,
    #[prop(optional)] aside: Signal<String>,
) -> impl IntoView {
    let done = move || {
        let Progress { labelled, total } = progress.get();
        format!("{} of {} {}", grouped(labelled), grouped(total), verb.get())
    };
    view! {
        <p class="tally"><span>{done}</span><span class="hint">{aside}</span></p>
        <progress aria-label="Labelled" value=move || progress.get().labelled max=move || progress.get().total.max(1) />
    }
}
