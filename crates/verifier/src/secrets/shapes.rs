//! What each provider's keys look like.
//!
//! Content hashes are taken of masked text, so a new shape makes stored passes stale on the
//! sessions that hold such a key.

use Body::{AfterLabel, Alphanumeric, Dotted, Exactly, Jwt, Password, Pem, UrlSafe};

/// What follows a prefix. The numbers are the least lengths.
#[derive(Clone, Copy)]
pub(super) enum Body {
    Alphanumeric(usize),
    /// Also `-` and `_`.
    UrlSafe(usize),
    /// Also `.`.
    Dotted(usize),
    /// So many capitals and digits, and no more.
    Exactly(usize),
    /// The rest of a label, and then 40 characters of Base64, which have no prefix of their own.
    AfterLabel,
    /// The rest of one JSON object in Base64, a dot, and a second.
    Jwt,
    /// A user, a colon, the password and `@`.
    Password,
    /// The rest of a header, and then lines of Base64.
    Pem,
}

/// A prefix of at least three bytes, the body, and what such a key is. The first that fits counts.
pub(super) const SHAPES: &[(&str, Body, &str)] = &[
    ("sk-ant-", UrlSafe(20), "Anthropic key"),
    ("sk-proj-", UrlSafe(20), "OpenAI key"),
    ("sk-svcacct-", UrlSafe(20), "OpenAI key"),
    ("sk-admin-", UrlSafe(20), "OpenAI key"),
    ("sk-or-v1-", Alphanumeric(20), "OpenRouter key"),
    ("sk-lf-", UrlSafe(20), "Langfuse key"),
    ("sk-", Alphanumeric(20), "OpenAI-style key"),
    ("AIza", UrlSafe(30), "Google key"),
    ("ya29.", Dotted(30), "Google token"),
    ("GOCSPX-", UrlSafe(20), "Google client secret"),
    ("hf_", Alphanumeric(30), "Hugging Face token"),
    ("gsk_", Alphanumeric(40), "Groq key"),
    ("xai-", Alphanumeric(40), "xAI key"),
    ("pplx-", Alphanumeric(40), "Perplexity key"),
    ("r8_", Alphanumeric(30), "Replicate token"),
    ("nvapi-", UrlSafe(40), "NVIDIA key"),
    ("lsv2_", UrlSafe(30), "LangSmith key"),
    ("ghp_", Alphanumeric(30), "GitHub token"),
    ("gho_", Alphanumeric(30), "GitHub token"),
    ("ghu_", Alphanumeric(30), "GitHub token"),
    ("ghs_", Dotted(30), "GitHub token"),
    ("ghr_", Alphanumeric(30), "GitHub token"),
    ("github_pat_", UrlSafe(30), "GitHub token"),
    ("glpat-", Dotted(20), "GitLab token"),
    ("npm_", Alphanumeric(30), "npm token"),
    ("pypi-AgE", UrlSafe(40), "PyPI token"),
    ("rubygems_", Alphanumeric(40), "RubyGems key"),
    ("dckr_pat_", UrlSafe(20), "Docker token"),
    ("AKIA", Exactly(16), "AWS key id"),
    ("ASIA", Exactly(16), "AWS key id"),
    ("secret", AfterLabel, "AWS secret key"),
    ("Secret", AfterLabel, "AWS secret key"),
    ("SECRET", AfterLabel, "AWS secret key"),
    ("dop_v1_", Alphanumeric(40), "DigitalOcean token"),
    ("dapi", Alphanumeric(32), "Databricks token"),
    ("hvs.", UrlSafe(24), "Vault token"),
    ("xoxb-", UrlSafe(20), "Slack token"),
    ("xoxp-", UrlSafe(20), "Slack token"),
    ("xoxa-", UrlSafe(20), "Slack token"),
    ("xoxe-", UrlSafe(20), "Slack token"),
    ("xapp-", UrlSafe(30), "Slack token"),
    ("sk_live_", Alphanumeric(16), "Stripe key"),
    ("sk_test_", Alphanumeric(16), "Stripe key"),
    ("rk_live_", Alphanumeric(16), "Stripe key"),
    ("whsec_", Alphanumeric(24), "Stripe secret"),
    ("SG.", Dotted(60), "SendGrid key"),
    ("shpat_", Alphanumeric(32), "Shopify token"),
    ("lin_api_", Alphanumeric(32), "Linear key"),
    ("eyJ", Jwt, "JSON Web Token"),
    ("://", Password, "password in an address"),
    ("AGE-SECRET-KEY-1", Alphanumeric(50), "private key"),
    ("PRIVATE KEY", Pem, "private key"),
];

/// For each of a prefix's first three bytes and each value, a bit for every shape that has it there.
pub(super) static STARTS: [[u64; 256]; 3] = {
    let (mut table, mut entry) = ([[0; 256]; 3], 0);
    while entry < SHAPES.len() * 3 {
        let (shape, offset) = (entry / 3, entry % 3);
        table[offset][SHAPES[shape].0.as_bytes()[offset] as usize] |= 1 << shape;
        entry += 1;
    }
    table
};
