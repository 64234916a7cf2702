//! A source's encoding, its files' names, and the file at which it starts.

use super::{built_in_languages, source};
use std::path::PathBuf;
use tilejudge::internals::base::files::NamedFile;
use tilejudge::internals::program::project::entry_of;
use tilejudge::internals::program::project::names::Aside;
use tilejudge::internals::program::{Locator, Source};

fn saved(language: &str, bytes: &[u8]) -> Vec<u8> {
    let languages = built_in_languages();
    Source::decode(
        PathBuf::new(),
        language,
        String::new(),
        bytes.to_vec(),
        &languages,
    )
    .unwrap()
    .bytes()
    .to_vec()
}

#[test]
fn a_source_and_its_coding_line_always_agree() {
    let latin = b"#!/bin/python\r\n# -*- coding: latin-1 -*-\r\n'\xe9'";
    assert_eq!(saved("python", latin), latin);
    assert_eq!(
        saved("ruby", b"# encoding: cp1251\n'\xe9'"),
        b"# encoding: cp1251\n'\xe9'"
    );
    assert_eq!(
        saved("python", b"# coding=UTF8\n'\xe9'"),
        "# coding=utf-8\n'é'".as_bytes()
    );
    assert_eq!(
        saved("python", "\u{feff}# coding: latin-1\n'é'".as_bytes()),
        "# coding: utf-8\n'é'".as_bytes()
    );
    assert_eq!(
        saved("python", b"\n\n# coding: latin-1\n'\xe9'"),
        "\n\n# coding: latin-1\n'é'".as_bytes()
    );
    assert_eq!(
        saved("bash", b"# coding: latin-1\n'\xe9'"),
        "# coding: latin-1\n'é'".as_bytes()
    );
}

fn crash(language: &str, in_build: &str, stderr: &str) -> Option<u32> {
    let (source, languages) = source(language, "");
    let traceback = languages.get(language).traceback.as_ref();
    let location = Locator::new(&source, in_build, traceback).crash(stderr);
    location.map(|location| location.line)
}

#[test]
fn a_librarys_file_of_the_same_name_is_passed_over() {
    let python = "Traceback (most recent call last):\n  File \"main.py\", line 9, in <module>\n  \
                  File \"main.py\", line 4, in f\n  File \"/lib/unittest/main.py\", line 70\nError";
    assert_eq!(crash("python", "main.py", python), Some(4));
    let java = "Exception in thread \"main\" E\n    at java.base/java.util.Scanner.next(Scanner.java:9)\n    \
                at a.Scanner.main(Scanner.java:3)";
    assert_eq!(crash("java", "a/Scanner.java", java), Some(3));
}

#[test]
fn debug_text_that_names_a_line_is_no_traceback() {
    assert_eq!(crash("cpp", "main.cpp", "main.cpp:12: x = 3"), None);
    let stderr = "[main.rs:2:5] x = 3\nthread 'main' panicked at main.rs:7:9:\nboom";
    assert_eq!(crash("rust", "main.rs", stderr), Some(7));
}

#[test]
fn tests_scripts_outputs_and_old_copies_are_told_by_whole_words() {
    let table = [
        ("tests/run.py", Some(Aside::Test)),
        ("src/BoggleTest.java", Some(Aside::Test)),
        ("boggle.test.js", Some(Aside::Test)),
        ("webpack.config.js", Some(Aside::Script)),
        ("run_boggle.sh", Some(Aside::Script)),
        ("dist/boggle.js", Some(Aside::Output)),
        ("boggle-old/main.c", Some(Aside::OldCopy)),
        ("boggle_old2.c", Some(Aside::OldCopy)),
        ("contest/latest.py", None),
        ("src/bin/golden.rs", None),
        ("run.py", None),
        ("main - Copy (2).py", Some(Aside::OldCopy)),
        ("deep_copy.py", None),
        ("venv/bin/run.py", Some(Aside::Leftover)),
        ("src/.hidden.py", Some(Aside::Leftover)),
    ];
    for (path, aside) in table {
        assert_eq!(Aside::of(path), aside, "{path}");
    }
}

#[test]
fn a_puzzles_own_program_starts_at_main_or_where_there_is_no_doubt() {
    let entry = |files: &[(&str, &str)]| {
        let files = Vec::from_iter(files.iter().map(|(name, text)| NamedFile::new(name, text)));
        entry_of(&files, "python", &built_in_languages()).map_err(|error| error.to_string())
    };
    let (check, solution) = (("check.py", "exit(1)"), ("solution.py", "print(input())"));
    assert_eq!(entry(&[solution, ("main.py", "")]).unwrap(), "main.py");
    assert_eq!(
        entry(&[("a.py", "import check"), check]).unwrap(),
        "check.py"
    );
    for user in [
        "import solution\nexit(1)",
        "run(['python3', 'solution.py'])",
    ] {
        assert_eq!(entry(&[solution, ("check.py", user)]).unwrap(), "check.py");
    }
    assert_eq!(
        entry(&[check, solution]).unwrap_err(),
        "it is unclear at which of check.py, solution.py it starts; name that file `main`"
    );
}
