//! Where the code judge and a reference differ.

use super::verdict_chip;
use crate::state::App;
use crate::views::widgets::Select;
use groundsheet_answers::{Cell, Disagreement, Example};
use groundsheet_desk::words::{self, count, grouped};
use groundsheet_labels::Label;
use groundsheet_worker::questions::Comparison;
use leptos::prelude::*;

const NO_REFERENCE: &str = "There is nothing to compare with yet. Label some answers, or add a file \
    of another judge’s verdicts, each with an id, a judge and a verdict.";

#[component]
pub fn Disagreements() -> impl IntoView {
    let answers = App::get().answers;
    let references = Memo::new(move |_| Some(answers.comparison.get()??.references));
    let select = move || {
        let options = Vec::from_iter(
            references
                .get()?
                .into_iter()
                .map(|name| (name.clone(), name)),
        );
        let shown = move || Some(answers.comparison.get()??.found.reference);
        let value = Signal::derive(move || shown().unwrap_or_default());
        Some(
            view! { <Select title="Reference" options value on_change=move |name| answers.reference.set(name) /> },
        )
    };
    let body = move || {
        Some(match answers.comparison.get()? {
            Some(Comparison { found, .. }) => analysis(&found),
            None => view! { <p class="hint">{NO_REFERENCE}</p> }.into_any(),
        })
    };
    view! {
        <div class="page disagreements" tabindex="0">
            <div><div class="page-title"><h2>"Where the code judge disagrees"</h2>{select}</div>{body}</div>
        </div>
    }
}

fn analysis(found: &Disagreement) -> AnyView {
    let cells = found.cells.iter().map(|one| cell(one, &found.reference));
    view! { <p>{found.summary()}</p> {matrix(found)} {cells.collect_view()} }.into_any()
}

fn matrix(found: &Disagreement) -> AnyView {
    let app = App::get();
    let cell = |code: Label, theirs: Label, number: usize| {
        let reference = found.reference.clone();
        let name = format!(
            "{}: code judge {}, {reference} {}",
            count(number, "answer"),
            words::label(code),
            words::label(theirs)
        );
        let open = move |_| app.open_answer_cell(reference.clone(), code, theirs);
        let figure = match number {
            0 => "0".into_any(),
            _ => view! { <button class="link" aria-label=name on:click=open>{grouped(number)}</button> }.into_any(),
        };
        let is_undecided = [code, theirs].contains(&Label::JudgeError);
        view! { <td class:agreed=code == theirs && !is_undecided class:undecided=is_undecided class:none=number == 0>{figure}</td> }
    };
    let row = |(code, counts): (Label, [usize; 5])| {
        let cells = Label::FOR_ANSWERS.into_iter().zip(counts);
        let cells = cells.map(|(theirs, number)| cell(code, theirs, number));
        view! { <tr><th scope="row">{words::label(code)}</th>{cells.collect_view()}</tr> }
    };
    view! {
        <table class="verdict-matrix">
            <thead><tr>
                <td class="hint">"Code judge ↓ " {found.reference.clone()} " →"</td>
                {Label::FOR_ANSWERS.map(|label| view! { <th scope="col">{words::label(label)}</th> })}
            </tr></thead>
            <tbody>{Label::FOR_ANSWERS.into_iter().zip(found.matrix).map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

fn cell(cell: &Cell, reference: &str) -> AnyView {
    let more_examples = App::get().answers.more_examples;
    let more = (cell.count > cell.examples.len()).then(|| view! {
        <p><button class="link" on:click=move |_| *more_examples.write() += 1>"More examples"</button></p>
    });
    view! {
        <section class="dispute">
            <h3 class="cell-title">
                <b>{count(cell.count, "answer")}</b>
                <span>"code judge " {verdict_chip(cell.code)}</span>
                <span>{reference.to_owned()} " " {verdict_chip(cell.reference)}</span>
            </h3>
            <p class="hint">"Rules: " {cell.rule_summary()}</p>
            {cell.examples.iter().map(|one| example(one.clone(), reference)).collect_view()}
            {more}
        </section>
    }
    .into_any()
}

fn example(example: Example, reference: &str) -> AnyView {
    let (app, id) = (App::get(), example.id.clone());
    let open = move |_| {
        if let Some(position) = app.desk.with_untracked(|desk| desk.position(&id)) {
            app.list.clear_filters();
            app.go_to_row(position);
        }
    };
    let fields = [
        ("Question", example.question),
        ("Answer", example.answer),
        ("Code judge", example.code_rationale),
        (reference, example.reference_rationale),
    ];
    let fields = fields.into_iter().filter(|(_, text)| !text.is_empty());
    let fields = fields.map(|(name, text)| view! { <dt>{name.to_owned()}</dt><dd>{text}</dd> });
    view! {
        <div class="example"><button class="link" on:click=open>{example.id}</button><dl>{fields.collect_view()}</dl></div>
    }
    .into_any()
}
