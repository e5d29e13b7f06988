use crate::support::*;
use groundsheet_formats::Severity::{Error, Warning};
use groundsheet_formats::{BenchmarkRow, Record, Stratum, guard_cell};
use groundsheet_labels::{Action, Event, Label};

#[test]
fn a_benchmark_as_people_save_it() {
    let want = Record::Benchmark(BenchmarkRow {
        session_id: "007".into(),
        stratum: Some(Stratum::Adversarial),
        weight: Some(1.5),
        extra: vec![("Team".into(), "ops".into())],
        ..BenchmarkRow::default()
    });
    for text in [
        "session_id,stratum,weight,Team\n007,adversarial,1.5,ops\n",
        "\u{feff}Session ID;Stratum;Weight;Team;\r\n;;;;\r\n007;ADVERSARIAL;1,5;ops;\r\n",
        "July benchmark, by session id\n\nsessionId\tstratum\tweight\tTeam\n 007 \tadversarial\t1,5\tops",
        "sep=,\r\"session_id\",skill,stratum,weight,Team\r007,,adversarial,\"1,5\",ops\r",
    ] {
        assert_eq!(
            read("b", text).clean().records,
            std::slice::from_ref(&want),
            "{text}"
        );
    }
}

#[test]
fn a_bad_row_costs_only_itself() {
    for (row, cause) in [
        (&b"b,heavy"[..], "weight is \"heavy\""),
        (b"b,-1", "weight is \"-1\""),
        (b"b,\"1,234\"", "weight 1,234 is ambiguous"),
        (b"b,1,5", "has 3 cells"),
        (b",1", "session_id is missing"),
        (b"caf\xe9,1", "is not UTF-8"),
    ] {
        let found = read(
            "b.csv",
            [b"session_id,weight\r\n\r\na,1\r\n", row, b"\r\nc,2\r\n"].concat(),
        );
        assert_eq!(
            found
                .says(Error, &format!("b.csv, line 4: {cause}"))
                .records
                .len(),
            2
        );
    }
    read("b.csv", "session_id,skill\na,\"x\nb,y\nc,z\n")
        .says(Error, "line 2: a quote is never closed");
    read("b.csv", "session_id,label\na,pass\n").says(Warning, "no rater column");
}

fn event(session_id: &str, action: Action) -> Record {
    let (session_id, rater) = (session_id.to_owned(), "r".to_owned());
    Record::Event(Event {
        session_id,
        time: 0,
        rater,
        content_hash: None,
        action,
    })
}

#[test]
fn labels() {
    let text = "session_id,rater,label,blind,round,note,tags\n\
                a,r,PASS\n\
                b,r,Fail,TRUE,2,\"slow,\nbut 5\"\" wide\",keep_out\n\
                c,r,,,,,\n\
                d,r,maybe,,,,\n";
    let label = |label, round, blind| Action::Label {
        label,
        round,
        blind,
    };
    let want = [
        event("a", label(Label::Pass, 1, false)),
        event("b", label(Label::Fail, 2, true)),
        event(
            "b",
            Action::Note {
                text: "slow,\nbut 5\" wide".into(),
            },
        ),
        event(
            "b",
            Action::Tag {
                tag: "keep_out".into(),
                on: true,
            },
        ),
    ];
    assert_eq!(
        read("l.csv", text)
            .says(Error, "line 6: label is \"maybe\"")
            .records,
        want
    );
}

#[test]
fn padding_is_no_part_of_a_note() {
    let found = read("l.csv", "session_id, rater, label, note\na, r, , slow\n").clean();
    assert_eq!(
        found.records,
        [event(
            "a",
            Action::Note {
                text: "slow".into()
            }
        )]
    );
}

#[test]
fn two_labels_with_nothing_to_order_them_are_reported() {
    let text = "session_id,rater,label\na,r,fail\na,r,FAIL\na,s,pass\na,r,pass\n";
    read("l.csv", text).says(Warning, "line 5: this rater already gave fail");
}

#[test]
fn our_own_labels_keep_their_time_and_hash() {
    let text = "session_id,rater,label,time,content_hash\na,r,pass,1800000000123,v1:ab\n";
    let [Record::Event(event)] = &read("l.csv", text).clean().records[..] else {
        panic!()
    };
    assert_eq!(
        (event.time, event.content_hash.as_deref()),
        (1_800_000_000_123, Some("v1:ab"))
    );
}

#[test]
fn guarded_cells_round_trip() {
    for text in [
        "=SUM(A1)", "+1", "-x", "@a", "\tx", "\rx", "'=x", "''-", "'plain", " =x",
    ] {
        let cell = guard_cell(text);
        assert!(cell.starts_with('\''));
        let found = read(
            "l.csv",
            format!("session_id,rater,label,note\n\"{cell}\",r,,\"{cell}\"\n"),
        );
        assert_eq!(
            found.clean().records,
            [event(text, Action::Note { text: text.into() })]
        );
    }
}

#[test]
fn answers_and_grades() {
    let answers = read("a.csv", "ID,Question,Answer,Gold\n1,Who?,,Ada wrote it.\n").clean();
    assert!(
        matches!(&answers.records[..], [Record::Answer(answer)] if answer.gold == "Ada wrote it.")
    );
    let grades = read("big.csv", "id,verdict\n1,Correct grounded\n").clean();
    assert!(
        matches!(&grades.records[..], [Record::Grade(grade)] if grade.verdict == Label::CorrectGrounded)
    );
}
