//! The files that a program names as it reads or writes them.

use super::lexer::Token::{Mark, Name, Text};
use super::lexer::tokens;
use crate::lexicon::programs::FILE_WRITERS;
use crate::text::{head, lower_ascii};
use crate::typing::paths::LONGEST_PATH;
use foldhash::HashMap;
use itertools::Itertools;

/// The strings that look like paths, in a program that reads something.
pub(in crate::typing) fn read_paths(source: &str) -> Vec<String> {
    if !source.contains("read") && !source.contains("load") {
        return Vec::new();
    }
    let path = |token| match token {
        Text(text, _) if text.contains(['.', '/']) && !text.contains(' ') => Some(text.to_owned()),
        _ => None,
    };
    tokens(source).into_iter().filter_map(path).collect()
}

/// The files that a program writes or removes. One whose name it works out is an empty path.
pub(in crate::typing) fn written_paths(source: &str) -> Vec<String> {
    let signs = ["rite", "dump", "file", "File", "open", "remove", "unlink"];
    if !signs.iter().any(|sign| source.contains(sign)) {
        return Vec::new();
    }
    let tokens = tokens(source);
    let (mut named, mut paths) = (HashMap::default(), Vec::new());
    for at in 0..tokens.len() {
        let path = match &tokens[at..] {
            [Name(name), Mark(b'='), Text(path, _), ..]
            | [
                Name(name),
                Mark(b'='),
                Name("Path"),
                Mark(b'('),
                Text(path, _),
                ..,
            ] => {
                named.insert(*name, *path);
                continue;
            }
            [
                Name("open" | "fopen"),
                Mark(b'('),
                path,
                Mark(b','),
                Text(mode, _),
                ..,
            ] if mode.starts_with(['w', 'a', 'x']) => path,
            [
                Name("File" | "os"),
                Mark(b'.'),
                Name("write" | "remove" | "unlink"),
                Mark(b'('),
                path,
                ..,
            ]
            | [
                path @ Text(..),
                Mark(b')'),
                Mark(b'.'),
                Name("write_text"),
                ..,
            ]
            | [path @ Name(_), Mark(b'.'), Name("write_text"), ..] => path,
            [Name(name), Mark(b'('), path, ..] if FILE_WRITERS.has(&lower_ascii(name)) => path,
            _ => continue,
        };
        paths.push(match path {
            Text(path, _) => path,
            Name(name) => named.get(name).copied().unwrap_or_default(),
            _ => "",
        });
    }
    let distinct = paths
        .into_iter()
        .map(|path| head(path, LONGEST_PATH))
        .unique();
    distinct.map(str::to_owned).collect()
}
