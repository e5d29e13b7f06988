//! The files that a command deletes, moves, copies over or sets back.

use super::{How, Purpose};
use crate::edits::Edit;
use crate::lexicon::programs::{COPIERS, VERSION_CONTROL};
use crate::lexicon::work::REWRITERS;
use crate::text::is_number;
use crate::typing::{Invocation, extension, file_name, stem};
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
        ("stash", None | Some("push" | "save")) => each(&[], How::Reverted),
        ("stash", Some("pop" | "apply")) => each(&[], How::Unclear),
        ("apply", _) if has("--check") || has("--stat") || operands.is_empty() => Vec::new(),
        ("apply" | "am" | "switch" | "pull" | "merge" | "rebase" | "cherry-pick", _) => {
            each(&[], How::Unclear)
        }
        _ => Vec::new(),
    }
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
    let only_looks = options
        .clone()
        .any(|option| matches!(option, "--check" | "--diff" | "-l"));
    !only_looks
        && (names.chain(options).any(|word| REWRITERS.has(word))
            || (command.program.ends_with("fmt") && command.has_flag('w')))
}
