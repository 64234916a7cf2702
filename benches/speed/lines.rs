//! How often `stress` finds the faulty line, on the programs in `tests/programs/slips`.

use crate::measure::{JOBS, expect_exit, in_repository, time};
use crate::strengthen::{listed, set_up, tilejudge};
use itertools::Itertools;
use serde_json::Value;
use std::fs;

pub fn finding() {
    let (mut results, mut times) = (Vec::new(), Vec::new());
    for original in listed(&in_repository("tests/programs/slips"))
        .iter()
        .filter(|path| path.is_dir())
    {
        let (folder, _) = set_up(original);
        for row in fs::read_to_string(original.join("lines.txt"))
            .unwrap()
            .lines()
        {
            let (name, line) = row.split(' ').next_tuple().unwrap();
            let words = format!(
                "stress puzzle --validator puzzle/validator.py --seed 1 --jobs {JOBS} --submissions"
            );
            let mut stress = tilejudge(folder.path(), &words);
            let taken = time(|| expect_exit(stress.arg(original.join("slips").join(name)), 1));
            let report = fs::read(folder.path().join("reports/report.json")).unwrap();
            let finding = &serde_json::from_slice::<Value>(&report).unwrap()["findings"][0];
            let fixes = finding
                .get("fix")
                .into_iter()
                .chain(finding["fixes"].as_array().into_iter().flatten());
            let lines = fixes.map(|fix| fix["line"].to_string()).collect_vec();
            results.push(match &lines[..] {
                [] => "no line",
                [only] if only == line => "the right line",
                _ if lines.iter().any(|one| one == line) => "a few lines, with the right one",
                _ => "a wrong line",
            });
            let language = name.rsplit('.').next().unwrap().to_owned();
            times.extend((!lines.is_empty()).then_some((language, taken)));
        }
    }
    for (result, count) in results.iter().counts().into_iter().sorted() {
        println!("  {count} of {} get {result}", results.len());
    }
    for (language, mut all) in times.into_iter().into_group_map().into_iter().sorted() {
        all.sort();
        println!(
            "  .{language}: a median of {:.1?} to a line",
            all[all.len() / 2]
        );
    }
}
