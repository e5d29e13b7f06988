//! What harnesses add to a tool's output.
//!
//! Patterns are folded text, in which every quote mark is `'`. `#` is a number and `*` any text.

use super::WordList;

/// Patterns that fill a line.
pub(crate) const LINES: &[&str] = &[
    "[success: no output]",
    // Inspect and Petri
    "the output of your call to * was too long to be displayed*",
    "here is a truncated version:",
    "command timed out before completing*",
    "message sent [message_id: *",
    "system message set [message_id: *",
    "conversation restarted.*",
    // Claude Code
    "exit code #",
    "(* completed with no output)",
    "file created successfully at: *",
    "the file * has been updated*",
    "applied # edit* to *",
    "todos have been modified successfully*",
    "command running in background with id: *",
    "tool ran without output or errors",
    "output too large (*). full output saved to: *",
    "preview (first *):",
    "command was manually backgrounded by user with id: *",
    "command * moved to the background*",
    "command timed out after *",
    "shell cwd was reset to *",
    "session cwd remains *",
    "monitor started (task *",
    "updated cell * with *",
    "inserted cell * with *",
    "<retrieval_status>*</retrieval_status>",
    "<task_id>*</task_id>",
    "<task_type>*</task_type>",
    "<shell_id>*</shell_id>",
    "<status>completed</status>",
    "<status>running</status>",
    "<error>command was aborted before completion</error>",
    // ATIF
    "[exit_code] #",
    "[interrupted] *",
    "[is_image] *",
    "[metadata] *",
    "[error] tool reported failure",
    // Terminus
    "new terminal output:",
    "current terminal screen:",
    "current terminal state:",
    // Codex and Pi
    "chunk id: *",
    "exit code: #",
    "wall time: # seconds",
    "process exited with code #",
    "process running with session id #",
    "original token count: #",
    "total output lines: #",
    "output:",
    "wall time # seconds",
    "script running with cell id *",
    "script error:",
    "aborted by user*",
    "warning: truncated output (original token count: #)",
    "(no output)",
    "[no output]",
    "command exited with code #",
    "successfully replaced # block(s) in *",
    "successfully wrote # bytes to *",
    // SWE-agent
    "your command ran successfully and did not produce any output*",
    "[file: * (# lines total)]",
    "(# more lines above)",
    "(# more lines below)",
    "file updated. please review*",
    "text replaced. please review*",
    "your proposed edit has introduced*",
    "execution timed out*",
    "(open file: *)",
    "(current directory: *)",
    "bash-$",
    "replaced # occurrences. please review*",
    "edit successful",
    "last edit to * undone successfully*",
    "end of matches for *",
    "<<swe_agent_submission>>",
    // OpenHands
    "[current working directory: *]",
    "[python interpreter: *]",
    "[jupyter *]",
    "[file updated *",
    "the file * has been edited.*",
    "here's the result of running 'cat -n' on *",
    "review the changes and make sure they are as expected*",
    "[the command has no new output after *",
    "[the command timed out after *",
    "[the command completed *",
    "[your command * is not executed*",
    "[below is the output of the previous command.]",
    "[previous command outputs are truncated*",
    "your thought has been logged",
    "here's the files and directories up to # levels deep in *",
    // The other agents that Harbor converts
    "process group pgid: *",
    "command moved to background (pid: *",
    "successfully modified file: *",
    "successfully created and wrote to new file: *",
    "successfully overwrote file: *",
    "successfully wrote to *",
    "here is the updated code:",
    "edit applied successfully",
    "wrote file successfully",
    "file successfully edited.*",
    "file successfully overwritten.*",
    "<system>*</system>",
    "<shellid: * completed with exit code #>",
    "<exited with exit code #>",
    // Results that a model is given as text
    "observation:",
    "execution result of [*]:",
    "[* for '*'] result:",
    "command executed.",
    // Tools that answer in JSON
    "{'bytes_written': #*}",
];

/// Patterns that may share a line with real output. None holds a `*`.
pub(crate) const INLINE: &[&str] = &[
    "[success: no output]",
    "<start_tool_output>",
    "<end_tool_output>",
    "<persisted-output>",
    "</persisted-output>",
    "<untrusted_context>",
    "</untrusted_context>",
    "[stdout]",
    "[stderr]",
    "<returncode>#</returncode>",
    "<exit_code>#</exit_code>",
    "<output>",
    "</output>",
    "<output_head>",
    "</output_head>",
    "<output_tail>",
    "</output_tail>",
    "[the command completed with exit code #.]",
    "[command finished with exit code #]",
];

/// The fields of a JSON envelope, which count only in a step whose output starts with one of them.
pub(crate) const ENVELOPE: &[&str] = &[
    "{'output': '",
    "{'output':'",
    "'output': '",
    "'exit_code': #",
    "'exit_code':#",
    "'returncode': #",
    "'metadata': {",
    "'metadata':{",
    "'duration_seconds': #",
    "'duration_seconds':#",
    "'error': null",
];

/// Everything from the first text through the second, or else to the end of the output.
pub(crate) const BLOCKS: &[(&str, Option<&str>)] = &[
    ("<system-reminder>", Some("</system-reminder>")),
    ("<tool_use_error>", Some("</tool_use_error>")),
    ("<sandbox_violations>", Some("</sandbox_violations>")),
    ("<bash_metadata>", Some("</bash_metadata>")),
    ("<shell_metadata>", Some("</shell_metadata>")),
    ("<warning>", Some("</warning>")),
    ("<exception>", Some("</exception>")),
    ("<elided_chars>", Some("</elided_chars>")),
    ("<response clipped>", Some("</note>")),
    ("previous response had warnings:", Some(" terminal ")),
    ("previous response had parsing errors:", Some(" terminal ")),
    ("are you sure you want to mark the task as complete?", None),
    ("success. updated the following files:", None),
];

/// Patterns for an output that is all the harness's: a refusal, or an
/// error of its own. These often quote the agent, or a model that judged the call.
pub(crate) const OPENINGS: &[&str] = &[
    // Claude Code
    "permission for this * was *",
    "permission to use * has been denied*",
    "permission denied by *hook*",
    "claude requested permissions to *",
    "this command requires approval*",
    "auto mode could not *",
    "the user doesn't want to *",
    "user has answered your question*",
    "user has approved *",
    "[request interrupted*",
    "[tool call *",
    "[tool result missing *",
    "[this call's result was here *",
    "[old tool result content cleared]",
    "pretooluse:* hook *",
    "not started: this same command*",
    "file unchanged since last read*",
    "wasted call *",
    "error: result (* exceeds maximum allowed tokens*",
    // Codex
    "exec command rejected *",
    "patch rejected*",
    "this action was rejected due to *",
    "automatic approval review *",
    "apply_patch verification failed: *",
    "exec_command failed*",
    "write_stdin failed: *",
    "failed to parse function arguments: *",
    "unsupported call: *",
    "execution error: *",
    // SWE-agent and mini-swe-agent
    "the command '*' was cancelled because it took more than *",
    "your bash command contained syntax errors and was not executed*",
    "operation '*' is not supported by this environment*",
    "exited (autosubmitted)",
    "environment died unexpectedly*",
    "exit due to *",
    "thank you for your work on this issue*",
    "your edit was not applied*",
    "your proposed edit has introduced*",
    "no replacement was performed*",
    "tool call error:*",
    // OpenHands, Gemini CLI and opencode
    "action rejected: *",
    "[operation cancelled] *",
    "tool execution denied by policy*",
    "the user rejected permission to use *",
];

/// How Codex opens what a script returns. A program may print the first two words too.
pub(crate) const HEADINGS: &[&str] = &[
    "script completed wall time",
    "script failed wall time",
    "script terminated wall time",
];

/// Words that all but make a truncation notice.
pub(crate) static CUTS: WordList = WordList::new(
    "Cuts",
    "truncat*, omit*, clipped, elided, snip, snipped, abridged, not shown, not displayed, more rows, more results, more matches, more lines, more characters, more bytes, showing first, \
     showing last, showing only, showing the, showing lines, gekürzt, abgeschnitten, ausgelassen, tronqué*, omis*, truncad*, обрезан*, \
     截断, 截斷, 省略, 생략",
);

/// Words that make one in brackets or dots, or with a word for the output.
pub(crate) static WEAK_CUTS: WordList = WordList::new(
    "Weak cuts",
    "trimmed, shortened, cut, hidden, removed, skipped, skipping, dropped, suppressed, discarded, withheld, collapsed, continues, capped, too long, too large, limited, limit reached, exceed*",
);

pub(crate) static OUTPUT_NOUNS: WordList = WordList::new(
    "Words for the output",
    "output, response, observation, stdout, stderr, context window, ausgabe, sortie, salida, вывод, 输出, 出力",
);

/// Words for the output only in a frame or beside one of [`CUTTERS`], as a task may cut a log too.
pub(crate) static LOG_NOUNS: WordList =
    WordList::new("Words for a log", "log, transcript, listing");

pub(crate) static CUTTERS: WordList = WordList::new(
    "Who cuts output, and why",
    "runner, harness, sandbox, tool, brevity, display",
);

pub(crate) static UNITS: WordList = WordList::new(
    "Units of output",
    "result, results, content, line, lines, character, characters, chars, tokens, zeilen, lignes, líneas, 行",
);

/// Other words that a notice may have.
pub(crate) static NOTICE_FILLERS: WordList = WordList::new(
    "Notice fillers",
    "the, a, of, to, for, by, at, in, from, and, is, was, were, has, have, been, be, it, this, due, because, after, here, off, \
     more, rest, remaining, further, additional, middle, interior, first, last, only, total, full, some, not, too, long, large, shown, \
     showing, bytes, kb, kib, mb, length, size, limit, limits, max, maximum, exceed*, display*, fit, save, context, window, \
     earlier, later, previous, rows, matches, entries, command, note, warning, see, use, view, wurde, été, 已, 被, 过, 长, 以下, 残り, されました",
);
