//! What the user says that a tool is.

use crate::state::App;
use groundsheet_verifier::ToolKind;
use leptos::prelude::*;

/// The question under a hold that an unknown tool caused.
pub fn declare(name: String) -> AnyView {
    let app = App::get();
    let answer = |title: &'static str, kind: ToolKind| {
        let name = name.clone();
        view! { <button on:click=move |_| app.declare_tool(name.clone(), kind)>{title}</button> }
    };
    view! {
        <div class="declare">
            <p class="hint">"Who answers when the agent calls " <code>{name.clone()}</code> "?"</p>
            <div class="buttons">{answer("A real system", ToolKind::Environment)} {answer("A model", ToolKind::Model)}</div>
        </div>
    }
    .into_any()
}

/// Every declared tool, with a way to take it back.
pub fn declared() -> AnyView {
    let app = App::get();
    let row = move |(name, kind): (String, ToolKind)| {
        let label = format!("Forget {name}");
        view! {
            <div class="file">
                <code>{name.clone()}</code>
                <span class="hint">"Declared to be " {kind.in_words()}</span>
                <button class="quiet" aria-label=label on:click=move |_| app.declare_tool(name.clone(), ToolKind::Unknown)>"Forget"</button>
            </div>
        }
    };
    let list = move || {
        let mut tools = app.contents.read().gate.tools.clone();
        tools.retain(|_, kind| *kind != ToolKind::Unknown);
        (!tools.is_empty()).then(|| view! { <h3>"Tools"</h3><div class="card-list">{tools.into_iter().map(row).collect_view()}</div> })
    };
    list.into_any()
}
