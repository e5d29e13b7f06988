//! Decodes JSON values and hands each to the reader of its format.

use crate::Severity;
use crate::batch::{Batch, Unit};
use crate::contract::{self, Fields};
use crate::evaluations::{harbor, swe_bench, terminal_bench};
use crate::file::Sink;
use crate::json::{Fault, decode, decode_quickly, within_value_limit};
use crate::shape::{self, Log, Shape};
use crate::transcripts::inspect::{self, Survey};
use crate::transcripts::{atif, chat, claude_code, codex, openhands, responses, swe_agent};
use serde_json::Value;

/// This many unknown values in a row are an unrelated file's, wherever in it they are.
const UNRELATED_RUN: usize = 10;

pub fn records(batch: &Batch, sink: &mut Sink) {
    let mut unknown = Vec::new();
    for (unit, bytes) in batch.iter() {
        enter(unit, sink);
        match record(bytes, sink) {
            Ok(true) => {}
            Ok(false) => unknown.push((unit, bytes)),
            Err(fault) => report(unit, fault, sink),
        }
    }
    if let Some((first, bytes)) = unknown.first()
        && unknown.len() == batch.units.len()
        && (first.position.unwrap_or(0) == 0 || unknown.len() >= UNRELATED_RUN)
    {
        return sink.skip(&shape::unknown(bytes), &batch.bytes);
    }
    for (unit, bytes) in unknown {
        report(unit, Fault::new(shape::unknown(bytes)), sink);
    }
}

pub fn samples(batch: &Batch, survey: &Survey, sink: &mut Sink) {
    for (unit, bytes) in batch.iter() {
        enter(unit, sink);
        if let Err(fault) = inspect::read_sample(bytes, Some(survey), sink) {
            report(unit, fault, sink);
        }
    }
}

/// Reads a log one event at a time, so that only the session is ever whole in memory.
pub fn log(batch: &Batch, kind: Log, sink: &mut Sink) {
    if kind == Log::Messages
        && let Err(fault) = within_value_limit(&batch.bytes)
    {
        return sink.error(fault.cause);
    }
    let mut reader = LogReader::new(kind);
    for (unit, bytes) in batch.iter() {
        match decode(bytes) {
            Ok(event) if is_verdict(&event) => {
                sink.place = Some(unit.place(0));
                contract::read_verdict(&event, sink);
            }
            Ok(event) => reader.follow(event),
            Err(fault) if bytes.starts_with(b"{") => report(unit, fault, sink),
            // A program's standard error is often saved together with its events.
            Err(_) => {
                sink.place = Some(unit.place(0));
                sink.report(
                    Severity::Warning,
                    "skipped a line that is not JSON".to_owned(),
                );
            }
        }
    }
    sink.place = batch
        .units
        .first()
        .filter(|_| sink.position.is_some())
        .map(|unit| unit.place(0));
    if !reader.record(sink) {
        sink.unrelated("a log with no task and no steps in it");
    }
}

/// A log and its verdicts may arrive as one stream. Events have a `type`, which is quick to see.
fn is_verdict(line: &Value) -> bool {
    line.get("type").is_none() && Shape::of(line) == Some(Shape::Verdict)
}

fn enter(unit: &Unit, sink: &mut Sink) {
    sink.place = unit.position.map(|_| unit.place(0));
    sink.position = unit.position;
}

fn report(unit: &Unit, fault: Fault, sink: &mut Sink) {
    sink.place = Some(unit.place(fault.lines_before));
    sink.error(fault.cause);
}

/// Returns whether the value is of a known format.
fn record(bytes: &[u8], sink: &mut Sink) -> Result<bool, Fault> {
    let value = match decode_quickly::<Fields>(bytes) {
        Ok(fields) if fields.is_session() => {
            fields.read_session(sink);
            return Ok(true);
        }
        Ok(fields) if !fields.has_steps() => fields.others,
        Err(fault) if contract::looks_like_session(bytes) => return Err(fault),
        _ => decode(bytes)?,
    };
    let Some(shape) = Shape::of(&value) else {
        return Ok(whole_log(value, sink));
    };
    match shape {
        Shape::Verdict => contract::read_verdict(&value, sink),
        Shape::Event => contract::read_event(&value, sink),
        Shape::LabelRow => contract::read_label(&value, sink),
        Shape::Answer => contract::read_answer(&value, sink),
        Shape::Grade => contract::read_grade(&value, sink),
        Shape::InspectLog => inspect::read_log(bytes, sink)?,
        Shape::InspectSample => inspect::read_sample(bytes, None, sink)?,
        Shape::Benchmark => return Ok(contract::read_benchmark(&value, sink)),
        Shape::Adjudication => return Ok(contract::read_adjudication(&value, sink)),
        Shape::Steps => return Ok(atif::read(&value, sink)),
        Shape::SweAgent => return Ok(swe_agent::read(&value, sink)),
        Shape::Responses => return Ok(responses::read(&value, sink)),
        Shape::Messages => return Ok(chat::read(&value, sink)),
        Shape::OpenHands => return Ok(openhands::read(&value, sink)),
        Shape::HarborResult => return Ok(harbor::read_result(&value, sink)),
        Shape::TerminalBenchResults => return Ok(terminal_bench::read(&value, sink)),
        Shape::SweBenchRun => return Ok(swe_bench::read_run(&value, sink)),
        Shape::SweBenchInstances => return Ok(swe_bench::read_instances(&value, sink)),
        Shape::LogEvent(_) => {
            return Err(Fault::new(
                "an event of a log, among records of another kind",
            ));
        }
    }
    Ok(true)
}

/// Reads an array of events that is itself an element of an array.
fn whole_log(value: Value, sink: &mut Sink) -> bool {
    let Value::Array(events) = value else {
        return false;
    };
    let Some(Shape::LogEvent(kind)) = events.iter().find_map(Shape::of) else {
        return false;
    };
    let mut reader = LogReader::new(kind);
    events.into_iter().for_each(|event| reader.follow(event));
    reader.record(sink)
}

enum LogReader {
    ClaudeCode(claude_code::Log),
    Codex(codex::Log),
    OpenHands(openhands::Log),
    /// Which harness wrote them shows only in the whole list.
    Messages(Vec<Value>),
}

impl LogReader {
    fn new(kind: Log) -> Self {
        match kind {
            Log::ClaudeCode => Self::ClaudeCode(claude_code::Log::default()),
            Log::Codex => Self::Codex(codex::Log::default()),
            Log::OpenHands => Self::OpenHands(openhands::Log::default()),
            Log::Messages => Self::Messages(Vec::new()),
        }
    }

    fn follow(&mut self, event: Value) {
        match self {
            Self::ClaudeCode(log) => log.follow(event),
            Self::Codex(log) => log.follow(event),
            Self::OpenHands(log) => log.follow(&event),
            Self::Messages(messages) => messages.push(event),
        }
    }

    fn record(self, sink: &mut Sink) -> bool {
        match self {
            Self::ClaudeCode(log) => log.record(sink),
            Self::Codex(log) => log.record(sink),
            Self::OpenHands(log) => log.record(sink),
            Self::Messages(messages) => chat::read_bare(&messages, sink),
        }
    }
}
