//! A session's line in a list.

const TITLE_CHARACTERS: usize = 160;
/// A title is looked for this far into the objective.
const SEARCHED_BYTES: usize = 2000;

/// The start of the objective, on one line, without the tags that a harness wrapped it in.
pub fn title(objective: &str) -> String {
    let objective = objective.trim_start();
    let start = &objective[..objective.floor_char_boundary(SEARCHED_BYTES)];
    let plain = without_tags(description(start).unwrap_or(start));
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
    use super::title;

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
            ("<img src=x> is broken", "<img src=x> is broken"),
        ] {
            assert_eq!(title(objective), want);
        }
        assert_eq!(title(&"é".repeat(5000)), "é".repeat(160) + "…");
    }
}
