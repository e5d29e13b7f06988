//! GitHub-flavoured Markdown.

use crate::{Block, Cell, Document, Table};
use groundsheet_exchange::markdown::inline;

pub fn markdown(document: &Document) -> String {
    let mut parts = vec![
        format!("# {}", inline(&document.title)),
        format!("**{}**", inline(&document.answer)),
    ];
    parts.extend(
        document
            .caveats
            .iter()
            .map(|it| format!("> {}", inline(it))),
    );
    for section in &document.sections {
        parts.push(format!("## {}", inline(&section.title)));
        parts.extend(section.blocks.iter().map(block));
    }
    parts.join("\n\n") + "\n"
}

fn block(block: &Block) -> String {
    match block {
        Block::Text(text) => inline(text),
        Block::Note(text) => format!("*{}*", inline(text)),
        Block::Verdict { headline, text, .. } => {
            format!("**{}.** {}", inline(headline), inline(text))
        }
        Block::Table(found) => table(found),
    }
}

fn table(table: &Table) -> String {
    let mut lines = vec![
        format!("### {}\n", inline(&table.caption)),
        row(&table.columns),
        "|---".repeat(table.columns.len()) + "|",
    ];
    lines.extend(table.rows.iter().map(|cells| row(cells)));
    lines.join("\n")
}

fn row(cells: &[Cell]) -> String {
    let cell = |cell: &Cell| match &cell.detail {
        Some(detail) => format!("{} · {}", inline(&cell.text), inline(detail)),
        None => inline(&cell.text),
    };
    format!(
        "| {} |",
        cells.iter().map(cell).collect::<Vec<_>>().join(" | ")
    )
}
