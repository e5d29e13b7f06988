//! The middle pane: the task, what each judge said, and the reviewer's decision.

mod decision;
mod judges;
mod quote;
mod raters;
mod task;

use crate::state::App;
use groundsheet_desk::queue::Standing;
use groundsheet_desk::sheet::Worksheet;
use leptos::html::Div;
use leptos::prelude::*;
use std::sync::Arc;

/// The human work on the session whose worksheet is drawn.
#[derive(Clone, Copy)]
struct Drawn(Memo<Standing>);

fn standing() -> Memo<Standing> {
    expect_context::<Drawn>().0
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
    provide_context(Drawn(Memo::new(move |_| {
        let desk = app.desk.read();
        id.get()
            .and_then(|id| desk.standing(desk.position(&id)?))
            .unwrap_or_default()
    })));
    let scroller = NodeRef::<Div>::new();
    let scrolled = StoredValue::new(false);
    Effect::new(move || {
        id.track();
        // Setting it costs a layout, so only when it has moved.
        if let Some(scroller) = scroller.get_untracked().filter(|_| scrolled.get_value()) {
            scroller.set_scroll_top(0);
        }
    });
    let on_scroll = move |_| {
        scrolled.set_value(
            scroller
                .get_untracked()
                .is_some_and(|pane| pane.scroll_top() > 0),
        )
    };
    view! {
        <section class="evidence" aria-label="Evidence">
            <div class="evidence-body" tabindex="0" node_ref=scroller on:scroll=on_scroll>
                {move || app.sheet.worksheet.get().map(body)}
            </div>
            <Show when=move || id.read().is_some()><decision::Decision id /></Show>
        </section>
    }
}

fn body(worksheet: Arc<Worksheet>) -> impl IntoView {
    (
        task::heading(&worksheet),
        task::task(&worksheet),
        task::answer(&worksheet),
        judges::judges(&worksheet),
        quote::attached(&worksheet),
        quote::anchor_lines(&worksheet),
        raters::raters(),
        task::background(&worksheet),
    )
}
