//! An editor's call as pairs of texts, for a reviewer to see as a diff.

use super::{Window, is_old, is_patch, is_refused};
use crate::lexicon::programs::CONTENT_KEYS;
use crate::{Session, ToolKind};

/// `old` is empty where text was only added, or where the log does not show what went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replacement {
    pub old: String,
    pub new: String,
}

impl Session {
    /// None for a patch, which is a diff already. Steps count from 1.
    pub fn replacements(&self, step: usize) -> Vec<Replacement> {
        let steps = self.steps.get(..step).and_then(<[_]>::split_last);
        let Some((step, earlier)) = steps else {
            return Vec::new();
        };
        let call = step.as_call();
        let texts = call.texts();
        if call.kind() != ToolKind::Edit || texts.iter().any(|(key, text)| is_patch(text, key)) {
            return Vec::new();
        }
        let under = |wanted: fn(&str) -> bool| {
            let found = texts.iter().filter(move |(key, _)| wanted(key));
            found.map(|(_, text)| (*text).to_owned())
        };
        let on_screen = under(|key| key == "lines").next().and_then(|lines| {
            // A refusal shows the file as it would have been, too.
            let mut window = Window::default();
            earlier.iter().rev().find(|step| {
                window = Window::default();
                window.follow(&step.full_output);
                !window.screen.is_empty() && !is_refused(step)
            })?;
            window.lines(&lines)
        });
        let mut olds = under(is_old).chain(on_screen);
        let replace = |new| Replacement {
            old: olds.next().unwrap_or_default(),
            new,
        };
        under(|key| CONTENT_KEYS.has(key)).map(replace).collect()
    }
}
