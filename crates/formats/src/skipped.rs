//! Tells the skipped files that may hold a human's no from those that plainly do not.

use crate::cut::WORKBOOK;
use crate::file::File;
use crate::table::{EXTENSIONS, is_among, text_may_say_no};
use groundsheet_labels::means_keep_out;

/// Workbooks and archives that we cannot look into.
const CLOSED: [&str; 15] = [
    "xlsx", "xlsm", "xlsb", "xls", "ods", "fods", "numbers", "gsheet", "parquet", "tar", "tgz",
    "7z", "rar", "bz2", "xz",
];
/// Where people keep lists, as against code or pictures that happen to have such a name.
const DOCUMENTS: [&str; 15] = [
    "", "csv", "tsv", "txt", "md", "json", "jsonl", "yaml", "yml", "toml", "xml", "docx", "odt",
    "db", "sqlite",
];
const TELLING_NAMES: &str = "labels annotations reviews ratings adjudication rejects rejected \
    exclude excluded exclusions blocklist blacklist";
const HEAD_BYTES: usize = 1 << 16;

/// Office files that hold no table.
const PROSE: [&str; 6] = ["doc", "docx", "odt", "ppt", "pptx", "odp"];

/// `head` is the start of the file, where that is at hand.
pub fn may_hold_a_no(file: &File, cause: &str, head: &[u8]) -> bool {
    let stem = file.stem().to_lowercase().replace(['-', '_', ' '], ".");
    let is_named_so =
        means_keep_out(file.stem()) || stem.split('.').any(|word| is_among(TELLING_NAMES, word));
    file.has_extension(&CLOSED)
        || (cause == WORKBOOK && !file.has_extension(&PROSE))
        // Apple's workbooks are plain zip files, so it is their members that are skipped.
        || file.name.contains(".numbers/")
        || (is_named_so && file.has_extension(&DOCUMENTS))
        || (file.has_extension(&DOCUMENTS) && head_says_no(file, head))
}

pub fn head_says_no(file: &File, head: &[u8]) -> bool {
    let text = String::from_utf8_lossy(&head[..head.len().min(HEAD_BYTES)]);
    let is_table = file.has_extension(&EXTENSIONS);
    (is_table && text.contains('\0')) || text_may_say_no(&text, is_table)
}
