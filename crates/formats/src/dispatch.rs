//! Decodes JSON values and hands each to the reader of its format.

use crate::contract::{self, Fields};
use crate::file::Sink;
use crate::json::{Fault, decode};
use crate::piece::{Batch, Unit};
use crate::shape::{self, Shape};
use serde_json::Value;

pub fn records(batch: &Batch, sink: &mut Sink) {
    for (unit, bytes) in batch.iter() {
        sink.place = unit.position.map(|_| unit.place(0));
        sink.position = unit.position;
        if let Err(fault) = record(bytes, sink) {
            report(unit, fault, sink);
        }
    }
}

pub fn log(_: &Batch, sink: &mut Sink) {
    unknown(b"", sink);
}

pub fn report(unit: &Unit, fault: Fault, sink: &mut Sink) {
    sink.place = Some(unit.place(fault.lines_before));
    sink.error(fault.cause);
}

fn record(bytes: &[u8], sink: &mut Sink) -> Result<(), Fault> {
    let value = match decode::<Fields>(bytes) {
        Ok(fields) if fields.is_session() => {
            fields.read_session(sink);
            return Ok(());
        }
        Ok(fields) if !fields.has_steps() => fields.others,
        Err(fault) if contract::looks_like_session(bytes) => return Err(fault),
        _ => decode(bytes)?,
    };
    if !object(value, sink) {
        unknown(bytes, sink);
    }
    Ok(())
}

/// Returns whether the value is of a known format.
fn object(value: Value, sink: &mut Sink) -> bool {
    match Shape::of(&value) {
        Some(Shape::Verdict) => contract::read_verdict(&value, sink),
        Some(Shape::Benchmark) => return contract::read_benchmark(&value, sink),
        Some(Shape::Adjudication) => return contract::read_adjudication(&value, sink),
        Some(Shape::Event) => contract::read_event(&value, sink),
        Some(Shape::LabelRow) => contract::read_label(&value, sink),
        Some(Shape::Answer) => contract::read_answer(&value, sink),
        Some(Shape::Grade) => contract::read_grade(&value, sink),
        _ => return false,
    }
    true
}

fn unknown(bytes: &[u8], sink: &mut Sink) {
    match sink.position {
        Some(_) => sink.error(shape::unknown(bytes)),
        None => sink.unrelated(&shape::unknown(bytes)),
    }
}
