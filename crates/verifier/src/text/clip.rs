//! Shortening text for a message or a list.

/// The first `most_bytes` of a text, with an ellipsis if there is more.
pub fn clip(text: &str, most_bytes: usize) -> String {
    let kept = &text[..text.floor_char_boundary(most_bytes)];
    let ellipsis = if kept.len() < text.len() { "…" } else { "" };
    format!("{kept}{ellipsis}")
}
