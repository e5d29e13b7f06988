//! Where a model's files are, for both the page and the command line.

/// The files of a model, on a hub or in a folder.
pub const MODEL_FILES: [&str; 3] = ["config.json", "tokenizer.json", "model.safetensors"];
pub const SUGGESTED_MODEL: &str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli";
pub const DEFAULT_HUB: &str = "https://huggingface.co";
/// How long a download may stall.
pub const PATIENCE_SECONDS: u16 = 30;

/// Where a hub keeps a model's file. `None` unless the name has the form `owner/model`.
pub fn hub_url(hub: &str, model: &str, file: &str) -> Option<String> {
    let is_name = |part: &str| {
        part.starts_with(|first: char| first.is_ascii_alphanumeric())
            && part
                .chars()
                .all(|letter| letter.is_ascii_alphanumeric() || "-_.".contains(letter))
    };
    let (owner, name) = model.split_once('/')?;
    let hub = hub.trim_end_matches('/');
    (is_name(owner) && is_name(name)).then(|| format!("{hub}/{model}/resolve/main/{file}"))
}

/// A proxy or a captive portal may answer for the hub, with status 200. A web page is text from its
/// first `<`, while weights open with a length that has zero bytes.
pub fn refuse_web_page(file: &[u8]) -> Result<(), &'static str> {
    let opening = &file[..file.len().min(8)];
    match file.trim_ascii_start().starts_with(b"<") && !opening.contains(&0) {
        true => Err("a web page came in its place, perhaps one that asks you to sign in"),
        false => Ok(()),
    }
}
