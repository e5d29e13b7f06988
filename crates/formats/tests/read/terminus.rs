use crate::atif::trajectory;
use crate::support::*;
use serde_json::{Value, json};

fn turn(message: &str, calls: Value, screen: &str) -> Value {
    json!({"source": "agent", "message": message, "tool_calls": calls, "observation": {"results": [{"content": screen}]}})
}

fn typing(batch: &[&str], screen: &str) -> Value {
    let call = |keys| json!({"function_name": "bash_command", "arguments": {"keystrokes": keys}});
    turn(
        "",
        batch.iter().map(call).collect(),
        &format!("New Terminal Output:\n{screen}\n\n"),
    )
}

#[test]
fn echo_is_removed_and_output_is_not() {
    let long = format!("echo {} wrapped-piece-of-typing", "x".repeat(62));
    let (start, end) = long.split_at(67);
    let fills_a_line = format!("printf 'Testing the link\\n' # {}", "x".repeat(60));
    for (keys, screen, want) in [
        ("ls\n", "root@box:/app# ls\na.txt\nroot@box:/app#", "a.txt"),
        (
            "cat f\n",
            "(venv) ada@box:~$ cat f\nno line endada@box:~$ ",
            "no line end",
        ),
        (
            &*format!("{long}\n"),
            &*format!("root@box:/a# {start}\n{end}\nx"),
            "x",
        ),
        (
            &fills_a_line,
            &format!("root@box:/a# {fills_a_line}\nTesting the link"),
            "Testing the link",
        ),
        (
            "crontab <<E\n\t@daily job\n\nE\ncrontab -l\n",
            "$ crontab <<E\n> @daily job\n>\n> E\n$ crontab -l\n@daily job",
            "@daily job",
        ),
        (
            "cat <<E\n# all tests pass\nE\n",
            "root@box:/# cat <<E\n> # all tests pass\n> E",
            "",
        ),
        (
            "cat a\n",
            "root@box:/my dir# cat a\nclone me@host:/x # first",
            "clone me@host:/x # first",
        ),
        ("select 2;\n", "sqlite> select 2;\n2", "2"),
        (
            "sleep 9\necho it works\n",
            "root@box:/# sleep 9\necho it works",
            "",
        ),
        (
            "get\necho it works\n",
            "root@box:/# get\n45%echo it works",
            "45%",
        ),
        (
            "ls -l\n/bin/tool\n",
            "root@box:/# ls -l\n755 /bin/tool\nroot@box:/# /bin/tool",
            "755 /bin/tool",
        ),
        (
            "npm test\n",
            "root@box:/# npm test\n> site@1.0 test\ngit@host:team/x.git",
            "> site@1.0 test\ngit@host:team/x.git",
        ),
    ] {
        let session = session(
            "x",
            trajectory(json!([typing(&[keys], screen)])).to_string(),
        );
        assert_steps(&session, &[(keys, want, None)]);
    }
}

pub fn example() -> Value {
    let raw = r#"First: {"analysis": "Idle.", "commands": [{"keystrokes": "pwd\n"}]}"#;
    let xml = "<response><plan>Again.</plan><commands><keystrokes duration=\"1\">id\n</keystrokes></commands></response>";
    trajectory(json!([
        {"source": "user", "message": "Reply in JSON.\n\nTask Description:\nBuild it.\n\nCurrent terminal state:\n"},
        typing(&["C-c", "make\n"], "root@box:/# make\ncompiling"),
        turn(r#"{"analysis": "Wait.", "commands": []}"#, json!(null), "New Terminal Output:\nbuilt\nroot@box:/#"),
        turn(raw, json!(null), "Previous response had warnings:\n- pwd\n\nNew Terminal Output:\nroot@box:/# pwd\n/"),
        turn(xml, json!(null), "Previous command:\nid\nThe previous command timed out\nCurrent Terminal Screen:\n0"),
        turn("Done.", json!([{"function_name": "mark_task_complete", "arguments": {}}]), "New Terminal Output:\nroot@box:/#"),
    ]))
}

#[test]
fn a_batch_and_its_screen_make_one_step() {
    let session = session("x", example().to_string());
    assert_steps(
        &session,
        &[
            ("C-c\nmake\n", "compiling\nbuilt", None),
            ("pwd\n", "/", None),
            (
                "id\n",
                "0\n<tool_use_error>The previous command timed out</tool_use_error>",
                None,
            ),
            ("mark_task_complete", "", None),
        ],
    );
    assert_eq!(
        (&*session.objective, &*session.steps[1].prose),
        ("Build it.", "Wait.\n\nFirst:\n\nIdle.")
    );
}
