//! The flags that tell the gate about a study, on every command that reads one.

use groundsheet_verifier::{GateSettings, ToolKind};

#[derive(Clone, Default, clap::Args)]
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
    /// What a tool or a shell program is: environment, model, notes, shell, program, edit or view; may be repeated
    #[arg(long, value_name = "NAME=KIND", value_parser = tool, help_heading = "The gate")]
    tool: Vec<(String, ToolKind)>,
}

impl GateFlags {
    pub fn settings(&self) -> GateSettings {
        GateSettings {
            veto: self.veto.iter().cloned().collect(),
            clean: self.clean.iter().cloned().collect(),
            tools: self.tool.iter().cloned().collect(),
        }
    }
}

fn tool(text: &str) -> Result<(String, ToolKind), &'static str> {
    let declared = text
        .rsplit_once('=')
        .filter(|(name, _)| !name.trim().is_empty());
    let (name, kind) = declared.ok_or("expected NAME=KIND, such as get_order=environment")?;
    let kind = kind.trim().parse();
    let kind = kind.map_err(
        |_| "KIND must be environment, model, notes, shell, program, edit, view or unknown",
    )?;
    Ok((name.trim().to_owned(), kind))
}
