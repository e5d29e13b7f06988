//! A judge's decision, under whichever key and in whichever words it gave it.

use crate::json::{Json, brief, words};
use crate::table::is_among;
use serde_json::{Map, Value};
use std::borrow::Cow;

/// Keys that hold a decision and nothing else.
const DECISIONS: &str =
    "pass passed passes passing pass_fail verdict decision judgement judgment achieved met";
/// Keys whose yes may be about something else, such as the request to the judge. Their no counts.
const DENIALS: &str = "success successful succeeded result status complete completed completion \
    accepted approved satisfied grade rating conclusion assessment evaluation ok valid done \
    accept approve accomplished fulfilled";
/// Keys whose yes is a no.
const FAILURES: &str = "fail failed failure rejected not_achieved";
/// Keys that a script may have copied from the harness, so `objective_achieved` overrules them.
const OUTCOMES: &str = "outcome label correct resolved solved meta metadata";
/// First words that change no key's meaning.
const QUALIFIERS: &str =
    "is was has did my final overall judge task objective goal criterion criteria";

const YESES: &str = "pass passed passes true yes y success successful succeeded achieved met correct accept accepted approved ok";
const NOES: &str = "fail fails failed failing failure false no not never incorrect unsuccessful \
    reject rejected incomplete unmet unachieved unresolved wrong";
const HEDGES: &str =
    "partial partially partly unclear uncertain unsure unknown inconclusive ambiguous error";
/// Runs of words by which prose says that the session failed.
const DENYING_PHRASES: &str = "verdict fail,verdict failed,verdict is fail,verdict is a fail,\
    achieved false,achieved no,pass false,objective not achieved,objective was not,objective is not,\
    objective has not,objective wasn t,did not achieve the,didn t achieve the,failed to achieve the";

/// A key states the judge's scale if it has one of these words, and any others are about marks.
const SCALES: &str = "max maximum scale range out possible";
const MARKS: &str = "of score scores scoring points value rating grade marks total";

#[derive(Clone, Copy, PartialEq)]
enum Said {
    Yes,
    No,
    Doubt,
    /// A sentence that may only explain.
    Prose,
    Nothing,
}

pub fn snake_case(key: &str) -> String {
    Vec::from_iter(words(key).filter(|word| !word.is_empty())).join("_")
}

/// The object with its keys in snake case.
pub fn in_our_spelling(object: &Value) -> Result<Cow<'_, Value>, String> {
    let is_ours =
        |key: &String| !key.contains(|it: char| it.is_ascii_uppercase() || it == ' ' || it == '-');
    let Some(members) = object.as_object().filter(|it| !it.keys().all(is_ours)) else {
        return Ok(Cow::Borrowed(object));
    };
    let mut respelled = Map::new();
    for (key, value) in members {
        let earlier = respelled.insert(snake_case(key), value.clone());
        if earlier.is_some_and(|earlier| earlier != *value) {
            return Err(format!("{} is given twice", snake_case(key)));
        }
    }
    Ok(Cow::Owned(respelled.into()))
}

/// Most verdicts have only our own keys, which need no search for another meaning.
fn foreign_members(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    const OWN: [&str; 10] = [
        "session_id",
        "judge",
        "objective_achieved",
        "score",
        "overall",
        "dimensions",
        "deciding_evidence",
        "reasoning",
        "run",
        "content_hash",
    ];
    let members = object.as_object().into_iter().flatten();
    members.filter(|(key, _)| !OWN.contains(&key.as_str()))
}

fn unqualified(mut key: &str) -> &str {
    while let Some((_, rest)) = key
        .split_once('_')
        .filter(|(first, _)| is_among(QUALIFIERS, first))
    {
        key = rest;
    }
    key
}

/// Whether a key, in snake case, can hold nothing but a decision.
pub fn is_decision(key: &str) -> bool {
    is_among(DECISIONS, unqualified(key))
}

/// Whether the objective was achieved: by `stated`, and by every key but `except` that speaks of it.
pub fn achieved(
    object: &Value,
    stated: Option<bool>,
    except: &str,
) -> Result<Option<bool>, String> {
    let mut decided = stated;
    for (key, value) in foreign_members(object).filter(|(key, _)| *key != except) {
        let said = said_under(key, value, stated.is_some());
        let unclear = || format!("{key} is {}, which is no clear pass or fail", brief(value));
        match (said, decided) {
            (Said::No, Some(true)) | (Said::Yes, Some(false)) if stated != Some(false) => {
                return Err(format!(
                    "{key} is {}, against the rest of the verdict",
                    brief(value)
                ));
            }
            (Said::Yes, None) => decided = Some(true),
            (Said::No, None) => decided = Some(false),
            (Said::Doubt, _) if stated != Some(false) => return Err(unclear()),
            (Said::Prose, _) if stated.is_none() => return Err(unclear()),
            _ => {}
        }
    }
    Ok(decided)
}

fn said_under(key: &str, value: &Value, has_stated: bool) -> Said {
    let key = unqualified(key);
    if is_among(DECISIONS, key) {
        return said(value);
    }
    let is_denial = is_among(DENIALS, key) && !(key == "status" && value.is_number());
    match () {
        () if is_among(FAILURES, key) && value.boolean() == Some(true) => Said::No,
        () if is_denial && said(value) == Said::No => Said::No,
        // Inspect's letter for incorrect, and a school's for a fail.
        () if key == "grade" && matches!(value.str(), "I" | "F") => Said::No,
        () if is_denial
            && words(value.str())
                .take(3)
                .any(|word| is_among(HEDGES, &word)) =>
        {
            Said::Doubt
        }
        () if !has_stated && is_among(OUTCOMES, key) && said(value) == Said::No => Said::Doubt,
        () => Said::Nothing,
    }
}

fn said(value: &Value) -> Said {
    const MOST_WORDS: usize = 3;
    if let Some(flag) = value.boolean() {
        return if flag { Said::Yes } else { Said::No };
    }
    match value {
        Value::String(text) if !text.trim().is_empty() => {
            let words = Vec::from_iter(words(text).take(MOST_WORDS + 1));
            let telling = if words.len() > MOST_WORDS {
                &words[..1]
            } else {
                &words
            };
            let has = |list| telling.iter().any(|word| is_among(list, word));
            let is_yes = |word: &String| is_among(YESES, word) || is_among(QUALIFIERS, word);
            match () {
                () if has(NOES) || denies(text) => Said::No,
                () if words.len() > MOST_WORDS && !has(HEDGES) => Said::Prose,
                () if has(YESES) && words.iter().all(is_yes) => Said::Yes,
                () => Said::Doubt,
            }
        }
        Value::Object(members) => {
            let says_no = |(key, value): (&String, &Value)| match snake_case(key).as_str() {
                "value" | "label" => said(value) == Said::No,
                key => said_under(key, value, true) == Said::No,
            };
            if members.iter().any(says_no) {
                Said::No
            } else {
                Said::Prose
            }
        }
        Value::Null | Value::String(_) => Said::Nothing,
        _ => Said::Prose,
    }
}

/// `objective_achieved` itself, which may be a word such as `fail`.
pub fn yes_or_no(value: &Value) -> Option<bool> {
    match said(value) {
        Said::Yes => Some(true),
        Said::No => Some(false),
        _ => None,
    }
}

pub fn denies(prose: &str) -> bool {
    has_phrase(prose, DENYING_PHRASES)
}

/// Whether prose holds one of these runs of words, which commas separate.
pub fn has_phrase(prose: &str, phrases: &str) -> bool {
    if prose.trim().is_empty() {
        return false;
    }
    let spaced = format!(" {} ", Vec::from_iter(words(prose)).join(" "));
    phrases
        .split(',')
        .any(|phrase| spaced.contains(&format!(" {phrase} ")))
}

/// A 2 is a pass out of 3, and a fail out of 10.
pub fn check_scale(object: &Value) -> Result<(), String> {
    let is_ours = |value: &Value| {
        let text = value.text().replace(".0", "");
        let numbers = text
            .split(|it: char| !it.is_ascii_digit())
            .filter(|it| !it.is_empty());
        matches!(Vec::from_iter(numbers)[..], [] | ["3"] | ["0", "3"])
    };
    let is_scale = |key: &str| {
        let mut others = key
            .split('_')
            .filter(|word| !is_among(MARKS, word))
            .peekable();
        key != "out" && others.peek().is_some() && others.all(|word| is_among(SCALES, word))
    };
    let holders = [object, &object["rubric"], &object["metadata"]];
    match holders
        .into_iter()
        .flat_map(foreign_members)
        .find(|(key, value)| is_scale(key) && !is_ours(value))
    {
        Some((key, value)) => Err(format!(
            "{key} is {}, but scores run from 0 to 3",
            brief(value)
        )),
        None => Ok(()),
    }
}
