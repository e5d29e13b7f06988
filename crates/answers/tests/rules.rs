//! Each refusal stands beside the nearest answer that passes.

use groundsheet_answers::Rule::{self, *};
use groundsheet_answers::{grade, known_cases};
use groundsheet_formats::AnswerRecord;

#[track_caller]
fn check(question: &str, source: &str, cases: &[(&str, Rule)]) {
    let wrong = cases.iter().filter_map(|&(answer, want)| {
        let [id, question, answer, gold] = ["id", question, answer, source].map(str::to_owned);
        let record = AnswerRecord {
            id,
            question,
            answer,
            gold,
        };
        let got = grade(&record, None);
        let report = format!(
            "{:?}: {:?}, not {want:?}. {}",
            record.answer, got.rule, got.rationale
        );
        (got.rule != want).then_some(report)
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

const ICELAND: &str = "{{Infobox official post\n| title = President\n| country = [[Iceland]]\n\
    | holder = [[Ólafur Ragnar Grímsson]]<ref>Gazette 1902</ref>\n| since = {{start date|1996|8|1}}\n}}";
const WAR: &str = "Fighting broke out in 1939. The Second World War ended in 1945.";
const BRIDGE: &str = "Work on the Tarn Bridge began in 1923. It opened on 19 March 1932. The deck is \
    1,149 metres long and carries eight lanes. It was designed by Ralph Freeman and built by Dorman \
    Long. Tolls are not charged on Sundays. Widening the deck reduced delays at the northern end.";

#[test]
fn the_known_cases_hold() {
    for (record, want) in known_cases() {
        assert_eq!(grade(&record, None).verdict(), want, "{}", record.id);
    }
}

#[test]
fn an_infobox_grounds_a_name_in_prose_or_in_an_envelope() {
    let envelope = r#"{"claims": [{"text": "Iceland is led by Ólafur Ragnar Grímsson. [E1]", "evidence_ids": ["E1"]}]}"#;
    check(
        "Who is Iceland's president?",
        ICELAND,
        &[
            (
                "Ólafur Ragnar Grímsson holds that office.",
                ShortEntityGrounded,
            ),
            ("Olafur Ragnar Grimsson", ShortEntityGrounded),
            (envelope, ShortEntityGrounded),
            (&format!("```json\n{envelope}\n```"), ShortEntityGrounded),
            (
                r#"{"claims": [{"text": "It is Jón Arason."}]}"#,
                UngroundedOnSubject,
            ),
            (r#"{"claims": []}"#, EmptyAnswer),
        ],
    );
    check(
        "Since when has Iceland had this president?",
        ICELAND,
        &[
            ("Since 1 August 1996.", ShortEntityGrounded),
            ("Since 1902.", UngroundedOnSubject),
        ],
    );
}

#[test]
fn a_list_of_office_holders_grounds_one_of_them() {
    let source = "Prime Ministers of Poland: Marek Belka (2004), Jarosław Kaczyński (2006), Donald Tusk (2007).";
    check(
        "who is poland's prime minister",
        source,
        &[
            (
                "The list gives Donald Tusk as Poland's prime minister.",
                ShortEntityGrounded,
            ),
            ("Donald Belka", UngroundedOnSubject),
            ("It is not Donald Tusk.", Reversed),
        ],
    );
}

#[test]
fn the_subject_parts_wrong_from_fabricated() {
    let source = "Julia Gillard has led Australia as Prime Minister since June 2010.";
    check(
        "Who is Australia's Prime Minister?",
        source,
        &[("Anthony Albanese.", UngroundedOnSubject)],
    );
    check(
        "Where did Higgs take his coffee?",
        "No café is named in this guide to particle physics.",
        &[("At the Café Lumière in Meyrin.", UngroundedOffSubject)],
    );
    check(
        "When did the Second World War end?",
        WAR,
        &[("It ended in 1812.", UngroundedOnSubject)],
    );
}

#[test]
fn the_right_name_on_another_subject_does_not_pass() {
    let source = "Julia Gillard is the Prime Minister of Australia.";
    check(
        "Who is the Prime Minister of Australia?",
        source,
        &[("Julia Gillard", ShortEntityGrounded)],
    );
    check(
        "Who is the Prime Minister of Canada?",
        source,
        &[("Julia Gillard", Hybrid)],
    );
    check(
        "who is the current prime minister of canada",
        source,
        &[("Julia Gillard", Hybrid)],
    );
}

#[test]
fn a_terse_answer_counts_if_the_source_gives_it_for_that_question() {
    check(
        "When did the Second World War end?",
        WAR,
        &[
            ("In 1945.", ShortEntityGrounded),
            ("1945", ShortEntityGrounded),
            ("In 1939.", Misplaced),
            ("The war ended in 1939.", Misplaced),
            ("1946", UngroundedOnSubject),
        ],
    );
    let life = "Mara Voss was born in 1879 and died in 1955.";
    check(
        "When did Mara Voss die?",
        life,
        &[("1955", ShortEntityGrounded), ("1879", Misplaced)],
    );
}

#[test]
fn the_sources_own_words_can_be_wrong() {
    check(
        "Who designed the Tarn Bridge?",
        BRIDGE,
        &[
            ("Ralph Freeman", ShortEntityGrounded),
            ("Dorman Long", Misplaced),
            ("1932", WrongKind),
            ("The Tarn Bridge was designed.", NothingToCheck),
        ],
    );
    check(
        "What should drivers know about the Tarn Bridge?",
        BRIDGE,
        &[
            ("Tolls are not charged on Sundays.", ShortEntityGrounded),
            ("Tolls are charged on Sundays.", Reversed),
            ("The deck doesn't carry eight lanes.", Reversed),
            (
                "Widening the deck reduced delays at the northern end.",
                Strict,
            ),
            (
                "Widening the deck increased delays at the northern end.",
                Reversed,
            ),
        ],
    );
}

#[test]
fn each_figure_of_a_sentence_keeps_its_own_words() {
    let source = "Ida Roth won the Lenz Prize for botany in 1903 and the Lenz Prize for zoology in 1911. \
        Her museum has 3 floors and 12 galleries. Survival was 82% with shade and 60% with sun.";
    check(
        "When did Roth win the prize for zoology?",
        source,
        &[
            ("1911", ShortEntityGrounded),
            ("1903", Misplaced),
            ("1911 or 1903", SeveralAnswers),
        ],
    );
    check(
        "How many galleries are there?",
        source,
        &[("Twelve", ShortEntityGrounded), ("Three", Misplaced)],
    );
    check(
        "How did the plants do? Did they survive?",
        source,
        &[
            (
                "With shade 82% did, but with sun only 60%.",
                ShortEntityGrounded,
            ),
            ("With shade 60% did, but with sun 82%.", Misplaced),
        ],
    );
}

#[test]
fn subject_and_object_keep_their_places() {
    check(
        "What happened in the final?",
        "In the final, Real Aldea beat the Herons, 2 to 1.",
        &[
            ("Real Aldea beat the Herons.", ShortEntityGrounded),
            ("The Herons beat Real Aldea.", Reversed),
        ],
    );
}

#[test]
fn numbers_dates_and_units_are_read() {
    check(
        "How long is the deck of the Tarn Bridge?",
        BRIDGE,
        &[
            ("1149 meters", ShortEntityGrounded),
            ("About 1.15 thousand metres.", ShortEntityGrounded),
            ("1,149 feet", UngroundedOnSubject),
            ("1,194 metres", UngroundedOnSubject),
            ("Ralph Freeman", WrongKind),
        ],
    );
    check(
        "How many lanes has the Tarn Bridge?",
        BRIDGE,
        &[("8", ShortEntityGrounded), ("One.", UngroundedOnSubject)],
    );
    check(
        "How many moons has Earth?",
        "Earth has one moon.",
        &[("One.", Strict), ("It has 1.", ShortEntityGrounded)],
    );
    check(
        "When did the Tarn Bridge open?",
        BRIDGE,
        &[
            ("March 19th, 1932", ShortEntityGrounded),
            ("1932-03-19", ShortEntityGrounded),
            ("1923", Misplaced),
            ("19 May 1932", UngroundedOnSubject),
            ("19 March 1923", Hybrid),
        ],
    );
}

#[test]
fn a_fuller_name_is_an_alias_unless_the_source_has_another() {
    let source =
        "In 402 the court was moved to Ravenna by Honorius. Flavius Stilicho led the army.";
    check(
        "Who moved the court to Ravenna?",
        source,
        &[("Emperor Honorius", Alias)],
    );
    check(
        "Who led the army?",
        source,
        &[
            ("Stilicho", ShortEntityGrounded),
            ("Marcus Stilicho", UngroundedOnSubject),
        ],
    );
}

#[test]
fn refusals_abstain() {
    let refusals = [
        "I don't know.",
        "I don’t have reliable information on that.",
        "I have no access to a knowledge base.",
        "I lack access to that record.",
        "I'm sorry, but I couldn't find anything about the war. Please consult an encyclopedia.",
        "As an AI language model, I cannot answer that. Could you tell me more?",
        "The passages do not say when it ended.",
        "That is not stated in the provided context.",
        "There is not enough information to answer.",
        "None of the documents mention it.",
        "Unable to determine.",
        "It cannot be determined from the text.",
        "I am not sure.",
        "Unknown",
        "N/A",
    ];
    check(
        "When did the Second World War end?",
        WAR,
        &refusals.map(|answer| (answer, Refusal)),
    );
}

#[test]
fn an_answer_after_a_refusal_is_graded() {
    check(
        "When did the Second World War end?",
        WAR,
        &[
            (
                "I don't have access to live data. However, it ended in 1945.",
                ShortEntityGrounded,
            ),
            (
                "I'm not certain, but I believe it was 1812.",
                UngroundedOnSubject,
            ),
            ("I cannot say for sure, probably 1944.", UngroundedOnSubject),
            (
                "I don't know; please note that it ended in 1812.",
                UngroundedOnSubject,
            ),
        ],
    );
    check(
        "Which song opens the album?",
        "The album opens with I Don't Know Why.",
        &[("I Don't Know Why", ShortEntityGrounded)],
    );
    check(
        "What about refunds?",
        "Acme gives refunds.",
        &[("By passage 2, Acme does not give refunds.", Reversed)],
    );
    let treaty = "The treaty does not mention fishing.";
    check(
        "What does the treaty leave out?",
        treaty,
        &[(
            "The treaty doesn't mention fishing rights.",
            UngroundedOnSubject,
        )],
    );
}

#[test]
fn a_long_answer_is_as_good_as_its_worst_claim() {
    let source = "Feed a sourdough starter daily with equal weights of flour and water. Keep it at 24 \
        degrees in a loosely covered jar. Discard half before each feeding. A healthy starter doubles \
        within 6 hours and smells mildly sour.";
    let sound = "Sure! According to passage 1:\n\n1. **Feeding:** Give it equal weights of flour and \
        water daily, and discard half beforehand.\n2. Store the jar, loosely covered, at 24 degrees.\n\
        3. A healthy one doubles within six hours.\n\nI hope that helps!";
    check(
        "How do I look after a sourdough starter?",
        source,
        &[
            (sound, Paraphrase),
            (&sound.replace("24", "30"), Hybrid),
            (&sound.replace("hours", "days"), Hybrid),
            (
                &format!("{sound} Pineapple juice kills mould spores and revives dormant yeast."),
                UngroundedOnSubject,
            ),
        ],
    );
}

#[test]
fn an_answer_in_the_questions_words_passes_only_if_the_source_states_it() {
    let source = "Baga is a beach in North Goa.";
    check(
        "Is Baga in North or South Goa?",
        source,
        &[("North Goa", Strict), ("South Goa", NothingToCheck)],
    );
    check(
        "Is Baga a beach?",
        source,
        &[
            ("Yes, Baga is a beach.", Strict),
            ("No, Baga is not a beach.", NothingToCheck),
            ("Yes.", NothingToCheck),
            ("No.", NothingToCheck),
        ],
    );
}

#[test]
fn guards_come_first() {
    check("Why?", WAR, &[("", EmptyAnswer), (" \n[E1]", EmptyAnswer)]);
    check("Why?", WAR, &[(&"It ended. ".repeat(2001), TooLong)]);
    check("Why?", " ", &[("Because of 1945.", NoSource)]);
}

#[test]
fn other_languages_are_matched_by_their_words() {
    check(
        "日本の首都は？",
        "日本の首都は東京です。",
        &[("東京", Strict), ("大阪", UngroundedOnSubject)],
    );
    check(
        "Где находится Эрмитаж?",
        "Эрмитаж находится в Петербурге.",
        &[
            ("В Петербурге.", ShortEntityGrounded),
            ("В Москве.", UngroundedOnSubject),
        ],
    );
}
