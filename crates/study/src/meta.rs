//! Choosing and grouping sessions by their `meta`.

use groundsheet_verifier::Meta;
use serde_json::Value;

/// A fact as it is shown and typed. `None` if it is missing or blank.
pub fn meta_text(meta: &Meta, key: &str) -> Option<String> {
    let text = match meta.get(key)? {
        Value::Null => return None,
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    (!text.trim().is_empty()).then_some(text)
}

/// Pairs of a key and a value. A session must have every key, each with one of its values.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MetaFilter(pub Vec<(String, String)>);

impl MetaFilter {
    pub fn matches(&self, meta: &Meta) -> bool {
        let is_met = |(key, wanted): &(String, String)| match meta.get(key) {
            // `1e-4` and `0.0001` are one learning rate.
            Some(Value::Number(number)) if wanted.contains(['.', 'e']) || number.is_f64() => {
                wanted.parse().ok() == number.as_f64()
            }
            _ => meta_text(meta, key).unwrap_or_default() == *wanted,
        };
        let has_key = |key: &String| self.0.iter().any(|pair| pair.0 == *key && is_met(pair));
        self.0.iter().all(|(key, _)| has_key(key))
    }
}
