//! Where keys and transcripts may go.

use crate::mock::{BACKENDS, Mock, Reply, Request, verdict};
use crate::{Finished, KEY, Study, session};
use std::net::TcpListener;
use std::sync::mpsc;
use std::thread;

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
            let finished = study.judge(
                &Mock::start(script),
                backend,
                "--retries 1 --json --key-env MOCK_KEY",
            );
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
fn a_key_in_a_session_is_masked_and_a_quote_of_its_line_is_real() {
    let token = format!("ghp_{}", "q7".repeat(18));
    let study = Study::new(&[session("s0", &format!("published with {token}"))]);
    let mock = Mock::start(|request| {
        let mut lines = request.transcript().lines();
        request.answer(&verdict(
            true,
            lines.find(|it| it.starts_with("published")).unwrap(),
        ))
    });
    study.judge(&mock, "openai", "").expect(0, "1 key masked");
    let written = study.verdict("s0").to_string() + mock.requests()[0].transcript();
    assert!(!written.contains(&token));
    assert_eq!(study.gates(), ["GROUNDED_PASS"]);
    study
        .judge(&mock, "openai", "")
        .expect(0, "1 already there");
    study
        .judge(&mock, "openai", "--keep-keys --overwrite --dry-run --json")
        .expect(0, &token);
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
fn plain_http_takes_no_proxy() {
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
fn https_is_tunnelled_through_the_proxy_unless_the_host_is_exempt() {
    let proxy = Mock::start(|_| Reply::text(407, ""));
    // The server speaks no TLS, and only notes that someone called.
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let host = server.local_addr().unwrap().to_string();
    let (called, calls) = mpsc::channel();
    thread::spawn(move || server.incoming().try_for_each(|_call| called.send(())));
    let study = Study::of(1);
    let mut command = study.groundsheet();
    command.args(["judge", "sessions.jsonl", "--out", "out", "--model", "m"]);
    command.args(["--backend", "openai", "--key-env", "MOCK_KEY"]);
    command.args(["--retries", "0", "--url", &format!("https://{host}/v1")]);
    for variable in ["https_proxy", "no_proxy", "NO_PROXY"] {
        command.env_remove(variable);
    }

    command.env("HTTPS_PROXY", proxy.url.replace("//", "//ann:hush@"));
    let finished = Finished::of(&mut command).expect(2, "through HTTPS_PROXY");
    let tunnel = &proxy.requests()[0];
    assert_eq!(tunnel.path, host);
    assert_eq!(tunnel.headers["proxy-authorization"], "Basic YW5uOmh1c2g=");
    assert!(!tunnel.headers.contains_key("authorization") && !finished.stderr.contains("hush"));
    assert!(calls.try_recv().is_err());

    Finished::of(command.env("NO_PROXY", "127.0.0.1")).expect(2, "");
    assert_eq!((proxy.requests().len(), calls.try_recv()), (1, Ok(())));

    command.env_remove("NO_PROXY");
    command.env("HTTPS_PROXY", proxy.url.replace("http", "socks5"));
    Finished::of(&mut command).expect(2, "HTTPS_PROXY is not an address");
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
fn a_providers_key_stays_away_from_another_server() {
    for backend in BACKENDS {
        let mock = Mock::start(|_| Reply::error(401, "who is there?"));
        Study::of(1)
            .judge(&mock, backend, "")
            .expect(2, "--key-env");
        let headers = &mock.requests()[0].headers;
        assert!(headers.values().all(|value| !value.contains(KEY)));
    }
}
