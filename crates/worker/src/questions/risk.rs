//! Questions about the risk that is learnt from the study's outcomes and labels.

use super::Question;
use crate::OpenStudy;
use groundsheet_study::{Risks, driver_sentences};
use serde::{Deserialize, Serialize};

/// Learns from the study as it now stands.
#[derive(Debug, Serialize, Deserialize)]
pub struct LearnRisk;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LearntRisk {
    /// By position, or empty.
    pub scores: Vec<f32>,
    /// How good they are, or why there are none.
    pub standing: String,
}

impl OpenStudy {
    pub(crate) fn learn_risk(&mut self) -> LearntRisk {
        let entries = Vec::from_iter(self.library.entries());
        self.risks = Risks::learn(&entries, &self.library.rejoined(&self.log));
        LearntRisk {
            scores: self.risks.scores.clone(),
            standing: self.risks.standing.summary(),
        }
    }
}

impl Question for LearnRisk {
    type Answer = LearntRisk;

    fn answer(self, study: &mut OpenStudy) -> Result<LearntRisk, String> {
        Ok(study.learn_risk())
    }
}

/// What drove one session's risk, in words.
#[derive(Debug, Serialize, Deserialize)]
pub struct GetDrivers {
    pub position: usize,
}

impl Question for GetDrivers {
    type Answer = String;

    fn answer(self, study: &mut OpenStudy) -> Result<String, String> {
        let entry = study
            .library
            .entries()
            .get(self.position)
            .ok_or("That session is no longer loaded.")?;
        let session = study.library.session(self.position);
        Ok(driver_sentences(
            &study.risks.drivers(entry, Some(&session)),
        ))
    }
}
