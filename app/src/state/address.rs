//! Keeps the address and the page in step, so that a link or Back leads to the same view.

use super::{App, Tab};
use gloo::events::EventListener;
use groundsheet_desk::address::{Address, Source};
use groundsheet_desk::queue::BlindMode;
use leptos::prelude::*;
use leptos::task::spawn_local;
use strum::VariantArray;
use wasm_bindgen::JsValue;

impl App {
    pub(super) fn follow_address(self) {
        let written = StoredValue::new(Address::default());
        self.arrive(written);
        EventListener::new(&window(), "hashchange", move |_| self.arrive(written)).forget();
        Effect::new(move || {
            let address = self.address();
            if self.ready.get() && written.with_value(|written| *written != address) {
                write(
                    &address,
                    written.with_value(|written| written.is_step_to(&address)),
                );
                written.set_value(address);
            }
        });
    }

    fn arrive(self, written: StoredValue<Address>) {
        let (mut address, arrival) =
            Address::parse(&window().location().hash().unwrap_or_default());
        let ready = self.ready.get_untracked();
        if ready && address.source == Source::Unnamed && self.study.read_untracked().is_some() {
            address.source = self.source.get_untracked();
        }
        write(&address, false);
        written.set_value(address.clone());
        if let Some(rater) = &arrival.rater {
            self.set_rater(rater);
        }
        self.starts_blind.set(arrival.blind == Some(BlindMode::All));
        if !ready || *self.source.read_untracked() != address.source {
            let opening = self.open(address.source, arrival.blind);
            spawn_local(opening);
        } else if let Some(mode) = arrival.blind {
            self.set_blind_mode(mode);
        }
        let named = |tab: &Tab| Some(tab.title().to_lowercase()) == address.view;
        self.tab.set(
            Tab::VARIANTS
                .iter()
                .copied()
                .find(named)
                .unwrap_or_default(),
        );
        self.list.subset.set(None);
        self.list.query.set(address.query);
        self.list.policy.set(address.policy);
        self.list.open_id.set(address.session);
        self.follow_tab();
    }

    fn address(self) -> Address {
        let tab = Some(self.tab.get()).filter(|&tab| tab != Tab::default());
        Address {
            source: self.source.get(),
            view: tab.map(|tab| tab.title().to_lowercase()),
            session: self.list.open_id.get().map(|id| self.shown_id(&id)),
            query: self.list.query.get(),
            policy: self.list.policy.get(),
        }
    }
}

fn write(address: &Address, as_new_step: bool) {
    let Ok(history) = window().history() else {
        return;
    };
    let fragment = address.fragment();
    // Browsers refuse a burst of writes, as from a held key; the next one catches up.
    let _ = if as_new_step {
        history.push_state_with_url(&JsValue::NULL, "", Some(&fragment))
    } else {
        history.replace_state_with_url(&JsValue::NULL, "", Some(&fragment))
    };
}
