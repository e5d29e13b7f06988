//! A command: a tool's arguments at their depths, and each edit as a diff.

use super::{LineKind, Row, Style, lines, overlap, patch};
use groundsheet_verifier::{Argument, Replacement, Session};
use similar::{Algorithm, DiffTag};
use std::ops::Range;

/// Lining two texts up is quadratic at worst, so longer ones are shown one after the other.
const MOST_ALIGNED_LINES: usize = 1000;
const MOST_REPLACEMENTS: usize = 50;

/// The rows of a step's command, `within` what its heading leaves.
pub fn call(
    session: &Session,
    number: usize,
    within: Range<usize>,
    highlight: Option<&Range<usize>>,
) -> Vec<Row> {
    let step = &session.steps[number - 1];
    let text = &step.command;
    // Each row has the offset by which it is put in order.
    let (mut placed, mut taken) = (Vec::new(), Vec::new());
    for Replacement { old, new } in session.replacements(number).iter().take(MOST_REPLACEMENTS) {
        let [old, new] = [old, new].map(|words| Side::locate(text, words, &mut taken));
        let place = new.at.or(old.at).unwrap_or(text.len());
        placed.extend(
            diff(&old, &new, highlight)
                .into_iter()
                .map(|row| (place, row)),
        );
    }
    let arguments = step.arguments();
    for row in patch::marked(text, within) {
        let start = row.bytes().start;
        if !taken.iter().any(|lines| lines.contains(&start)) {
            placed.push((start, nested(row, &arguments)));
        }
    }
    placed.sort_by_key(|(place, _)| *place);
    placed.into_iter().map(|(_, row)| row).collect()
}

fn nested(mut row: Row, arguments: &[Argument]) -> Row {
    let line = row.bytes();
    let begun = arguments.partition_point(|argument| argument.key.start <= line.start);
    let Some(argument) = arguments[..begun]
        .last()
        .filter(|_| row.kind == LineKind::Plain)
    else {
        return row;
    };
    row.indent = argument.depth;
    if argument.key.start == line.start {
        let key_end = argument.key.end.min(line.end);
        row.runs = vec![
            (line.start..key_end, Style::Key),
            (key_end..line.end, Style::Plain),
        ];
        row.kind = if argument.opens_item {
            LineKind::Item
        } else {
            row.kind
        };
    }
    row
}

/// The old or the new text of an edit.
struct Side<'a> {
    words: &'a str,
    /// Where the command has it. It may be escaped there, or come from a file on the screen.
    at: Option<usize>,
}

impl<'a> Side<'a> {
    /// Looks for the words on lines of their own, after at most a key, and adds those lines to `taken`.
    fn locate(command: &str, words: &'a str, taken: &mut Vec<Range<usize>>) -> Self {
        let is_key = |lead: &str| {
            lead.strip_suffix(": ")
                .is_some_and(|key| !key.contains(' '))
        };
        let mut line_starts = memchr::memchr_iter(b'\n', command.as_bytes()).map(|at| at + 1);
        let found = line_starts.find_map(|start| {
            let line = command[start..].split('\n').next()?;
            let lead = line
                .find(": ")
                .map(|at| &line[..at + 2])
                .filter(|lead| is_key(lead));
            let leads = [0].into_iter().chain(lead.map(str::len));
            leads.map(|lead| start + lead).find_map(|at| {
                let rest = command[at..]
                    .strip_prefix(words)
                    .filter(|_| !words.is_empty())?;
                let ends_line = words.ends_with('\n') || rest.split('\n').next()?.trim().is_empty();
                let lines = start..at + words.len() + usize::from(rest.starts_with('\n'));
                (ends_line && !taken.iter().any(|other| overlap(other, &lines)))
                    .then_some((at, lines))
            })
        });
        let (at, lines) = found.unzip();
        taken.extend(lines);
        Self { words, at }
    }

    fn rows(&self) -> Vec<Row> {
        let row = |line: Range<usize>| match self.at {
            Some(at) => Row::of(LineKind::Same, at + line.start..at + line.end),
            None => Row {
                borrowed: self.words[line].to_owned(),
                ..Row::default()
            },
        };
        lines(self.words, 0..self.words.len()).map(row).collect()
    }

    fn lines(&self) -> Vec<String> {
        self.words.lines().map(str::to_owned).collect()
    }
}

fn diff(old: &Side<'_>, new: &Side<'_>, highlight: Option<&Range<usize>>) -> Vec<Row> {
    let (old_rows, new_rows) = (old.rows(), new.rows());
    let stretches = if old_rows.len().max(new_rows.len()) <= MOST_ALIGNED_LINES {
        let operations = similar::capture_diff_slices(Algorithm::Myers, &old.lines(), &new.lines());
        operations.iter().map(|it| it.as_tag_tuple()).collect()
    } else {
        vec![(DiffTag::Replace, 0..old_rows.len(), 0..new_rows.len())]
    };
    // A line that stays is in the command twice, and is drawn from where it is highlighted.
    let cites_old = highlight.is_some_and(|bytes| old_rows.iter().any(|row| row.shows(bytes)));
    let mut rows = Vec::new();
    let mut add = |kind, side: &[Row]| {
        rows.extend(side.iter().map(|row| Row {
            kind,
            ..row.clone()
        }))
    };
    for (tag, in_old, in_new) in stretches {
        match tag {
            DiffTag::Equal if cites_old => add(LineKind::Same, &old_rows[in_old]),
            DiffTag::Equal => add(LineKind::Same, &new_rows[in_new]),
            _ => {
                add(LineKind::Old, &old_rows[in_old]);
                add(LineKind::New, &new_rows[in_new]);
            }
        }
    }
    rows
}
