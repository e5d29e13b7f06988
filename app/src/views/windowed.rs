//! A list that draws only the rows near the screen.

use crate::browser::dom;
use leptos::ev::KeyboardEvent;
use leptos::html::Div;
use leptos::prelude::*;

/// Matches `--row-height` in the stylesheet.
const ROW_PIXELS: usize = 56;
/// A list this short is drawn whole, so that the browser's own search finds every row.
const SHORT_LIST: usize = 150;
const SPARE_ROWS: usize = 6;
const PAGE_ROWS: isize = 10;

/// A grid of `length` rows of one height. `row` draws the row at an index, and
/// `current` is kept in view. The arrow keys `open` another.
#[component]
pub fn Windowed(
    title: &'static str,
    length: Memo<usize>,
    current: Memo<Option<usize>>,
    #[prop(into)] row: Callback<(usize,), AnyView>,
    open: Callback<(usize,)>,
) -> impl IntoView {
    let scroller = NodeRef::<Div>::new();
    let top = RwSignal::new(0);
    let indices = Memo::new(move |_| {
        let length = length.get();
        if length <= SHORT_LIST {
            return 0..length;
        }
        let screen = window()
            .inner_height()
            .ok()
            .and_then(|height| height.as_f64())
            .unwrap_or_default() as usize;
        let first = (top.get() / ROW_PIXELS).min(length.saturating_sub(screen / ROW_PIXELS));
        first.saturating_sub(SPARE_ROWS)..(first + screen / ROW_PIXELS + SPARE_ROWS).min(length)
    });
    let follow_scroll = move || {
        top.set(
            scroller
                .get_untracked()
                .map_or(0, |list| list.scroll_top() as usize),
        )
    };
    Effect::new(move || {
        let (Some(index), Some(list)) = (current.get(), scroller.get()) else {
            return;
        };
        // With a row to spare on each side, so that the next one is in sight.
        let (above, below) = (
            index.saturating_sub(1) * ROW_PIXELS,
            (index + 2) * ROW_PIXELS,
        );
        request_animation_frame(move || {
            list.set_scroll_top(
                list.scroll_top()
                    .max(below as i32 - list.client_height())
                    .min(above as i32),
            );
            top.try_set(list.scroll_top() as usize);
        });
    });
    let on_key = move |event: KeyboardEvent| {
        let (at, last) = (
            current.get_untracked(),
            length.get_untracked().saturating_sub(1),
        );
        let go = |index: usize| untrack(|| open.run((index.min(last),)));
        let step = |offset| go(at.map_or(0, |at| at.saturating_add_signed(offset)));
        match &*event.key() {
            "ArrowDown" => step(1),
            "ArrowUp" => step(-1),
            "PageDown" => step(PAGE_ROWS),
            "PageUp" => step(-PAGE_ROWS),
            "Home" => go(0),
            "End" => go(last),
            "Enter" => {
                step(0);
                dom::focus(".evidence-body");
            }
            _ => return,
        }
        event.prevent_default();
        event.stop_propagation();
    };
    let active = move || {
        current
            .get()
            .filter(|index| indices.read().contains(index))
            .map(|index| format!("row-{index}"))
    };
    let pixels = |rows: usize| format!("{}px", rows * ROW_PIXELS);
    view! {
        <div
            class="windowed" role="grid" tabindex="0" aria-label=title aria-rowcount=length aria-activedescendant=active
            hidden=move || length.get() == 0 node_ref=scroller on:scroll=move |_| follow_scroll() on:keydown=on_key
        >
            <div role="rowgroup" style:height=move || pixels(length.get()) style:padding-top=move || pixels(indices.read().start)>
                <For each=move || indices.get() key=|&index| index children=move |index| row.run((index,)) />
            </div>
        </div>
    }
}
