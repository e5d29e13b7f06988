//! What the queue lists, in which order, and how much of it is blind.

use crate::state::App;
use crate::views::widgets::{Select, Switch};
use groundsheet_desk::queue::{BlindMode, Facet, Kind, Round, Sort};
use groundsheet_desk::words::grouped;
use leptos::prelude::*;
use strum::VariantArray;

const RELABEL_PERCENTS: [usize; 4] = [10, 20, 50, 100];
/// A column with more values than this is typed into, not chosen from.
const MOST_CHOICES: usize = 200;

#[component]
pub fn FilterPanel() -> impl IntoView {
    let app = App::get();
    let query = app.list.query;
    let choices = Memo::new(move |_| app.filter_choices());
    let facets = Memo::new(move |_| {
        choices
            .read()
            .iter()
            .map(|(facet, _)| facet.clone())
            .collect::<Vec<_>>()
    });
    let sorts = Memo::new(move |_| {
        app.desk
            .read()
            .sort_choices()
            .iter()
            .map(|sort| (sort.name(), sort.words()))
            .collect()
    });
    let sort = move || {
        view! {
            <Select
                title="Order" options=sorts.get() value=Signal::derive(move || query.read().sort.name())
                on_change=move |name: String| query.write().sort = Sort::from_name(&name)
            />
        }
    };
    let filter = move |facet: Facet| {
        let facet = StoredValue::new(facet);
        let values = Memo::new(move |_| {
            let choices = choices.read();
            let own = choices
                .iter()
                .find(|(known, _)| *known == *facet.read_value());
            own.map(|(_, values)| values.clone()).unwrap_or_default()
        });
        move || view! { <Filter facet=facet.get_value() values=values.get() /> }
    };
    let lists_sessions = move || app.desk.read().listed() == Kind::Session;
    view! {
        <div class="filters">
            {sort}
            <Show when=lists_sessions>
                <Switch title="Overview of findings" on=Signal::derive(move || app.shows_overview()) on_change=move |on: bool| app.scanning.wants_overview.set(Some(on)) />
            </Show>
            <For each=move || facets.get() key=Facet::clone children=filter />
            <hr />
            <Settings />
        </div>
    }
}

#[component]
fn Filter(facet: Facet, values: Vec<(String, usize)>) -> impl IntoView {
    let query = App::get().list.query;
    let title = facet.title().to_owned();
    let named = values.iter().map(|(value, sessions)| {
        (
            value.clone(),
            format!("{} ({})", facet.words(value), grouped(*sessions)),
        )
    });
    let options: Vec<_> = [(String::new(), "Any".to_owned())]
        .into_iter()
        .chain(named)
        .collect();
    let facet = StoredValue::new(facet);
    let value = Signal::derive(move || {
        query
            .read()
            .filters
            .get(&facet.read_value())
            .cloned()
            .unwrap_or_default()
    });
    let choose = move |value: String| {
        let filters = &mut query.write().filters;
        if value.is_empty() {
            filters.remove(&facet.read_value())
        } else {
            filters.insert(facet.get_value(), value)
        };
    };
    if options.len() <= MOST_CHOICES {
        return view! { <Select title options value on_change=choose /> }.into_any();
    }
    view! {
        <label class="choice"><span>{title}</span><input placeholder="Any" prop:value=value on:change=move |event| choose(event_target_value(&event)) /></label>
    }
    .into_any()
}

#[component]
fn Settings() -> impl IntoView {
    let app = App::get();
    let record = move || app.study.get().unwrap_or_default();
    let modes = BlindMode::VARIANTS
        .iter()
        .copied()
        .map(|mode| {
            let words = match mode {
                BlindMode::Some => "Hard and decoys",
                BlindMode::All => "All sessions",
                BlindMode::None => "None",
            };
            (mode.name().to_owned(), words.to_owned())
        })
        .collect();
    let relabels = RELABEL_PERCENTS
        .map(|percent| (percent.to_string(), format!("Relabel {percent}% of mine")));
    let rounds = [(String::new(), "First round".to_owned())]
        .into_iter()
        .chain(relabels)
        .collect();
    let round = Signal::derive(move || match app.desk.read().round() {
        Round::First => String::new(),
        Round::Relabel { percent, .. } => percent.to_string(),
    });
    // Answers are all blind or none, by a switch of their own.
    let blind = (app.desk.read_untracked().listed() == Kind::Session).then(|| view! {
        <Select
            title="Blind" options=modes value=Signal::derive(move || app.desk.read().blind_mode().name().to_owned())
            on_change=move |name: String| app.set_blind_mode(BlindMode::from_name(&name).unwrap_or_default())
        />
    });
    view! {
        {blind}
        <Select
            title="Round" options=rounds value=round
            on_change=move |percent: String| app.set_round(percent.parse().ok())
        />
        <Switch
            title="Move on after a label" on=Signal::derive(move || !record().stay)
            on_change=move |moves: bool| app.change_settings(|record| record.stay = !moves)
        />
    }
}

/// Whatever narrows the list stays in sight, and comes off with a click.
#[component]
pub fn ActiveFilters() -> impl IntoView {
    let app = App::get();
    let list = app.list;
    let removable = |text: String, remove: Box<dyn Fn() + Send + Sync>| {
        view! { <button class="chip removable" title="Remove" on:click=move |_| remove()><span>{text}</span></button> }
    };
    let round = Memo::new(move |_| app.desk.read().round());
    let chips = move || {
        let relabel = (round.get() != Round::First).then(|| {
            removable(
                "Relabel round".to_owned(),
                Box::new(move || app.set_round(None)),
            )
        });
        let subset = list.subset.read().as_ref().map(|subset| {
            removable(
                subset.title.clone(),
                Box::new(move || list.subset.set(None)),
            )
        });
        let filters = list.query.get().filters.into_iter().map(|(facet, value)| {
            let text = format!("{}: {}", facet.title(), facet.words(&value));
            removable(
                text,
                Box::new(move || drop(list.query.write().filters.remove(&facet))),
            )
        });
        relabel
            .into_iter()
            .chain(subset)
            .chain(filters)
            .collect_view()
    };
    view! { <div class="active-filters">{chips}</div> }
}
