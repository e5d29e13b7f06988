//! The choices that make one judge.

use crate::Backend;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub backend: Backend,
    pub model: String,
    /// How many times each session is judged.
    pub samples: u32,
    /// The seed of the first sample. Each later one adds 1.
    pub seed: u32,
    /// Asks for a digest that is the same whatever the judge.
    pub digest_lines: Option<usize>,
    /// The model's context window, in tokens.
    pub context: usize,
    /// `None` leaves it to [`Settings::reply_limit`].
    pub max_reply_tokens: Option<usize>,
    /// How often one request is repeated after a passing fault.
    pub retries: u32,
    /// Sends the access tokens and private keys that a session holds, instead of masks.
    pub keep_keys: bool,
}

impl Settings {
    pub const RETRIES: u32 = 5;

    pub fn new(backend: Backend, model: &str) -> Self {
        Self {
            backend,
            model: model.to_owned(),
            samples: 1,
            seed: 0,
            digest_lines: None,
            context: backend.usual_context(),
            max_reply_tokens: None,
            retries: Self::RETRIES,
            keep_keys: false,
        }
    }

    /// The most tokens that a reply may take, thinking included.
    pub fn reply_limit(&self) -> usize {
        let usual = self.backend.usual_reply_limit().min(self.context / 4);
        self.max_reply_tokens.unwrap_or(usual)
    }
}
