//! What the words of a language's commands may hold.
//!
//! | Placeholder | Stands for |
//! |---|---|
//! | `{dir}`, `{project}` | The build's folder, and that of its `Cargo.toml` or the like below it |
//! | `{source}`, `{stem}` | The name that the source is saved under, and that without its extension |
//! | `{others}` | The other files that the compiler is given |
//! | `{flags}` | Where its headers lie, and the puzzle's flags. Without it, they end the first command |
//! | `{T}`, `{T.dir}`, `{T.prefix}` | The path of `tools.T`, its folder, and the folder above that |
//! | `{N}`, `{N.dir}` | A match of `newest.N` or `every.N`, and the folder of the former |
//! | `{memory}`, `{heap}`, `{stack_kib}` | The memory limit and the heap's share, in MiB; a quarter of it in KiB |
//! | `{libraries}`, `{precompiled}`, `{host}` | Their folders. `{libraries}/stdout` is what `build` printed |
//! | `{library_args}`, `{sanitizer_args}`, `{edition}` | What the keys in `table.rs` give them |
//! | `{part}`, `{part_number}`, `{part_sources}` | What a package is imported as, a number of its own, its files |
//! | `{java_file}`, `{java_main}` | The stem that a Java source must have, and its class with `main` |

use super::Texts;
use std::collections::BTreeMap;
use std::path::Path;

/// Values for `{name}`. A word is repeated for each value of a list, so an empty list removes it.
#[derive(Clone, Default)]
pub struct Placeholders(BTreeMap<String, Vec<String>>);

impl Placeholders {
    pub fn set(&mut self, name: &str, value: impl ToString) {
        self.set_list(name, &[value.to_string()]);
    }

    pub fn set_path(&mut self, name: &str, path: &Path) {
        self.set(name, path.display());
    }

    pub fn set_list(&mut self, name: &str, values: &[String]) {
        self.0.insert(format!("{{{name}}}"), values.to_vec());
    }

    /// Fills in one word, which gives several or none if it uses a list.
    pub fn expand(&self, word: &str) -> Vec<String> {
        let mut texts = vec![word.to_owned()];
        for (name, values) in self.0.iter().filter(|(name, _)| word.contains(*name)) {
            let pairs = itertools::iproduct!(&texts, values);
            texts = pairs.map(|(text, one)| text.replace(name, one)).collect();
        }
        texts
    }

    pub fn expand_all(&self, words: &[String]) -> Vec<String> {
        words.iter().flat_map(|word| self.expand(word)).collect()
    }

    /// Fills in the values of environment variables.
    pub fn variables(&self, env: &Texts) -> Texts {
        let fill = |(name, value): (&String, &String)| (name.clone(), self.expand(value).concat());
        env.iter().map(fill).collect()
    }

    /// The paths that match a glob, in natural order.
    pub(super) fn matches(&self, pattern: &str) -> Vec<String> {
        let mut escaped = self.clone();
        for value in escaped.0.values_mut().flatten() {
            *value = glob::Pattern::escape(value);
        }
        let patterns = escaped.expand(pattern);
        let found = patterns.iter().flat_map(|one| glob::glob(one)).flatten();
        let mut paths = Vec::from_iter(found.flatten().map(|path| path.display().to_string()));
        alphanumeric_sort::sort_str_slice(&mut paths);
        paths
    }
}
