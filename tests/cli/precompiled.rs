//! The precompiled header is made once it pays, and changes no build.

use crate::support::{TestDir, USER_CONFIG, needs};
use std::path::PathBuf;

fn cached(dir: &TestDir, name: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(dir.path("cache"))
        .into_iter()
        .flatten();
    let named = entries.filter(|entry| entry.file_name() == name);
    named.map(walkdir::DirEntry::into_path).collect()
}

#[test]
fn it_is_made_for_the_fifth_build_and_a_build_that_fails_with_it_goes_without() {
    let dir = TestDir::with_echo_cases(1);
    dir.write(
        USER_CONFIG,
        r##"languages.c.sanitizer.args = []
        [languages.c.precompiled]
        starts_with = "#include <stdlib.h>"
        files."early.h" = "#define EARLY 1"
        build = ["cp", "early.h", "made.h"]
        args = ["-include{precompiled}/made.h"]"##,
    );
    let tells = "#include <stdio.h>\n#ifndef EARLY\n#define EARLY 0\n#endif\nint main() { printf(\"%d\", EARLY); }";
    for number in 1..=5 {
        dir.write(
            &format!("class/n{number}.c"),
            format!("#include <stdlib.h> // {number}\n{tells}"),
        );
    }
    dir.write(
        "class/n6.c",
        format!("#define FIRST\n#include <stdlib.h>\n{tells}"),
    );
    dir.write(
        "class/n7.c",
        "#include <stdlib.h>\n#include <stdio.h>\nint EARLY = 7; int main() { printf(\"%d\", EARLY); }",
    );
    let mut grade = dir.command("grade --submissions class --puzzle none -j 1");
    let ran = dir.finish(grade.env("TILEJUDGE_CACHE", dir.path("cache")));
    assert_eq!(
        ran.results(&["actual"]),
        ["0", "0", "0", "0", "null", "0", "7"]
    );
    assert_eq!(cached(&dir, "made.h").len(), 1);
}

#[test]
#[ignore = "slow"]
fn a_program_is_the_same_with_bits_stdcxx_precompiled() {
    needs!("g++");
    let dir = TestDir::with_echo_cases(1);
    let text = "#include <bits/stdc++.h>\nint main() { std::map<int, std::string> words; \
                std::cin >> words[0]; std::cout << words.begin()->second; }";
    let build = |number: usize| {
        dir.write("ada.cpp", format!("{text}// {number}"));
        let mut grade = dir.command("grade --submissions ada.cpp --puzzle none");
        dir.finish(grade.env("TILEJUDGE_CACHE", dir.path("cache")))
            .exits(0);
    };
    build(1);
    // This stands for three more builds.
    let counts = dir.list("cache/v1");
    let count = counts
        .iter()
        .find(|name| name.ends_with(".misses"))
        .unwrap();
    dir.write(&format!("cache/v1/{count}"), "....");
    build(2);
    assert_eq!(cached(&dir, "stdc++.h.gch").len(), 1);
    let read = |path: &PathBuf| std::fs::read(path).unwrap();
    let programs: Vec<_> = cached(&dir, "main").iter().map(read).collect();
    assert!(programs.len() == 2 && programs[0] == programs[1]);
}
