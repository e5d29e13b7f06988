//! Cuts a line into runs that look alike: same colour, same author, cited or not.

use super::Style;
use anstyle::{Ansi256Color, RgbColor};
use anstyle_lossy::{palette::DEFAULT, rgb_to_ansi, xterm_to_ansi};
use anstyle_parse::{DefaultCharAccumulator, Params, Parser, Perform};
use groundsheet_verifier::{Authored, Reason};
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Colours are one of the terminal's sixteen, which each theme can keep legible.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Look {
    pub colour: Option<u8>,
    pub background: Option<u8>,
    pub bold: bool,
    pub underline: bool,
}

/// A run of the original text, byte for byte, so that a selection maps back to it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Segment {
    /// The byte offset in the field.
    pub at: usize,
    pub text: String,
    pub look: Option<Look>,
    pub style: Style,
    /// Why this text is not the environment's, and the step at which it was typed.
    pub author: Option<(Reason, Option<usize>)>,
    pub highlighted: bool,
}

/// Paints the lines of one text in order, carrying colours from each line to the next.
pub(super) struct Painter<'a> {
    text: &'a str,
    authored: &'a [Authored],
    highlight: Range<usize>,
    terminal: Terminal,
}

impl<'a> Painter<'a> {
    pub fn new(text: &'a str, authored: &'a [Authored], highlight: Range<usize>) -> Self {
        Self {
            text,
            authored,
            highlight,
            terminal: Terminal::default(),
        }
    }

    pub fn paint(&mut self, line: Range<usize>) -> Vec<Segment> {
        let runs = self.terminal.runs(self.text, line);
        let mut segments = Vec::new();
        for (mut run, look) in runs {
            while !run.is_empty() {
                let segment = self.first_segment(&run, look);
                run.start += segment.text.len();
                segments.push(segment);
            }
        }
        segments
    }

    fn first_segment(&self, run: &Range<usize>, look: Look) -> Segment {
        let at = run.start;
        let next_authored = self.authored.get(
            self.authored
                .partition_point(|authored| authored.bytes.end <= at),
        );
        let spans = next_authored
            .map(|authored| &authored.bytes)
            .into_iter()
            .chain([&self.highlight]);
        let edges = spans
            .flat_map(|span| [span.start, span.end])
            .filter(|&edge| edge > at);
        let end = self
            .text
            .ceil_char_boundary(edges.fold(run.end, usize::min));
        Segment {
            at,
            text: self.text[at..end].to_owned(),
            look: Some(look).filter(|look| *look != Look::default()),
            style: Style::Plain,
            author: next_authored
                .filter(|authored| authored.bytes.contains(&at))
                .map(|authored| (authored.reason, authored.typed_at)),
            highlighted: self.highlight.contains(&at),
        }
    }
}

#[derive(Default)]
struct Terminal {
    look: Look,
    /// The length of the character that the last byte completed, if it is one to show.
    printed: Option<usize>,
}

impl Terminal {
    /// The stretches of a line between its escape codes.
    fn runs(&mut self, text: &str, line: Range<usize>) -> Vec<(Range<usize>, Look)> {
        let bytes = &text.as_bytes()[line.clone()];
        if memchr::memchr(0x1b, bytes).is_none() {
            return vec![(line, self.look)];
        }
        // A new parser for each line, so that an unfinished escape code cannot hide the next.
        let mut parser = Parser::<DefaultCharAccumulator>::new();
        let mut runs: Vec<(Range<usize>, Look)> = Vec::new();
        for (&byte, end) in bytes.iter().zip(line.start + 1..) {
            parser.advance(self, byte);
            let Some(start) = self
                .printed
                .take()
                .and_then(|length| end.checked_sub(length))
            else {
                continue;
            };
            match runs.last_mut() {
                _ if text.get(start..end).is_none() => {}
                Some((run, _)) if run.end == start => run.end = end,
                _ => runs.push((start..end, self.look)),
            }
        }
        runs
    }

    fn select_graphics(&mut self, mut codes: impl Iterator<Item = u16>) {
        while let Some(code) = codes.next() {
            let look = &mut self.look;
            let colour = |bright: u16| u8::try_from(code % 10 + bright).ok();
            match code {
                0 => *look = Look::default(),
                1 | 22 => look.bold = code == 1,
                4 | 24 => look.underline = code == 4,
                30..=37 => look.colour = colour(0),
                90..=97 => look.colour = colour(8),
                40..=47 => look.background = colour(0),
                100..=107 => look.background = colour(8),
                38 => look.colour = nearest_colour(&mut codes),
                48 => look.background = nearest_colour(&mut codes),
                39 => look.colour = None,
                49 => look.background = None,
                _ => {}
            }
        }
    }
}

impl Perform for Terminal {
    fn print(&mut self, letter: char) {
        self.printed = Some(letter.len_utf8());
    }

    fn execute(&mut self, byte: u8) {
        self.printed = matches!(byte, b'\t' | b'\r').then_some(1);
    }

    fn csi_dispatch(&mut self, params: &Params, _: &[u8], _: bool, action: u8) {
        if action == b'm' {
            self.select_graphics(params.iter().flatten().copied());
        }
    }
}

/// Reads the rest of a 256-colour or true-colour code.
fn nearest_colour(codes: &mut impl Iterator<Item = u16>) -> Option<u8> {
    let mut next = || u8::try_from(codes.next()?).ok();
    let colour = match next()? {
        5 => xterm_to_ansi(Ansi256Color(next()?), DEFAULT),
        2 => rgb_to_ansi(RgbColor(next()?, next()?, next()?), DEFAULT),
        _ => return None,
    };
    Some(Ansi256Color::from_ansi(colour).0)
}
