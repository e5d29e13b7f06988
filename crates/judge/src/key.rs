//! A secret that goes into one header and nowhere else.

const HIDDEN: &str = "[key]";

/// Shorter keys, unless they start with `sk-`, are the placeholders that local servers take, such
/// as `x` or `ollama`. Hiding those would garble quotes.
const SHORTEST_SECRET: usize = 8;

/// Has no `Debug`, `Display` or `Serialize`, so that it cannot be logged by accident.
pub struct ApiKey(String);

impl ApiKey {
    /// `None` if the text could not be a header's value. Empty text is the absence of a key.
    pub fn new(text: &str) -> Option<Self> {
        let key = text.trim();
        let printable = key.bytes().all(|byte| byte.is_ascii_graphic());
        printable.then(|| Self(key.to_owned()))
    }

    pub(crate) fn expose(&self) -> Option<&str> {
        (!self.0.is_empty()).then_some(&self.0)
    }

    /// The text without the key, be it plain or escaped as in a JSON string.
    pub fn redact(&self, text: &str) -> String {
        if self.0.len() < SHORTEST_SECRET && !self.0.starts_with("sk-") {
            return text.to_owned();
        }
        let escaped = self.0.replace('\\', r"\\").replace('"', "\\\"");
        let forms = [&self.0, &escaped, &escaped.replace('/', r"\/")];
        let hide = |text: String, form: &String| text.replace(form, HIDDEN);
        forms.into_iter().fold(text.to_owned(), hide)
    }
}

#[cfg(test)]
mod tests {
    use super::ApiKey;

    #[test]
    fn a_secret_is_hidden_and_a_placeholder_is_not() {
        let secret = ApiKey::new(" made/up/key\r\n").unwrap();
        assert_eq!(secret.redact(r"made/up/key made\/up\/key"), "[key] [key]");
        assert_eq!(ApiKey::new("x").unwrap().redact("exit 0"), "exit 0");
        assert_eq!(ApiKey::new("sk-1").unwrap().redact("sk-1"), "[key]");
        assert!(ApiKey::new("two\nlines").is_none());
    }
}
