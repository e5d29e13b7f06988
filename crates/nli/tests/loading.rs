use groundsheet_nli::CrossEncoder;

#[track_caller]
fn refusal(config: &str) -> String {
    let files = [config.into(), b"{".to_vec(), Vec::new()];
    CrossEncoder::load("m", files).err().unwrap().to_string()
}

#[test]
fn a_bad_model_is_refused_with_the_file_and_the_cause() {
    assert!(refusal("<html>").starts_with("config.json: expected value"));
    let sentiment = r#"{"model_type": "roberta", "id2label": {"0": "sad", "1": "glad"}}"#;
    assert!(refusal(sentiment).contains("not a three-way NLI model"));
    let nli = r#"{"model_type": "roberta", "id2label": {"0": "ENTAILMENT", "1": "CONTRADICTION"}}"#;
    assert!(refusal(nli).starts_with("tokenizer.json: "));
}
