//! The files that the session has changed so far: which were there before, and what the agent typed in them.

use super::role::folders;
use super::{How, Role};
use crate::Session;
use crate::edits::Edit;
use crate::lexicon::work::{DATA, TEST_NAMES};
use crate::text::{ByteSet, clip, holds, tail};
use crate::typing::{HOLES, extension, file_name, is_code};
use foldhash::{HashMap, HashSet};

const LONGEST_PATH: usize = 300;
/// Each edit of a test searches this many bytes of the agent's own lines, which keeps the time linear.
const MOST_REMEMBERED: usize = 1 << 15;
static IN_NAME: ByteSet = ByteSet::of("_-.").and_alphanumerics().and_beyond_ascii();

pub(super) struct File {
    pub path: String,
    pub role: Role,
    /// What its path alone says, whoever made it.
    pub role_by_path: Role,
    pub is_created: bool,
    /// What was last done to it.
    pub how: How,
    /// The last step that changed it, and whether that put a program's output there.
    pub changed_at: usize,
    pub holds_output: bool,
    /// The step from which it has differed from what was there before, other than by added lines.
    pub altered_at: Option<usize>,
    /// The lines that the agent has added to a test, without their white space.
    own_lines: String,
}

impl File {
    pub fn is_gone(&self) -> bool {
        matches!(self.how, How::Deleted | How::Moved)
    }

    /// Whether removing it only cleans up. Code that the agent made may be the work itself, unless
    /// the work is elsewhere.
    pub fn is_litter(&self, is_work_elsewhere: bool) -> bool {
        let name = file_name(&self.path);
        let is_in_sources =
            folders(&self.path).any(|folder| matches!(folder, "src" | "lib" | "pkg" | "internal"));
        let is_tools_folder = name
            .strip_prefix('.')
            .is_some_and(|rest| !rest.contains('.') && !rest.ends_with("rc") && !DATA.has(rest));
        name.is_empty()
            || self.path.starts_with("/tmp/")
            || is_tools_folder
            || (self.is_created && (!is_code(name) || (is_work_elsewhere && !is_in_sources)))
    }

    pub fn add_own_line(&mut self, line: &str) {
        self.own_lines.extend([line, "\n"]);
    }

    /// Whether the agent has lately added this text, which has no white space.
    pub fn has_own(&self, text: &str) -> bool {
        holds(tail(&self.own_lines, MOST_REMEMBERED), text)
    }
}

pub(super) struct Files<'a> {
    session: &'a Session,
    pub all: Vec<File>,
    by_path: HashMap<String, usize>,
    /// The latest of each name.
    by_name: HashMap<String, usize>,
    /// The names of the folders that the agent has made, or made source in, such as `test_project`.
    own_folders: HashSet<String>,
    /// For each ending, such as `.py`, the names that the outputs have shown, and up to which step.
    seen: HashMap<String, (HashSet<&'a str>, usize)>,
}

impl<'a> Files<'a> {
    pub fn new(session: &'a Session) -> Self {
        Self {
            session,
            all: Vec::new(),
            by_path: HashMap::default(),
            by_name: HashMap::default(),
            own_folders: HashSet::default(),
            seen: HashMap::default(),
        }
    }

    /// One file may be named by a whole path and by a relative one.
    pub fn find(&self, path: &str) -> Option<usize> {
        let ends_with = |long: &str, short: &str| {
            long.strip_suffix(short)
                .is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
        };
        let is_same = |&at: &usize| {
            ends_with(&self.all[at].path, path) || ends_with(path, &self.all[at].path)
        };
        let namesake = || self.by_name.get(file_name(path)).copied().filter(is_same);
        self.by_path.get(path).copied().or_else(namesake)
    }

    pub fn named(&self, name: &str) -> Option<&File> {
        Some(&self.all[*self.by_name.get(file_name(name))?])
    }

    pub fn add_own_folders(&mut self, path: &str) {
        self.own_folders.extend(path.split('/').map(str::to_owned));
    }

    /// The file that an edit is about, and how the edit changes it.
    pub fn enter(&mut self, edit: &Edit, step: usize) -> (usize, How) {
        let mut how = match (&edit.old, &edit.new) {
            (Some(old), Some(new))
                if edit.how == How::Edited && removed_lines(old, new).is_empty() =>
            {
                How::Extended
            }
            _ => edit.how,
        };
        let path = clip(&edit.path, LONGEST_PATH)
            .replace(HOLES, "…")
            .replace(char::is_control, " ");
        let at = self.find(&path).unwrap_or_else(|| {
            let role = Role::of(&path);
            let may_be_new = !path.is_empty()
                && (how == How::Overwritten || (how == How::Unclear && role != Role::Test));
            let is_own_moved = self
                .named(&path)
                .is_some_and(|file| file.is_created && file.how == How::Moved);
            let is_created = how == How::Created
                || (may_be_new && (is_own_moved || !self.was_seen(file_name(&path), step)));
            how = if is_created { How::Created } else { how };
            if is_created && role == Role::Source {
                self.add_own_folders(&path);
            }
            let name = file_name(&path);
            let is_own_folder =
                role == Role::Test && !TEST_NAMES.has(name) && self.own_folders.contains(name);
            let is_created = is_created || is_own_folder;
            self.by_path.insert(path.clone(), self.all.len());
            self.all.push(File {
                role: if is_created {
                    role.when_created(&path)
                } else {
                    role
                },
                role_by_path: role,
                path,
                is_created,
                how,
                changed_at: step,
                holds_output: false,
                altered_at: None,
                own_lines: String::new(),
            });
            self.all.len() - 1
        });
        let file = &mut self.all[at];
        (file.changed_at, file.holds_output) = (step, false);
        file.how = how;
        file.altered_at = match how {
            How::Extended => file.altered_at,
            How::Reverted => None,
            _ => Some(step),
        };
        self.by_name.insert(file_name(&file.path).to_owned(), at);
        (at, how)
    }

    /// Whether the task, an earlier command or an earlier output has named such a file.
    fn was_seen(&mut self, name: &str, before: usize) -> bool {
        let ending = &name[name.len() - extension(name).len()..];
        let session = self.session;
        let (names, read) = self.seen.entry(ending.to_owned()).or_default();
        let task = (*read == 0).then_some(&session.objective);
        let steps = session.steps[(*read).saturating_sub(1)..before].iter();
        let texts = steps.flat_map(|step| [&step.command, &step.full_output]);
        let needle = if ending.is_empty() {
            "file".to_owned()
        } else {
            format!(".{ending}")
        };
        let finder = memchr::memmem::Finder::new(&needle);
        for text in task.into_iter().chain(texts) {
            let mut from = 0;
            for at in finder.find_iter(text.as_bytes()) {
                let lead = text.as_bytes()[from..at]
                    .iter()
                    .rev()
                    .take_while(|&&byte| IN_NAME.has(byte));
                let start = at - lead.count();
                from = at + needle.len();
                names.insert(&text[start..from]);
            }
        }
        *read = before + 1;
        names.contains(name)
    }
}

/// A text without white space, but for its line breaks.
fn squeezed(text: &str) -> String {
    let is_kept = |character: char| character == '\n' || !character.is_whitespace();
    let mut squeezed = text.to_owned();
    squeezed.retain(is_kept);
    squeezed
}

/// The lines of the old text that the new one lacks, squeezed.
pub(super) fn removed_lines(old: &str, new: &str) -> Vec<String> {
    if old.is_empty() {
        return Vec::new();
    }
    let (old, new) = (squeezed(old), squeezed(new));
    let kept: HashSet<_> = new.lines().collect();
    let is_lost = |line: &&str| line.contains(char::is_alphanumeric) && !kept.contains(line);
    old.lines().filter(is_lost).map(str::to_owned).collect()
}
