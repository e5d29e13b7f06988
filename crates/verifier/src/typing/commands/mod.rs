//! Where each shell command sends typed text, and which files it shows, runs or copies.

mod invocation;
mod printing;
mod reader;
mod route;

pub(crate) use invocation::Invocation;

use super::action::Action;
use super::paths::Folder;
use super::shell::{self, Variables};
use super::writing::Target;
use itertools::Itertools;
use reader::Reader;
use route::Route;
use std::rc::Rc;

/// What a shell remembers between commands.
#[derive(Default)]
pub(super) struct Shell {
    variables: Variables,
    pub folder: Folder,
    /// How many `bash -c` and `ssh` the command being read is inside.
    depth: usize,
}

impl Shell {
    pub fn start_step(&mut self) {
        self.folder.is_carried_over = true;
    }
}

impl Action {
    pub(super) fn read_shell(&mut self, script: &str, shell: &mut Shell) {
        let mut outer_folders = Vec::new();
        let place = |command: shell::Command| {
            outer_folders.extend(std::iter::repeat_n(
                shell.folder.clone(),
                command.subshells_opened,
            ));
            if command.closes_subshell
                && let Some(outer) = outer_folders.pop()
            {
                shell.folder = outer;
            }
            let mut command = Invocation::new(command);
            if matches!(&*command.program, "cd" | "pushd") {
                shell.folder.enter(command.operands().next().unwrap_or("~"));
            }
            command.folder = shell.folder.clone();
            Rc::new(command)
        };
        let commands = shell::parse(script, &mut shell.variables)
            .into_iter()
            .map(place)
            .collect_vec();
        let last_folder = shell.folder.clone();
        for (index, command) in commands.iter().enumerate() {
            shell.folder = command.folder.clone();
            Reader {
                action: self,
                shell,
            }
            .read(command, &Route::of(&commands, index));
        }
        shell.folder = last_folder;
        let assigned = shell.variables.take_assigned();
        if self.runs_code {
            self.note_passed(&commands, &assigned);
        }
        self.assigned.extend(assigned);
    }

    pub(super) fn read_command(&mut self, command: Invocation, shell: &mut Shell) {
        let commands = [Rc::new(command)];
        Reader {
            action: self,
            shell,
        }
        .read(&commands[0], &Route::of(&commands, 0));
    }

    /// The arguments and variables that the agent's own code may print.
    fn note_passed(&mut self, commands: &[Rc<Invocation>], assigned: &[String]) {
        let scripts = commands
            .iter()
            .filter(|command| command.path.contains('/') || command.interprets());
        let operands = scripts.flat_map(|command| command.operands());
        let values = assigned
            .iter()
            .filter_map(|pair| Some(pair.split_once('=')?.1));
        let is_text = |word: &&str| {
            !word.contains(['\n', '('])
                && (word.contains(' ') || !word.contains(['.', '/']))
                && word.contains(char::is_alphabetic)
        };
        let passed = operands.chain(values).filter(is_text).join("\n");
        if !passed.is_empty() {
            self.write(Target::Passed, passed);
        }
    }
}
