//! What several programs have in common, so that it is said once. The largest group comes first.

use super::{Item, View};
use crate::base::text::listed;
use crate::record::Verdict;
use itertools::Itertools;
use std::cmp::Reverse;
use std::hash::Hash;

/// Items for which the first can stand.
pub struct Alike<'a> {
    pub items: Vec<&'a Item<'a>>,
    /// How many failures of the first one's program it was picked from.
    pub picked_from: usize,
}

impl Alike<'_> {
    /// What it is listed under: the case for a case error, and else the first few contestants.
    pub fn subject(&self) -> String {
        match self.items[0].verdict {
            Verdict::CaseError => self.items[0].title.to_owned(),
            _ => listed(self.items.iter().map(|item| item.submission).unique()),
        }
    }
}

/// Each program's smallest failure, with the equal ones of other programs. New ones come first.
pub fn failures<'a>(view: &'a View<'a>) -> Vec<Alike<'a>> {
    let mut picked = Vec::new();
    for entry in view.entries() {
        let failures = entry.failures();
        if view.is_reference() {
            // Each is a wrong case of its own.
            picked.extend(failures.into_iter().map(|item| (item, 1)));
        } else {
            picked.extend(failures.first().map(|&item| (item, failures.len())));
            picked.extend(entry.more_findings.iter().map(|item| (item, 1)));
        }
    }
    let likeness = |(item, _): &(&'a Item<'a>, _)| (item.evidence(), item.conclusion, item.is_new);
    let groups = gather(picked, likeness).map(|group| Alike {
        picked_from: group[0].1,
        items: group.into_iter().map(|(item, _)| item).collect(),
    });
    groups.sorted_by_key(|one| !one.items[0].is_new).collect()
}

/// Each broken case once, and each judge error once, with the programs that it held up.
pub fn obstacles<'a>(view: &'a View<'a>) -> Vec<Alike<'a>> {
    let culprit = |item: &Item<'a>| match item.verdict {
        Verdict::CaseError => (None, Some(item.title)),
        _ => (Some((item.submission, item.puzzle)), item.message),
    };
    let unjudged = view.items().filter(|item| item.verdict.is_unjudged());
    let distinct = unjudged.unique_by(|item| culprit(item));
    let groups = gather(distinct, |item| (item.verdict, culprit(item).1));
    let alike = |items| Alike {
        items,
        picked_from: 1,
    };
    groups.map(alike).collect()
}

/// The values that have equal keys. Groups of one size keep the order of their first values.
pub(super) fn gather<T, K: Hash + Eq>(
    values: impl IntoIterator<Item = T>,
    key: impl Fn(&T) -> K,
) -> impl Iterator<Item = Vec<T>> {
    let groups = (values.into_iter().enumerate()).into_group_map_by(|(_, value)| key(value));
    let ranked = (groups.into_values()).sorted_by_key(|group| (Reverse(group.len()), group[0].0));
    ranked.map(|group| group.into_iter().map(|(_, value)| value).collect())
}
