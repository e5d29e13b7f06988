//! GitHub-flavoured Markdown.

use crate::{Block, Cell, Document, Table};
use groundsheet_exchange::markdown::{fenced, inline};

pub fn markdown(document: &Document) -> String {
    let mut parts = vec![
        format!("# {}", inline(&document.title)),
        format!("**{}**", inline(&document.answer)),
    ];
    parts.extend(document.finding.as_deref().map(inline));
    if let Some(next) = &document.next_step {
        parts.push(format!("**Next:** {}", inline(&next.text)));
        parts.extend(next.command.as_deref().map(code));
    }
    for picture in &document.pictures {
        parts.push(format!("## {}", inline(&picture.title)));
        parts.push(inline(&picture.caption));
        let (drawing, symbols) = picture.drawing();
        parts.extend((!drawing.is_empty()).then(|| code(&drawing.join("\n"))));
        let key = symbols.iter().zip(&picture.marks).map(|(symbol, mark)| {
            format!(
                "- `{symbol}` **{}** {}",
                inline(&mark.name),
                inline(&mark.text)
            )
        });
        parts.extend((!symbols.is_empty()).then(|| Vec::from_iter(key).join("\n")));
    }
    parts.extend(
        document
            .caveats
            .iter()
            .map(|it| format!("> {}", inline(it))),
    );
    parts.push("## Details".to_owned());
    for section in &document.sections {
        let (title, gist) = (&section.title, &section.gist);
        let open = if section.is_open { " open" } else { "" };
        parts.push(format!(
            "<details{open}><summary><b>{title}</b> · {gist}</summary>"
        ));
        parts.extend(section.blocks.iter().map(block));
        parts.push("</details>".to_owned());
    }
    parts.join("\n\n") + "\n"
}

fn code(text: &str) -> String {
    fenced(text).trim_end().to_owned()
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
