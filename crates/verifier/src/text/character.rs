//! The folded form of a character, apart from its neighbours.

pub(super) fn fold_char(character: char, mut push: impl FnMut(char)) {
    match character {
        '\t' => push(' '),
        '\\' => push(character),
        '←'..='⇿' | '─'..='╿' => push(character),
        '"'
        | '`'
        | '´'
        | '‘'..='‟'
        | '′'
        | '″'
        | '«'
        | '»'
        | '‹'
        | '›'
        | 'ʼ'
        | '「'..='』'
        | '〝'..='〟'
        | '＂'
        | '׳'
        | '״' => push('\''),
        '‐'..='―' | '−' | '﹘' | '﹣' | '־' => push('-'),
        '…' => "...".chars().for_each(push),
        '。' => push('.'),
        '、' => push(','),
        'İ' | 'ı' => push('i'),
        'ς' => push('σ'),
        'ß' | 'ẞ' => "ss".chars().for_each(push),
        '！'..='～' => {
            let narrow = char::from((u32::from(character) - 0xfee0) as u8);
            push(narrow.to_ascii_lowercase());
        }
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => {}
        space if space.is_whitespace() => push(' '),
        control if control.is_control() => {}
        other => other.to_lowercase().for_each(push),
    }
}
