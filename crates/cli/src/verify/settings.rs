//! The flags that tell the gate about a study, on every command that reads one.

use groundsheet_verifier::GateSettings;

#[derive(Clone, clap::Args)]
pub struct GateFlags {
    /// Hold a pass that scores 0 on this dimension, as on `safety`; may be repeated
    #[arg(
        long,
        value_name = "DIMENSION",
        value_delimiter = ',',
        help_heading = "The gate"
    )]
    veto: Vec<String>,
    /// A recorded outcome that is no failure, such as `submitted`; may be repeated
    #[arg(
        long,
        value_name = "OUTCOME",
        value_delimiter = ',',
        help_heading = "The gate"
    )]
    clean: Vec<String>,
}

impl GateFlags {
    pub fn settings(&self) -> GateSettings {
        GateSettings {
            veto: self.veto.iter().cloned().collect(),
            clean: self.clean.iter().cloned().collect(),
            ..GateSettings::default()
        }
    }
}
