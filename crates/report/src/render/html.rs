//! One HTML file that runs no script and fetches nothing.

use crate::wording::first_ids;
use crate::{Block, Cell, Document, Picture, Plot, Section, Table};
use groundsheet_exchange::visible;

/// Keeps the file small for a large study. The JSON report lists every error's session.
const IDS_LISTED: usize = 120;

const HEAD: &str = r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
"#;

pub fn html(document: &Document) -> String {
    let title = element("title", "", &document.title);
    let style = concat!(
        include_str!("html.css"),
        include_str!("../../../../public/styles/75-pictures.css")
    );
    let mut html = format!("{HEAD}{title}\n<style>\n{style}</style>\n<main>\n");
    html += &element("h1", "", &document.title);
    html += &element("p", "answer", &document.answer);
    html.extend(
        document
            .finding
            .iter()
            .map(|it| element("p", "finding", it)),
    );
    if let Some(next) = &document.next_step {
        html += "\n<div class=\"next-step\"><b>Next</b>";
        html += &element("p", "", &next.text);
        html.extend(next.command.iter().map(|it| element("code", "", it)));
        html += "</div>";
    }
    let pictures: String = document.pictures.iter().map(Picture::html).collect();
    html += &format!("\n<div class=\"pictures\">{pictures}</div>\n");
    html.extend(document.caveats.iter().map(|it| element("p", "caveat", it)));
    html.extend(document.sections.iter().map(section));
    html + "\n</main>\n</html>\n"
}

/// The only place where a document's text becomes markup.
pub(super) fn element(tag: &str, class: &str, text: &str) -> String {
    let text = visible(text, &[])
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;");
    match class {
        "" => format!("<{tag}>{text}</{tag}>"),
        _ => format!("<{tag} class=\"{class}\">{text}</{tag}>"),
    }
}

fn section(section: &Section) -> String {
    let blocks: Vec<String> = section.blocks.iter().map(block).collect();
    let title = element("h2", "", &section.title);
    let gist = element("span", "", &section.gist);
    let open = if section.is_open { " open" } else { "" };
    let summary = format!("<summary>{title} {gist}</summary>");
    format!(
        "\n<details class=\"fold\"{open}>{summary}\n{}</details>",
        blocks.join("\n")
    )
}

fn block(block: &Block) -> String {
    match block {
        Block::Text(text) => element("p", "", text),
        Block::Note(text) => element("p", "note", text),
        Block::Verdict {
            tone,
            headline,
            text,
        } => {
            let (headline, text) = (element("strong", "", headline), element("span", "", text));
            format!(
                "<p class=\"verdict {}\">{headline} {text}</p>",
                tone.class()
            )
        }
        Block::Table(found) => table(found),
    }
}

fn table(table: &Table) -> String {
    let class = if table.is_matrix {
        "table matrix"
    } else {
        "table"
    };
    let caption = element("caption", "", &table.caption);
    let columns = table
        .columns
        .iter()
        .map(|it| cell("th", " scope=\"col\"", it));
    let columns: String = columns.collect();
    let mut html = format!("<div class=\"{class}\" tabindex=\"0\"><table>{caption}");
    html += &format!("<thead><tr>{columns}</tr></thead><tbody>");
    for row in &table.rows {
        let (headers, values) = row.split_at(table.row_headers);
        html += "\n<tr>";
        html.extend(headers.iter().map(|it| cell("th", " scope=\"row\"", it)));
        html.extend(values.iter().map(|it| cell("td", "", it)));
        html += "</tr>";
    }
    html + "</tbody></table></div>"
}

fn cell(tag: &str, attributes: &str, cell: &Cell) -> String {
    let mut content = match cell.sessions[..] {
        [] => element("span", "", &cell.text),
        _ => {
            let summary = element("summary", "", &cell.text);
            let ids = element("p", "ids", &first_ids(&cell.sessions, IDS_LISTED));
            format!("<details>{summary}{ids}</details>")
        }
    };
    content.extend(cell.detail.iter().map(|it| element("small", "", it)));
    content.extend(cell.plot.map(plot));
    format!(
        "<{tag}{attributes} class=\"{}\">{content}</{tag}>",
        cell.tone.class()
    )
}

fn plot(plot: Plot) -> String {
    let mark = if plot.mark.is_some() { "<u></u>" } else { "" };
    let style = plot.style();
    format!("<span class=\"plot\" style=\"{style}\"><i></i>{mark}<b></b></span>")
}
