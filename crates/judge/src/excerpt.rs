//! Chooses what to keep of a text that is too long.

use std::ops::Range;

/// A longer line counts as several, so that one minified line cannot fill a digest.
pub(crate) const LINE_BYTES: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Worth {
    Plain,
    Failure,
    Anchor,
}

/// Indices of lines or steps, the most worth keeping first.
pub(crate) struct Ranking(Vec<usize>);

impl Ranking {
    /// The kinds take turns, so that a flood of one cannot crowd out the others.
    pub(crate) fn new(worths: &[Worth]) -> Self {
        use Worth::{Anchor, Failure};
        let count = worths.len();
        let latest = |worth| (0..count).rev().filter(move |&at| worths[at] == worth);
        let (mut anchors, mut failures) = (latest(Anchor), latest(Failure));
        let mut taken = vec![false; count];
        let mut order = Vec::with_capacity(count);
        for head in 0..count.div_ceil(2) {
            let turns = [
                anchors.next(),
                Some(count - 1 - head),
                failures.next(),
                Some(head),
                anchors.next(),
                failures.next(),
            ];
            let picks = turns.into_iter().flatten();
            order.extend(picks.filter(|&at| !std::mem::replace(&mut taken[at], true)));
        }
        Self(order)
    }

    /// The `most` best, in their original order, with the gaps between them.
    pub(crate) fn keep(&self, most: usize) -> Vec<Part> {
        let mut kept: Vec<_> = self.0.iter().copied().take(most).collect();
        kept.sort_unstable();
        let mut parts = Vec::new();
        let mut next = 0;
        for at in kept {
            parts.extend((at > next).then_some(Part::Gap(at - next)));
            parts.push(Part::Kept(at));
            next = at + 1;
        }
        let rest = self.0.len() - next;
        parts.extend((rest > 0).then_some(Part::Gap(rest)));
        parts
    }
}

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Kept(usize),
    /// How many were left out.
    Gap(usize),
}

/// A text's lines, ranked once and then cut to any length.
pub(crate) struct Excerpt {
    pub(crate) lines: Vec<Range<usize>>,
    pub(crate) ranking: Ranking,
    /// That of its best line.
    pub(crate) worth: Worth,
}

impl Excerpt {
    pub(crate) fn new(text: &str, worth: impl Fn(&str) -> Worth) -> Self {
        let lines = split(text);
        let texts = lines.iter().map(|line| text[line.clone()].trim_end());
        let worths: Vec<_> = texts.map(worth).collect();
        Self {
            lines,
            ranking: Ranking::new(&worths),
            worth: worths.into_iter().max().unwrap_or(Worth::Plain),
        }
    }
}

/// Ranges that cover the text, each a line with its line break or a piece of a long line.
fn split(text: &str) -> Vec<Range<usize>> {
    let mut lines = Vec::new();
    let mut start = 0;
    while start < text.len() {
        let window = &text[start..text.floor_char_boundary(start + LINE_BYTES)];
        let is_last = start + window.len() == text.len();
        let between_words = || window.rfind([' ', ',', '\r']).filter(|_| !is_last);
        let end = window.find('\n').or_else(between_words);
        let length = end.map_or(window.len(), |at| at + 1);
        lines.push(start..start + length);
        start += length;
    }
    lines
}

#[cfg(test)]
mod tests {
    use super::Part::{Gap, Kept};
    use super::*;

    #[test]
    fn ends_anchors_and_failures_come_first() {
        let mut worths = [Worth::Plain; 100];
        (worths[30], worths[60]) = (Worth::Anchor, Worth::Failure);
        let expected = [
            Kept(0),
            Gap(29),
            Kept(30),
            Gap(29),
            Kept(60),
            Gap(38),
            Kept(99),
        ];
        assert_eq!(Ranking::new(&worths).keep(4), expected);
    }

    #[test]
    fn a_flood_of_failures_leaves_room_for_the_anchor() {
        let mut worths = [Worth::Failure; 101];
        worths[50] = Worth::Anchor;
        let ranking = Ranking::new(&worths);
        assert!(ranking.keep(4).contains(&Kept(50)));
        assert_eq!(ranking.keep(101), Vec::from_iter((0..101).map(Kept)));
    }

    #[test]
    fn long_lines_split_between_words_and_characters() {
        let text = format!("short one\n{}\n{}", "word ".repeat(90), "語".repeat(140));
        let lengths: Vec<_> = split(&text).iter().map(Range::len).collect();
        assert_eq!(lengths, [10, 400, 51, 399, 21]);
    }
}
