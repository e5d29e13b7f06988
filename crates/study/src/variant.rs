//! Sorts the parts that share an id into distinct sessions.

use crate::Part;
use crate::trials::trial_of_step;
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;

/// One distinct session, as indexes of parts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Variant {
    /// The parts whose steps make up the session, in order. Never empty.
    pub chain: Vec<usize>,
    /// Every part that merged into it, identical copies included.
    pub copies: Vec<usize>,
}

impl Variant {
    fn of(copies: Vec<usize>) -> Self {
        Self {
            chain: vec![copies[0]],
            copies,
        }
    }

    fn extend(&mut self, copies: Vec<usize>) {
        self.chain.push(copies[0]);
        self.copies.extend(copies);
    }

    /// Of the files that hold its start, the one that sorts first.
    pub fn source<'a>(&self, parts: &'a [Part]) -> &'a str {
        let head = &parts[self.chain[0]];
        let copies = self.copies.iter().map(|&copy| &parts[copy]);
        copies
            .filter(|part| part.continuation == head.continuation)
            .map(|part| part.origin.file.as_str())
            .fold(&head.origin.file, Ord::min)
    }
}

/// The distinct sessions among `members`, in the order in which they began to arrive.
pub(crate) fn variants(members: &[usize], parts: &[Part]) -> Vec<Variant> {
    if let [only] = members {
        return vec![Variant::of(vec![*only])];
    }
    let same_text = group_by(members.iter().copied(), |&member| {
        (parts[member].continuation, parts[member].fingerprint)
    });
    let (continuations, starts): (Vec<_>, Vec<_>) = same_text
        .into_iter()
        .partition(|copies| parts[copies[0]].is_continuation());
    let mut variants: Vec<Variant> = merge_resumed(starts, parts)
        .into_iter()
        .flat_map(|copies| split_by_facts(copies, parts))
        .map(Variant::of)
        .collect();
    attach(continuations, &mut variants, parts);
    variants.sort_by_key(|variant| variant.copies.iter().copied().min());
    variants
}

/// An agent that resumes in each step of a trial logs the whole run so far, so its longest log stands
/// for the earlier ones.
fn merge_resumed(starts: Vec<Vec<usize>>, parts: &[Part]) -> Vec<Vec<usize>> {
    let history = |copies: &[usize]| &parts[copies[0]].history;
    let trial = |copies: &Vec<usize>| trial_of_step(&parts[copies[0]].origin.file).ok_or(copies[0]);
    let mut merged = Vec::new();
    for mut logs in group_by(starts, trial) {
        logs.sort_by_key(|copies| Reverse((history(copies).len(), &parts[copies[0]].origin.file)));
        let mut longest = logs.remove(0);
        for copies in logs {
            match history(&longest).starts_with(history(&copies)) {
                true => longest.extend(copies),
                false => merged.push(copies),
            }
        }
        merged.push(longest);
    }
    merged
}

/// Copies of one text are one session, unless they contradict each other about it. A copy that
/// only lacks a fact, such as one saved before its reward was known, contradicts nothing.
fn split_by_facts(copies: Vec<usize>, parts: &[Part]) -> Vec<Vec<usize>> {
    let mut known = [None; 3];
    let agree = copies.iter().all(|&copy| {
        let mut pairs = known.iter_mut().zip(parts[copy].facts.fields());
        pairs.all(|(known, stated)| stated.is_none_or(|text| *known.get_or_insert(text) == text))
    });
    if agree {
        vec![copies]
    } else {
        group_by(copies, |&copy| &parts[copy].facts)
    }
}

/// What a continuation extends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Owner<'a> {
    Variant(usize),
    /// Its start is missing or in doubt, so it only joins the other continuations of this run.
    Run(&'a str),
}

fn attach(continuations: Vec<Vec<usize>>, variants: &mut Vec<Variant>, parts: &[Part]) {
    let starts = Starts::index(variants, parts);
    let mut claims = BTreeMap::<_, Vec<Vec<usize>>>::new();
    for copies in continuations {
        for copies in group_by(copies, |&copy| starts.owner(&parts[copy])) {
            let part = &parts[copies[0]];
            let key = (starts.owner(part), part.continuation);
            claims.entry(key).or_default().push(copies);
        }
    }
    let mut runs = HashMap::new();
    for ((owner, _), mut rivals) in claims {
        let has_no_place = rivals.len() > 1 || matches!(owner, Owner::Run(_));
        if has_no_place && parts[rivals[0][0]].is_saved_output() {
            continue;
        }
        if rivals.len() > 1 {
            // Different texts claim the same place in one session: neither gets it.
            variants.extend(rivals.into_iter().map(Variant::of));
            continue;
        }
        let copies = rivals.swap_remove(0);
        match owner {
            Owner::Variant(index) => variants[index].extend(copies),
            Owner::Run(run) => match runs.get(run) {
                Some(&index) => Variant::extend(&mut variants[index], copies),
                None => {
                    runs.insert(run, variants.len());
                    variants.push(Variant::of(copies));
                }
            },
        }
    }
}

/// Which variant starts under each of the [`scopes`]; `None` where several do.
struct Starts<'a>(HashMap<&'a str, Option<usize>>);

impl<'a> Starts<'a> {
    fn index(variants: &[Variant], parts: &'a [Part]) -> Self {
        let mut starts = HashMap::new();
        for (index, variant) in variants.iter().enumerate() {
            for scope in variant.copies.iter().flat_map(|&copy| scopes(&parts[copy])) {
                let owner = starts.entry(scope).or_insert(Some(index));
                *owner = owner.filter(|&owner| owner == index);
            }
        }
        Self(starts)
    }

    fn owner(&self, continuation: &'a Part) -> Owner<'a> {
        let scopes = scopes(continuation);
        let nearest = scopes.iter().find_map(|scope| self.0.get(scope));
        let only = nearest.copied().flatten();
        only.map_or(Owner::Run(scopes[0]), Owner::Variant)
    }
}

/// Where a continuation looks for its start, nearest first: its run (`a/t` for `a/t.json` and for
/// `a/t.cont-1.json`), its folder, anywhere.
fn scopes(part: &Part) -> [&str; 3] {
    let file = part.origin.file.as_str();
    let (folder, name) = file.split_at(file.rfind('/').map_or(0, |slash| slash + 1));
    let end = name.rfind(".cont-").or_else(|| name.rfind(".json"));
    let run = &file[..folder.len() + end.unwrap_or(name.len())];
    [run, if folder.is_empty() { "./" } else { folder }, ""]
}

/// Groups in the order of their first members.
pub(crate) fn group_by<T, K: Hash + Eq>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    let mut indexes = HashMap::new();
    for item in items {
        let index = *indexes.entry(key(&item)).or_insert(groups.len());
        if index == groups.len() {
            groups.push(Vec::new());
        }
        groups[index].push(item);
    }
    groups
}
