//! What the readers report, as Python's errors and warnings.

use anyhow::{Result, ensure};
use groundsheet_formats::{Diagnostic, Severity};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

/// Fails, naming each, if any input could not be read.
pub fn all_read(diagnostics: &[Diagnostic]) -> Result<()> {
    let errors = diagnostics
        .iter()
        .filter(|it| it.severity == Severity::Error);
    let errors = Vec::from_iter(errors.map(Diagnostic::to_string));
    ensure!(errors.is_empty(), errors.join("\n"));
    Ok(())
}

pub fn warn(py: Python, diagnostics: &[Diagnostic]) -> PyResult<()> {
    for diagnostic in diagnostics {
        if matches!(diagnostic.severity, Severity::Doubt | Severity::Warning) {
            let arguments = (diagnostic.to_string(),);
            py.import("warnings")?.call_method1("warn", arguments)?;
        }
    }
    Ok(())
}

pub fn value_error(error: anyhow::Error) -> PyErr {
    PyValueError::new_err(format!("{error:#}"))
}
