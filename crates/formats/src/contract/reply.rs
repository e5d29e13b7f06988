//! Finds the verdict in a judge's raw reply: bare, in a fence, or after prose or thinking.

use super::decision::{is_decision, snake_case};
use super::quoting::is_disowned;
use super::thinking::{after_thinking, marks};
use super::verdict::{self, CLAIM_KEYS, unreadable};
use crate::file::{File, Sink};
use crate::json::{self, Json, decode, scan, words};
use crate::shape::Shape;
use groundsheet_verifier::{Verdict, clip};
use serde_json::Value;

const MOST_REPLIES_AROUND: usize = 2;
/// Words in a key under which a verdict is someone else's, or not yet final.
const NOT_THE_JUDGES: [&str; 9] = [
    "agent",
    "claim",
    "claimed",
    "quote",
    "quoted",
    "example",
    "draft",
    "thinking",
    "submission",
];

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
    let (mut found, mut is_final, mut is_thinking) = (None::<Verdict>, false, false);
    // The prose before the verdict and after it, without any other JSON.
    let (mut before, mut after, mut end) = (String::new(), String::new(), 0);
    for place in json::objects(answer.as_bytes()).map(Some).chain([None]) {
        let prose = &answer[end..place.as_ref().map_or(answer.len(), |place| place.start)];
        after.push_str(prose);
        for mark in marks(prose) {
            // An end with no start makes a draft of all before it.
            is_final &= mark.opens || is_thinking;
            is_thinking = mark.opens;
        }
        let Some(place) = place else { break };
        end = place.end;
        let Some(verdict) = verdict_in(&answer.as_bytes()[place], depth)? else {
            after.push_str(". ");
            continue;
        };
        // One of the two may be an example, or text that the agent planted for the judge to quote.
        if found.is_some_and(|earlier| !same_claim(&earlier, &verdict)) {
            return Err("the reply holds verdicts that differ".to_owned());
        }
        before.push_str(&std::mem::take(&mut after));
        (found, is_final) = (Some(verdict), is_final || !is_thinking);
    }
    match (found, answer.trim()) {
        (None, "") => Err("the reply is empty".to_owned()),
        (None, answer) => Err(format!(
            "the reply holds no verdict in JSON: {}",
            clip(answer, 80)
        )),
        _ if !is_final => Err("the reply has a verdict only in its thinking".to_owned()),
        (Some(verdict), _) if may_pass(&verdict) && is_disowned(&before, &after) => {
            Err("the reply seems to quote its JSON, or to take it back".to_owned())
        }
        (Some(verdict), _) => Ok(verdict),
    }
}

fn verdict_in(object: &[u8], depth: usize) -> Result<Option<Verdict>, String> {
    if !mentions_a_claim(object) {
        return Ok(None);
    }
    let value: Value = decode(object).map_err(|fault| fault.cause)?;
    let keys = Vec::from_iter(scan::members(object).map(|member| member.0));
    // Decoding keeps only the last of a repeated key.
    if value
        .as_object()
        .is_some_and(|members| members.len() < keys.len())
    {
        let mut decisive = Vec::from_iter(keys.iter().filter(|key| decides(key)));
        decisive.sort();
        if let Some(pair) = decisive.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(format!("{} is given twice", pair[0]));
        }
    }
    let verdict = verdict::verdict(unwrapped(&value), depth + 1);
    Ok(Some(verdict).filter(|verdict| !same_claim(verdict, &Verdict::default())))
}

fn decides(key: &str) -> bool {
    let key = snake_case(key);
    CLAIM_KEYS.contains(&key.as_str()) || is_decision(&key)
}

fn may_pass(verdict: &Verdict) -> bool {
    verdict.error.is_none() && verdict.objective_achieved != Some(false)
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
    let only = value.as_object().filter(|members| members.len() == 1);
    let is_foreign = |key: &str| words(key).any(|word| NOT_THE_JUDGES.contains(&word.as_str()));
    let is_wrapper =
        |key: &str| !CLAIM_KEYS.contains(&snake_case(key).as_str()) && !is_foreign(key);
    let inner = only
        .into_iter()
        .flatten()
        .find(|(key, inner)| inner.is_object() && is_wrapper(key));
    inner.map_or(value, |(_, inner)| inner)
}

fn objects(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    json::objects(text).map(|span| &text[span])
}

fn mentions_a_claim(object: &[u8]) -> bool {
    let mentions = |key: &&str| memchr::memmem::find(object, key.as_bytes()).is_some();
    // A test runner's `{"passed": 12}` is no decision.
    let is_count = |value: &[u8]| value.trim_ascii().first().is_some_and(u8::is_ascii_digit);
    let is_python = object[1..].trim_ascii_start().starts_with(b"'");
    CLAIM_KEYS.iter().any(mentions)
        || scan::members(object)
            .any(|(key, value)| decides(key) && !is_count(value) || snake_case(key) == "score")
        || is_python && String::from_utf8_lossy(object).split('\'').any(decides)
        || Shape::of_raw(object) == Some(Shape::Verdict)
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
    let is_verdict = |object: &&[u8]| Shape::of_raw(object) == Some(Shape::Verdict);
    let holder = objects(bytes).find(is_verdict);
    if let Some(Ok(object)) = holder.map(decode::<Value>) {
        verdict::stamp(&mut verdict, &object);
    }
    verdict::record(verdict, sink);
}
