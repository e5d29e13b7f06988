//! From text selected in the transcript back to bytes of the session.

use groundsheet_worker::questions::TextRange;
use leptos::prelude::window;
use wasm_bindgen::JsCast;
use web_sys::{Element, Node};

/// The selection, as far as it lies in the text where it starts. Each run of that text is an
/// element whose `data-at` is its byte offset.
pub fn selected() -> Option<TextRange> {
    let range = window()
        .get_selection()
        .ok()??
        .get_range_at(0)
        .ok()
        .filter(|range| !range.collapsed())?;
    let (start, end) = (range.start_container().ok()?, range.end_container().ok()?);
    let start_element = start
        .dyn_ref::<Element>()
        .cloned()
        .or_else(|| start.parent_element())?;
    let text = start_element.closest("[data-field]").ok()??;
    let runs = text.query_selector_all("[data-at]").ok()?;
    let runs = (0..runs.length()).filter_map(|index| runs.get(index));
    let touched: Vec<Node> = runs
        .filter(|run| range.intersects_node(run).unwrap_or(false))
        .collect();
    let (first, last) = (touched.first()?, touched.last()?);
    let within = |run: &Node, edge: &Node, offset: u32| {
        (run.first_child().as_ref() == Some(edge)).then_some(offset)
    };
    let from = byte_offset(
        first,
        within(first, &start, range.start_offset().ok()?).unwrap_or(0),
    )?;
    let to = byte_offset(
        last,
        within(last, &end, range.end_offset().ok()?).unwrap_or(u32::MAX),
    )?;
    Some(TextRange {
        step: text
            .closest("[data-step]")
            .ok()??
            .get_attribute("data-step")?
            .parse()
            .ok()?,
        field: text.get_attribute("data-field")?.parse().ok()?,
        bytes: Some(from..to).filter(|bytes| !bytes.is_empty())?,
    })
}

fn byte_offset(run: &Node, utf16_offset: u32) -> Option<usize> {
    let at: usize = run
        .unchecked_ref::<Element>()
        .get_attribute("data-at")?
        .parse()
        .ok()?;
    let before: Vec<u16> = run
        .text_content()?
        .encode_utf16()
        .take(utf16_offset as usize)
        .collect();
    Some(at + String::from_utf16_lossy(&before).len())
}
