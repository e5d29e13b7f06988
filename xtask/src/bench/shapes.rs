//! Made-up inputs that grow in one direction only, where careless code takes quadratic time.

use serde_json::{Value, json};

pub struct Shape {
    pub name: &'static str,
    pub command: &'static str,
    /// The smaller of the two sizes that are compared.
    pub count: usize,
    /// Sessions and verdicts.
    pub records: fn(usize) -> Vec<Value>,
}

const VERIFY: &str = "verify --json";
const DRY_RUN: &str =
    "judge --dry-run --backend openai --url https://example.invalid/v1 --model m --out unused";

pub const SHAPES: [Shape; 6] = [
    Shape {
        name: "steps with echo",
        command: VERIFY,
        count: 4_000,
        records: |count| {
            let steps = (0..count).map(|n| step(&format!("echo '{}'", line(n)), &line(n)));
            vec![session("s", steps), verdict("s", "j", [line(count / 2)])]
        },
    },
    Shape {
        name: "edits and runs of a script",
        command: VERIFY,
        count: 400,
        records: |count| {
            let edit = |n| step(&format!("echo 'print(\"{}\")' >> run.py", line(n)), "");
            let steps = (0..count).flat_map(|n| [edit(n), step("python run.py", &line(n))]);
            vec![session("s", steps), verdict("s", "j", [line(count / 2)])]
        },
    },
    Shape {
        name: "quotes with output",
        command: VERIFY,
        count: 800,
        records: |count| {
            let quotes = (0..count).map(line);
            vec![session("s", [log(count)]), verdict("s", "j", quotes)]
        },
    },
    Shape {
        name: "anchors",
        command: DRY_RUN,
        count: 800,
        records: |count| {
            let mut session = session("s", [log(count)]);
            session["anchors"] = (0..count).map(line).collect();
            vec![session]
        },
    },
    Shape {
        name: "judges",
        command: "report --json --reference j0",
        count: 20,
        records: |count| {
            let judged = |id: String| {
                let verdicts = (0..count).map(|n| verdict(&id, &format!("j{n}"), [line(n % 3)]));
                Vec::from_iter(verdicts.chain([session(&id, [log(2)])]))
            };
            (0..50).flat_map(|n| judged(format!("s{n}"))).collect()
        },
    },
    Shape {
        name: "sessions that share an id",
        command: VERIFY,
        count: 2_000,
        records: |count| {
            let sessions = (0..count).map(|n| session("s", [step("make", &line(n))]));
            sessions.chain([verdict("s", "j", [line(0)])]).collect()
        },
    },
];

/// A session whose output is one line of 70 MB, and a verdict that quotes its end.
pub fn one_long_line() -> Vec<Value> {
    let output = "still working; ".repeat(4_700_000) + &line(0);
    vec![
        session("s", [step("make", &output)]),
        verdict("s", "j", [line(0)]),
    ]
}

fn line(number: usize) -> String {
    format!("part {number} of the build is ready")
}

fn log(lines: usize) -> Value {
    step("make", &Vec::from_iter((0..lines).map(line)).join("\n"))
}

fn step(command: &str, output: &str) -> Value {
    json!({"command": command, "full_output": output})
}

fn session(id: &str, steps: impl IntoIterator<Item = Value>) -> Value {
    json!({"id": id, "objective": "Build it.", "steps": Value::from_iter(steps)})
}

fn verdict(id: &str, judge: &str, quotes: impl IntoIterator<Item = String>) -> Value {
    let quotes = Value::from_iter(quotes);
    json!({"session_id": id, "judge": judge, "score": 3, "deciding_evidence": quotes})
}
