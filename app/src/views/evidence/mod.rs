//! The middle pane: the task, what each judge said, and the reviewer's decision.

mod decision;
mod findings;
mod grounds;
mod judges;
mod quote;
mod raters;
mod reading;
mod scores;
mod steps;
mod task;

pub use grounds::dispute_evidence;

use crate::browser::dom;
use crate::state::App;
use groundsheet_desk::queue::HumanWork;
use groundsheet_desk::sheet::Worksheet;
use leptos::prelude::*;
use std::sync::Arc;

/// Room for a quote's heading and its first three lines.
const QUOTE_PIXELS: i32 = 100;

/// The human work on the session whose worksheet is drawn.
#[derive(Clone, Copy)]
struct OpenWork(Memo<HumanWork>);

fn human_work() -> Memo<HumanWork> {
    expect_context::<OpenWork>().0
}

#[component]
pub fn Evidence() -> impl IntoView {
    let app = App::get();
    let id = Memo::new(move |_| {
        app.sheet
            .worksheet
            .read()
            .as_ref()
            .map(|worksheet| worksheet.id.clone())
    });
    provide_context(OpenWork(Memo::new(move |_| {
        let desk = app.desk.read();
        id.get()
            .and_then(|id| desk.human_work(desk.position(&id)?))
            .unwrap_or_default()
    })));
    // Tracing a long session adds explanations, which may push the quote down.
    let is_traced = Memo::new(move |_| app.sheet.worksheet.read().as_ref().map(|it| it.traced));
    Effect::new(move || {
        id.track();
        is_traced.track();
        request_animation_frame(scroll_to_deciding_quote);
    });
    view! {
        <section class="evidence" aria-label="Evidence">
            <div class="evidence-body" tabindex="0">
                {move || app.sheet.worksheet.get().map(body)}
            </div>
            <Show when=move || id.read().is_some()><decision::Decision id /></Show>
        </section>
    }
}

/// The pane opens at its top, unless the deciding quote would then be out of sight.
fn scroll_to_deciding_quote() {
    if let Some(pane) = dom::find(".evidence .evidence-body") {
        let top = dom::find(".quote.deciding").map_or(0, |quote| quote.offset_top());
        pane.set_scroll_top(top + QUOTE_PIXELS - pane.client_height());
    }
}

fn body(worksheet: Arc<Worksheet>) -> impl IntoView {
    // With no verdict, the findings are why the session is listed. Else the deciding quote is.
    let findings = |is_due: bool| is_due.then(|| findings::findings(&worksheet));
    (
        task::heading(&worksheet),
        findings(worksheet.judges().is_empty()),
        task::task(&worksheet),
        task::answer(&worksheet),
        judges::judges(&worksheet),
        findings(!worksheet.judges().is_empty()),
        quote::attached(&worksheet),
        quote::anchor_lines(&worksheet),
        raters::raters(),
        scores::scores(&worksheet),
        task::background(&worksheet),
    )
}
