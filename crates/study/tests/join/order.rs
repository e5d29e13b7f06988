use crate::support::*;
use groundsheet_formats::Item;
use proptest::prelude::*;
use proptest::sample::subsequence;
use proptest::test_runner::RngSeed;

/// Records that collide, repeat and contradict each other in every way that the join knows.
fn tangle() -> Vec<Item> {
    vec![
        session("a/agent/t.json", "s", UP),
        session("b/agent/t.json", "s", UP),
        session("c/t.json", "s", DOWN),
        session("other.json", "s@c/t.json", UP),
        session("z.json", "z", UP),
        with_outcome("d.json", "s", "success"),
        with_outcome("e.json", "s", "timeout"),
        continuation("a/agent/t.cont-1.json", "s", "one", 1),
        continuation("b/agent/t.cont-1.json", "s", "uno", 1),
        continuation("c/t.cont-1.json", "s", "one", 1),
        continuation("f/t.cont-2.json", "s", "two", 2),
        reward("a", "success", false),
        reward("b", "failure", false),
        reward("b", "success", true),
        verdict("s", true),
        verdict("s", false),
        verdict("s@c/t.json", true),
        verdict("z", true),
        row("s", |row| row.outcome = Some("failure".into())),
        row("s", |row| row.skill = Some("ops".into())),
        row("s", |row| row.skill = Some("db".into())),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn neither_order_nor_batching_changes_a_study(
        (items, shuffled) in subsequence(tangle(), 1..=tangle().len())
            .prop_flat_map(|items| (Just(items.clone()), Just(items).prop_shuffle())),
        batch in 1..5_usize,
    ) {
        let shuffled = library(&shuffled, batch);
        for (position, entry) in shuffled.entries().iter().enumerate() {
            prop_assert_eq!(shuffled.position(&entry.id), Some(position));
            prop_assert_eq!(&shuffled.session(position).content_hash(), &entry.content_hash);
        }
        prop_assert_eq!(sorted(shuffled).entries, sorted(library(&items, usize::MAX)).entries);
    }
}
