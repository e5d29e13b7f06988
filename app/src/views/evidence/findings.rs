//! What the log alone says of the open session: its findings and its risk.

use crate::browser::engine;
use crate::state::App;
use crate::views::widgets;
use groundsheet_desk::sheet::Worksheet;
use groundsheet_verifier::Finding;
use groundsheet_worker::questions::GetDrivers;
use leptos::prelude::*;
use leptos::task::spawn_local;

pub fn findings(worksheet: &Worksheet) -> AnyView {
    let app = App::get();
    let Some(position) = app.desk.read_untracked().position(&worksheet.id) else {
        return ().into_any();
    };
    let holds = worksheet.judges().iter().flat_map(|judge| &judge.holds);
    let already_said = Vec::from_iter(holds.map(|cause| cause.sentence.clone()));
    let findings = Memo::new(move |_| {
        let mut findings = app.desk.read().findings(position).to_vec();
        findings.retain(|finding| !already_said.contains(&finding.sentence));
        findings
    });
    let risk = Memo::new(move |_| app.desk.read().learnt_risk(position));
    let list = move || {
        let findings = findings.get();
        (!findings.is_empty()).then(|| view! { <h3>"Findings"</h3> <ul>{findings.into_iter().map(finding).collect_view()}</ul> })
    };
    view! { <section class="findings">{list} {move || risk.get().map(|risk| risk_line(position, risk))}</section> }.into_any()
}

fn finding(
    Finding {
        kind,
        step,
        sentence,
        ..
    }: Finding,
) -> impl IntoView {
    let app = App::get();
    let opens = |step: usize| view! { <button class="link" on:click=move |_| app.jump_to(step, None)>{format!("Step {step}")}</button> };
    view! { <li><b>{kind.title()}</b> {step.map(opens)} <p>{widgets::sentence(&sentence)}</p></li> }
}

fn risk_line(position: usize, risk: f32) -> impl IntoView {
    let drivers = RwSignal::new(String::new());
    spawn_local(async move {
        drivers.try_set(
            engine::ask(GetDrivers { position })
                .await
                .unwrap_or_default(),
        );
    });
    view! { <p class="risk" title=App::get().scanning.standing><b>{format!("Risk {risk:.2}")}</b> " " {drivers}</p> }
}
