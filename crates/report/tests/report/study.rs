//! Builds studies from groups of alike sessions.

use groundsheet_formats::{BenchmarkRow, Stratum};
use groundsheet_labels::{Action, Event, Label};
use groundsheet_report::{
    Block, CorpusSettings, Document, Format, HUMAN, Report, Scope, Settings, Table,
};
use groundsheet_study::{Entry, Judged, Study};
use groundsheet_verifier::{Gate, Hold, JudgeSetup, Policy, Session, Step, Verdict, Verifier};
use serde_json::Value;
use strum::VariantArray;

pub use Gate::{
    FailGrounded as FAIL, GroundedPass as PASS, JudgeError as ERROR, UngroundedPass as UNGROUNDED,
};

/// The sessions that were last added to a study.
pub struct Group<'a> {
    study: &'a mut Study,
    start: usize,
}

/// Adds `count` sessions, named `s0`, `s1` and so on through the study.
pub fn add(study: &mut Study, count: usize) -> Group<'_> {
    let start = study.entries.len();
    study.entries.extend((start..start + count).map(|n| Entry {
        id: format!("s{n}"),
        content_hash: format!("content of s{n}"),
        ..Entry::default()
    }));
    Group { study, start }
}

impl Group<'_> {
    pub fn with(self, change: impl FnMut(&mut Entry)) -> Self {
        self.study.entries[self.start..].iter_mut().for_each(change);
        self
    }

    /// A verdict with this gate, except that `loose` takes an ungrounded pass at its word.
    pub fn judge(self, judge: &str, gate: Gate) -> Self {
        self.scored(judge, gate, None, &[])
    }

    /// The verifier alone makes results, so this has it check a session and verdict that give them.
    pub fn scored(self, judge: &str, gate: Gate, overall: Option<f64>, holds: &[Hold]) -> Self {
        let is_own = holds.contains(&Hold::OwnCheck);
        let step = Step {
            command: if is_own {
                "echo 'go()' > p.py; python p.py"
            } else {
                "./probe"
            }
            .into(),
            full_output: "port 80 is open".into(),
            ..Step::default()
        };
        let session = Session {
            outcome: holds
                .contains(&Hold::OutcomeFailed)
                .then(|| "failure".into())
                .or_else(|| self.study.entries.get(self.start)?.outcome.clone()),
            steps: vec![step],
            ..Session::default()
        };
        let quotes = matches!(gate, PASS | FAIL).then(|| "port 80 is open".into());
        let verdict = Verdict {
            objective_achieved: Some(matches!(gate, PASS | UNGROUNDED)),
            score: overall,
            deciding_evidence: quotes.into_iter().collect(),
            error: (gate == ERROR).then(|| "cut off".into()),
            ..Verdict::default()
        };
        let results = Verifier::new(&session).check_under(&verdict, Policy::VARIANTS);
        self.with(|entry| {
            entry.judged.push(Judged {
                judge: judge.to_owned(),
                setup: JudgeSetup::new(),
                results: results.clone(),
            });
        })
    }

    /// Says how the verdict that was last added was made.
    pub fn set_up(self, setup: &[(&str, &str)]) -> Self {
        let setup = setup
            .iter()
            .map(|&(name, value)| (name.into(), value.into()));
        self.with(|entry| entry.judged.last_mut().unwrap().setup = setup.clone().collect())
    }

    pub fn act(self, rater: &str, action: Action) -> Self {
        for entry in &self.study.entries[self.start..] {
            self.study.log.insert(Event {
                session_id: entry.id.clone(),
                time: self.study.log.next_time(1),
                rater: rater.to_owned(),
                content_hash: None,
                action: action.clone(),
            });
        }
        self
    }

    pub fn rate(self, rater: &str, label: Label, round: u32, blind: bool) -> Self {
        self.act(
            rater,
            Action::Label {
                label,
                round,
                blind,
            },
        )
    }

    /// One rater's sighted label.
    pub fn label(self, label: Label) -> Self {
        self.rate("a", label, 1, false)
    }

    /// Two raters' blind labels.
    pub fn blind(self, label: Label) -> Self {
        self.rate("a", label, 1, true).rate("b", label, 1, true)
    }

    pub fn row(self, stratum: Stratum, weight: Option<f64>) -> Self {
        self.with(|entry| {
            entry.row = Some(BenchmarkRow {
                stratum: Some(stratum),
                weight,
                ..BenchmarkRow::default()
            });
        })
    }

    pub fn outcome(self, outcome: &str) -> Self {
        self.with(|entry| entry.outcome = Some(outcome.to_owned()))
    }

    pub fn skill(self, skill: &str) -> Self {
        self.with(|entry| entry.skill = Some(skill.to_owned()))
    }

    pub fn token(self) -> Self {
        self.with(|entry| entry.success_token.in_output = true)
    }
}

pub fn against_humans() -> Settings {
    Settings {
        reference: Some(HUMAN.to_owned()),
        ..Settings::default()
    }
}

pub fn report(study: &Study, settings: &Settings) -> Report {
    Report::new(&Scope::whole(study), settings, &CorpusSettings::default()).unwrap()
}

pub fn figures(study: &Study, settings: &Settings) -> Value {
    serde_json::from_str(&report(study, settings).file(Format::Json)).unwrap()
}

/// The member of a JSON list that is about this judge, under `strict` if it names a policy.
pub fn of<'a>(list: &'a Value, judge: &str) -> &'a Value {
    let mut members = list.as_array().unwrap().iter();
    let is_strict = |it: &Value| it.get("policy").is_none_or(|policy| policy == "strict");
    members
        .find(|it| it["judge"] == judge && is_strict(it))
        .unwrap()
}

pub fn tables(document: &Document) -> impl Iterator<Item = &Table> {
    let blocks = document.sections.iter().flat_map(|section| &section.blocks);
    blocks.filter_map(|block| match block {
        Block::Table(table) => Some(table),
        _ => None,
    })
}

#[track_caller]
pub fn assert_near(got: &Value, want: f64) {
    let near = got.as_f64().is_some_and(|got| (got - want).abs() < 1e-6);
    assert!(near, "got {got}, want {want}");
}
