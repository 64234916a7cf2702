//! The reports, rendered from the stored runs in `runs/`, so that nothing in them varies.

mod formats;
mod terminal;

use serde_json::{Value, json};
use std::collections::BTreeMap;
use tilejudge::internals::record::{Run, score};
use tilejudge::internals::report::{Format, stage};

/// The input of the hidden case in the run `class`.
const SECRET: &str = "7310001";

fn stored_text(name: &str) -> String {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/unit/report/runs");
    std::fs::read_to_string(format!("{folder}/{name}.json")).unwrap()
}

fn stored(name: &str) -> Run {
    Run::from_json(stored_text(name).as_bytes()).unwrap()
}

/// A scored run with these fields.
fn run_of(mut fields: Value) -> Run {
    fields["format"] = json!(1);
    let mut run = Run::from_json(fields.to_string().as_bytes()).unwrap();
    run.scores = score::scores(&run);
    run
}

/// The text of each file of these formats, by its path.
fn files(run: &Run, formats: &[Format]) -> BTreeMap<String, String> {
    let out = tempfile::tempdir().unwrap();
    let mut files = BTreeMap::new();
    for file in stage(run, formats, out.path()).unwrap() {
        let path = file.path().strip_prefix(out.path()).unwrap();
        let text = std::io::read_to_string(file.open().unwrap()).unwrap();
        files.insert(path.display().to_string(), text);
    }
    files
}
