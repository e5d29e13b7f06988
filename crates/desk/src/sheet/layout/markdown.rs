//! The Markdown that tasks and agents write, a line at a time.
//!
//! Links, images and HTML stay as they were typed: a reviewer should see an address, and the page
//! must not fetch one. Underscores mark nothing, as they mostly belong to names such as `__init__`.

use super::{LineKind, Row, Style, lines};
use std::collections::BTreeSet;
use std::ops::Range;

const LONGEST_TAG: usize = 40;
const MARKS: [(&str, Style); 4] = [
    ("``", Style::Code),
    ("`", Style::Code),
    ("**", Style::Strong),
    ("*", Style::Emphasis),
];

/// What becomes of tags such as `<instructions>`, in which a harness wraps the parts of a text.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tags {
    Drop,
    Keep,
}

pub fn markdown(text: &str, within: Range<usize>, tags: Tags) -> Vec<Row> {
    let wrappers = match tags {
        Tags::Drop => paired_tags(&text[within.clone()]),
        Tags::Keep => BTreeSet::new(),
    };
    let (mut rows, mut fence, mut in_comment) = (Vec::<Row>::new(), None, false);
    for line in lines(text, within) {
        let trimmed = text[line.clone()].trim();
        let row = if let Some(open) = fence {
            if fence_of(trimmed) == Some(trimmed) && trimmed.starts_with(open) {
                fence = None;
                continue;
            }
            Row::of(LineKind::Code, line)
        } else if in_comment || trimmed.starts_with("<!--") {
            in_comment = !trimmed.contains("-->");
            Row::of(LineKind::Comment, line)
        } else if let Some(open) = fence_of(trimmed) {
            fence = Some(open);
            continue;
        } else if is_table_rule(trimmed) {
            continue;
        } else {
            block(text, unwrapped(text, line, &wrappers))
        };
        if row.kind != LineKind::Blank
            || rows.last().is_some_and(|last| last.kind != LineKind::Blank)
        {
            rows.push(row);
        }
    }
    rows.pop_if(|last| last.kind == LineKind::Blank);
    rows
}

/// The marks of a line that has nothing else but a language's name.
fn fence_of(line: &str) -> Option<&str> {
    let language = line.trim_start_matches('`');
    let marks = &line[..line.len() - language.len()];
    let is_name = language.len() <= LONGEST_TAG && !language.trim().contains([' ', '`']);
    (marks.len() >= 3 && is_name).then_some(marks)
}

fn is_table_rule(line: &str) -> bool {
    line.starts_with('|') && line.contains("--") && line.bytes().all(|it| b"|-: ".contains(&it))
}

fn block(text: &str, line: Range<usize>) -> Row {
    let whole = text[line.clone()].trim_end();
    let (end, words) = (line.start + whole.len(), whole.trim_start());
    let after_hashes = words.trim_start_matches('#');
    let after_digits = words.trim_start_matches(|it: char| it.is_ascii_digit());
    let (kind, rest) = if words.is_empty() {
        (LineKind::Blank, words)
    } else if whole.starts_with('#') && after_hashes.starts_with(' ') {
        (LineKind::Heading, after_hashes.trim_start())
    } else if let Some(rest) = words.strip_prefix("- ").or(words.strip_prefix("* ")) {
        (LineKind::Bullet, rest)
    } else if after_digits.len() < words.len() && after_digits.starts_with(". ") {
        (LineKind::Numbered, words)
    } else if let Some(rest) = whole.strip_prefix("> ") {
        (LineKind::Quote, rest)
    } else if words.len() > 2 && words.starts_with('|') && words.ends_with('|') {
        (LineKind::TableRow, words)
    } else {
        (LineKind::Plain, whole)
    };
    let is_listed = matches!(kind, LineKind::Bullet | LineKind::Numbered);
    let mut runs = Vec::new();
    let mut at = end - rest.len();
    if kind == LineKind::TableRow {
        for cell in rest[1..].split_terminator('|') {
            runs.push((at..at + 1, Style::Bar));
            inline(text, at + 1..at + 1 + cell.len(), Style::Plain, &mut runs);
            at += 1 + cell.len();
        }
    } else {
        inline(text, at..end, Style::Plain, &mut runs);
    }
    Row {
        kind,
        indent: if is_listed {
            (whole.len() - words.len()) / 2
        } else {
            0
        },
        runs,
        ..Row::default()
    }
}

fn inline(text: &str, within: Range<usize>, style: Style, runs: &mut Vec<(Range<usize>, Style)>) {
    let line = &text[within.clone()];
    let place = |range: Range<usize>| within.start + range.start..within.start + range.end;
    // A mark that found no partner will find none further on.
    let mut unpaired = [false; MARKS.len()];
    let (mut start, mut at) = (0, 0);
    while let Some(found) = line[at..].find(['`', '*']) {
        at += found;
        let index = MARKS
            .iter()
            .position(|(mark, _)| line[at..].starts_with(mark));
        let index = index.unwrap_or_default();
        let (mark, inner) = MARKS[index];
        let (opening, from) = (at, at + mark.len());
        at = from;
        let is_code = inner == Style::Code;
        // As in `2*3`, `*.py` and `a * b`, a star is often only a star.
        let flanks = |outside: Option<char>, inside: Option<char>| {
            let is_joined = outside.is_some_and(|it| it.is_ascii_alphanumeric() || it == '*');
            let is_word = |it: char| {
                it.is_alphanumeric() || (inner == Style::Strong && !it.is_whitespace() && it != '*')
            };
            is_code || (!is_joined && inside.is_some_and(is_word))
        };
        let (before, after) = (
            |at: usize| line[..at].chars().next_back(),
            |at: usize| line[at..].chars().next(),
        );
        if unpaired[index]
            || (!is_code && style != Style::Plain)
            || !flanks(before(opening), after(from))
        {
            continue;
        }
        let mut closings = line[from..]
            .match_indices(mark)
            .map(|(offset, _)| from + offset);
        let closes = |&to: &usize| to > from && flanks(after(to + mark.len()), before(to));
        let Some(to) = closings.find(closes) else {
            unpaired[index] = true;
            continue;
        };
        runs.push((place(start..opening), style));
        if is_code {
            runs.push((place(from..to), inner));
        } else {
            inline(text, place(from..to), inner, runs);
        }
        (start, at) = (to + mark.len(), to + mark.len());
    }
    runs.push((place(start..line.len()), style));
}

/// The name in `name>…`.
fn tag_name(after_bracket: &str) -> Option<&str> {
    let is_in_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"_-".contains(byte);
    let length = after_bracket
        .bytes()
        .take(LONGEST_TAG)
        .take_while(is_in_name)
        .count();
    (length > 0 && after_bracket[length..].starts_with('>')).then(|| &after_bracket[..length])
}

/// The tags that open a line and are closed somewhere. `Vec<u8>` and `<string>` are not among them.
fn paired_tags(text: &str) -> BTreeSet<&str> {
    let closed: BTreeSet<&str> = text.split("</").skip(1).filter_map(tag_name).collect();
    let opened = text
        .lines()
        .filter_map(|line| tag_name(line.strip_prefix('<')?));
    opened.filter(|name| closed.contains(name)).collect()
}

/// The line without the wrappers at its ends. An indented line is more likely to be code.
fn unwrapped(text: &str, line: Range<usize>, wrappers: &BTreeSet<&str>) -> Range<usize> {
    let whole = text[line.clone()].trim_end();
    let wrapper = |rest| tag_name(rest).filter(|name| wrappers.contains(name));
    let opening = whole.strip_prefix('<').and_then(wrapper);
    let start = opening.map_or(0, |name| name.len() + "<>".len());
    let ends_line = |at: &usize| {
        wrapper(&whole[at + 2..]).is_some_and(|name| at + name.len() + "</>".len() == whole.len())
    };
    let closing = whole
        .rfind("</")
        .filter(ends_line)
        .filter(|_| !whole.starts_with([' ', '\t']));
    line.start + start..line.start + closing.unwrap_or(whole.len())
}
