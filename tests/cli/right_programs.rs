//! Right programs that lean on how their authors run them: built plainly, and started as `./a < in
//! > out`.

use crate::machine::everywhere;
use crate::support::{TestDir, USER_CONFIG, needs};

/// Each reads `3 4` and prints 7.
const ANYWHERE: [(&str, &str); 6] = [
    (
        "mmap-stdin.c",
        "#include <stdio.h>\n#include <sys/mman.h>\n#include <sys/stat.h>\nint main(void) { struct stat s; fstat(0, &s);
         char *p = mmap(0, s.st_size, PROT_READ, MAP_SHARED, 0, 0); printf(\"%d\", p[0] + p[2] - 2 * '0'); }",
    ),
    ("void-main.c", "#include <stdio.h>\n#if 0\nit didn't work\n#endif\nvoid /* no code */\nmain() { printf(\"%d\\n\", 7); }"),
    (
        "is-dynamic.c",
        "#include <dlfcn.h>\n#include <stdio.h>\nint main(void) { puts(dlsym(dlopen(0, RTLD_NOW), \"puts\") ? \"7\" : \"static\"); }",
    ),
    ("crypt.c", "#include <crypt.h>\n#include <stdio.h>\nint main(void) { puts(crypt(\"a\", \"$6$b\") ? \"7\" : \"\"); }"),
    ("reopens-stdin.sh", "read -n 2 a; read b < /dev/stdin; echo $((a + b))"),
    ("reopens-stdout.sh", "printf 7 > /dev/stdout; echo > /dev/stdout"),
];

/// These need a `/tmp` or a `/dev/shm`.
const WITH_NAMESPACES: [(&str, &str); 3] = [
    (
        "tmpfile.c",
        "#include <stdio.h>\nint main(void) { FILE *f = tmpfile(); fputc('7', f); rewind(f); putchar(fgetc(f)); }",
    ),
    (
        "pool.py",
        "from multiprocessing import Pool\nwith Pool(2) as pool: print(sum(pool.map(int, input().split())))",
    ),
    (
        "manager.py",
        "from multiprocessing import Manager\nwith Manager() as manager: print(manager.list([7])[0])",
    ),
];

fn sum_dir() -> TestDir {
    let dir = TestDir::new();
    dir.case("cases/1", "3 4\n", "7\n");
    dir
}

#[test]
#[ignore = "slow"]
fn files_libraries_and_temporary_folders_are_as_on_the_authors_machine() {
    needs!("python3");
    everywhere(|machine, has_namespaces| {
        std::fs::remove_dir_all(machine.dir.path("class")).unwrap();
        machine.attempt(&["3 4\n".to_owned()], "7\n");
        // Where there is no /tmp to give, that is the machine's fault.
        let needy = if has_namespaces {
            "accepted"
        } else {
            "judge_error"
        };
        let mut expected = Vec::new();
        for (programs, verdict) in [(&ANYWHERE[..], "accepted"), (&WITH_NAMESPACES, needy)] {
            for (file, source) in programs {
                machine.dir.write(&format!("class/{file}"), source);
                expected.push(format!("{} {verdict}", file.split('.').next().unwrap()));
            }
        }
        expected.sort();
        let ran = machine.grade("");
        assert_eq!(
            ran.results(&["submission", "verdict"]),
            expected,
            "{}",
            ran.stdout
        );
    });
}

#[test]
fn a_wrong_exit_code_alone_is_said_to_be_that_and_can_be_ignored() {
    let dir = sum_dir();
    dir.write("class/right.sh", "echo 7; exit 3");
    dir.write("class/signalled.sh", "echo 7; kill -SEGV $$");
    dir.write("class/wrong.sh", "echo 8; exit 3");
    let ran = dir.run(
        "grade --submissions class --puzzle none --exit-code ignore",
        1,
    );
    assert_eq!(
        ran.results(&["verdict"]),
        ["accepted", "runtime_error", "wrong_answer"]
    );

    dir.write(USER_CONFIG, "languages.c.sanitizer.args = []");
    dir.write(
        "class/commented.c",
        "/* void main() */ int main(void) { puts(\"7\"); return 3; }",
    );
    let ran = dir.run("grade --submissions class --puzzle none", 1);
    insta::assert_snapshot!(
        ran.results(&["submission", "verdict", "message"])
            .join("\n")
    );
}

#[test]
fn resume_tells_the_rules_on_exit_codes_apart() {
    let dir = sum_dir();
    let grade = "grade --cmd 'echo 7; exit 3' --puzzle none --resume";
    dir.run(grade, 1);
    dir.write("tilejudge.toml", "exit_code = 'ignore'");
    dir.run(grade, 0);
}

#[test]
fn node_keeps_a_long_output_at_exit_and_prints_as_console_log() {
    needs!("node");
    let dir = TestDir::new();
    dir.case(
        "cases/1",
        "",
        format!("[ 1, 2 ] 3\n{}\n", "x".repeat(3_000_000)),
    );
    dir.write(
        "ada.js",
        "print([1, 2], 3); console.log('x'.repeat(3e6)); process.exit(0);",
    );
    dir.run("grade --submissions ada.js --puzzle none", 0);
}

#[test]
#[ignore = "slow"]
fn garbage_is_collected_before_it_passes_the_memory_limit() {
    needs!("go", "javac", "node", "dotnet");
    // Each keeps 140 MiB alive while it makes 600.
    let programs = [
        (
            "ada.go",
            "package main\nvar kept [140][]byte\nfunc main() { for i := 0; i < 600; i++ { s := make([]byte, 1<<20)
             for j := 0; j < len(s); j += 4096 { s[j] = 1 }; kept[i%140] = s }; }",
        ),
        (
            "ada.java",
            "class Solution { public static void main(String[] a) { byte[][] kept = new byte[140][];
             for (int i = 0; i < 600; i++) kept[i % 140] = new byte[1 << 20]; } }",
        ),
        ("ada.js", "const kept = []; for (let i = 0; i < 600; i++) kept[i % 140] = new Array(1 << 17).fill(0.5);"),
        (
            "ada.cs",
            "class Solution { static void Main() { var kept = new byte[140][];
             for (int i = 0; i < 600; i++) Array.Fill(kept[i % 140] = new byte[1 << 20], (byte)1); } }",
        ),
    ];
    for (file, source) in programs {
        let dir = TestDir::new();
        dir.case("cases/1", "", "");
        dir.write(file, source);
        dir.run(
            &format!("grade --submissions {file} --puzzle none --memory-limit 256 --time-limit 10"),
            0,
        );
    }
}

#[test]
fn a_large_input_is_not_counted_as_the_programs_memory() {
    let dir = TestDir::new();
    dir.case("cases/1", "123456789\n".repeat(3_000_000), "5\n");
    dir.write(
        "ada.c",
        "#include <stdio.h>\nint main(void) { puts(\"5\"); }",
    );
    dir.run(
        "grade --submissions ada.c --puzzle none --memory-limit 16",
        0,
    );
}

#[test]
fn python_reads_its_coding_line_and_may_raise_its_stack() {
    needs!("python3");
    let dir = sum_dir();
    dir.write(
        "class/latin.py",
        b"# -*- coding: latin-1 -*-\nprint(7 * len('\xe9'))",
    );
    let raise = "import resource as r\nr.setrlimit(r.RLIMIT_STACK, (r.RLIM_INFINITY, r.RLIM_INFINITY))\nprint(7)";
    dir.write("class/stack.py", raise);
    let ran = dir.run("grade --submissions class --puzzle none", 0);
    assert_eq!(ran.results(&["verdict"]), ["accepted"; 2]);
}

#[test]
fn output_that_is_the_expected_file_byte_for_byte_passes() {
    let dir = TestDir::new();
    dir.case("cases/1", "", b"Zo\xeb\r\n");
    dir.write("class/as-saved.sh", r"printf 'Zo\xeb\r\n'");
    dir.write("class/clean.sh", "echo Zoë");
    dir.write("class/mixed.sh", r"printf 'Zoë\r\n'");
    let verdicts = dir
        .run("grade --submissions class --puzzle none --compare exact", 1)
        .results(&["verdict"]);
    assert_eq!(verdicts, ["accepted", "accepted", "wrong_answer"]);
}

#[test]
#[ignore = "slow"]
fn rust_has_codingames_crates_and_both_versions_of_rand() {
    let dir = sum_dir();
    let programs = [
        (
            "old",
            "use rand::{Rng, distributions::Uniform};",
            "rand::thread_rng().sample(Uniform::new(7, 8))",
        ),
        ("new", "use rand::Rng;", "rand::rng().random_range(7..8)"),
        ("chrono", "", "chrono::Duration::weeks(1).num_days()"),
        ("libc", "", "unsafe { libc::abs(-7) }"),
        ("time", "use time::Duration;", "Duration::WEEK.whole_days()"),
        (
            "macros",
            "#[macro_use] extern crate itertools;",
            "iproduct!(0..7, 0..1).count()",
        ),
    ];
    for (name, imports, seven) in programs {
        dir.write(
            &format!("class/{name}.rs"),
            format!("{imports}\nfn main() {{ println!(\"{{}}\", {seven}); }}"),
        );
    }
    dir.run("grade --submissions class --puzzle none", 0);
}
