//! Every format, with hostile names and output.

mod schema;

use crate::support::{MOVE, SCORE, TestDir, needs, shipped};
use serde_json::{Value, json};

const ALL: &str = "--format json,html,junit,csv,markdown";
const MARKUP: &str = "<img src=x onerror=alert(1)>";

fn hostile_class() -> TestDir {
    let dir = TestDir::new();
    dir.case(&format!("cases/{MARKUP}|`\x1b"), MOVE, SCORE);
    let output = r"printf '</script><script>alert(1)</script> ]]> ``` \e[31m \xff \xef\xbf\xbf \0\n' | tee /dev/stderr";
    for name in [
        MARKUP,
        "=1+1",
        "a;@b",
        "a.b",
        "A-B",
        "line\nbreak\x1b[2J",
        "Zoë",
    ] {
        dir.write(&format!("class/{name}/scrabble.sh"), output);
    }
    dir
}

/// The report of a stress run in which each program fails as it did on its one case of `graded`.
fn as_stress(graded: &Value) -> Value {
    let mut failures = graded["results"].clone();
    for failure in failures.as_array_mut().unwrap() {
        failure["passed"] = json!(0);
        (failure["input"], failure["expected"]) = (json!(MOVE), json!(SCORE));
    }
    json!({
        "format": 1, "command": "stress", "submissions": graded["submissions"], "results": [],
        "sources": graded["sources"], "trials": failures, "findings": failures,
    })
}

#[test]
fn the_schema_fits_each_kind_of_run_and_no_report_with_a_flaw() {
    for run in std::fs::read_dir(shipped("tests/unit/report/runs")).unwrap() {
        let report = serde_json::from_slice(&std::fs::read(run.unwrap().path()).unwrap()).unwrap();
        assert!(schema::is_valid(&report), "{report}");
    }
    let with = |field: &str, value: Value| {
        let mut result =
            json!({"submission": "a", "puzzle": "b", "case": "c", "verdict": "accepted"});
        result[field] = value;
        schema::is_valid(&json!({"format": 1, "results": [result]}))
    };
    assert!(with("time_ms", json!(1)));
    assert!(
        !with("time_ms", json!(-1)) && !with("case", json!(1)) && !with("verdict", json!("fine"))
    );
    assert!(!schema::is_valid(
        &json!({"format": 1, "results": [{"verdict": "fine"}]})
    ));
}

#[test]
fn names_and_output_stay_text_in_every_format() {
    let dir = hostile_class();
    for command in ["grade --submissions class", "report stress.json"] {
        let ran = dir.run(&format!("{command} {ALL} --verbose"), 1);
        assert!(schema::is_valid(&ran.report));
        dir.write("stress.json", as_stress(&ran.report).to_string());
        let pages = dir
            .list("reports/feedback")
            .into_iter()
            .map(|page| format!("feedback/{page}"));
        let files: Vec<_> = ["report.html", "junit.xml", "grades.csv", "summary.md"]
            .map(String::from)
            .into_iter()
            .chain(pages)
            .collect();
        assert_eq!(files.len(), 4 + 7);
        for (name, text) in files
            .iter()
            .map(|name| (name.as_str(), dir.read(&format!("reports/{name}"))))
            .chain([("stdout", ran.stdout)])
        {
            assert!(!text.contains(['\x1b', '\0', '\u{ffff}']), "{name}");
            assert!(
                !name.ends_with("ml") || !(text.contains("<img") || text.contains("<script>alert")),
                "{name}"
            );
        }

        let junit = dir.read("reports/junit.xml");
        let junit = roxmltree::Document::parse(&junit).unwrap();
        let tests: Vec<_> = junit
            .descendants()
            .filter(|node| node.has_tag_name("testcase"))
            .collect();
        let classes: std::collections::BTreeSet<_> = tests
            .iter()
            .map(|test| test.attribute("classname").unwrap())
            .collect();
        assert!(
            classes.len() == 7 && classes.iter().all(|class| class.matches('.').count() == 1),
            "{classes:?}"
        );
        assert!(tests.iter().all(|test| {
            test.first_element_child()
                .unwrap()
                .text()
                .unwrap()
                .contains("]]> ``` \\x1b[31m \\xff \\u{ffff}")
        }));

        let grades = dir.read("reports/grades.csv");
        assert!(grades.starts_with(
            "\u{feff}submission,id,scrabble_passed,scrabble_total,scrabble_percent,notes,"
        ));
        assert!(
            ["\n'=1+1,,0,1,0,", "\na;'@b,", "\nZoë,"]
                .iter()
                .all(|row| grades.contains(row)),
            "{grades}"
        );

        let summary = dir.read("reports/summary.md");
        let outside_fences: String = summary.split("````").step_by(2).collect();
        assert!(
            summary.contains("````diff")
                && !outside_fences.contains('<')
                && outside_fences.contains("&lt;img"),
            "{summary}"
        );
    }
}

#[test]
fn a_name_in_a_report_cannot_lead_a_page_out_of_the_folder() {
    let dir = TestDir::new();
    let program = json!([{"puzzle": "none", "file": "x.c", "language": "c"}]);
    let names = ["../../x", "/x", "..", "X"].map(|name| json!({"name": name, "programs": program}));
    dir.write(
        "given.json",
        json!({"format": 1, "submissions": names, "results": []}).to_string(),
    );
    dir.run("report given.json", 2);
    assert_eq!(
        (dir.list("reports/feedback").len(), dir.list("")),
        (4, vec!["given.json".to_owned(), "reports".to_owned()])
    );
}

#[test]
fn a_feedback_page_has_only_its_contestant_and_goes_when_they_do() {
    let dir = TestDir::with_echo_cases(1);
    for name in ["adalovelace", "bobabbage"] {
        dir.write(
            &format!("class/{name}.sh"),
            format!("echo output-of-{name}"),
        );
    }
    dir.write("reports/feedback/mine.html", "the teacher's own");
    dir.run("grade --submissions class --puzzle none", 1);
    let page = dir.read("reports/feedback/adalovelace.html");
    assert!(page.contains("output-of-adalovelace") && !page.contains("bobabbage"));
    dir.run("grade --submissions class/adalovelace.sh --puzzle none", 1);
    assert_eq!(
        dir.list("reports/feedback"),
        ["adalovelace.html", "mine.html"]
    );
}

#[test]
fn the_schema_in_the_docs_is_the_one_that_reports_are_written_by() {
    let documented = std::fs::read_to_string(shipped("docs/report.schema.json")).unwrap();
    assert!(
        TestDir::new().run("schema", 0).stdout == documented,
        "run `cargo run -- schema > docs/report.schema.json`"
    );
}

#[test]
#[ignore = "slow"]
fn in_a_browser_the_grid_filters_and_a_failure_opens() {
    needs!("chromium", "node");
    let dir = hostile_class();
    dir.copy("cases/boggle", "cases/boggle");
    dir.copy("examples/class/ada/boggle.c", "class/ada/boggle.c");
    dir.copy(
        "tests/programs/faulty/boggle/rows-run-on.c",
        "class/bo/boggle.c",
    );
    dir.finish(&mut dir.command("grade --submissions class --puzzle scrabble --out hostile"))
        .exits(1);
    dir.finish(&mut dir.command("grade cases/boggle --submissions class --puzzle boggle"))
        .exits(1);
    dir.write(
        "half.sh",
        "cmp $2 $3 && exit; echo points 0.5 close >&2; exit 7",
    );
    for (puzzle, program) in [("one", "cat"), ("two", "echo 7")] {
        dir.case(&format!("all/{puzzle}/1"), "1\n", "1\n");
        dir.write(&format!("all/{puzzle}.sh"), program);
    }
    dir.run(
        "grade all --submissions all --by-folder --checker half.sh --out repository",
        1,
    );
    dir.finish(
        dir.command_of("node", "")
            .arg(shipped("tests/browser/report.mjs"))
            .arg(dir.path("")),
    )
    .exits(0);
}
