use super::*;
use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

type Requests = Arc<Mutex<Vec<String>>>;

/// Answers each path as told and then stays silent, with the line open.
fn serve(reply: impl Fn(&str) -> String + Send + 'static) -> (String, Requests) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, requests) = (listener.local_addr().unwrap(), Requests::default());
    let seen = requests.clone();
    thread::spawn(move || {
        let mut open = Vec::new();
        for mut stream in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            seen.lock().unwrap().push(head.join("\n"));
            let path = head[0].split(' ').nth(1).unwrap();
            stream.write_all(reply(path).as_bytes()).unwrap();
            open.push(stream);
        }
    });
    (format!("http://{address}"), requests)
}

fn reply(status: &str, body: &str) -> String {
    let length = body.len();
    format!("HTTP/1.1 {status}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}")
}

fn hub(endpoint: String, cache: &tempfile::TempDir) -> Hub {
    Hub {
        endpoint,
        token: Some("a-made-up-token".into()),
        patience: Duration::from_secs(60),
        cache: cache.path().into(),
    }
}

/// Takes only files that hold `{}` for a model.
fn open(hub: &Hub) -> Result<(), String> {
    let opened = hub.open("owner/model", |files| {
        match files.iter().all(|file| file == b"{}") {
            true => Ok(()),
            false => bail!("not a model"),
        }
    });
    opened.map_err(|error| format!("{error:#}"))
}

#[test]
fn what_is_no_model_is_refused_and_not_kept() {
    for (status, body, cause) in [
        ("200 OK", "\n<!DOCTYPE html><h1>Sign in</h1>", "a web page"),
        ("200 OK", "Please sign in.", "not a model"),
        ("401 Unauthorized", "", "HF_TOKEN"),
        ("404 Not Found", "", "404"),
        ("302 Found\r\nlocation: /again", "", "without end"),
    ] {
        let cache = tempfile::tempdir().unwrap();
        let error = open(&hub(serve(move |_| reply(status, body)).0, &cache)).unwrap_err();
        assert!(error.contains(cause), "{error}");
        assert_eq!(fs::read_dir(&cache).unwrap().count(), 0);
    }
}

#[test]
fn a_spoilt_cache_is_fetched_again_and_a_sound_one_is_not() {
    let cache = tempfile::tempdir().unwrap();
    let folder = cache.path().join("owner/model");
    fs::create_dir_all(&folder).unwrap();
    for file in MODEL_FILES {
        fs::write(folder.join(file), "<h1>Sign in</h1>").unwrap();
    }
    let (endpoint, requests) = serve(|_| reply("200 OK", "{}"));
    let hub = hub(endpoint, &cache);
    assert_eq!([open(&hub), open(&hub)], [Ok(()), Ok(())]);
    assert_eq!(requests.lock().unwrap().len(), MODEL_FILES.len());
}

#[test]
fn a_stalled_download_ends() {
    for sent in ["", "HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\n{"] {
        let cache = tempfile::tempdir().unwrap();
        let mut hub = hub(serve(move |_| sent.to_owned()).0, &cache);
        hub.patience = Duration::from_millis(200);
        assert!(
            open(&hub)
                .unwrap_err()
                .contains("nothing came for 0.2 seconds")
        );
    }
}

#[test]
fn the_token_goes_to_the_hub_alone() {
    let (store, at_store) = serve(|_| reply("200 OK", "{}"));
    let (endpoint, at_hub) = serve(move |path| match path {
        "/moved" => reply(&format!("302 Found\r\nlocation: {store}/file"), ""),
        _ => reply("307 Temporary Redirect\r\nlocation: /moved", ""),
    });
    assert_eq!(open(&hub(endpoint, &tempfile::tempdir().unwrap())), Ok(()));
    let with_token = |requests: &Requests| -> Vec<_> {
        let requests = requests.lock().unwrap();
        requests
            .iter()
            .map(|head| head.contains("Bearer a-made-up-token"))
            .collect()
    };
    assert_eq!(with_token(&at_hub), [true; 6]);
    assert_eq!(with_token(&at_store), [false; 3]);
}
