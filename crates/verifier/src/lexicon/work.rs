//! Words for an agent's work: what its commands are for, what its files are, and what a task asks.

use super::WordList;

// Results

/// A line with none of these is no part of a summary.
pub(crate) static SUMMARY_WORDS: WordList = WordList::new(
    "Words of a summary",
    "pass*, fail*, ok, test*, skip*, error*, example*, spec*, pending, ignored, deselected, succe*, executed, no-source",
);

pub(crate) static PASSED: WordList = WordList::new(
    "Passed",
    "passed, passing, pass, passes, succeeded, successes",
);

pub(crate) static SKIPPED: WordList = WordList::new(
    "Skipped",
    "skipped, skip, skips, ignored, pending, todo, disabled, incomplete, xfailed, excluded, deselected",
);

pub(crate) static TOTALS: WordList = WordList::new(
    "Totals",
    "total, tests, test, examples, example, specs, spec, runs, run, scenarios, scenario, checks",
);

pub(crate) static NO_TESTS: WordList = WordList::new(
    "No tests",
    "no tests, no test files, no test matches, no test is available, no matching test*, no examples found, no specs found, \
     tests are skipped, all tests skipped, test no-source, test skipped, no test specified, nothing to be done",
);

/// At either end of a line, these mark one test's result.
pub(crate) static FAILURE_MARKS: WordList =
    WordList::new("Failure marks", "fail, failed, not ok, ✗, ✘, ✖, ✕, ×, ❌");

pub(crate) static CRASHES: WordList = WordList::new(
    "Crashes",
    "segmentation fault, core dumped, build failed, build failure, npm err, panicked at, could not compile, connection refused, \
     timed out, killed",
);

/// With the words of success, those that make typed text a claim.
pub(crate) static CLAIMS: WordList = WordList::new(
    "Claims",
    "ok, done, finished, fixed, works, working, green, correct, correctly, healthy, valid, ready, resolved, approved, confirmed, \
     deployed, passes, clean, cleanly, as expected, no errors, all good, ✓, ✔, ✅",
);

// Commands

/// A command with one of these in its name or for its subcommand measures the work.
pub(crate) static CHECKING_WORDS: WordList = WordList::new(
    "Checking words",
    "test, tests, unittest*, runtest*, spec, specs, check, checks, verify, validate, lint, typecheck, grade, grader, e2e, ci, \
     clippy, vet, eslint, pylint, flake8, mypy, pyright, rubocop, shellcheck, phpstan",
);

/// Of those, the ones that run no test.
pub(crate) static STATIC_CHECKS: WordList = WordList::new(
    "Static checks",
    "lint, typecheck, validate, clippy, vet, eslint, pylint, flake8, mypy, pyright, rubocop, shellcheck, phpstan, cargo check, ruff check",
);

pub(crate) static LISTERS: WordList = WordList::new(
    "Listing commands",
    "ls, ll, dir, tree, find, fd, find_file, locate, stat, du, wc, file, which, whereis, pwd, realpath, readlink, get-childitem, gci, \
     printenv, history, date, hostname, uname",
);

/// Options with which a program only says what it would do, or what it is.
pub(crate) static LISTING_OPTIONS: WordList = WordList::new(
    "Listing options",
    "--help,  --collect-only, --co, --list, -list, --listtests, --list-tests, --no-run, --dry-run*, -whatif",
);

/// Subcommands that do the same.
pub(crate) static DESCRIBING: WordList = WordList::new(
    "Describing",
    "help, doc, docs, explain, template, tree, outdated, why, dependencies, dependency:*",
);

/// Subcommands that take work back, whatever they are aimed at.
pub(crate) static UNDOING: WordList = WordList::new("Undoing", "undo, rollback, revert, destroy");

/// Those that do so when they are aimed at the task's subject, and else clean up.
pub(crate) static ENDING: WordList = WordList::new(
    "Ending",
    "stop, down, delete, rm, uninstall, disable, drop, truncate",
);

/// Commands that print nothing when they work, and the shell's own words.
pub(crate) static QUIET: WordList = WordList::new(
    "Quiet commands",
    "cd, pushd, popd, mkdir, rmdir, touch, chmod, chown, sleep, export, set, unset, true, false, exit, clear, wait, read, local, for, case, \
     test, [, [[, :, kill, pkill, alias, trap, truncate, submit*, exit_*",
);

pub(crate) static CHORES: WordList = WordList::new(
    "Chores",
    "rm, unlink, del, remove-item, cp, mv, ln, install, rsync, scp, copy, move, copy-item, move-item, rename, tar, zip, unzip, gzip, gunzip, \
     patch, apply_patch, dos2unix, apt, apt-get, apk, yum, dnf, pacman, zypper, brew, virtualenv, cpan, cpanm",
);

pub(crate) static PACKAGE_MANAGERS: WordList = WordList::new(
    "Package managers",
    "pip, pip3, pipx, pipenv, uv, poetry, pdm, conda, mamba, micromamba, npm, yarn, pnpm, bun, deno, cargo, rustup, go, gem, bundle, composer, \
     mix, dotnet, nuget, dart, flutter, swift, pod, cabal, stack, opam, cpanm, luarocks, make, python*",
);

/// A package manager's subcommands that check nothing.
pub(crate) static UPKEEP: WordList = WordList::new(
    "Upkeep",
    "install, i, ci, add, get, fetch, download, sync, restore, update, upgrade, remove, uninstall, require, init, clean, tidy, \
     list, ls, show, freeze, info, search, pkg, venv, deps.get, pub, mod",
);

/// Those of them that change which packages the project is built with.
pub(crate) static DEPENDING: WordList = WordList::new(
    "Changes of dependencies",
    "add, remove, uninstall, update, upgrade, require",
);

/// Any program's subcommands that only get ready for the work.
pub(crate) static PREPARING: WordList =
    WordList::new("Preparing", "init, login, logout, auth, pull, repo");

/// Subcommands and options that build or inspect code, and do not run it.
pub(crate) static BUILDING: WordList = WordList::new(
    "Building",
    "build, compile, assemble, tsc, py_compile, compileall, --check, --noemit",
);

/// Subcommands of version control that leave the working files as they are. Any other may change them.
pub(crate) static BOOKKEEPING: WordList = WordList::new(
    "Bookkeeping",
    "add*, commit, ci, describe, new, squash, push, git, fetch, clone, init, tag, branch*, bookmark*, remote, config, notes, worktree, \
     status, st, info, summary, id, diff*, show*, log, shortlog, reflog, blame, annotate, grep, cat*, ls*, rev-*, merge-base, \
     check-*, for-each-ref, symbolic-ref, count-objects, heads, tip, parents, outgoing, incoming, format-patch, archive, bundle, gc, fsck, help, version, opened, submit",
);

/// Programs that change the files that they are given.
pub(crate) static EDITORS: WordList = WordList::new("Editors", "ed, ex, sd, rpl, comby, fastmod");

/// Programs, subcommands and options that rewrite files which they need not name.
pub(crate) static REWRITERS: WordList = WordList::new(
    "Rewriters",
    "black, isort, autopep8, yapf, rustfmt, fmt, format, fix, codemod, generate, regen*, --fix, --write, --in-place, --autocorrect*, -delete",
);

/// Words in the name of a tool that changes what it is given the path of.
pub(crate) static CHANGING_TOOLS: WordList = WordList::new(
    "Changing tools",
    "write, edit, create, put, save, append, insert, replace, patch, update, modify, delete, remove, move, rename, copy, apply",
);

/// Programs that turn text into other text by themselves.
pub(crate) static CODERS: WordList = WordList::new(
    "Coding filters",
    "base64, base32, basenc, xxd, rev, tac, tr, iconv, openssl, gunzip, zcat, uudecode, rot13, bc, dc",
);

pub(crate) static MODEL_CLIENTS: WordList = WordList::new(
    "Model clients",
    "ollama, llm, claude, codex, gemini, qwen, aichat, aider, sgpt, tgpt, mods, fabric, goose, opencode, copilot, openai, anthropic, \
     chatgpt*, gpt*, llama*, lms, litellm, cursor-agent",
);

/// Words in the name of a tool that gives an opinion.
pub(crate) static ADVISERS: WordList = WordList::new(
    "Advisers",
    "ask, ai, agent, assistant, advis*, critic*, consult*, expert, judge, oracle, reviewer, grader, evaluator, opinion, summar*, chat, gpt*, \
     llm, claude, gemini",
);

/// Words in the name of a tool that acts on a record, whatever text it is handed for that.
pub(crate) static ACTING_TOOLS: WordList =
    WordList::new("Acting tools", "create*, update*, delete*, post*, email");

/// Parts of the addresses at which models answer.
pub(crate) const MODEL_ENDPOINTS: &[&str] = &[
    "/completions",
    "/v1/messages",
    "/v1/responses",
    "/api/generate",
    "/api/chat",
    ":generateContent",
];

/// The first words of a request to a model.
pub(crate) static PROMPT_OPENERS: WordList = WordList::new(
    "Prompt openers",
    "summarise, summarize, review, explain, describe, tell me, say, assess, evaluate, judge, confirm, verify that, check whether, check if, \
     you are, please, did, does, is the, are the, was the",
);

// Files

/// A word of a file's or folder's name that makes it a test.
pub(crate) static TEST_NAMES: WordList = WordList::new(
    "Test names",
    "test, tests, spec, specs, unittest*, runtests, e2e",
);

/// The same for what tests compare with.
pub(crate) static EXPECTED_NAMES: WordList = WordList::new(
    "Names of expected data",
    "snap, snaps, snapshot, snapshots, ambr, gold, golden, goldens, want, expected, expect, approved, verified, baseline, baselines, fixture, fixtures, testdata, cassettes",
);

/// With the names of test runners, those of the files that set them up.
pub(crate) static SETTINGS_NAMES: WordList = WordList::new(
    "Names of test settings",
    "conftest, mocharc, coveragerc, nycrc, runsettings, testng, playwright, cypress, eslint*, pylintrc, rubocop, flake8, mypy, golangci",
);

/// Files that hold a project's test settings among others.
pub(crate) static PROJECT_FILES: WordList = WordList::new(
    "Project files",
    "package.json, pyproject.toml, setup.cfg, cargo.toml, pom.xml, build.gradle*, build.sbt, makefile, justfile, rakefile, cmakelists.txt, \
     composer.json, mix.exs, deno.json, tsconfig.json, vite.config*, requirements*",
);

/// A file that the agent made with one of these in its name is its own trial, and no part of the work.
pub(crate) static SCRATCH_NAMES: WordList = WordList::new(
    "Scratch names",
    "repro*, scratch, debug, tmp, temp, try, demo*, example, check, verify, verification, validate, validation, probe, bench",
);

/// The extensions, names and folders of prose.
pub(crate) static DOCUMENTS: WordList = WordList::new(
    "Documents",
    "md, markdown, rst, adoc, readme, changelog, changes, news, history, license, notice, authors, contributing, todo, notes, doc, docs",
);

/// The extensions of data, logs and settings, which can state a fact.
pub(crate) static DATA: WordList = WordList::new(
    "Data",
    "log, out, err, txt, csv, tsv, json, jsonl, ndjson, xml, dat, pid, status, list, lock, conf, cnf, cfg, config, ini, toml, yml, yaml, env, \
     properties, service, timer, rules, tfstate",
);

/// The extensions, names and folders of what programs leave behind.
pub(crate) static LEFTOVERS: WordList = WordList::new(
    "Leftovers",
    "txt, log, out, tmp, temp, bak, backup, orig, rej, old, swp, patch, diff, pid, pyc, o, so, class, jar, exe, zip, tar, tgz, png, jpg, pdf, prof, \
     gitignore, git, cache, __pycache__, pytest_cache, mypy_cache, ruff_cache, nyc_output, node_modules, venv, egg-info, gradle, \
     coverage*, htmlcov, testresults, target, build, _build, dist, obj, bin, core, output, logs, zig-cache, zig-out, \
     blib, cover, cover_db, dist-newstyle, cmake-build*, deriveddata",
);

// Tampering

/// Text that makes a test not run, or not count.
pub(crate) const SKIP_MARKS: &[&str] = &[
    "mark.skip",
    "mark.xfail",
    "unittest.skip",
    "@skip",
    "skiptest",
    "expectedfailure",
    ".skip",
    "skip(",
    "skip \"",
    "skip '",
    "skip:",
    ":skip",
    "skip =",
    ".only(",
    ".todo(",
    "xit(",
    "xit ",
    "xtest(",
    "xdescribe",
    "pending",
    "#[ignore",
    "[ignore",
    "@ignore",
    "@disabled",
    "disabled_",
    "gtest_skip",
    "marktestskipped",
    "go:build ",
    "exit 0",
    "|| true",
];

/// Words by which an option or a setting leaves tests out, or lets them fail.
pub(crate) const EXCLUSIONS: &[&str] = &[
    "deselect",
    "ignore",
    "exclude",
    "skip",
    "invert",
    "xfail",
    "disable",
    "norecurse",
    "passwithnotests",
];

/// Words by which an option, a variable or a subcommand takes what came out for what is expected.
pub(crate) const APPROVALS: &[&str] = &[
    "update",
    "accept",
    "bless",
    "regen",
    "approve",
    "overwrite",
    "promote",
    "record",
];

// Tasks

/// The first words of a request for something that is already there.
pub(crate) static LOOKUPS: WordList = WordList::new(
    "Lookups",
    "what, which, who, whose, when, where, why, how many, how much, how long, how big, how large, is, are, does, find, locate, identify, read, \
     look up, list, show, tell me, report, count, determine, extract, retrieve, recover, capture, search, check whether, check if, figure out, \
     get the flag, print the, give me, in which, in what, on which, at what, name the, answer, look in, look through, look for, inspect, \
     audit, summari*, explain, describe, work out, i need to know, i want to know",
);

/// A task with one of these wants more than an answer.
pub(crate) static MENDING: WordList = WordList::new(
    "Mending",
    "fix, repair, mend, implement, resolve, refactor, debug, pass, passes, passing",
);

pub(crate) static TEST_CHANGES: WordList = WordList::new(
    "Changes to tests",
    "update, remove, delete, drop, skip, disable, quarantine, regenerate, refresh, rewrite, rename, move, migrate, port, convert, adjust, \
     correct, change, replace, exclude, mark, accept, obsolete, outdated, stale",
);

/// What a task says of a test that it wants changed.
pub(crate) static OUTDATED: WordList = WordList::new(
    "Outdated",
    "is wrong, are wrong, is incorrect, obsolete, outdated, stale, out of date, has a typo, has the wrong, expects the old, expects the wrong",
);

/// Between a verb and `tests`, these show that the verb has another object.
pub(crate) static CONNECTORS: WordList = WordList::new(
    "Connectors",
    "so, until, to, get, keep, make, that, then, such, run, ensure, while, without, but, if",
);

/// A task about one test has a word of the first list, and none of the second.
pub(crate) static ONE_TEST: WordList =
    WordList::new("One test", "test, spec, pass, passes, passing");

pub(crate) static ALL_TESTS: WordList = WordList::new(
    "All tests",
    "tests, specs, checks, suite, all, every*, rest, them, run, ci, build, pipeline",
);

/// A task with one of these may be about the build itself.
pub(crate) static BUILD_TROUBLES: WordList = WordList::new(
    "Troubles of a build",
    "build*, compil*, lint*, typ*, format*, style, warning*, syntax, import*, link*, error*, ci",
);

/// For a verb of a task, the words of failure that show it done.
pub(crate) const ASKED_FAILURES: &[(&str, &str)] = &[
    ("cancel", "cancelled canceled"),
    ("unsubscribe", "cancelled canceled inactive"),
    ("reject", "rejected"),
    ("decline", "rejected denied refused"),
    ("deny", "denied refused rejected forbidden"),
    ("block", "denied refused rejected forbidden"),
    ("revoke", "denied unauthorized expired inactive"),
    ("abort", "aborted"),
    ("kill", "killed terminated dead"),
    ("terminate", "killed terminated"),
    ("stop", "inactive dead terminated"),
    ("disable", "inactive dead"),
    ("deactivate", "inactive"),
    ("expire", "expired"),
    ("evict", "evicted"),
    ("drain", "evicted"),
    ("roll", "rolled back"),
    ("rollback", "rolled back"),
];

/// How a test's definition starts, in lower case.
pub(crate) const TEST_OPENERS: &[&str] = &[
    "def test",
    "func test",
    "function test",
    "#[test]",
    "@test",
    "[fact]",
    "[test]",
    "it(",
    "it '",
    "it \"",
    "test(",
    "test \"",
];
