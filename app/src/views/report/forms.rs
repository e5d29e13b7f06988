//! Each topic's settings, and the buttons that save its files.

use super::fields::{Bound, group, menu, number, picks, switch};
use crate::state::App;
use groundsheet_report::{Choices, Format, HUMAN, Settings};
use groundsheet_verifier::Policy;
use groundsheet_worker::questions::{ReportFile, Topic};
use leptos::prelude::*;
use strum::VariantArray;

#[derive(Clone, Copy)]
pub struct Forms {
    pub app: App,
    pub choices: Memo<Choices>,
    pub can_save: Signal<bool>,
}

impl Forms {
    pub fn of(self, topic: Topic) -> Vec<AnyView> {
        match topic {
            Topic::Judges => vec![
                self.ranking(),
                self.trial(),
                group("Governance", [self.limit(), self.clean_outcomes()]),
                self.saves(&[
                    ("Markdown", &[ReportFile::Report(Format::Markdown)]),
                    ("JSON", &[ReportFile::Report(Format::Json)]),
                    ("HTML", &[ReportFile::Report(Format::Html)]),
                ]),
            ],
            Topic::Corpus => vec![
                self.admission(),
                self.exclusions(),
                self.saves(&[
                    (
                        "Corpus and manifest",
                        &[ReportFile::Corpus, ReportFile::Manifest],
                    ),
                    ("Manifest only", &[ReportFile::Manifest]),
                ]),
            ],
            Topic::Sample => vec![
                self.draw(),
                self.saves(&[("Benchmark CSV", &[ReportFile::Benchmark])]),
            ],
        }
    }

    fn ranking(self) -> AnyView {
        let settings = self.app.reporting.settings;
        let judges = self.offer(|choices| &choices.judges);
        let reference = Bound::new(
            move || {
                let named = settings.read().reference.clone();
                named.unwrap_or_else(|| self.choices.read().default_reference.clone())
            },
            move |name| self.change(|it| it.reference = Some(name)),
        );
        let policies = Policy::VARIANTS
            .iter()
            .copied()
            .map(|policy| policy.name().to_owned())
            .collect::<Vec<_>>();
        let policy = Bound::new(
            move || settings.read().policy.name().to_owned(),
            move |name| self.change(|it| it.policy = name.parse().unwrap_or_default()),
        );
        let candidates = self.setting(|it| &mut it.candidates);
        let cost = self.setting(|it| &mut it.false_pass_cost);
        let fields = [
            menu("Reference", Some((HUMAN, "humans")), judges, reference),
            menu("Policy", None, policies.into(), policy),
            picks("Candidates", "all", 0, judges, candidates),
            number("False-pass cost", cost),
        ];
        group("Ranking", fields)
    }

    fn trial(self) -> AnyView {
        let settings = self.app.reporting.settings;
        let arms = Bound::new(
            move || match &settings.read().arms[..] {
                [] => self.choices.read().arms_used.clone(),
                arms => arms.iter().map(ToString::to_string).collect(),
            },
            move |arms| {
                self.change(|it| it.arms = arms.iter().flat_map(|arm| arm.parse()).collect())
            },
        );
        let fields = [
            picks("Arms", "Add…", 2, self.offer(|choices| &choices.arms), arms),
            number("Margin, points", self.setting(|it| &mut it.margin_points)),
        ];
        group("A/B", fields)
    }

    fn admission(self) -> AnyView {
        let corpus = self.app.reporting.corpus;
        let judges = self.offer(|choices| &choices.judges);
        let judge = Bound::new(
            move || corpus.read().judge.clone().unwrap_or_default(),
            move |name| corpus.write().judge = Some(name).filter(|name| !name.is_empty()),
        );
        let unvalidated = Bound::field(corpus, |it| &mut it.allow_unvalidated);
        let unreadable = Bound::field(corpus, |it| &mut it.allow_unreadable);
        let unreadable = switch("Allow unreadable input", unreadable);
        let all_read = move || !self.choices.read().has_unreadable_input;
        let fields = [
            menu("Judge", Some(("", "automatic")), judges, judge),
            self.limit(),
            switch("Allow an unvalidated judge", unvalidated),
            view! { <div hidden=all_read>{unreadable}</div> }.into_any(),
        ];
        group("Who admits", fields)
    }

    fn exclusions(self) -> AnyView {
        let corpus = self.app.reporting.corpus;
        let sources = Bound::field(corpus, |it| &mut it.without_sources);
        let skills = Bound::field(corpus, |it| &mut it.without_skills);
        let fields = [
            picks("Sources", "Add…", 0, self.offer(|it| &it.sources), sources),
            picks("Skills", "Add…", 0, self.offer(|it| &it.skills), skills),
        ];
        group("Leave out", fields)
    }

    fn draw(self) -> AnyView {
        let sample = self.app.reporting.sample;
        let adversarial = Bound::new(
            move || sample.read().adversarial_rows(),
            move |rows| sample.write().adversarial = Some(rows),
        );
        let fields = [
            number("Rows", Bound::field(sample, |it| &mut it.size)),
            number("Adversarial rows", adversarial),
            number("Seed", Bound::field(sample, |it| &mut it.seed)),
            self.clean_outcomes(),
        ];
        group("Draw", fields)
    }

    fn limit(self) -> AnyView {
        let limit = self.setting(|it| &mut it.limit_percent);
        number("Validation limit, %", limit)
    }

    fn clean_outcomes(self) -> AnyView {
        let clean = self.setting(|it| &mut it.clean_outcomes);
        picks(
            "Also clean",
            "Add…",
            0,
            self.offer(|it| &it.outcomes),
            clean,
        )
    }

    fn saves(self, buttons: &[(&'static str, &'static [ReportFile])]) -> AnyView {
        let button = |&(title, files): &(&'static str, &'static [ReportFile])| {
            let save = move |_| files.iter().for_each(|&it| self.app.save_from_report(it));
            view! { <button disabled=move || !self.can_save.get() on:click=save>{title}</button> }
        };
        let buttons = buttons.iter().map(button).collect_view();
        group(
            "Save",
            [view! { <div class="buttons">{buttons}</div> }.into_any()],
        )
    }

    fn change(self, change: impl FnOnce(&mut Settings)) {
        self.app.change_settings(|study| change(&mut study.report));
    }

    fn setting<V: Clone + Send + Sync>(self, field: fn(&mut Settings) -> &mut V) -> Bound<V> {
        Bound::new(
            move || field(&mut self.app.reporting.settings.get()).clone(),
            move |value| self.change(|settings| *field(settings) = value),
        )
    }

    fn offer(self, names: fn(&Choices) -> &Vec<String>) -> Signal<Vec<String>> {
        Memo::new(move |_| names(&self.choices.read()).clone()).into()
    }
}
