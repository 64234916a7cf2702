//! `grade` as a function from a `Config` to a `Run`.

use std::fs;
use std::sync::Mutex;
use tilejudge::internals::base::progress::Progress;
use tilejudge::internals::commands::{Config, Console, grade};
use tilejudge::internals::record::{Run, Status, Verdict};

/// Keeps the errors, and drops the rest.
#[derive(Default)]
struct Errors(Mutex<Vec<String>>);

impl Progress for Errors {
    fn begin(&self, _: &'static str, _: usize) {}
    fn advance(&self, _: usize) {}
    fn warn(&self, _: &str) {}
}

impl Console for Errors {
    fn print(&self, _: &str) {}
    fn note(&self, _: &str) {}
    fn error(&self, message: &str) {
        self.0.lock().unwrap().push(message.to_owned());
    }
}

#[test]
fn the_run_that_comes_back_is_the_one_that_is_stored() {
    let folder = tempfile::tempdir().unwrap();
    let cases = folder.path().join("scrabble");
    fs::create_dir(&cases).unwrap();
    for (name, expected) in [("1", "OF 5\nTotal 5\n"), ("2", "OF 6\nTotal 6\n")] {
        let input = include_str!("../../../cases/scrabble/example.in");
        fs::write(cases.join(name).with_extension("in"), input).unwrap();
        fs::write(cases.join(name).with_extension("out"), expected).unwrap();
    }
    let config = Config {
        cases: vec![cases],
        out: folder.path().join("out"),
        ..Config::default()
    };
    let errors = Errors::default();
    let run = grade(&config, &errors).unwrap();

    let verdicts = Vec::from_iter(run.results.iter().map(|one| one.outcome.verdict));
    assert_eq!(verdicts, [Verdict::Accepted, Verdict::WrongAnswer]);
    assert_eq!(run.status(), Status::Failed);
    assert!(errors.0.into_inner().unwrap().is_empty());
    let stored = fs::read(config.out.join("report.json")).unwrap();
    assert_eq!(Run::from_json(&stored).unwrap(), run);
}
