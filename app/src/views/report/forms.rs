//! Each topic's settings, and the buttons that save its files.

use super::fields::{Bound, group, menu, number, picks, switch};
use crate::state::App;
use groundsheet_exchange::CorpusFormat;
use groundsheet_report::{Choices, Format, HUMAN, OUTCOME};
use groundsheet_verifier::{Hold, Policy};
use groundsheet_worker::questions::{ReportFile, ReportSettings, Topic};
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
                self.audit(),
                self.saves(&[
                    (
                        "Chat messages and manifest",
                        &[
                            ReportFile::Corpus(CorpusFormat::Messages),
                            ReportFile::Manifest,
                        ],
                    ),
                    (
                        "Sessions and manifest",
                        &[
                            ReportFile::Corpus(CorpusFormat::Sessions),
                            ReportFile::Manifest,
                        ],
                    ),
                    ("Manifest only", &[ReportFile::Manifest]),
                    ("Audit CSV", &[ReportFile::Audit]),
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
                let named = settings.read().judges.reference.clone();
                named.unwrap_or_else(|| self.choices.read().default_reference.clone())
            },
            move |name| self.change(|it| it.judges.reference = Some(name)),
        );
        let policies = Policy::VARIANTS
            .iter()
            .copied()
            .map(|policy| policy.name().to_owned())
            .collect::<Vec<_>>();
        let policy = Bound::new(
            move || settings.read().judges.policy.name().to_owned(),
            move |name| self.change(|it| it.judges.policy = name.parse().unwrap_or_default()),
        );
        let candidates = self.setting(|it| &mut it.judges.candidates);
        let cost = self.setting(|it| &mut it.judges.false_pass_cost);
        let fields = [
            menu(
                "Reference",
                &[(HUMAN, "humans"), (OUTCOME, "outcomes")],
                judges,
                reference,
            ),
            menu("Policy", &[], policies.into(), policy),
            picks("Candidates", "all", 0, judges, candidates),
            number("False-pass cost", cost),
        ];
        group("Ranking", fields)
    }

    fn trial(self) -> AnyView {
        let settings = self.app.reporting.settings;
        let arms = Bound::new(
            move || match &settings.read().judges.arms[..] {
                [] => self.choices.read().arms_used.clone(),
                arms => arms.iter().map(ToString::to_string).collect(),
            },
            move |arms| {
                self.change(|it| it.judges.arms = arms.iter().flat_map(|arm| arm.parse()).collect())
            },
        );
        let fields = [
            picks("Arms", "Add…", 2, self.offer(|choices| &choices.arms), arms),
            number(
                "Margin, points",
                self.setting(|it| &mut it.judges.margin_points),
            ),
        ];
        group("A/B", fields)
    }

    fn admission(self) -> AnyView {
        let (settings, allowed) = (
            self.app.reporting.settings,
            self.app.reporting.allow_unreadable,
        );
        let judges = self.offer(|choices| &choices.judges);
        let judge = Bound::new(
            move || settings.read().corpus.judge.clone().unwrap_or_default(),
            move |name| {
                self.change(|it| it.corpus.judge = Some(name).filter(|name| !name.is_empty()))
            },
        );
        let unvalidated = self.setting(|it| &mut it.corpus.allow_unvalidated);
        let unreadable = Bound::new(move || allowed.get(), move |on| allowed.set(on));
        let unreadable = switch("Allow unreadable input", unreadable);
        let all_read = move || !self.choices.read().has_unreadable_input;
        let fields = [
            menu("Judge", &[("", "automatic")], judges, judge),
            self.limit(),
            self.released_holds(),
            switch("Allow an unvalidated judge", unvalidated),
            view! { <div hidden=all_read>{unreadable}</div> }.into_any(),
        ];
        group("Who admits", fields)
    }

    fn released_holds(self) -> AnyView {
        let names = |holds: &[Hold]| Vec::from_iter(holds.iter().map(|it| it.name().to_owned()));
        let released = Bound::new(
            move || names(&self.app.reporting.settings.read().corpus.released),
            move |names| {
                self.change(|it| {
                    it.corpus.released = names.iter().flat_map(|name| name.parse()).collect()
                })
            },
        );
        picks(
            "Release holds",
            "Add…",
            0,
            names(Hold::VARIANTS).into(),
            released,
        )
    }

    fn audit(self) -> AnyView {
        let fields = [
            number("Sessions to draw", self.setting(|it| &mut it.audit.size)),
            number("Seed", self.setting(|it| &mut it.audit.seed)),
        ];
        group("Audit", fields)
    }

    fn exclusions(self) -> AnyView {
        let sources = self.setting(|it| &mut it.corpus.without_sources);
        let skills = self.setting(|it| &mut it.corpus.without_skills);
        let fields = [
            picks("Sources", "Add…", 0, self.offer(|it| &it.sources), sources),
            picks("Skills", "Add…", 0, self.offer(|it| &it.skills), skills),
        ];
        group("Leave out", fields)
    }

    fn draw(self) -> AnyView {
        let settings = self.app.reporting.settings;
        let adversarial = Bound::new(
            move || settings.read().sample.adversarial_rows(),
            move |rows| self.change(|it| it.sample.adversarial = Some(rows)),
        );
        let fields = [
            number("Rows", self.setting(|it| &mut it.sample.size)),
            number("Adversarial rows", adversarial),
            menu(
                "Spread over",
                &[("", "Skill")],
                self.offer(|it| &it.meta_keys),
                self.setting(|it| &mut it.sample.spread_over),
            ),
            number("Seed", self.setting(|it| &mut it.sample.seed)),
            self.clean_outcomes(),
        ];
        group("Draw", fields)
    }

    fn limit(self) -> AnyView {
        let limit = self.setting(|it| &mut it.judges.limit_percent);
        number("Validation limit, %", limit)
    }

    fn clean_outcomes(self) -> AnyView {
        let clean = self.setting(|it| &mut it.judges.clean_outcomes);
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
            let save = move |_| self.app.save_from_report(files);
            view! { <button disabled=move || !self.can_save.get() on:click=save>{title}</button> }
        };
        let buttons = buttons.iter().map(button).collect_view();
        group(
            "Save",
            [view! { <div class="buttons">{buttons}</div> }.into_any()],
        )
    }

    fn change(self, change: impl FnOnce(&mut ReportSettings)) {
        self.app.change_settings(|study| change(&mut study.report));
    }

    fn setting<V: Clone + Send + Sync>(self, field: fn(&mut ReportSettings) -> &mut V) -> Bound<V> {
        Bound::new(
            move || field(&mut self.app.reporting.settings.get()).clone(),
            move |value| self.change(|settings| *field(settings) = value),
        )
    }

    fn offer(self, names: fn(&Choices) -> &Vec<String>) -> Signal<Vec<String>> {
        Memo::new(move |_| names(&self.choices.read()).clone()).into()
    }
}
