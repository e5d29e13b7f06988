//! Draws a document. Its words and numbers are final.

use crate::state::App;
use groundsheet_desk::words::count;
use groundsheet_report::{
    Block, Cell, CellAddress, Document, NextStep, Picture, Plot, Section, Table,
};
use leptos::prelude::*;

/// A table shows this many rows at first, and as many more with each click.
const ROWS: usize = 40;

pub fn draw(app: App, document: &Document) -> AnyView {
    let caveats = document
        .caveats
        .iter()
        .map(|caveat| view! { <li>{caveat.clone()}</li> });
    let sections = document
        .sections
        .iter()
        .enumerate()
        .map(|(index, found)| section(app, index, found));
    // The file's own markup, which escapes every word.
    let pictures: String = document.pictures.iter().map(Picture::html).collect();
    view! {
        <article>
            <header>
                <h2 class="report-answer">{document.answer.clone()}</h2>
                <p class="report-finding" hidden=document.finding.is_none()>{document.finding.clone()}</p>
            </header>
            {document.next_step.clone().map(next_step)}
            <div class="pictures" hidden=pictures.is_empty() inner_html=pictures.clone() />
            <ul class="report-caveats" hidden=document.caveats.is_empty()>{caveats.collect_view()}</ul>
            <div>{sections.collect_view()}</div>
        </article>
    }
    .into_any()
}

fn next_step(NextStep { text, command }: NextStep) -> impl IntoView {
    let has_command = command.is_some();
    view! { <div class="next-step"><b>"Next"</b><p>{text}</p><code hidden=!has_command>{command}</code></div> }
}

/// Its tables are drawn only once it is opened.
fn section(app: App, index: usize, section: &Section) -> AnyView {
    let Section {
        title,
        gist,
        is_open,
        blocks,
    } = section.clone();
    let (folds, heading) = (app.reporting.folds, title.clone());
    let starts_open = *folds.read_value().get(&title).unwrap_or(&is_open);
    let is_open = RwSignal::new(starts_open);
    let toggle = move |event| {
        let now_open = event_target::<web_sys::Element>(&event).has_attribute("open");
        if now_open != is_open.get_untracked() {
            folds.write_value().insert(title.clone(), now_open);
            is_open.set(now_open);
        }
    };
    let draw_block = move |(place, found): (usize, &Block)| {
        let at = CellAddress {
            section: index,
            block: place,
            ..CellAddress::default()
        };
        block(app, found.clone(), at)
    };
    let content = move || {
        is_open
            .get()
            .then(|| blocks.iter().enumerate().map(draw_block).collect_view())
    };
    view! {
        <details class="fold" open=starts_open on:toggle=toggle>
            <summary><h3>{heading}</h3> " " <span>{gist}</span></summary>
            <section>{content}</section>
        </details>
    }
    .into_any()
}

fn block(app: App, block: Block, at: CellAddress) -> AnyView {
    match block {
        Block::Text(text) => view! { <p>{text}</p> }.into_any(),
        Block::Note(text) => view! { <p class="hint">{text}</p> }.into_any(),
        Block::Verdict {
            tone,
            headline,
            text,
        } => {
            let class = format!("report-verdict {}", tone.class());
            view! { <p class=class><b>{headline}</b> {text}</p> }.into_any()
        }
        Block::Table(found) => table(app, found, at),
    }
}

fn table(app: App, table: Table, at: CellAddress) -> AnyView {
    let Table {
        caption,
        columns,
        row_headers,
        rows,
        is_matrix,
    } = table;
    let (shown, total) = (RwSignal::new(ROWS), rows.len());
    let draw_row = move |(row, cells): (usize, &Vec<Cell>)| {
        let draw_cell = |(column, cell): (usize, &Cell)| {
            let (class, content) = (
                cell.tone.class(),
                content(app, cell, CellAddress { row, column, ..at }),
            );
            match column < row_headers {
                true => view! { <th scope="row" class=class>{content}</th> }.into_any(),
                false => view! { <td class=class>{content}</td> }.into_any(),
            }
        };
        view! { <tr>{cells.iter().enumerate().map(draw_cell).collect_view()}</tr> }
    };
    let heading = |cell| view! { <th scope="col">{content(app, cell, at)}</th> };
    let is_whole = move || shown.get() >= total;
    view! {
        <div class="report-table" class:matrix=is_matrix tabindex="0">
            <table>
                <caption>{caption}</caption>
                <thead><tr>{columns.iter().map(heading).collect_view()}</tr></thead>
                <tbody>{move || rows.iter().enumerate().take(shown.get()).map(draw_row).collect_view()}</tbody>
            </table>
            <button class="more" hidden=is_whole on:click=move |_| *shown.write() += ROWS>"Show more of " {count(total, "row")}</button>
        </div>
    }
    .into_any()
}

fn content(app: App, cell: &Cell, at: CellAddress) -> AnyView {
    let text = cell.text.clone();
    let figure = match cell.opens {
        0 => view! { <span class="report-figure">{text}</span> }.into_any(),
        sessions => {
            let title = format!("Open {}", count(sessions, "session"));
            view! { <button class="report-figure" title=title on:click=move |_| app.open_report_cell(at)>{text}</button> }.into_any()
        }
    };
    let detail = cell
        .detail
        .clone()
        .map(|detail| view! { " " <small>{detail}</small> });
    (figure, detail, cell.plot.map(plot)).into_any()
}

/// The cell's text gives the same interval, so this is for the eye alone.
fn plot(plot: Plot) -> impl IntoView {
    view! { <span class="report-plot" aria-hidden="true" style=plot.style()><i /><u hidden=plot.mark.is_none() /><b /></span> }
}
