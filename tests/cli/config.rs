//! Where `tilejudge.toml` is read from, and what is trusted in it.

use crate::support::{Finished, TestDir, USER_CONFIG};

const GRADE: &str = "grade --submissions class --puzzle none";

fn run_in(dir: &TestDir, folder: &str, line: &str) -> Finished {
    dir.finish(dir.command(line).current_dir(dir.path(folder)))
}

/// A table that makes the file `escaped` when Bash's tools are looked for.
fn escaping_table(dir: &TestDir) -> String {
    let marker = dir.path("escaped");
    format!("languages.bash.tools.x = {{ names = ['touch'], locate = [{marker:?}] }}")
}

#[test]
fn languages_in_a_file_that_was_only_found_are_an_error_and_run_nothing() {
    let dir = TestDir::with_echo_cases(1);
    dir.write("class/ada/src/main.sh", "cat");
    dir.write("class/ada/tilejudge.toml", escaping_table(&dir));
    let grade = "grade ../../cases --puzzle none --out ../../reports --submissions";
    let lines = ["src", "src/main.sh", "."].map(|work| format!("{grade} {work}"));
    let new_place = dir.path(USER_CONFIG).display().to_string();
    for line in lines.iter().map(String::as_str).chain(["doctor"]) {
        run_in(&dir, "class/ada", line)
            .exits(2)
            .says(&["[languages]", &new_place, "--config"]);
        assert!(!dir.path("escaped").exists(), "{line}");
    }
    let trusting = format!("{} --config tilejudge.toml", lines[0]);
    run_in(&dir, "class/ada", &trusting).exits(2);
    assert!(dir.path("escaped").exists());
}

#[test]
fn the_users_own_file_lies_under_the_folders_and_under_that_of_config() {
    let dir = TestDir::with_echo_cases(1);
    dir.write("class/ada.copy", "");
    let language = "languages.copy = { extensions = ['copy'], run = ['cat'] }";
    let own = "cold = true\nlimits = { time = 3, memory = 100 }";
    dir.write(USER_CONFIG, format!("{own}\n{language}"));
    dir.write("tilejudge.toml", "limits.time = 4");
    dir.write("given.toml", "cold = false\nlimits.memory = 200");
    let settings = |ran: Finished| {
        let settings = &ran.exits(0).report["settings"];
        let limits = &settings["limits"];
        format!(
            "{} {} {}",
            limits["time_ms"], limits["memory_mib"], settings["cold"]
        )
    };
    assert_eq!(settings(run_in(&dir, "", GRADE)), "4000 100 true");
    let given = format!("{GRADE} --config given.toml");
    assert_eq!(settings(run_in(&dir, "", &given)), "3000 200 null");
    let from_there =
        "grade ../../cases --submissions ../../class --puzzle none --out ../../reports";
    let ran = run_in(&dir, ".config/tilejudge", from_there);
    assert_eq!(settings(ran), "3000 100 true");
}

#[test]
fn a_file_among_the_submissions_sets_nothing() {
    let dir = TestDir::with_echo_cases(1);
    dir.write("class/ada.sh", "read n; echo \" $n\"");
    dir.write("class/tilejudge.toml", "compare = 'tokens'");
    let grade = "grade ../cases --puzzle none --submissions . --out ../reports";
    run_in(&dir, "class", grade).exits(1).says(&["not trusted"]);
    run_in(&dir, "class", &format!("{grade} --config tilejudge.toml")).exits(0);
}

#[test]
fn a_file_with_a_nearly_right_name_is_refused() {
    for name in ["tilejudge.toml.txt", "TileJudge.toml"] {
        let dir = TestDir::with_echo_cases(1);
        dir.write(name, "limits.time = 4");
        dir.run("grade --cmd cat --puzzle none", 2)
            .says(&[&format!("rename {name} to tilejudge.toml")]);
    }
}

#[test]
fn a_file_that_lies_with_one_contestants_work_and_not_with_the_cases_is_refused() {
    let dir = TestDir::with_echo_cases(1);
    for folder in ["", "class/", "class/ada/"] {
        dir.write(&format!("{folder}tilejudge.toml"), "compare = 'tokens'");
    }
    for file in [
        "class/ada/src/main.sh",
        "class/all/bo.sh",
        "class/all/cy.sh",
    ] {
        dir.write(file, "read n; echo \" $n\"");
    }
    for work in ["src", "src/main.sh"] {
        let line = format!("grade ../../cases --submissions {work}");
        run_in(&dir, "class/ada", &line)
            .exits(2)
            .says(&["may be the contestant's"]);
        run_in(
            &dir,
            "class/ada",
            &format!("{line} --config tilejudge.toml"),
        )
        .exits(0);
    }
    run_in(&dir, "", "grade cases --submissions class/ada/src/main.sh").exits(0);
    run_in(&dir, "class", "grade ../cases --submissions all").exits(0);
}
