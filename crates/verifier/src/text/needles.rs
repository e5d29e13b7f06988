//! Finds any number of texts in another.

use std::ops::Range;

/// Up to so many are quickest to find one by one.
const FEW: usize = 64;

pub(crate) struct Needles(Vec<String>);

impl Needles {
    /// None may be empty.
    pub fn new(mut needles: Vec<String>) -> Self {
        if needles.len() > FEW {
            needles.sort_unstable();
            needles.dedup();
        }
        Self(needles)
    }

    /// Where each one stands. The time grows with the logarithm of their number.
    pub fn find_in<'t>(&'t self, text: &'t str) -> impl Iterator<Item = Range<usize>> + 't {
        let (few, starts) = match self.0.len() {
            0..=FEW => (&self.0[..], 0..0),
            _ => (&[][..], 0..text.len()),
        };
        let one_by_one = few.iter().flat_map(move |needle| {
            memchr::memmem::find_iter(text.as_bytes(), needle).map(|at| at..at + needle.len())
        });
        one_by_one.chain(starts.flat_map(move |start| self.starting_at(text, start)))
    }

    /// Narrows the sorted needles, a byte at a time, to those that agree with the text.
    fn starting_at<'t>(
        &'t self,
        text: &'t str,
        start: usize,
    ) -> impl Iterator<Item = Range<usize>> {
        let mut left = &self.0[..];
        let bytes = text.as_bytes()[start..].iter().enumerate();
        let shortest = bytes.map_while(move |(depth, byte)| {
            left = &left[left.partition_point(|it| it.as_bytes().get(depth) < Some(byte))..];
            left = &left[..left.partition_point(|it| it.as_bytes().get(depth) == Some(byte))];
            Some((left.first()?.len(), depth + 1))
        });
        let whole = shortest.filter(|(length, matched)| length == matched);
        whole.map(move |(length, _)| start..start + length)
    }
}

#[cfg(test)]
mod tests {
    use super::Needles;

    #[test]
    fn many_are_found_as_a_few_are() {
        let names =
            |numbers: &[usize]| Needles::new(numbers.iter().map(|it| format!("é{it}")).collect());
        let found = |needles: Needles| Vec::from_iter(needles.find_in("é12, é999 and é"));
        let expected = [0..3, 0..4, 6..9, 6..10];
        assert_eq!(found(names(&[1, 12, 9, 99])), expected);
        assert_eq!(found(names(&Vec::from_iter(0..500))), expected);
    }
}
