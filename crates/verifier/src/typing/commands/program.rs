//! Any other program: the text that it is handed, and the files and tests that it runs.

use super::{Call, Reader, Route};
use crate::lexicon::programs::{
    BROWSERS, BUILDERS, INTERPRETERS, LOADERS, MANIFESTS, REPEATING_TOOLS, TEST_RUNNERS,
};
use crate::text::ByteSet;
use crate::typing::paths::{file_name, is_test};
use crate::typing::writing::Target;

static BLANK: ByteSet = ByteSet::of(" \n");

impl Reader<'_> {
    pub(super) fn run(&mut self, call: &Call, route: &Route) {
        let program = &*call.program;
        let interprets = INTERPRETERS.has(program)
            || matches!(program, "sh" | "bash" | "zsh" | "pwsh" | "powershell");
        self.hand_over_arguments(call, route, interprets);

        let action = &mut *self.action;
        let mut paths = Vec::with_capacity(call.arguments.len());
        paths.extend(
            call.operands()
                .filter(|operand| BLANK.find(operand).is_none()),
        );
        let script = paths
            .first()
            .copied()
            .filter(|_| interprets)
            .or(call.path.contains(['/', '\\', '.']).then_some(call.path));
        let manifest = MANIFESTS
            .iter()
            .find(|(tool, _)| *tool == program)
            .map(|(_, manifest)| *manifest);
        action.ran.extend(
            script
                .into_iter()
                .chain(manifest)
                .chain([call.path])
                .map(str::to_owned),
        );
        let takes_in_files = LOADERS.has(program) || matches!(program, "git" | "docker" | "podman");
        action.named.extend(
            paths
                .iter()
                .copied()
                .filter(|path| !takes_in_files || path.ends_with(".sql"))
                .map(str::to_owned),
        );
        action.browses |= BROWSERS.has(program)
            || (matches!(program, "git" | "hg" | "svn")
                && paths.iter().take(3).any(|word| BROWSERS.has(word)));
        action.runs_tests |= runs_tests(call, script);
        action.runs_code |=
            interprets || BUILDERS.has(program) || script.is_some() || action.runs_tests;
        self.follow_copies(call, &paths[..paths.len().min(16)]);
    }

    /// A compiler's output, an archive and the target of `docker cp` all hold what their sources held.
    fn follow_copies(&mut self, call: &Call, paths: &[&str]) {
        let archive = || {
            paths.iter().copied().find(|path| {
                let name = file_name(path);
                [".tar", ".tgz", ".zip", ".jar"]
                    .iter()
                    .any(|kind| name.ends_with(kind))
            })
        };
        if let Some(at) = paths
            .iter()
            .take(3)
            .position(|word| matches!(*word, "cp" | "mv"))
        {
            self.copy(paths[at + 1..].to_vec());
        } else if let Some(product) = call.value_of("-o").or_else(archive) {
            self.copy([paths, &[product]].concat());
        }
    }

    fn hand_over_arguments(&mut self, call: &Call, route: &Route, interprets: bool) {
        if REPEATING_TOOLS.has(&call.program) {
            self.action.write(Target::Result, call.arguments.join(" "));
        }
        // `redis-cli ECHO text`, `ansible -m debug -a msg=text`
        if let Some(at) = call
            .arguments
            .iter()
            .position(|word| word.eq_ignore_ascii_case("echo"))
        {
            self.send(call.arguments[at + 1..].join(" "), route);
        } else if let Some(message) = call
            .value_of("-a")
            .and_then(|arguments| arguments.strip_prefix("msg="))
        {
            self.send(message.to_owned(), route);
        }
        let mut previous = "";
        for word in call.arguments {
            let is_inline =
                interprets && matches!(std::mem::replace(&mut previous, word), "-c" | "-e");
            let text = if word.starts_with('-') {
                word.split_once('=').map_or("", |(_, value)| value)
            } else {
                word
            };
            if is_inline || text.contains([' ', '(', '\n']) {
                self.feed(call, text, route);
            }
        }
    }
}

fn runs_tests(call: &Call, script: Option<&str>) -> bool {
    let program = &*call.program;
    let has_test_task = BUILDERS.has(program) && !matches!(program, "git" | "docker" | "podman");
    let is_task =
        |word: &str| word == "test" || word.starts_with("test:") || TEST_RUNNERS.has(word);
    TEST_RUNNERS.has(program)
        || script.is_some_and(|script| {
            is_test(script) || script.contains("runtests") || TEST_RUNNERS.has(script)
        })
        || ((has_test_task || INTERPRETERS.has(program)) && call.operands().take(3).any(is_task))
        || call
            .arguments
            .iter()
            .any(|word| program == "node" && word == "--test")
}
