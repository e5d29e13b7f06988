use groundsheet_labels::{Action, Event, Label, Log, Stance, same_content};

const PRESENT: &str = "v2:steps-paris";

/// Acts in order of time, such as `ann fail`, `ann relabel-pass`, `bo settle-pass` and `bo tag-x`.
/// A third word is the content's hash, or `imported` for an act with no hash and no time.
fn log(acts: &str) -> Log {
    let event = |(act, time): (&str, u64)| {
        let words = Vec::from_iter(act.split_whitespace());
        let (kind, what) = words[1].split_once('-').unwrap_or(("label", words[1]));
        let label = || Label::from_name(what).unwrap();
        let action = match kind {
            "settle" => Action::Settle {
                label: label(),
                note: String::new(),
            },
            "tag" | "untag" => Action::Tag {
                tag: what.into(),
                on: kind == "tag",
            },
            "undo" => Action::Undo {
                time: what.parse().unwrap(),
            },
            _ => Action::Label {
                label: label(),
                round: 1 + u32::from(kind == "relabel"),
                blind: false,
            },
        };
        let hash = Some(*words.get(2).unwrap_or(&PRESENT)).filter(|&it| it != "imported");
        Event {
            session_id: "s".into(),
            time: hash.map_or(0, |_| time),
            rater: words[0].into(),
            content_hash: hash.map(String::from),
            action,
        }
    };
    Vec::from_iter(acts.split(',').zip(1..).map(event)).into()
}

#[track_caller]
fn check(cases: &[(&str, Option<Stance>)]) {
    for &(acts, want) in cases {
        assert_eq!(log(acts).review("s", PRESENT).stance(), want, "{acts}");
    }
}

#[test]
fn a_no_stands_until_a_human_lifts_it() {
    use Stance::*;
    check(&[
        ("ann fail v1:before", Some(Fail)),
        ("ann fail v1:before, ann pass", Some(Pass)),
        ("ann pass, ann fail v1:other", Some(Disputed)),
        ("ann fail v1:before, ann pass v1:other", Some(Fail)),
        ("ann fail v1:before, ann pass v1:before", None),
        ("ann fail v1:before, bo pass", Some(Disputed)),
        ("ann pass, ann relabel-fail", Some(Disputed)),
        ("ann pass, ann relabel-fail, ann relabel-pass", Some(Pass)),
        ("ann fail, ann relabel-pass", Some(Fail)),
        ("ann pass, bo pass, cy fail", Some(Disputed)),
        ("ann pass, bo pass, cy ambiguous", Some(Pass)),
        (
            "ann pass, bo pass, cy fail imported, cy pass imported",
            Some(Disputed),
        ),
        ("ann pass, bo pass, cy wrong", Some(Disputed)),
        ("ann fail, ann undo-1", None),
        ("ann pass, bo tag-KeepOut v1:before", Some(KeepOut)),
        ("ann pass, bo tag-keep_out, bo untag-keep_out", Some(Pass)),
    ]);
}

#[test]
fn a_settlement_holds_until_a_later_label_disagrees() {
    use Stance::*;
    check(&[
        ("ann pass, bo fail, ann settle-pass", Some(Pass)),
        ("ann pass, bo fail, ann settle-pass, cy pass", Some(Pass)),
        ("ann pass, bo fail, ann settle-pass, cy fail", Some(Fail)),
        (
            "ann pass, bo fail, ann settle-pass, ann relabel-fail",
            Some(Disputed),
        ),
        (
            "ann pass, bo fail, ann settle-pass, cy fail v1:other",
            Some(Disputed),
        ),
        (
            "ann pass, bo ambiguous, ann settle-fail, cy pass",
            Some(Disputed),
        ),
        (
            "ann pass, bo fail, ann settle-fail, bo settle-pass",
            Some(Pass),
        ),
        ("ann settle-fail v1:before", Some(Fail)),
        ("ann fail v1:before, bo settle-pass v1:before", Some(Fail)),
    ]);
}

#[test]
fn a_pass_is_for_what_its_hash_covered() {
    check(&[
        ("ann pass v2:steps-lyon", None),
        ("ann pass v1:steps", Some(Stance::Pass)),
        ("ann pass v1:other", None),
        // A masked copy differs in the first digest alone.
        ("ann pass v2:masked-paris", Some(Stance::Pass)),
    ]);
    assert!(!same_content(PRESENT, "v1:steps"));
}

#[test]
fn letter_case_makes_no_second_rater() {
    let review = log("ann fail, Ann pass, ANN tag-slow, ann undo-3").review("s", PRESENT);
    assert_eq!(review.ratings.len(), 1);
    assert_eq!(review.rating(" ann", 1).unwrap().label, Label::Pass);
    assert_eq!(review.annotations_of("ann"), None);
}
