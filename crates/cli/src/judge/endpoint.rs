//! From the base URL that an API's own clients take to the one address that is called.

use anyhow::{Context, Result, ensure};
use groundsheet_judge::Backend;
use ureq::http::Uri;

const OLLAMA_PORT: u16 = 11434;

/// No message repeats `base`, which may hold a password.
pub fn endpoint(base: &str, backend: Backend) -> Result<Uri> {
    let base = base.trim();
    let (base, query) = base.split_at(base.find('?').unwrap_or(base.len()));
    let version = query.strip_prefix("?api-version=");
    let is_version = |text: &str| text.chars().all(|it| it.is_alphanumeric() || it == '-');
    ensure!(
        !base.contains(['@', '#']) && (query.is_empty() || version.is_some_and(is_version)),
        "--url takes no user, no fragment, and no query but Azure's ?api-version=; \
         a key belongs in the variable that --key-env names"
    );
    // Azure's portal shows the whole address.
    let base = base.trim_end_matches('/');
    let mut base = base.strip_suffix(backend.path()).unwrap_or(base).to_owned();
    if backend == Backend::Ollama && !base.contains("://") {
        base = with_scheme_and_port(&base);
    }
    let uri = (base + backend.path() + query).parse::<Uri>().ok();
    uri.filter(is_web_address)
        .context("--url is not an address such as http://HOST:PORT or https://HOST/PATH")
}

/// Whether this is the provider's own server, or one of its regions, over HTTPS. Only that gets
/// the key in the provider's usual variable without being told to.
pub fn is_providers_own(endpoint: &Uri, backend: Backend) -> bool {
    endpoint.scheme_str() == Some("https") && is_under(endpoint, backend.own_host())
}

/// Whether the address's host is this domain or lies under it.
pub fn is_under(endpoint: &Uri, domain: &str) -> bool {
    let host = endpoint.host().unwrap_or_default().trim_matches(['[', ']']);
    let dotted = |name: &str| format!(".{}", name.to_ascii_lowercase());
    dotted(host).ends_with(&dotted(domain))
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
            (
                OpenAi,
                "https://a/d/?api-version=2024-10-21",
                "https://a/d/chat/completions?api-version=2024-10-21",
            ),
            (
                OpenAi,
                "https://a/d/chat/completions?api-version=preview",
                "https://a/d/chat/completions?api-version=preview",
            ),
            (Anthropic, "https://a", "https://a/v1/messages"),
        ] {
            assert_eq!(endpoint(base, backend).unwrap(), expected);
        }
    }

    #[test]
    fn only_the_providers_own_host_is_owed_its_key() {
        for (backend, base, expected) in [
            (OpenAi, "https://api.openai.com/v1", true),
            (OpenAi, "https://EU.API.openai.com/v1", true),
            (Anthropic, "https://api.anthropic.com", true),
            (Ollama, "https://ollama.com", true),
            (OpenAi, "http://api.openai.com/v1", false),
            (OpenAi, "https://api.openai.com.example/v1", false),
            (OpenAi, "https://a.example/api.openai.com", false),
            (OpenAi, "https://api.anthropic.com/v1", false),
            (Ollama, "https://notollama.com", false),
            (Ollama, "localhost", false),
        ] {
            let endpoint = endpoint(base, backend).unwrap();
            assert_eq!(is_providers_own(&endpoint, backend), expected, "{base}");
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
            "http://a?api-version=1&key=hush",
        ] {
            let message = endpoint(base, OpenAi).unwrap_err().to_string();
            assert!(message.contains("--url") && !message.contains("hush"));
        }
        assert!(endpoint("", Ollama).is_err());
    }
}
