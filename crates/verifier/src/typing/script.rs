//! The JavaScript that Codex's `exec` runs, which reaches the world only through `tools.NAME(…)`.

use super::code::{Token, tokens};
use crate::text::unescape;
use crate::{Call, Step};
use foldhash::HashMap;
use serde_json::{Map, Value, json};

/// Constants are filled in until they have added this many times the script's length.
const MOST_GROWTH: usize = 8;

impl Step {
    /// For a script of Codex's, plain calls that type and do what it does.
    pub(super) fn script_parts(&self) -> Option<Vec<Call>> {
        let source = match &self.call {
            Some(call) => call.arguments.as_str().filter(|_| call.tool == "exec")?,
            None => Some(self.command.as_str()).filter(|text| opens_as_script(text))?,
        };
        let script = Script::read(source);
        let call = |tool: &str, arguments| Call {
            tool: tool.to_owned(),
            arguments,
            ..Call::default()
        };
        let shell = |command: &str| call("bash", json!({"command": command}));
        // Unless it only passes on what its calls returned, the script is a program like any other.
        let reworks = ["store(", "load(", ".replace"]
            .iter()
            .any(|it| source.contains(it));
        let is_program = script.calls.is_empty() || reworks;
        let mut calls = script.calls;
        if script.has_hidden_commands {
            calls.extend(script.words.iter().map(|word| shell(word)));
        }
        if is_program {
            let code = source
                .replace("text(", "print(")
                .replace("notify(", "print(");
            calls.push(call("js_repl", json!({"code": code})));
        }
        let typed = script.words.iter().flat_map(|word| literal_pieces(word));
        let typed = typed.filter(|piece| piece.contains(char::is_alphanumeric));
        calls.extend(typed.map(|piece| shell(&format!("echo '{}'", piece.replace('\'', r"'\''")))));
        Some(calls)
    }
}

/// Tells a script from a shell command that only mentions one, where no call says which it is.
fn opens_as_script(command: &str) -> bool {
    let openings = ["text(", "const ", "let ", "await ", "for (", "// "];
    openings.iter().any(|opening| command.starts_with(opening))
        && (command.starts_with("text(")
            || (command.contains("await ") && command.contains("tools.")))
}

/// The text around each `${…}`.
fn literal_pieces(template: &str) -> impl Iterator<Item = &str> {
    let mut pieces = template.split("${");
    let first = pieces.next();
    first
        .into_iter()
        .chain(pieces.map(|piece| piece.split_once('}').map_or(piece, |parts| parts.1)))
}

#[derive(Default)]
struct Script {
    calls: Vec<Call>,
    /// The strings outside those calls, any of which it may print.
    words: Vec<String>,
    /// A call gets its command from the script's own logic, so any of `words` may be a command.
    has_hidden_commands: bool,
}

struct Constants<'a> {
    texts: HashMap<&'a str, &'a str>,
    room: usize,
}

impl Script {
    fn read(source: &str) -> Self {
        use Token::{Mark, Name, Text};
        let mut script = Self::default();
        let mut constants = Constants {
            texts: HashMap::default(),
            room: source.len() * MOST_GROWTH,
        };
        let mut tokens = tokens(source);
        tokens.retain(|token| *token != Mark(b'\n'));
        let mut rest = &tokens[..];
        while let [first, after @ ..] = rest {
            rest = match (*first, after) {
                (Name("tools"), [Mark(b'.'), Name(tool), Mark(b'('), inside @ ..])
                | (
                    Name("tools"),
                    [
                        Mark(b'['),
                        Text(tool, _),
                        Mark(b']'),
                        Mark(b'('),
                        inside @ ..,
                    ],
                ) => {
                    let (arguments, rest) = inside.split_at(argument_tokens(inside));
                    script.add_call(tool, arguments, &mut constants);
                    rest
                }
                (Name(name), [Mark(b'='), Text(text, _), ..]) => {
                    constants.texts.insert(name, text);
                    after
                }
                // As in `const run = tools.exec_command`.
                (Name("tools"), _) => {
                    script.has_hidden_commands = true;
                    after
                }
                (Text(text, _), _) => {
                    script.words.push(constants.fill(text));
                    after
                }
                _ => after,
            };
        }
        script
    }

    /// The strings under one key are joined, as `"a" + "b"` and `["a", "b"].join("\n")` do.
    fn add_call<'a>(&mut self, tool: &str, tokens: &[Token<'a>], constants: &mut Constants<'a>) {
        let (mut texts, mut key) = (Vec::<(&str, String)>::new(), "");
        let mut joint = "";
        for (at, token) in tokens.iter().enumerate() {
            let text = match (*token, tokens.get(at + 1)) {
                (Token::Name(name) | Token::Text(name, _), Some(Token::Mark(b':')))
                    if opens_member(&tokens[..at]) =>
                {
                    key = name;
                    continue;
                }
                (Token::Text(text, _), _) => text,
                (Token::Name(name), _) => {
                    // `{cmd}` is short for `{cmd: cmd}`.
                    let is_short =
                        opens_member(&tokens[..at]) && matches!(name, "cmd" | "command" | "chars");
                    key = if is_short { name } else { key };
                    let Some(text) = constants.get(name) else {
                        self.has_hidden_commands |= matches!(key, "" | "cmd" | "command" | "chars");
                        continue;
                    };
                    text
                }
                (mark, _) => {
                    joint = if mark == Token::Mark(b'+') { "" } else { "\n" };
                    continue;
                }
            };
            let text = constants.fill(text);
            self.has_hidden_commands |= text.contains("${") && !names_only_shell_variables(&text);
            match texts.last_mut().filter(|(last, _)| *last == key) {
                Some((_, earlier)) => earlier.extend([joint, &text]),
                None => texts.push((key, text)),
            }
        }
        let arguments = match &mut texts[..] {
            [("", text)] => Value::String(std::mem::take(text)),
            _ => texts
                .into_iter()
                .map(|(key, text)| (key.to_owned(), text.into()))
                .collect::<Map<_, _>>()
                .into(),
        };
        self.calls.push(Call {
            tool: tool.to_owned(),
            arguments,
            ..Call::default()
        });
    }
}

/// `${HOME}` is the shell's, and `${name}` the script's.
fn names_only_shell_variables(text: &str) -> bool {
    text.split("${")
        .skip(1)
        .all(|rest| rest.starts_with(|first: char| first.is_ascii_uppercase()))
}

fn opens_member(before: &[Token]) -> bool {
    matches!(before.last(), Some(Token::Mark(b'{' | b',')))
}

/// How many tokens come before the bracket that closes the call.
fn argument_tokens(tokens: &[Token]) -> usize {
    let mut depth = 1_usize;
    let closes = |token: &Token| {
        depth += usize::from(*token == Token::Mark(b'('));
        depth -= usize::from(*token == Token::Mark(b')'));
        depth == 0
    };
    tokens.iter().position(closes).unwrap_or(tokens.len())
}

impl<'a> Constants<'a> {
    fn get(&mut self, name: &str) -> Option<&'a str> {
        let text = *self.texts.get(name)?;
        self.room = self.room.checked_sub(text.len())?;
        Some(text)
    }

    /// A string's text, with the constants that it names as `${name}`.
    fn fill(&mut self, literal: &str) -> String {
        let mut pieces = literal.split("${");
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            match piece
                .split_once('}')
                .and_then(|(name, rest)| Some((self.get(name)?, rest)))
            {
                Some((text, rest)) => filled.extend([text, rest]),
                None => filled.extend(["${", piece]),
            }
        }
        unescape(&filled).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use crate::Step;

    #[test]
    fn a_script_comes_apart_into_what_it_runs_and_prints() {
        for (script, want) in [
            (
                r#"text(await tools.exec_command({cmd: "make\nls", workdir: "/w"}))"#,
                &["make\nls"][..],
            ),
            (
                "const cmd = 'make'; await tools.exec_command({cmd})",
                &["make", "echo 'make'"],
            ),
            (
                "const r = await tools.exec_command({cmd: 'a' + 'b'}); text(`Ran ${r.output} well`)",
                &["ab", "echo 'Ran '", "echo ' well'"],
            ),
            (
                r#"await tools.apply_patch(["*** Begin Patch", "+x"].join("\n"))"#,
                &["apply_patch\n*** Begin Patch\n+x\n\n"],
            ),
            (
                "for (const c of ['ls']) await tools.exec_command({cmd: c})",
                &["exec_command", "ls", "echo 'ls'"],
            ),
            ("text(6 * 7)", &["print(6 * 7)"]),
        ] {
            let step = Step {
                command: script.into(),
                ..Step::default()
            };
            let parts = step.script_parts().unwrap();
            assert_eq!(
                Vec::from_iter(parts.iter().map(|part| part.command())),
                want
            );
        }
    }
}
