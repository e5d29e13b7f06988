//! Sets of bytes as tables. A row of comparisons costs a branch each, which no processor predicts.

pub(crate) struct ByteSet([bool; 256]);

impl ByteSet {
    /// Of these ASCII characters.
    pub const fn of(members: &str) -> Self {
        let (mut table, mut at) = ([false; 256], 0);
        while at < members.len() {
            table[members.as_bytes()[at] as usize] = true;
            at += 1;
        }
        Self(table)
    }

    pub const fn and_alphanumerics(self) -> Self {
        self.and(b'0', b'9').and(b'A', b'Z').and(b'a', b'z')
    }

    pub const fn and_beyond_ascii(self) -> Self {
        self.and(0x80, 0xff)
    }

    const fn and(mut self, first: u8, last: u8) -> Self {
        let mut byte = first as usize;
        while byte <= last as usize {
            self.0[byte] = true;
            byte += 1;
        }
        self
    }

    #[inline]
    pub fn has(&self, byte: u8) -> bool {
        self.0[usize::from(byte)]
    }

    /// Where the first member is.
    #[inline]
    pub fn find(&self, text: &str) -> Option<usize> {
        text.bytes().position(|byte| self.has(byte))
    }

    /// The members that start a text.
    #[inline]
    pub fn leading<'t>(&self, text: &'t str) -> &'t str {
        let end = text.bytes().position(|byte| !self.has(byte));
        &text[..end.unwrap_or(text.len())]
    }
}

pub(crate) static ALPHANUMERIC: ByteSet = ByteSet::of("").and_alphanumerics();
/// What identifiers are made of.
pub(crate) static ASCII_WORD: ByteSet = ByteSet::of("_").and_alphanumerics();
