//! Which judge admits sessions to the corpus. The report names this one, and the export uses it.

use super::scorecard::rounded;
use super::{Confusion, Context, Reference, Validation, passes};
use crate::judges::Judge;
use crate::{CorpusSettings, Scope, Settings, SettingsError};
use groundsheet_labels::Decision;
use groundsheet_verifier::Policy;

pub struct Admitter<'a> {
    pub judge: &'a Judge<'a>,
    pub validation: Validation,
    /// A validated judge with fewer errors, which was run on too little of the corpus.
    pub passed_over: Option<String>,
}

impl<'a> Admitter<'a> {
    pub fn choose(
        scope: &'a Scope<'a>,
        settings: &Settings,
        corpus: &CorpusSettings,
    ) -> Result<Option<Self>, SettingsError> {
        let new = |judge| Self {
            judge,
            validation: Validation::new(scope, settings, judge),
            passed_over: None,
        };
        if let Some(name) = &corpus.judge {
            return Ok(Some(new(scope.judges.require(name)?)));
        }
        let all = scope.judges.all.iter().map(new);
        let best = best(scope, settings, all.filter(|it| it.validation.validated));
        match &scope.judges.all[..] {
            _ if best.is_some() || !corpus.allow_unvalidated => Ok(best),
            [] => Ok(None),
            [only] => Ok(Some(new(only))),
            _ => Err(SettingsError::UnnamedJudge(scope.judges.names())),
        }
    }

    /// How many sessions it has scored that no human has labelled.
    fn reach(&self, scope: &Scope) -> usize {
        let verdicts = scope.verdicts(self.judge, Policy::Strict);
        let open = verdicts.filter(|(row, _)| row.decision == Decision::Unlabelled);
        open.filter_map(|(_, checked)| passes(checked)).count()
    }
}

/// The least error against humans, among those with nine tenths of the widest reach. A strong judge
/// that was run only on the benchmark would admit next to nothing.
fn best<'a>(
    scope: &'a Scope<'a>,
    settings: &Settings,
    validated: impl Iterator<Item = Admitter<'a>>,
) -> Option<Admitter<'a>> {
    let mut validated = Vec::from_iter(validated);
    if validated.iter().any(|it| !it.validation.passes_nothing) {
        validated.retain(|it| !it.validation.passes_nothing);
    }
    let widest = validated.iter().map(|it| it.reach(scope)).max()?;
    let context = Context::against(scope, settings, Reference::Human);
    validated.sort_by_cached_key(|it| {
        let confusion: Confusion = context.cases(it.judge, Policy::Strict).collect();
        let error = confusion.weighted_error(settings.false_pass_cost);
        error.map_or(i64::MAX, |error| rounded(error.value))
    });
    let place = (validated.iter()).position(|it| 10 * it.reach(scope) >= 9 * widest)?;
    Some(Admitter {
        passed_over: (place > 0).then(|| validated[0].judge.name.clone()),
        ..validated.swap_remove(place)
    })
}
