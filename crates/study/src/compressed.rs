//! A transcript at rest. Nearly all of a study's bytes are text that nobody is looking at.

use groundsheet_verifier::Session;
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
        let lengths: Box<[usize]> = long_texts(&mut shell).map(|text| text.len()).collect();
        let total = lengths.iter().sum();
        let packed = (total <= MOST_PACKED_BYTES).then(|| {
            let mut joined = String::with_capacity(total);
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
        Cow::Owned(session)
    }
}

fn long_texts(session: &mut Session) -> impl Iterator<Item = &mut String> {
    let steps = session.steps.iter_mut().flat_map(|step| {
        [
            &mut step.command,
            &mut step.full_output,
            &mut step.prose,
            &mut step.user,
        ]
    });
    let framing = session.system.iter_mut().chain([&mut session.objective]);
    framing.chain(steps)
}

#[cfg(test)]
mod tests {
    use super::*;
    use groundsheet_verifier::Step;

    #[test]
    fn a_session_of_any_size_comes_back_whole() {
        for repeats in [0, 1, 1000, MOST_PACKED_BYTES] {
            let step = Step {
                command: "cat menu".into(),
                full_output: "crème brûlée\n".repeat(repeats),
                exit_code: Some(1),
                user: "🍮?".into(),
                ..Step::default()
            };
            let session = Session {
                objective: "Read the menu".into(),
                system: Some(String::new()),
                steps: vec![Step::default(), step],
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
