//! A bundle in the fragment of an address, which a browser sends to no server.

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};

/// The most characters in a link. Browsers take more; what people paste links into often does not.
pub const LINK_LIMIT: usize = 100_000;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LinkError {
    #[error(
        "this link would have {length} characters, and the limit is {LINK_LIMIT}; \
         choose fewer sessions, or share a file"
    )]
    TooLong { length: usize },
    #[error(
        "this link is cut off: only {found} of its study's {expected} characters arrived; \
         ask for it again, or for a file"
    )]
    CutOff { found: usize, expected: usize },
    #[error("this link is cut off or damaged; ask for it again, or for a file")]
    Damaged,
}

/// `BASE#study=LENGTH.DIGITS`, where the digits are the bundle in base64url. The length comes first
/// so that a link that was cut off can be told as such.
pub fn link(base: &str, bundle: &[u8]) -> Result<String, LinkError> {
    // A fragment on the base could name the sender as the rater.
    let page = base.split('#').next().unwrap_or_default();
    let digits = (bundle.len() * 4).div_ceil(3);
    let mut link = format!("{page}#study={digits}.");
    match link.len() + digits {
        length if length > LINK_LIMIT => return Err(LinkError::TooLong { length }),
        _ => BASE64_URL_SAFE_NO_PAD.encode_string(bundle, &mut link),
    }
    Ok(link)
}

/// The bundle in the value of a link's `study`. What follows it, such as the full stop of the
/// sentence that it was pasted from, is ignored.
pub fn decode_link(payload: &str) -> Result<Vec<u8>, LinkError> {
    let (length, digits) = payload.split_once('.').ok_or(LinkError::Damaged)?;
    let expected: usize = length.parse().map_err(|_| LinkError::Damaged)?;
    let found = digits.len();
    let digits = digits.as_bytes().get(..expected);
    let digits = digits.ok_or(LinkError::CutOff { found, expected })?;
    BASE64_URL_SAFE_NO_PAD
        .decode(digits)
        .map_err(|_| LinkError::Damaged)
}
