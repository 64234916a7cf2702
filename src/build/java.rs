//! The names that `javac` and `java` need, read from a source file of any name.

use super::tokens::tokens;

#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// The stem that the file must have: that of its public type.
    pub file: String,
    /// The class with `main`, with its package.
    pub main: String,
}

/// Longer than any name that a file can have with `.class` after it.
const MAX_NAME_BYTES: usize = 250;

/// Finds the names. A source that has none gets CodinGame's.
pub fn names(source: &str) -> Names {
    let (mut package, mut public, mut current, mut mains) = (None, None, None, Vec::new());
    let (mut depth, mut is_public) = (0_usize, false);
    for pair in tokens(source).windows(2) {
        match (depth, pair[0], pair[1]) {
            (_, "{", _) => depth += 1,
            (_, "}", _) => depth = depth.saturating_sub(1),
            (0, "package", name) => package = Some(name),
            (0, "public", _) => is_public = true,
            (0, "class" | "interface" | "enum" | "record", name)
                if name.starts_with(|c: char| c.is_alphabetic() || "_$".contains(c)) =>
            {
                current = Some(name);
                public = public.or(current.filter(|_| std::mem::take(&mut is_public)));
            }
            (1, "void", "main") => mains.extend(current),
            _ => {}
        }
    }
    let usual = mains
        .iter()
        .find(|name| matches!(**name, "Solution" | "Main"));
    let main = usual
        .or(mains.first())
        .copied()
        .or(public)
        .unwrap_or("Solution");
    Names {
        // Under another name it is the compiler that refuses such a class, and not the file system.
        file: Some(public.unwrap_or(main))
            .filter(|name| name.len() <= MAX_NAME_BYTES)
            .unwrap_or("Solution")
            .to_owned(),
        main: package.map_or_else(|| main.to_owned(), |package| format!("{package}.{main}")),
    }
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
