//! How HTTPS servers are checked.

use ureq::tls::{RootCerts, TlsConfig};

/// Trusts what the system trusts, so that a server under a company's own authority works.
pub fn config() -> TlsConfig {
    TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .build()
}
