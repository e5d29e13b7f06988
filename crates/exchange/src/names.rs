//! File names for ids, which may hold anything.

use groundsheet_verifier::content_hash;
use std::collections::HashMap;

/// Two stems and a suffix fit in the usual 255 bytes.
const LONGEST_STEM: usize = 90;
const HASH_DIGITS: usize = 16;

/// The start of a file name that is safe on any system. A plain id is its own name, and different
/// ids get different names.
///
/// ```
/// let stems = ["cron-07", "../up", "12/1"].map(groundsheet_exchange::file_stem);
/// assert_eq!(stems, ["cron-07", "%2E.%2Fup", "12%2F1"]);
/// ```
pub fn file_stem(id: &str) -> String {
    match encode(id) {
        stem if (1..=LONGEST_STEM).contains(&stem.len()) => stem,
        _ => hashed_stem(id),
    }
}

/// The [`file_stem`] of each of these distinct ids, told apart even where letter case is ignored.
pub fn file_stems<'a>(ids: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let stems: Vec<(&str, String)> = ids.into_iter().map(|id| (id, file_stem(id))).collect();
    let mut uses = HashMap::<String, usize>::new();
    for (_, stem) in &stems {
        *uses.entry(fold_case(stem)).or_default() += 1;
    }
    let distinct = |(id, stem): (&str, String)| match uses[&fold_case(&stem)] {
        1 => stem,
        _ => hashed_stem(id),
    };
    stems.into_iter().map(distinct).collect()
}

fn hashed_stem(id: &str) -> String {
    let (stem, hash) = (encode(id), content_hash([id]));
    let start = &stem[..stem.floor_char_boundary(LONGEST_STEM)];
    format!("{start}~{}", &hash[hash.len() - HASH_DIGITS..])
}

/// Both ways, since some letters, such as the two small sigmas, only meet as capitals.
fn fold_case(stem: &str) -> String {
    stem.to_lowercase().to_uppercase()
}

fn encode(id: &str) -> String {
    let mut stem = String::with_capacity(id.len());
    for (at, character) in id.char_indices() {
        let is_plain = character.is_alphanumeric() || "-_.@+=, ".contains(character);
        let starts_badly = at == 0 && (id.starts_with(['.', '-', ' ']) || is_device(id));
        if is_plain && !starts_badly {
            stem.push(character);
        } else {
            for byte in character.encode_utf8(&mut [0; 4]).bytes() {
                stem += &format!("%{byte:02X}");
            }
        }
    }
    stem
}

/// Windows takes these names for devices, whatever suffix follows.
fn is_device(id: &str) -> bool {
    let name = id.split('.').next().unwrap_or_default().trim_end();
    matches!(
        name.to_ascii_lowercase().as_bytes(),
        b"con"
            | b"prn"
            | b"aux"
            | b"nul"
            | [b'c', b'o', b'm', b'0'..=b'9']
            | [b'l', b'p', b't', b'0'..=b'9']
    )
}
