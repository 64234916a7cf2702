//! The slips that are found in a source. `tests/cli/strengthen.rs` runs them.

use tilejudge::internals::program::{Languages, Mutants, Source};

/// Each slip in words, and the text with it. `None` if the language has no mutants.
fn mutants(language: &str, text: &str) -> Option<Vec<(String, String)>> {
    let languages = Languages::new(toml::Table::new()).unwrap();
    let source = Source::built_in(languages.get(language), text);
    let all = Mutants::of(&source, &languages)?;
    Some(Vec::from_iter(
        all.list
            .iter()
            .map(|one| (one.slip.clone(), all.alone(one).text)),
    ))
}

#[track_caller]
fn assert_has(language: &str, text: &str, slips: &[&str]) {
    let found = mutants(language, text).unwrap();
    for slip in slips {
        assert!(
            found.iter().any(|(own, _)| own.ends_with(slip)),
            "{slip} is not among {found:#?}"
        );
    }
    assert!(found.iter().all(|(_, changed)| changed != text));
}

#[test]
fn each_language_has_each_kind_of_slip() {
    let usual = [
        "`<=` for `<`",
        "`-` for `+`",
        "`1` for `0`",
        "`b` for `a`",
        "`min` for `max`",
    ];
    let body = "s = 0; for (int i = 0; i < a; i++) if (b) s = max(s, a + i); return s;";
    let in_c = [
        "`a - 1` for `a`",
        "without `s = 0;`",
        "`int` for `long long` throughout",
    ];
    for language in ["c", "cpp"] {
        assert_has(
            language,
            &format!("long long s; int f(int a, int b) {{ {body} }}"),
            &[&usual[..], &in_c].concat(),
        );
    }
    let java = format!("class A {{ long s; long f(int a, int b) {{ {body} }} }}");
    assert_has(
        "java",
        &java,
        &[
            &usual[..],
            &["`false` for `b`", "`int` for `long` throughout"],
        ]
        .concat(),
    );
    let script = format!("function f(a, b) {{ {} }}", body.replace("int ", "let "));
    assert_has(
        "javascript",
        &script,
        &[&usual[..], &["`false` for `b`"]].concat(),
    );
    let python = "def f(a, b):\n    s = 0\n    for i in range(a):\n        if i < b:\n            s = max(s, a + i)\n";
    assert_has(
        "python",
        python,
        &[
            &usual[..],
            &["line 3, `a - 1` for `a`", "line 2, without `s = 0`"],
        ]
        .concat(),
    );
    let rust =
        "fn f(a: i64, b: i64) { let mut s = 0; for i in 0..a { if i < b { s = s.max(a + i); } } }";
    assert_has(
        "rust",
        rust,
        &[
            &usual[..],
            &["`..=` for `..`", "`i32` for `i64` throughout"],
        ]
        .concat(),
    );
}

#[test]
fn an_infinity_becomes_too_small() {
    assert_has("python", "best = 1e18\n", &["`1e9` for `1e18`"]);
    assert_has(
        "cpp",
        "auto best = 4'000'000'000'000LL;",
        &["`1000000000LL` for `4'000'000'000'000LL`"],
    );
}

#[test]
fn comments_and_strings_are_left_alone() {
    assert_eq!(
        mutants("python", "# 1 < 2\n'max(1, 2)'\n"),
        Some(Vec::new())
    );
}

#[test]
fn other_languages_have_none() {
    assert!(
        ["bash", "go", "typescript"]
            .iter()
            .all(|language| mutants(language, "x = 1 < 2").is_none())
    );
}
