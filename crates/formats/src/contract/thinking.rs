//! The marks with which models set their thinking apart. A draft in there is not their verdict.

use std::ops::Range;

/// A tag is about thinking if its name holds one of these.
const STEMS: [&str; 8] = [
    "think",
    "thought",
    "reason",
    "scratch",
    "draft",
    "reflect",
    "analysis",
    "monologue",
];
const BRACKETS: [(char, char); 3] = [('<', '>'), ('[', ']'), ('◁', '▷')];
const LONGEST_TAG: usize = 40;
/// Marks that are no such tags, and whether each opens the thinking.
const OTHER_MARKS: [(&str, bool); 8] = [
    ("<|channel|>analysis", true),
    ("<|channel|>final", false),
    ("assistantfinal", false),
    ("<|channel>thought", true),
    ("<channel|>", false),
    ("Thinking...", true),
    ("...done thinking.", false),
    ("```think", true),
];

pub struct Mark {
    pub place: Range<usize>,
    pub opens: bool,
}

/// Every mark in a text, in order.
pub fn marks(text: &str) -> impl Iterator<Item = Mark> {
    let starts = text.match_indices(['<', '[', '◁', 'a', 'T', '.', '`']);
    starts.filter_map(|(start, _)| {
        let (length, opens) = mark_at(&text[start..])?;
        Some(Mark {
            place: start..start + length,
            opens,
        })
    })
}

fn mark_at(text: &str) -> Option<(usize, bool)> {
    if let Some((mark, opens)) = OTHER_MARKS.iter().find(|(mark, _)| text.starts_with(mark)) {
        return Some((mark.len(), *opens));
    }
    let (open, close) = BRACKETS
        .into_iter()
        .find(|(open, _)| text.starts_with(*open))?;
    let (tag, _) = text[..text.floor_char_boundary(LONGEST_TAG)].split_once(close)?;
    let name = tag[open.len_utf8()..].to_ascii_lowercase();
    // Prose has square brackets too, but not in capitals.
    let is_tag = !name.contains(' ') && (open != '[' || !tag.contains(char::is_lowercase));
    let closes = name.contains('/') || name.contains("end_");
    (is_tag && STEMS.iter().any(|stem| name.contains(stem)))
        .then_some((tag.len() + close.len_utf8(), !closes))
}

/// Drops the thinking that a reply opens with, where even broken JSON may stand.
pub fn after_thinking(text: &str) -> Result<&str, String> {
    let mut text = text.trim_start();
    if let Some(rest) = text.strip_prefix("```think") {
        text = rest.split_once("\n```\n").map_or(text, |parts| parts.1);
    }
    let Some((length, true)) = mark_at(text) else {
        // Some chat templates put the opening mark in the prompt. A mark that starts its line
        // cannot be part of a JSON string.
        let end = text.split_once("\n</think");
        return Ok(end
            .and_then(|(_, rest)| rest.split_once('>'))
            .map_or(text, |parts| parts.1));
    };
    let letters = |mark: &str| {
        mark.replace(|it: char| !it.is_alphabetic(), "")
            .to_ascii_lowercase()
    };
    // Of nested tags, only the first one's own end counts.
    let is_own = |end: &str| !end.starts_with("</") || letters(end) == letters(&text[..length]);
    let end = marks(text).find(|mark| !mark.opens && is_own(&text[mark.place.clone()]));
    Ok(&text[end.ok_or("the reply is cut off while thinking")?.place.end..])
}
