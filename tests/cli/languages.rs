//! A Scrabble solution in each language, written as on CodinGame, with and without user namespaces.

use crate::support::{BINARY, TestDir, shipped, skip};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

/// The program that runs a command as if the kernel lacked a feature.
static OLDER_KERNEL: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (draft, path) = (
        folder.join(std::process::id().to_string()),
        folder.join("older_kernel"),
    );
    let mut cc = Command::new("cc");
    cc.arg(shipped("tests/programs/older_kernel.c")).arg("-o");
    assert!(cc.arg(&draft).status().unwrap().success());
    // Another test process may be running the last one.
    std::fs::rename(draft, &path).unwrap();
    path
});

fn passes(file: &str) {
    let dir = TestDir::new();
    dir.copy(
        &format!("tests/programs/languages/{file}"),
        &format!("class/{file}"),
    );
    // As an editor on Windows saves it.
    dir.write(
        &format!("class/{file}"),
        format!(
            "\u{feff}{}",
            dir.read(&format!("class/{file}")).replace('\n', "\r\n")
        ),
    );
    for name in [
        "example.in",
        "example.out",
        "bonus-is-not-multiplied.in",
        "bonus-is-not-multiplied.out",
    ] {
        dir.copy(&format!("cases/scrabble/{name}"), &format!("cases/{name}"));
    }
    let ran = dir.finish(&mut dir.command("grade --submissions class"));
    if ran.stdout.contains("was not found; install") {
        return skip(&ran.results(&["message"])[0]);
    }
    assert_eq!(ran.exits(0).results(&["verdict"]), ["accepted"; 2]);

    // A comment makes it a new source, so that it is compiled again.
    let comment = match file.rsplit('.').next() {
        Some("py" | "rb" | "sh" | "pl") => "#",
        Some("lua") => "--",
        _ => "//",
    };
    dir.write(
        &format!("class/{file}"),
        dir.read(&format!("class/{file}")) + comment,
    );
    let mut command = dir.command_of(&*OLDER_KERNEL, "no-namespaces");
    let ran = dir.finish(command.args([BINARY, "grade", "--submissions", "class"]));
    if ran.stderr.contains("files cannot be confined") {
        return skip("this kernel has no Landlock");
    }
    ran.exits(0).says(&["no user namespaces"]);
}

macro_rules! languages {
    ($($(#[$mark:meta])* $name:ident $file:literal)*) => {$(
        #[test]
        $(#[$mark])*
        fn $name() {
            passes($file);
        }
    )*};
}

languages! {
    bash "bash.sh"
    c "c.c"
    #[ignore = "slow"]
    cpp "cpp.cpp"
    #[ignore = "slow"]
    csharp "csharp.cs"
    #[ignore = "slow"]
    go "go_test.go"
    #[ignore = "slow"]
    java "java final.java"
    javascript "javascript.js"
    #[ignore = "slow"]
    kotlin "kotlin try.kt"
    lua "lua.lua"
    perl "perl.pl"
    php "php.php"
    python "python.py"
    ruby "ruby.rb"
    #[ignore = "slow"]
    rust "rust try-2.rs"
    #[ignore = "slow"]
    typescript "typescript.ts"
}

#[test]
#[ignore = "slow"]
fn running_out_of_heap_is_a_memory_limit_in_managed_languages() {
    let hogs = [
        (
            "javac",
            "ada.java",
            "class Solution { public static void main(String[] a) { System.out.println(new long[40_000_000].length); } }",
        ),
        (
            "node",
            "ada.js",
            "const kept = []; for (let i = 0; i < 40; i++) kept.push(new Array(1e6).fill(i + 0.5)); print(1);",
        ),
        ("python3", "ada.py", "kept = b'x' * 300_000_000"),
    ];
    for (tool, file, source) in hogs {
        if which::which(tool).is_err() {
            skip(&format!("{tool} is not installed"));
            continue;
        }
        let dir = TestDir::with_echo_cases(1);
        dir.write(file, source);
        assert_eq!(
            dir.run(
                &format!("grade --submissions {file} --puzzle none --memory-limit 128 --cold"),
                1
            )
            .results(&["verdict"]),
            ["memory_limit"],
            "{file}"
        );
    }
}
