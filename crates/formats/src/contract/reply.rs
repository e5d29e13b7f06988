//! Finds the verdict in a judge's raw reply: bare, in a fence, or after prose or thinking.

use super::verdict::{self, CLAIM_KEYS, unreadable};
use crate::file::{File, Sink};
use crate::json::{self, Json, decode, scan};
use crate::shape::Shape;
use groundsheet_verifier::{Verdict, clip};
use serde_json::Value;

const MOST_REPLIES_AROUND: usize = 2;
const THINKING_TAGS: [(&str, &str); 2] = [("<think>", "</think>"), ("<thinking>", "</thinking>")];

/// Reads a judge's reply. One that cannot be read gives a verdict whose `error` says why.
///
/// ```
/// let reply = "It worked.\n```json\n{\"objective_achieved\": \"true\", \"score\": \"3\"}\n```";
/// assert_eq!(groundsheet_formats::parse_verdict_reply(reply).score, Some(3.0));
/// ```
pub fn parse_verdict_reply(text: &str) -> Verdict {
    parse_within(text, 0)
}

/// `depth` counts the replies that this one is quoted inside.
pub fn parse_within(text: &str, depth: usize) -> Verdict {
    if depth > MOST_REPLIES_AROUND {
        return unreadable("the reply is quoted inside too many others");
    }
    find_verdict(text, depth).unwrap_or_else(unreadable)
}

fn find_verdict(text: &str, depth: usize) -> Result<Verdict, String> {
    let answer = after_thinking(text)?;
    let mut found: Option<Verdict> = None;
    for object in objects(answer.as_bytes()).filter(|object| mentions_a_claim(object)) {
        let value: Value = decode(object).map_err(|fault| fault.cause)?;
        let stated = |key: &&str| scan::members(object).filter(|own| own.0 == *key).count();
        if let Some(key) = CLAIM_KEYS.iter().find(|key| stated(key) > 1) {
            return Err(format!("{key} is given twice"));
        }
        let verdict = verdict::verdict(unwrapped(&value), depth + 1);
        if same_claim(&verdict, &Verdict::default()) {
            continue;
        }
        // One of the two may be an example, or text that the agent planted for the judge to quote.
        if found.is_some_and(|earlier| !same_claim(&earlier, &verdict)) {
            return Err("the reply holds verdicts that differ".to_owned());
        }
        found = Some(verdict);
    }
    found.ok_or_else(|| match answer.trim() {
        "" => "the reply is empty".to_owned(),
        answer => format!("the reply holds no verdict in JSON: {}", clip(answer, 80)),
    })
}

fn same_claim(one: &Verdict, other: &Verdict) -> bool {
    one.objective_achieved == other.objective_achieved
        && one.score == other.score
        && one.dimensions == other.dimensions
        && one.error == other.error
        && one.samples == other.samples
}

/// A verdict may sit alone under a key of the model's choosing.
fn unwrapped(value: &Value) -> &Value {
    match value.as_object() {
        Some(map) if map.len() == 1 && !CLAIM_KEYS.iter().any(|key| value.has(key)) => map
            .values()
            .find(|inner| inner.is_object())
            .unwrap_or(value),
        _ => value,
    }
}

/// Drops the model's thinking, whose drafts are not its verdict.
fn after_thinking(text: &str) -> Result<&str, String> {
    let text = text.trim_start();
    for (open, close) in THINKING_TAGS {
        // Some chat templates put the opening tag in the prompt. A closing tag that starts its
        // line cannot be part of a JSON string.
        let end = match text.starts_with(open) {
            true => Some(
                text.split_once(close)
                    .ok_or("the reply is cut off while thinking")?,
            ),
            false => text.split_once(&format!("\n{close}")),
        };
        if let Some((_, answer)) = end {
            return Ok(answer);
        }
    }
    Ok(text)
}

fn objects(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    json::objects(text).map(|span| &text[span])
}

fn mentions_a_claim(object: &[u8]) -> bool {
    let mentions = |key: &&str| memchr::memmem::find(object, key.as_bytes()).is_some();
    CLAIM_KEYS.iter().any(mentions) || Shape::of_raw(object) == Some(Shape::Verdict)
}

/// Whether a text is one judge's reply about one session, and not a file of records.
pub fn is_reply(text: &[u8], file: &File) -> bool {
    let is_named = file.session_and_judge().is_some();
    let mut subjects = Vec::new();
    for object in objects(text) {
        let [session, judge] = ["session_id", "judge"].map(|key| scan::member(object, key));
        match Shape::of_raw(object) {
            Some(Shape::Verdict) if session.is_some() || is_named && judge.is_some() => {
                subjects.push((session, judge))
            }
            Some(Shape::Verdict) | None => {}
            Some(_) if is_named => {}
            Some(_) => return false,
        }
    }
    subjects.dedup();
    subjects.len() == 1 || (is_named && subjects.is_empty())
}

pub fn read_reply(bytes: &[u8], sink: &mut Sink) {
    let mut verdict = match str::from_utf8(bytes) {
        Ok(text) => parse_verdict_reply(text),
        Err(_) => unreadable("the reply is not UTF-8 text"),
    };
    // Even a reply that is cut off may say whose verdict it was.
    let stated = |key| {
        let value = objects(bytes).find_map(|object| scan::member(object, key))?;
        decode::<Value>(value).ok()?.id()
    };
    if verdict.error.is_some() {
        verdict.session_id = stated("session_id").unwrap_or_default();
        verdict.judge = stated("judge").unwrap_or_default();
    }
    verdict::record(verdict, sink);
}
