//! Tells from the token counts that a server cut the prompt and answered as usual.
//!
//! Ollama does so behind its OpenAI and Anthropic endpoints, and in older versions everywhere. Our
//! own estimate is no help: a page of digits takes three times as many tokens as it predicts.

use crate::Backend;
use crate::backend::{Ending, Reply, Request};

const SMALLEST_WINDOW: u64 = 2048;

pub(crate) fn overflowed(request: &Request, reply: &Reply) -> bool {
    let settings = request.settings;
    let (input, total) = (reply.tokens.input, reply.tokens.total());
    let is_short_of_limit = reply.tokens.output < settings.reply_limit() as u64;
    reply.ending == Ending::OutOfContext
        || settings.backend == Backend::Ollama && total >= settings.context as u64
        || is_window(input)
        || is_window(total) && reply.ending == Ending::CutOff && is_short_of_limit
        || is_half_window(input) && (reply.is_from_ollama || input > SMALLEST_WINDOW)
        || reply.is_from_ollama && is_too_few(input, &request.prompt.user)
}

/// Windows are mostly powers of two, and some servers keep one token spare.
fn is_window(tokens: u64) -> bool {
    let sizes = [tokens, tokens.saturating_add(1)].into_iter();
    sizes
        .filter(|&size| size >= SMALLEST_WINDOW)
        .any(u64::is_power_of_two)
}

/// Ollama keeps the first four or five tokens, and half of the window's rest: 2,051 of 4,096.
fn is_half_window(tokens: u64) -> bool {
    let halves = [2, 3].map(|kept| tokens.saturating_sub(kept));
    (halves.into_iter()).any(|half| half >= SMALLEST_WINDOW / 2 && half.is_power_of_two())
}

/// For a window of any size: each word takes a token at least. A count under any cut's is that of
/// an older Ollama, which leaves out what it had cached.
fn is_too_few(tokens: u64, prompt: &str) -> bool {
    tokens >= SMALLEST_WINDOW / 2 && tokens < prompt.split_whitespace().count() as u64
}
