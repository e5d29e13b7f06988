//! The output that the environment did not write.

use crate::{Authored, Verifier};

impl Verifier<'_> {
    /// The stretches of a step's output that the agent or the harness wrote, in order. Steps count from 1.
    pub fn authored(&self, step: usize) -> Vec<Authored> {
        let Some(step) = step
            .checked_sub(1)
            .filter(|step| self.steps().contains(step))
        else {
            return Vec::new();
        };
        let output = self.output(step);
        let marks: Vec<_> = (0..output.lines.len())
            .flat_map(|line| self.marks(step, line))
            .collect();
        let ranges: Vec<_> = marks.iter().map(|mark| mark.range.clone()).collect();
        let mut end = 0;
        let authored = marks
            .iter()
            .zip(output.raw_ranges(&ranges))
            .map(|(mark, bytes)| {
                // One original character may fold to several, which two marks can share.
                let bytes = bytes.start.max(end)..bytes.end.max(end);
                end = bytes.end;
                Authored {
                    bytes,
                    reason: mark.author.reason,
                    typed_at: mark.author.typed_at.map(|step| step + 1),
                }
            });
        authored
            .filter(|authored| !authored.bytes.is_empty())
            .collect()
    }
}
