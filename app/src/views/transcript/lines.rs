//! Lines of a transcript. All of its text goes into text nodes.

use crate::browser::engine;
use crate::state::App;
use groundsheet_desk::sheet::{Gap, Line, LineKind, Look, Part, Segment, Style};
use groundsheet_desk::words;
use groundsheet_verifier::Reason;
use groundsheet_worker::questions::Unfold;
use leptos::prelude::*;
use leptos::task::spawn_local;

/// Deeper lines would leave no room for their text.
const DEEPEST: usize = 12;

pub fn parts(parts: &[Part]) -> Vec<AnyView> {
    let draw = |part: &Part| match part {
        Part::Line(text) => line(text),
        Part::Gap(hidden) => gap(hidden),
    };
    parts.iter().map(draw).collect()
}

pub fn line(line: &Line) -> AnyView {
    let kind = (line.kind != LineKind::Plain).then(|| line.kind.name());
    let indent = (line.indent > 0).then(|| format!("--indent: {}", line.indent.min(DEEPEST)));
    // Most lines are one plain run, which needs no element of its own.
    if let [
        only @ Segment {
            look: None,
            style: Style::Plain,
            author: None,
            highlighted: false,
            ..
        },
    ] = line.segments.as_slice()
        && line.borrowed.is_empty()
    {
        return view! { <div class="line" data-kind=kind style=indent data-n=line.number data-at=only.at>{only.text.clone()}</div> }.into_any();
    }
    let cited = line.segments.iter().any(|segment| segment.highlighted);
    let contents: Vec<AnyView> = match line.kind {
        LineKind::TableRow => line
            .segments
            .split(|it| it.style == Style::Bar)
            .skip(1)
            .map(cell)
            .collect(),
        _ => line.segments.iter().map(segment).collect(),
    };
    view! {
        <div class="line" class:cited=cited data-kind=kind style=indent data-n=line.number>
            {contents}
            {(!line.borrowed.is_empty()).then(|| line.borrowed.clone())}
            {line.byline().map(|byline| view! { <span class="byline">"◂ " {byline}</span> })}
        </div>
    }
    .into_any()
}

fn cell(segments: &[Segment]) -> AnyView {
    view! { <div>{segments.iter().map(segment).collect_view()}</div> }.into_any()
}

fn segment(segment: &Segment) -> AnyView {
    let author = match segment.author {
        Some((Reason::HarnessText, _)) => "harness",
        Some(_) => "own",
        None => "",
    };
    let style = match segment.style {
        Style::Plain | Style::Bar => "",
        Style::Strong => "bold ",
        Style::Emphasis => "italic ",
        Style::Code => "mono ",
        Style::Key => "key ",
    };
    let class = segment.look.map(look_classes).unwrap_or_default() + style + author;
    let (at, text) = (segment.at, segment.text.clone());
    let title = segment.author.map(|(reason, _)| words::reason(reason));
    if segment.highlighted {
        view! { <mark class=class title=title data-at=at>{text}</mark> }.into_any()
    } else {
        view! { <span class=class title=title data-at=at>{text}</span> }.into_any()
    }
}

fn look_classes(look: Look) -> String {
    let classes = [
        look.colour.map(|colour| format!("fg{} ", colour % 8)),
        look.background
            .map(|colour| format!("bg bg{} ", colour % 8)),
        look.bold.then(|| "bold ".to_owned()),
        look.underline.then(|| "underline ".to_owned()),
    ];
    classes.into_iter().flatten().collect()
}

fn gap(gap: &Gap) -> AnyView {
    let app = App::get();
    let unfolded = RwSignal::new(None::<Vec<Part>>);
    let (size, gap) = (gap.size(), StoredValue::new(gap.clone()));
    let unfold = move |_| {
        let question = Unfold(app.sheet.focus.get_untracked(), gap.get_value());
        spawn_local(
            async move { drop(unfolded.try_set(app.or_complain(engine::ask(question).await))) },
        );
    };
    let contents = move || match &*unfolded.read() {
        Some(lines) => parts(lines).into_any(),
        None => {
            view! { <button class="gap" on:click=unfold>"⋯ " {size.clone()}</button> }.into_any()
        }
    };
    contents.into_any()
}
