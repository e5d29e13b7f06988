//! The line cursor. It is the browser's own selection, so all that works on selected text works on it.

use super::dom;
use leptos::prelude::{document, window};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

const STOPS: &str =
    ".steps :is(.command code, [data-field] :is(.line[data-at], .line:has([data-at]), .gap))";

/// Starts at the highlighted line, or else at the edge of the view. A gap in the way is unfolded.
pub fn move_cursor(backwards: bool) -> Option<()> {
    let (pane, selection) = (dom::find(".steps")?, window().get_selection().ok()??);
    let all = document().query_selector_all(STOPS).ok()?;
    let all = (0..all.length()).filter_map(|index| all.get(index));
    let worded = all.filter(|stop| {
        stop.text_content()
            .is_some_and(|text| !text.trim().is_empty())
    });
    let mut stops: Vec<HtmlElement> = worded.map(JsCast::unchecked_into).collect();
    if backwards {
        stops.reverse();
    }
    let in_view = |stop: &Element| dom::overlaps(stop, &pane);
    let holding = |node: Option<web_sys::Node>| {
        stops
            .iter()
            .position(|stop| stop.contains(node.as_ref()) && in_view(stop))
    };
    let selected = holding(
        selection
            .anchor_node()
            .filter(|_| !selection.is_collapsed()),
    );
    let index = selected
        .map(|index| index + 1)
        .or_else(|| holding(dom::find(".steps mark").map(Into::into)))
        .or_else(|| stops.iter().position(|stop| in_view(stop)))?;
    let stop = stops.get(index)?;
    if stop.matches(".gap") == Ok(true) {
        stop.click();
    } else {
        selection.select_all_children(stop).ok()?;
        dom::reveal_element(stop);
    }
    Some(())
}
