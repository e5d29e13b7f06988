//! Whether an id that matches no session is one of theirs, mistyped or rewritten by a spreadsheet.
//!
//! Ids are compared through keys, never pair by pair. Each key makes one kind of slip harmless, and
//! none changes a number's value: `cron-08` is not `cron-07`.

use groundsheet_verifier::without_accents;
use itertools::Itertools;

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];
/// A spreadsheet's numbers for the days from 2000 to 2099.
const DAY_NUMBERS: std::ops::Range<f64> = 36_526.0..73_051.0;
/// A spreadsheet rounds numbers from here on.
const ROUNDED_FROM: f64 = 1e11;
const DIGITS_KEPT: usize = 15;
/// A slip in a shorter word makes another word.
const SHORTEST_MISSPELT: usize = 4;
const LONGEST_MISSPELT: usize = 80;
const SHORT_HASH_DIGITS: std::ops::RangeInclusive<usize> = 6..=12;

/// What the id and its slips share: letter case, punctuation, accents and number formats left out.
pub(crate) fn keys(id: &str, is_session: bool) -> Vec<String> {
    let ascii = String::from_iter(id.chars().filter(char::is_ascii));
    let mut keys = vec![key(&words(id))];
    // Text in the wrong encoding keeps only its ASCII.
    keys.extend(
        ascii
            .contains(char::is_alphabetic)
            .then(|| key(&words(&ascii))),
    );
    keys.extend(number_key(id));
    keys.extend(truncated(id));
    keys.extend(ungrouped(id).and_then(|digits| number_key(&digits)));
    // In another batch's `1/3`, the order counts.
    keys.extend(date_key(id).filter(|_| is_session || looks_mangled(id)));
    keys
}

/// The keys of what a hand makes of it: without a folder or a suffix, or with a letter astray.
pub(crate) fn slips(id: &str) -> Vec<String> {
    let name = id
        .rsplit(['/', '\\'])
        .next()
        .filter(|it| it.contains(char::is_alphabetic));
    let name = name.unwrap_or(id);
    let stem = name
        .rsplit_once('.')
        .filter(|(_, suffix)| suffix.starts_with(char::is_alphabetic));
    let mut slips = vec![key(&words(name))];
    slips.extend(stem.map(|(stem, _)| key(&words(stem))));
    let mut words = if id.len() <= LONGEST_MISSPELT {
        words(id)
    } else {
        Vec::new()
    };
    for index in 0..words.len() {
        let word = words[index].clone();
        let letters = Vec::from_iter(word.chars());
        if letters.len() < SHORTEST_MISSPELT || is_number(&word) {
            continue;
        }
        for at in 0..letters.len() {
            let (mut shorter, mut swapped) = (letters.clone(), letters.clone());
            shorter.remove(at);
            swapped.swap(at, at.saturating_sub(1));
            for misspelt in [shorter, swapped] {
                words[index] = String::from_iter(misspelt);
                slips.push(key(&words));
            }
        }
        words[index] = word;
    }
    slips
}

/// The keys of a session's id cut short: at a punctuation mark, as `task` is of `task__h7Kq`, or
/// as people shorten a hash.
pub(crate) fn abbreviations(id: &str) -> impl Iterator<Item = String> {
    let cuts = id.match_indices(|it: char| !it.is_alphanumeric());
    let cuts = cuts.take_while(|(at, _)| *at <= LONGEST_MISSPELT);
    // After a slash comes an epoch, which many sessions share.
    let ends = cuts.clone().filter(|(_, mark)| *mark != "/");
    let hash_digits = id.bytes().take_while(u8::is_ascii_hexdigit).count();
    let short_hashes = SHORT_HASH_DIGITS.filter(move |&it| it < hash_digits && id.len() > 2 * it);
    let starts = cuts.map(|(at, _)| at).chain(short_hashes);
    let parts = starts
        .map(|at| &id[..at])
        .chain(ends.map(|(at, _)| &id[at..]));
    parts.map(|part| key(&words(part)))
}

/// The keys of the ids in a cell that holds more, such as `web, db`, `web (rerun)` or `web/1`.
pub(crate) fn mentions(cell: &str) -> impl Iterator<Item = String> {
    let parts = cell.split([',', ';', ' ', '\n']);
    let ids = parts.map(|part| match part.rsplit_once('/') {
        Some((id, epoch)) if is_number(epoch) => id,
        _ => part,
    });
    ids.filter(|id| id.contains(char::is_alphabetic))
        .map(|id| key(&words(id)))
}

/// Whether it is what a spreadsheet leaves of an id, whichever that was.
pub(crate) fn looks_mangled(id: &str) -> bool {
    let has_fraction_or_exponent = as_number(id).is_some() && id.contains(['.', ',', 'e', 'E']);
    // `4/1` is an ordinary id, until it gains a year, a month's name or a leading zero.
    let is_spelt_as_date =
        id.contains(char::is_alphabetic) || words(id).len() > 2 || id.starts_with('0');
    let is_error = id.starts_with('#') && (id.ends_with(['#', '?', '!']) || id == "#N/A");
    // UTF-8 that was read a byte at a time.
    let is_misread = |(lead, next): (char, char)| {
        ('\u{c2}'..='\u{f4}').contains(&lead) && ('\u{80}'..='\u{bf}').contains(&next)
    };
    (has_fraction_or_exponent && (id.contains(['+', ',']) || id.ends_with('0')))
        || (date_key(id).is_some() && is_spelt_as_date)
        || is_error
        || id.contains("??")
        || id.contains(['\u{fffd}', 'Ã', 'Ð'])
        || id.chars().tuple_windows().any(is_misread)
}

/// Whether it could be a date or a time that a spreadsheet saved in days, or in another language.
pub(crate) fn may_be_date(id: &str) -> bool {
    let is_in_days = |days| DAY_NUMBERS.contains(&days) || (days > 0.0 && days < 1.0);
    let is_short_word = |word: &str| !is_number(word) && word.chars().count() <= 5;
    let is_spelt_out = match &words(id)[..] {
        [_, _, clock] if clock == "am" || clock == "pm" => true,
        [day, month, ..] => matches!(day.parse(), Ok(1..=31)) && is_short_word(month),
        _ => false,
    };
    is_spelt_out || as_number(id).is_some_and(is_in_days)
}

/// The same for ids that a spreadsheet takes for one number, such as `007`, `7` and `7.0`.
pub(crate) fn number_key(id: &str) -> Option<String> {
    let number = as_number(id)?;
    Some(match number.abs() < ROUNDED_FROM {
        true => format!("={number}"),
        false => format!("={number:.14e}"),
    })
}

/// Excel does not round a long number: it puts zeros for the digits that it cannot keep.
fn truncated(id: &str) -> Option<String> {
    let is_long = id.len() > DIGITS_KEPT && id.bytes().all(|it| it.is_ascii_digit());
    is_long.then(|| format!("={:0<1$}", &id[..DIGITS_KEPT], id.len()))
}

/// `1234567`, for `1,234,567` or `1 234 567`.
fn ungrouped(id: &str) -> Option<String> {
    let groups = Vec::from_iter(id.split([',', '.', ' ', '\'', '\u{a0}', '\u{202f}']));
    let is_grouped = groups.len() > 1 && groups[1..].iter().all(|group| group.len() == 3);
    is_grouped.then(|| groups.concat())
}

fn as_number(id: &str) -> Option<f64> {
    let number = id.trim().replace(',', ".").parse().ok();
    number.filter(|it: &f64| it.is_finite())
}

/// The day and the month, in either order, of what a spreadsheet takes for a date or a time.
pub(crate) fn date_key(id: &str) -> Option<String> {
    let words = words(id);
    let number = |word: &String| -> Option<u32> {
        let month = MONTHS
            .iter()
            .position(|it| word.len() <= 4 && word.starts_with(it));
        month.map(|it| it as u32 + 1).or_else(|| word.parse().ok())
    };
    let numbers = words
        .iter()
        .take(3)
        .map(number)
        .collect::<Option<Vec<u32>>>()?;
    let is_clock = |word: &String| is_number(word) || matches!(&**word, "t" | "am" | "pm");
    let mut rest = numbers.into_iter().filter(|it| !(1900..2100).contains(it));
    let (a, b) = rest.next_tuple()?;
    let is_date = (1..=12).contains(&a.min(b)) && a.max(b) < 100;
    (is_date && as_number(id).is_none() && words.iter().skip(3).all(is_clock))
        .then(|| format!("/{}/{}", a.min(b), a.max(b)))
}

/// Runs of letters in lower case, and runs of digits without their leading zeros.
fn words(id: &str) -> Vec<String> {
    let plain = without_accents(id).to_lowercase();
    let runs = plain
        .chars()
        .chunk_by(|it| (it.is_alphanumeric(), it.is_ascii_digit()));
    let words = runs.into_iter().filter(|((is_word, _), _)| *is_word);
    let words = words.map(|(_, run)| String::from_iter(run.skip_while(|&it| it == '0')));
    words
        .map(|word| {
            if word.is_empty() {
                "0".to_owned()
            } else {
                word
            }
        })
        .collect()
}

fn is_number(word: &str) -> bool {
    word.starts_with(|it: char| it.is_ascii_digit())
}

/// Numbers stay apart, so that `1/11` is not `11/1`.
fn key(words: &[String]) -> String {
    let parts = words
        .iter()
        .flat_map(|word| [word.as_str(), if is_number(word) { "." } else { "" }]);
    parts.collect()
}
