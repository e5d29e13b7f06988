//! The part of the page's address after `#`.

use crate::queue::{BlindMode, Facet, Query, Sort};
use groundsheet_verifier::Policy;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'/')
    .remove(b':');

/// Where a study's files come from.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Source {
    /// A packed study if the page holds one, else the last one opened.
    #[default]
    Unnamed,
    /// No study: the start screen.
    Start,
    Demo,
    Hosted(Vec<String>),
    /// The whole study, encoded in the address.
    Link(String),
    /// A study in this browser's storage.
    Stored(String),
}

/// All that an address keeps. The rater is not here, so a copied address cannot carry one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Address {
    pub source: Source,
    pub view: Option<String>,
    pub session: Option<String>,
    pub query: Query,
    pub policy: Policy,
}

/// What an address asks for once, on arrival.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Arrival {
    pub rater: Option<String>,
    pub blind: Option<BlindMode>,
}

impl Address {
    pub fn parse(fragment: &str) -> (Self, Arrival) {
        let (mut address, mut arrival) = (Self::default(), Arrival::default());
        for pair in fragment.trim_start_matches('#').split('&') {
            let (key, value) = pair.split_once('=').unwrap_or((pair, ""));
            let (key, value) = (decode(key), decode(value));
            match key.as_str() {
                "src" => match &mut address.source {
                    Source::Hosted(urls) => urls.push(value),
                    other => *other = Source::Hosted(vec![value]),
                },
                "study" => address.source = Source::Link(value),
                "stored" if address.source == Source::Unnamed => {
                    address.source = Source::Stored(value);
                }
                "demo" => address.source = Source::Demo,
                "start" => address.source = Source::Start,
                "view" => address.view = Some(value),
                "session" => address.session = Some(value),
                "search" => address.query.search = value,
                "sort" => address.query.sort = Sort::from_name(&value),
                "policy" => address.policy = value.parse().unwrap_or_default(),
                "rater" => {
                    arrival.rater = Some(value.trim().to_owned()).filter(|name| !name.is_empty())
                }
                "blind" => {
                    arrival.blind = Some(BlindMode::from_name(&value).unwrap_or(BlindMode::All))
                }
                _ => address
                    .query
                    .filters
                    .extend(Facet::from_key(&key).map(|facet| (facet, value))),
            }
        }
        (address, arrival)
    }

    /// Whether going on to `next` is a step that Back should retrace.
    pub fn is_step_to(&self, next: &Self) -> bool {
        let moved = self.session.is_some() && self.session != next.session;
        let narrowed =
            (&self.query.filters, &self.query.sort) != (&next.query.filters, &next.query.sort);
        let left = self.source != next.source && self.source != Source::Unnamed;
        let searched = self.query.search.is_empty() != next.query.search.is_empty();
        moved || narrowed || searched || left || self.view != next.view
    }

    /// The fragment, with its `#`.
    pub fn fragment(&self) -> String {
        let mut pairs = match &self.source {
            Source::Unnamed => vec![],
            Source::Start => vec!["start".to_owned()],
            Source::Demo => vec!["demo".to_owned()],
            Source::Hosted(urls) => urls.iter().map(|url| pair("src", url)).collect(),
            Source::Link(payload) => vec![pair("study", payload)],
            Source::Stored(id) => vec![pair("stored", id)],
        };
        let query = &self.query;
        pairs.extend(self.view.iter().map(|view| pair("view", view)));
        pairs.extend(
            query
                .filters
                .iter()
                .map(|(facet, value)| pair(&facet.key(), value)),
        );
        pairs.extend((!query.search.is_empty()).then(|| pair("search", &query.search)));
        pairs.extend((query.sort != Sort::default()).then(|| pair("sort", &query.sort.name())));

        pairs.extend(self.session.iter().map(|id| pair("session", id)));
        format!("#{}{}", pairs.join("&"), policy_suffix(self.policy))
    }
}

/// What to add to a link so that it opens under this policy.
pub fn policy_suffix(policy: Policy) -> String {
    match policy == Policy::default() {
        true => String::new(),
        false => format!("&{}", pair("policy", policy.name())),
    }
}

fn pair(key: &str, value: &str) -> String {
    let encode = |text| utf8_percent_encode(text, ESCAPED);
    format!("{}={}", encode(key), encode(value))
}

/// Undoes percent-encoding. `+` stays, since log names hold time zones such as `+00-00`.
pub fn decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
