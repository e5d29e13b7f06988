//! The browser's own APIs, each behind a few functions. Nothing here knows the page's state.

pub mod cursor;
pub mod database;
pub mod dom;
pub mod engine;
pub mod files;
pub mod message;
pub mod model;
pub mod selection;
pub mod web_storage;

use wasm_bindgen::prelude::*;
use web_sys::js_sys::{Date, Error};

pub fn now() -> u64 {
    Date::now() as u64
}

/// A time in the reader's own zone and language.
pub fn local_time(time: u64) -> String {
    Date::new(&(time as f64).into())
        .to_locale_string("default", &JsValue::UNDEFINED)
        .into()
}

pub fn describe(error: &JsValue) -> String {
    match error.dyn_ref::<Error>() {
        Some(error) => error.to_string().into(),
        None => error
            .as_string()
            .unwrap_or_else(|| "unknown error".to_owned()),
    }
}
