//! A document drawn for a terminal.

use crate::terminal::safe;
use groundsheet_report::{Block, Cell, Document, Plot, Table};
use itertools::Itertools;
use textwrap::core::display_width;

const PROSE_WIDTH: usize = 96;
const FILE_WIDTH: usize = 120;
const WIDEST_CELL: usize = 48;
const NARROWEST_HEADING: usize = 14;
const GAP: usize = 3;
const TRACK: usize = 11;

/// Without `details`, folded sections are only named.
pub fn draw(document: &Document, details: bool, screen_width: Option<usize>) -> String {
    let width = screen_width.unwrap_or(FILE_WIDTH);
    let prose = |text: &str| wrap(text, width.min(PROSE_WIDTH)).join("\n");
    let block = |block: &Block| match block {
        Block::Text(text) | Block::Note(text) => prose(text),
        Block::Verdict { headline, text, .. } => prose(&format!("{headline}. {text}")),
        Block::Table(found) => format!("{}\n{}", prose(&found.caption), table(found, width)),
    };
    let labelled = |label: &str, text: &str| {
        let lines = wrap(text, width.min(PROSE_WIDTH).saturating_sub(label.len()));
        format!(
            "{label}{}",
            lines.join(&format!("\n{:1$}", "", label.len()))
        )
    };
    let heading = |title: &str| format!("\n{title}\n{}", "─".repeat(display_width(title)));
    let opening = [Some(&document.answer), document.finding.as_ref()];
    let mut parts = vec![opening.iter().flatten().map(|it| prose(it)).join("\n")];
    if let Some(next) = &document.next_step {
        let command = next.command.iter().map(|it| format!("\n      $ {it}"));
        parts.push(labelled("Next: ", &next.text) + &command.collect::<String>());
    }
    for picture in &document.pictures {
        parts.push(format!(
            "{}\n{}",
            heading(&picture.title),
            prose(&picture.caption)
        ));
        parts.extend((!picture.marks.is_empty()).then(|| picture.lines().join("\n")));
    }
    parts.extend(document.caveats.iter().map(|it| labelled("Note: ", it)));
    let (open, folded): (Vec<_>, Vec<_>) = document
        .sections
        .iter()
        .partition(|it| details || it.is_open);
    for section in open {
        parts.push(heading(&section.title));
        parts.extend(section.blocks.iter().map(block));
    }
    if !folded.is_empty() {
        let titles = folded.iter().map(|section| &section.title).join(", ");
        parts.push(labelled("More: ", &format!("--details adds {titles}.")));
    }
    parts.join("\n\n") + "\n"
}

fn wrap(text: &str, width: usize) -> Vec<String> {
    let options =
        textwrap::Options::new(width).word_splitter(textwrap::WordSplitter::NoHyphenation);
    let text = safe(text);
    textwrap::wrap(&text, options)
        .into_iter()
        .map(Into::into)
        .collect()
}

struct Column {
    width: usize,
    /// The lines of the heading, then of each row's cell.
    cells: Vec<Vec<String>>,
}

impl Column {
    fn new(table: &Table, index: usize) -> Self {
        let cells = || table.rows.iter().map(|row| &row[index]);
        let plotted = cells().filter(|cell| cell.plot.is_some());
        let plot_at = plotted.map(|cell| display_width(&cell.text)).max();
        let lines_of = |cell| lines(cell, WIDEST_CELL, plot_at.unwrap_or(0));
        let mut cells: Vec<Vec<String>> = cells().map(lines_of).collect();
        let heading_width = widest(&cells).max(NARROWEST_HEADING);
        cells.insert(0, lines(&table.columns[index], heading_width, 0));
        let width = widest(&cells) + GAP;
        Self { width, cells }
    }
}

fn widest(cells: &[Vec<String>]) -> usize {
    let widths = cells.iter().flatten().map(|line| display_width(line));
    widths.max().unwrap_or(0)
}

fn lines(cell: &Cell, width: usize, plot_at: usize) -> Vec<String> {
    let mut lines = match cell.plot {
        Some(plot) => vec![format!("{:plot_at$} {}", safe(&cell.text), track(plot))],
        None => wrap(&cell.text, width),
    };
    lines.extend(cell.detail.iter().flat_map(|detail| wrap(detail, width)));
    lines
}

fn track(plot: Plot) -> String {
    let slot = |percent: f32| (percent / 100.0 * (TRACK - 1) as f32).round() as usize;
    let glyph = |at| match at {
        _ if at == slot(plot.value) => '●',
        _ if Some(at) == plot.mark.map(slot) => '│',
        _ if (slot(plot.low)..=slot(plot.high)).contains(&at) => '━',
        _ => '·',
    };
    (0..TRACK).map(glyph).collect()
}

/// Columns that do not fit go in a further panel, which repeats the row headers.
fn table(table: &Table, width: usize) -> String {
    let columns = (0..table.columns.len()).map(|index| Column::new(table, index));
    let columns: Vec<Column> = columns.collect();
    let (headers, values) = columns.split_at(table.row_headers);
    let mut panels: Vec<Vec<&Column>> = Vec::new();
    for column in values {
        match panels.last_mut() {
            Some(panel) if span(panel) + column.width <= width => panel.push(column),
            _ => panels.push(headers.iter().chain([column]).collect()),
        }
    }
    let panels: Vec<String> = panels.iter().map(|columns| panel(columns)).collect();
    panels.join("\n\n")
}

fn span(columns: &[&Column]) -> usize {
    columns.iter().map(|column| column.width).sum::<usize>() - GAP
}

fn panel(columns: &[&Column]) -> String {
    let mut lines = Vec::new();
    for row in 0..columns[0].cells.len() {
        let height = columns.iter().map(|column| column.cells[row].len()).max();
        for line in 0..height.unwrap_or(0) {
            let pieces = columns.iter().map(|column| {
                let text = column.cells[row].get(line).map_or("", String::as_str);
                text.to_owned() + &" ".repeat(column.width - display_width(text))
            });
            lines.push(pieces.collect::<String>().trim_end().to_owned());
        }
        if row == 0 {
            lines.push("─".repeat(span(columns)));
        }
    }
    lines.join("\n")
}
