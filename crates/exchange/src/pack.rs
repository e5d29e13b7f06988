//! A bundle inside the one-file app. It is there as Base64, so no text of a study can end the element.

use base64::prelude::{BASE64_STANDARD, Engine};
use base64::write::EncoderWriter;
use groundsheet_formats::PACK_OPENING_TAG;
use std::io::{self, Write};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PackError {
    #[error("this page is not groundsheet's one-file app: it has no place for a study")]
    NoPlace,
    #[error("the packed study is damaged or cut off")]
    Damaged,
}

/// The one-file app with this bundle in it, in place of any that it had.
pub fn pack(app_html: &str, bundle: &[u8]) -> Result<String, PackError> {
    let [before, _, after] = split(app_html)?;
    Ok([before, &BASE64_STANDARD.encode(bundle), after].concat())
}

/// [`pack`] for a bundle that `fill` writes as it goes.
pub fn write_pack<E: From<PackError> + From<io::Error>>(
    out: &mut dyn Write,
    app_html: &str,
    fill: impl FnOnce(&mut dyn Write) -> Result<(), E>,
) -> Result<(), E> {
    let [before, _, after] = split(app_html)?;
    out.write_all(before.as_bytes())?;
    let mut digits = EncoderWriter::new(out, &BASE64_STANDARD);
    fill(&mut digits)?;
    Ok(digits.finish()?.write_all(after.as_bytes())?)
}

/// The bundle in a page, or in its study element alone. `None` if it has none.
pub fn unpack(html: &str) -> Result<Option<Vec<u8>>, PackError> {
    let [_, digits, _] = split(html)?;
    let bundle = BASE64_STANDARD
        .decode(digits.trim())
        .map_err(|_| PackError::Damaged)?;
    Ok(Some(bundle).filter(|bundle| !bundle.is_empty()))
}

/// The page before, inside and after the study element.
fn split(html: &str) -> Result<[&str; 3], PackError> {
    let tag = html.find(PACK_OPENING_TAG).ok_or(PackError::NoPlace)?;
    let (before, rest) = html.split_at(tag + PACK_OPENING_TAG.len());
    let (inside, after) = rest.split_at(rest.find('<').ok_or(PackError::Damaged)?);
    Ok([before, inside, after])
}
