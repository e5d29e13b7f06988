//! Where keys and transcripts may go.

use crate::mock::{BACKENDS, Mock, Reply, Request, verdict};
use crate::{Finished, KEY, Study};

#[test]
fn a_key_that_the_server_echoes_reaches_no_file_or_message() {
    let scripts: [fn(&Request) -> Reply; 6] = [
        |_| Reply::error(401, &format!("bad key {KEY}, or made-***t-key")),
        |_| Reply::text(503, &format!("{} {KEY}", "x".repeat(380))).with("retry-after: 0"),
        |it| it.answer(&verdict(true, KEY)),
        |it| it.answer(&verdict(true, KEY).replace("/t", r"\u002ft")),
        |it| it.answer(&format!("{} {KEY}", "x".repeat(70))),
        |it| it.reply("", KEY, 1),
    ];
    for backend in BACKENDS {
        for script in scripts {
            let study = Study::of(1);
            let finished = study.judge(&Mock::start(script), backend, "--retries 1 --json");
            let mut written = finished.stdout + &finished.stderr;
            if !study.files().is_empty() {
                written += &study.verdict("s0").to_string();
            }
            assert!(
                written.contains("[key]") && !written.contains("made-"),
                "{written}"
            );
        }
    }
}

#[test]
fn a_redirect_is_not_followed() {
    for status in [302, 307] {
        let elsewhere = Mock::start(Request::pass);
        let location = format!("location: {}/api/chat", elsewhere.url);
        let mock = Mock::start(move |_| Reply::text(status, "").with(&location));
        Study::of(2)
            .judge(&mock, "ollama", "")
            .expect(2, "redirect");
        assert!(elsewhere.requests().is_empty());
    }
}

#[test]
fn proxy_variables_are_ignored() {
    let (mock, proxy) = (Mock::start(Request::pass), Mock::start(Request::pass));
    let study = Study::of(1);
    let mut command = study.command(&mock, "openai", "");
    for variable in ["all_proxy", "http_proxy", "https_proxy"] {
        command
            .env(variable, &proxy.url)
            .env(variable.to_uppercase(), &proxy.url);
    }
    Finished::of(command.env_remove("no_proxy").env_remove("NO_PROXY")).expect(0, "");
    assert_eq!((mock.requests().len(), proxy.requests().len()), (1, 0));
}

#[test]
fn the_key_comes_from_the_variable_that_is_named() {
    let (study, mock) = (Study::of(1), Mock::start(Request::pass));
    let mut command = study.command(&mock, "openai", "--key-env GATEWAY_KEY");
    Finished::of(command.env_remove("GATEWAY_KEY")).expect(2, "--key-env");
    Finished::of(command.env("GATEWAY_KEY", "two\nlines")).expect(2, "cannot be a key");
    Finished::of(command.env("GATEWAY_KEY", "other-key\n")).expect(0, "");
    assert_eq!(
        mock.requests()[0].headers["authorization"],
        "Bearer other-key"
    );
}

#[test]
fn a_local_server_needs_no_key() {
    let (study, mock) = (Study::of(1), Mock::start(Request::pass));
    Finished::of(
        study
            .command(&mock, "openai", "")
            .env_remove("OPENAI_API_KEY"),
    )
    .expect(0, "");
    assert!(!mock.requests()[0].headers.contains_key("authorization"));
}
