//! The controls of the settings forms.

use crate::views::widgets::{Select, Switch};
use leptos::prelude::*;
use std::str::FromStr;
use web_sys::{HtmlInputElement, HtmlSelectElement};

/// A value to show, and the way to change it.
pub struct Bound<V: Send + Sync + 'static> {
    pub value: Signal<V>,
    pub set: Callback<(V,)>,
}

impl<V: Clone + Send + Sync + 'static> Bound<V> {
    pub fn new(
        get: impl Fn() -> V + Send + Sync + 'static,
        set: impl Fn(V) + Send + Sync + 'static,
    ) -> Self {
        Self {
            value: Signal::derive(get),
            set: set.into(),
        }
    }
}

/// Text that is not such a number puts the field back to its value.
pub fn number<V>(title: &'static str, Bound { value, set }: Bound<V>) -> AnyView
where
    V: FromStr + ToString + Send + Sync + 'static,
{
    let shown = move || value.read().to_string();
    let change = move |event| {
        let input: HtmlInputElement = event_target(&event);
        match input.value().parse() {
            Ok(number) if input.value_as_number().is_finite() => set.run((number,)),
            _ => input.set_value(&untrack(shown)),
        }
    };
    view! {
        <label class="choice">
            <span>{title}</span>
            <input type="number" min="0" step="any" prop:value=shown on:change=change />
        </label>
    }
    .into_any()
}

pub fn switch(title: &'static str, Bound { value, set }: Bound<bool>) -> AnyView {
    view! { <Switch title on=value on_change=set /> }.into_any()
}

/// One of the `offered` names, or of the `special` values, which have words of their own.
pub fn menu(
    title: &'static str,
    special: &'static [(&'static str, &'static str)],
    offered: Signal<Vec<String>>,
    Bound { value, set }: Bound<String>,
) -> AnyView {
    let select = move || {
        let special = special
            .iter()
            .map(|&(key, words)| (key.to_owned(), words.to_owned()));
        let names = offered.get().into_iter().map(|name| (name.clone(), name));
        let options = special.chain(names).collect();
        view! { <Select title options value on_change=set /> }
    };
    select.into_any()
}

/// A list of names: a menu adds one, and each can be removed, down to the `least` that must stay.
pub fn picks(
    title: &'static str,
    prompt: &'static str,
    least: usize,
    offered: Signal<Vec<String>>,
    Bound { value: picked, set }: Bound<Vec<String>>,
) -> AnyView {
    let add = move |event| {
        let menu: HtmlSelectElement = event_target(&event);
        let names = [picked.get_untracked(), vec![menu.value()]].concat();
        menu.set_selected_index(0);
        set.run((names,));
    };
    let options = move || {
        let unpicked = offered
            .get()
            .into_iter()
            .filter(move |name| !picked.read().contains(name));
        unpicked
            .map(|name| view! { <option value=name.clone()>{name.clone()}</option> })
            .collect_view()
    };
    let chip = move |name: String| {
        let (label, text) = (format!("Remove {name}"), name.clone());
        let remove = move |_| {
            set.run((picked
                .get_untracked()
                .into_iter()
                .filter(|it| *it != name)
                .collect(),))
        };
        let must_stay = move || picked.read().len() <= least;
        view! { <button class="chip plain" aria-label=label disabled=must_stay on:click=remove>{text}</button> }
    };
    view! {
        <label class="choice">
            <span>{title}</span>
            <select disabled=move || offered.read().is_empty() on:change=add>
                <option value="">{prompt}</option>
                {options}
            </select>
        </label>
        <div class="report-picks">{move || picked.get().into_iter().map(chip).collect_view()}</div>
    }
    .into_any()
}

pub fn group(title: &'static str, fields: impl Into<Vec<AnyView>>) -> AnyView {
    view! { <fieldset><legend>{title}</legend>{fields.into()}</fieldset> }.into_any()
}
