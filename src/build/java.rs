//! The names that `javac` and `java` need, read from a source file of any name.

use super::tokens::tokens;

/// The names that a Java source decides.
#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// The stem that the file must have: that of its public type.
    pub file: String,
    /// The class with `main`, with its package.
    pub main: String,
}

/// Longer than any name that a file can have with `.class` after it.
const MAX_NAME_BYTES: usize = 250;
const USUAL_CLASS: &str = "Solution";

/// Finds the names. A source that has none gets CodinGame's.
pub fn names(source: &str) -> Names {
    let Outline {
        package,
        public,
        with_main,
    } = outline(source);
    let usual = with_main
        .iter()
        .find(|&&name| name == "Solution" || name == "Main");
    // A helper class may have a `main` of its own, to test itself.
    let public_with_main = with_main.iter().find(|&&name| Some(name) == public);
    let main = usual
        .or(public_with_main)
        .or(with_main.first())
        .copied()
        .or(public)
        .unwrap_or(USUAL_CLASS);
    let file = public.unwrap_or(main);
    Names {
        // Under another name it is the compiler that refuses such a class, and not the file system.
        file: if file.len() <= MAX_NAME_BYTES {
            file
        } else {
            USUAL_CLASS
        }
        .to_owned(),
        main: package.map_or_else(|| main.to_owned(), |package| format!("{package}.{main}")),
    }
}

/// The public type of a source, if it has one that a file can be named after.
pub fn public_type(source: &str) -> Option<&str> {
    outline(source)
        .public
        .filter(|name| name.len() <= MAX_NAME_BYTES)
}

/// A source's top-level declarations.
#[derive(Default)]
struct Outline<'a> {
    package: Option<&'a str>,
    public: Option<&'a str>,
    /// The types that can be started.
    with_main: Vec<&'a str>,
}

fn outline(source: &str) -> Outline<'_> {
    let is_name =
        |word: &str| word.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$');
    let starts_arguments = |word: &str| word == ")" || word == "final" || word.contains("String");
    let tokens = tokens(source);
    let mut outline = Outline::default();
    let mut current_type = None;
    let mut is_public = false;
    let mut depth = 0_usize;
    for at in 0..tokens.len() {
        match (depth, &tokens[at..]) {
            (_, ["{", ..]) => depth += 1,
            (_, ["}", ..]) => depth = depth.saturating_sub(1),
            (0, ["package", name, ..]) => outline.package = Some(name),
            (0, ["public", ..]) => is_public = true,
            (0, ["class" | "interface" | "enum" | "record", name, ..]) if is_name(name) => {
                current_type = Some(*name);
                if std::mem::take(&mut is_public) {
                    outline.public.get_or_insert(name);
                }
            }
            (1, ["void", "main", "(", first, ..]) if starts_arguments(first) => {
                outline.with_main.extend(current_type)
            }
            _ => {}
        }
    }
    outline
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_public_type_and_the_class_with_main() {
        let sources = [
            (
                "class Solution { static void main(String[] a) {} }",
                "Solution",
                "Solution",
            ),
            (
                "package a.b; public final class Main { void main() {} }",
                "Main",
                "a.b.Main",
            ),
            (
                "/* public class X */ class Die { char c = '{'; String s = \"\\\"{\"; } // class Y\nclass Go { void main() {} }",
                "Go",
                "Go",
            ),
            (
                "public class Board { public class Inner {} } class Solution { void main() {} }",
                "Board",
                "Solution",
            ),
            ("not Java at all \"", "Solution", "Solution"),
            (
                "class Trie { void main() {} } public class Go { void main(String... a) {} }",
                "Go",
                "Go",
            ),
            (
                "class Trie { void main(int a) {} } class Go { void main(final String[] a) {} }",
                "Go",
                "Go",
            ),
        ];
        for (source, file, main) in sources {
            assert_eq!(
                names(source),
                Names {
                    file: file.into(),
                    main: main.into()
                },
                "{source}"
            );
        }
    }
}
