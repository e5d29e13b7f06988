//! One step: what was said, typed and returned.

use super::lines::parts;
use super::map::beat_chip;
use crate::state::App;
use groundsheet_desk::sheet::{BeatKind, Part, Passage, Speaker, StepView};
use groundsheet_desk::words;
use groundsheet_verifier::Field;
use leptos::prelude::*;

pub fn step(step: &StepView) -> AnyView {
    let (app, number) = (App::get(), step.number);
    let text = |field: Field, lines: &[Part]| {
        (!lines.is_empty())
            .then(|| view! { <div class="text" data-field=field.name()>{parts(lines)}</div> })
    };
    let heading = match (step.heading.clone(), step.heading_highlighted) {
        (heading, true) => view! { <mark data-at="0">{heading}</mark> }.into_any(),
        (heading, false) => view! { <span data-at="0">{heading}</span> }.into_any(),
    };
    let exit = step
        .exit_code
        .filter(|&code| code != 0)
        .map(|code| view! { <span class="chip bad">"exit " {code}</span> });
    let beats = move || {
        let worksheet = app.sheet.worksheet.get()?;
        let telling = worksheet
            .map
            .beats_at(number)
            .filter(|beat| beat.kind != BeatKind::Ran);
        Some(telling.map(beat_chip).collect_view())
    };
    let ran = !(step.heading.is_empty() && step.command.is_empty() && step.output.is_empty());
    view! {
        <div class="step" data-step=number>
            {step.before.iter().map(passage).collect_view()}
            {ran.then(|| view! {
                <div class="command">
                    <span class="step-number" title="Step">{number}</span>
                    <code data-field=Field::Command.name()>{heading}</code>
                    <span class="beats">{beats} {exit}</span>
                </div>
                {text(Field::Command, &step.command)}
                {text(Field::Output, &step.output)}
                {step.output.is_empty().then(|| view! { <p class="no-output">"no output"</p> })}
            })}
            {step.after.iter().map(passage).collect_view()}
        </div>
    }
    .into_any()
}

fn passage(passage: &Passage) -> AnyView {
    let class = match passage.speaker {
        _ if passage.is_verbatim => "said verbatim",
        Speaker::User => "said by-user",
        Speaker::Thinking | Speaker::Harness => "said aside-words",
        Speaker::Agent | Speaker::Unknown | Speaker::Submission => "said",
    };
    view! {
        <div class=class class:final=passage.is_answer data-field=passage.source.field().map(Field::name)>
            <p class="speaker">{words::speaker(passage.speaker)}</p>
            {parts(&passage.parts)}
        </div>
    }
    .into_any()
}
