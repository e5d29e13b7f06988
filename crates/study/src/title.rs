//! A session's line in a list.

use groundsheet_verifier::Session;

const TITLE_CHARACTERS: usize = 160;
/// A title is looked for this far into the objective.
const SEARCHED_BYTES: usize = 2000;

/// The task's name, unless the id shows it, and the start of the objective.
pub fn title(session: &Session) -> String {
    let task = session.meta.get("task").and_then(|task| task.as_str());
    let task =
        task.filter(|task| !session.id.contains(task) && !session.objective.starts_with(task));
    let opening = opening(&session.objective);
    match task {
        Some(task) if opening.is_empty() => on_one_line(task),
        Some(task) => on_one_line(&format!("{task}: {opening}")),
        None => on_one_line(&opening),
    }
}

/// The start of the objective, without the tags that a harness wrapped it in.
fn opening(objective: &str) -> String {
    let statement = statement(objective);
    without_tags(&statement[..statement.floor_char_boundary(SEARCHED_BYTES)])
}

/// The rest of an objective after the words with which a harness announces every task.
pub fn statement(objective: &str) -> &str {
    let objective = objective.trim_start();
    let start = &objective[..objective.floor_char_boundary(SEARCHED_BYTES)];
    // Claude Code puts a message such as "init is running…" before a command's name.
    let command = start
        .strip_prefix("<command-message>")
        .and_then(|rest| Some(rest.split_once("</command-message>")?.1));
    let issue = || Some(start.split_once("\nISSUE:\n")?.1);
    let rest = command.or_else(|| description(start)).or_else(issue);
    objective[start.len() - rest.unwrap_or(start).len()..].trim_start()
}

fn on_one_line(plain: &str) -> String {
    let mut characters = plain
        .split_whitespace()
        .flat_map(|word| [' '].into_iter().chain(word.chars()))
        .skip(1);
    let title: String = characters.by_ref().take(TITLE_CHARACTERS).collect();
    title + characters.next().map_or("", |_| "…")
}

/// What follows a tag such as `<issue_description>`, less a line that only announces it. The rest
/// is the same in every task of a set.
fn description(text: &str) -> Option<&str> {
    let described = text.split_once("_description>\n")?.1.trim_start();
    let announced = described.split_once('\n');
    let announced = announced.filter(|(line, _)| line.ends_with("description:"));
    Some(announced.map_or(described, |(_, rest)| rest)).filter(|rest| !rest.is_empty())
}

/// A tag that opens the text, or has a compound name, is a harness's. `Vec<u8>` and `<div>` stay.
fn without_tags(text: &str) -> String {
    let mut pieces = text.split('<');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    let mut wrapper = None;
    for piece in pieces {
        let (tag, rest) = piece.split_once('>').unwrap_or_default();
        let name = tag.trim_start_matches('/');
        let is_joint = |byte| matches!(byte, b'_' | b'-');
        let is_name = name.len() > 1
            && name
                .bytes()
                .all(|it| it.is_ascii_lowercase() || is_joint(it));
        if plain.is_empty() {
            wrapper = Some(name);
        }
        let stands_free = tag != name || !plain.ends_with(char::is_alphanumeric);
        if is_name && (wrapper == Some(name) || stands_free && name.bytes().any(is_joint)) {
            plain.extend([" ", rest]);
        } else {
            plain.extend(["<", piece]);
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use groundsheet_verifier::Session;

    fn title(objective: &str) -> String {
        super::title(&Session {
            objective: objective.into(),
            ..Session::default()
        })
    }

    #[test]
    fn the_task_s_name_leads_unless_the_id_shows_it() {
        for (id, objective, want) in [
            ("7f3a", "Sort it.", "sort-logs: Sort it."),
            ("7f3a", "", "sort-logs"),
            ("sort-logs/1", "Sort it.", "Sort it."),
        ] {
            let meta = [("task".to_owned(), "sort-logs".into())].into();
            let session = Session {
                id: id.into(),
                objective: objective.into(),
                meta,
                ..Session::default()
            };
            assert_eq!(super::title(&session), want);
        }
    }

    #[test]
    fn a_harness_s_wrapping_comes_off_and_the_task_s_own_markup_stays() {
        for (objective, want) in [
            ("\n<task>Sort\n it.</task>", "Sort it."),
            (
                "<cmd-name>/tidy</cmd-name>\n<cmd-args>src</cmd-args>",
                "/tidy src",
            ),
            (
                "<files>/w</files> Hello.\n<bug_description>\nIt hangs.\n</bug_description>",
                "It hangs.",
            ),
            (
                "<pr_description>\nRead this description:\nIt leaks.",
                "It leaks.",
            ),
            (
                "Put a <div> round vector<size_t> if a < b",
                "Put a <div> round vector<size_t> if a < b",
            ),
            (
                "<command-message>tidy is running</command-message>\n<command-name>/tidy</command-name>",
                "/tidy",
            ),
            ("We are solving this.\nISSUE:\nIt hangs.", "It hangs."),
            ("<img src=x> is broken", "<img src=x> is broken"),
        ] {
            assert_eq!(title(objective), want);
        }
        assert_eq!(title(&"é".repeat(5000)), "é".repeat(160) + "…");
    }
}
