//! From the paths that the user typed to files that can be read twice.

use anyhow::{Context, Result};
use groundsheet_formats::{Diagnostic, Item, Options, Piece, Severity, pieces};
use groundsheet_study::InputFile;
use memchr::memmem;
use std::collections::hash_map::{Entry, HashMap};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Read, Seek};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use walkdir::WalkDir;

/// How much of a file is searched for a sign of verdicts.
const HEAD_BYTES: u64 = 4096;

#[derive(Default)]
pub struct Files {
    sources: Vec<Source>,
    numbers: HashMap<PathBuf, usize>,
    options: Options,
    /// About paths that could not be listed.
    pub diagnostics: Vec<Diagnostic>,
}

struct Source {
    name: String,
    path: PathBuf,
    /// What came through a pipe, in a file with no name.
    copy: Option<File>,
    /// As listed. What a running harness appends later is not read, so that both readings agree.
    length: u64,
    /// Found in a folder, not named by the user.
    found: bool,
}

/// A piece of a file, or why the file could not be opened.
pub struct Chunk {
    /// The numbers of the file and of the piece in it.
    pub address: (usize, usize),
    piece: Result<Piece, Diagnostic>,
}

impl Chunk {
    pub fn size(&self) -> usize {
        self.piece.as_ref().map_or(0, Piece::size)
    }

    pub fn originals(self) -> Vec<(Item, Option<String>)> {
        self.piece.map(Piece::originals).unwrap_or_default()
    }

    pub fn parse(self) -> Vec<Item> {
        match self.piece {
            Ok(piece) => piece.parse(),
            Err(diagnostic) => vec![Item::Diagnostic(diagnostic)],
        }
    }
}

impl Files {
    pub fn list(paths: &[PathBuf], options: Options) -> Self {
        let mut files = Self {
            options,
            ..Self::default()
        };
        for path in paths {
            if let Err(error) = files.add_argument(path) {
                files.diagnostics.push(unreadable(name_of(path), error));
            }
        }
        files
    }

    fn add_argument(&mut self, path: &Path) -> io::Result<()> {
        if path == "-" {
            return self.add_pipe(
                "stdin".to_owned(),
                Path::new("/dev/stdin"),
                io::stdin().lock(),
            );
        }
        let metadata = fs::metadata(path)?;
        if !metadata.is_dir() && !metadata.is_file() {
            return self.add_pipe(name_of(path), path, File::open(path)?);
        }
        // A reward joins by path, so a path typed from inside `agent/` has to be spelled out.
        let whole = path.canonicalize().unwrap_or_default();
        let needs_spelling = rewards_beside(path).is_empty() && !rewards_beside(&whole).is_empty();
        let path = if needs_spelling { &whole } else { path };
        if metadata.is_dir() {
            self.add_folder(path);
        } else {
            self.add(path, false)?;
        }
        for reward in rewards_beside(path) {
            self.add(&reward, true)?;
        }
        Ok(())
    }

    fn add_pipe(&mut self, name: String, path: &Path, mut pipe: impl Read) -> io::Result<()> {
        let mut copy = tempfile::tempfile()?;
        self.sources.push(Source {
            name,
            path: path.to_owned(),
            length: io::copy(&mut pipe, &mut copy)?,
            copy: Some(copy),
            found: false,
        });
        Ok(())
    }

    fn add_folder(&mut self, folder: &Path) {
        let mut found = Vec::new();
        let walk = WalkDir::new(folder).follow_links(true).into_iter();
        for entry in walk.filter_entry(|entry| entry.file_name() != ".git") {
            match entry {
                Ok(entry) if entry.file_type().is_file() => {
                    found.push((name_of(entry.path()), entry.into_path()));
                }
                // A link back to an enclosing folder leads to nothing new.
                Err(error) => {
                    let name = name_of(error.path().unwrap_or(folder));
                    let cause = error.io_error();
                    self.diagnostics
                        .extend(cause.map(|cause| unreadable(name, cause)));
                }
                Ok(_) => {}
            }
        }
        found.sort();
        for (name, path) in found {
            if let Err(error) = self.add(&path, true) {
                self.diagnostics.push(unreadable(name, error));
            }
        }
    }

    fn add(&mut self, path: &Path, found: bool) -> io::Result<()> {
        let length = fs::metadata(path)?.len();
        match self.numbers.entry(tidy(path)) {
            Entry::Occupied(known) => self.sources[*known.get()].found &= found,
            Entry::Vacant(new) => {
                new.insert(self.sources.len());
                self.sources.push(Source {
                    name: name_of(path),
                    path: path.to_owned(),
                    copy: None,
                    length,
                    found,
                });
            }
        }
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.sources.len()
    }

    pub fn name(&self, number: usize) -> &str {
        &self.sources[number].name
    }

    /// Whether this path leads to one of the files.
    pub fn includes(&self, path: &Path) -> bool {
        let Ok(path) = path.canonicalize() else {
            return false;
        };
        let mut known = self.sources.iter().map(|source| source.path.canonicalize());
        known.any(|known| known.is_ok_and(|known| known == path))
    }

    /// A guess at whether a file holds what joins a session, and is best read before the sessions.
    /// A wrong guess only costs time.
    pub fn is_about_sessions(&self, number: usize) -> bool {
        let source = &self.sources[number];
        let signs = [
            ".csv",
            ".tsv",
            ".tier2.",
            "verdict",
            "reward.",
            "result.json",
            "report.json",
        ];
        let name = source.name.rsplit('/').next().unwrap_or_default();
        let names_a_verdict = || {
            let mut head = Vec::with_capacity(HEAD_BYTES as usize);
            source
                .open()
                .ok()?
                .take(HEAD_BYTES)
                .read_to_end(&mut head)
                .ok()?;
            memmem::find(&head, b"\"judge\"")
        };
        signs.iter().any(|sign| name.contains(sign)) || names_a_verdict().is_some()
    }

    /// The pieces of these files, read as they are asked for.
    pub fn chunks(&self, numbers: impl IntoIterator<Item = usize>) -> impl Iterator<Item = Chunk> {
        numbers.into_iter().flat_map(|number| {
            let source = &self.sources[number];
            let options = Options {
                found_in_folder: source.found,
                ..self.options.clone()
            };
            let (opened, refusal) = match source.open() {
                Ok(file) => (Some(pieces(&source.name, file, &options)), None),
                Err(error) => (None, Some(Err(unreadable(source.name.clone(), error)))),
            };
            let pieces = opened.into_iter().flatten().map(Ok).chain(refusal);
            pieces.enumerate().map(move |(index, piece)| Chunk {
                address: (number, index),
                piece,
            })
        })
    }

    pub fn hash(&self, number: usize) -> Result<InputFile> {
        let source = &self.sources[number];
        let hashed = source
            .open()
            .and_then(|file| InputFile::hash(&source.name, file));
        hashed.with_context(|| source.name.clone())
    }
}

impl Source {
    fn open(&self) -> io::Result<io::Take<File>> {
        let mut file = match &self.copy {
            Some(copy) => copy.try_clone()?,
            None => File::open(&self.path)?,
        };
        file.rewind()?;
        Ok(file.take(self.length))
    }
}

/// The trial's reward files and its result, for a path at or under `<trial>/agent`.
fn rewards_beside(path: &Path) -> Vec<PathBuf> {
    let agents = path.ancestors().filter(|folder| folder.ends_with("agent"));
    let rewards = agents.flat_map(|agent| {
        ["verifier/reward.json", "verifier/reward.txt", "result.json"]
            .map(|name| agent.with_file_name(name))
    });
    rewards.filter(|reward| reward.is_file()).collect()
}

/// Without `./` or a doubled separator.
fn tidy(path: &Path) -> PathBuf {
    path.strip_prefix(".")
        .unwrap_or(path)
        .components()
        .collect()
}

fn name_of(path: &Path) -> String {
    tidy(path).to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

fn unreadable(file: String, cause: impl Display) -> Diagnostic {
    Diagnostic {
        severity: Severity::Error,
        file,
        place: None,
        cause: cause.to_string(),
    }
}
