//! What a response means, and what to do when it is no answer.

use crate::backend::{Dialect, Ending, Reply, Request};
use crate::{Backend, Response, Structure};
use serde_json::Value;
use std::time::{Duration, SystemTime};

// The APIs share no error codes, so these faults are told by their words.
const TOO_LONG: &[&str] = &[
    "context length",
    "context_length",
    "context size",
    "context window",
    "context limit",
    "prompt is too long",
    "input is too long",
    "request too large",
];
const NO_CREDIT: &[&str] = &[
    "insufficient_quota",
    "credit balance",
    "spend limit",
    "usage limit",
];
const BAD_KEY_OR_MODEL: &[&str] = &[
    "api key",
    "api_key",
    "model_not_found",
    "model not found",
    "invalid model",
    "unknown model",
    "valid model id",
    "model does not exist",
    "does not support chat",
];
const FILTERED: &[&str] = &["content_filter", "content_policy", "invalid_prompt"];
const STRUCTURE: &[&str] = &["format", "schema", "output_config", "tool"];

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Remedy {
    /// Send the same again, after a pause.
    Retry,
    /// Send it again in this dialect.
    Adapt(Dialect),
    /// Send less of the transcript.
    Shorten,
    /// The judge will not take this session. That is its verdict.
    Refused,
    /// Leave this session for a later run.
    Skip,
    /// No other session would fare better.
    Stop,
}

#[derive(Debug)]
pub(crate) struct Fault {
    pub(crate) remedy: Remedy,
    /// In the server's words, so it may hold the key.
    pub(crate) cause: String,
}

pub(crate) fn interpret(request: &Request, response: &Response) -> Result<Reply, Fault> {
    let (status, backend) = (response.status, request.settings.backend);
    let body = serde_json::from_str(&response.body).unwrap_or(Value::Null);
    let is_success = (200..300).contains(&status);
    if is_success && let Some(reply) = backend.reply(&body) {
        return Ok(reply);
    }
    let error = body.get("error").unwrap_or(&body);
    let message = error.as_str().or(error["message"].as_str());
    let message = message.unwrap_or(&response.body);
    let words = format!("{message} {} {}", error["code"], error["param"]).to_lowercase();
    let cause = match status {
        300..400 => "a redirect, which is never followed: give the final address",
        _ if is_success && body["error"].is_null() => "the body is not a reply of this API",
        _ => message,
    };
    let hint = match status {
        401 => format!(
            " (the key is read from {}, or from --key-env)",
            backend.key_variable()
        ),
        404 => format!(
            " (check the model, and that the base URL + {} is right)",
            backend.path()
        ),
        _ => String::new(),
    };
    // Gateways report an upstream fault inside a 200.
    let is_relayed = is_success && !body["error"].is_null();
    Err(Fault {
        remedy: remedy(
            if is_relayed { 502 } else { status },
            &words,
            request.dialect,
        ),
        cause: format!("HTTP {status}{hint}: {cause}"),
    })
}

fn remedy(status: u16, words: &str, dialect: Dialect) -> Remedy {
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| words.contains(phrase));
    match status {
        300..400 | 401..=405 | 407 | 410 | 501 => Remedy::Stop,
        _ if status == 413 || says(TOO_LONG) => Remedy::Shorten,
        _ if says(NO_CREDIT) => Remedy::Stop,
        408 | 409 | 429 | 500.. => Remedy::Retry,
        _ if says(BAD_KEY_OR_MODEL) => Remedy::Stop,
        _ if says(FILTERED) => Remedy::Refused,
        400 | 422 => adapt(dialect, words).map_or(Remedy::Skip, Remedy::Adapt),
        _ => Remedy::Skip,
    }
}

/// The dialect without the parameter that the server complains of. Each change is one-way.
fn adapt(mut dialect: Dialect, words: &str) -> Option<Dialect> {
    if words.contains("temperature") && !dialect.no_temperature {
        dialect.no_temperature = true;
    } else if words.contains("max_completion_tokens") && !dialect.max_completion_tokens {
        dialect.max_completion_tokens = true;
    } else if words.contains("seed") && !dialect.no_seed {
        dialect.no_seed = true;
    } else if STRUCTURE.iter().any(|phrase| words.contains(phrase)) {
        dialect.structure = match dialect.structure {
            Structure::Schema => Structure::Json,
            Structure::Json => Structure::PromptOnly,
            Structure::PromptOnly => return None,
        };
    } else {
        return None;
    }
    Some(dialect)
}

/// Whether the model ran out of context, even if the server did not say so.
///
/// Older Ollamas, and every Ollama behind its OpenAI and Anthropic endpoints, cut a long prompt and
/// answer as usual. The only trace is a token count that fills the window exactly. Our own estimate is
/// no help: a page of digits takes three times as many tokens as it predicts.
pub(crate) fn overflowed(request: &Request, reply: &Reply) -> bool {
    let settings = request.settings;
    let (input, total) = (reply.tokens.input, reply.tokens.total());
    let is_short_of_limit = reply.tokens.output < settings.reply_limit() as u64;
    reply.ending == Ending::OutOfContext
        || settings.backend == Backend::Ollama && total >= settings.context as u64
        || is_window(input)
        || is_window(total) && reply.ending == Ending::CutOff && is_short_of_limit
}

/// Windows are powers of two, and some servers keep one token spare.
fn is_window(tokens: u64) -> bool {
    let sizes = [tokens, tokens.saturating_add(1)].into_iter();
    sizes.filter(|&size| size >= 2048).any(u64::is_power_of_two)
}

/// The pause before retry number `retry`, from 0: the server's wish, else 1, 2, 4 … 60 seconds.
pub(crate) fn delay(retry: u32, retry_after: Option<&str>, now: SystemTime) -> Duration {
    let asked = retry_after
        .map(str::trim)
        .and_then(|text| match text.parse() {
            Ok(seconds) => Duration::try_from_secs_f64(seconds).ok(),
            Err(_) => httpdate::parse_http_date(text)
                .ok()?
                .duration_since(now)
                .ok(),
        });
    asked.unwrap_or(Duration::from_secs(2u64.saturating_pow(retry).min(60)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_fault_has_its_remedy() {
        use Remedy::{Refused, Retry, Shorten, Skip, Stop};
        for (status, words, expected) in [
            (307, "", Stop),
            (401, "context length", Stop),
            (404, "model 'x' not found", Stop),
            (400, "api key not valid", Stop),
            (400, "your credit balance is too low", Stop),
            (429, "insufficient_quota", Stop),
            (429, "rate limit reached for this api key", Retry),
            (529, "overloaded", Retry),
            (500, "seed", Retry),
            (413, "", Shorten),
            (400, "prompt is too long: 9 tokens > 8 maximum", Shorten),
            (400, "the input length exceeds the context length", Shorten),
            (500, "exceeds the available context size", Shorten),
            (400, "content_filter", Refused),
            (400, "something else", Skip),
        ] {
            let found = remedy(status, words, Dialect::default());
            assert_eq!(found, expected, "{status} {words}");
        }
    }

    #[test]
    fn adapting_ends() {
        let words = "temperature seed max_completion_tokens response_format";
        let dialects = std::iter::successors(Some(Dialect::default()), |&it| adapt(it, words));
        assert_eq!(dialects.take(20).count(), 6);
    }

    #[test]
    fn the_server_sets_the_pause_or_it_doubles() {
        let now = httpdate::parse_http_date("Fri, 01 Jan 2027 00:00:00 GMT").unwrap();
        for (retry, header, seconds) in [
            (0, None, 1.0),
            (3, None, 8.0),
            (99, None, 60.0),
            (3, Some("0"), 0.0),
            (0, Some(" 2.5"), 2.5),
            (0, Some("Fri, 01 Jan 2027 00:00:30 GMT"), 30.0),
            (1, Some("Thu, 31 Dec 2026 00:00:00 GMT"), 2.0),
            (1, Some("-4"), 2.0),
            (1, Some("NaN"), 2.0),
            (1, Some("soon"), 2.0),
        ] {
            assert_eq!(
                delay(retry, header, now).as_secs_f64(),
                seconds,
                "{header:?}"
            );
        }
    }
}
