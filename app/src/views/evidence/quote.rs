//! A quote with its mark, and all that explains the mark.

use super::human_work;
use super::reading::fold_toggle;
use super::steps::step_link;
use crate::state::App;
use crate::views::widgets::{Fold, channel_tone, sentence};
use groundsheet_desk::sheet::{Pointer, Quote, Worksheet};
use groundsheet_desk::words;
use groundsheet_labels::Attachment;
use groundsheet_verifier::{Change, DiffPiece, Span};
use leptos::prelude::*;

/// How much of a long quote shows until it is unfolded.
const QUOTE_BYTES: usize = 150;

pub fn citation(judge: &str, quote: &Quote, index: usize) -> AnyView {
    let app = App::get();
    let (human_work, key) = (human_work(), (judge.to_owned(), quote.text.clone()));
    let rejected = Memo::new(move |_| {
        human_work
            .read()
            .own
            .as_ref()
            .is_some_and(|own| own.rejected.contains(&key))
    });
    let reject = view! {
        <button class="link" on:click=move |_| app.toggle_rejection(index)>{move || if rejected.get() { "Restore" } else { "Reject" }}</button>
    };
    let worksheet = app.sheet.worksheet.get_untracked();
    let decides = worksheet.is_some_and(|worksheet| worksheet.citation == Some(index));
    let place = if decides { "deciding" } else { "" };
    view! {
        <div
            class=format!("quote {place} {}", channel_tone(quote.reason.channel())) class:rejected=rejected
            data-channel=quote.reason.channel().name() data-reason=quote.reason.name()
            aria-current=move || (app.sheet.citation.get() == Some(index)).then_some("true")
        >
            {checked(quote, move || app.focus_citation(index), reject.into_any())}
        </div>
    }
    .into_any()
}

pub fn attached(worksheet: &Worksheet) -> AnyView {
    let app = App::get();
    let draw = |(attachment, quote): &(Attachment, Quote)| {
        let detach = attachment.clone().action(false);
        let remove = view! { <button class="link" on:click=move |_| app.annotate(|_| detach.clone())>"Remove"</button> };
        view! { <div class=format!("quote {}", channel_tone(quote.reason.channel()))>{checked(quote, shows(quote.span.clone()), remove.into_any())}</div> }
    };
    let quotes = &worksheet.attached;
    (!quotes.is_empty()).then(|| view! { <section class="stack"><h3>"Your evidence"</h3> {quotes.iter().map(draw).collect_view()}</section> }).into_any()
}

pub fn anchor_lines(worksheet: &Worksheet) -> AnyView {
    let (app, lines, open) = (
        App::get(),
        worksheet.anchor_lines.clone(),
        worksheet.lacks_evidence(),
    );
    if lines.is_empty() {
        let searched = open && !worksheet.anchors.is_empty();
        return searched
            .then(|| view! { <p class="aside">"No real line of the output holds an anchor."</p> })
            .into_any();
    }
    let draw = move |quote: Quote| {
        let (show, span) = (shows(quote.span.clone()), quote.span.clone());
        view! {
            <div class="offer">
                <button class="quoted" on:click=move |_| show()>{quote.text.clone()}</button>
                <span class="hint">{quote.span.as_ref().map(words::place)}</span>
                <button class="link" on:click=move |_| span.iter().for_each(|span| app.attach(span.clone().into()))>"Attach"</button>
            </div>
        }
    };
    view! { <Fold title="Real lines that bear on the criterion" open>{lines.iter().cloned().map(draw).collect_view()}</Fold> }.into_any()
}

fn shows(span: Option<Span>) -> impl Fn() + 'static {
    let app = App::get();
    move || span.iter().for_each(|span| app.show_span(span.clone()))
}

fn checked(quote: &Quote, show: impl Fn() + 'static, action: AnyView) -> AnyView {
    let typed = quote
        .typed_at
        .map(|step| step_link(format!("Typed at step {step}"), step));
    let caution = |Pointer { text, step }: &Pointer| {
        view! {
            <p class="caution"><b>"Caution: "</b> {sentence(text)} " " {step.map(|step| step_link("Show".to_owned(), step))}</p>
        }
    };
    let difference = (!quote.difference.is_empty()).then(|| {
        view! {
            <p class="difference">{quote.difference.iter().map(diff_piece).collect_view()}</p>
            <p class="hint"><del>"only quoted"</del> " " <ins>"only in the output"</ins></p>
        }
    });
    let (whole, unfolded) = (words::quoted(&quote.text), RwSignal::new(false));
    let opening = words::opening(&whole, QUOTE_BYTES);
    let toggle = opening.is_some().then(|| fold_toggle(unfolded));
    let text = move || {
        opening
            .clone()
            .filter(|_| !unfolded.get())
            .unwrap_or_else(|| whole.clone())
    };
    view! {
        <p class="quote-head">{quote_mark(quote)} {action}</p>
        <button class="quoted" on:click=move |_| show()>{text}</button>
        <p class="explanation" hidden=quote.is_plain()>{quote.explanation.clone()}</p>
        {difference}
        {quote.cautions.iter().map(caution).collect_view()}
        <p class="quote-foot">{toggle} {typed}</p>
    }
    .into_any()
}

/// The mark, its name and the place.
pub fn quote_mark(quote: &Quote) -> AnyView {
    let channel = quote.reason.channel();
    view! { <span role="img" aria-label=channel.name()>{words::mark(channel)}</span> <b>{words::reason(quote.reason)}</b> <span class="hint">{quote.span.as_ref().map(words::place)}</span> }.into_any()
}

fn diff_piece(piece: &DiffPiece) -> AnyView {
    let text = piece.text.clone();
    match piece.change {
        Change::Same => text.into_any(),
        Change::OnlyInQuote => view! { <del>{text}</del> }.into_any(),
        Change::OnlyInOutput => view! { <ins>{text}</ins> }.into_any(),
    }
}
