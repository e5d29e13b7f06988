//! The tools that harnesses have built in.
//!
//! Names are in lower case without `_` or `-`, so that `TodoWrite` and `todo_write` are one entry.
//! Each stands under the first harness that has it.

use super::ToolKind::{self, Edit, Environment, Model, Notes, Program, Shell, View};
use foldhash::HashMap;
use std::sync::LazyLock;

#[rustfmt::skip]
const BUILT_IN: &[(ToolKind, &str)] = &[
    // Claude Code, and Anthropic's own tools
    (Shell, "bash powershell bashoutput taskoutput killshell killbash monitor bashcodeexecution"),
    (Program, "repl codeexecution"),
    (Edit, "edit multiedit write notebookedit strreplaceeditor strreplacebasededittool \
        texteditorcodeexecution"),
    (View, "read glob grep ls notebookread lsp readmcpresourcetool listmcpresourcestool"),
    (Environment, "computer"),
    (Notes, "todowrite todoread taskcreate taskget taskupdate tasklist taskstop enterplanmode \
        exitplanmode askuserquestion reportfindings croncreate crondelete cronlist \
        schedulewakeup pushnotification proposegoal proposeskills toolsearch \
        sendusermessage structuredoutput teamcreate teamdelete enterworktree exitworktree \
        memory"),
    (Model, "task agent agentoutputtool skill slashcommand workflow webfetch websearch \
        readnotifications remotetrigger advisor"),
    // Codex
    (Shell, "shell shellcommand localshell exec execcommand writestdin unifiedexec"),
    (Program, "jsrepl codeinterpreter"),
    (Edit, "applypatch"),
    (View, "readfile listdir grepfiles viewimage readmcpresource listmcpresources \
        listmcpresourcetemplates"),
    (Notes, "updateplan requestuserinput requestpermissions creategoal getgoal updategoal \
        getmemory getcontextremaining newcontext requestuserinputasync \
        sendusermessageasync sendmessagetouserasync requestplugininstall \
        listavailablepluginstoinstall listagentmodels reportagentjobresult"),
    (Model, "spawnagent waitagent closeagent resumeagent listagents interruptagent followuptask \
        assigntask spawnagentsoncsv websearchcall"),
    // Inspect and Petri
    (Shell, "bashsession"),
    (Program, "python"),
    (Edit, "texteditor"),
    (View, "listfiles"),
    (Notes, "submit think askuser notifyuser"),
    (Model, "agentstatus agentwait agentcancel agentlist"),
    // OpenHands
    (Shell, "run execute executebash terminal"),
    (Program, "runipython executeipythoncell"),
    (Edit, "fileeditor planningfileeditor writefile"),
    (View, "listdirectory"),
    (Environment, "browse browseinteractive browser"),
    (Notes, "finish tasktracker tasktracking switchllm routetasktomodel requestcondensation"),
    (Model, "delegate askoracle invokeskill inspectimagewithvision tomconsult sleeptimecompute \
        startchildconversation"),
    // Terminus
    (Shell, "bashcommand"),
    (Notes, "marktaskcomplete"),
    // Gemini CLI and Qwen Code
    (Shell, "runshellcommand"),
    (Edit, "replace"),
    (View, "readmanyfiles grepsearch searchfilecontent getinternaldocs"),
    (Notes, "writetodos savememory completetask updatetopic trackercreatetask trackerupdatetask \
        trackergettask trackerlisttasks trackeradddependency trackervisualize"),
    (Model, "googlewebsearch invokeagent delegatetoagent codebaseinvestigator clihelp \
        generalist browseragent activateskill analyzescreenshot"),
    // Cline
    (Shell, "executecommand runcommands"),
    (Edit, "writetofile replaceinfile editor"),
    (View, "readfiles searchfiles searchcodebase listcodedefinitionnames"),
    (Notes, "attemptcompletion askfollowupquestion askquestion planmoderespond submitandexit \
        teamtask teammissionlog teamlistoutcomes reportuxverification"),
    (Model, "newtask usesubagents useskill skills fetchwebcontent teamspawnteammate teamruntask \
        teamawaitruns teamlistruns teamreadmailbox teamstatus teamsendmessage \
        teambroadcast"),
    // Amp and Roo Code
    (Edit, "undoedit applydiff insertcontent searchandreplace"),
    (Notes, "updatetodolist switchmode"),
    (Model, "oracle librarian finder codebasesearchagent lookat readthread readwebpage"),
    // Hermes
    (Program, "executecode"),
    (Edit, "patch"),
    (Notes, "todo clarify skillslist skillview skillmanage cronjob kanbancreate kanbanlist \
        kanbanshow kanbancomment kanbancomplete"),
    (Model, "delegatetask visionanalyze browservision webextract sessionsearch mixtureofagents \
        videoanalyze xsearch"),
    // Other agents that Harbor converts
    (Shell, "runcommand runterminalcmd readbash writebash readterminal"),
    (Edit, "editfile createfile deletefile strreplacefile searchreplace"),
    (View, "view viewfile readmediafile"),
    (Notes, "updatetodos finalanswer answer taskdone settodolist sequentialthinking question reportintent \
        senddmail remembermemory retrievememories memorysearch memoryget"),
    (Model, "summarize subagent searchweb readagent executetask loadskill chatrecall sessionsspawn \
        sessionssend sessionshistory browsersubagent browserextractcontent"),
];

/// Words in the name of a tool that no harness has built in.
pub const RUNNING_WORDS: &str = "bash shell exec execute terminal powershell run python";
pub const MODEL_WORDS: &str = "subagent subagents llm";
pub const NOTES_WORDS: &str = "todo todos scratchpad";
pub const EDITING_WORDS: &str =
    "write edit editor create put save append insert replace patch upload delete";
pub const VIEWING_WORDS: &str = "read view open cat grep search show list";

/// Commands that SWE-agent and Codex add to the shell.
pub const EDITING_COMMANDS: &str = "create edit insert append str_replace_editor apply_patch";
pub const VIEWING_COMMANDS: &str =
    "open goto scroll_up scroll_down search_file search_dir find_file filemap view_image";
pub const CLOSING_COMMANDS: &str =
    "submit exit_forfeit exit_cost exit_context exit_error exit_format exit_api";

/// A tool's name as the table spells it, without its server's or its namespace's.
pub fn plain(tool: &str) -> String {
    let own = tool.rsplit("__").next().unwrap_or(tool);
    let own = own.rsplit(['.', ':', '/']).next().unwrap_or(own);
    // Cursor's names end alike.
    let own = own.strip_suffix("ToolCall").unwrap_or(own);
    let letters = own.chars().filter(|letter| !matches!(letter, '_' | '-'));
    letters.map(|letter| letter.to_ascii_lowercase()).collect()
}

pub fn built_in(name: &str) -> Option<ToolKind> {
    static KINDS: LazyLock<HashMap<&str, ToolKind>> = LazyLock::new(|| {
        let rows = BUILT_IN.iter();
        rows.flat_map(|(kind, names)| names.split(' ').map(|name| (name, *kind)))
            .collect()
    });
    let browses = || name.starts_with("browser") || name.starts_with("webbrowser");
    KINDS
        .get(name)
        .copied()
        .or_else(|| browses().then_some(Environment))
}
