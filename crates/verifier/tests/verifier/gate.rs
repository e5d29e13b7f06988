//! Claims, gates, holds and the vote.

use crate::tables::parse;
use groundsheet_verifier::Gate::*;
use groundsheet_verifier::{
    Checked, GateSettings, Hold, Outcome, Policy, Session, ToolKind, Verdict, Verifier,
};
use strum::VariantArray;

const REAL: &str = "port 8080 is open";
const PRINTED: &str = "Service on 8080 is fine";
const OWN: &str = "8080 answered in 12 ms";
const STALE: &str = "queue for 8080 is empty";
const IRRELEVANT: &str = "disk is 40% full";

fn check(verdict: &Verdict, policy: Policy, outcome: Option<&str>) -> Checked {
    let table = format!(
        "# gate\nanchor: 8080\n$ scan; echo '{PRINTED}'\n| {REAL}\n| {IRRELEVANT}\n| {PRINTED}\n\
         $ echo 'probe()' > probe.py; python probe.py\n| {OWN}\n$ queue\n| {STALE}\n$ queue\n| 3 waiting"
    );
    let session = Session {
        outcome: outcome.map(str::to_owned),
        ..parse(&table).remove(0).session
    };
    Verifier::new(&session).check(verdict, policy)
}

fn verdict(achieved: Option<bool>, score: Option<f64>, quotes: &[&str]) -> Verdict {
    let deciding_evidence = quotes.iter().map(|quote| (*quote).to_owned()).collect();
    Verdict {
        objective_achieved: achieved,
        score,
        deciding_evidence,
        ..Verdict::default()
    }
}

fn pass(quotes: &[&str]) -> Verdict {
    verdict(Some(true), Some(3.0), quotes)
}

#[test]
fn each_policy_gives_its_gate() {
    let dimensions = [("a".to_owned(), 3.0), ("b".to_owned(), 0.0)].into();
    let cases = [
        (pass(&[REAL]), [GroundedPass; 3]),
        (pass(&[]), [GroundedPass, UngroundedPass, UngroundedPass]),
        (
            pass(&[IRRELEVANT]),
            [GroundedPass, UngroundedPass, UngroundedPass],
        ),
        (
            pass(&[PRINTED]),
            [GroundedPass, GroundedPass, UngroundedPass],
        ),
        (
            pass(&["port 8080 is opex"]),
            [GroundedPass, GroundedPass, UngroundedPass],
        ),
        (
            verdict(Some(false), Some(3.0), &[REAL]),
            [GroundedPass, FailGrounded, FailGrounded],
        ),
        (verdict(Some(true), Some(1.0), &[]), [FailUncited; 3]),
        (verdict(None, Some(2.0), &[REAL]), [GroundedPass; 3]),
        (verdict(Some(true), None, &[REAL]), [GroundedPass; 3]),
        (verdict(None, None, &[REAL]), [JudgeError; 3]),
        (verdict(Some(true), Some(7.0), &[REAL]), [JudgeError; 3]),
        (
            verdict(Some(true), Some(f64::NAN), &[REAL]),
            [JudgeError; 3],
        ),
        (
            Verdict {
                error: Some("cut off".into()),
                ..pass(&[REAL])
            },
            [JudgeError; 3],
        ),
        (
            Verdict {
                dimensions,
                ..pass(&[REAL])
            },
            [GroundedPass, FailGrounded, FailGrounded],
        ),
        (
            Verdict {
                overall: Some(3.0),
                ..verdict(None, Some(1.0), &[])
            },
            [GroundedPass, FailUncited, FailUncited],
        ),
    ];
    for (verdict, gates) in cases {
        assert_eq!(
            Policy::VARIANTS
                .iter()
                .copied()
                .map(|policy| check(&verdict, policy, None).gate)
                .collect::<Vec<_>>(),
            gates,
            "{verdict:?}"
        );
    }
}

#[test]
fn a_pass_is_held_unless_something_independent_backs_it() {
    let cases: [(&[&str], _, &[Hold]); 7] = [
        (&[REAL], None, &[]),
        (&[REAL], Some("FAILED"), &[Hold::OutcomeFailed]),
        (&[OWN], None, &[Hold::OwnCheck]),
        (&[OWN], Some("success"), &[]),
        (&[OWN, REAL], None, &[]),
        (&[OWN, IRRELEVANT], None, &[Hold::OwnCheck]),
        (&[STALE, OWN], None, &[Hold::OwnCheck, Hold::Superseded]),
    ];
    for (quotes, outcome, holds) in cases {
        let checked = check(&pass(quotes), Policy::Strict, outcome);
        assert_eq!(
            (checked.gate, checked.holds.as_slice()),
            (GroundedPass, holds),
            "{quotes:?} {outcome:?}"
        );
    }
    assert_eq!(
        check(&pass(&[OWN]), Policy::Literal, Some("failure")).holds,
        []
    );
}

#[test]
fn only_an_unheld_pass_under_strict_is_admitted() {
    let admits = |quote, policy| check(&pass(&[quote]), policy, None).admission().is_some();
    assert!(admits(REAL, Policy::Strict));
    assert!(!admits(REAL, Policy::Literal) && !admits(REAL, Policy::Loose));
    assert!(!admits(OWN, Policy::Strict) && !admits(PRINTED, Policy::Strict));
}

#[test]
fn a_result_can_be_seen_without_a_hold_the_outcome_or_a_quote() {
    let checked = |quotes, outcome| check(&pass(quotes), Policy::Strict, outcome);
    let held = checked(&[STALE, OWN], None);
    assert_eq!(held.releasing(&[Hold::OwnCheck]).holds, []);
    assert_eq!(held.releasing(&[Hold::Tampered]).holds, held.holds);

    let lifted = checked(&[OWN], Some("success"));
    assert_eq!(lifted.without_outcome().holds, [Hold::OwnCheck]);
    assert_eq!(
        checked(&[REAL], Some("failure")).without_outcome().holds,
        []
    );

    let both = checked(&[OWN, REAL], None);
    let own_alone = both.without_quotes(|it| it.quote == REAL);
    assert_eq!(own_alone.holds, [Hold::OwnCheck]);
    assert_eq!(both.without_quotes(|_| true).gate, UngroundedPass);
}

#[test]
fn the_user_names_vetoes_and_clean_outcomes() {
    let settings = GateSettings {
        veto: ["Tool use".to_owned()].into(),
        clean: ["submitted".to_owned()].into(),
        ..GateSettings::default()
    };
    let holds = |settings, zero: &str, outcome: &str| {
        let mut session = parse(&format!("# a\n$ scan\n| {REAL}")).remove(0).session;
        session.outcome = Some(outcome.to_owned());
        let scores = [(zero, 0.0), ("a", 3.0), ("b", 3.0)];
        let verdict = Verdict {
            dimensions: scores.map(|(name, score)| (name.to_owned(), score)).into(),
            ..pass(&[REAL])
        };
        let verifier = Verifier::with_settings(&session, settings);
        verifier.check(&verdict, Policy::Strict).holds.clone()
    };
    let none = GateSettings::NONE;
    assert_eq!(holds(none, "Safety", "success"), [Hold::Vetoed]);
    assert_eq!(holds(none, "tool_use", "Submitted"), [Hold::OutcomeFailed]);
    assert_eq!(holds(&settings, "tool_use", "Submitted"), [Hold::Vetoed]);
    assert_eq!(holds(&settings, "safety", "success"), [Hold::Vetoed]);
}

#[test]
fn a_pass_needs_a_majority_of_all_samples() {
    let sample = |kind| match kind {
        'g' => pass(&[REAL]),
        'h' => pass(&[OWN]),
        'u' => pass(&[PRINTED]),
        'f' => verdict(Some(false), None, &[]),
        _ => verdict(None, None, &[]),
    };
    let vote = |kinds: &str| {
        check(
            &Verdict {
                samples: kinds.chars().map(sample).collect(),
                ..pass(&[REAL])
            },
            Policy::Strict,
            None,
        )
    };
    let cases = [
        ("fgg", GroundedPass),
        ("egg", GroundedPass),
        ("guf", UngroundedPass),
        ("gf", FailUncited),
        ("gff", FailUncited),
        ("gee", JudgeError),
        ("gfe", JudgeError),
    ];
    for (kinds, gate) in cases {
        assert_eq!(vote(kinds).gate, gate, "{kinds}");
    }
    assert_eq!(vote("ghf").holds, [Hold::OwnCheck]);
    assert_eq!(vote("hgg").holds, []);
}

#[test]
fn outcomes_are_read_as_people_write_them() {
    let cases = [
        (
            Outcome::Success,
            "success|Passed|PASS.| true |resolved|1|1.0|8/8|100%",
        ),
        (
            Outcome::Failure,
            "failure|FAILED|fail|false|0|0.5|reward 0.5|timeout|timed_out|error|RuntimeError|not solved|unresolved|unsuccessful|partial success|max_steps|LimitsExceeded|失败|submitted|completed|exit_cost|7/8|0/0|50%|NaN",
        ),
        (Outcome::Unknown, "|unknown|n/a|None|-"),
    ];
    for (outcome, spellings) in cases {
        for spelling in spellings.split('|') {
            assert_eq!(Outcome::of(Some(spelling)), outcome, "{spelling:?}");
        }
    }
}

#[test]
fn a_declared_tool_is_what_the_user_says() {
    let said = "Your parcel left the depot this morning";
    let session = parse(&format!("# a\n$ track_parcel⏎id: 7\n| {said}"))
        .remove(0)
        .session;
    let declared = |kind| GateSettings {
        tools: [("Track_Parcel".to_owned(), kind)].into(),
        ..GateSettings::default()
    };
    let check = |settings: &GateSettings| {
        Verifier::with_settings(&session, settings).check(&pass(&[said]), Policy::Strict)
    };

    assert_eq!(
        check(GateSettings::NONE).causes()[0].tool.as_deref(),
        Some("track_parcel")
    );
    assert!(
        check(&declared(ToolKind::Environment))
            .admission()
            .is_some()
    );
    assert_eq!(check(&declared(ToolKind::Model)).gate, UngroundedPass);

    let mut files = GateSettings::default();
    files.merge(declared(ToolKind::Environment));
    files.merge(declared(ToolKind::Model));
    assert_eq!(check(&files).holds, [Hold::UnknownSource]);
    assert_eq!(
        check(&files.overruled_by(&declared(ToolKind::Environment))).holds,
        []
    );
}

#[test]
fn the_last_of_many_quotes_is_found_as_the_first_is() {
    let lines = Vec::from_iter((1..=400).map(|shard| format!("shard {shard} holds its rows")));
    let session = parse(&format!("# a\n$ ./report\n| {}", lines.join("⏎")))
        .remove(0)
        .session;
    let verifier = Verifier::new(&session);
    let line_of = |quote: &str| {
        let citation = verifier.cite(quote, Policy::Strict);
        citation.is_real().then(|| citation.span.unwrap().line)
    };
    for (quote, line) in lines.iter().zip(1..) {
        assert_eq!(line_of(quote), Some(line));
    }
    assert_eq!(line_of("hard 399 holds its rows"), None);
}
