//! Old and unusual toolchains, and what `doctor` finds of them.

use crate::machine::{Kernel, Machine};
use crate::support::{TestDir, USER_CONFIG, shipped};
use std::os::unix::fs::PermissionsExt;

/// With only `bin` on the PATH, so that no other language is tried.
fn doctor(dir: &TestDir) -> String {
    let mut doctor = dir.command("doctor");
    dir.finish(doctor.env("PATH", dir.path("bin")))
        .exits(0)
        .stdout
}

fn write_tool(dir: &TestDir, path: &str, script: &str) {
    dir.write(path, format!("#!/bin/sh\n{script}\n"));
    std::fs::set_permissions(dir.path(path), PermissionsExt::from_mode(0o755)).unwrap();
}

fn state_of<'a>(language: &str, doctor: &'a str) -> &'a str {
    let mut words = doctor
        .split_whitespace()
        .skip_while(|word| *word != language);
    words.nth(1).unwrap()
}

#[test]
fn plain_doctor_runs_a_program_in_each_language() {
    let dir = TestDir::new();
    write_tool(
        &dir,
        "bin/lua",
        "case $1 in -v) echo 5.4;; -e) ;; *) exit 3;; esac",
    );
    assert_eq!(state_of("lua", &doctor(&dir)), "broken");
    write_tool(&dir, "bin/lua", "echo 5.4");
    assert_eq!(state_of("lua", &doctor(&dir)), "ok");
}

#[test]
fn a_jdk_8_can_read_its_jre() {
    let dir = TestDir::with_echo_cases(1);
    let library = dir.path("jdk/jre/lib/rt.jar").display().to_string();
    dir.write("jdk/jre/lib/rt.jar", "1\n");
    write_tool(&dir, "jdk/bin/javac", &format!("cat {library}"));
    write_tool(&dir, "jdk/bin/java", &format!("cat {library}"));
    std::os::unix::fs::symlink("jdk/bin", dir.path("bin")).unwrap();
    assert_eq!(state_of("java", &doctor(&dir)), "ok");
}

#[test]
fn node_reads_no_openssl_settings_in_the_reduced_sandbox() {
    let machine = Machine::new(Kernel::NoNamespaces, None);
    let dir = &machine.dir;
    std::fs::remove_file(dir.path("class/mallory.c")).unwrap();
    dir.write("class/ada.js", "");
    dir.write("node/ssl/openssl.cnf", "");
    let settings = machine.absolute("node/ssl/openssl.cnf");
    let script = format!("cat \"${{OPENSSL_CONF:-{settings}}}\" && echo started");
    write_tool(dir, "node/bin/node", &script);
    let node = machine.absolute("node/bin/node");
    let table = format!("languages.javascript.tools.node = {{ names = [{node:?}], locate = [] }}");
    dir.write(USER_CONFIG, table);
    machine.attempt(&["-".to_owned()], "started");
    machine.grade("").exits(0);
}

/// Ubuntu 22.04 has Node 12, which knows ES2019 and public fields.
#[test]
fn the_prelude_and_the_host_use_no_syntax_that_node_12_lacks() {
    let table = std::fs::read_to_string(shipped("src/program/languages/languages.toml")).unwrap();
    let table: toml::Table = table.parse().unwrap();
    let prelude = table["javascript"]["files"]["codingame.js"].as_str();
    let mut texts = vec![prelude.unwrap().to_owned()];
    for file in std::fs::read_dir(shipped("src/program/warm/hosts/javascript")).unwrap() {
        texts.push(std::fs::read_to_string(file.unwrap().path()).unwrap());
    }
    for text in texts {
        for newer in ["??", "?.", "||=", "&&=", ".#", ".at(", "replaceAll"] {
            assert!(!text.contains(newer), "{newer} in\n{text}");
        }
    }
}
