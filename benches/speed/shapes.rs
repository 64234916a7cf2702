//! Shrinking without a grammar, on the puzzles in `tests/programs/shapes`.

use crate::measure::{command, expect_exit, in_repository, report, side_by_side, tilejudge, time};
use std::fs;

const BARE_STARTS: usize = 100;

/// Each shape from nothing built to its finding, beside starting its validator a hundred times.
pub fn shrinking() {
    let shapes = in_repository("tests/programs/shapes");
    let mut shapes: Vec<_> = fs::read_dir(shapes)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    shapes.sort();
    for shape in shapes.iter().filter(|shape| shape.is_dir()) {
        let folder = tempfile::tempdir().unwrap();
        let folder = folder.path();
        let model = fs::read_to_string(shape.join("model.c")).unwrap();
        for (name, wrong) in [("right.c", 0), ("wrong.c", 1)] {
            fs::write(folder.join(name), format!("#define WRONG {wrong}\n{model}")).unwrap();
        }
        for name in ["gen.py", "valid.py"] {
            fs::copy(shape.join(name), folder.join(name)).unwrap();
        }
        let words = "stress --solution right.c --submissions wrong.c --validator valid.py \
                     --generator gen.py --seed 1";
        let taken = time(|| expect_exit(&mut tilejudge(folder, words), 1));

        let run = fs::read(folder.join("reports/report.json")).unwrap();
        let finding = &serde_json::from_slice::<serde_json::Value>(&run).unwrap()["findings"][0];
        let input = finding["input"].as_str().unwrap();
        fs::write(folder.join("shrunk"), input).unwrap();
        let validate = || {
            let stdin = fs::File::open(folder.join("shrunk")).unwrap();
            expect_exit(command(folder, "python3", "valid.py").stdin(stdin), 0);
        };
        let [one_start] = side_by_side(BARE_STARTS / 10, [&validate]);
        let name = shape.file_name().unwrap().display();
        let what = format!(
            "{name}, {} bytes to {}",
            finding["original_bytes"],
            input.len()
        );
        report(
            &what,
            taken,
            "a hundred starts of its validator",
            one_start * BARE_STARTS as u32,
        );
    }
}
