//! One session in the queue.

use crate::state::App;
use crate::views::widgets::label_chip;
use groundsheet_desk::queue::{Listing, Risk};
use groundsheet_desk::words;
use leptos::prelude::*;

/// The row draws whichever session stands at its index.
#[component]
pub fn QueueRow(index: usize, current: Memo<Option<usize>>) -> impl IntoView {
    let app = App::get();
    let position = Memo::new(move |_| app.list.queue.read().positions.get(index).copied());
    let listing = Memo::new(move |_| {
        let listing = position
            .get()
            .and_then(|position| app.desk.read().listing(position, app.list.policy.get()));
        listing.unwrap_or_default()
    });
    view! {
        <div
            role="row" aria-rowindex=index + 1
            aria-selected=move || if current.get() == Some(index) { "true" } else { "false" }
            data-label=move || listing.read().label.map(|label| label.name())
            on:click=move |_| position.get_untracked().into_iter().for_each(|position| app.open_at(position))
        >
            {move || cell(listing.get())}
        </div>
    }
}

fn cell(listing: Listing) -> impl IntoView {
    let (sign, tone, status) = match listing.risk {
        None if listing.pending => ("…", "plain", "Reading"),
        None => ("?", "blind", "Blind"),
        Some(risk) => {
            let (sign, tone) = sign(risk);
            (sign, tone, risk.words())
        }
    };
    let gates = listing
        .gates
        .iter()
        .map(|(judge, gate)| format!("\n{judge}: {}", words::gate(*gate)));
    let tooltip = format!("{}\n{}", listing.id, listing.title) + &gates.collect::<String>();
    let status = match (listing.changed, listing.risk, listing.outcome) {
        (true, ..) => "Changed since it was labelled".to_owned(),
        (_, Some(Risk::Unjudged), Some(outcome)) => format!("Recorded {outcome}"),
        _ => status.to_owned(),
    };
    let title = if listing.title.is_empty() {
        String::new()
    } else {
        format!(" · {}", listing.title)
    };
    view! {
        <div role="gridcell" class=tone title=tooltip>
            <span class="sign" aria-hidden="true" data-sign=sign></span>
            <b class="row-id">{listing.id}</b>
            " "
            <span class="row-label">{listing.label.map(label_chip)}</span>
            " "
            <span class="row-status"><span>{status}</span> {title}</span>
        </div>
    }
}

fn sign(risk: Risk) -> (&'static str, &'static str) {
    match risk {
        Risk::PassedFailure | Risk::Held | Risk::Ungrounded => ("!", "warn"),
        Risk::Disagreement => ("≠", "split"),
        Risk::JudgeError => ("∅", "plain"),
        Risk::Unjudged => ("–", "plain"),
        Risk::Cautioned | Risk::Passed => ("✓", "good"),
        Risk::Failed => ("✕", "plain"),
    }
}
