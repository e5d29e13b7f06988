//! The templates of what commands print.

use super::Invocation;
use crate::typing::template::{
    BREAK, CLOCK, COMPUTED, SLOT, fill_slots, from_format, placeholder_len,
};
use itertools::Itertools;

impl Invocation {
    /// What `echo`, `printf` or the like prints.
    pub(super) fn printed(&self) -> String {
        let is_flag = |word: &&String| word.len() <= 3 && word.starts_with('-');
        let arguments = &self.arguments[self.arguments.iter().take_while(is_flag).count()..];
        match (&*self.program, arguments) {
            ("printf", [format, values @ ..]) => printf(format, values),
            ("echo", _) => arguments.join(" "),
            _ => self.operands().join(&BREAK.to_string()),
        }
    }

    /// A format with words in it, which the program fills in and prints.
    pub(super) fn format(&self) -> Option<String> {
        let (format, hole) = match &*self.program {
            "date" => (
                self.operands().find_map(|word| word.strip_prefix('+'))?,
                CLOCK,
            ),
            "curl" => (self.value_of("-w")?, COMPUTED),
            _ => (self.value_of("--format")?, COMPUTED),
        };
        format.contains(' ').then(|| from_format(format, hole))
    }
}

fn printf(format: &str, values: &[String]) -> String {
    let (mut template, mut rest) = (String::new(), format);
    while let Some(at) = rest.find('%') {
        let len = placeholder_len(&rest[at..]);
        template.push_str(&rest[..at]);
        template.push(len.map_or('%', |_| SLOT));
        rest = &rest[at + len.unwrap_or(1)..];
    }
    template.push_str(rest);
    for value in values {
        template.push(if format == "%s\\n" { '\n' } else { BREAK });
        template.push_str(value);
    }
    fill_slots(template)
}
