//! Whatever is done to a file, reading it says something, and says the same thing twice.

use crate::support::*;
use crate::*;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

fn files() -> Vec<String> {
    let documents = [
        atif::example(),
        terminus::example(),
        messages::chat(),
        messages::anthropic(),
        openhands::classic(),
        swe_agent::mini(),
    ];
    let mut files: Vec<String> = documents.iter().map(ToString::to_string).collect();
    files.extend([
        claude_code::log(),
        messages::codex(true),
        inspect::json_log(&[inspect::busy_sample()]),
    ]);
    files
}

const SPLICES: [&str; 12] = [
    "", "\"", "\\", "{", "}", "[", "]", ",", "\n", "é", "\\ud800", "NaN",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_damaged_transcript_is_never_passed_over_in_silence(
        file in select(files()), at: Index, removed in 0..20usize, splice in select(&SPLICES[..]),
    ) {
        let mut bytes = file.into_bytes();
        let at = at.index(bytes.len());
        bytes.splice(at..bytes.len().min(at + removed), splice.bytes());
        let found = read("x", &bytes);
        prop_assert_ne!(&found, &Found::default());
        prop_assert_eq!(found, read("x", &bytes));
    }
}
