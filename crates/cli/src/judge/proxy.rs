//! The proxy for HTTPS, which sees the server's name and nothing that is sent to it.
//!
//! Plain HTTP takes none: a proxy could read the transcripts and the key.

use super::endpoint::is_under;
use anyhow::{Context, Result};
use std::env;
use ureq::http::Uri;
use ureq::{Proxy, ProxyProtocol};

/// No message repeats the proxy's address, which may hold a password.
pub fn proxy_for(endpoint: &Uri) -> Result<Option<Proxy>> {
    let exempt = variable("no_proxy").unwrap_or_default();
    let applies = endpoint.scheme_str() == Some("https") && !is_exempt(endpoint, &exempt);
    let Some(address) = variable("https_proxy").filter(|_| applies) else {
        return Ok(None);
    };
    let tunnels = |it: &Proxy| matches!(it.protocol(), ProxyProtocol::Http | ProxyProtocol::Https);
    let proxy = Proxy::new(address.trim()).ok().filter(tunnels);
    let proxy = proxy.context("HTTPS_PROXY is not an address such as http://HOST:PORT")?;
    Ok(Some(proxy))
}

/// The name in lower case wins, as it does for `curl`.
fn variable(name: &str) -> Option<String> {
    let values = [name, &name.to_uppercase()].map(env::var);
    values
        .into_iter()
        .flatten()
        .find(|it| !it.trim().is_empty())
}

fn is_exempt(endpoint: &Uri, list: &str) -> bool {
    let authority = endpoint.authority().map(|it| it.as_str());
    list.split([',', ' ']).any(|entry| {
        entry == "*"
            || Some(entry) == authority
            || is_under(endpoint, entry.trim_start_matches(['*', '.']))
    })
}

#[cfg(test)]
mod tests {
    use super::is_exempt;

    #[test]
    fn a_listed_domain_covers_the_hosts_under_it() {
        let endpoint = "https://llm.corp.example:8443/v1".parse().unwrap();
        for (list, expected) in [
            ("localhost, corp.example", true),
            (".CORP.example", true),
            ("*.corp.example", true),
            ("llm.corp.example:8443", true),
            ("*", true),
            ("", false),
            ("orp.example,,llm", false),
        ] {
            assert_eq!(is_exempt(&endpoint, list), expected, "{list}");
        }
    }
}
