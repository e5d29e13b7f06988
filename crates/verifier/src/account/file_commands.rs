//! The files that a command deletes, moves, copies over or sets back.

use super::{How, Purpose};
use crate::edits::Edit;
use crate::lexicon::programs::{COPIERS, VERSION_CONTROL};
use crate::lexicon::work::{BOOKKEEPING, DEPENDING, EDITORS, REWRITERS};
use crate::text::is_number;
use crate::typing::{Invocation, extension, file_name, is_code, stem};
use itertools::Itertools;

/// A change of files that the command does not name has an empty path.
pub(super) fn file_edits(command: &Invocation, purpose: Purpose) -> Vec<Edit> {
    let program = &*command.program;
    let (verb, arguments) = match VERSION_CONTROL.has(program) {
        true => command.versioning(),
        false => (program, &command.arguments[..]),
    };
    let words = arguments.iter().map(String::as_str);
    let paths = words
        .filter(|word| !word.starts_with('-') && !is_number(word))
        .collect_vec();
    let has = |option: &str| arguments.iter().any(|word| word == option);
    let mut edits = match verb {
        "rm" | "unlink" | "del" | "remove-item" if !has("--cached") => each(&paths, How::Deleted),
        "truncate" => each(&paths, How::Overwritten),
        _ if COPIERS.has(verb) || verb == "rename" => {
            copies(&paths, verb.starts_with('m') || verb == "rename")
        }
        _ if VERSION_CONTROL.has(program) => versioning(verb, &paths, &has),
        "find" if has("-delete") || has("rm") => {
            let name = command.value_of("-name").or(command.value_of("-iname"));
            vec![Edit::new(name.unwrap_or_default(), How::Deleted)]
        }
        // A patch that is typed on the spot is read as an edit.
        "patch" if command.input.is_none() && !has("--dry-run") => each(&[], How::Unclear),
        "tar" | "unzip" if unpacks(command) && !has("-C") && !has("-d") => each(&[], How::Unclear),
        "curl" | "wget" => {
            let option = if verb == "curl" { 'o' } else { 'O' };
            let names_file = |word: &str| word.starts_with('-') && word.ends_with(option);
            let pairs = arguments.iter().tuple_windows();
            let files = pairs.filter(|(word, path)| names_file(word) && is_code(path));
            files
                .map(|(_, path)| Edit::new(path, How::Overwritten))
                .collect()
        }
        _ if EDITORS.has(verb) || has("inplace") || (verb == "yq" && has("-i")) => each(
            Vec::from_iter(paths.last().copied()).as_slice(),
            How::Edited,
        ),
        _ if changes_dependencies(command) => each(&[], How::Unclear),
        _ if purpose == Purpose::Runs && rewrites(command) => each(&[], How::Unclear),
        _ => Vec::new(),
    };
    for edit in &mut edits {
        edit.path = command.folder.resolve(&edit.path);
    }
    edits
}

fn each(paths: &[&str], how: How) -> Vec<Edit> {
    let unnamed = paths.is_empty().then_some(&"");
    paths
        .iter()
        .chain(unnamed)
        .map(|path| Edit::new(path, how))
        .collect()
}

fn copies(paths: &[&str], moves: bool) -> Vec<Edit> {
    let Some((to, sources)) = paths
        .split_last()
        .filter(|(to, _)| !to.contains(['@', ':']))
    else {
        return Vec::new();
    };
    let is_folder = |from: &str| {
        let lacks_extension =
            extension(file_name(to)).is_empty() && !extension(file_name(from)).is_empty();
        to.ends_with(['/', '.']) || sources.len() > 1 || lacks_extension
    };
    let copy = |&from: &&str| {
        let to = if is_folder(from) {
            format!("{to}/{}", file_name(from))
        } else {
            (*to).to_owned()
        };
        let moved = moves.then(|| Edit::new(from, How::Moved));
        moved.into_iter().chain([Edit::new(&to, How::Overwritten)])
    };
    sources.iter().flat_map(copy).collect()
}

fn versioning(verb: &str, operands: &[&str], has: &dyn Fn(&str) -> bool) -> Vec<Edit> {
    let is_path = |word: &&str| {
        word.contains(['/', '.']) && !word.starts_with("origin/") || has("--") && *word != "HEAD"
    };
    let names_revision = has("--source")
        || operands.len() > 1 && operands[0] != "HEAD" && extension(operands[0]).is_empty();
    let paths = operands
        .iter()
        .skip(names_revision.into())
        .copied()
        .filter(is_path)
        .collect_vec();
    match (verb, operands.first().copied()) {
        ("checkout" | "switch", _) if has("-b") || has("-B") || has("-c") => Vec::new(),
        ("restore", _) if has("--staged") => Vec::new(),
        ("checkout" | "restore", _) if names_revision => each(&paths, How::Edited),
        ("checkout" | "restore" | "revert", _) => each(&paths, How::Reverted),
        ("reset", _) if has("--hard") => each(&[], How::Reverted),
        ("stash", None | Some("push" | "save")) | ("shelve" | "abandon" | "undo", _) => {
            each(&[], How::Reverted)
        }
        ("stash", Some("pop" | "apply")) => each(&[], How::Unclear),
        ("apply", _) if has("--check") || has("--stat") || operands.is_empty() => Vec::new(),
        // `rm` comes here only with `--cached`, and what `clean` removed is in its output.
        ("" | "reset" | "stash" | "rm" | "clean", _) => Vec::new(),
        _ if BOOKKEEPING.has(verb) => Vec::new(),
        _ => each(&[], How::Unclear),
    }
}

fn unpacks(command: &Invocation) -> bool {
    let first = command.arguments.first().map_or("", String::as_str);
    match &*command.program {
        "tar" => first.trim_start_matches('-').starts_with('x') || command.has_flag('x'),
        _ => !command.has_flag('l') && !command.has_flag('p') && !command.has_flag('t'),
    }
}

/// Installing what the project already asks for is no change, but another version of it is.
fn changes_dependencies(command: &Invocation) -> bool {
    let names_version = || {
        command
            .operands()
            .any(|word| word.contains("==") || word.rfind('@') > Some(0))
    };
    command
        .upkeep()
        .is_some_and(|verb| DEPENDING.has(verb) || names_version())
}

/// A formatter or generator, unless it is only asked for its opinion.
fn rewrites(command: &Invocation) -> bool {
    let options = command
        .arguments
        .iter()
        .map(String::as_str)
        .filter(|word| word.starts_with('-'));
    let names = [stem(&command.program)]
        .into_iter()
        .chain(command.subcommands());
    let only_looks = options.clone().any(|option| {
        option.starts_with("--check")
            || option.starts_with("--verify")
            || matches!(option, "--diff" | "-l")
    });
    !only_looks
        && (names.chain(options).any(|word| REWRITERS.has(word))
            || (command.program.ends_with("fmt") && command.has_flag('w')))
}
