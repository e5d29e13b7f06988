//! Runs the case tables.
//!
//! | Line | Meaning |
//! |---|---|
//! | `# title` | Starts a session |
//! | `$ text`, `\| text` | A line of a step's command, of its output |
//! | `prose:`, `user:`, `exit:` | The step's other fields |
//! | `objective:`, `criterion:`, `anchor:`, `outcome:` | The session's |
//! | `= result quote` | A pass with that quote is `admitted`, is `ungrounded`, or has this hold |
//! | `? reason quote` | A case. `real` is any reason of real output |
//!
//! A reason may be followed by `+name` for each caution or relevance that must hold, and `-name`
//! for each that must not. `␛`, `␍`, `⇥`, `␣` and `⏎` stand for the characters that they show.

use groundsheet_verifier::{Citation, Gate, Policy, Relevance, Session, Step, Verdict, Verifier};

pub struct Table {
    pub session: Session,
    /// Expectations and quotes.
    pub cases: Vec<(String, String)>,
    pub passes: Vec<(String, String)>,
}

pub fn parse(text: &str) -> Vec<Table> {
    let mut tables: Vec<Table> = Vec::new();
    let mut previous = "";
    for line in text.lines().filter(|line| !line.is_empty()) {
        let (kind, value) = line.split_once(' ').unwrap_or((line, ""));
        let value = [
            ('␛', "\x1b"),
            ('␍', "\r"),
            ('⇥', "\t"),
            ('␣', " "),
            ('⏎', "\n"),
        ]
        .iter()
        .fold(value.to_owned(), |value, (shown, meant)| {
            value.replace(*shown, meant)
        });
        if kind == "#" {
            tables.push(Table {
                session: Session {
                    id: value,
                    ..Session::default()
                },
                cases: Vec::new(),
                passes: Vec::new(),
            });
        } else {
            tables.last_mut().expect("a table starts with a title").add(
                kind,
                value,
                kind == previous,
            );
        }
        previous = kind;
    }
    tables
}

impl Table {
    fn add(&mut self, kind: &str, value: String, continues: bool) {
        let session = &mut self.session;
        match (kind, session.steps.last_mut()) {
            ("$", Some(step)) if continues => step.command.extend(["\n", &value]),
            ("$", _) => session.steps.push(Step {
                command: value,
                ..Step::default()
            }),
            ("|", Some(step)) => step.full_output.extend([&value, "\n"]),
            ("prose:", Some(step)) => step.prose = value,
            ("user:", Some(step)) => step.user = value,
            ("exit:", Some(step)) => step.exit_code = Some(value.parse().unwrap()),
            ("objective:", _) => session.objective = value,
            ("criterion:", _) => session.success_criterion = Some(value),
            ("anchor:", _) => session.anchors.push(value),
            ("outcome:", _) => session.outcome = Some(value),
            ("?" | "=", _) => {
                let (expected, quote) = value.split_once(' ').unwrap_or((&value, ""));
                let list = if kind == "?" {
                    &mut self.cases
                } else {
                    &mut self.passes
                };
                list.push((expected.to_owned(), quote.to_owned()));
            }
            _ => panic!("cannot read {kind} {value} in {}", session.id),
        }
    }
}

/// The names that hold for a citation.
fn facts(citation: &Citation) -> Vec<&'static str> {
    let relevance = citation.relevance.map(|relevance| match relevance {
        Relevance::Relevant => "relevant",
        Relevance::Unchecked => "unchecked",
        Relevance::NoAnchor => "no_anchor",
        Relevance::ReportsFailure => "reports_failure",
        Relevance::NothingRan => "nothing_ran",
    });
    let channel = ["real", "echo", "not_found"][citation.channel() as usize];
    let cautions = citation.cautions.iter().map(|caution| caution.name());
    [citation.reason.name(), channel]
        .into_iter()
        .chain(relevance)
        .chain(cautions)
        .collect()
}

fn results(verifier: &Verifier, quote: String) -> Vec<&'static str> {
    let verdict = Verdict {
        objective_achieved: Some(true),
        deciding_evidence: vec![quote],
        ..Verdict::default()
    };
    let checked = verifier.check(&verdict, Policy::Strict);
    match checked.gate {
        _ if checked.admission().is_some() => vec!["admitted"],
        Gate::GroundedPass => checked.holds.iter().map(|hold| hold.name()).collect(),
        _ => vec!["ungrounded"],
    }
}

fn meets(expected: &str, facts: &[&str]) -> bool {
    expected
        .replace('-', "+-")
        .split('+')
        .all(|name| match name.strip_prefix('-') {
            Some(name) => !facts.contains(&name),
            None => facts.contains(&name),
        })
}

#[track_caller]
pub fn check(text: &str) {
    let mut misses = Vec::new();
    for Table {
        session,
        cases,
        passes,
    } in parse(text)
    {
        let verifier = Verifier::new(&session);
        for (expected, quote) in passes {
            let results = results(&verifier, quote);
            if !results.contains(&&*expected) {
                misses.push(format!("{}: {results:?}, not {expected}", session.id));
            }
        }
        for (expected, quote) in cases {
            let facts = facts(&verifier.cite(&quote, Policy::Strict));
            if !meets(&expected, &facts) {
                misses.push(format!(
                    "{}: {quote:?} is {}, not {expected}",
                    session.id,
                    facts.join("+")
                ));
            }
        }
    }
    assert!(misses.is_empty(), "\n{}\n", misses.join("\n"));
}

macro_rules! tables {
    ($($name:ident),*) => {
        pub const ALL: &[&str] = &[$(include_str!(concat!("cases/", stringify!($name), ".txt"))),*];
        $(
            #[test]
            fn $name() {
                check(include_str!(concat!("cases/", stringify!($name), ".txt")));
            }
        )*
    };
}

tables!(
    finding, altered, printed, read_back, echoes, ties, harness, relevance, cautions, holds
);
