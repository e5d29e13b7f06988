//! A second reading of a text, without what a viewer or a terminal added between its lines.
//!
//! It cannot replace the first: a quote may keep the line numbers, and a line may fill the width by chance.

use super::{Folded, strip_ansi};
use std::ops::Range;

const NARROWEST_TERMINAL: usize = 80;
const COMMON_WIDTHS: [usize; 6] = [80, 100, 120, 132, 160, 200];

#[derive(Default)]
pub(crate) struct Joined {
    /// Empty when there is nothing to take out.
    pub text: String,
    /// From each offset in `text` on, how many folded bytes have been taken out.
    shifts: Vec<(usize, usize)>,
    /// The lines that run on into the next.
    wraps: Vec<usize>,
    width: usize,
}

impl Joined {
    pub(super) fn new(folded: &Folded) -> Self {
        let (width, wraps) = full_lines(folded);
        let mut joined = Self {
            wraps,
            width,
            ..Self::default()
        };
        let mut copied = 0;
        for index in 0..folded.lines.len() {
            let Some(cut) = joined.cut_before(folded, index) else {
                continue;
            };
            if joined.shifts.is_empty() {
                joined.text.reserve(folded.text.len());
                joined.shifts.reserve(folded.lines.len() - index);
            }
            joined.text.push_str(&folded.text[copied..cut.start]);
            joined
                .shifts
                .push((joined.text.len(), cut.end - joined.text.len()));
            copied = cut.end;
        }
        if !joined.shifts.is_empty() {
            joined.text.push_str(&folded.text[copied..]);
        }
        joined
    }

    /// A line's number, or the space that stands for the hard wrap before it.
    fn cut_before(&self, folded: &Folded, index: usize) -> Option<Range<usize>> {
        let (line, body) = (&folded.lines[index], folded.body(index));
        if body.start > line.folded.start {
            let end = body.start + usize::from(body.is_empty());
            return Some(line.folded.start..end.min(folded.text.len()));
        }
        let previous = index
            .checked_sub(1)
            .filter(|&previous| self.wraps_after(previous))?;
        let spaced = folded.raw[folded.lines[previous].raw.clone()].ends_with(' ')
            || folded.raw[line.raw.clone()].starts_with(' ');
        (!spaced).then(|| line.folded.start - 1..line.folded.start)
    }

    pub fn wraps_after(&self, line: usize) -> bool {
        self.wraps.binary_search(&line).is_ok()
    }

    /// Whether the width is one that terminals have, so that the wraps are hardly chance.
    pub fn has_terminal_width(&self) -> bool {
        COMMON_WIDTHS.contains(&self.width)
    }

    /// A range of `text`, which is not empty, as a range of the folded text.
    pub fn folded_range(&self, range: Range<usize>) -> Range<usize> {
        let shift = |offset: usize| {
            let after = self.shifts.partition_point(|&(from, _)| from <= offset);
            after.checked_sub(1).map_or(0, |last| self.shifts[last].1)
        };
        range.start + shift(range.start)..range.end + shift(range.end - 1)
    }
}

/// The greatest width, and the lines of that width that another line follows directly.
fn full_lines(folded: &Folded) -> (usize, Vec<usize>) {
    let (mut greatest, mut full) = (NARROWEST_TERMINAL, Vec::new());
    for (index, line) in folded.lines.iter().enumerate() {
        if line.raw.len() < greatest {
            continue;
        }
        let width = strip_ansi(&folded.raw[line.raw.clone()]).chars().count();
        if width > greatest {
            greatest = width;
            full.clear();
        }
        let followed = folded.lines.get(index + 1).is_some_and(|next| {
            let between = &folded.raw[line.raw.end..next.raw.start];
            matches!(between, "\n" | "\r\n" | "\r" | "\\n") && number_len(folded, index + 1) == 0
        });
        if width == greatest && followed {
            full.push(index);
        }
    }
    (greatest, full)
}

/// The folded length of the number that a viewer put before a line: `12→`, `12:`, `L12:`, `12|`, `12<tab>`.
#[inline]
pub(super) fn number_len(folded: &Folded, index: usize) -> usize {
    let first = folded.text.as_bytes()[folded.lines[index].folded.start];
    if !(first.is_ascii_digit() | (first == b'l')) {
        return 0;
    }
    leading_number(folded.line(index))
        .map_or(0, |(number, rest)| gutter_len(folded, index, number, rest))
}

/// The same for a line that starts with this number, which may as well be its own.
fn gutter_len(folded: &Folded, index: usize, number: u32, rest: &str) -> usize {
    let follows = |other: Option<usize>, expected: u32| {
        let line = other
            .filter(|&other| other < folded.lines.len())
            .map(|other| folded.line(other));
        line.and_then(leading_number)
            .is_some_and(|(number, _)| number == expected)
    };
    let in_sequence = || {
        follows(index.checked_sub(1), number.wrapping_sub(1))
            || follows(Some(index + 1), number + 1)
    };
    let is_column = || {
        let raw = folded.raw[folded.lines[index].raw.clone()].as_bytes();
        let after = raw
            .iter()
            .find(|byte| **byte != b' ' && !byte.is_ascii_digit());
        let tabbed = matches!(after, Some(b'\t' | b'\\'));
        if tabbed {
            folded.lines.len() == 1 || in_sequence()
        } else {
            raw.starts_with(b"  ") && in_sequence()
        }
    };
    let separated = rest
        .strip_prefix(' ')
        .unwrap_or(rest)
        .strip_prefix(['→', '│', '|', ':']);
    let body = match separated.or(rest.strip_prefix('-')) {
        // `grep -n` skips lines, and a time of day is no line number.
        Some(body)
            if rest.starts_with(':') && !body.starts_with(|next: char| next.is_ascii_digit()) =>
        {
            body
        }
        _ if (rest.is_empty() || rest.starts_with(' ')) && separated.is_none() && is_column() => {
            rest
        }
        Some(body) if rest.starts_with('→') || in_sequence() => body,
        _ => return 0,
    };
    folded.line(index).len() - body.strip_prefix(' ').unwrap_or(body).len()
}

fn leading_number(line: &str) -> Option<(u32, &str)> {
    let line = line.strip_prefix('l').unwrap_or(line);
    let digits = line.bytes().take(8).take_while(u8::is_ascii_digit);
    let (number, len) = digits.fold((0, 0), |(number, len), digit| {
        (number * 10 + u32::from(digit - b'0'), len + 1)
    });
    (len > 0).then(|| (number, &line[len..]))
}
