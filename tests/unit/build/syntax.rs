//! What is read off a source's syntax.

use super::source;
use tilejudge::internals::program::syntax::java::{Names, names};
use tilejudge::internals::program::syntax::python::is_python2;
use tilejudge::internals::program::syntax::{Outline, Runnable};

fn outline(language: &str, text: &str) -> Outline {
    let (source, languages) = source(language, text);
    Outline::of(&source, &languages)
}

#[test]
fn a_file_is_runnable_by_what_its_code_does() {
    use Runnable::{Maybe, No, Yes};
    let table = [
        ("c", "int main(void) { return 0; }", Yes),
        ("c", "main() { puts(\"a\"); }", Yes),
        ("c", "int main() { int x = ; printf(\"a\" }", Yes),
        ("c", "#ifdef TEST\nint main() {}\n#endif\n", Maybe),
        ("c", "/* int main() {} */ char *s = \"main(\";", No),
        ("cpp", "long m = 1'000;\nsigned main() {}", Yes),
        ("csharp", "Console.WriteLine(1);", Yes),
        (
            "csharp",
            "namespace A { class B { static void Main() {} } }",
            Yes,
        ),
        ("csharp", "namespace A;\nclass B { void Main() {} }", No),
        ("go", "package main\nfunc main() {}", Yes),
        ("go", "package other\nfunc main() {}", No),
        (
            "java",
            "class A { public static void main(String[] a) {} }",
            Yes,
        ),
        ("java", "class A { String s = \"void main()\"; }", No),
        (
            "javascript",
            "const a = require('a');\nexports.b = a(1);",
            Maybe,
        ),
        (
            "javascript",
            "function a() {}\nif (require.main === module) a();",
            Yes,
        ),
        ("kotlin", "fun main() {}", Yes),
        ("kotlin", "fun other() {}", No),
        (
            "python",
            "import sys\nsys.path.append('a')\nB = f()\ndef f(): g()",
            Maybe,
        ),
        ("python", "'''\nprint(1)\n'''", Maybe),
        ("python", "try:\n  print(1)\nexcept E:\n  pass", Yes),
        ("rust", "fn f<'a>(x: &'a u8) {}\nfn main() {}", Yes),
        ("typescript", "export function a(): void { b(); }", Maybe),
    ];
    for (language, text, runnable) in table {
        assert_eq!(outline(language, text).runnable, runnable, "{text}");
    }
}

#[test]
fn imports_are_told_from_comments_and_other_strings() {
    let table: [(&str, &str, &[&str]); 6] = [
        (
            "c",
            "#include <a.h>\n// #include \"b.h\"\n#include \"c/d.h\"\n",
            &["<a.h", "c/d.h"],
        ),
        (
            "go",
            "package main\nimport (\"a\"; x \"b/c\")\nvar s = \"d\"",
            &["a", "b/c"],
        ),
        (
            "javascript",
            "import a from './a';\nrequire('b');\nf('c')",
            &["./a", "b"],
        ),
        (
            "python",
            "import a.b as c\nfrom ..d import (e)\n# import f",
            &["a.b", "..d", "..d.e"],
        ),
        ("rust", "mod a;\nmod b { }\n// mod c;", &["a"]),
        (
            "typescript",
            "export * from './a';\nimport b = require('./b');",
            &["./a", "./b"],
        ),
    ];
    for (language, text, paths) in table {
        let imports = outline(language, text).imports;
        let found: Vec<_> = imports.iter().map(|one| &one.path).collect();
        assert_eq!(found, paths, "{text}");
    }
}

#[test]
fn what_follows_a_digit_separator_or_a_raw_string_is_seen() {
    let text =
        "long m = 1'000'000'007;\nauto s = R\"(\")\";\nint f(int);\nint A::g() { return 1; }";
    let outline = outline("cpp", text);
    assert_eq!(
        ["m", "f", "g"].map(|name| outline.names().any(|own| own == name)),
        [true, false, true]
    );
}

#[test]
fn a_type_is_seen_in_any_kind_of_namespace() {
    for text in [
        "namespace A;\nstatic class B { object F(string w) => w.Split()[1..] is not (\"a\" or \"b\"); }",
        "namespace A { namespace C { record B(int X); } }",
    ] {
        assert!(
            outline("csharp", text).names().any(|name| name == "B"),
            "{text}"
        );
    }
}

#[test]
fn a_phrase_counts_only_in_code() {
    for (text, has_it) in [
        ("void\nmain() {}", true),
        ("// void main\nint main() {}", false),
    ] {
        let (source, languages) = source("c", text);
        assert_eq!(source.has_phrase("void main", &languages), has_it, "{text}");
    }
}

#[test]
fn deep_nesting_and_noise_are_read_without_a_crash() {
    let deep = format!(
        "x = {}1{}\nprint(x)",
        "(".repeat(50_000),
        ")".repeat(50_000)
    );
    assert_eq!(outline("python", &deep).runnable, Runnable::Yes);
    assert_eq!(outline("cpp", &"}<'\"é(".repeat(500)).imports.len(), 0);
}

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

#[test]
fn the_header_is_only_for_sources_that_include_it_first() {
    let languages = super::built_in_languages();
    let header = languages.get("cpp").precompiled.as_ref().unwrap();
    let sources = [
        ("// Ada\n\n#include<bits/stdc++.h>\nint main() {}", true),
        (
            "#pragma GCC optimize(\"Ofast\")\n#include <bits/stdc++.h>",
            false,
        ),
        ("#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>", false),
        ("// #include <bits/stdc++.h>\n#include <cstdio>", false),
    ];
    for (text, is_suited) in sources {
        let (source, start) = (source("cpp", text).0, header.starts_with.as_ref().unwrap());
        assert_eq!(source.starts_with(start, &languages), is_suited, "{text}");
    }
}

#[test]
fn python_2_is_told_from_code_for_both_versions() {
    assert!(is_python2("print 1") && is_python2("n = int(raw_input())"));
    assert!(!is_python2("print(1)") && !is_python2("xrange = range\nxrange(3)"));
}
