//! JSON, for what outlives the page or goes to another tab, which may be of another version.

use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect_throw("the page's own types serialise")
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}
