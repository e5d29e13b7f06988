//! Decodes bulky records with `sonic-rs`, which reads long strings nearly twice as fast.
//!
//! What it cannot read goes to `serde_json`, as everything does in the page. So both accept the
//! same text, and describe a fault in the same words.

use super::decode::{Fault, decode_with};
use crate::limits;
use serde::de::DeserializeOwned;
use serde_json::Value;

/// A record that keeps parts of its JSON as trees.
pub trait Trees: DeserializeOwned {
    fn trees(&self) -> impl Iterator<Item = &Value>;
}

/// The same as [`decode`](super::decode).
pub fn decode_quickly<T: Trees>(bytes: &[u8]) -> Result<T, Fault> {
    // `sonic-rs` lets values nest deeper, so it has no say on any that come near the limit.
    let is_shallow = |record: &T| {
        record
            .trees()
            .all(|tree| nests_within(tree, limits::JSON_DEPTH / 2))
    };
    decode_with(bytes, |bytes| sonic(bytes).filter(is_shallow))
}

#[cfg(not(target_family = "wasm"))]
fn sonic<T: DeserializeOwned>(bytes: &[u8]) -> Option<T> {
    sonic_rs::from_slice(bytes).ok()
}

#[cfg(target_family = "wasm")]
fn sonic<T>(_: &[u8]) -> Option<T> {
    None
}

pub fn nests_within(value: &Value, levels: usize) -> bool {
    let fits = |inner| levels > 0 && nests_within(inner, levels - 1);
    match value {
        Value::Array(elements) => elements.iter().all(fits),
        Value::Object(members) => members.values().all(fits),
        _ => true,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::json::decode;
    use proptest::prelude::*;

    impl Trees for Value {
        fn trees(&self) -> impl Iterator<Item = &Value> {
            std::iter::once(self)
        }
    }

    #[track_caller]
    fn check(text: &str) {
        let shown = |decoded: Result<Value, Fault>| format!("{decoded:?}");
        assert_eq!(
            shown(decode_quickly(text.as_bytes())),
            shown(decode(text.as_bytes())),
            "{text}"
        );
    }

    #[test]
    fn both_parsers_stop_at_the_same_depth() {
        for depth in (60..70).chain(120..135).chain([255, 256, 10_000]) {
            check(&format!("{}{}", "[".repeat(depth), "]".repeat(depth)));
        }
    }

    #[test]
    fn neither_parser_takes_broken_utf8() {
        for bytes in [
            &b"[\"\xff\"]"[..],
            b"{\"\xc3\": 1}",
            b"[\"\\n\xed\xa0\x80\"]",
            b"[] \xff",
        ] {
            assert!(decode_quickly::<Value>(bytes).is_err(), "{bytes:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2000,
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn numbers_read_alike(number in r"-?(0|[0-9]{1,24})(\.[0-9]{0,24})?([eE][-+]?[0-9]{0,3})?") {
            check(&format!("[{number}]"));
        }

        #[test]
        fn strings_read_alike(text in r#"([a-zé😀"\t\x00\x7f]| {30}|\\["nx/\\]|\\u(00e9|d83d|de00|0000|12g4)){0,6}"#) {
            check(&format!(r#"{{"{text}": 1, "a": "{text}", "a": "{text}!"}}"#));
        }

        #[test]
        fn punctuation_reads_alike(text in r#"[\[{]([\[\]{},: \n\x0c]|"a"|"a":|1|null|tru|NaN){0,5}[\]}]"#) {
            check(&text);
        }
    }
}
