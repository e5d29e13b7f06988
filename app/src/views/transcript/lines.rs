//! Lines of a transcript. All of its text goes into text nodes.

use crate::browser::engine;
use crate::state::App;
use groundsheet_desk::sheet::{Gap, Line, Look, Part, Segment};
use groundsheet_desk::words::{self, count};
use groundsheet_verifier::{Field, Reason};
use groundsheet_worker::questions::{TextRange, Unfold};
use leptos::prelude::*;
use leptos::task::spawn_local;

pub fn parts(step: usize, field: Field, parts: &[Part]) -> Vec<AnyView> {
    let draw = |part: &Part| match part {
        Part::Line(text) => line(text),
        Part::Gap(hidden) => gap(step, field, hidden),
    };
    parts.iter().map(draw).collect()
}

fn line(line: &Line) -> AnyView {
    // Most lines are one plain run, which needs no element of its own.
    if let [
        only @ Segment {
            look: None,
            author: None,
            highlighted: false,
            ..
        },
    ] = line.segments.as_slice()
    {
        return view! { <div class="line" data-n=line.number data-at=only.at>{only.text.clone()}</div> }.into_any();
    }
    let cited = line.segments.iter().any(|segment| segment.highlighted);
    let author = line
        .segments
        .iter()
        .rev()
        .find_map(|segment| segment.author);
    view! {
        <div class="line" class:cited=cited data-n=line.number>
            {line.segments.iter().map(segment).collect_view()}
            {author.filter(|_| cited).map(byline)}
        </div>
    }
    .into_any()
}

fn byline((reason, typed_at): (Reason, Option<usize>)) -> impl IntoView {
    let step = typed_at
        .map(|step| format!(", step {step}"))
        .unwrap_or_default();
    view! { <span class="byline">{format!("◂ {}{step}", words::reason(reason).to_lowercase())}</span> }
}

fn segment(segment: &Segment) -> AnyView {
    let author = match segment.author {
        Some((Reason::HarnessText, _)) => "harness",
        Some(_) => "own",
        None => "",
    };
    let class = segment.look.map(look_classes).unwrap_or_default() + author;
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

fn gap(step: usize, field: Field, gap: &Gap) -> AnyView {
    let app = App::get();
    let unfolded = RwSignal::new(None::<Vec<Part>>);
    let range = StoredValue::new(TextRange {
        step,
        field,
        bytes: gap.bytes.clone(),
    });
    let size = if gap.lines > 1 {
        count(gap.lines, "more line")
    } else {
        count(gap.bytes.len(), "more byte")
    };
    let unfold = move |_| {
        let question = Unfold(app.sheet.focus.get_untracked(), range.get_value());
        spawn_local(
            async move { drop(unfolded.try_set(app.or_complain(engine::ask(question).await))) },
        );
    };
    let contents = move || match &*unfolded.read() {
        Some(lines) => parts(step, field, lines).into_any(),
        None => {
            view! { <button class="gap" on:click=unfold>"⋯ " {size.clone()}</button> }.into_any()
        }
    };
    contents.into_any()
}
