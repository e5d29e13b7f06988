//! The dimensions that a judge scores from 0 to 3.

use serde_json::{Map, Value};
use std::str::FromStr;

const MOST_DIMENSIONS: usize = 64;

/// Each dimension's name, with the question that it asks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rubric(pub(crate) Vec<(String, String)>);

#[derive(Debug, thiserror::Error)]
pub enum RubricError {
    #[error("expected a JSON object of names and questions: {0}")]
    Json(#[from] serde_json::Error),
    #[error("the question for `{0}` is not a string")]
    NotText(String),
    #[error("line {0}: expected `name: question`")]
    NoColon(usize),
    #[error("`{0}` is no name for a dimension: use letters, digits, spaces, `_` and `-`")]
    BadName(String),
    #[error("`overall` cannot be a dimension: it is computed as their mean")]
    Overall,
    #[error("the dimension `{0}` is named twice")]
    Repeated(String),
    #[error("a rubric has 1 to {MOST_DIMENSIONS} dimensions, and this one has {0}")]
    Count(usize),
}

impl Default for Rubric {
    fn default() -> Self {
        let rubric = include_str!("../prompts/rubric.txt").parse();
        rubric.expect("the built-in rubric is well formed")
    }
}

impl FromStr for Rubric {
    type Err = RubricError;

    /// Reads lines of `name: question`, or a JSON object of the same.
    fn from_str(text: &str) -> Result<Self, RubricError> {
        let dimensions = if text.trim_start().starts_with(['{', '[']) {
            from_json(text)?
        } else {
            from_lines(text)?
        };
        if !(1..=MOST_DIMENSIONS).contains(&dimensions.len()) {
            return Err(RubricError::Count(dimensions.len()));
        }
        for (index, (name, _)) in dimensions.iter().enumerate() {
            check_name(name)?;
            if dimensions[..index].iter().any(|(other, _)| other == name) {
                return Err(RubricError::Repeated(name.clone()));
            }
        }
        Ok(Self(dimensions))
    }
}

fn from_json(text: &str) -> Result<Vec<(String, String)>, RubricError> {
    let entries = serde_json::from_str::<Map<String, Value>>(text)?.into_iter();
    entries
        .map(|(name, question)| match question {
            Value::String(question) => Ok((name, question)),
            _ => Err(RubricError::NotText(name)),
        })
        .collect()
}

fn from_lines(text: &str) -> Result<Vec<(String, String)>, RubricError> {
    (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        .map(|(number, line)| {
            let (name, question) = line.split_once(':').ok_or(RubricError::NoColon(number))?;
            Ok((name.trim().to_owned(), question.trim().to_owned()))
        })
        .collect()
}

fn check_name(name: &str) -> Result<(), RubricError> {
    let plain = |letter: char| letter.is_alphanumeric() || " _-".contains(letter);
    if name.eq_ignore_ascii_case("overall") {
        Err(RubricError::Overall)
    } else if name.starts_with(char::is_alphanumeric) && name.chars().all(plain) {
        Ok(())
    } else {
        Err(RubricError::BadName(name.to_owned()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_and_json_give_the_same_rubric() {
        let lines = "# ours\r\n\r\ntidy : Is it tidy: really?\r\nfast: Is it fast?\r\n";
        let json = r#"{"tidy": "Is it tidy: really?", "fast": "Is it fast?"}"#;
        let rubric: Rubric = lines.parse().unwrap();
        assert_eq!(rubric, json.parse().unwrap());
        assert_eq!(rubric.0[0], ("tidy".into(), "Is it tidy: really?".into()));
    }

    #[test]
    fn a_bad_rubric_names_its_fault() {
        for (text, fault) in [
            ("", "this one has 0"),
            ("a: x\nb", "line 2"),
            ("a: x\na: y", "`a` is named twice"),
            ("Overall: x", "computed"),
            ("- a: x", "`- a` is no name"),
            (r#"{"a": 3}"#, "`a` is not a string"),
            (r#"["a"]"#, "a JSON object"),
        ] {
            let message = text.parse::<Rubric>().unwrap_err().to_string();
            assert!(message.contains(fault), "{text:?}: {message}");
        }
    }
}
