//! A Python value, held so that it can be written as JSON without the GIL.

use anyhow::Result;
use groundsheet_formats::limits::JSON_DEPTH;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyInt, PyList, PyMapping, PyString, PyTuple};
use serde::{Serialize, Serializer};
use std::borrow::Cow;

/// What pydantic's models, NumPy's and Arrow's values, and dates give their plain form by.
const TO_PLAIN: [&str; 4] = ["model_dump", "tolist", "as_py", "isoformat"];

#[derive(Serialize)]
#[serde(untagged)]
pub enum Value {
    Null,
    Bool(bool),
    Integer(i64),
    Number(f64),
    /// Python's own bytes, not a copy.
    Text(#[serde(serialize_with = "as_str")] PyBackedStr),
    List(Vec<Value>),
    Object(#[serde(serialize_with = "as_map")] Vec<(Value, Value)>),
}

impl Value {
    /// Text as it is, and anything else as JSON.
    pub fn text(&self) -> Result<Cow<'_, str>> {
        Ok(match self {
            Self::Text(text) => Cow::Borrowed(text),
            other => serde_json::to_string(other)?.into(),
        })
    }

    fn of(value: &Bound<PyAny>, depth: usize) -> PyResult<Self> {
        // This also ends a value that holds itself.
        if depth > JSON_DEPTH {
            let cause = format!("the value is nested more than {JSON_DEPTH} deep");
            return Err(PyValueError::new_err(cause));
        }
        let inner = |value: &Bound<PyAny>| Self::of(value, depth + 1);
        let member =
            |(key, value): (Bound<PyAny>, Bound<PyAny>)| Ok((inner(&key)?, inner(&value)?));
        Ok(if let Ok(text) = value.cast::<PyString>() {
            // Only half of a surrogate pair has no UTF-8.
            let mended = |_| PyString::new(value.py(), &text.to_string_lossy()).try_into();
            Self::Text(PyBackedStr::try_from(text.clone()).or_else(mended)?)
        } else if let Ok(dict) = value.cast::<PyDict>() {
            Self::Object(dict.iter().map(member).collect::<PyResult<_>>()?)
        } else if value.is_none() {
            Self::Null
        } else if value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>() {
            let items = value.try_iter()?.map(|item| inner(&item?));
            Self::List(items.collect::<PyResult<_>>()?)
        } else if let Ok(flag) = value.cast::<PyBool>() {
            Self::Bool(flag.is_true())
        } else if let Ok(number) = value.cast::<PyFloat>() {
            Self::Number(number.value())
        } else if value.is_instance_of::<PyInt>() {
            let huge = |_| value.extract().map(Self::Number);
            value.extract().map(Self::Integer).or_else(huge)?
        } else {
            inner(&plainer(value)?)?
        })
    }
}

fn plainer<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if value.is_instance_of::<PyBytes>() {
        return value.call_method0("decode");
    }
    if value.cast::<PyMapping>().is_ok() {
        return value.py().get_type::<PyDict>().call1((value,));
    }
    let Some(method) = TO_PLAIN.iter().find_map(|name| value.getattr(name).ok()) else {
        let kind = value.get_type().name()?;
        return Err(PyValueError::new_err(format!("a {kind} has no JSON form")));
    };
    method.call0()
}

impl FromPyObject<'_, '_> for Value {
    type Error = PyErr;

    fn extract(value: Borrowed<PyAny>) -> PyResult<Self> {
        Self::of(&value, 0)
    }
}

fn as_str<S: Serializer>(text: &PyBackedStr, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(text)
}

fn as_map<S: Serializer>(members: &[(Value, Value)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(members.iter().map(|(key, value)| (key, value)))
}
