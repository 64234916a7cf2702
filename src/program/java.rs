//! The names that `javac` and `java` need, read from a source file of any name.

#[derive(Debug, PartialEq, Eq)]
pub struct Names {
    /// The stem that the file must have: that of its public type.
    pub file: String,
    /// The class with `main`, with its package.
    pub main: String,
}

/// Identifiers and single symbols, without comments, strings and characters.
fn tokens(mut rest: &str) -> Vec<&str> {
    const SKIPPED: [(&str, &str); 5] = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '$' | '.');
    let mut tokens = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) = SKIPPED.iter().find(|(open, _)| rest.starts_with(open)) {
            let mut inside = rest[open.len()..].chars();
            while !inside.as_str().is_empty() && !inside.as_str().starts_with(close) {
                if inside.next() == Some('\\') && !open.starts_with('/') {
                    inside.next();
                }
            }
            rest = inside.as_str().strip_prefix(close).unwrap_or_default();
            continue;
        }
        let length = if is_word(first) { rest.find(|c| !is_word(c)).unwrap_or(rest.len()) } else { first.len_utf8() };
        tokens.extend(Some(&rest[..length]).filter(|_| !first.is_whitespace()));
        rest = &rest[length..];
    }
    tokens
}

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
    let usual = mains.iter().find(|name| matches!(**name, "Solution" | "Main"));
    let main = usual.or(mains.first()).copied().or(public).unwrap_or("Solution");
    Names {
        file: public.unwrap_or(main).to_owned(),
        main: package.map_or_else(|| main.to_owned(), |package| format!("{package}.{main}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_public_type_and_the_class_with_main() {
        let sources = [
            ("class Solution { static void main(String[] a) {} }", "Solution", "Solution"),
            ("package a.b; public final class Main { void main() {} }", "Main", "a.b.Main"),
            (
                "/* public class X */ class Die { char c = '{'; String s = \"\\\"{\"; } // class Y\nclass Go { void main() {} }",
                "Go",
                "Go",
            ),
            ("public class Board { public class Inner {} } class Solution { void main() {} }", "Board", "Solution"),
            ("not Java at all \"", "Solution", "Solution"),
        ];
        for (source, file, main) in sources {
            assert_eq!(names(source), Names { file: file.into(), main: main.into() }, "{source}");
        }
    }
}
