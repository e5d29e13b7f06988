//! A transcript at rest. Nearly all of a study's bytes are text that nobody is looking at.

use groundsheet_verifier::{Session, Step, Turn};
use serde_json::Value;
use std::borrow::Cow;

/// A larger session is kept as it is: unpacking it for each look would be felt.
const MOST_PACKED_BYTES: usize = 1 << 20;
const OWN_BYTES: &str = "what was packed here unpacks";

#[derive(Debug)]
pub(crate) struct CompressedSession {
    /// The session, perhaps with its [`long_texts`] taken out.
    pub shell: Session,
    packed: Option<Packed>,
}

#[derive(Debug)]
struct Packed {
    lengths: Box<[usize]>,
    lz4: Box<[u8]>,
}

impl CompressedSession {
    pub fn new(mut shell: Session) -> Self {
        let size = |shell: &mut Session| long_texts(shell).map(|text| text.len()).sum::<usize>();
        let packed = (size(&mut shell) <= MOST_PACKED_BYTES).then(|| {
            // A tree takes many times the room of its text.
            trees(&mut shell).for_each(|tree| *tree = tree.to_string().into());
            let lengths: Box<[usize]> = long_texts(&mut shell).map(|text| text.len()).collect();
            let mut joined = String::with_capacity(lengths.iter().sum());
            joined.extend(long_texts(&mut shell).map(std::mem::take));
            let lz4 = lz4_flex::block::compress(joined.as_bytes())[..].into();
            Packed { lengths, lz4 }
        });
        Self { shell, packed }
    }

    pub fn open(&self) -> Cow<'_, Session> {
        let Some(Packed { lengths, lz4 }) = &self.packed else {
            return Cow::Borrowed(&self.shell);
        };
        let joined = lz4_flex::block::decompress(lz4, lengths.iter().sum()).expect(OWN_BYTES);
        let mut rest = str::from_utf8(&joined).expect(OWN_BYTES);
        let mut session = self.shell.clone();
        for (text, &length) in long_texts(&mut session).zip(lengths) {
            let (own, after) = rest.split_at(length);
            (*text, rest) = (own.to_owned(), after);
        }
        for tree in trees(&mut session) {
            if let Some(Ok(unpacked)) = tree.as_str().map(serde_json::from_str) {
                *tree = unpacked;
            }
        }
        Cow::Owned(session)
    }
}

fn trees(session: &mut Session) -> impl Iterator<Item = &mut Value> {
    let calls = session.steps.iter_mut().flat_map(|step| &mut step.call);
    let arguments = calls.map(|call| &mut call.arguments);
    session.tools.iter_mut().chain(arguments)
}

/// Each turn stands beside its step, whose words it repeats: LZ4 looks back only 64 KB.
fn long_texts(session: &mut Session) -> impl Iterator<Item = &mut String> {
    let mut texts = Vec::from_iter(session.tools.iter_mut().filter_map(as_text));
    texts.extend(session.system.iter_mut().chain([&mut session.objective]));
    let mut steps = session.steps.iter_mut();
    for turn in &mut session.turns {
        match turn {
            Turn::System { content }
            | Turn::Developer { content }
            | Turn::User { content }
            | Turn::Note { content } => texts.push(content),
            Turn::Tool { content, .. } => texts.extend(content),
            Turn::Assistant {
                content,
                reasoning,
                steps: calls,
            } => {
                texts.extend(content.iter_mut().chain([reasoning]));
                texts.extend(steps.by_ref().take(calls.len()).flat_map(step_texts));
            }
        }
    }
    texts.extend(steps.flat_map(step_texts).chain(&mut session.submission));
    texts.into_iter()
}

fn step_texts(step: &mut Step) -> impl Iterator<Item = &mut String> {
    let call = step.call.as_mut();
    let texts = [
        &mut step.user,
        &mut step.prose,
        &mut step.command,
        &mut step.full_output,
        &mut step.after,
    ];
    let arguments = call.and_then(|call| as_text(&mut call.arguments));
    arguments.into_iter().chain(texts)
}

fn as_text(value: &mut Value) -> Option<&mut String> {
    match value {
        Value::String(text) => Some(text),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use groundsheet_verifier::Call;
    use serde_json::json;

    #[test]
    fn a_session_of_any_size_comes_back_whole() {
        for repeats in [0, 1, 1000, MOST_PACKED_BYTES] {
            let step = Step {
                command: "cat menu".into(),
                full_output: "crème brûlée\n".repeat(repeats),
                exit_code: Some(1),
                user: "🍮?".into(),
                after: "Bon appétit.".into(),
                call: Some(Call {
                    arguments: json!({"path": "menu", "lines": [1, 0.1]}),
                    ..Call::default()
                }),
                ..Step::default()
            };
            let session = Session {
                objective: "Read the menu".into(),
                system: Some(String::new()),
                steps: vec![Step::default(), step],
                tools: vec![json!({"name": "cat"}), json!("7")],
                turns: vec![
                    Turn::Assistant {
                        content: Some("Reading.".into()),
                        reasoning: "Hungry.".into(),
                        steps: vec![1, 2, 3],
                    },
                    Turn::Tool {
                        step: 2,
                        content: Some("crème".into()),
                    },
                ],
                ..Session::default()
            };
            assert_eq!(*CompressedSession::new(session.clone()).open(), session);
        }
        assert_eq!(
            *CompressedSession::new(Session::default()).open(),
            Session::default()
        );
    }
}
