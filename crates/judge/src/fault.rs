//! What a response means, and what to do when it is no answer.

use crate::backend::{Dialect, Ending, Reply, Request};
use crate::complaint::{
    BAD_KEY_OR_MODEL, BANNED, Complaint, FILTERED, NO_CREDIT, TOO_LONG, structure_words,
};
use crate::{Backend, Response, Structure};
use serde_json::Value;
use std::time::{Duration, SystemTime};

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
    // Gemini wraps an error in a list, and OpenRouter puts a late one beside the partial answer.
    let errors = [&body[0], &body["choices"][0], &body].map(|holder| &holder["error"]);
    let error = errors.into_iter().find(|error| !error.is_null());
    let reply = backend
        .reply(&body)
        .filter(|_| is_success && error.is_none());
    match reply {
        Some(Reply {
            ending: Ending::Failed(reason),
            ..
        }) => {
            return Err(Fault {
                remedy: Remedy::Retry,
                cause: format!("the server gave up on the reply ({reason})"),
            });
        }
        Some(reply) => return Ok(reply),
        None => {}
    }
    let complaint = Complaint::new(error.unwrap_or(&body), &response.body);
    let remedy = match status {
        // A gateway reports an upstream fault inside a 200.
        _ if is_success && error.is_some() => {
            let upstream = complaint.status.filter(|code| (400..600).contains(code));
            remedy(
                upstream.unwrap_or(502),
                &complaint,
                backend,
                request.dialect,
            )
        }
        _ if is_success => Remedy::Skip,
        // A firewall's page: it dislikes something in this transcript, and may take the next.
        403 if response.body.trim_start().starts_with('<') => Remedy::Skip,
        _ => remedy(status, &complaint, backend, request.dialect),
    };
    let cause = match status {
        300..400 => "a redirect, which is never followed: give the final address",
        _ if is_success && error.is_none() => "the body is not a reply of this API",
        _ => &complaint.message,
    };
    let hint = match status {
        401 | 403 if remedy == Remedy::Stop => format!(
            " ({} goes to {} only; for any other server, name the key's variable with --key-env)",
            backend.key_variable(),
            backend.own_host()
        ),
        404 => format!(
            " (check the model, and that the base URL + {} is right)",
            backend.path()
        ),
        _ => String::new(),
    };
    let cause = format!("HTTP {status}{hint}: {cause}");
    Err(Fault { remedy, cause })
}

fn remedy(status: u16, complaint: &Complaint, backend: Backend, dialect: Dialect) -> Remedy {
    let says = |phrases| complaint.says(phrases);
    let is_filtered = says(FILTERED) && !says(BANNED) && !says(BAD_KEY_OR_MODEL);
    match status {
        403 if is_filtered => Remedy::Refused,
        300..400 | 401..=405 | 407 | 410 | 501 => Remedy::Stop,
        _ if status == 413 || says(TOO_LONG) => Remedy::Shorten,
        _ if says(NO_CREDIT) => Remedy::Stop,
        408 | 409 | 429 | 503.. => Remedy::Retry,
        // Gateways pass a filter's refusal on as a 500 or a 502.
        _ if is_filtered => Remedy::Refused,
        500.. => Remedy::Retry,
        _ if says(BAD_KEY_OR_MODEL) => Remedy::Stop,
        400 | 422 => adapt(dialect, complaint, backend).map_or(Remedy::Skip, Remedy::Adapt),
        _ => Remedy::Skip,
    }
}

/// The dialect without the parameter that the server complains of. Each change is one-way.
fn adapt(mut dialect: Dialect, complaint: &Complaint, backend: Backend) -> Option<Dialect> {
    if complaint.says(&["temperature"]) && !dialect.no_temperature {
        dialect.no_temperature = true;
    } else if complaint.says(&["max completion tokens"]) && !dialect.max_completion_tokens {
        dialect.max_completion_tokens = true;
    } else if complaint.says(&["seed"]) && !dialect.no_seed {
        dialect.no_seed = true;
    } else if complaint.says(structure_words(backend)) {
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

    fn complaint(words: &str) -> Complaint {
        Complaint::new(&Value::Null, words)
    }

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
            (400, "Output blocked by content filtering policy", Refused),
            (400, "potentially violating our usage policy", Refused),
            (
                403,
                "m requires moderation. Your input was flagged",
                Refused,
            ),
            (403, "Blocked: prompt injection patterns detected", Refused),
            (502, "PROHIBITED_CONTENT", Refused),
            (503, "the moderation service is down", Retry),
            (403, "account suspended under our usage policies", Stop),
            (400, "see the manual for more information", Skip),
            (400, "a message has the wrong format", Skip),
        ] {
            let found = remedy(
                status,
                &complaint(words),
                Backend::OpenAi,
                Dialect::default(),
            );
            assert_eq!(found, expected, "{status} {words}");
        }
    }

    #[test]
    fn adapting_ends() {
        let all = complaint("temperature seed max_completion_tokens response_format");
        let next = |&dialect: &Dialect| adapt(dialect, &all, Backend::OpenAi);
        let dialects = std::iter::successors(Some(Dialect::default()), next);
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
