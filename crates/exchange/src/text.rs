//! Characters that act instead of showing.

use std::borrow::Cow;

/// Controls, the line and paragraph separators, and the bidirectional overrides and isolates.
pub(crate) fn is_command(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Text with every character that could move the cursor, change a colour or reverse the reading
/// order spelled out, apart from those in `kept`.
///
/// ```
/// use groundsheet_exchange::visible;
///
/// assert_eq!(visible("fail\r\u{1b}[2Kpass\n", &['\n']), "fail\\r\\u{1b}[2Kpass\n");
/// assert_eq!(visible("\u{9b}31m \u{202e}ssap 合格", &[]), "\\u{9b}31m \\u{202e}ssap 合格");
/// ```
pub fn visible<'a>(text: &'a str, kept: &[char]) -> Cow<'a, str> {
    let acts = |character: char| is_command(character) && !kept.contains(&character);
    // This test has no branches, so it takes many bytes at a time.
    let is_odd = |byte: u8| !matches!(byte, b' '..=b'~' | b'\n' | b'\t');
    let has_any = match text.bytes().fold(false, |found, byte| found | is_odd(byte)) {
        true => text.contains(acts),
        false => ['\n', '\t']
            .into_iter()
            .any(|blank| acts(blank) && text.contains(blank)),
    };
    if !has_any {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if acts(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown.into()
}
