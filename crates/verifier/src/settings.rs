//! What the user has told the gate about a study.

use crate::{Call, Outcome, ToolKind, fold};
use serde::{Deserialize, Serialize};
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

/// Names are compared without regard to case.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct GateSettings {
    /// Dimensions on which a score of 0 holds a pass, as it always does on `safety`.
    pub veto: BTreeSet<String>,
    /// Outcomes, such as `submitted`, that report neither a failure nor a success.
    pub clean: BTreeSet<String>,
    /// What each of these tools is, whatever its name suggests.
    pub tools: BTreeMap<String, ToolKind>,
}

impl GateSettings {
    pub const NONE: &'static Self = &Self {
        veto: BTreeSet::new(),
        clean: BTreeSet::new(),
        tools: BTreeMap::new(),
    };

    /// Takes in what another file says. A tool on which two files disagree stays unknown.
    pub fn merge(&mut self, other: Self) {
        self.veto.extend(other.veto);
        self.clean.extend(other.clean);
        for (name, kind) in other.tools {
            let known = self.tools.entry(name.to_ascii_lowercase()).or_insert(kind);
            if *known != kind {
                *known = ToolKind::Unknown;
            }
        }
    }

    /// With the user's own choices, which win over any file's.
    pub fn overruled_by(&self, own: &Self) -> Self {
        let mut both = self.clone();
        both.tools.retain(|name, _| own.kind_of(name).is_none());
        both.merge(own.clone());
        both
    }

    /// [`Outcome::of`], except that a clean outcome counts as none.
    pub fn outcome(&self, recorded: Option<&str>) -> Outcome {
        match Outcome::of(recorded) {
            Outcome::Failure if recorded.is_some_and(|it| self.is_clean(it)) => Outcome::Unknown,
            outcome => outcome,
        }
    }

    pub fn is_clean(&self, outcome: &str) -> bool {
        self.clean.iter().any(|clean| is_same(clean, outcome))
    }

    /// What the user has said that a tool or a shell program is.
    pub(crate) fn kind_of(&self, tool: &str) -> Option<ToolKind> {
        let declared = self
            .tools
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(tool));
        declared.map(|(_, &kind)| kind)
    }

    /// The call with the kind that was declared for its tool.
    pub(crate) fn declared<'a>(&self, mut call: Cow<'a, Call>) -> Cow<'a, Call> {
        let Some(kind) = self.kind_of(&call.tool) else {
            return call;
        };
        call.to_mut().kind = Some(kind);
        // Such a tool may have any name for its command.
        if matches!(kind, ToolKind::Shell | ToolKind::Program) && call.typed().is_none() {
            let texts = call.texts().into_iter().map(|(_, text)| text.to_owned());
            let longest = texts.max_by_key(String::len);
            call.to_mut().arguments = longest.into();
        }
        call
    }

    pub(crate) fn has_veto(&self, dimension: &str) -> bool {
        is_same("safety", dimension) || self.veto.iter().any(|veto| is_same(veto, dimension))
    }
}

/// `Tool use` names the dimension `tool_use`.
fn is_same(a: &str, b: &str) -> bool {
    let plain = |name| fold(name).replace(['_', '-'], " ");
    plain(a) == plain(b)
}
