//! Contestants' names as the stems of files.

use crate::base::files::numbered;
use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const MAX_CHARS: usize = 50;

/// A stem for each name that is safe on every system, and distinct in any letter case.
///
/// They do not depend on the order of the names, and no stem spells another contestant's name.
pub fn safe_stems(names: &[&str]) -> Vec<String> {
    let wanted: Vec<_> = names.iter().map(|name| safe(name)).collect();
    let mut order: Vec<_> = (0..names.len()).collect();
    order.sort_by_key(|&at| (wanted[at] != names[at], names[at]));

    let mut taken = FxHashSet::default();
    order.retain(|&at| !taken.insert(wanted[at].to_lowercase()));
    let mut stems = wanted;
    for at in order {
        let free = numbered(&stems[at]).find(|stem| taken.insert(stem.to_lowercase()));
        stems[at] = free.unwrap_or_default();
    }
    stems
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stem_is_its_own_contestants_name_where_it_can_be() {
        assert_eq!(
            safe_stems(&[
                "ada",
                "Ada",
                "ada 2",
                "ada-2",
                "Jose\u{301} Nu\u{301}n\u{303}ez",
                ".."
            ]),
            ["ada-3", "Ada", "ada-2-2", "ada-2", "José-Núñez", "unnamed"]
        );
    }
}
