//! From the base URL that an API's own clients take to the one address that is called.

use anyhow::{Context, Result, ensure};
use groundsheet_judge::Backend;
use ureq::http::Uri;

const OLLAMA_PORT: u16 = 11434;

/// No message repeats `base`, which may hold a password.
pub fn endpoint(base: &str, backend: Backend) -> Result<Uri> {
    ensure!(
        !base.contains(['@', '?', '#']),
        "--url takes no user, query or fragment; a key belongs in {}",
        backend.key_variable()
    );
    let mut base = base.trim().trim_end_matches('/').to_owned();
    if backend == Backend::Ollama && !base.contains("://") {
        base = with_scheme_and_port(&base);
    }
    let uri = (base + backend.path()).parse::<Uri>().ok();
    uri.filter(is_web_address)
        .context("--url is not an address such as http://HOST:PORT or https://HOST/PATH")
}

/// Ollama's clients take a bare host.
fn with_scheme_and_port(base: &str) -> String {
    let (host, path) = base.split_at(base.find('/').unwrap_or(base.len()));
    if host.contains(':') && !host.ends_with(']') {
        format!("http://{base}")
    } else {
        format!("http://{host}:{OLLAMA_PORT}{path}")
    }
}

fn is_web_address(uri: &Uri) -> bool {
    let (Some(authority), Some("http" | "https")) = (uri.authority(), uri.scheme_str()) else {
        return false;
    };
    // A port that is no number would silently become the scheme's own.
    let has_sound_port = authority.as_str() == authority.host() || authority.port().is_some();
    has_sound_port && !authority.host().is_empty()
}

#[cfg(test)]
mod tests {
    use super::*;
    use Backend::{Anthropic, Ollama, OpenAi};

    #[test]
    fn a_base_is_read_as_its_own_clients_read_it() {
        for (backend, base, expected) in [
            (Ollama, "http://gpu:1/", "http://gpu:1/api/chat"),
            (Ollama, "gpu:1", "http://gpu:1/api/chat"),
            (Ollama, "gpu/x", "http://gpu:11434/x/api/chat"),
            (Ollama, "[::1]", "http://[::1]:11434/api/chat"),
            (OpenAi, "https://a/v1/", "https://a/v1/chat/completions"),
            (Anthropic, "https://a", "https://a/v1/messages"),
        ] {
            assert_eq!(endpoint(base, backend).unwrap(), expected);
        }
    }

    #[test]
    fn any_other_is_refused_and_not_repeated() {
        for base in [
            "",
            "a/v1",
            "ftp://a",
            "http://a:99999",
            "http://u:hush@a",
            "http://a?key=hush",
        ] {
            let message = endpoint(base, OpenAi).unwrap_err().to_string();
            assert!(message.contains("--url") && !message.contains("hush"));
        }
        assert!(endpoint("", Ollama).is_err());
    }
}
