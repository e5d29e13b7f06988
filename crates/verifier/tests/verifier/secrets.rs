//! Finding and masking keys. Every key here is made up, and put together as the test runs.

use groundsheet_verifier::{Masker, Policy, Reason, Session, Step, Verifier, find_secrets, mask};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

fn token(prefix: &str, length: usize) -> String {
    let body = "Q7ZK4W2M".chars().cycle().take(length);
    prefix.chars().chain(body).collect()
}

fn key_lines() -> [String; 3] {
    [
        "Mb3/".repeat(16),
        "k+Z9".repeat(16),
        "tY7u".repeat(3) + "Qw==",
    ]
}

fn pem(between: &str) -> String {
    let marker = |word| format!("-----{word} RSA PRIVATE KEY-----");
    [marker("BEGIN"), key_lines().join(between), marker("END")].join(between)
}

fn session(command: &str, output: &str) -> Session {
    let step = Step {
        command: command.into(),
        full_output: output.into(),
        ..Step::default()
    };
    Session {
        steps: vec![step],
        ..Session::default()
    }
}

#[test]
fn a_token_is_masked_whole_wherever_it_stands() {
    for (key, kind) in [
        (token("sk-ant-api03-a_b-", 90), "Anthropic key"),
        (token("sk-proj-", 150), "OpenAI key"),
        (token("sk-", 48), "OpenAI-style key"),
        (token("ghp_", 36), "GitHub token"),
        (token("github_pat_11_", 80), "GitHub token"),
        (token("glpat-", 27) + ".01.a1b2c3", "GitLab token"),
        (token("AKIA", 16), "AWS key id"),
        (token("AIza", 35), "Google key"),
        (token("hf_", 34), "Hugging Face token"),
        (token("xoxb-1234-5678-", 24), "Slack token"),
        (
            [token("eyJ", 30), token("eyJ", 50), token("", 43)].join("."),
            "JSON Web Token",
        ),
    ] {
        assert_eq!(find_secrets(&key)[0].kind, kind);
        for around in [
            "KEY=#\n",
            "It is #.",
            "https://me:#@host",
            r#"{"env": "a\n#"}"#,
            "?key%3D#&",
            "\x1b[1;32m#\x1b[0m",
            "鍵は#です",
        ] {
            let text = around.replace('#', &key);
            assert_eq!(mask(&text), around.replace('#', &mask(&key)), "{text}");
        }
    }
}

#[test]
fn a_password_in_an_address_is_masked_once() {
    let masked = mask("amqp://app:h0rse!staple@queue:5672/jobs");
    assert!(masked.starts_with("amqp://app:MASKED_KEY_") && masked.ends_with("@queue:5672/jobs"));
    assert_eq!(mask(&masked), masked);
}

#[test]
fn what_only_resembles_a_key_is_left() {
    for text in [
        &token("task-", 40),
        &token("ghp_", 12),
        &token("AKIA", 17),
        &token("R0lGAIza", 40),
        "<div class=sk-estimator-id-1234567890-container>",
        "sk-ant-your-own-key-goes-right-here",
        &format!("ghp_{}", "x".repeat(36)),
        &token("data:application/json;base64,eyJ", 200),
        "postgres://app:password@db",
        "postgres://app:$DB_PASSWORD_2@db",
        "http://localhost:80801234/a@b",
        "hf_hub_download_with_retries_and_progress",
        &format!("secret: {}", "3fa9".repeat(10)),
        "if text.startswith('-----BEGIN PRIVATE KEY-----'):\n    loadPemPrivateKey(text)\n-----END",
    ] {
        assert_eq!(mask(text), text);
    }
}

#[test]
fn a_private_key_is_masked_line_by_line_however_it_is_shown() {
    for between in ["\n", "\r\n", "\\n", "\\\\n", " ", "\n+", "\n    12\t"] {
        let (text, mut masker) = (pem(between) + "\n3 failed", Masker::default());
        let mut expected = text.clone();
        let masked = masker.text(&text);
        for line in key_lines() {
            assert_ne!(masker.remark(&line), line, "{between:?}");
            expected = expected.replace(&line, &masker.remark(&line));
        }
        assert_eq!((&*masked, masker.count()), (&*expected, 1));
    }
}

#[test]
fn a_labelled_or_partly_coloured_key_is_masked() {
    let value = "wJ/7k".repeat(8);
    for label in ["aws_secret_access_key = ", "\"SecretAccessKey\": \""] {
        assert!(!mask(&format!("{label}{value}")).contains("wJ/"));
    }
    let coloured = token("\x1b[31m\x1b[Kghp_\x1b[m\x1b[K", 36);
    assert_eq!(mask(&coloured), mask(&token("ghp_", 36)));
}

#[test]
fn json_keeps_all_but_its_keys() {
    let key = token("ghp_", 36);
    let json = format!(
        r#"{{"{key}": [1.50, "\u0067{}", "\ud800 {key}\\", "\/"]}}"#,
        &key[1..]
    );
    let mask = mask(&key);
    let expected = format!(r#"{{"{mask}": [1.50, "{mask}", "\ud800 {mask}\\", "\/"]}}"#);
    let mut masker = Masker::default();
    assert_eq!((&*masker.json(&json), masker.count()), (&*expected, 1));
}

#[test]
fn a_quote_fares_the_same_whichever_side_is_masked() {
    let (key, other, typed) = (token("ghp_", 36), token("gho_", 36), token("ghu_", 36));
    let output = format!("logged in with {key} as ann\nsaved {typed}\n{}", pem("\n"));
    let original = session(&format!("login; echo saved {typed}"), &output);
    let masked = Masker::default().record(&original).into_owned();
    for (quote, reason) in [
        (format!("logged in with {key} as ann"), Reason::Exact),
        (pem("\n"), Reason::Exact),
        (format!("saved {typed}"), Reason::SelfPrinted),
        (format!("logged in with {other} as ann"), Reason::Altered),
    ] {
        for session in [&original, &masked] {
            for quote in [&quote, &*mask(&quote)] {
                let citation = Verifier::new(session).cite(quote, Policy::Strict);
                assert_eq!(citation.quote, quote);
                assert_eq!(citation.is_real(), reason == Reason::Exact, "{quote}");
                assert!(reason == Reason::Altered || citation.reason == reason);
            }
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(3),
        ..ProptestConfig::default()
    })]

    #[test]
    fn masking_is_done_in_one_go_and_alike_in_json(picks in prop::collection::vec(0..12usize, 0..12)) {
        let (key, pem, line) = (token("ghp_", 36), pem("\n"), "Mb3/".repeat(10));
        let words = [&*key, &pem, &pem[..60], &line, "secret=", "é", "\\", "\"", "\n", " ", "\x1b[1m", "sk-"];
        let text: String = picks.iter().map(|&pick| words[pick]).collect();
        let masked = mask(&text);
        prop_assert_eq!(&mask(&masked), &masked);
        let json = json!([text]).to_string();
        let read: Value = serde_json::from_str(&Masker::default().json(&json)).unwrap();
        prop_assert_eq!(read, json!([masked]));
    }
}
