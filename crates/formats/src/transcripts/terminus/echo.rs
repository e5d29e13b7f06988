//! Takes the agent's own typing off a terminal's screen.
//!
//! A typed line shows after a prompt when a shell reads it. If a program is still running, it also
//! shows bare, before that. A line that shows bare after its prompt is output: a file read back,
//! or a table that lists it. The terminal wraps lines and eats tabs, so texts are compared without
//! their white space. Each screen line costs a few searches of at most [`REMEMBERED_BYTES`].

const REMEMBERED_BYTES: usize = 64 << 10;
/// No terminal wraps a shorter line. One column is lost when the line ends in a space.
const NARROWEST: usize = 79;
/// A shorter piece of the typing could be output by chance.
const DISTINCTIVE: usize = 8;
/// How the prompts of shells and interpreters end, the `> ` of a continued line among them.
const PROMPT_ENDS: [&str; 6] = ["> ", "$ ", "# ", ") ", "... ", "]: "];

#[derive(Default)]
pub struct Typing {
    /// The latest typed lines, squeezed, each between two line ends.
    lines: String,
    /// Where in `lines` those start that no prompt has shown yet.
    unread: usize,
    /// The user name in the last prompt that started its line.
    user: String,
}

/// What the line above was.
#[derive(Default)]
struct Above {
    /// Its echo, squeezed.
    echo: Option<String>,
    may_wrap: bool,
}

fn squeezed(text: &str) -> String {
    text.split_whitespace().collect()
}

impl Typing {
    pub fn add(&mut self, keystrokes: &str) {
        if self.lines.is_empty() {
            self.lines.push('\n');
        }
        for line in keystrokes
            .lines()
            .map(squeezed)
            .filter(|line| !line.is_empty())
        {
            self.lines.extend([&line, "\n"]);
        }
        let excess = self
            .lines
            .ceil_char_boundary(self.lines.len().saturating_sub(REMEMBERED_BYTES));
        self.lines.drain(..excess);
        self.unread = self.unread.saturating_sub(excess);
    }

    /// `is_whole` means that the screen may show older typing again, in any state.
    pub fn remove_echo(&mut self, screen: &str, is_whole: bool) -> String {
        let mut kept = Vec::new();
        let mut above = Above {
            echo: None,
            may_wrap: true,
        };
        for line in screen.trim_start_matches('\n').trim_end().lines() {
            let (output, echo) = self.split(line, &above, is_whole);
            if echo.is_none() || !output.trim().is_empty() {
                kept.push(output);
            }
            let follows_a_cut = line.contains("interior bytes omitted");
            let may_wrap = line.chars().count() >= NARROWEST || follows_a_cut;
            above = Above {
                echo: echo.map(squeezed),
                may_wrap,
            };
        }
        let is_idle = above.echo.is_some_and(|echo| echo.is_empty());
        if is_idle {
            self.unread = self.lines.len().saturating_sub(1);
        }
        kept.join("\n").trim_matches('\n').to_owned()
    }

    /// A line's output, and the echo after it, if it has a prompt or any typing.
    fn split<'a>(
        &mut self,
        line: &'a str,
        above: &Above,
        is_whole: bool,
    ) -> (&'a str, Option<&'a str>) {
        let text = squeezed(line);
        if text.is_empty() {
            return (line, None);
        }
        if let Some((output, echo)) = self.after_shell_prompt(line) {
            self.mark_read(echo);
            return (output, Some(echo));
        }
        if above.may_wrap && self.is_wrapped_piece(&text, above) {
            return ("", Some(line));
        }
        if let Some(echo) = self.after_other_prompt(line, above) {
            self.mark_read(echo);
            return ("", Some(echo));
        }
        let from = if is_whole && text.len() >= DISTINCTIVE {
            0
        } else {
            self.unread
        };
        if self.find(line, line, from).is_some() {
            return ("", Some(line));
        }
        match self.typed_ahead_at_end(line, &text) {
            Some(start) => (&line[..start], Some(&line[start..])),
            None => (line, None),
        }
    }

    /// Where the typed line ends that `echo` shows: whole, or its start if `line` may have wrapped.
    fn find(&self, echo: &str, line: &str, from: usize) -> Option<usize> {
        let echo = squeezed(echo);
        let may_wrap = line.chars().count() >= NARROWEST && echo.len() >= DISTINCTIVE;
        let needle = ["\n", &echo, if may_wrap { "" } else { "\n" }].concat();
        let start = from + self.lines[from..].find(&needle)? + 1;
        Some(start + self.lines[start..].find('\n')?)
    }

    /// A shell reads in order, so whatever was typed before this line has been read too.
    fn mark_read(&mut self, echo: &str) {
        self.unread = self.find(echo, echo, self.unread).unwrap_or(self.unread);
    }

    /// Splits a line at a prompt such as `(venv) root@host:/app# `.
    fn after_shell_prompt<'a>(&mut self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let is_name = |letter: char| letter.is_ascii_alphanumeric() || "_-.".contains(letter);
        let (at, echo) = line.match_indices('@').take(8).find_map(|(at, _)| {
            let path = line[at + 1..]
                .trim_start_matches(is_name)
                .strip_prefix(':')?;
            let (path, echo) = path.split_once(['#', '$'])?;
            // A remote path in a sentence has spaces both before and after it.
            let in_a_sentence = path.contains(' ') && line[..at].split_whitespace().count() > 1;
            let is_prompt = path.starts_with(['/', '~'])
                && (echo.is_empty() || echo.starts_with(' '))
                && !in_a_sentence;
            is_prompt.then_some((at, echo))
        })?;
        let before = &line[..at];
        let known = [self.user.as_str(), "root"]
            .into_iter()
            .filter(|user| !user.is_empty());
        let output = known.into_iter().find_map(|user| before.strip_suffix(user));
        let output = output.unwrap_or(before.trim_end_matches(is_name));
        let user = &before[output.len()..];
        let environment = output.rsplit_once('(').filter(|(_, name)| {
            name.strip_suffix(") ")
                .is_some_and(|name| name.chars().all(is_name))
        });
        let output = environment.map_or(output, |parts| parts.0);
        if output.is_empty() {
            self.user = user.to_owned();
        }
        Some((output, echo))
    }

    /// The typing after a prompt such as `> ` or `sqlite> `. Output has such starts too, so what
    /// follows must have been typed.
    fn after_other_prompt<'a>(&self, line: &'a str, above: &Above) -> Option<&'a str> {
        if line.trim_end() == ">" && above.echo.is_some() {
            return Some(line);
        }
        let ends = PROMPT_ENDS
            .iter()
            .filter_map(|end| Some(line.find(end)? + end.len()));
        let (prompt, echo) = line.split_at(ends.min()?);
        let is_prompt = prompt.split_whitespace().count() <= 2 && !prompt.starts_with(['#', '\t']);
        (is_prompt && self.find(echo, line, 0).is_some()).then_some(echo)
    }

    fn is_wrapped_piece(&self, text: &str, above: &Above) -> bool {
        match &above.echo {
            Some(echo) if self.lines.contains(&[echo, text].concat()) => true,
            Some(echo) if self.lines.contains(&[echo, "\n"].concat()) => false,
            // Line editing has garbled the echo above.
            Some(_) => text.len() >= DISTINCTIVE && self.lines.contains(text),
            None => {
                text.len() >= DISTINCTIVE
                    && self.lines[self.unread..].contains(&[text, "\n"].concat())
            }
        }
    }

    /// Where typing starts that landed at the end of a running program's unfinished line.
    fn typed_ahead_at_end(&self, line: &str, text: &str) -> Option<usize> {
        let mut unread = self.lines[self.unread..].lines();
        let typed = unread.find(|typed| typed.len() >= DISTINCTIVE && text.ends_with(typed))?;
        let letters = line
            .char_indices()
            .rev()
            .filter(|(_, letter)| !letter.is_whitespace());
        let (start, _) = letters.take(typed.chars().count()).last()?;
        // Output often ends with a word that was also typed alone, such as a program's path.
        line[start..].trim_end().contains(' ').then_some(start)
    }
}
