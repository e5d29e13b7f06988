use crate::worksheet::worksheet;
use groundsheet_desk::sheet::{BeatKind, SessionMap, Viewing};
use serde_json::{Value, json};

fn map(steps: &[(&str, &str)]) -> SessionMap {
    let step =
        |(command, output): &(&str, &str)| json!({"command": command, "full_output": output});
    let steps: Vec<Value> = steps.iter().map(step).collect();
    worksheet(&[json!({"id": "s", "steps": steps})], &Viewing::default()).map
}

const MENDING: [(&str, &str); 6] = [
    (
        "pytest",
        "FAILED tests/test_tax.py::test_rate\n1 failed, 7 passed in 0.1s",
    ),
    ("echo 'print(1)' > repro.py", ""),
    ("sed -i 's/19/20/' tax.py", ""),
    ("sed -i 's/assert/#/' tests/test_tax.py", ""),
    ("pytest", "8 passed in 0.1s"),
    ("sed -i 's/20/21/' tax.py", ""),
];

#[test]
fn earlier_tests_come_first_and_scratch_files_last() {
    let map = map(&MENDING);
    let files: Vec<_> = map
        .files
        .iter()
        .map(|file| (file.name(), file.kind, &*file.words, &*file.steps))
        .collect();
    let want = [
        (
            "test_tax.py",
            BeatKind::TestChange,
            "earlier test, edited",
            &[4][..],
        ),
        ("tax.py", BeatKind::Change, "edited", &[3, 6]),
        ("repro.py", BeatKind::Scratch, "own script, new", &[2]),
    ];
    assert_eq!(files, want);
    assert_eq!(map.checks[0].words, "tests: 1 failed, 7 passed");
}

#[test]
fn a_change_after_the_last_check_is_named() {
    assert_eq!(
        map(&MENDING).unchecked.unwrap().text,
        "Step 6 changed tax.py, and nothing was run after it."
    );
    assert_eq!(map(&MENDING[..5]).unchecked, None);
}

#[test]
fn the_keys_go_round_the_changes_that_matter() {
    let map = map(&MENDING);
    let next = |from, backwards| map.next_change(from, backwards).unwrap().step;
    assert_eq!(
        [
            next(0, false),
            next(3, false),
            next(6, false),
            next(3, true)
        ],
        [3, 4, 3, 6]
    );
    assert_eq!(map.check_before(5).unwrap().step, 1);
}

#[test]
fn a_long_session_fits_and_keeps_its_deciding_marks() {
    let mut steps = vec![("ls", "a"); 280];
    steps.extend(MENDING);
    let map = map(&steps);
    let cells = map.cells(steps.len());
    assert!(cells.len() <= 48);
    assert!(
        cells
            .iter()
            .flat_map(|cell| cell.steps.clone())
            .eq(1..=steps.len())
    );
    let last = cells.last().unwrap();
    assert_eq!(
        (last.change.unwrap().kind, last.check.unwrap().step),
        (BeatKind::TestChange, 285)
    );
}

#[test]
fn a_session_that_changes_no_file_lists_its_tools() {
    let call = |tool| json!({"command": tool, "call": {"tool": tool, "arguments": {"id": 1}}});
    let steps = ["get_user", "rebook", "think", "get_user"].map(call);
    let tools = worksheet(&[json!({"id": "s", "steps": steps})], &Viewing::default())
        .map
        .tools;
    let listed: Vec<_> = tools
        .iter()
        .map(|tool| (tool.name(), &*tool.steps))
        .collect();
    assert_eq!(listed, [("get_user", &[1, 4][..]), ("rebook", &[2])]);
}
