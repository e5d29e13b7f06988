//! A picture in characters of one width, for a terminal or a Markdown code block.

use crate::picture::{Axis, Chart, Picture, letter};
use crate::{Plot, Tone};
use groundsheet_exchange::visible;

const WIDTH: usize = 48;
const HEIGHT: usize = 8;
const PROGRESS_WIDTH: usize = 20;
/// Names up to this long are lined up.
const NAME_WIDTH: usize = 24;

impl Picture {
    /// The lines of the drawing, and what stands for each mark in it. Neither has users' text.
    pub(super) fn drawing(&self) -> (Vec<String>, Vec<String>) {
        match &self.chart {
            _ if self.marks.is_empty() => Default::default(),
            Chart::Scatter { across, up, points } => {
                let letters = (0..points.len()).map(|point| letter(point).into());
                (scatter(across, up, points), letters.collect())
            }
            Chart::Progress(filled) => (Vec::new(), filled.iter().map(progress).collect()),
            Chart::Stack(counts) => {
                let shades = Vec::from_iter(self.marks.iter().map(|it| shade(it.tone).to_owned()));
                (vec![stack(counts, &shades)], shades)
            }
        }
    }

    /// The drawing and its key, without the title or the caption.
    pub fn lines(&self) -> Vec<String> {
        let (mut lines, symbols) = self.drawing();
        if !lines.is_empty() {
            lines.push(String::new());
        }
        let names = Vec::from_iter(self.marks.iter().map(|mark| visible(&mark.name, &[])));
        let widths = names.iter().map(|name| name.chars().count());
        let width = widths.filter(|&it| it <= NAME_WIDTH).max().unwrap_or(0);
        for ((symbol, name), mark) in symbols.iter().zip(&names).zip(&self.marks) {
            let text = visible(&mark.text, &[]);
            lines.push(format!("{symbol}  {name:width$}  {text}"));
        }
        lines
    }
}

fn scatter(across: &Axis, up: &Axis, points: &[[Plot; 2]]) -> Vec<String> {
    let mut grid = [[' '; WIDTH + 1]; HEIGHT + 1];
    grid[0] = ['─'; WIDTH + 1];
    grid.iter_mut().for_each(|line| line[0] = '│');
    (grid[HEIGHT][0], grid[HEIGHT / 2][0], grid[0][0]) = ('┤', '┤', '┼');
    (grid[0][WIDTH / 2], grid[0][WIDTH]) = ('┬', '┐');
    let slot = |plot: Plot, slots: usize| (plot.value / 100.0 * slots as f32).round() as usize;
    let mut lines = grid.map(Vec::from);
    for (point, &[x, y]) in points.iter().enumerate() {
        let line = &mut lines[slot(y, HEIGHT)];
        // A letter whose place is taken stands in the next.
        let mut places = line.iter_mut().skip(slot(x, WIDTH));
        match places.find(|place| !place.is_ascii_uppercase()) {
            Some(place) => *place = letter(point),
            None => line.push(letter(point)),
        }
    }
    let ticks = up.ticks();
    let drawn = lines.iter().enumerate().rev().map(|(y, line)| {
        let tick = ticks
            .get(y / (HEIGHT / 2))
            .filter(|_| y % (HEIGHT / 2) == 0);
        let line = String::from_iter(line);
        format!("{:>4} {}", tick.map_or("", String::as_str), line.trim_end())
    });
    let ([start, middle, end], half) = (across.ticks(), WIDTH / 2);
    let below = [
        format!("{start:>7}{middle:>half$}{end:>half$}"),
        format!("{:>width$}", across.name, width = WIDTH + 7),
    ];
    [up.name.clone()]
        .into_iter()
        .chain(drawn)
        .chain(below)
        .collect()
}

/// Rounded down, so that only a finished bar is full.
fn progress(percent: &f32) -> String {
    let filled = (percent / 100.0 * PROGRESS_WIDTH as f32) as usize;
    "█".repeat(filled) + &"░".repeat(PROGRESS_WIDTH - filled)
}

/// The smallest part still shows.
fn stack(counts: &[usize], shades: &[String]) -> String {
    let total: usize = counts.iter().sum();
    let width = |count: usize| ((count * (WIDTH + 7) + total / 2) / total).max(1);
    let parts = counts.iter().zip(shades);
    parts
        .map(|(&count, shade)| shade.repeat(width(count)))
        .collect()
}

fn shade(tone: Tone) -> &'static str {
    match tone {
        Tone::Good => "█",
        Tone::Doubtful => "▒",
        Tone::Bad => "╳",
        Tone::Faint => "░",
        Tone::Plain => "·",
    }
}
