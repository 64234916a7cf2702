//! Contestants' names as the stems of files.

use crate::base::files::numbered;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const MAX_CHARS: usize = 50;

/// A stem for each name that is safe on every system, and distinct in any letter case.
///
/// They do not depend on the order of the names, and no stem spells another contestant's name.
pub fn of<'a>(names: impl Iterator<Item = &'a str>) -> FxHashMap<&'a str, String> {
    let mut stems = names.unique().map(|name| (name, safe(name))).collect_vec();
    stems.sort_by_key(|(name, stem)| (stem != name, *name));
    let mut taken = FxHashSet::default();
    let clashes = (stems.iter_mut()).filter(|(_, stem)| !taken.insert(stem.to_lowercase()));
    for (_, stem) in clashes.collect_vec() {
        let free = numbered(stem).find(|free| taken.insert(free.to_lowercase()));
        *stem = free.unwrap_or_default();
    }
    stems.into_iter().collect()
}

fn safe(name: &str) -> String {
    let is_kept = |c: char| c.is_alphanumeric() || c == '_' || is_combining_mark(c);
    let letters = name.nfc().take(MAX_CHARS);
    let stem: String = letters.map(|c| if is_kept(c) { c } else { '-' }).collect();
    match stem.trim_matches('-') {
        "" => "unnamed".to_owned(),
        stem => stem.to_owned(),
    }
}
