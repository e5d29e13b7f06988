//! Reads values in whichever type a writer happened to give them.

use groundsheet_verifier::clip;
use serde_json::Value;

pub trait Json {
    /// The string, or nothing.
    fn str(&self) -> &str;
    /// The elements of an array, or none.
    fn list(&self) -> &[Value];
    /// The first of these members that is not null.
    fn first_of(&self, keys: &[&str]) -> &Value;
    fn has(&self, key: &str) -> bool;
    /// A string as it is, null as nothing, and anything else as JSON.
    fn text(&self) -> String;
    fn into_text(self) -> String;
    /// The text of a string or a number, unless it is empty.
    fn id(&self) -> Option<String>;
    /// A finite number, or a string that spells one.
    fn number(&self) -> Option<f64>;
    fn integer(&self) -> Option<i64>;
    /// A Boolean, or a word or number that spells one.
    fn boolean(&self) -> Option<bool>;
}

impl Json for Value {
    fn str(&self) -> &str {
        self.as_str().unwrap_or_default()
    }

    fn list(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn first_of(&self, keys: &[&str]) -> &Value {
        let mut values = keys.iter().map(|key| &self[key]);
        values
            .find(|value| !value.is_null())
            .unwrap_or(&Value::Null)
    }

    fn has(&self, key: &str) -> bool {
        self.get(key).is_some()
    }

    fn text(&self) -> String {
        match self {
            Self::Null => String::new(),
            Self::String(text) => text.clone(),
            other => other.to_string(),
        }
    }

    fn into_text(self) -> String {
        match self {
            Self::String(text) => text,
            other => other.text(),
        }
    }

    fn id(&self) -> Option<String> {
        let scalar = self.is_string() || self.is_number();
        scalar.then(|| self.text()).filter(|id| !id.is_empty())
    }

    fn number(&self) -> Option<f64> {
        let number = self.as_f64().or_else(|| self.str().trim().parse().ok());
        number.filter(|number| number.is_finite())
    }

    fn integer(&self) -> Option<i64> {
        let whole = || self.number().filter(|number| number.fract() == 0.0);
        self.as_i64()
            .or_else(|| whole().map(|number| number as i64))
    }

    fn boolean(&self) -> Option<bool> {
        let spelled = || match (
            self.str().trim().to_ascii_lowercase().as_str(),
            self.integer(),
        ) {
            ("true" | "yes" | "y", _) | (_, Some(1)) => Some(true),
            ("false" | "no" | "n", _) | (_, Some(0)) => Some(false),
            _ => None,
        };
        self.as_bool().or_else(spelled)
    }
}

/// A value as a diagnostic shows it.
pub fn brief(value: &Value) -> String {
    clip(&value.to_string(), 60)
}

/// The words of a key or a phrase, in lower case: `isCorrect`, `Is correct?` and `IS_CORRECT` agree.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    let runs = text.split(|letter: char| !letter.is_alphanumeric());
    let words = runs.flat_map(|run| {
        run.as_bytes()
            .chunk_by(|one, next| !(one.is_ascii_lowercase() && next.is_ascii_uppercase()))
    });
    words.map(|word| String::from_utf8_lossy(word).to_ascii_lowercase())
}
