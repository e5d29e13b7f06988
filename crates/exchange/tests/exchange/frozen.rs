//! Files and links that users already hold. The fixtures are never to be made again.

use crate::support::*;
use groundsheet_exchange::{adjudication_json, decode_link, is_blind, unpack};
use groundsheet_labels::{Decision, Label};

const ADJUDICATION: &str = include_str!("../fixtures/v1-adjudication.json");
const LINK: &str = include_str!("../fixtures/v1-link.txt");
const BLIND_PACK: &str = include_str!("../fixtures/v1-blind-pack.html");

#[test]
fn a_version_1_adjudication_file_is_read_and_written_as_it_was() {
    let log = open(&[("adjudication.json", ADJUDICATION.as_bytes())]).log;
    assert_eq!(log.events().count(), 9);
    assert_eq!(adjudication_json(&log, &Default::default()), ADJUDICATION);
}

#[test]
fn a_version_1_link_opens_with_its_labels_still_valid() {
    let (_, payload) = LINK.split_once("#study=").unwrap();
    let study = open(&[("link", &decode_link(payload).unwrap())]);
    let entry = &study.library.entries()[0];
    let review = study.log.review(&entry.id, &entry.content_hash);
    assert_eq!((&*entry.id, &*entry.judged[0].judge), ("disk-01", "gold"));
    assert_eq!(review.decision(), Decision::Labelled(Label::Pass));
    assert_eq!((review.ratings.len(), review.stale.len()), (2, 0));
}

#[test]
fn a_version_1_blind_pack_opens_blind() {
    assert!(is_blind(&unpack(BLIND_PACK).unwrap().unwrap()));
    let study = open(&[("pack.html", BLIND_PACK.as_bytes())]);
    assert_eq!(
        study.library.session(0).steps[0].full_output,
        "/dev/sda1 41% /"
    );
}
