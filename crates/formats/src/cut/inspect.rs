//! Streams the samples of an Inspect log that is one JSON document.

use super::json::{BATCH_BYTES, JsonCutter, problem};
use super::units::{Token, Units};
use super::window::{Text, Window};
use crate::Piece;
use crate::batch::Batch;
use crate::file::File;
use crate::json::scan;
use crate::piece::{Body, Cutter};
use crate::shape::Shape;
use crate::transcripts::inspect::{Findings, Survey, has_numeric_score};

/// Where the array of samples starts, if the window is at the start of an Inspect log.
pub fn find_samples(window: &mut Window) -> Option<usize> {
    (Shape::of_raw(window.bytes()) == Some(Shape::InspectLog)).then_some(())?;
    let search = |log: &[u8]| {
        let mut members = scan::members(log);
        match members
            .find(|member| member.0 == "samples")
            .map(|member| member.1)
        {
            Some([] | [b'[']) => None,
            Some(samples) => Some(
                scan::elements(samples)
                    .next()
                    .map(|_| scan::offset(log, samples)),
            ),
            None => members.reached_the_end().then_some(None),
        }
    };
    window.find(search).flatten()
}

struct Samples {
    file: File,
    text: Text,
    offset: usize,
    /// `None` once the samples have ended.
    units: Option<Units>,
    survey: Option<Survey>,
    /// What is left of the file after the samples.
    rest: Option<JsonCutter>,
    waiting: Option<Piece>,
}

pub fn cut(file: &File, text: Text, window: Window, offset: usize) -> Cutter {
    Box::new(Samples {
        file: file.clone(),
        text,
        offset,
        units: Some(samples_in(window, offset)),
        survey: None,
        rest: None,
        waiting: None,
    })
}

fn samples_in(mut window: Window, offset: usize) -> Units {
    window.find(|bytes| bytes.get(offset).map(drop));
    let mut units = Units::new(window);
    units.enter_array(offset);
    units
}

impl Samples {
    /// Reads the log once more, for its scores alone.
    fn survey(&self) -> Survey {
        let mut findings = Findings::default();
        if let Ok(window) = self.text.window() {
            let (mut units, mut batch) = (samples_in(window, self.offset), Batch::default());
            while let Some(Token::Unit | Token::Problem(..)) = units.next(&mut batch) {
                findings.add(&std::mem::take(&mut batch).bytes);
            }
        }
        Survey::done(findings)
    }

    fn fill(&mut self, batch: &mut Batch) {
        while batch.bytes.len() < BATCH_BYTES
            && self.waiting.is_none()
            && let Some(mut units) = self.units.take()
        {
            match units.next(batch) {
                Some(Token::Unit) => {}
                Some(Token::Problem(line, cause)) => {
                    self.waiting = Some(problem(&self.file, line, cause))
                }
                Some(Token::ArrayEnd) => {
                    if !units.leave_object() {
                        let cause = "the log is cut off after its samples".to_owned();
                        self.waiting = Some(problem(&self.file, units.window.line, cause));
                        return;
                    }
                    self.rest = Some(JsonCutter::resume(&self.file, units));
                    return;
                }
                None => return,
            }
            self.units = Some(units);
        }
    }
}

impl Iterator for Samples {
    type Item = Piece;

    fn next(&mut self) -> Option<Piece> {
        let mut batch = Batch::default();
        self.fill(&mut batch);
        if batch.units.is_empty() {
            return self.waiting.take().or_else(|| self.rest.as_mut()?.next());
        }
        if self.survey.is_none() && batch.iter().any(|(_, sample)| has_numeric_score(sample)) {
            self.survey = Some(self.survey());
        }
        let survey = self
            .survey
            .clone()
            .unwrap_or_else(|| Survey::done(Findings::default()));
        Some(Piece::new(&self.file, Body::Samples(batch, survey)))
    }
}
