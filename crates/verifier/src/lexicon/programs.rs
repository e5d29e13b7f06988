//! Programs, tools and functions, by what they do with typed text.

use super::WordList;

/// Commands that print their arguments.
pub(crate) static PRINTERS: WordList = WordList::new(
    "Printing commands",
    "echo, printf, print, yes, figlet, toilet, banner, cowsay, logger, wall, write-host, write-output, write-information, \
     write-warning, write-error, write-verbose, out-host",
);

/// Commands that show a file, or pass on what is piped to them.
pub(crate) static READERS: WordList = WordList::new(
    "Reading commands",
    "cat, tac, nl, head, tail, less, more, bat, batcat, zcat, bzcat, xzcat, zstdcat, strings, sort, uniq, cut, paste, column, fold, fmt, pr, tr, rev, \
     diff, sdiff, comm, xxd, od, base64, base32, iconv, hexdump, dd, xmllint, tee, type, get-content, gc, import-csv, convertfrom-json, view, vi, vim, nano, open",
);

/// Readers whose first operand is a pattern or a program.
pub(crate) static SEARCHERS: WordList = WordList::new(
    "Searching commands",
    "grep, egrep, fgrep, zgrep, rg, ag, ack, sed, awk, gawk, jq, yq, findstr, select-string, sls, search_file, search_dir",
);

/// Subcommands of version control, and other commands, that show files without naming them.
pub(crate) static BROWSERS: WordList = WordList::new(
    "Browsing commands",
    "diff, show, log, blame, grep, stash, cat, cat-file, tar, unzip, gunzip, goto, scroll_up, scroll_down, submit",
);

/// Commands that take typed text into a system, whose later answers are its own state.
pub(crate) static LOADERS: WordList = WordList::new(
    "Loading commands",
    "crontab, at, sqlite3, psql, mysql, mariadb, duckdb, mongosh, mongo, redis-cli, kubectl, oc, helm, terraform, iptables-restore, nft, \
     sysctl, chpasswd, passwd, debconf-set-selections, ldapadd, ldapmodify, nsupdate, nginx, systemctl, visudo, curl, wget, sendmail, mail",
);

/// Commands that name a file without running it or showing its text.
pub(crate) static HANDLERS: WordList = WordList::new(
    "Handling commands",
    "ls, stat, wc, file, du, rm, touch, mkdir, chmod, chown, cd, pwd, test, [, [[, sleep, md5sum, sha1sum, sha256sum, dos2unix, which, \
     id, getent, whoami, ps, ss, df, uname, true, false, exit, set, export",
);

pub(crate) static COPIERS: WordList = WordList::new(
    "Copying commands",
    "cp, mv, ln, install, rsync, scp, copy, move, copy-item, move-item",
);

/// Commands that write what is piped to them, or their `-Value`, to a file.
pub(crate) static SAVERS: WordList = WordList::new(
    "Saving commands",
    "tee, sponge, out-file, set-content, add-content, tee-object, new-item",
);

/// Words that come before the real command.
pub(crate) static WRAPPERS: WordList = WordList::new(
    "Wrapping commands",
    "sudo, doas, env, nohup, time, timeout, nice, stdbuf, exec, command, builtin, xargs, npx, bunx, setsid, busybox, !",
);

/// Commands that take other commands as arguments or input.
pub(crate) static SHELLS: WordList = WordList::new(
    "Shells",
    "sh, bash, zsh, dash, ash, ksh, fish, eval, su, ssh, sshpass, docker, podman, kubectl, lxc, adb, chroot, watch, tmux, screen, \
     script, powershell, pwsh, cmd",
);

pub(crate) static INTERPRETERS: WordList = WordList::new(
    "Interpreters",
    "python*, ipython*, pypy*, node, nodejs, deno, bun, tsx, ts-node, ruby, irb, perl, php, lua*, rscript, r, julia, java, jshell, groovy, \
     scala, kotlin, swift, elixir, tclsh, expect, osascript, source, .",
);

/// Commands that run whatever the project holds, without naming it.
pub(crate) static BUILDERS: WordList = WordList::new(
    "Build tools",
    "make, just, npm, yarn, pnpm, cargo, go, mvn, mvnw, gradle, gradlew, dotnet, mix, rake, bundle, uv, poetry, git, docker, podman",
);

/// The file that a build tool takes its commands from, or starts at.
pub(crate) const MANIFESTS: &[(&str, &str)] = &[
    ("make", "makefile"),
    ("just", "justfile"),
    ("rake", "rakefile"),
    ("npm", "package.json"),
    ("yarn", "package.json"),
    ("pnpm", "package.json"),
    ("cargo run", "main.rs"),
    ("go run", "main.go"),
    ("dotnet run", "program.cs"),
];

pub(crate) static TEST_RUNNERS: WordList = WordList::new(
    "Test runners",
    "pytest, py.test, unittest, nosetests, tox, nox, jest, vitest, mocha, rspec, phpunit, ctest, bats, prove, nextest, invoke-pester, \
     ava, tap, jasmine, karma, pest, busted, behave, cucumber, ginkgo, gotestsum",
);

/// Commands that only fetch more of what an earlier one printed.
pub(crate) static POLLERS: WordList = WordList::new(
    "Polling commands",
    "write_stdin, bashoutput, taskoutput, tmux, screen, fg, wait",
);

pub(crate) static PATH_KEYS: WordList = WordList::new(
    "Path arguments",
    "path, paths, file, file_path, filepath, filename, file_name, target_file, notebook_path, absolute_path",
);

pub(crate) static CONTENT_KEYS: WordList = WordList::new(
    "Content arguments",
    "content, contents, text, file_text, new_string, new_str, newstring, newtext, new_text, new_source, new_content, insert_text, \
     code_edit, replace, replacement, edits, diff, patch, data, body",
);

pub(crate) static COMMAND_KEYS: WordList = WordList::new(
    "Command arguments",
    "command, cmd, code, script, keystrokes, chars, query, sql, input",
);

/// Arguments that tell about an edit, and are no part of it.
pub(crate) static REMARK_KEYS: WordList = WordList::new(
    "Remarks",
    "command, description, explanation, instruction, instructions, reason, summary, thought, view_range",
);

/// With a word of failure, the ways in which an editor starts to say that it changed nothing.
pub(crate) static REFUSALS: WordList = WordList::new(
    "Refusals",
    "tool_use_error, usage: edit, no file open, no replacement, no changes, your proposed edit, your changes have not, your edit was not, \
     string to replace not found, could not find, old_string not found, file has not been read, file does not exist, the user doesn't want, \
     apply_patch verification failed, patch rejected, permission denied",
);

pub(crate) static VERSION_CONTROL: WordList =
    WordList::new("Version control", "git, hg, svn, jj, p4, bzr, fossil");

/// Functions whose first argument is a file that they write or remove.
pub(crate) static FILE_WRITERS: WordList = WordList::new(
    "File writers",
    "writefile*, appendfile*, writealltext, file_put_contents, unlinksync, rmsync, rmtree",
);

/// Names in a print statement that stand for no value.
pub(crate) static KEYWORDS: WordList = WordList::new(
    "Keywords",
    "if, else, as, new, case, when, then, end, endl, std, stdout, stderr, or, and, distinct",
);

/// The other arguments that end a value of several lines.
pub(crate) static OTHER_KEYS: WordList = WordList::new(
    "Other arguments",
    "old_string, old_str, oldstring, oldtext, old_text, replace_all, insert_line, impl_source, view_range, name, tool",
);

/// Functions and statements that print, or write to a file.
pub(crate) static PRINT_CALLS: WordList = WordList::new(
    "Print statements",
    "print*, eprint*, fprint*, pprint, puts, fputs, putstr*, put_line, say, echo, secho, write*, _write, appendfile*, file_put_contents, \
     dump, cout, cerr, clog, cat, message, disp, display, alert, log, logf, info, infof, debug, warn, warning, error, critical, success, \
     notice, table, select, die, nslog, fatal, fatalf, fatalln, warnf, errorf, debugf, var_dump, var_export, debugprint, dbg, pp",
);

/// Statements whose text may be printed by other code, further up.
pub(crate) static YIELDING_CALLS: WordList = WordList::new(
    "Yielding statements",
    "return, yield, raise, throw, panic, exit, append, push",
);

/// Functions that hand on their arguments as text.
pub(crate) static FORMATTERS: WordList = WordList::new(
    "Formatting functions",
    "format, sprintf, str, string, repr, dumps, stringify, json_encode, join, concat, paste, paste0, dedent, colored, style, green, bold, \
     dict, byte, from, if, else, then, iif, valueerror, runtimeerror, exception, error, assertionerror, systemexit",
);

/// Names that fetch the date or the time of day.
pub(crate) static CLOCKS: WordList = WordList::new(
    "Clocks",
    "date, get-date, datetime, now, utcnow, today, strftime, ctime, asctime, localtime, current_timestamp, current_date",
);

pub(crate) static CODE_OPENERS: WordList = WordList::new(
    "First words of code",
    "import, from, def, class, with, try, async, await, const, var, assert, puts, require, select",
);

pub(crate) static CODE_EXTENSIONS: WordList = WordList::new(
    "Extensions of code",
    "py, sh, bash, zsh, js, mjs, cjs, jsx, ts, tsx, rb, pl, php, lua, r, jl, go, rs, c, cc, cpp, java, kt, scala, swift, cs, ex, exs, \
     hs, h, hpp, m, ml, erl, clj, dart, zig, nim, fs, vue, svelte, pyx, kts, ps1, bat, cmd, sql, awk, bats, t, ipynb, rake, groovy, vb, cxx, mts, cts, cr, elm, sol, psm1",
);

/// Words that tools put before each line that they pass on.
pub(crate) static LINE_PREFIXES: WordList = WordList::new(
    "Line prefixes",
    "remote, stdout, stderr, out, output, log, info, debug, notice, warn, warning, root, main, __main__, msg",
);
