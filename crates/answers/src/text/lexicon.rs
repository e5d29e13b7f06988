//! What the rules know of English.

use super::scanner::is_link;
use super::{Class, Token};
use rust_stemmers::{Algorithm, Stemmer};
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

const NEGATIONS: &str = "not no never cannot neither nor none nobody nothing without";

const GRAMMAR: &str = "a about above across after again against all almost along already also \
    although always am among an and another any anyone anything are around as at away back be \
    because been before behind being below beside besides between beyond both but by can could \
    did do does doing done down during each either else enough etc even ever every everyone \
    everything few for from further had has have having he her here hers herself him himself his \
    how however i if in inside instead into is it its itself just least less many may me might \
    more most much must my myself near now of off often on once ones only onto or other others \
    otherwise our ours out outside over own per quite rather s same shall she should since so some someone \
    something sometimes still such than that the their theirs them themselves then there \
    therefore these they this those though through throughout thus to together too toward towards \
    under unless until up upon us very via was we well were what whatever when whenever where \
    whereas whether which while who whom whose why will with within would yet you your yours \
    yourself";

/// Words that frame a claim, point at the source or address the reader. They assert nothing.
const FRAMING: &str = "able according actually additional additionally allow alternatively answer \
    apologize appear approximately article ask aspect associate available based basically become \
    believe brief call certain certainly characterize clear common commonly concept conclusion \
    consequently consider context crucial current currently define definition depend describe detail \
    different discuss document due eg ensure especially essentially exact exactly example excerpt \
    explain fact factor feel finally firstly follow furthermore general generally get give glad \
    go happen happy help helpful hence highlight hope ie important include indeed indicate information \
    instance involve keep kind know lastly let like likely list located main mainly make mean \
    meanwhile mention method mind moreover multiple name namely necessary need nevertheless next \
    note offer officially ok okay option overall particular particularly passage please possible \
    possibly potential potentially primarily probably process provide purpose question reason \
    recommend refer reference regard relate respectively result roughly say secondly several \
    significant similarly simply sorry source specific specifically specify step suggest \
    summarize summary sure take term text thank thing total try type typical typically ultimately \
    unfortunately use usually various way worth yes";

/// Each group is one word, in forms that no stemmer relates, or its plain synonyms.
const IRREGULAR: &str = "add added adding, begin began begun, bear born borne, become became, \
    break broke broken, \
    bring brought, build built, catch caught, child children, choose chose chosen, \
    come came, die died dying death dead, draw drew drawn, drink drank, drive drove driven, \
    eat ate eaten, fight fought, find found, fly flew flown, freeze froze frozen, \
    get got gotten, give gave given, go went gone goes, grow grew grown, hold held, keep kept, \
    know knew known, lead led, lose lost, make made, man men, meet met, pay paid, \
    run ran, say said, see saw seen, sell sold, send sent, shoot shot, show shown, \
    sing sang sung singer, sink sank sunk, speak spoke spoken, spend spent, stand stood, \
    take took taken, teach taught, tell told, think thought, wear wore worn, \
    fall fell fallen decrease decreases decreased dropped, win won winner beat beats defeated, \
    rise rose risen increase increases increased, buy bought purchased acquired, \
    square sq, television tv, woman women, write wrote written writer";

/// Each group is one unit of measure. A unit whose name begins another's may stand for it:
/// `degree` for `degree-c`, and `pound` for both the weight and the money.
const UNITS: &str = "% percent, minute minutes min mins, hour hours hr hrs h hourly, seconds sec secs, \
    ms milliseconds, day days daily, week weeks weekly, month months monthly, \
    year years yrs yearly annually, decade decades, thirds, quarters, fifths, \
    century centuries, am, pm, bc bce, ad ce, \
    km kilometre kilometres kilometer kilometers, metre metres meter meters m, \
    cm centimetre centimetres centimeter centimeters, mm millimetres millimeters, mile miles mi, \
    yard yards, foot feet ft, inch inches, acre acres, hectare hectares ha, ton tons tonne tonnes, \
    kg kilogram kilograms kilo kilos, gram grams g, mg milligram milligrams, mcg microgram micrograms, \
    pound pounds, pound-weight lb lbs, ounce ounces oz, litre litres liter liters l, \
    ml millilitres milliliters, gallon gallons, teaspoon teaspoons tsp, \
    tablespoon tablespoons tbsp, cup cups, kb kilobytes, mb megabytes, gb gigabytes, tb terabytes, \
    watt watts, kw kilowatt kilowatts, mw megawatt megawatts, gw gigawatt gigawatts, \
    degree degrees, degree-f fahrenheit f, degree-c celsius centigrade c";
/// As units, and they may stand before their number.
const CURRENCIES: &str = "dollar dollars $ usd, euro euros € eur, pound-sterling £ gbp, \
    yen ¥ jpy, rupee rupees ₹ rs inr, rouble roubles ruble rubles ₽, ₩ krw, cent cents ¢";

/// Swapping a word for one across the stroke turns a claim around and leaves its overlap intact.
const OPPOSITES: &str = "before/after, since/until, above over/below under, inside/outside, \
    more/less fewer, most/least fewest, all every/some few, always/rarely sometimes, \
    rise increasing raise grow growth gain climb improve expand surge jump soar up/\
    fall decreasing reduce lower drop decline shrink shrank cut worsen plunge slump dip down, \
    higher/lower, high/low, highest/lowest, larger bigger/smaller, largest biggest/smallest, \
    longer/shorter, taller/shorter, longest tallest/shortest, older elder/younger newer, \
    oldest eldest/youngest newest, faster/slower, earlier/later, early/late, earliest/latest, \
    better/worse, best/worst, stronger/weaker, heavier/lighter, cheaper/dearer, \
    maximum/minimum, majority/minority, win gain/lose, profit/loss, begin start/end finish stop, \
    open/close, born/die, arrive/depart leave, add/remove, north/south, east/west, \
    northern/southern, eastern/western, left/right, hot warm/cold cool, positive/negative, \
    true/false, guilty/innocent, convict/acquit, legal/illegal, possible/impossible, \
    enable/disable, accept approve/reject deny, support/oppose, allow permit/forbid ban prohibit, \
    required mandatory/optional, include/exclude, import/export, succeed pass/fail, buy/sell, \
    public/private, male/female, man/woman, father/mother, son/daughter, brother/sister, \
    husband/wife, 1/last, once/twice, double/halve";

pub fn is_one_of(word: &str, list: &str) -> bool {
    // This runs for every word. A search refuses most at once, and bytes split faster than characters.
    list.contains(word)
        && list
            .as_bytes()
            .split(|&byte| byte == b' ')
            .any(|listed| listed == word.as_bytes())
}

/// Every word of every group, with the group's first word.
fn heads(groups: &'static str) -> HashMap<&'static str, &'static str> {
    let forms = |group: &'static str| {
        let head = group.split(' ').next().unwrap_or(group);
        group.split(' ').map(move |form| (form, head))
    };
    groups.split(", ").flat_map(forms).collect()
}

static UNIT_NAMES: LazyLock<HashMap<&str, &str>> =
    LazyLock::new(|| heads(UNITS).into_iter().chain(heads(CURRENCIES)).collect());
static CURRENCY_NAMES: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| heads(CURRENCIES));
static BASE_FORMS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| heads(IRREGULAR));

struct Known {
    key: String,
    is_grammar: bool,
}

/// The words that the stemmer does not decide, in one table, since it is asked about every word.
static KNOWN: LazyLock<HashMap<&str, Known>> = LazyLock::new(|| {
    let known = |key: &str, is_grammar| Known {
        key: key.to_owned(),
        is_grammar,
    };
    let mut table = HashMap::new();
    for (&form, base) in &*BASE_FORMS {
        table.insert(form, known(&stem(base), false));
    }
    for word in GRAMMAR.split(' ') {
        table.insert(word, known(word, true));
    }
    for (&name, unit) in &*UNIT_NAMES {
        let is_grammar = is_one_of(name, GRAMMAR);
        table.insert(name, known(unit, is_grammar));
    }
    table
});
static FRAMING_KEYS: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let key = |word: &str| {
        if word.ends_with("ly") {
            word.to_owned()
        } else {
            key_of(word)
        }
    };
    FRAMING.split(' ').map(key).collect()
});
static OPPOSITE_KEYS: LazyLock<HashMap<String, Vec<String>>> = LazyLock::new(|| {
    let mut table = HashMap::<_, Vec<_>>::new();
    let sides = OPPOSITES
        .split(", ")
        .filter_map(|pair| pair.split_once('/'));
    for (one, other) in sides.flat_map(|(left, right)| [(left, right), (right, left)]) {
        for word in one.split(' ') {
            table
                .entry(key_of(word))
                .or_default()
                .extend(other.split(' ').map(key_of));
        }
    }
    table
});

/// The key of a folded word.
pub fn key_of(word: &str) -> String {
    look_up(word).0.into_owned()
}

/// A word's key, and whether the word is grammar.
fn look_up(word: &str) -> (Cow<'_, str>, bool) {
    match KNOWN.get(word) {
        Some(known) => (known.key.as_str().into(), known.is_grammar),
        None => (stem(word), false),
    }
}

fn stem(word: &str) -> Cow<'_, str> {
    // The stemmer is slow even where it changes nothing, and none of its suffixes ends in another letter.
    let may_have_suffix = word.len() > 2
        && word.ends_with(['c', 'd', 'e', 'g', 'i', 'l', 'm', 'n', 'r', 's', 't', 'y']);
    match may_have_suffix && word.bytes().all(|byte| byte.is_ascii_lowercase()) {
        true => Stemmer::create(Algorithm::English).stem(word),
        false => word.into(),
    }
}

/// An adverb counts only as it stands: `basically` frames a claim, and `basic` makes one.
fn is_framing(word: &str, key: &str) -> bool {
    FRAMING_KEYS.contains(word) || (key != word && FRAMING_KEYS.contains(key))
}

/// Roughly: it takes in other irregular forms, such as `children`.
pub fn is_past(word: &str) -> bool {
    word.ends_with("ed") || BASE_FORMS.get(word).is_some_and(|base| *base != word)
}

pub fn unit_of(token: &Token) -> Option<&'static str> {
    UNIT_NAMES.get(token.key.as_str()).copied()
}

pub fn is_currency(token: &Token) -> bool {
    CURRENCY_NAMES.contains_key(token.key.as_str())
}

pub fn has_opposite(key: &str) -> bool {
    OPPOSITE_KEYS.contains_key(key)
}

pub fn are_opposites(left: &str, right: &str) -> bool {
    let negates = |word: &str, base: &str| {
        base.len() > 3 && matches!(word.strip_suffix(base), Some("un" | "non" | "dis"))
    };
    let is_listed = OPPOSITE_KEYS
        .get(left)
        .is_some_and(|all| all.iter().any(|key| key == right));
    is_listed || negates(left, right) || negates(right, left)
}

/// Gives each word of a sentence its class and its final key.
pub fn classify(text: &str, sentence: &mut [Token]) {
    let heading = heading_length(text, sentence);
    for index in 0..sentence.len() {
        if sentence[index].class != Class::Word {
            continue;
        }
        let is_name = is_name(text, sentence, index, index < heading);
        let is_idiom = is_idiom(&sentence[index..]);
        let token = &mut sentence[index];
        let is_negation = is_one_of(&token.key, NEGATIONS);
        let (key, is_grammar) = look_up(&token.key);
        let is_filler = is_grammar || is_framing(&token.key, &key);
        if !is_negation && key != token.key {
            token.key = key.into_owned();
        }
        token.class = match () {
            () if is_name => Class::Name,
            () if is_idiom => Class::Filler,
            () if is_negation => Class::Negation,
            () if is_filler => Class::Filler,
            () => Class::Word,
        };
    }
}

/// `not only`, `No. 5`, `First, …` and `on the other hand, …` do not say what this word says.
fn is_idiom(tokens: &[Token]) -> bool {
    let [first, second, ..] = tokens else {
        return false;
    };
    // `no more than 8` belongs to its number.
    let bounds = |at: usize| match tokens.get(at..at + 2) {
        Some([than, next]) => than.key == "than" && (next.number().is_some() || is_currency(next)),
        _ => false,
    };
    match first.key.as_str() {
        "no" | "not" if bounds(2) => true,
        word if bounds(1) => word.ends_with("er"),
        "not" => second.key == "only",
        "hand" => second.after == Some(','),
        "no" => {
            second.after == Some(',') || (second.after == Some('.') && second.number().is_some())
        }
        "1" | "2" | "3" => second.after == Some(','),
        _ => false,
    }
}

/// How many tokens make up a label such as `Running Costs:`, whose capitals mean nothing.
fn heading_length(text: &str, sentence: &[Token]) -> usize {
    let mut opening = sentence.iter().take(7);
    let colon = opening.position(|token| token.after == Some(':'));
    let end = sentence.last().map_or(0, |last| last.span.end);
    let is_all_label = sentence.len() < 7 && text[end..].trim_start_matches(' ').starts_with(':');
    colon.unwrap_or(if is_all_label { sentence.len() } else { 0 })
}

fn is_name(text: &str, sentence: &[Token], index: usize, in_heading: bool) -> bool {
    let token = &sentence[index];
    let written = &text[token.span.clone()];
    let is_code = token.key.len() > 1 && written.contains(|letter: char| letter.is_ascii_digit());
    if is_link(written) || is_code {
        return true;
    }
    let is_capital = |token: &Token| text[token.span.clone()].starts_with(char::is_uppercase);
    let is_grammar = |token: &Token| KNOWN.get(&*token.key).is_some_and(|known| known.is_grammar);
    if !is_capital(token) || is_one_of(&token.key, NEGATIONS) || is_one_of(&token.key, "1 2 3") {
        return false;
    }
    if index > 0 && sentence[index - 1].number().is_some() && UNIT_NAMES.contains_key(&*token.key) {
        return false;
    }
    if is_currency(token)
        && sentence
            .get(index + 1)
            .is_some_and(|next| next.number().is_some())
    {
        return false;
    }
    if is_grammar(token) {
        return token.key == "us" || (token.key == "s" && written == "S");
    }
    let opens = index == 0 || matches!(token.after, Some(':' | '.' | '*' | '•'));
    if !opens && !in_heading {
        // `Passage 2` is a pointer.
        return !sentence
            .get(index + 1)
            .is_some_and(|next| next.key.starts_with('#'));
    }
    let is_adverb = token.key.len() > 7 && token.key.ends_with("ly") && sentence.len() > 1;
    if in_heading || is_adverb || is_framing(&token.key, &key_of(&token.key)) {
        return false;
    }
    // Any word may open a sentence with a capital. A name goes on with another, or with its verb.
    let is_subject_of = |next: &Token| {
        let is_verb = is_one_of(&next.key, "is was has had did")
            || (is_past(&next.key) && !token.key.ends_with("ly"));
        is_verb && !token.key.ends_with("ing")
    };
    sentence.get(index + 1).is_none_or(|next| {
        next.after.is_none() && (is_subject_of(next) || (is_capital(next) && !is_grammar(next)))
    })
}
