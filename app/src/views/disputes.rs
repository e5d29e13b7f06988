//! Sessions and answers on which raters disagree, and their settling.

use super::evidence::dispute_evidence;
use super::ratings::{rating_line, settlement_line};
use super::widgets::{Fold, Paged};
use crate::browser::local_time;
use crate::state::App;
use groundsheet_desk::queue::{Dispute, HistoryLine};
use groundsheet_desk::words::{self, count};
use groundsheet_labels::{Action, Label};
use leptos::prelude::*;

#[component]
pub fn Disputes() -> impl IntoView {
    let app = App::get();
    let disputed = Memo::new(move |_| app.desk.read().disputed().collect::<Vec<_>>());
    let hint = move || {
        if disputed.read().is_empty() {
            "Add a colleague’s adjudication file or labels CSV, and the labels on which you differ show here."
        } else {
            "A settled label outranks the raters’ majority. Their own labels are kept as they were."
        }
    };
    let title = move || {
        let desk = app.desk.read();
        let scope = if desk.hidden_count() > 0 {
            ", not counting the sessions still blind to you"
        } else {
            ""
        };
        count(desk.open_disputes(), "open dispute") + scope
    };
    let draw = move |position: usize| {
        let dispute = Memo::new(move |_| app.desk.read().dispute(position));
        let card = move |dispute| view! { <DisputeCard position dispute /> };
        (move || dispute.get().map(card)).into_any()
    };
    view! {
        <div class="page">
            <div>
                <div class="page-title"><h2>{title}</h2></div>
                <p class="hint">{hint}</p>
                <Paged positions=disputed draw />
            </div>
        </div>
    }
}

#[component]
fn DisputeCard(position: usize, dispute: Dispute) -> impl IntoView {
    let app = App::get();
    let Dispute {
        id,
        title,
        ratings,
        settlement,
        history,
    } = dispute;
    let reason = RwSignal::new(
        settlement
            .as_ref()
            .map(|settled| settled.note.clone())
            .unwrap_or_default(),
    );
    let open = move |_| app.go_to_row(position);
    let labels = app.desk.read_untracked().kind_at(position).labels();
    let settle = move |label: Label| {
        view! {
            <button on:click=move |_| app.record_at(position, Action::Settle { label, note: reason.get_untracked() })>
                "Settle as " {words::label(label)}
            </button>
        }
    };
    let line = |line: &HistoryLine| {
        let when = if line.time == 0 {
            "imported".to_owned()
        } else {
            local_time(line.time)
        };
        view! { <li><span class="hint">{when}</span> " " {line.text.clone()}</li> }
    };
    view! {
        <article class="dispute" aria-label=id.clone()>
            <h3><button class="link" on:click=open>{id.clone()}</button> <span class="hint">{title}</span></h3>
            <ul class="ratings">
                {ratings.iter().map(|(rating, note)| rating_line(rating, note.clone())).collect_view()}
                {settlement.map(settlement_line)}
            </ul>
            {dispute_evidence(position)}
            <div class="buttons">
                <input aria-label="Why" placeholder="Why (optional)" bind:value=reason />
                {labels.iter().copied().map(settle).collect_view()}
            </div>
            <Fold title="History"><ol class="history">{history.iter().map(line).collect_view()}</ol></Fold>
        </article>
    }
}
