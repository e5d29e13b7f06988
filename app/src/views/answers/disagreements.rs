//! Where the code judge and a reference differ.

use super::verdict_chip;
use crate::state::App;
use crate::views::widgets::{Select, label_word};
use groundsheet_answers::{Cell, Disagreement, Example, references};
use groundsheet_desk::words::{count, grouped};
use groundsheet_labels::Label;
use leptos::prelude::*;

/// How many more examples of each cell a click brings.
const EXAMPLES: usize = 3;
const NO_REFERENCE: &str = "There is nothing to compare with yet. Label some answers, or add a file \
    of another judge’s verdicts, each with an id, a judge and a verdict.";

#[component]
pub fn Disagreements() -> impl IntoView {
    let app = App::get();
    let rows = app.answers.rows;
    let known = Memo::new(move |_| references(&rows.read(), app.desk.read().log()));
    let (chosen, examples) = (RwSignal::new(String::new()), RwSignal::new(EXAMPLES));
    let reference = Memo::new(move |_| {
        let known = known.read();
        known
            .iter()
            .find(|name| **name == *chosen.read())
            .or(known.first())
            .cloned()
    });
    let select = move || {
        let options: Vec<_> = known
            .get()
            .into_iter()
            .map(|name| (name.clone(), name))
            .collect();
        let value = Signal::derive(move || reference.get().unwrap_or_default());
        (!options.is_empty()).then(|| view! { <Select title="Reference" options value on_change=move |name| chosen.set(name) /> })
    };
    let body = move || {
        let Some(name) = reference.get() else {
            return view! { <p class="hint">{NO_REFERENCE}</p> }.into_any();
        };
        let desk = app.desk.read();
        let found = Disagreement::analyse(&rows.read(), &name, desk.log(), examples.get());
        analysis(&found, examples)
    };
    view! {
        <div class="page disagreements" tabindex="0">
            <div><div class="page-title"><h2>"Disagreements"</h2>{select}</div>{body}</div>
        </div>
    }
}

fn analysis(found: &Disagreement, examples: RwSignal<usize>) -> AnyView {
    let cells = found
        .cells
        .iter()
        .map(|one| cell(one, &found.reference, examples));
    view! { <p>{found.summary()}</p> {matrix(found)} {cells.collect_view()} }.into_any()
}

fn matrix(found: &Disagreement) -> AnyView {
    let row = |(code, counts): (Label, [usize; 5])| {
        let cells = Label::FOR_ANSWERS.into_iter().zip(counts);
        let cells = cells.map(|(theirs, count)| view! { <td class:agreed=code == theirs class:none=count == 0>{grouped(count)}</td> });
        view! { <tr><th scope="row">{label_word(code)}</th>{cells.collect_view()}</tr> }
    };
    view! {
        <table class="verdict-matrix">
            <thead><tr>
                <td class="hint">"Code judge ↓ " {found.reference.clone()} " →"</td>
                {Label::FOR_ANSWERS.map(|label| view! { <th scope="col">{label_word(label)}</th> })}
            </tr></thead>
            <tbody>{Label::FOR_ANSWERS.into_iter().zip(found.matrix).map(row).collect_view()}</tbody>
        </table>
    }
    .into_any()
}

fn cell(cell: &Cell, reference: &str, examples: RwSignal<usize>) -> AnyView {
    let more = (cell.count > cell.examples.len()).then(|| view! {
        <p><button class="link" on:click=move |_| *examples.write() += EXAMPLES>"More examples"</button></p>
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
    let answers = App::get().answers;
    let id = example.id.clone();
    let open = move |_| {
        answers.filter.set(Default::default());
        answers.open_id.set(Some(id.clone()));
        answers.comparing.set(false);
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
