//! Small values that are written at once, so that even an immediate reload finds them.

use groundsheet_worker::encoding::{from_json, to_json};
use leptos::prelude::window;
use serde::Serialize;
use serde::de::DeserializeOwned;
use web_sys::Storage;

/// Who can read a value. A browser that refuses to keep one just forgets it.
#[derive(Clone, Copy)]
pub enum WebStorage {
    ThisTab,
    EveryTab,
}

impl WebStorage {
    fn open(self) -> Option<Storage> {
        match self {
            Self::ThisTab => window().session_storage().ok()?,
            Self::EveryTab => window().local_storage().ok()?,
        }
    }

    pub fn text(self, key: &str) -> Option<String> {
        self.open()?.get_item(&format!("groundsheet.{key}")).ok()?
    }

    pub fn set_text(self, key: &str, text: Option<&str>) {
        let key = format!("groundsheet.{key}");
        self.open().map(|storage| match text {
            Some(text) => storage.set_item(&key, text),
            None => storage.remove_item(&key),
        });
    }

    pub fn get<T: DeserializeOwned>(self, key: &str) -> Option<T> {
        from_json(&self.text(key)?).ok()
    }

    pub fn set(self, key: &str, value: &impl Serialize) {
        self.set_text(key, Some(&to_json(value)));
    }
}
