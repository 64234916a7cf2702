//! The commands in the README and in the guides print what is shown, and every link leads somewhere.

use crate::support::{BINARY, TestDir, needs, shipped};
use regex::Regex;
use std::fs;
use std::path::{Path, PathBuf};

const README: &str = include_str!("../../README.md");
/// Stands for any number of lines that a page leaves out.
const GAP: &str = "…";

/// A line's words, without the times, which differ from run to run.
fn steady(line: &str) -> String {
    let mut words = Vec::new();
    for word in line.split_whitespace() {
        if word == "ms" {
            words.pop();
        } else {
            words.push(word);
        }
    }
    words.join(" ")
}

/// Asserts that `printed` holds each part of `shown` between its gaps, in order.
fn assert_shows(shown: &str, printed: &str) {
    let whole_lines = |text: &str| -> String {
        let lines = text.trim_matches('\n').lines();
        lines.map(|line| format!("\n{}\n", steady(line))).collect()
    };
    let all = whole_lines(printed);
    let mut rest = all.as_str();
    for part in shown.split(GAP) {
        match rest.split_once(&whole_lines(part)) {
            Some((_, after)) => rest = after,
            None => panic!("the page shows\n{part}\nbut this is printed:\n{printed}"),
        }
    }
}

/// Runs one line of a shell block, and returns what tilejudge printed, if it was run.
fn run(dir: &TestDir, line: &str) -> Option<String> {
    let line = line.replace("cargo run --release --", "tilejudge");
    let (program, arguments) = line.split_once(' ').unwrap();
    // These would install tilejudge, or start the tests again.
    if line.starts_with("cargo install") || line.starts_with("cargo test") {
        return None;
    }
    if program != "tilejudge" {
        dir.finish(&mut dir.command_of(program, arguments)).exits(0);
        return None;
    }
    // The example class has faulty programs, and the built-in solvers are right.
    let code = if line.contains("--submissions") { 1 } else { 0 };
    Some(dir.run(arguments, code).stdout)
}

#[test]
#[ignore = "slow"]
fn the_readme_shows_what_its_commands_print() {
    needs!("gcc", "python3", "node");
    let dir = TestDir::new();
    dir.copy("cases", "cases");
    dir.copy("examples", "examples");
    let mut printed = None;
    let mut outputs_checked = 0;
    for block in README.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", lines) => {
                for line in lines.lines() {
                    printed = run(&dir, line).or(printed);
                }
            }
            ("text", shown) => {
                assert_shows(shown, &printed.take().expect("a command comes first"));
                outputs_checked += 1;
            }
            (kind, _) => panic!("a block of `{kind}` is not checked"),
        }
    }
    assert_eq!(outputs_checked, 3);
}

/// Runs a page's shell blocks, and holds its text blocks to what the one before printed. tilejudge
/// may exit with up to `worst_code`.
fn follow(page: &str, dir: &TestDir, worst_code: u8) {
    let mut printed = String::new();
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("sh", lines) => {
                let call = format!("'{BINARY}' \"$@\" 2>&1 || [ $? -le {worst_code} ]");
                let script = format!("tilejudge() {{ {call}; }}\n{lines}");
                printed = dir
                    .finish(dir.command_of("sh", "-ec").arg(script))
                    .exits(0)
                    .stdout;
            }
            ("text", shown) => assert_shows(shown, &printed),
            _ => {}
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_walk_through_leads_from_a_model_solution_to_grades() {
    needs!("python3");
    let dir = TestDir::new();
    follow(include_str!("../../docs/puzzles.md"), &dir, 1);
    assert!(dir.read("reports/grades.csv").contains("bo,,6,17,45,"));
}

#[test]
#[ignore = "slow"]
fn the_teachers_and_the_students_pages_can_be_followed() {
    needs!("python3");
    let dir = TestDir::new();
    dir.copy("examples", "examples");
    follow(include_str!("../../docs/teacher.md"), &dir, 2);
    assert!(
        dir.read("reports/gradebook.csv")
            .contains("clee,CS 101,25\n")
    );
    follow(include_str!("../../docs/student.md"), &dir, 1);
    assert!(
        dir.read("reports/feedback/my-work.html")
            .contains("not two different places")
    );
}

#[test]
#[ignore = "slow"]
fn the_interactive_example_does_as_its_page_says() {
    needs!("python3");
    let dir = TestDir::new();
    dir.copy("examples", "examples");
    follow(include_str!("../../docs/interactive.md"), &dir, 1);
    dir.run("check examples/higher-lower --strict", 0)
        .says(&["2 of 2"]);
}

/// A page without its blocks of code.
fn prose(page: &Path) -> String {
    let text = fs::read_to_string(page).unwrap();
    text.split("```").step_by(2).collect()
}

/// The anchor that GitHub gives to each heading of a page.
fn anchors(page: &Path) -> Vec<String> {
    let anchor = |heading: &str| {
        let title = heading.trim_start_matches('#').trim();
        let mut anchor = title.to_lowercase().replace(' ', "-");
        anchor.retain(|letter| letter.is_alphanumeric() || "-_".contains(letter));
        anchor
    };
    let text = prose(page);
    let headings = text.lines().filter(|line| line.starts_with('#'));
    headings.map(anchor).collect()
}

fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (path, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = match path {
        "" => page.to_owned(),
        _ => page.parent().unwrap().join(path),
    };
    target.exists() && (anchor.is_empty() || anchors(&target).iter().any(|one| one == anchor))
}

/// The Markdown files in `docs/`.
fn manual() -> Vec<PathBuf> {
    let files = fs::read_dir(shipped("docs")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .collect()
}

#[test]
fn every_link_and_anchor_leads_somewhere() {
    // A link with a colon goes to another site.
    let local_link = Regex::new(r"\]\(([^):]+)\)").unwrap();
    let mut pages = manual();
    pages.extend(["README.md", "CHANGELOG.md", "reports/README.md"].map(shipped));
    let mut broken = Vec::new();
    for page in &pages {
        for link in local_link.captures_iter(&prose(page)) {
            if !leads_somewhere(page, &link[1]) {
                broken.push(format!("{}: {}", page.display(), &link[1]));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

#[test]
fn the_readme_links_to_every_page() {
    for page in manual() {
        let name = page.file_name().unwrap().display();
        assert!(README.contains(&format!("](docs/{name})")), "{name}");
    }
}
