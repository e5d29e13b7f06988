//! What a file is to the task, by its path.

use crate::WordList;
use crate::lexicon::programs::TEST_RUNNERS;
use crate::lexicon::work::{
    DATA, DOCUMENTS, EXPECTED_NAMES, LEFTOVERS, PROJECT_FILES, SCRATCH_NAMES, SETTINGS_NAMES,
    TEST_NAMES,
};
use crate::text::lower_ascii;
use crate::typing::{extension, file_name, is_code, stem};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// Code or configuration, and any file that is not known to be something else.
    Source,
    /// A test that was there before, or a script that runs such tests.
    Test,
    /// A test or a trial script that the agent made.
    OwnTest,
    TestSettings,
    /// Snapshots, golden files and fixtures.
    ExpectedData,
    /// Documents, logs, caches and other leftovers.
    Other,
}

impl Role {
    /// By the path alone, so never `OwnTest`.
    pub fn of(path: &str) -> Self {
        let name = file_name(path);
        let (lower, is_code) = (lower_ascii(name), is_code(name));
        let kind = extension(&lower);
        let in_folder = |list: &WordList| {
            folders(path).any(|folder| list.has(&lower_ascii(folder.trim_matches(['_', '.']))))
        };
        let is_dotted_settings = || {
            name.starts_with('.') || !is_code || lower.contains(".conf") || lower.contains(".setup")
        };
        let is_camel = ["Test", "Tests", "Spec", "Suite"]
            .iter()
            .any(|end| stem(name).ends_with(end));
        // Python packages have modules for testing in a folder `test`, as `django/test/client.py`.
        let in_tests = (in_folder(&TEST_NAMES)
            || folders(path).any(|folder| folder.ends_with("Tests")))
            && (kind != "py" || folders(path).all(|folder| folder != "test"));
        let is_leftover = LEFTOVERS.has(kind) || LEFTOVERS.has(lower.trim_start_matches('.'));
        if PROJECT_FILES.has(&lower) && !is_code
            || matches!(&*lower, "mix.exs" | "build.gradle.kts")
        {
            Self::Source
        } else if is_generated(path) || matches!(stem(&lower), "patch" | "diff") && !is_code {
            Self::Other
        } else if (!is_code && has_word(name, &EXPECTED_NAMES))
            || (in_folder(&EXPECTED_NAMES) && (!is_code || in_tests))
        {
            Self::ExpectedData
        } else if is_leftover && !(in_tests && matches!(kind, "txt" | "out" | "png"))
            || is_document(path)
        {
            Self::Other
        } else if has_word(name, &SETTINGS_NAMES)
            && (is_dotted_settings() || lower.starts_with("conftest"))
            || has_word(name, &TEST_RUNNERS) && is_dotted_settings()
        {
            Self::TestSettings
        } else if (is_code || kind.is_empty() || kind == "feature" || kind == "*")
            && (has_word(name, &TEST_NAMES) || is_camel || in_tests || matches!(kind, "t" | "bats"))
        {
            Self::Test
        } else if in_tests {
            Self::ExpectedData
        } else {
            Self::Source
        }
    }

    /// The role of such a file if the agent made it.
    pub(crate) fn when_created(self, path: &str) -> Self {
        let is_scratch = has_word(file_name(path), &SCRATCH_NAMES)
            || path.starts_with("/tmp/") && folders(path).count() <= 2;
        match self {
            Self::Test | Self::ExpectedData => Self::OwnTest,
            Self::Source if is_scratch && is_code(path) => Self::OwnTest,
            Self::Source if is_scratch || has_word(file_name(path), &TEST_NAMES) => Self::Other,
            role => role,
        }
    }
}

pub(super) fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.trim_end_matches('/').rsplit(['/', '\\']).skip(1)
}

/// Whether the file lies in a cache, or among installed packages' or a build's products.
fn is_generated(path: &str) -> bool {
    let is_cache = |folder: &str| {
        folder.trim_matches('_').ends_with("cache") && folder.starts_with(['.', '_'])
    };
    folders(path).any(|folder| {
        is_cache(folder)
            || matches!(
                folder,
                "target" | "_build" | "dist" | "coverage" | "node_modules" | "obj"
            )
    })
}

pub(super) fn has_word(name: &str, list: &WordList) -> bool {
    let mut words = name.split(|part: char| !part.is_alphanumeric());
    words.any(|word| {
        list.has(&lower_ascii(word))
            || list.has(word.trim_end_matches(|last: char| last.is_ascii_digit()))
    })
}

pub(crate) fn is_document(path: &str) -> bool {
    let name = lower_ascii(file_name(path));
    let is_plain = matches!(extension(&name), "" | "txt" | "html");
    let in_documents = || folders(path).any(|folder| matches!(folder, "doc" | "docs"));
    DOCUMENTS.has(extension(&name)) || (is_plain && (DOCUMENTS.has(stem(&name)) || in_documents()))
}

/// Whether the file holds code, prose or expectations, and so states no fact.
pub(crate) fn is_text(path: &str) -> bool {
    let name = lower_ascii(file_name(path));
    let kind = extension(&name);
    let is_data = DATA.has(kind)
        || kind
            .bytes()
            .all(|byte| byte.is_ascii_digit() || byte == b'*');
    !is_data
        || is_document(path)
        || folders(path).any(|folder| {
            matches!(
                folder,
                "workflows"
                    | "locales"
                    | "locale"
                    | "i18n"
                    | "resources"
                    | "translations"
                    | "templates"
                    | "examples"
            )
        })
        || PROJECT_FILES.has(&name) && !name.contains('.')
        || matches!(Role::of(path), Role::Test | Role::ExpectedData)
}
