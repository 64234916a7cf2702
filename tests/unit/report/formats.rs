//! Each value of `--format`.

use super::{SECRET, files, run_of, stored, stored_text};
use insta::assert_snapshot;
use regex::Regex;
use serde_json::{Value, json};
use tilejudge::internals::base::digest::Digest;
use tilejudge::internals::record::{CaseResult, Run, score};
use tilejudge::internals::report::Format;

fn file(run: &str, format: Format, path: &str) -> String {
    files(&stored(run), &[format]).remove(path).unwrap()
}

/// A page's body without its script, and with the script's data laid out.
fn markup(page: &str) -> String {
    let body = &page[page.find("<body").unwrap()..];
    let scripts = Regex::new(r#"(?s)<script type="[^>]*>(.*?)</script>.*</script>"#).unwrap();
    let laid_out = |found: &regex::Captures<'_>| {
        format!("{:#}", serde_json::from_str::<Value>(&found[1]).unwrap())
    };
    scripts.replace(body, laid_out).into_owned()
}

#[test]
fn json_has_all_that_was_read() {
    assert_snapshot!("json", file("stress", Format::Json, "report.json"));
    for name in ["class", "rules", "solvers", "by-folder"] {
        assert_eq!(file(name, Format::Json, "report.json"), stored_text(name));
    }
}

#[test]
fn the_teachers_page() {
    for name in ["class", "stress"] {
        let page = file(name, Format::Html, "report.html");
        assert_snapshot!(format!("html-{name}"), markup(&page));
    }
}

#[test]
fn feedback_pages() {
    let pages = files(&stored("class"), &[Format::Html]);
    assert_snapshot!("feedback-class", markup(&pages["feedback/bo.html"]));
    let with_secret = pages.iter().filter(|(_, text)| text.contains(SECRET));
    let with_secret: Vec<_> = with_secret.map(|(path, _)| path).collect();
    assert_eq!(with_secret, ["report.html", "report.json"]);

    let page = file("rules", Format::Html, "feedback/bo.html");
    let without_source = page.split("<details class=\"source\"").next().unwrap();
    assert_snapshot!("feedback-rules", markup(without_source));
}

#[test]
fn junit() {
    assert_snapshot!(file("class", Format::Junit, "junit.xml"));
}

#[test]
fn csv() {
    for name in ["class", "by-folder"] {
        assert_snapshot!(format!("csv-{name}"), file(name, Format::Csv, "grades.csv"));
    }
}

#[test]
fn totals_below_zero_are_ranked_too() {
    let result = |(name, points)| {
        json!({
            "submission": name, "puzzle": "sum", "case": "1", "verdict": "accepted",
            "credit": {"points": points},
        })
    };
    let run = run_of(json!({
        "puzzles": [{"puzzle": "sum", "cases": 1, "groups": [{"name": "all", "points": null}]}],
        "results": ([("ada", -5), ("bo", -1)].map(result)),
    }));
    let grades = &files(&run, &[Format::Csv])["grades.csv"];
    let rows = Vec::from_iter(grades.lines().skip(1));
    assert_eq!(rows, ["bo,,1,1,,,-1,,-1,", "ada,,1,1,,,-5,,-5,"]);
}

#[test]
fn markdown() {
    assert_snapshot!(file("class", Format::Markdown, "summary.md"));
}

#[test]
fn gradescope() {
    assert_snapshot!(
        "gradescope-rules",
        file("rules", Format::Gradescope, "results.json")
    );
    let mut run = stored("class");
    run.submissions.retain(|one| &*one.name == "bo");
    let results = &files(&run, &[Format::Gradescope])["results.json"];
    assert_snapshot!("gradescope-hidden", results);
}

/// The page that each contestant is linked to.
fn pages_of(names: &[&str]) -> Vec<String> {
    let program = json!([{"puzzle": "none", "file": "x.c", "language": "c"}]);
    let submission = |name| json!({"name": name, "programs": program});
    let submissions = Vec::from_iter(names.iter().map(submission));
    let run = run_of(json!({"submissions": submissions, "results": []}));
    let page = &files(&run, &[Format::Html])["report.html"];
    let links = Regex::new(r#"href="feedback/([^"]*)\.html""#).unwrap();
    links
        .captures_iter(page)
        .map(|link| link[1].to_owned())
        .collect()
}

#[test]
fn a_page_has_its_own_contestants_name_where_it_can() {
    let names = [
        "ada",
        "Ada",
        "ada 2",
        "ada-2",
        "Jose\u{301} Nu\u{301}n\u{303}ez",
        "..",
    ];
    let stems = ["ada-3", "Ada", "ada-2-2", "ada-2", "José-Núñez", "unnamed"];
    assert_eq!(pages_of(&names), stems);
}

#[test]
fn five_hundred_contestants_who_all_fail_differently_fit_every_limit() {
    let first = json!({"submission": "", "puzzle": "none", "case": "", "verdict": "wrong_answer"});
    let first: CaseResult = serde_json::from_value(first).unwrap();
    let result = |row: usize| {
        let mut result = first.clone();
        result.submission = format!("s{}", row / 200).into();
        result.case = (row % 200).to_string().into();
        let diff = format!("- expected\n+ {}\n", format!("<{row}>").repeat(30));
        result.outcome.diff = Some(diff.into());
        result.outcome.output_digest = Digest::try_from(format!("{row:x}")).ok();
        result
    };
    let names = Vec::from_iter((0..500).map(|number| json!({"name": format!("s{number}")})));
    let mut run = Run {
        results: (0..500 * 200).map(result).collect(),
        ..run_of(json!({"submissions": names, "results": []}))
    };
    run.scores = score::scores(&run);
    let files = files(
        &run,
        &[Format::Html, Format::Junit, Format::Csv, Format::Markdown],
    );
    for (name, limit, note) in [
        ("report.html", 20_000_000, "leaves out the details of"),
        ("junit.xml", 30_000_000, "tests=\"100000\""),
        ("summary.md", 1 << 20, "more in report.json"),
    ] {
        let size = files[name].len();
        assert!(
            size < limit && files[name].contains(note),
            "{name} has {size} bytes"
        );
    }
}
