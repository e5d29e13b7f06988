//! The evidence on a dispute's card.

use super::quote::quote_mark;
use crate::state::App;
use crate::views::widgets::{channel_tone, gate_chip, sentence};
use groundsheet_desk::sheet::Grounds;
use groundsheet_desk::words;
use leptos::prelude::*;
use leptos::task::spawn_local;

const QUOTE_BYTES: usize = 300;

pub fn dispute_evidence(position: usize) -> AnyView {
    let (app, found) = (App::get(), RwSignal::new(None));
    spawn_local(async move { drop(found.try_set(app.dispute_evidence(position).await)) });
    let draw = |(facts, grounds): (String, Vec<Grounds>)| {
        view! { <p class="hint">{facts}</p> <div class="columns">{grounds.into_iter().map(side).collect_view()}</div> }
    };
    view! { <section class="stack" aria-label="Evidence">{move || found.get().map(draw)}</section> }
        .into_any()
}

fn side(
    Grounds {
        by,
        gate,
        is_held,
        quote,
        remarks,
    }: Grounds,
) -> AnyView {
    let tone = quote
        .as_ref()
        .map_or("plain", |quote| channel_tone(quote.reason.channel()));
    let quoted = quote.map(|quote| {
        let text = words::quoted(&quote.text);
        view! {
            <p class="quote-head">{quote_mark(&quote)}</p>
            <p class="quoted">{words::opening(&text, QUOTE_BYTES).unwrap_or(text)}</p>
        }
    });
    view! {
        <div class=format!("quote {tone}")>
            <p class="grounds-by"><b>{by}</b> " " {gate.map_or_else(|| "attached this".into_any(), |gate| gate_chip(gate, is_held))}</p>
            {quoted.map_or_else(|| "It quoted nothing.".into_any(), IntoAny::into_any)}
            {remarks.into_iter().map(|remark| view! { <p class="caution">{sentence(&remark)}</p> }).collect_view()}
        </div>
    }
    .into_any()
}
