use crate::support::*;
use groundsheet_formats::Item;

/// Checks each session's outputs, in the order of the ids.
#[track_caller]
fn check(items: &[Item], want: &[&str]) {
    let library = library(items, 1);
    let outputs = |id: &str| {
        let steps = &library.session(library.position(id).unwrap()).steps;
        steps
            .iter()
            .map(|step| &*step.full_output)
            .collect::<String>()
    };
    let got: Vec<String> = ids(&study(items)).into_iter().map(outputs).collect();
    assert_eq!(got, want);
}

#[test]
fn parts_follow_their_numbers_and_count_once() {
    let items = [
        continuation("t.cont-10.json", "s", "C", 10),
        continuation("t.cont-2.json", "s", "B", 2),
        continuation("copy/t.cont-2.json", "s", "B", 2),
        session("t.json", "s", "A"),
    ];
    check(&items, &["ABC"]);
}

#[test]
fn a_continuation_alone_is_a_session() {
    let items = [
        continuation("t.cont-1.json", "s", "B", 1),
        continuation("t.cont-2.json", "s", "C", 2),
    ];
    check(&items, &["BC"]);
}

#[test]
fn each_extends_the_nearest_start() {
    let items = [
        session("a/t.json", "s", "A"),
        session("a/u.json", "s", "M"),
        session("b/v.json", "s", "X"),
        continuation("a/u.cont-1.json", "s", "N", 1),
        continuation("b/more.cont-1.json", "s", "Y", 1),
    ];
    check(&items, &["A", "MN", "XY"]);
}

#[test]
fn one_that_could_extend_either_extends_neither() {
    let starts = [session("a/t.json", "s", "A"), session("b/t.json", "s", "X")];
    let stray = continuation("c/t.cont-1.json", "s", "?", 1);
    check(&[&starts[..], &[stray]].concat(), &["A", "X", "?"]);
}

#[test]
fn rivals_for_one_place_stand_apart() {
    let items = [
        session("t.json", "s", "A"),
        continuation("a/t.cont-1.json", "s", "B", 1),
        continuation("b/t.cont-1.json", "s", "C", 1),
    ];
    check(&items, &["B", "C", "A"]);
}

#[test]
fn a_stray_that_finds_its_start_leaves_no_gap() {
    let items = [
        session("a/t.json", "s", "A"),
        session("b/t.json", "s", "X"),
        continuation("c/t.cont-1.json", "s", "B", 1),
        session("last.json", "z", "Z"),
        session("c/t.json", "s", "A"),
    ];
    check(&items, &["AB", "X", "Z"]);
}
