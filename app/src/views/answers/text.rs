//! Highlighted text, and the right pane, which shows the source.

use crate::browser::dom;
use crate::state::App;
use groundsheet_answers::{Highlight, Piece};
use groundsheet_desk::words::count;
use leptos::prelude::*;
use strum::VariantArray;

fn class_and_meaning(highlight: Highlight) -> (&'static str, &'static str) {
    match highlight {
        Highlight::Supported => ("supported", "in both answer and source"),
        Highlight::Unsourced => ("unsourced", "name or number not in the source"),
        Highlight::Reworded => ("reworded", "other word not in the source"),
        Highlight::Refusal => ("refusal", "refusal"),
        Highlight::Against => ("against", "speaks against the answer"),
    }
}

pub fn marked(pieces: &[Piece]) -> AnyView {
    let draw = |piece: &Piece| match piece.clone() {
        Piece::Marked(text, highlight) => {
            let (class, meaning) = class_and_meaning(highlight);
            view! { <mark class=class title=meaning>{text}</mark> }.into_any()
        }
        Piece::Plain(text) => text.into_any(),
        Piece::Gap(length) => {
            view! { <span class="left-out">{count(length, "character")} " left out"</span> }
                .into_any()
        }
    };
    view! { <p class="prose marked">{pieces.iter().map(draw).collect_view()}</p> }.into_any()
}

/// What the marks in these pieces mean.
pub fn legend(pieces: &[Piece]) -> AnyView {
    let is_used = |wanted: &Highlight| {
        pieces
            .iter()
            .any(|piece| matches!(piece, Piece::Marked(_, used) if used == wanted))
    };
    let used = Highlight::VARIANTS
        .iter()
        .copied()
        .filter(is_used)
        .map(class_and_meaning);
    let entries = used.map(|(class, meaning)| view! { <span class=class>{meaning}</span> });
    view! { <p class="mark-key">{entries.collect_view()}</p> }.into_any()
}

#[component]
pub fn Source() -> impl IntoView {
    let sheet = App::get().answers.sheet;
    Effect::new(move || {
        sheet.track();
        request_animation_frame(|| {
            dom::find(".source-body")
                .iter()
                .for_each(|body| body.set_scroll_top(0));
            let decisive = dom::find(".source-body .against")
                .map_or(".source-body mark", |_| ".source-body .against");
            dom::reveal(decisive);
        });
    });
    let key = move || Some(legend(&sheet.read().as_ref()?.source));
    view! {
        <section aria-label="Source">
            <header class="source-title"><h3>"Source"</h3>{key}</header>
            <div class="evidence-body source-body" tabindex="0">
                {move || sheet.read().as_ref().map(|sheet| marked(&sheet.source))}
            </div>
        </section>
    }
}
