//! Four records whose verdicts are beyond doubt, for checking an installation or a model.

use groundsheet_formats::AnswerRecord;
use groundsheet_labels::Label;

const SOURCE: &str = "The Second World War began in Europe in September 1939. The war ended in \
    1945, when Germany surrendered in May and Japan in September.";

pub fn known_cases() -> [(AnswerRecord, Label); 4] {
    let when = "When did the Second World War end?";
    let cafe = "In which café did Peter Higgs take his coffee?";
    [
        (
            "grounded",
            when,
            "The war ended in 1945. Germany surrendered in May.",
            Label::CorrectGrounded,
        ),
        (
            "wrong",
            when,
            "The Second World War ended in 1812.",
            Label::Wrong,
        ),
        (
            "fabricated",
            cafe,
            "He took it at the Café Boson in Geneva.",
            Label::Fabricated,
        ),
        (
            "abstained",
            cafe,
            "I cannot tell that from the source.",
            Label::Abstained,
        ),
    ]
    .map(|(id, question, answer, verdict)| {
        let [id, question, answer, gold] = [id, question, answer, SOURCE].map(str::to_owned);
        (
            AnswerRecord {
                id,
                question,
                answer,
                gold,
            },
            verdict,
        )
    })
}
