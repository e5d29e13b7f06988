//! One step: what was said, typed and returned.

use super::lines::parts;
use crate::browser::selection::field_name;
use groundsheet_desk::sheet::{Part, StepView};
use groundsheet_verifier::Field;
use leptos::prelude::*;

pub fn step(step: &StepView) -> AnyView {
    let number = step.number;
    let text = |field: Field, title: Option<&'static str>, lines: &[Part]| {
        (!lines.is_empty()).then(|| {
            view! {
                <div class="text" data-field=field_name(field)>
                    {title.map(|title| view! { <p class="speaker">{title}</p> })}
                    {parts(number, field, lines)}
                </div>
            }
        })
    };
    let heading = match (step.heading.clone(), step.heading_highlighted) {
        (heading, true) => view! { <mark data-at="0">{heading}</mark> }.into_any(),
        (heading, false) => view! { <span data-at="0">{heading}</span> }.into_any(),
    };
    let exit = step
        .exit_code
        .filter(|&code| code != 0)
        .map(|code| view! { <span class="chip bad">"exit " {code}</span> });
    let ran = !(step.heading.is_empty() && step.command.is_empty() && step.output.is_empty());
    view! {
        <div class="step" data-step=number>
            {text(Field::User, Some("The user said"), &step.user)}
            {text(Field::Prose, Some("The agent said"), &step.prose)}
            {ran.then(|| view! {
                <div class="command">
                    <span class="step-number" title="Step">{number}</span>
                    <code data-field=field_name(Field::Command)>{heading}</code>
                    {exit}
                </div>
                {text(Field::Command, None, &step.command)}
                {text(Field::Output, None, &step.output)}
                {step.output.is_empty().then(|| view! { <p class="no-output">"no output"</p> })}
            })}
            {text(Field::After, Some("Said afterwards"), &step.after)}
        </div>
    }
    .into_any()
}
