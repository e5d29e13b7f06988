//! The band above the worksheet: what the logs alone say, by finding and by `meta`.

use crate::state::App;
use groundsheet_desk::queue::{Facet, Slice};
use groundsheet_desk::words::{count, grouped};
use leptos::prelude::*;

#[component]
pub fn Overview() -> impl IntoView {
    let app = App::get();
    let overview = Memo::new(move |_| app.overview());
    let breakdown = move |index: usize| {
        let own = Memo::new(move |_| overview.read().breakdowns.get(index).cloned());
        let facet = Memo::new(move |_| own.read().as_ref().map(|(facet, _)| facet.clone()));
        let title = move || match facet.get() {
            Some(Facet::Meta(key)) => format!(
                "By {key} ({})",
                own.read().as_ref().map_or(0, |(_, slices)| slices.len())
            ),
            _ => {
                let overview = overview.read();
                format!(
                    "Findings in {} of {}",
                    grouped(overview.flagged),
                    count(overview.sessions, "session")
                )
            }
        };
        let slices = move || {
            own.get().map(|(facet, slices)| {
                slices
                    .into_iter()
                    .map(|it| slice(facet.clone(), it))
                    .collect_view()
            })
        };
        view! {
            <div class="breakdown" hidden=move || facet.read().is_none()>
                <h3>{title}</h3>
                <div class="slices">{slices}</div>
            </div>
        }
    };
    view! {
        <section class="overview" aria-label="Overview">
            {[0, 1, 2].map(breakdown)}
            <div class="standing">
                <h3>"Risk"</h3>
                <p class="hint" tabindex="0">{app.scanning.standing}</p>
                <button class="link" hidden=move || !app.has_more_to_learn() on:click=move |_| app.learn_risk_again()>
                    "Learn from the new labels, and reorder"
                </button>
            </div>
            <button class="quiet close" aria-label="Close the overview" on:click=move |_| app.scanning.wants_overview.set(Some(false))>"×"</button>
        </section>
    }
}

fn slice(
    facet: Facet,
    Slice {
        value,
        flagged,
        sessions,
    }: Slice,
) -> AnyView {
    let app = App::get();
    let words = facet.words(&value).to_owned();
    let figure = match facet {
        Facet::Finding => grouped(flagged),
        _ => format!("{} of {}", grouped(flagged), grouped(sessions)),
    };
    let filter = StoredValue::new((facet, value));
    let is_on = move || {
        filter
            .with_value(|(facet, value)| app.list.query.read().filters.get(facet) == Some(value))
            .to_string()
    };
    let toggle = move |_| {
        let (facet, value) = filter.get_value();
        app.toggle_filter(facet, value);
    };
    view! {
        <button class="slice" title=words.clone() aria-pressed=is_on on:click=toggle style=format!("--part:{flagged};--whole:{}", sessions.max(1))>
            <span>{words.clone()}</span> " " <b>{figure}</b>
        </button>
    }
    .into_any()
}
