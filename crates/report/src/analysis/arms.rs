//! What the A/B compares when the user has not said.

use super::{Context, Ranking};
use crate::Arm;
use crate::judges::Judge;
use crate::settings::GOLD;
use groundsheet_verifier::Policy;
use itertools::Itertools;

/// The leading judge against the best other prompt for its model, else under each policy. Gold is a
/// yardstick, so it is the subject only where there is no other.
pub fn default_arms(context: &Context, ranking: &Ranking) -> Vec<Arm> {
    let find = |name| context.scope.judges.find(name);
    let judges = ranking.order().filter_map(find);
    let mut judges = judges.sorted_by_key(|judge| judge.given_name == GOLD);
    let Some(leader) = judges.next() else {
        return Vec::new();
    };
    let Some(rival) = judges.find(|judge| may_be_two_prompts(leader, judge)) else {
        return Arm::each_policy(&leader.name);
    };
    let mut arms = [rival, leader].map(|judge| Arm {
        judge: judge.name.clone(),
        // That prompt asks for no quotes, so under any other policy it would pass nothing.
        policy: match judge.setting("prompt") {
            Some("loose") => Policy::Loose,
            _ => context.settings.policy,
        },
    });
    arms.sort_by_key(|arm| arm.policy);
    arms.into()
}

/// Judges that do not state their model may well have the same one.
fn may_be_two_prompts(leader: &Judge, other: &Judge) -> bool {
    let model = leader.setting("model");
    model == other.setting("model") && (model.is_some() || other.given_name != GOLD)
}
