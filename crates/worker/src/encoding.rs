//! Values to bytes and back.
//!
//! Messages between the threads are in postcard's encoding. It names no fields, so a type that may
//! leave one out when it is written (`skip_serializing_if`, `flatten`) has to cross [`as_json`].
//! JSON is also for what outlives the page or goes to another tab, which may be of another version.

use serde::Serialize;
use serde::de::DeserializeOwned;

const OWN_TYPES: &str = "the page's own types serialise";

pub fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(value).expect(OWN_TYPES)
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    postcard::from_bytes(bytes).map_err(|error| error.to_string())
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect(OWN_TYPES)
}

pub fn from_json<T: DeserializeOwned>(json: &str) -> Result<T, String> {
    serde_json::from_str(json).map_err(|error| error.to_string())
}

/// For `#[serde(with = "as_json")]`.
pub mod as_json {
    use serde::de::{DeserializeOwned, Error};
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(value: &impl Serialize, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(&super::to_json(value))
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: DeserializeOwned>(
        from: D,
    ) -> Result<T, D::Error> {
        super::from_json(<&str>::deserialize(from)?).map_err(Error::custom)
    }
}
