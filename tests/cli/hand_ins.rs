//! A program is built and run as in its author's own folder, and no zero rests on a guess.

mod choice;
mod files;
mod rules;

use crate::support::{Finished, TestDir};

const GRADE: &str = "grade add --submissions class";
const ADD_SH: &str = "read a b; echo $((a + b))";
const ADD_PY: &str = "print(sum(map(int, input().split())))";

/// With the puzzle `add`, and these files in `class`.
fn class(files: &[(&str, &str)]) -> TestDir {
    let dir = TestDir::new();
    dir.write("add/puzzle.toml", "");
    dir.case("add/1", "1 2\n", "3\n");
    dir.case("add/2", "20 22\n", "42\n");
    for (path, text) in files {
        dir.write(&format!("class/{path}"), text);
    }
    dir
}

fn points(ran: &Finished) -> Vec<String> {
    ran.rows("scores", &["submission", "points"])
}

#[track_caller]
fn assert_all_get_full_marks(dir: &TestDir) {
    let ran = dir.run(GRADE, 0);
    let expected = dir.list("class").into_iter();
    let expected = expected.map(|name| format!("{} 100.0", name.split('.').next().unwrap()));
    assert_eq!(points(&ran), expected.collect::<Vec<_>>());
}

/// A Python program that adds the number in the file at `path`, an expression.
fn adding(path: &str) -> String {
    format!(
        "import os\nhere = os.path.dirname(__file__)\nzero = int(open({path}).read())\n{ADD_PY}"
    )
}
