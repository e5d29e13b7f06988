//! Quotes and sessions of which only one is masked.

use super::masker::{Masker, mask, masks};
use crate::Verifier;
use std::borrow::Cow;

impl Verifier<'_> {
    /// The quote with its keys as this session spells them. A judge reads masks, and its verdict
    /// meets the original log; another tool's verdict on that log may meet a masked bundle.
    pub(crate) fn respell_keys<'q>(&self, quote: &'q str) -> Cow<'q, str> {
        if masks(quote).next().is_some() {
            let masker = self.masker.get_or_init(|| {
                let mut masker = Masker::default();
                masker.record(self.session);
                masker
            });
            return masker.unmask(quote);
        }
        let masked = mask(quote);
        let is_shown = |mask: &str| {
            let mut steps = self.session.steps.iter();
            steps.any(|step| step.full_output.contains(mask))
        };
        let is_masked_here = masks(&masked).take(1).any(|place| is_shown(&masked[place]));
        if is_masked_here { masked } else { quote.into() }
    }
}
