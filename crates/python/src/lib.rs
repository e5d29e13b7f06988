//! The native half of the Python package. It carries values across, and holds no rule.
//!
//! Results cross as JSON, in the very shapes that the command line prints.

mod diagnostics;
mod sessions;
mod transcript;
mod value;

#[pyo3::pymodule]
mod _native {
    use crate::diagnostics;
    use crate::transcript::Transcript;
    use crate::value::Value;
    use anyhow::Result;
    use groundsheet_formats::parse_verdict_reply;
    use groundsheet_verifier::{GateSettings, Policy};
    use pyo3::prelude::*;
    use std::ffi::OsString;

    #[pymodule_export]
    use crate::sessions::Sessions;

    #[pyfunction]
    fn main(arguments: Vec<OsString>) -> u8 {
        groundsheet::run(arguments)
    }

    /// With no verdict, it takes the one that the transcript holds.
    #[pyfunction]
    fn check(
        py: Python,
        transcript: Value,
        verdict: Option<Value>,
        settings: Value,
    ) -> PyResult<String> {
        with_transcript(
            py,
            &transcript,
            &settings,
            |Transcript { plan, session, .. }| {
                let given = verdict.as_ref().map(Value::text).transpose()?;
                let given = given.map(|reply| parse_verdict_reply(&reply));
                let Some(verdict) = given.as_ref().or(plan.verdicts.first()) else {
                    anyhow::bail!("there is no verdict to check");
                };
                let checked = plan.verifier(session).check(verdict, Policy::Strict);
                let line = groundsheet::verdict_line(&plan.id, &verdict.judge, &checked);
                Ok(serde_json::to_string(&(
                    line,
                    checked.admission().is_some(),
                ))?)
            },
        )
    }

    #[pyfunction]
    fn scan(py: Python, transcript: Value, settings: Value) -> PyResult<String> {
        with_transcript(
            py,
            &transcript,
            &settings,
            |Transcript { plan, session, .. }| {
                Ok(serde_json::to_string(&plan.verifier(session).findings())?)
            },
        )
    }

    /// Reads the transcript and runs `work` on it, while other Python threads go on.
    fn with_transcript(
        py: Python,
        transcript: &Value,
        settings: &Value,
        work: impl FnOnce(&Transcript) -> Result<String> + Send,
    ) -> PyResult<String> {
        let done = py.detach(|| -> Result<_> {
            let settings: GateSettings = serde_json::from_str(&settings.text()?)?;
            let transcript = Transcript::read(&transcript.text()?, settings)?;
            Ok((work(&transcript)?, transcript.diagnostics))
        });
        let (result, found) = done.map_err(diagnostics::value_error)?;
        diagnostics::warn(py, &found)?;
        Ok(result)
    }
}
