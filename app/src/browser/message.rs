//! A message between threads is an array: one encoded value, then any attachments.

use groundsheet_worker::encoding;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::js_sys::{Array, Uint8Array};

pub fn bytes(bytes: &[u8]) -> JsValue {
    Uint8Array::from(bytes).into()
}

pub fn decode<T: DeserializeOwned>(bytes: &JsValue) -> Result<T, String> {
    encoding::decode(&Uint8Array::new(bytes).to_vec())
}

pub fn wrap(message: &impl Serialize, attachments: impl IntoIterator<Item = JsValue>) -> Array {
    let value = bytes(&encoding::encode(message));
    [value].into_iter().chain(attachments).collect()
}

pub fn unwrap<T: DeserializeOwned>(data: JsValue) -> Result<(T, Vec<JsValue>), String> {
    let parts: Array = data.unchecked_into();
    Ok((decode(&parts.shift())?, parts.to_vec()))
}
