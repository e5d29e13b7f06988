//! Small chores on the document.

use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::js_sys::Reflect;
use web_sys::{Element, EventTarget, HtmlElement, ScrollIntoViewOptions, ScrollLogicalPosition};

pub fn find(selector: &str) -> Option<HtmlElement> {
    document()
        .query_selector(selector)
        .ok()?
        .map(JsCast::unchecked_into)
}

pub fn focus(selector: &str) {
    if let Some(element) = find(selector) {
        element.focus().unwrap_throw();
    }
}

pub fn is_focused(selector: &str) -> bool {
    document()
        .active_element()
        .is_some_and(|element| element.matches(selector) == Ok(true))
}

pub fn is_within(target: Option<EventTarget>, selector: &str) -> bool {
    let element = target.and_then(|target| target.dyn_into::<Element>().ok());
    element.is_some_and(|element| matches!(element.closest(selector), Ok(Some(_))))
}

pub fn blur() {
    if let Some(element) = document()
        .active_element()
        .and_then(|element| element.dyn_into::<HtmlElement>().ok())
    {
        element.blur().unwrap_throw();
    }
}

/// Scrolls no further than it takes to show the element.
pub fn reveal(selector: &str) {
    find(selector)
        .iter()
        .for_each(|element| reveal_element(element));
}

pub fn reveal_element(element: &Element) {
    let options = ScrollIntoViewOptions::new();
    options.set_block(ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// Whether some of an element lies within a pane, from top to bottom.
pub fn overlaps(element: &Element, pane: &Element) -> bool {
    let (inner, outer) = (
        element.get_bounding_client_rect(),
        pane.get_bounding_client_rect(),
    );
    inner.bottom() > outer.top() && inner.top() < outer.bottom()
}

/// Says whether the browser allowed it. Over plain http there is no clipboard at all.
pub async fn copy(text: &str) -> bool {
    let navigator = window().navigator();
    Reflect::has(&navigator, &"clipboard".into()) == Ok(true)
        && JsFuture::from(navigator.clipboard().write_text(text))
            .await
            .is_ok()
}

pub fn is_one_file() -> bool {
    find("html[data-one-file]").is_some()
}

/// The page's address without its fragment.
pub fn base_url() -> String {
    let href = window().location().href().unwrap_or_default();
    href.split('#').next().unwrap_or_default().to_owned()
}

pub fn absolute_url(url: &str) -> String {
    web_sys::Url::new_with_base(url, &base_url()).map_or_else(|_| url.to_owned(), |url| url.href())
}
