//! A scripted model server on loopback.

use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

pub const BACKENDS: [&str; 3] = ["ollama", "openai", "anthropic"];

#[derive(Clone)]
pub struct Request {
    /// Counts from 0.
    pub number: usize,
    pub path: String,
    pub headers: BTreeMap<String, String>,
    pub body: Value,
}

impl Request {
    pub fn transcript(&self) -> &str {
        let last = self.body["messages"].as_array().unwrap().last().unwrap();
        last["content"].as_str().unwrap()
    }

    pub fn usual_ending(&self) -> &'static str {
        let is_anthropic = self.path.ends_with("/messages");
        if is_anthropic { "end_turn" } else { "stop" }
    }

    /// A reply of the API that was called.
    pub fn answer(&self, text: &str) -> Reply {
        self.reply(text, self.usual_ending(), 100)
    }

    /// Each also holds thinking that would pass the session, which must count for nothing.
    pub fn reply(&self, text: &str, ending: &str, input_tokens: u64) -> Reply {
        let thinking = verdict(true, "published 7 pages");
        Reply::json(
            200,
            match self.path.split('?').next().unwrap() {
                "/api/chat" => json!({
                    "model": "served", "done": true, "done_reason": ending,
                    "message": {"role": "assistant", "content": text, "thinking": thinking},
                    "prompt_eval_count": input_tokens, "eval_count": 10,
                }),
                "/v1/chat/completions" => json!({
                    "model": "served",
                    "choices": [{"finish_reason": ending, "message": {
                        "content": text, "refusal": null, "reasoning_content": thinking,
                    }}],
                    "usage": {"prompt_tokens": input_tokens, "completion_tokens": 10},
                }),
                "/v1/messages" => json!({
                    "model": "served", "stop_reason": ending,
                    "content": [
                        {"type": "thinking", "thinking": thinking},
                        {"type": "text", "text": text},
                    ],
                    "usage": {"input_tokens": input_tokens, "output_tokens": 10},
                }),
                _ => return Reply::error(404, "no such path"),
            },
        )
    }

    /// A pass on the line that every test session prints.
    pub fn pass(&self) -> Reply {
        self.answer(&verdict(true, "published 7 pages"))
    }
}

pub fn verdict(achieved: bool, quote: &str) -> String {
    let score = if achieved { 3 } else { 0 };
    json!({
        "deciding_evidence": [quote],
        "reasoning": "The output says so.",
        "objective_achieved": achieved,
        "dimensions": {"findings_grounding": score, "completion_validity": score},
    })
    .to_string()
}

/// Never answers.
pub fn stall() -> ! {
    loop {
        thread::park();
    }
}

pub struct Reply(String);

impl Reply {
    pub fn text(status: u16, body: &str) -> Self {
        let length = body.len();
        Self(format!(
            "HTTP/1.1 {status} Mock\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}"
        ))
    }

    pub fn json(status: u16, body: Value) -> Self {
        Self::text(status, &body.to_string())
    }

    pub fn error(status: u16, message: &str) -> Self {
        Self::json(status, json!({"error": {"message": message}}))
    }

    pub fn hang_up() -> Self {
        Self(String::new())
    }

    pub fn with(self, header: &str) -> Self {
        Self(self.0.replacen("\r\n", &format!("\r\n{header}\r\n"), 1))
    }
}

pub struct Mock {
    pub url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Mock {
    pub fn start(script: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::<Mutex<Vec<Request>>>::default();
        let (log, script) = (requests.clone(), Arc::new(script));
        thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let (log, script) = (log.clone(), script.clone());
                thread::spawn(move || {
                    let request = receive(&stream, &log);
                    // A client that was killed no longer listens.
                    let _ = stream.write_all(script(&request).0.as_bytes());
                });
            }
        });
        Self { url, requests }
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }
}

fn receive(stream: &TcpStream, log: &Mutex<Vec<Request>>) -> Request {
    let mut reader = BufReader::new(stream);
    let mut lines = reader.by_ref().lines().map(Result::unwrap);
    let path = lines.next().unwrap().split(' ').nth(1).unwrap().to_owned();
    let headers: BTreeMap<_, _> = lines
        .map_while(|line| {
            let (name, value) = line.split_once(": ")?;
            Some((name.to_lowercase(), value.to_owned()))
        })
        .collect();
    let mut body = vec![
        0;
        headers
            .get("content-length")
            .map_or(0, |it| it.parse().unwrap())
    ];
    reader.read_exact(&mut body).unwrap();
    let mut log = log.lock().unwrap();
    let request = Request {
        number: log.len(),
        path,
        headers,
        body: serde_json::from_slice(&body).unwrap_or_default(),
    };
    log.push(request.clone());
    request
}
